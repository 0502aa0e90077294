/* keel new: a copy of examples/coins to start from. */
#include "cli/cli.h"
#include "cli/library_folder.h"
#include "cli/new_project.h"
#include "cli/schema.h"
#include "vfs/disk.h"
#include "vfs/path.h"

/* Where the example's CMakeLists.txt looks for Keel. The copy looks where this command is. */
#define STARTERS_HINT "\"${PROJECT_SOURCE_DIR}/../../build\""

static const keel_embedded starter[] = {
#include "cli/starter.inc"
};

static const char *replace(keel_call *call, const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    if (!at) return text;
    return keel_arena_format(&call->arena, "%.*s%s%s", (int)(at - text), text, new,
                             at + strlen(old));
}

/* A JSON string is a YAML one too. A name that is not UTF-8 gives NULL. */
static const char *name_setting(keel_call *call, const char *folder) {
    const char *full = keel_disk_resolve(&call->arena, folder);
    json_t *name = json_sprintf("%s", keel_file_path_name(full ? full : folder));
    char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    /* A string that starts with one `=` would be an expression. */
    const char *setting = quoted ? keel_arena_format(&call->arena, "name: \"%s%s",
                                                     quoted[1] == '=' ? "=" : "", quoted + 1)
                                 : NULL;
    free(quoted);
    json_decref(name);
    return setting;
}

static bool write_files(keel_call *call, keel_new_project *project) {
    const char *name = name_setting(call, project->folder);
    /* CMake takes what is in these brackets as it is. */
    const char *package =
        keel_arena_format(&call->arena, "[=[%s/cmake/Keel]=]", keel_library_folder(&call->arena));
    for (size_t i = 0; i < KEEL_COUNT(starter); i++) {
        const char *text = replace(call, starter[i].text, STARTERS_HINT, package);
        if (name) text = replace(call, text, "name: Coins", name);
        if (!keel_new_project_add(project, starter[i].path, text, strlen(text))) return false;
    }
    return true;
}

/* Of the engine's kinds alone, so that making a project needs no compiler. */
static bool write_schema(keel_call *call, keel_new_project *project) {
    keel_project *engine = keel_call_open_project(call, NULL);
    if (!engine) return false;
    json_t *schema = keel_schema_create(engine->configs, KEEL_TYPE_OF(keel_settings), "any");
    keel_project_close(engine);
    char *text = keel_json_exact_text(schema, true);
    json_decref(schema);
    const char *line = keel_arena_format(&call->arena, "%s\n", text);
    free(text);
    return keel_new_project_add(project, "keel.schema.json", line, strlen(line));
}

/* `word` as someone would type it. */
static const char *for_shell(keel_arena *arena, const char *word) {
    if (!strpbrk(word, " \t$&()[]{}*;<>?|#!~`'\"\\")) return word;
    keel_text inside = {0};
    for (; *word; word++) {
        if (*word == '\'') keel_text_add(&inside, "'\\'");
        keel_text_add_bytes(&inside, word, 1);
    }
    const char *quoted = keel_arena_format(arena, "'%s'", inside.bytes);
    keel_text_free(&inside);
    return quoted;
}

static int make_project(keel_call *call) {
    const char *folder = call->words.items[0];
    if (!*folder) return keel_call_refuse(call, "new needs the name of a folder");
    keel_new_project project;
    bool is_whole = keel_new_project_begin(&project, folder, &call->diag) &&
                    write_files(call, &project) && write_schema(call, &project);
    if (!keel_new_project_end(&project, is_whole)) return KEEL_EXIT_MISTAKE;
    printf("Made a game. Walk with the arrow keys or WASD, and collect the coins:\n\n"
           "    keel run %s\n\n"
           "Its scene is in config/, and its rules are in src/game.c.\n",
           for_shell(&call->arena, folder));
    return KEEL_EXIT_OK;
}

const keel_command keel_new_command = {.name = "new",
                                       .usage = "DIR",
                                       .summary = "Makes a small game to start from.",
                                       .least_words = 1,
                                       .most_words = 1,
                                       .run = make_project};
