/* keel pack. All is made in a scratch folder, and moved into place once it is known to be good. */
#include "cli/pack/pack.h"

#include "app/module/module.h"
#include "vfs/archive.h"
#include "vfs/replace.h"
#include "vfs/scratch.h"

bool keel_pack_may_go_on(const keel_packing *job) {
    return !keel_stopper_heard(job->stopper) ||
           KEEL_FAIL(job->diag, KEEL_IN_FILE(job->output), "interrupted; nothing was changed");
}

static bool gather(keel_packing *job) {
    char *label = keel_pack_write_label(job->project->module != NULL);
    KEEL_PUSH(job->files, (keel_packed_file){KEEL_PACK_LABEL, keel_arena_text(job->arena, label),
                                             strlen(label)});
    free(label);
    keel_pack_settings(job);
    return keel_pack_contents(job);
}

/* Checks the pack as a player's program will see it. */
static bool verify(const keel_packing *job, const char *zip) {
    keel_progress_say(job->progress, "Checking the pack");
    const keel_module *module = job->project->module;
    keel_diag said = {0};
    keel_project *packed = keel_project_open(
        &(keel_project_desc){.root = zip, .game = module ? keel_module_game(module) : NULL}, &said);
    bool good = packed && keel_project_check(packed, &said);
    keel_project_close(packed);
    if (!good) {
        keel_diag_append(job->diag, &said);
        keel_report(job->diag, KEEL_ERROR, KEEL_IN_FILE(job->output),
                    "the game needs a file that packs leave out, as they do hidden files, backups "
                    "and build folders; move or rename it");
    }
    keel_diag_clear(&said);
    return good;
}

static bool move_out(const keel_packing *job, const char *scratch, const char *name,
                     const char *to) {
    return keel_file_adopt(keel_arena_format(job->arena, "%s/%s", scratch, name), to, job->diag);
}

/* The pack comes first, since it is what shows a folder to be from an earlier --app. */
static bool write_into(const keel_packing *job, const char *folder, bool is_app) {
    keel_arena *arena = job->arena;
    keel_scratch scratch;
    if (!keel_disk_wrote(job->output, keel_scratch_make(&scratch, arena, folder), job->diag))
        return false;
    const char *zip = keel_arena_format(arena, "%s/" KEEL_SHIPPED_PACK, scratch.path);
    bool good = keel_pack_write_zip(job, zip) && verify(job, zip) &&
                (!is_app || keel_pack_write_program(job, keel_disk_resolve(arena, scratch.path))) &&
                keel_pack_may_go_on(job) &&
                move_out(job, scratch.path, KEEL_SHIPPED_PACK, job->output);
    static const char *const extras[] = {KEEL_SHIPPED_NOTE, KEEL_SHIPPED_PROGRAM};
    for (size_t i = 0; good && is_app && i < KEEL_COUNT(extras); i++)
        good = move_out(job, scratch.path, extras[i],
                        keel_arena_format(arena, "%s/%s", folder, extras[i]));
    keel_scratch_remove(&scratch);
    return good;
}

static void count_visible(void *count, const char *path) {
    *(size_t *)count += *keel_file_path_name(path) != '.';
}

/* Nobody's own `game` or README is written over. */
static bool may_take(const keel_packing *job, const char *folder) {
    size_t files = 0;
    int failure = keel_disk_visit(folder, count_visible, &files);
    if (!files) return keel_disk_wrote(folder, failure == UV_ENOENT ? 0 : failure, job->diag);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    bool is_ours = vfs && keel_pack_is_pack(vfs, KEEL_SHIPPED_PACK) &&
                   (files == 1 || keel_vfs_exists(vfs, KEEL_SHIPPED_NOTE, KEEL_NOWHERE, NULL)) &&
                   !keel_vfs_exists(vfs, KEEL_SETTINGS_FILE, KEEL_NOWHERE, NULL);
    keel_release(vfs);
    return is_ours || KEEL_FAIL(job->diag, KEEL_IN_FILE(folder),
                                "this folder has other files in it; --app takes one that is new, "
                                "empty, or from an earlier --app");
}

static bool write_outputs(keel_packing *job, const char *app) {
    if ((app && !may_take(job, app)) || !gather(job)) return false;
    const char *target = keel_file_target(job->arena, job->output);
    size_t folder_size = (size_t)(keel_file_path_name(target) - target);
    const char *folder = app           ? app
                         : folder_size ? keel_arena_copy(job->arena, target, folder_size)
                                       : ".";
    bool is_new = !keel_disk_resolve(job->arena, folder);
    if (!keel_disk_wrote(folder, keel_disk_make_folder(folder), job->diag)) return false;
    keel_stopper stopper;
    job->stopper = &stopper;
    keel_stopper_start(&stopper);
    bool written = write_into(job, folder, app != NULL);
    uv_fs_t request;
    if (!written && is_new) KEEL_FS(rmdir, &request, folder);
    keel_stopper_end(&stopper);
    job->stopper = NULL;
    return written;
}

static int pack(keel_call *call) {
    const char *zip = keel_call_option(call, "-o"), *app = keel_call_option(call, "--app");
    if (!zip == !app || !*(zip ? zip : app))
        return keel_call_refuse(call, "pack takes either -o FILE.zip or --app DIR");
    if (zip && !keel_has_extension(zip, ".zip"))
        return keel_call_refuse(call, "a pack is a zip, so \"%s\" should end in .zip", zip);
    const char *root = call->words.count ? call->words.items[0] : ".";
    keel_packing job = {
        .project = keel_call_open_project(call, root),
        .arena = &call->arena,
        .diag = &call->diag,
        .output = zip ? zip : keel_arena_format(&call->arena, "%s/" KEEL_SHIPPED_PACK, app)};
    if (!job.project) return KEEL_EXIT_MISTAKE;
    job.progress = keel_progress_start();
    keel_progress_say(job.progress, "Checking the project, and reading its models");
    if (keel_project_check(job.project, job.diag))
        job.own = keel_vfs_create(job.project->vfs->mounts.items[0]);
    bool good = job.own && write_outputs(&job, app);
    keel_progress_end(job.progress);
    if (good && zip && job.project->module)
        keel_report(job.diag, KEEL_WARNING, KEEL_IN_FILE(zip),
                    "a pack holds no code, so this one runs only in a program that has the game's "
                    "C; `keel pack --app DIR` makes both");
    KEEL_ARRAY_FREE(job.files);
    keel_release(job.own);
    keel_project_close(job.project);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

const keel_command keel_pack_command = {
    .name = "pack",
    .usage = "[PROJECT] -o FILE.zip | --app DIR",
    .summary = "Checks a project, and ships it as one zip or as a folder for a player.",
    .most_words = 1,
    .options = (const keel_option[]){{"-o", "FILE.zip", "Writes a pack, with every model baked"},
                                     {"--app", "DIR",
                                      "Writes a program with the game's C in it, and its pack"},
                                     {0}},
    .run = pack};
