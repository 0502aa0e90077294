#include "editor/view/play.h"

#include "base/diag.h"
#include "editor/view/viewpoint.h"

#include <math.h>

enum { MOST_EVENTS = 256 };

static const char *const gestures[] = {
    [KEEL_GESTURE_UP] = "up",         [KEEL_GESTURE_DOWN] = "down",
    [KEEL_GESTURE_LEFT] = "left",     [KEEL_GESTURE_RIGHT] = "right",
    [KEEL_GESTURE_NEXT] = "next",     [KEEL_GESTURE_PREVIOUS] = "previous",
    [KEEL_GESTURE_ACCEPT] = "accept", [KEEL_GESTURE_HOME] = "home",
    [KEEL_GESTURE_END] = "end",       [KEEL_GESTURE_BACKSPACE] = "backspace",
    [KEEL_GESTURE_DELETE] = "delete"};

/* The index of the word, or -1 with a message. */
static int look_up(keel_exchange *exchange, const char *what, const char *word,
                   const char *const *words, size_t count) {
    keel_guess guess = {.word = word};
    for (size_t i = 0; i < count; i++) {
        if (keel_same(words[i], word)) return (int)i;
    }
    for (size_t i = 0; i < count; i++) {
        if (words[i]) keel_guess_offer(&guess, words[i]);
    }
    keel_refuse(exchange, "there is no %s \"%s\"%s", what, word, keel_guess_hint(&guess));
    return -1;
}

static void add_gesture(keel_devices *devices, keel_gesture gesture) {
    if (devices->gestures.waiting.count < MOST_EVENTS)
        KEEL_PUSH(devices->gestures.waiting, gesture);
}

static bool take_event(keel_exchange *exchange, const json_t *event, keel_devices *devices) {
    const char *down = keel_json_text_at(event, "down");
    const char *up = keel_json_text_at(event, "up");
    const char *gesture = keel_json_text_at(event, "gesture");
    const char *text = keel_json_text_at(event, "text");
    if (down || up) {
        const keel_type *type = KEEL_TYPE_OF(keel_button);
        int button = look_up(exchange, "button", down ? down : up, type->words, type->word_count);
        if (button >= 0) keel_devices_hold(devices, (keel_button)button, down != NULL);
        return button >= 0;
    }
    if (gesture) {
        int kind = look_up(exchange, "gesture", gesture, gestures, KEEL_COUNT(gestures));
        if (kind >= 0) add_gesture(devices, (keel_gesture){.kind = (keel_gesture_kind)kind});
        return kind >= 0;
    }
    if (!text)
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE,
                         "an event needs a \"down\", an \"up\", a \"gesture\" or a \"text\"");
    while (*text) add_gesture(devices, (keel_gesture){KEEL_GESTURE_TYPE, keel_utf8_next(&text)});
    return true;
}

static bool take_pointer(keel_exchange *exchange, keel_devices *devices) {
    float at[2];
    if (!json_object_get(exchange->in, "at")) return true;
    if (!keel_in_floats(exchange, exchange->in, "at", 2, at)) return false;
    keel_size size = keel_app_picture_size(exchange->editor->app);
    double x = fmin(fmax(at[0] * 2 - 1, -1), 1), y = fmin(fmax(1 - at[1] * 2, -1), 1);
    double *analog = devices->analog;
    analog[KEEL_ANALOG_mouse_x] += (x - analog[KEEL_ANALOG_pointer_x]) * size.width / 2;
    analog[KEEL_ANALOG_mouse_y] += (y - analog[KEEL_ANALOG_pointer_y]) * size.height / 2;
    analog[KEEL_ANALOG_pointer_x] = x;
    analog[KEEL_ANALOG_pointer_y] = y;
    return true;
}

json_t *keel_view_play(keel_exchange *exchange) {
    keel_app *app = exchange->editor->app;
    json_t *events = NULL;
    if (app->window) return keel_refuse(exchange, "this game has a window; play it there");
    if (!keel_in_array(exchange, "events", KEEL_OPTIONAL, &events)) return NULL;
    if (json_array_size(events) > MOST_EVENTS)
        return keel_refuse(exchange, "at most %d \"events\" can be sent at once", MOST_EVENTS);
    if (!app->remote) app->remote = keel_alloc(1, sizeof *app->remote);
    if (!take_pointer(exchange, app->remote)) return NULL;
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!take_event(exchange, json_array_get(events, i), app->remote)) return NULL;
    }
    return json_object();
}
