/* The options that `keel run`, `keel view` and a shipped game share. */
#include "base/accents.h"
#include "base/map.h"
#include "cli/play/play.h"

const keel_option keel_run_options[] = {
    {"--scene", "NAME", "The scene to start in"},
    {"--animation", "NAME", "For view: the clip to play"},
    {"--size", "WxH", "The size of the window or picture"},
    {"--set", "NAME=VALUE", "Overrides a root symbol; VALUE is YAML"},
    {"--seed", "N", "The seed of random() and noise()"},
    {"--mod", "PATH", "Lays a folder or zip over the game's files"},
    {"--headless", NULL, "Draws with no window"},
    {"--renderer", "gl|gles|null", "null needs no graphics driver, and opens no window"},
    {"--threads", "N", "The most that share a very large scene; by default one a core, up to 8"},
    {"--frames", "N", "Runs N ticks and draws, without waiting, and ends"},
    {"--ticks", "N", "Runs N ticks with no window, waiting or needless drawing, and ends"},
    {"--until", "EXPR", "The same, until EXPR is true"},
    {"--input", "FILE", "Plays a script of actions by tick, in place of the devices"},
    {"--record", "FILE", "Records the run, so that it can be replayed exactly"},
    {"--replay", "FILE", "Plays a recording, and fails if any tick differs"},
    {"--load", "FILE", "Goes on from a saved game"},
    {"--save", "FILE", "Saves the game when the run ends"},
    {"--screenshot", "FILE.png", "Saves the last frame"},
    {"--dump", "FILE", "Saves each node's position and symbols as JSON; - is standard output"},
    {"--stats", "FILE", "Saves times and what the last frame drew as JSON"},
    {"--trace", "FILE", "Saves where each frame's time went, as JSON for Perfetto"},
    {"--csv", "FILE", "Logs tick, time and each --column; - is standard output"},
    {"--column", "NAME=EXPR", "A value for --csv"},
    {"--frames-to", "DIR", "Saves a PNG of each tick"},
    {"--every", "N|end", "Logs and saves only every Nth tick, and the last"},
    {"--camera", "PATH", "The node whose camera takes the pictures"},
    {"--depth", NULL, "Saves the depth of each frame too, in millimetres"},
    {0},
};

/* Reads digits, and gives what follows them; NULL if there are none, or too many. */
static const char *scan_count(const char *text, uint64_t *count) {
    size_t digits = strspn(text, "0123456789");
    *count = strtoull(text, NULL, 10);
    return digits && digits < DBL_DIG ? text + digits : NULL;
}

static bool parse_size(const char *text, keel_app_desc *desc) {
    uint64_t width = 0, height = 0;
    text = scan_count(text, &width);
    text = text && (*text == 'x' || *text == 'X') ? scan_count(text + 1, &height) : NULL;
    desc->width = (uint32_t)width;
    desc->height = (uint32_t)height;
    return text && !*text && width && height && KEEL_MAX(width, height) <= KEEL_LARGEST_WINDOW;
}

/* Those that are named go over any that `desc` has. */
static void add_mods(keel_call *call, keel_app_desc *desc) {
    const char **mods =
        keel_arena_alloc(&call->arena, desc->mod_count + call->options.count, sizeof *mods);
    for (size_t i = 0; i < desc->mod_count; i++) mods[i] = desc->mods[i];
    for (size_t i = 0; i < call->options.count; i++) {
        if (keel_same(call->options.items[i].option, "--mod"))
            mods[desc->mod_count++] = call->options.items[i].value;
    }
    desc->mods = mods;
}

/* Leaves `count` alone if the option is not given. False after a wrong call's message. */
static bool read_count(const keel_call *call, const char *option, uint64_t *count) {
    const char *text = keel_call_option(call, option);
    if (!text || keel_same(scan_count(text, count), "")) return true;
    keel_call_refuse(call, "%s takes a whole number, not \"%s\"", option, text);
    return false;
}

static bool has(const keel_call *call, const char *option) {
    return option && keel_call_option(call, option);
}

