/* Turns what the devices or a script do into actions and axes, one step at a time. A step is a
 * tick, or a frame in which simulated time stands still. */
#ifndef KEEL_APP_INPUT_H
#define KEEL_APP_INPUT_H

#include "app/input_names.h"
#include "app/input_script.h"
#include "platform/devices.h"

enum { KEEL_ACTION_DOWN = 1, KEEL_ACTION_PRESSED = 2, KEEL_ACTION_RELEASED = 4 };

/* All that a step can know of the player, in keel.yaml's order. It holds no pointer and no gap, so
 * it can be copied, compared and saved as bytes. */
typedef struct keel_input_state {
    uint8_t actions[KEEL_MOST_ACTIONS];
    double axes[KEEL_MOST_AXES];
    keel_vec2 pointer, picture; /* In pixels; the second is a size. */
    keel_gesture gesture;
} keel_input_state;

/* Passes on one change a step, so that a press and its release are never merged away. */
typedef struct keel_latch {
    bool down;
    uint8_t waiting; /* Changes that no step has seen yet. */
} keel_latch;

typedef struct keel_action_feed {
    keel_latch latch;
    bool down_in_last_tick;
} keel_action_feed;

typedef struct keel_axis_feed {
    keel_latch negative, positive;
    double scripted;
} keel_axis_feed;

typedef struct keel_input {
    keel_input_state state;

    const keel_config *config; /* Keeps `settings` alive. */
    const keel_input_settings *settings;
    keel_action_feed actions[KEEL_MOST_ACTIONS];
    keel_axis_feed axes[KEEL_MOST_AXES];
    bool held[KEEL_BUTTON_COUNT];
    bool is_typing; /* A text field has the keys that go down now. */

    keel_input_script *script; /* Owned. With one, the devices are ignored. */
    keel_gestures scripted;
    uint64_t steps;
    keel_vec2 picture; /* Its size now, for the next step to take. */
} keel_input;

/* Start from {0}, and bind before anything else. */
void keel_input_free(keel_input *input);

/* Takes up the bindings of a keel.yaml. Actions and axes that keep their names keep their state. */
void keel_input_bind(keel_input *input, const keel_config *config);

bool keel_input_uses_pads(const keel_input *input);
bool keel_input_binds(const keel_input *input, keel_button button);

/* Notes the size of the picture. Until the first step, the pointer is in its middle. */
void keel_input_measure(keel_input *input, keel_vec2 picture);

/* Takes the changes that the devices have gathered. */
void keel_input_listen(keel_input *input, keel_devices *devices);

/* Takes a cue for the next step. */
void keel_input_play(keel_input *input, const keel_cue *cue);

/* Moves `state` on by one step. `devices` may be NULL. */
void keel_input_step(keel_input *input, keel_devices *devices, bool is_tick);

/* Ends a step: clears what only that one may see. */
void keel_input_expire(keel_input *input);

#endif
