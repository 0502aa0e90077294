/* The files are written in a scratch folder inside it, and then moved up as one change. The folder
 * itself is not replaced, since it may be the shell's current one. */
#include "cli/new_project.h"

#include "base/diag.h"
#include "vfs/changes.h"
#include "vfs/path.h"

static void note_entry(void *any, const char *path) {
    (void)path;
    *(bool *)any = true;
}

bool keel_new_project_begin(keel_new_project *project, const char *folder, keel_diag *diag) {
    *project =
        (keel_new_project){.folder = folder, .diag = diag, .is_new = !keel_disk_inode(folder)};
    keel_changes_finish(folder, diag);
    keel_scratch_sweep(folder);
    bool holds_something = false;
    int failure = keel_disk_make_folder(folder);
    if (!failure) failure = keel_disk_visit(folder, note_entry, &holds_something);
    if (holds_something) {
        return KEEL_FAIL(diag, KEEL_IN_FILE(folder),
                         "this folder is not empty; name a new or an empty one");
    }
    if (!failure) failure = keel_scratch_make(&project->scratch, &project->strings, folder);
    return !failure || KEEL_FAIL(diag, KEEL_IN_FILE(folder), "cannot make a project there: %s",
                                 uv_strerror(failure));
}

static const char *in_folder(keel_new_project *project, const char *path) {
    return keel_arena_format(&project->strings, "%s/%s", project->folder, path);
}

bool keel_new_project_add(keel_new_project *project, const char *path, const void *bytes,
                          size_t size) {
    const char *draft = keel_arena_format(&project->strings, "%s/%s", project->scratch.path, path);
    return keel_disk_wrote(in_folder(project, path), keel_disk_write_bytes(draft, bytes, size),
                           project->diag);
}

typedef struct {
    keel_new_project *project;
    keel_changes changes;
} moving;

static void move_up(void *user, const char *path) {
    moving *job = user;
    keel_changes_move(&job->changes, path, in_folder(job->project, keel_file_path_name(path)));
}

static bool move_all_up(keel_new_project *project) {
    moving job = {.project = project};
    keel_changes_begin(&job.changes, project->folder, project->diag);
    int failure = keel_disk_visit(project->scratch.path, move_up, &job);
    job.changes.failed |= !keel_disk_wrote(project->folder, failure, project->diag);
    return keel_changes_end(&job.changes);
}

bool keel_new_project_end(keel_new_project *project, bool is_whole) {
    bool made = is_whole && move_all_up(project);
    keel_scratch_remove(&project->scratch);
    uv_fs_t request;
    if (!made && project->is_new) KEEL_FS(rmdir, &request, project->folder);
    keel_arena_free(&project->strings);
    return made;
}