static int check_company(const keel_call *call) {
    static const char *const needs[][3] = {{"--csv", "--column"},
                                           {"--column", "--csv"},
                                           {"--every", "--csv", "--frames-to"},
                                           {"--camera", "--frames-to", "--screenshot"},
                                           {"--depth", "--frames-to"}};
    static const char *const clashes[][2] = {{"--frames", "--ticks"},
                                             {"--input", "--replay"},
                                             {"--load", "--replay"},
                                             {"--scene", "--load"}};
    for (size_t i = 0; i < KEEL_COUNT(needs); i++) {
        const char *const *rule = needs[i];
        if (!has(call, rule[0]) || has(call, rule[1]) || has(call, rule[2])) continue;
        return keel_call_refuse(call, "%s needs %s%s%s", rule[0], rule[1], rule[2] ? " or " : "",
                                rule[2] ? rule[2] : "");
    }
    for (size_t i = 0; i < KEEL_COUNT(clashes); i++) {
        if (has(call, clashes[i][0]) && has(call, clashes[i][1]))
            return keel_call_refuse(call, "%s cannot be used with %s", clashes[i][0],
                                    clashes[i][1]);
    }
    return KEEL_EXIT_OK;
}

static const char *name_option(keel_call *call, const char *option) {
    return keel_composed(&call->arena, keel_call_option(call, option));
}

static int read_display(keel_outing *run, keel_app_desc *desc) {
    keel_call *call = run->call;
    const char *size = keel_call_option(call, "--size");
    if (size && !parse_size(size, desc)) {
        return keel_call_refuse(call,
                                "--size takes WxH, each from 1 to %d, such as 1280x720; not \"%s\"",
                                KEEL_LARGEST_WINDOW, size);
    }
    desc->headless = has(call, "--headless");
    desc->renderer = keel_call_option(call, "--renderer");
    const keel_render_system *system = keel_render_system_find(
        desc->renderer, desc->render_systems, desc->render_system_count, &call->diag);
    if (!system) return KEEL_EXIT_WRONG_CALL;
    run->film = (keel_film){keel_call_option(call, "--frames-to"), name_option(call, "--camera"),
                            has(call, "--depth")};
    if (system->read || !(run->film.folder || has(call, "--screenshot"))) return KEEL_EXIT_OK;
    return keel_call_refuse(call, "the %s renderer makes no picture for %s; use --headless instead",
                            system->name, run->film.folder ? "--frames-to" : "--screenshot");
}

static int read_start(keel_outing *run, keel_app_desc *desc) {
    keel_call *call = run->call;
    uint64_t seed = 0;
    keel_argument *symbols = NULL;
    if (!read_count(call, "--seed", &seed) ||
        !keel_call_arguments(call, "--set", &symbols, &desc->symbol_count))
        return KEEL_EXIT_WRONG_CALL;
    if (seed > UINT32_MAX) return keel_call_refuse(call, "--seed is at most %u", UINT32_MAX);
    run->seed = (uint32_t)seed;
    if (has(call, "--seed")) desc->seed = &run->seed;
    desc->symbols = symbols;
    desc->symbols_are_yaml = true;
    desc->scene = name_option(call, "--scene");
    desc->animation = name_option(call, "--animation");
    if (desc->animation && !desc->model)
        return keel_call_refuse(
            call, "--animation is for keel view; in a scene, give the actor an \"animation\"");
    desc->load = keel_call_option(call, "--load");
    desc->input = keel_call_option(call, "--input");
    add_mods(call, desc);
    return KEEL_EXIT_OK;
}

static int read_threads(const keel_call *call, keel_app_desc *desc) {
    const char *text = keel_call_option(call, "--threads");
    if (!text) return KEEL_EXIT_OK;
    uint64_t threads = 0;
    if (!keel_same(scan_count(text, &threads), "") || !threads || threads > KEEL_MOST_THREADS) {
        return keel_call_refuse(call, "--threads takes a whole number from 1 to %d, not \"%s\"",
                                KEEL_MOST_THREADS, text);
    }
    desc->threads = (uint32_t)threads;
    return KEEL_EXIT_OK;
}

