/* How input reaches the game: when it is taken, its symbols, and the calls that C reads it by. */
#include "app/app.h"
#include "app/replay/recorder.h"
#include "app/replay/replayer.h"
#include "base/diag.h"
#include "kit/interface/plugin.h"

#include <math.h>

static void measure_picture(keel_app *app) {
    keel_size size = keel_app_picture_size(app);
    keel_input_measure(&app->input, (keel_vec2){(float)size.width, (float)size.height});
}

bool keel_app_open_input(keel_app *app) {
    keel_input *input = &app->input;
    keel_input_bind(input, app->project->settings_config);
    measure_picture(app);
    if (!app->desc.input) return true;
    input->script = keel_input_script_load(app->desc.input, input->settings, app->diag);
    return input->script != NULL;
}

void keel_app_bind_input(keel_app *app) {
    keel_input_bind(&app->input, app->project->settings_config);
    if (app->window && keel_input_uses_pads(&app->input))
        keel_pads_start(keel_window_devices(app->window), app->diag);
}

/* A write that changes nothing wakes no reader. */
static void publish(keel_app *app) {
    static const uint8_t flags[KEEL_SYMBOLS_PER_ACTION] = {KEEL_ACTION_DOWN, KEEL_ACTION_PRESSED,
                                                           KEEL_ACTION_RELEASED};
    const keel_catalog *catalog = &app->project->catalog;
    const keel_input_state *state = &app->input.state;
    size_t first_axis = app->input.settings->actions.count * KEEL_COUNT(flags);
    for (size_t i = 0; i < catalog->input_count; i++) {
        keel_value value =
            i < first_axis
                ? keel_bool(state->actions[i / KEEL_COUNT(flags)] & flags[i % KEEL_COUNT(flags)])
                : keel_number(state->axes[i - first_axis]);
        keel_tree_write(app->world->tree, KEEL_ROOT_SLOT,
                        (keel_slot){.name = catalog->inputs[i].name}, value);
    }
}

/* Gives the world the cursor and the devices that it has asked for. */
static void serve_world(keel_app *app) {
    const keel_cursor_desc *cursor = app->world->cursor;
    bool is_free =
        keel_loop_get_state(app->loop)->paused || app->input.script || (cursor && cursor->needed);
    keel_window_capture_mouse(app->window, app->input.settings->capture_mouse && !is_free);
    keel_window_show_cursor(app->window, cursor);
    if (!app->world->reads_gestures || app->input.script || app->sought_pads) return;
    app->sought_pads = true;
    keel_pads_start(keel_window_devices(app->window), app->diag);
}

void keel_app_take_input(keel_app *app, bool for_tick) {
    const keel_loop_state *loop = keel_loop_get_state(app->loop);
    keel_input *input = &app->input;
    keel_devices *devices = app->window ? keel_window_devices(app->window) : app->remote;
    measure_picture(app);
    input->is_typing = devices && keel_interface_is_typing(app->world);
    if (devices) keel_input_listen(input, devices);
    bool is_step = for_tick || loop->paused || loop->time_scale == 0;
    if (is_step) {
        keel_input_step(input, devices, for_tick);
    } else {
        keel_input_expire(input);
    }
    if (app->replayer) input->state = app->replayer->input;
    keel_recorder_note_input(app, for_tick);
    if (for_tick) {
        publish(app);
        app->input_tick = loop->tick;
    }
    if (is_step) keel_plugins_take_input(app->world);
    if (app->window) serve_world(app);
}

void keel_app_settle_input(keel_app *app) {
    if (app->input_tick == keel_loop_get_state(app->loop)->tick) return;
    keel_input_expire(&app->input);
    publish(app);
}

static void report_name(const keel_world *world, const char *name, bool axis, const char *call) {
    const keel_input_settings *settings = world->input->settings;
    keel_guess guess = {.word = name};
    keel_guess_input(&guess, settings);
    const char *hint = keel_guess_hint(&guess);
    bool sets = keel_starts_with(call, "keel_app_set");
    if (keel_axis_index(settings, name) >= 0)
        hint = sets ? "; that is an axis" : "; that is an axis, so use keel_axis";
    if (keel_action_index(settings, name) >= 0)
        hint = sets ? "; that is an action" : "; that is an action, so use keel_action_down";
    keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                "%s: the input of " KEEL_SETTINGS_FILE " has no %s \"%s\"%s", call,
                axis ? "axis" : "action", name, hint);
}

/* -1 if there is nothing to read, which has been reported unless the world takes no input. */
static int find(const keel_world *world, const char *name, bool axis, const char *call) {
    if (!world) {
        keel_report(KEEL_STDERR, KEEL_ERROR, KEEL_NOWHERE, "%s was given no world", call);
        return -1;
    }
    if (!name) keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE, "%s was given no name", call);
    if (!name || !world->input) return -1;
    int index = (axis ? keel_axis_index : keel_action_index)(world->input->settings, name);
    if (index < 0) report_name(world, name, axis, call);
    return index;
}

static bool has_flag(const keel_world *world, const char *action, unsigned flag, const char *call) {
    int index = find(world, action, false, call);
    return index >= 0 && (world->input->state.actions[index] & flag);
}

bool keel_action_down(const keel_world *world, const char *action) {
    return has_flag(world, action, KEEL_ACTION_DOWN, __func__);
}

bool keel_action_pressed(const keel_world *world, const char *action) {
    return has_flag(world, action, KEEL_ACTION_PRESSED, __func__);
}

bool keel_action_released(const keel_world *world, const char *action) {
    return has_flag(world, action, KEEL_ACTION_RELEASED, __func__);
}

double keel_axis(const keel_world *world, const char *axis) {
    int index = find(world, axis, true, __func__);
    return index >= 0 ? world->input->state.axes[index] : 0;
}

static bool give(keel_app *app, keel_cue cue, const char *call) {
    if (!isfinite(cue.value) || !isfinite(cue.pixel.x) || !isfinite(cue.pixel.y))
        return KEEL_FAIL(app->diag, KEEL_NOWHERE, "%s was given NaN or infinity", call);
    if (!app->input.script) app->input.script = keel_input_script_empty();
    keel_input_play(&app->input, &cue);
    return true;
}

bool keel_app_set_action(keel_app *app, const char *action, bool down) {
    keel_cue cue = {.name = action, .kind = down ? KEEL_CUE_DOWN : KEEL_CUE_UP};
    return find(app->world, action, false, __func__) >= 0 && give(app, cue, __func__);
}

bool keel_app_set_axis(keel_app *app, const char *axis, double value) {
    keel_cue cue = {.name = axis, .kind = KEEL_CUE_AXIS, .value = value};
    return find(app->world, axis, true, __func__) >= 0 && give(app, cue, __func__);
}

bool keel_app_set_pointer(keel_app *app, keel_vec2 pixel) {
    return give(app, (keel_cue){.kind = KEEL_CUE_POINTER, .pixel = pixel}, __func__);
}

bool keel_app_add_gesture(keel_app *app, keel_gesture gesture) {
    if (!keel_gesture_is_valid(gesture))
        return KEEL_FAIL(app->diag, KEEL_NOWHERE, "%s was given an unknown kind or character",
                         __func__);
    return give(app, (keel_cue){.kind = KEEL_CUE_GESTURE, .gesture = gesture}, __func__);
}
