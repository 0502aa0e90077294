#include "platform/gestures.h"

#include "base/text.h"

#include <SDL.h>
#include <math.h>

enum { MOST_WAITING = 256, STEPS_BEFORE_REPEAT = 20, STEPS_BETWEEN_REPEATS = 5 };

bool keel_gesture_is_valid(keel_gesture gesture) {
    return (unsigned)gesture.kind <= KEEL_GESTURE_TYPE && gesture.character <= KEEL_LAST_CODE_POINT;
}

static void add(keel_gestures *gestures, keel_gesture_kind kind, uint32_t character) {
    if (kind && gestures->waiting.count < MOST_WAITING)
        KEEL_PUSH(gestures->waiting, (keel_gesture){kind, character});
}

static void type(keel_gestures *gestures, const char *text) {
    while (text && *text) add(gestures, KEEL_GESTURE_TYPE, keel_utf8_next(&text));
}

static keel_gesture_kind meaning_of(const SDL_KeyboardEvent *key) {
    switch (key->keysym.sym) {
    case SDLK_UP: return KEEL_GESTURE_UP;
    case SDLK_DOWN: return KEEL_GESTURE_DOWN;
    case SDLK_LEFT: return KEEL_GESTURE_LEFT;
    case SDLK_RIGHT: return KEEL_GESTURE_RIGHT;
    case SDLK_TAB: return key->keysym.mod & KMOD_SHIFT ? KEEL_GESTURE_PREVIOUS : KEEL_GESTURE_NEXT;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return key->repeat ? KEEL_GESTURE_NONE : KEEL_GESTURE_ACCEPT;
    case SDLK_HOME: return KEEL_GESTURE_HOME;
    case SDLK_END: return KEEL_GESTURE_END;
    case SDLK_BACKSPACE: return KEEL_GESTURE_BACKSPACE;
    case SDLK_DELETE: return KEEL_GESTURE_DELETE;
    default: return KEEL_GESTURE_NONE;
    }
}

void keel_gestures_note(keel_gestures *gestures, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT && !gestures->repeats_space) type(gestures, event->text.text);
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return;
    /* Space accepts, so one that is held for a jump must not dismiss the menu that comes next. */
    gestures->repeats_space = event->key.repeat && event->key.keysym.sym == SDLK_SPACE;
    if (event->type == SDL_KEYUP) return;
    /* A held key must not run ahead of a slow game. */
    if (event->key.repeat && gestures->waiting.count) return;
    add(gestures, meaning_of(&event->key), 0);
}

static const keel_button cross[] = {KEEL_BUTTON_pad_up, KEEL_BUTTON_pad_down, KEEL_BUTTON_pad_left,
                                    KEEL_BUTTON_pad_right};

static void lean(keel_gestures *gestures, keel_gesture_kind way) {
    gestures->leaning = way;
    gestures->leaning_steps = 0;
    add(gestures, way, 0);
}

void keel_gestures_note_button(keel_gestures *gestures, keel_button button, bool down) {
    if (button == KEEL_BUTTON_mouse_left)
        add(gestures, down ? KEEL_GESTURE_PRESS : KEEL_GESTURE_RELEASE, 0);
    if (down && button == KEEL_BUTTON_pad_a) add(gestures, KEEL_GESTURE_ACCEPT, 0);
    for (unsigned i = 0; down && i < KEEL_COUNT(cross); i++) {
        if (button == cross[i]) lean(gestures, KEEL_GESTURE_UP + i);
    }
}

static keel_gesture_kind way_held(const keel_gestures *gestures, const bool *held,
                                  const double *analog) {
    keel_gesture_kind was = gestures->leaning;
    if (was && held[cross[was - KEEL_GESTURE_UP]]) return was;
    double x = analog[KEEL_ANALOG_pad_left_x], y = analog[KEEL_ANALOG_pad_left_y];
    /* It lets go nearer the middle than it takes hold, so that a tremor is one move. */
    if (fmax(fabs(x), fabs(y)) < (was ? 0.4 : 0.6)) return KEEL_GESTURE_NONE;
    if (fabs(x) > fabs(y)) return x > 0 ? KEEL_GESTURE_RIGHT : KEEL_GESTURE_LEFT;
    return y > 0 ? KEEL_GESTURE_UP : KEEL_GESTURE_DOWN;
}

void keel_gestures_follow_pad(keel_gestures *gestures, const bool *held, const double *analog) {
    keel_gesture_kind way = way_held(gestures, held, analog);
    if (way != gestures->leaning) {
        lean(gestures, way);
    } else if (++gestures->leaning_steps >= STEPS_BEFORE_REPEAT) {
        gestures->leaning_steps -= STEPS_BETWEEN_REPEATS;
        add(gestures, way, 0);
    }
}

keel_gesture keel_gestures_take(keel_gestures *gestures) {
    if (!gestures->waiting.count) return (keel_gesture){0};
    keel_gesture *waiting = gestures->waiting.items, oldest = waiting[0];
    memmove(waiting, waiting + 1, --gestures->waiting.count * sizeof *waiting);
    return oldest;
}