static int read_pace(keel_outing *run, keel_app_desc *desc) {
    keel_call *call = run->call;
    run->most_steps = KEEL_NEVER;
    if (!read_count(call, "--frames", &run->most_steps) ||
        !read_count(call, "--ticks", &run->most_steps))
        return KEEL_EXIT_WRONG_CALL;
    const char *until = keel_call_option(call, "--until");
    if (until || has(call, "--ticks")) run->pace = KEEL_PACE_TICKS;
    if (has(call, "--frames")) run->pace = KEEL_PACE_FRAMES;
    desc->on_demand = run->pace == KEEL_PACE_TICKS;
    if (has(call, "--replay")) {
        run->pace = KEEL_PACE_REPLAY;
        desc->on_demand |= desc->headless;
    }
    desc->reloads &= run->pace == KEEL_PACE_REAL;
    run->until.want = KEEL_BOOL;
    bool parsed = !until || keel_gauge_parse(&run->until, "--until", until, &call->diag);
    return parsed ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

/* The clock's columns come first, unless their names are taken. */
static bool add_columns(keel_outing *run, const keel_argument *columns, size_t count) {
    static const char *const clock[] = {"tick", "time"};
    keel_diag *diag = &run->call->diag;
    for (size_t c = 0; count && c < KEEL_COUNT(clock); c++) {
        bool taken = false;
        for (size_t i = 0; i < count; i++) taken |= keel_same(columns[i].name, clock[c]);
        if (!taken) keel_csv_add_column(&run->csv, clock[c], clock[c], diag);
    }
    bool good = true;
    for (size_t i = 0; i < count; i++)
        good &= keel_csv_add_column(&run->csv, columns[i].name, columns[i].value.text, diag);
    return good;
}

/* A name that two of them have, or NULL. A later --set overrules, but a column would be lost. */
static const char *repeated_column(keel_call *call) {
    keel_map seen = {0};
    const char *repeated = NULL;
    for (size_t i = 0; i < call->options.count && !repeated; i++) {
        const keel_given *given = &call->options.items[i];
        if (!keel_same(given->option, "--column")) continue;
        const char *pair = keel_composed(&call->arena, given->value);
        char *name = keel_arena_copy(&call->arena, pair, strcspn(pair, "="));
        keel_map_entry *entry = keel_map_put_text(&seen, name);
        repeated = entry->value;
        entry->value = name;
    }
    keel_map_free(&seen);
    return repeated;
}

static int read_logging(keel_outing *run) {
    keel_call *call = run->call;
    const char *every = keel_call_option(call, "--every");
    run->every = every ? KEEL_NEVER : 1;
    if (every && !keel_same(every, "end") &&
        !(keel_same(scan_count(every, &run->every), "") && run->every)) {
        return keel_call_refuse(call, "--every takes a whole number from 1 up, or end; not \"%s\"",
                                every);
    }
    keel_argument *columns = NULL;
    size_t count = 0;
    if (!keel_call_arguments(call, "--column", &columns, &count)) return KEEL_EXIT_WRONG_CALL;
    const char *twice = repeated_column(call);
    if (twice) return keel_call_refuse(call, "two columns are named \"%s\"; rename one", twice);
    return add_columns(run, columns, count) ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

int keel_outing_read_options(keel_outing *run, keel_app_desc *desc) {
    int status = check_company(run->call);
    if (status == KEEL_EXIT_OK) status = keel_outing_read_files(run);
    if (status == KEEL_EXIT_OK) status = read_display(run, desc);
    if (status == KEEL_EXIT_OK) status = read_start(run, desc);
    if (status == KEEL_EXIT_OK) status = read_threads(run->call, desc);
    if (status == KEEL_EXIT_OK) status = read_pace(run, desc);
    return status == KEEL_EXIT_OK ? read_logging(run) : status;
}
