#include "app/input.h"

#include <math.h>

/* Taps beyond this many in one step are dropped, so that input never lags far behind. */
enum { MOST_WAITING_TAPS = 16 };

static void latch_set(keel_latch *latch, bool down) {
    bool latest = latch->down != (latch->waiting & 1);
    if (down == latest) return;
    if (++latch->waiting > 2 * MOST_WAITING_TAPS) latch->waiting -= 2;
}

/* Returns whether it changed. */
static bool latch_step(keel_latch *latch) {
    if (!latch->waiting) return false;
    latch->waiting--;
    latch->down = !latch->down;
    return true;
}

static bool any_held(const keel_input *input, const keel_button *buttons, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (input->held[buttons[i]]) return true;
    }
    return false;
}

static void follow_buttons(keel_input *input) {
    const keel_input_settings *settings = input->settings;
    for (size_t i = 0; i < settings->actions.count; i++) {
        const keel_action_settings *action = &settings->actions.items[i];
        latch_set(&input->actions[i].latch,
                  any_held(input, action->buttons.items, action->buttons.count));
    }
    for (size_t i = 0; i < settings->axes.count; i++) {
        const keel_axis_settings *axis = &settings->axes.items[i];
        keel_axis_feed *feed = &input->axes[i];
        latch_set(&feed->negative, any_held(input, axis->negative.items, axis->negative.count));
        latch_set(&feed->positive, any_held(input, axis->positive.items, axis->positive.count));
    }
}

/* Escape and the function keys mean nothing to a text field, so a game may still close a form. */
static bool is_for_text(keel_button button) {
    return button < KEEL_BUTTON_mouse_left && button != KEEL_BUTTON_escape &&
           (button < KEEL_BUTTON_f1 || button > KEEL_BUTTON_f12);
}

void keel_input_listen(keel_input *input, keel_devices *devices) {
    for (size_t i = 0; !input->script && i < devices->changes.count; i++) {
        keel_button button = devices->changes.items[i].button;
        input->held[button] =
            devices->changes.items[i].down && !(input->is_typing && is_for_text(button));
        follow_buttons(input);
    }
    devices->changes.count = 0;
}

/* A cue for a name that a reload has taken away does nothing. */
void keel_input_play(keel_input *input, const keel_cue *cue) {
    if (cue->kind == KEEL_CUE_GESTURE) {
        KEEL_PUSH(input->scripted.waiting, cue->gesture);
        return;
    }
    if (cue->kind == KEEL_CUE_POINTER) {
        input->state.pointer = cue->pixel;
        return;
    }
    if (cue->kind == KEEL_CUE_AXIS) {
        int axis = keel_axis_index(input->settings, cue->name);
        if (axis >= 0) input->axes[axis].scripted = cue->value;
        return;
    }
    int action = keel_action_index(input->settings, cue->name);
    if (action < 0) return;
    latch_set(&input->actions[action].latch, cue->kind != KEEL_CUE_UP);
    if (cue->kind == KEEL_CUE_TAP) latch_set(&input->actions[action].latch, false);
}

static uint8_t step_action(keel_action_feed *feed, bool is_tick) {
    bool changed = latch_step(&feed->latch), down = feed->latch.down;
    /* What ticks saw go down they must see come up, even if that happened in a pause. */
    bool released = !down && (changed || (is_tick && feed->down_in_last_tick));
    if (is_tick) feed->down_in_last_tick = down;
    return (uint8_t)((down ? KEEL_ACTION_DOWN : 0) | (down && changed ? KEEL_ACTION_PRESSED : 0) |
                     (released ? KEEL_ACTION_RELEASED : 0));
}

/* A stick's dead zone is round, so that it does not snap to the axes; beyond it, the value starts
 * from 0. */
static double past_dead_zone(const double *analog, keel_analog which, double dead_zone) {
    bool is_stick = which <= KEEL_ANALOG_pad_right_y;
    double reach = is_stick ? hypot(analog[which], analog[which ^ 1]) : analog[which];
    if (reach <= dead_zone) return 0;
    return analog[which] / reach * (fmin(reach, 1) - dead_zone) / (1 - dead_zone);
}

static double step_axis(keel_input *input, size_t index, const keel_devices *devices) {
    const keel_axis_settings *axis = &input->settings->axes.items[index];
    keel_axis_feed *feed = &input->axes[index];
    if (input->script) return feed->scripted;
    latch_step(&feed->negative);
    latch_step(&feed->positive);
    double position = feed->positive.down - feed->negative.down, movement = 0;
    for (size_t i = 0; devices && i < axis->analog.count; i++) {
        keel_analog which = axis->analog.items[i];
        if (keel_analog_is_on_pad(which)) {
            position += past_dead_zone(devices->analog, which, input->settings->dead_zone);
        } else {
            *(keel_analog_is_movement(which) ? &movement : &position) += devices->analog[which];
        }
    }
    /* Adding 0 keeps an inverted axis at rest from being -0. */
    return (fmax(fmin(position, 1), -1) + movement) * axis->scale + 0.0;
}

