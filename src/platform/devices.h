/* The keyboard, mouse and gamepads, as one window sees them. */
#ifndef KEEL_PLATFORM_DEVICES_H
#define KEEL_PLATFORM_DEVICES_H

#include "base/array.h"
#include "platform/controls.h"
#include "platform/gestures.h"

union SDL_Event;

typedef struct keel_button_change {
    keel_button button;
    bool down;
} keel_button_change;

/* Start from {0}. Its reader empties `changes` and zeroes the movement that it has used. */
typedef struct keel_devices {
    KEEL_ARRAY(keel_button_change) changes; /* In the order they happened. */
    double analog[KEEL_ANALOG_COUNT];       /* Right and up are positive; no dead zone yet. */

    keel_gestures gestures;
    bool held[KEEL_BUTTON_COUNT];
    bool unfocused, uses_pads;
    KEEL_ARRAY(struct keel_pad) pads;
} keel_devices;

void keel_devices_free(keel_devices *devices);

/* Takes in an event that is for this window, or for no window in particular. */
void keel_devices_note(keel_devices *devices, const union SDL_Event *event);

/* Records a change, unless the button is that way already. */
void keel_devices_hold(keel_devices *devices, keel_button button, bool down);

/* Gamepads. All that are plugged in act as one. */

/* Looking for them takes time, so none is seen until this is called. A failure is a warning. */
void keel_pads_start(keel_devices *devices, keel_diag *diag);
void keel_pads_stop(keel_devices *devices);

/* Opens those that are new, and lets go of those that are gone. */
void keel_pads_scan(keel_devices *devices);
void keel_pads_note(keel_devices *devices, const union SDL_Event *event);
void keel_pads_release(keel_devices *devices);

#endif
