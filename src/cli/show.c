/* keel show: one resolved config. */
#include "cli/show.h"

#include "base/accents.h"
#include "cli/cli.h"

static bool print_config(keel_call *call, const keel_config *config) {
    const char *path = keel_composed(&call->arena, keel_call_option(call, "--path"));
    keel_show_style style = {.json = keel_call_option(call, "--json") != NULL,
                             .why = keel_call_option(call, "--why") != NULL};
    keel_shown shown = keel_shown_config(config);
    keel_text out = {0};
    bool good = keel_shown_follow(&shown, path ? path : "", &call->arena, &call->diag) &&
                keel_shown_write(&out, &shown, style, &call->diag);
    good = good && keel_print(keel_text_get(&out), out.size, &call->diag);
    keel_text_free(&out);
    return good;
}

static int show(keel_call *call) {
    keel_argument *arguments = NULL;
    size_t count = 0;
    if (!keel_call_arguments(call, "--with", &arguments, &count)) return KEEL_EXIT_WRONG_CALL;
    const char **words = call->words.items;
    keel_project *project = keel_call_open_project(call, words[0]);
    if (!project) return KEEL_EXIT_MISTAKE;
    /* Asking for the config repeats those of the project's mistakes that are its own. */
    keel_configs_load(project->configs, NULL);
    const keel_config *config =
        keel_configs_get_yaml(project->configs, words[1], words[2], arguments, count, &call->diag);
    bool good = config && print_config(call, config) && !call->diag.errors;
    keel_release(config);
    keel_project_close(project);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static const keel_option options[] = {
    {"--with", "NAME=VALUE", "Gives a parameter an argument; VALUE is YAML"},
    {"--path", "PATH", "Shows only this part, such as model.material.color"},
    {"--json", NULL, "Prints JSON, not YAML"},
    {"--why", NULL, "Gives the file and line that set each value"},
    {0}};

const keel_command keel_show_command = {
    .name = "show",
    .usage = "PROJECT KIND NAME [OPTION]...",
    .summary = "Prints a config, with references expanded and defaults filled.",
    .least_words = 3,
    .most_words = 3,
    .options = options,
    .run = show};
