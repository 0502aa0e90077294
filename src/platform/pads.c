/* Gamepads: each keeps its own state, and the devices get the sum of them all. */
#include "base/diag.h"
#include "platform/devices.h"

#include <SDL.h>
#include <math.h>

/* A trigger as a button. The gap keeps a trembling finger from pressing it again and again. */
static const double trigger_presses_at = 0.5, trigger_releases_at = 0.4;

typedef struct keel_pad {
    SDL_GameController *controller;
    SDL_JoystickID id;
    bool buttons[SDL_CONTROLLER_BUTTON_MAX];
    double axes[SDL_CONTROLLER_AXIS_MAX];
} keel_pad;

_Static_assert(KEEL_ANALOG_pad_right_trigger == (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               "the pad's analog controls are numbered as SDL's");

static bool any_holds(const keel_devices *devices, SDL_GameControllerButton button) {
    for (size_t i = 0; i < devices->pads.count; i++) {
        if (devices->pads.items[i].buttons[button]) return true;
    }
    return false;
}

/* The farthest, and not the sum, so that the drift of idle pads does not add up. */
static double farthest(const keel_devices *devices, int axis) {
    double most = 0;
    for (size_t i = 0; i < devices->pads.count; i++) {
        double value = devices->pads.items[i].axes[axis];
        if (fabs(value) > fabs(most)) most = value;
    }
    return most;
}

static void hold_trigger(keel_devices *devices, keel_button button, keel_analog trigger) {
    double threshold = devices->held[button] ? trigger_releases_at : trigger_presses_at;
    keel_devices_hold(devices, button, devices->analog[trigger] >= threshold);
}

static void combine(keel_devices *devices) {
#define HOLD(word, code)                           \
    keel_devices_hold(devices, KEEL_BUTTON_##word, \
                      any_holds(devices, SDL_CONTROLLER_BUTTON_##code));
    KEEL_PAD_BUTTONS(HOLD)
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        devices->analog[axis] = farthest(devices, axis);
    hold_trigger(devices, KEEL_BUTTON_pad_left_trigger, KEEL_ANALOG_pad_left_trigger);
    hold_trigger(devices, KEEL_BUTTON_pad_right_trigger, KEEL_ANALOG_pad_right_trigger);
}

static keel_pad *find_pad(const keel_devices *devices, SDL_JoystickID id) {
    for (size_t i = 0; i < devices->pads.count; i++) {
        if (devices->pads.items[i].id == id) return &devices->pads.items[i];
    }
    return NULL;
}

void keel_pads_scan(keel_devices *devices) {
    if (!devices->uses_pads) return;
    for (size_t i = devices->pads.count; i-- > 0;) {
        if (SDL_GameControllerGetAttached(devices->pads.items[i].controller)) continue;
        SDL_GameControllerClose(devices->pads.items[i].controller);
        KEEL_SWAP_REMOVE(devices->pads, i);
    }
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        keel_pad pad = {.id = SDL_JoystickGetDeviceInstanceID(i)};
        if (find_pad(devices, pad.id) || !SDL_IsGameController(i)) continue;
        pad.controller = SDL_GameControllerOpen(i);
        if (pad.controller) KEEL_PUSH(devices->pads, pad);
    }
    combine(devices);
}

void keel_pads_start(keel_devices *devices, keel_diag *diag) {
    if (devices->uses_pads) return;
    /* Buttons go by their place, not by what a Nintendo pad prints on them. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    devices->uses_pads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!devices->uses_pads)
        keel_report(diag, KEEL_WARNING, KEEL_NOWHERE, "gamepads cannot be used: %s",
                    SDL_GetError());
    keel_pads_scan(devices);
}

void keel_pads_stop(keel_devices *devices) {
    for (size_t i = 0; i < devices->pads.count; i++)
        SDL_GameControllerClose(devices->pads.items[i].controller);
    KEEL_ARRAY_FREE(devices->pads);
    if (devices->uses_pads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    devices->uses_pads = false;
}

void keel_pads_release(keel_devices *devices) {
    for (size_t i = 0; i < devices->pads.count; i++) {
        keel_pad *pad = &devices->pads.items[i];
        *pad = (keel_pad){.controller = pad->controller, .id = pad->id};
    }
    combine(devices);
}

static void note_button(keel_devices *devices, const SDL_ControllerButtonEvent *event) {
    keel_pad *pad = find_pad(devices, event->which);
    if (!pad || devices->unfocused || event->button >= SDL_CONTROLLER_BUTTON_MAX) return;
    pad->buttons[event->button] = event->state == SDL_PRESSED;
    combine(devices);
}

static void note_axis(keel_devices *devices, const SDL_ControllerAxisEvent *event) {
    keel_pad *pad = find_pad(devices, event->which);
    if (!pad || devices->unfocused || event->axis >= SDL_CONTROLLER_AXIS_MAX) return;
    bool downward =
        event->axis == SDL_CONTROLLER_AXIS_LEFTY || event->axis == SDL_CONTROLLER_AXIS_RIGHTY;
    double value = fmax((double)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
    pad->axes[event->axis] = downward ? -value : value;
    combine(devices);
}

void keel_pads_note(keel_devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: keel_pads_scan(devices); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: note_button(devices, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: note_axis(devices, &event->caxis); break;
    default: break;
    }
}
