/* keel rename: a config or a file, with every use of it. */
#include "refs/rename.h"
#include "base/diag.h"
#include "cli/cli.h"

static bool print_diff(const keel_renaming *plan, keel_diag *diag) {
    keel_text diff = {0};
    keel_rename_write_diff(plan, &diff);
    bool printed = keel_print(keel_text_get(&diff), diff.size, diag);
    keel_text_free(&diff);
    return printed;
}

static void print_summary(const keel_renaming *plan) {
    for (size_t i = 0; i < plan->files.count; i++)
        printf("changed %s\n", plan->files.entries[i].key);
    if (plan->moved_from) printf("moved %s to %s\n", plan->moved_from, plan->moved_to);
}

static bool rename_in(keel_project *project, keel_call *call) {
    keel_diag *diag = &call->diag;
    if (!keel_configs_check(project->configs, diag) || diag->errors) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "nothing was renamed, since a mistake could hide a use");
    }
    const char **words = call->words.items;
    bool dry_run = keel_call_option(call, "--dry-run") != NULL;
    keel_index index = keel_index_create(project);
    keel_renaming plan = {.index = &index, .vfs = project->vfs};
    keel_named subject;
    bool good = keel_index_find(&index, words[1], words[2], keel_call_option(call, "--in"),
                                &subject, diag) &&
                keel_rename_plan(&plan, project->assets, subject, words[3], diag) &&
                (dry_run ? print_diff(&plan, diag) : keel_rename_apply(&plan, diag));
    if (good && !dry_run) print_summary(&plan);
    keel_rename_free(&plan);
    keel_index_free(&index);
    return good;
}

static int run_rename(keel_call *call) {
    keel_project *project = keel_call_open_project(call, call->words.items[0]);
    bool good = project && rename_in(project, call);
    keel_project_close(project);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static const keel_option options[] = {
    {"--dry-run", NULL, "Prints the diff, and changes nothing"},
    {"--in", "OWNER", "OLD is a local config of the config OWNER"},
    {0}};

const keel_command keel_rename_command = {
    .name = "rename",
    .usage = "PROJECT KIND OLD NEW [OPTION]...",
    .summary = "Renames a config and rewrites its uses.\n"
               "With the KIND `file`, it moves a file. It changes everything or nothing.",
    .least_words = 4,
    .most_words = 4,
    .options = options,
    .run = run_rename};
