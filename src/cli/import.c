/* keel import: a project from a Clyde game's resources. */
#include "cli/cli.h"
#include "cli/new_project.h"
#include "import/clyde/project.h"

static bool write_file(void *project, const char *path, const void *bytes, size_t size) {
    return keel_new_project_add(project, path, bytes, size);
}

static int import(keel_call *call) {
    const char *source = call->words.items[0], *folder = keel_call_option(call, "-o");
    if (!folder || !*folder) return keel_call_refuse(call, "import needs -o and a folder to make");
    keel_vfs *resources = keel_vfs_open(source, &call->diag);
    if (!resources) return KEEL_EXIT_MISTAKE;
    keel_new_project project;
    keel_clyde_output output = {.write = write_file, .user = &project};
    bool is_whole = keel_new_project_begin(&project, folder, &call->diag) &&
                    keel_clyde_import(resources, source, &output, &call->diag);
    keel_release(resources);
    if (!keel_new_project_end(&project, is_whole)) return KEEL_EXIT_MISTAKE;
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
