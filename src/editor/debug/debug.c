/* The routes of the debugger, and those that hold the game's clock. */
#include "editor/debug/debug.h"

#include "app/replay/recorder.h"
#include "app/report.h"

enum { MOST_STEPS = 600, HIGHEST_TIME_SCALE = 1000 };

static json_t *describe_clock(const keel_app *app) {
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    bool has_scene = keel_scope_exists(app->world->tree, app->world->scene);
    return json_pack("{sI so sb so so sb sb}", "tick", (json_int_t)state->tick, "time",
                     keel_json_number(state->time), "paused", state->paused, "time_scale",
                     keel_json_number(state->time_scale), "scene",
                     keel_json_text(has_scene ? keel_world_scene_name(app->world) : NULL),
                     "recording", app->recorder != NULL, "replaying", app->replayer != NULL);
}

static bool may_steer(keel_exchange *exchange) {
    if (!exchange->editor->app->replayer) return true;
    keel_refuse(exchange, "a replay follows its recording's clock; run without --replay to set it");
    return false;
}

/* A recording holds no word of what the editor does, so it ends before the run departs from it. */
static void set_clock(keel_app *app, bool paused, double time_scale) {
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    if (paused == state->paused && time_scale == state->time_scale) return;
    keel_recorder_end(app, "the clock");
    keel_loop_set_time_scale(app->loop, time_scale);
    keel_loop_set_paused(app->loop, paused);
    keel_app_flush(app);
}

static json_t *set(keel_exchange *exchange) {
    keel_app *app = exchange->editor->app;
    keel_debug *debug = exchange->editor->debug;
    bool paused = keel_loop_get_state(app->loop)->paused;
    double scale = keel_loop_get_state(app->loop)->time_scale;
    if (!keel_in_bool(exchange, "paused", KEEL_OPTIONAL, &paused) ||
        !keel_in_number(exchange, "time_scale", KEEL_OPTIONAL, &scale) || !may_steer(exchange))
        return NULL;
    if (scale < 0 || scale > HIGHEST_TIME_SCALE)
        return keel_refuse(exchange, "\"time_scale\" must be from 0 to %d", HIGHEST_TIME_SCALE);
    if (json_is_boolean(json_object_get(exchange->in, "paused"))) debug->paused = paused;
    if (json_is_number(json_object_get(exchange->in, "time_scale"))) debug->time_scale = scale;
    set_clock(app, paused, scale);
    return describe_clock(app);
}

static json_t *step(keel_exchange *exchange) {
    keel_app *app = exchange->editor->app;
    size_t ticks = 1;
    if (!keel_in_count(exchange, "ticks", KEEL_OPTIONAL, MOST_STEPS, &ticks) ||
        !may_steer(exchange))
        return NULL;
    exchange->editor->debug->paused = true;
    keel_recorder_end(app, "the clock");
    set_clock(app, true, keel_loop_get_state(app->loop)->time_scale);
    for (size_t i = 0; i < ticks && keel_loop_force_tick(app->loop); i++)
        keel_debug_note_frame(exchange->editor);
    return describe_clock(app);
}

/* Starting in a scene that is not there would leave the game with none. */
static bool choose_scene(keel_exchange *exchange, const char *name) {
    keel_app *app = exchange->editor->app;
    if (app->desc.model && name) keel_refuse(exchange, "a model is shown with no scene");
    if (app->desc.model) return !name;
    const char *usual = app->desc.scene ? app->desc.scene : app->project->settings->scene;
    const keel_config *scene = keel_configs_get(app->project->configs, "scene", name ? name : usual,
                                                NULL, 0, &exchange->diag);
    if (!scene) return false;
    keel_release(scene);
    if (name && !keel_same(name, usual)) app->desc.scene = keel_arena_text(&app->arena, name);
    return true;
}

static json_t *restart(keel_exchange *exchange) {
    keel_app *app = exchange->editor->app;
    const keel_debug *debug = exchange->editor->debug;
    const char *scene = NULL;
    if (!keel_in_text(exchange, "scene", KEEL_OPTIONAL, &scene) || !may_steer(exchange) ||
        !choose_scene(exchange, scene))
        return NULL;
    keel_recorder_end(app, "the scene");
    keel_app_reset(app, keel_app_seed(app));
    /* A game may itself start paused, or slowed. */
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    set_clock(app, state->paused || debug->paused,
              debug->time_scale == 1 ? state->time_scale : debug->time_scale);
    return describe_clock(app);
}

static json_t *list_scenes(keel_exchange *exchange) {
    keel_paths *names = keel_configs_names(exchange->editor->app->project->configs, "scene", "");
    json_t *scenes = json_array();
    for (size_t i = 0; names && i < names->count; i++)
        json_array_append_new(scenes, keel_json_text(names->items[i]));
    keel_release(names);
    return json_pack("{so}", "scenes", scenes);
}

static void open_debug(keel_editor *editor) {
    editor->debug = keel_alloc(1, sizeof *editor->debug);
    editor->debug->time_scale = 1;
}

static void close_debug(keel_editor *editor) { free(editor->debug); }

static void add_state(keel_editor *editor, json_t *state) {
    json_object_set_new(state, "clock", editor->app ? describe_clock(editor->app) : json_null());
}

static const keel_route routes[] = {{"nodes/list", keel_debug_list_nodes, true},
                                    {"nodes/get", keel_debug_get_node, true},
                                    {"run/set", set, true},
                                    {"run/step", step, true},
                                    {"run/restart", restart, true},
                                    {"run/scenes", list_scenes, true},
                                    {"run/times", keel_debug_get_times, true},
                                    {0}};

const keel_slice keel_debug_slice = {routes, open_debug, close_debug, keel_debug_note_frame,
                                     add_state};
