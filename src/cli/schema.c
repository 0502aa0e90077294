/* keel schema: the project's kinds, as JSON Schema or Markdown. */
#include "cli/schema.h"

#include "cli/cli.h"

static int print_reference(const keel_project *project, keel_diag *diag) {
    keel_text page = {0};
    keel_schema_write_reference(&page, project->configs, KEEL_TYPE_OF(keel_settings));
    bool printed = keel_print(keel_text_get(&page), page.size, diag);
    keel_text_free(&page);
    return printed ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static int print_schema(const keel_project *project, keel_call *call) {
    const char *given = keel_call_option(call, "--for"), *sort = given ? given : "any";
    json_t *schema = keel_schema_create(project->configs, KEEL_TYPE_OF(keel_settings), sort);
    if (!schema) {
        return keel_call_refuse(call, "--for takes config, resource or settings, not \"%s\"", sort);
    }
    return keel_call_write_json(call, schema, "-") ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static int schema(keel_call *call) {
    keel_project *project =
        keel_call_open_project(call, call->words.count ? call->words.items[0] : NULL);
    if (!project) return KEEL_EXIT_MISTAKE;
    int status = keel_call_option(call, "--markdown") ? print_reference(project, &call->diag)
                                                      : print_schema(project, call);
    keel_project_close(project);
    return status == KEEL_EXIT_OK && call->diag.errors ? KEEL_EXIT_MISTAKE : status;
}

static const keel_option options[] = {
    {"--for", "SORT", "Fits one sort of file only: config, resource or settings"},
    {"--markdown", NULL, "Prints tables for people instead"},
    {0}};

const keel_command keel_schema_command = {
    .name = "schema",
    .usage = "[PROJECT] [OPTION]...",
    .summary = "Prints a JSON Schema of the kinds, for an editor to complete and check with.",
    .most_words = 1,
    .options = options,
    .run = schema};
