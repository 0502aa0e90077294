/* keel run, and what the command adds to a shipped game: importers and the compiler. */
#include <keel/import.h>

#include "cli/cli.h"

keel_project *keel_call_open_project(keel_call *call, const char *root) {
    return keel_project_open(&(keel_project_desc){.root = root,
                                                  .add_decoders = keel_import_register,
                                                  .compiles = true,
                                                  .read_system = keel_import_read_system},
                             &call->diag);
}

keel_app_desc keel_with_tools(keel_app_desc desc) {
    desc.reloads = desc.compiles = true;
    desc.add_decoders = keel_import_register;
    desc.read_system = keel_import_read_system;
    return desc;
}

static int run(keel_call *call) {
    keel_app_desc desc = {.project = call->words.count ? call->words.items[0] : "."};
    return keel_run_app_or_edit(call, keel_with_tools(desc));
}

const keel_command keel_run_command = {.name = "run",
                                       .usage = "[PROJECT] [options]",
                                       .summary =
                                           "Runs a project, reloading what changes, or a pack.",
                                       .most_words = 1,
                                       .options = keel_run_options,
                                       .more_options = keel_run_edit_options,
                                       .run = run};
