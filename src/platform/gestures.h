/* What keys, buttons and sticks mean to a menu, in the order done. */
#ifndef KEEL_PLATFORM_GESTURES_H
#define KEEL_PLATFORM_GESTURES_H

#include <keel/platform.h>

#include "base/array.h"
#include "platform/controls.h"

union SDL_Event;

/* Start from {0}. */
typedef struct keel_gestures {
    KEEL_ARRAY(keel_gesture) waiting;
    keel_gesture_kind leaning; /* The way that a pad is held. */
    unsigned leaning_steps;
    bool repeats_space;
} keel_gestures;

bool keel_gesture_is_valid(keel_gesture gesture);

void keel_gestures_note(keel_gestures *gestures, const union SDL_Event *event);
void keel_gestures_note_button(keel_gestures *gestures, keel_button button, bool down);

/* Once a step: reads the stick, and repeats a direction that is held, as keys do by themselves. */
void keel_gestures_follow_pad(keel_gestures *gestures, const bool *held, const double *analog);

/* The oldest, or {0}. */
keel_gesture keel_gestures_take(keel_gestures *gestures);

#endif
