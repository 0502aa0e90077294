#include "vfs/changes.h"

#include "base/diag.h"
#include "vfs/change_plan.h"
#include "vfs/path.h"
#include "vfs/replace.h"

#include <sys/stat.h>

static bool succeeded(keel_changes *changes, int failure, const char *path, const char *doing) {
    changes->failed |= failure != 0;
    return !failure || KEEL_FAIL(changes->diag, KEEL_IN_FILE(path), "cannot %s: %s", doing,
                                 uv_strerror(failure));
}

void keel_changes_begin(keel_changes *changes, const char *folder, keel_diag *diag) {
    *changes = (keel_changes){.diag = diag, .plan = -1};
    changes->folder = keel_disk_resolve(&changes->strings, folder);
    if (!succeeded(changes, changes->folder ? 0 : UV_ENOENT, folder, "write it")) return;
    keel_change_plan_open(changes);
    /* The files may be in folders that can be written to, though this one cannot. */
    if (changes->plan < 0 && changes->plan != UV_EACCES && changes->plan != UV_EROFS)
        succeeded(changes, changes->plan, folder, "write it");
}

static bool make_folders_for(keel_changes *changes, const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = keel_arena_copy(&changes->strings, path, (size_t)(slash - path));
        if (keel_disk_inode(folder)) continue;
        if (!succeeded(changes, keel_disk_make_folder(folder), folder, "make this folder"))
            return false;
        KEEL_PUSH(changes->new_folders, folder);
    }
    return true;
}

/* The plan's lock keeps others out, so a file of this name was left by a killed process. */
static int write_draft(const char *draft, const char *target, const void *bytes, size_t size,
                       int permissions) {
    uv_fs_t request;
    KEEL_FS(unlink, &request, draft);
    uv_file file = keel_disk_create_locked(draft);
    if (file < 0) return file;
    if (permissions) KEEL_FS(fchmod, &request, file, permissions);
    keel_file_take_after(file, target);
    int failure = keel_disk_append(file, bytes, size);
    if (!failure) failure = KEEL_FS(fsync, &request, file);
    int closing = keel_disk_close(file);
    return failure ? failure : closing;
}

static int copy_earlier(keel_change_step step) {
    keel_text old = {0};
    int failure = keel_disk_read(step.to, &old);
    if (!failure) failure = write_draft(step.earlier, step.to, keel_text_get(&old), old.size, 0);
    keel_text_free(&old);
    return failure;
}

void keel_changes_write(keel_changes *changes, const char *path, const void *bytes, size_t size,
                        int permissions) {
    keel_arena *strings = &changes->strings;
    const char *target = keel_file_target(strings, keel_arena_text(strings, path));
    if (changes->failed || !succeeded(changes, keel_file_protection(target), path, "write it") ||
        !make_folders_for(changes, target))
        return;
    uv_stat_t status;
    bool replaces = !keel_disk_status(target, &status);
    if (replaces && !S_ISREG(status.st_mode)) {
        changes->failed = true;
        keel_report(changes->diag, KEEL_ERROR, KEEL_IN_FILE(path),
                    "cannot write it: it is not a plain file");
        return;
    }
    keel_change_step step = {keel_file_draft_name(strings, target, "new"), target,
                             replaces ? keel_file_draft_name(strings, target, "old") : NULL, true};
    KEEL_PUSH(changes->steps, step);
    int failure = write_draft(step.from, target, bytes, size, permissions);
    succeeded(changes, failure || !replaces ? failure : copy_earlier(step), path, "write it");
}

void keel_changes_move(keel_changes *changes, const char *from, const char *to) {
    if (changes->failed) return;
    /* Where case is ignored, a change of case finds the file itself there. */
    uint64_t taken = keel_disk_inode(to);
    if (taken && (taken != keel_disk_inode(from) || !keel_same_folded(from, to))) {
        changes->failed = true;
        keel_report(changes->diag, KEEL_ERROR, KEEL_IN_FILE(to), "this is there already");
    } else if (make_folders_for(changes, to)) {
        KEEL_PUSH(changes->steps,
                  (keel_change_step){.from = keel_arena_text(&changes->strings, from),
                                     .to = keel_arena_text(&changes->strings, to)});
    }
}

/* It is a move to a hidden name, so that it can be taken back. */
void keel_changes_remove(keel_changes *changes, const char *path) {
    if (changes->failed) return;
    const char *hidden = keel_file_draft_name(&changes->strings, path, "old");
    keel_disk_remove(hidden);
    KEEL_PUSH(changes->steps,
              (keel_change_step){keel_arena_text(&changes->strings, path), hidden, hidden, false});
}

static bool rename_file(keel_changes *changes, const char *from, const char *to,
                        const char *doing) {
    uv_fs_t request;
    return succeeded(changes, KEEL_FS(rename, &request, from, to), to, doing);
}

/* False if the only copy of an old file is still under its hidden name. */
static bool undo(keel_changes *changes, keel_change_step step) {
    bool has_copy = step.is_draft && step.earlier;
    return rename_file(changes, has_copy ? step.earlier : step.to, has_copy ? step.to : step.from,
                       "put this file back");
}

static void flush_folders(const keel_changes *changes) {
    char *last = NULL;
    for (size_t i = 0; i < changes->steps.count; i++) {
        char *folder = keel_file_path_folder(changes->steps.items[i].to);
        if (!keel_same(folder, last)) keel_disk_flush(*folder ? folder : ".");
        free(last);
        last = folder;
    }
    free(last);
}

static void commit(keel_changes *changes) {
    if (!succeeded(changes, keel_change_plan_write(changes), changes->folder, "write it")) return;
    keel_change_step *steps = changes->steps.items;
    size_t done = 0;
    while (done < changes->steps.count &&
           rename_file(changes, steps[done].from, steps[done].to, "put this file in place"))
        done++;
    while (changes->failed && done--) {
        if (!undo(changes, steps[done])) steps[done].earlier = NULL;
    }
    flush_folders(changes);
}

bool keel_changes_end(keel_changes *changes) {
    if (!changes->failed) commit(changes);
    uv_fs_t request;
    /* A plan must not outlast the drafts of a change that failed, or it would be half made. */
    if (changes->failed && changes->plan >= 0) KEEL_FS(ftruncate, &request, changes->plan, 0);
    for (size_t i = 0; i < changes->steps.count; i++) {
        keel_change_step step = changes->steps.items[i];
        if (changes->failed && step.is_draft) KEEL_FS(unlink, &request, step.from);
        if (step.earlier) KEEL_FS(unlink, &request, step.earlier);
    }
    for (size_t i = changes->new_folders.count; changes->failed && i-- > 0;)
        KEEL_FS(rmdir, &request, changes->new_folders.items[i]);
    keel_change_plan_close(changes);
    KEEL_ARRAY_FREE(changes->steps);
    KEEL_ARRAY_FREE(changes->new_folders);
    keel_arena_free(&changes->strings);
    return !changes->failed;
}
