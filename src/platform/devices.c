#include "platform/devices.h"

#include <SDL.h>

/* A free-spinning wheel can report any number of notches at once. */
enum { MOST_NOTCHES = 16 };

void keel_devices_free(keel_devices *devices) {
    keel_pads_stop(devices);
    KEEL_ARRAY_FREE(devices->changes);
    KEEL_ARRAY_FREE(devices->gestures.waiting);
}

void keel_devices_hold(keel_devices *devices, keel_button button, bool down) {
    if (button == KEEL_BUTTON_COUNT || devices->held[button] == down) return;
    devices->held[button] = down;
    KEEL_PUSH(devices->changes, (keel_button_change){button, down});
    keel_gestures_note_button(&devices->gestures, button, down);
}

static keel_button key_of(SDL_Scancode scancode) {
#define KEY(word, code) \
    case SDL_SCANCODE_##code: return KEEL_BUTTON_##word;
    switch (scancode) {
        KEEL_KEYS(KEY)
    default: return KEEL_BUTTON_COUNT;
    }
}

static keel_button mouse_button_of(uint8_t button) {
#define MOUSE_BUTTON(word, code) \
    case SDL_BUTTON_##code: return KEEL_BUTTON_##word;
    switch (button) {
        KEEL_MOUSE_BUTTONS(MOUSE_BUTTON)
    default: return KEEL_BUTTON_COUNT;
    }
}

/* From -1 at the first of `size` places to 1 at the last. A drag can go outside the window. */
static double across(int place, int size) {
    return SDL_clamp(2.0 * place / KEEL_MAX(size - 1, 1) - 1, -1, 1);
}

static void note_motion(keel_devices *devices, const SDL_MouseMotionEvent *motion) {
    int width = 0, height = 0;
    SDL_GetWindowSize(SDL_GetWindowFromID(motion->windowID), &width, &height);
    devices->analog[KEEL_ANALOG_pointer_x] = across(motion->x, width);
    devices->analog[KEEL_ANALOG_pointer_y] = -across(motion->y, height);
    devices->analog[KEEL_ANALOG_mouse_x] += motion->xrel;
    devices->analog[KEEL_ANALOG_mouse_y] -= motion->yrel;
}

static void note_wheel(keel_devices *devices, const SDL_MouseWheelEvent *wheel) {
    devices->analog[KEEL_ANALOG_wheel_x] += wheel->preciseX;
    devices->analog[KEEL_ANALOG_wheel_y] += wheel->preciseY;
    keel_button button = wheel->y > 0 ? KEEL_BUTTON_wheel_up : KEEL_BUTTON_wheel_down;
    for (int notches = abs(SDL_clamp(wheel->y, -MOST_NOTCHES, MOST_NOTCHES)); notches; notches--) {
        keel_devices_hold(devices, button, true);
        keel_devices_hold(devices, button, false);
    }
}

/* A window that has lost the focus is not told when a button is let go. */
static void note_focus(keel_devices *devices, const SDL_WindowEvent *change) {
    if (change->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        devices->unfocused = false;
        keel_pads_scan(devices);
    } else if (change->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        devices->unfocused = true;
        keel_pads_release(devices);
        for (keel_button button = 0; button < KEEL_BUTTON_COUNT; button++)
            keel_devices_hold(devices, button, false);
    }
}

void keel_devices_note(keel_devices *devices, const SDL_Event *event) {
    keel_gestures_note(&devices->gestures, event);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        keel_devices_hold(devices, key_of(event->key.keysym.scancode), event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        keel_devices_hold(devices, mouse_button_of(event->button.button),
                          event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION: note_motion(devices, &event->motion); break;
    case SDL_MOUSEWHEEL: note_wheel(devices, &event->wheel); break;
    case SDL_WINDOWEVENT: note_focus(devices, &event->window); break;
    default: keel_pads_note(devices, event);
    }
}
