/* The options and the run that `keel run`, `keel view` and a shipped game share. */
#include "cli/cli.h"
#include "cli/stopper.h"
#include "vfs/archive.h"

const keel_option keel_run_options[] = {
    {"--scene", "NAME", "The scene to start in"},
    {"--animation", "NAME", "For view: the clip to play"},
    {"--size", "WxH", "The size of the window or picture"},
    {"--set", "NAME=VALUE", "Overrides a root symbol; VALUE is YAML"},
    {"--mod", "PATH", "Lays a folder or zip over the game's files"},
    {"--headless", NULL, "Draws with no window"},
    {"--renderer", "gl|gles|null", "null needs no graphics driver, and opens no window"},
    {"--frames", "N", "Runs N ticks and draws, without waiting, and ends"},
    {"--input", "FILE", "Plays a script of actions by tick, in place of the devices"},
    {"--screenshot", "FILE.png", "Saves the last frame"},
    {"--dump", "FILE", "Saves each node's position and symbols as JSON; - is standard output"},
    {"--stats", "FILE", "Saves times and what the last frame drew as JSON"},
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

static int read_options(keel_call *call, keel_app_desc *desc, uint64_t *frames) {
    const char *size = keel_call_option(call, "--size"),
               *count = keel_call_option(call, "--frames");
    if (size && !parse_size(size, desc)) {
        return keel_call_refuse(call,
                                "--size takes WxH, each from 1 to %d, such as 1280x720; not \"%s\"",
                                KEEL_LARGEST_WINDOW, size);
    }
    if (count && !keel_same(scan_count(count, frames), "")) {
        return keel_call_refuse(call, "--frames takes a whole number, not \"%s\"", count);
    }
    desc->renderer = keel_call_option(call, "--renderer");
    const keel_render_system *system = keel_render_system_find(
        desc->renderer, desc->render_systems, desc->render_system_count, &call->diag);
    if (!system) return KEEL_EXIT_WRONG_CALL;
    if (!system->read && keel_call_option(call, "--screenshot")) {
        return keel_call_refuse(
            call, "the %s renderer makes no picture for --screenshot; use --headless instead",
            system->name);
    }
    keel_argument *symbols = NULL;
    if (!keel_call_arguments(call, "--set", &symbols, &desc->symbol_count))
        return KEEL_EXIT_WRONG_CALL;
    desc->symbols = symbols;
    desc->symbols_are_yaml = true;
    desc->scene = keel_call_option(call, "--scene");
    desc->animation = keel_call_option(call, "--animation");
    if (desc->animation && !desc->model)
        return keel_call_refuse(
            call, "--animation is for keel view; in a scene, give the actor an \"animation\"");
    desc->input = keel_call_option(call, "--input");
    desc->headless = keel_call_option(call, "--headless");
    desc->reloads &= !count;
    add_mods(call, desc);
    return KEEL_EXIT_OK;
}

typedef struct {
    keel_stopper stopper;
    keel_loop *loop;
} stoppable;

static void poll_signals(void *owner, const keel_loop_message *message) {
    (void)message;
    stoppable *run = owner;
    if (keel_stopper_heard(&run->stopper)) keel_loop_stop(run->loop);
}

static void run_frames(keel_app *app, uint64_t frames) {
    for (uint64_t done = 0; done < frames && keel_loop_advance(app->loop); done++) continue;
    /* With no tick to run there is still a picture to make. */
    if (!frames) keel_loop_step(app->loop);
    keel_loop_finish(app->loop);
}

static bool save_picture(keel_call *call, keel_app *app, const char *path) {
    keel_image *picture = keel_app_picture(app);
    bool saved = picture && keel_image_save(picture, path, &call->diag);
    keel_release(picture);
    return saved;
}

static bool write_results(keel_call *call, keel_app *app) {
    const char *screenshot = keel_call_option(call, "--screenshot");
    const char *dump = keel_call_option(call, "--dump"), *stats = keel_call_option(call, "--stats");
    bool written = !screenshot || save_picture(call, app, screenshot);
    if (dump) written &= keel_call_write_json(call, keel_app_dump(app), dump);
    if (stats) written &= keel_call_write_json(call, keel_app_stats(app), stats);
    return written;
}

static void announce(const keel_app *app) {
    bool is_watched = app->project->vfs->mounts.items[0]->system_folder != NULL;
    fprintf(stderr, "keel: running %s%s\n",
            app->desc.model ? app->desc.model : keel_world_scene_name(app->world),
            is_watched ? "; saved changes are taken in" : "");
}

int keel_run_app(keel_call *call, keel_app_desc desc) {
    uint64_t frames = 0;
    int status = read_options(call, &desc, &frames);
    if (status != KEEL_EXIT_OK) return status;
    stoppable run = {0};
    keel_stopper_start(&run.stopper); /* A signal may come while the project is loading. */
    keel_app *app = keel_app_create(&desc);
    bool good = app != NULL;
    if (app) {
        run.loop = app->loop;
        keel_loop_listen(app->loop, KEEL_STAGE_EVENT_TRAVERSAL, poll_signals, &run);
        keel_loop_configure(app->loop);
        if (desc.reloads) announce(app);
        if (keel_call_option(call, "--frames"))
            run_frames(app, frames);
        else
            keel_loop_run(app->loop);
        good = write_results(call, app) && !app->diag->errors;
    }
    keel_app_destroy(app);
    keel_stopper_end(&run.stopper);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}