void keel_input_measure(keel_input *input, keel_vec2 picture) {
    input->picture = picture;
    bool is_known = picture.x == input->state.picture.x && picture.y == input->state.picture.y;
    if (input->steps || is_known) return;
    input->state.picture = picture;
    input->state.pointer = (keel_vec2){picture.x / 2, picture.y / 2};
}

/* `across` runs from -1 in the middle of the first pixel to 1 in that of the last. */
static float to_pixels(double across, float size) {
    return (float)(across * (size - 1) + size) / 2;
}

static void step_pointer(keel_input *input, const keel_devices *devices) {
    keel_vec2 size = input->state.picture = input->picture;
    if (!devices || input->script) return;
    input->state.pointer = (keel_vec2){to_pixels(devices->analog[KEEL_ANALOG_pointer_x], size.x),
                                       to_pixels(-devices->analog[KEEL_ANALOG_pointer_y], size.y)};
}

void keel_input_step(keel_input *input, keel_devices *devices, bool is_tick) {
    input->steps++;
    step_pointer(input, devices);
    for (const keel_cue *cue; (cue = keel_input_script_next(input->script, input->steps));)
        keel_input_play(input, cue);
    for (size_t i = 0; i < input->settings->actions.count; i++)
        input->state.actions[i] = step_action(&input->actions[i], is_tick);
    for (size_t i = 0; i < input->settings->axes.count; i++)
        input->state.axes[i] = step_axis(input, i, devices);
    bool from_devices = devices && !input->script;
    if (from_devices) keel_gestures_follow_pad(&devices->gestures, devices->held, devices->analog);
    input->state.gesture = keel_gestures_take(from_devices ? &devices->gestures : &input->scripted);
    for (keel_analog which = 0; devices && which < KEEL_ANALOG_COUNT; which++) {
        if (keel_analog_is_movement(which)) devices->analog[which] = 0;
    }
}

void keel_input_expire(keel_input *input) {
    input->state.gesture = (keel_gesture){0};
    for (size_t i = 0; i < input->settings->actions.count; i++)
        input->state.actions[i] &= KEEL_ACTION_DOWN;
}

static void carry_over(keel_input *input, const keel_input *old) {
    const keel_input_settings *settings = input->settings;
    for (size_t i = 0; i < settings->actions.count; i++) {
        int was = keel_action_index(old->settings, settings->actions.keys[i]);
        if (was < 0) continue;
        input->actions[i] = old->actions[was];
        input->state.actions[i] = old->state.actions[was];
    }
    for (size_t i = 0; i < settings->axes.count; i++) {
        int was = keel_axis_index(old->settings, settings->axes.keys[i]);
        if (was < 0) continue;
        input->axes[i] = old->axes[was];
        input->state.axes[i] = old->state.axes[was];
    }
}

void keel_input_bind(keel_input *input, const keel_config *config) {
    const keel_input old = *input;
    *input = (keel_input){.config = keel_retain(config),
                          .settings = &((const keel_settings *)config->data)->input,
                          .script = old.script,
                          .scripted = old.scripted,
                          .steps = old.steps,
                          .picture = old.picture,
                          .state = {.pointer = old.state.pointer, .picture = old.state.picture}};
    memcpy(input->held, old.held, sizeof old.held);
    if (old.settings) carry_over(input, &old);
    if (!input->script) follow_buttons(input);
    keel_release(old.config);
}

static bool any_on_pad(const keel_button *buttons, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (keel_button_is_on_pad(buttons[i])) return true;
    }
    return false;
}

bool keel_input_uses_pads(const keel_input *input) {
    const keel_input_settings *settings = input->settings;
    bool uses = false;
    for (size_t i = 0; i < settings->actions.count; i++) {
        const keel_action_settings *action = &settings->actions.items[i];
        uses |= any_on_pad(action->buttons.items, action->buttons.count);
    }
    for (size_t i = 0; i < settings->axes.count; i++) {
        const keel_axis_settings *axis = &settings->axes.items[i];
        uses |= any_on_pad(axis->negative.items, axis->negative.count);
        uses |= any_on_pad(axis->positive.items, axis->positive.count);
        for (size_t a = 0; a < axis->analog.count; a++)
            uses |= keel_analog_is_on_pad(axis->analog.items[a]);
    }
    return uses && !input->script;
}

static bool is_among(keel_button button, const keel_button *buttons, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (buttons[i] == button) return true;
    }
    return false;
}

bool keel_input_binds(const keel_input *input, keel_button button) {
    const keel_input_settings *settings = input->settings;
    bool binds = false;
    for (size_t i = 0; i < settings->actions.count; i++) {
        const keel_action_settings *action = &settings->actions.items[i];
        binds |= is_among(button, action->buttons.items, action->buttons.count);
    }
    for (size_t i = 0; i < settings->axes.count; i++) {
        const keel_axis_settings *axis = &settings->axes.items[i];
        binds |= is_among(button, axis->negative.items, axis->negative.count);
        binds |= is_among(button, axis->positive.items, axis->positive.count);
    }
    return binds;
}

void keel_input_free(keel_input *input) {
    keel_release(input->config);
    keel_input_script_free(input->script);
    KEEL_ARRAY_FREE(input->scripted.waiting);
}
