/* keel import: a project from a Clyde game's resources. */
#include "app/module/disk.h"
#include "base/diag.h"
#include "cli/cli.h"
#include "import/clyde/project.h"
#include "vfs/path.h"
#include "vfs/replace.h"

static void note_entry(void *user, const char *path) {
    (void)path;
    *(bool *)user = true;
}

static bool write_file(void *user, const char *path, const void *bytes, size_t size) {
    keel_call *call = user;
    const char *full = keel_arena_format(&call->arena, "%s/%s", keel_call_option(call, "-o"), path);
    char *folder = keel_file_path_folder(full);
    int failure = keel_disk_make_folder(folder);
    free(folder);
    if (!failure) return keel_file_replace(full, bytes, size, &call->diag);
    return KEEL_FAIL(&call->diag, KEEL_IN_FILE(full), "cannot write it: %s", uv_strerror(failure));
}

static int import(keel_call *call) {
    const char *source = call->words.items[0], *folder = keel_call_option(call, "-o");
    if (!folder || !*folder) return keel_call_refuse(call, "import needs -o and a folder to make");
    bool holds_something = false;
    keel_disk_visit(folder, note_entry, &holds_something);
    if (holds_something) {
        keel_report(&call->diag, KEEL_ERROR, KEEL_IN_FILE(folder),
                    "this folder is not empty; name a new or an empty one");
        return KEEL_EXIT_MISTAKE;
    }
    keel_vfs *resources = keel_vfs_open(source, &call->diag);
    keel_clyde_output output = {.write = write_file, .user = call};
    bool done = resources && keel_clyde_import(resources, source, &output, &call->diag);
    keel_release(resources);
    if (!done) return KEEL_EXIT_MISTAKE;
    printf("textures: %zu\nmaterials: %zu\nmodels: %zu\nnot carried over: %zu, listed in %s/%s\n",
           output.textures, output.materials, output.models, output.losses, folder,
           KEEL_CLYDE_REPORT);
    return KEEL_EXIT_OK;
}

const keel_command keel_import_command = {
    .name = "import",
    .usage = "RSRC_DIR -o PROJECT",
    .summary = "Makes a project from a Clyde game's resources.",
    .least_words = 1,
    .most_words = 1,
    .options = (const keel_option[]){{"-o", "PROJECT", "A new or empty folder"}, {0}},
    .run = import};
