/* The input's part of a saved game. Actions and axes are matched by name. */
#include "app/snapshot/saves.h"

#include <math.h>

static keel_value from_pair(keel_vec2 pair) {
    return (keel_value){.type = KEEL_VEC2, .v = {pair.x, pair.y}};
}

static keel_vec2 to_pair(keel_value value, keel_vec2 fallback) {
    if (value.type != KEEL_VEC2) return fallback;
    return (keel_vec2){(float)value.v[0], (float)value.v[1]};
}

void keel_input_save(const keel_input *input, keel_datum *group) {
    keel_put_unsigned(group, "steps", input->steps);
    keel_put_value(group, "pointer", from_pair(input->state.pointer));
    keel_put_value(group, "picture", from_pair(input->state.picture));
    keel_datum *actions = keel_put_group(group, "actions"), *axes = keel_put_group(group, "axes");
    for (size_t i = 0; i < input->settings->actions.count; i++) {
        const keel_action_feed *feed = &input->actions[i];
        keel_datum *action = keel_put_group(actions, input->settings->actions.keys[i]);
        keel_put_unsigned(action, "flags", input->state.actions[i]);
        keel_put_bool(action, "down", feed->latch.down);
        keel_put_unsigned(action, "waiting", feed->latch.waiting);
        keel_put_bool(action, "down_in_last_tick", feed->down_in_last_tick);
    }
    for (size_t i = 0; i < input->settings->axes.count; i++) {
        keel_datum *axis = keel_put_group(axes, input->settings->axes.keys[i]);
        keel_put_number(axis, "value", input->state.axes[i]);
        keel_put_number(axis, "scripted", input->axes[i].scripted);
    }
}

static double if_finite(double number) { return isfinite(number) ? number : 0; }

void keel_input_load(keel_input *input, const keel_datum *group) {
    const keel_datum *actions = keel_get_member(group, "actions");
    input->steps = keel_get_unsigned(group, "steps");
    input->state.pointer = to_pair(keel_get_value(group, "pointer"), input->state.pointer);
    input->state.picture = to_pair(keel_get_value(group, "picture"), input->state.picture);
    for (size_t i = 0; i < input->settings->actions.count; i++) {
        const keel_datum *action = keel_get_member(actions, input->settings->actions.keys[i]);
        input->state.actions[i] = (uint8_t)keel_get_unsigned(action, "flags");
        input->actions[i] = (keel_action_feed){
            {keel_get_bool(action, "down"), (uint8_t)keel_get_unsigned(action, "waiting")},
            keel_get_bool(action, "down_in_last_tick")};
    }
    for (size_t i = 0; i < input->settings->axes.count; i++) {
        const keel_datum *axis =
            keel_get_member(keel_get_member(group, "axes"), input->settings->axes.keys[i]);
        input->state.axes[i] = if_finite(keel_get_number(axis, "value"));
        input->axes[i].scripted = if_finite(keel_get_number(axis, "scripted"));
    }
    keel_input_script_rewind(input->script);
    while (keel_input_script_next(input->script, input->steps)) continue;
    /* With devices, a key that was held and is not now comes up in the next tick. */
    keel_input_bind(input, input->config);
}
