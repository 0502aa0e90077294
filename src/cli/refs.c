/* keel refs: who uses a config or a file. */
#include "base/diag.h"
#include "cli/cli.h"
#include "refs/index.h"

static void print_use(const keel_use *use) {
    fputs(use->where.source->path, stdout);
    if (use->where.line) printf(":%u:%u", use->where.line, use->where.column);
    if (use->holder) {
        printf(": %s %s\n", use->holder->kind->name, use->holder->name);
    } else {
        puts(": the start scene");
    }
}

static json_t *describe_use(const keel_use *use) {
    const keel_config_site *holder = use->holder;
    return json_pack("{s:o?, s:I, s:I, s:s?, s:o?}", "file", json_string(use->where.source->path),
                     "line", (json_int_t)use->where.line, "column", (json_int_t)use->where.column,
                     "kind", holder ? holder->kind->name : NULL, "name",
                     holder ? json_string(holder->name) : NULL);
}

static bool list_uses(keel_call *call, keel_index *index) {
    keel_named subject;
    if (!keel_index_find(index, call->words.items[1], call->words.items[2],
                         keel_call_option(call, "--in"), &subject, &call->diag)) {
        return false;
    }
    json_t *list = keel_call_option(call, "--json") ? json_array() : NULL;
    for (size_t i = 0; i < index->uses.count; i++) {
        const keel_use *use = &index->uses.items[i];
        if (!keel_use_names(use, subject)) continue;
        if (list) {
            json_array_append_new(list, describe_use(use));
        } else {
            print_use(use);
        }
    }
    return !list || keel_call_write_json(call, list, "-");
}

static int refs(keel_call *call) {
    keel_project *project = keel_call_open_project(call, call->words.items[0]);
    if (!project) return KEEL_EXIT_MISTAKE;
    if (!keel_configs_check(project->configs, NULL)) {
        keel_report(&call->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the project has mistakes, which may hide some uses; keel check lists them");
    }
    keel_index index = keel_index_create(project);
    bool good = list_uses(call, &index) && !call->diag.errors;
    keel_index_free(&index);
    keel_project_close(project);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static const keel_option options[] = {
    {"--in", "OWNER", "NAME is a local config of the config OWNER"},
    {"--json", NULL, "Prints the uses as JSON"},
    {0}};

const keel_command keel_refs_command = {
    .name = "refs",
    .usage = "PROJECT KIND NAME [OPTION]...",
    .summary = "Lists the uses of a config, or with the KIND `file`, of a file.",
    .least_words = 3,
    .most_words = 3,
    .options = options,
    .run = refs};
