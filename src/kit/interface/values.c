/* What the player's gestures do to a control's value. */
#include "kit/interface/screen.h"

#include "base/text.h"

#include <math.h>

enum { SMOOTH_STEPS = 20 }; /* Key presses from end to end of a slider that has no `step`. */

static keel_change change_of(const keel_box *box) {
    return (keel_change){box->node, box->widget->value, box->widget->checked,
                         keel_widget_text(box->widget)};
}

/* A field that is an expression stays one: the event asks the game for the new value. */
static void propose(keel_world *world, keel_change change, const void *field, const char *path,
                    keel_value value) {
    char *text = keel_copy_text(change.text); /* A listener may write the widget's. */
    change.text = text;
    if (!keel_node_origin(world, change.node, field).varies)
        keel_node_set(world, change.node, path, value);
    keel_node_send(world, change.node, KEEL_TYPE_OF(keel_change), &change);
    free(text);
}

void keel_control_activate(keel_world *world, const keel_box *box) {
    const keel_widget *widget = box->widget;
    if (widget->type == KEEL_BUTTON) {
        keel_node_send(world, box->node, KEEL_TYPE_OF(keel_click), &(keel_click){box->node});
    } else if (widget->type == KEEL_TOGGLE) {
        keel_change change = change_of(box);
        change.checked = !change.checked;
        propose(world, change, &widget->checked, "interface.checked", keel_bool(change.checked));
    } else if (widget->type == KEEL_TEXT_FIELD) {
        char *text = keel_copy_text(keel_widget_text(widget));
        keel_node_send(world, box->node, KEEL_TYPE_OF(keel_submit),
                       &(keel_submit){box->node, text});
        free(text);
    }
}

static void slide_to(keel_world *world, const keel_box *box, double value) {
    const keel_widget *widget = box->widget;
    if (widget->step > 0 && value < widget->max)
        value = widget->min + round((value - widget->min) / widget->step) * widget->step;
    /* Three steps of 0.1 should read as 0.3. */
    if (fabs(value) < 1e6) value = round(value * 1e9) / 1e9;
    keel_change change = change_of(box);
    change.value = fmin(fmax(value, widget->min), widget->max) + 0.0;
    if (change.value != widget->value)
        propose(world, change, &widget->value, "interface.value", keel_number(change.value));
}

void keel_slider_drag(keel_world *world, const keel_screen *screen, const keel_box *box, float x) {
    keel_rect track = keel_parts_of(screen, box).track;
    double share = (double)(x - track.x - track.height / 2) / fmaxf(track.width - track.height, 1);
    slide_to(world, box, box->widget->min + share * (box->widget->max - box->widget->min));
}

bool keel_slider_take(keel_world *world, const keel_box *box, keel_gesture gesture) {
    const keel_widget *widget = box->widget;
    double step = widget->step > 0 ? widget->step : (widget->max - widget->min) / SMOOTH_STEPS;
    switch (gesture.kind) {
    case KEEL_GESTURE_LEFT: slide_to(world, box, widget->value - step); return true;
    case KEEL_GESTURE_RIGHT: slide_to(world, box, widget->value + step); return true;
    case KEEL_GESTURE_HOME: slide_to(world, box, widget->min); return true;
    case KEEL_GESTURE_END: slide_to(world, box, widget->max); return true;
    default: return false;
    }
}

static bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

static size_t character_before(const char *text, size_t at) {
    while (at && is_continuation(text[--at])) continue;
    return at;
}

static size_t character_after(const char *text, size_t at) {
    while (text[at] && is_continuation(text[++at])) continue;
    return at;
}

static bool has_room_for(const keel_widget *widget, uint32_t character) {
    int count = 0;
    for (const char *at = keel_widget_text(widget); *at; at++) count += !is_continuation(*at);
    bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    return count < widget->limit && !is_control && (character < 0xd800 || character > 0xdfff);
}

/* Puts a character, or with 0 nothing, in place of some bytes. */
static void replace(keel_world *world, const keel_box *box, uint32_t *caret, size_t from, size_t to,
                    uint32_t character) {
    if (from == to && !character) return;
    keel_change change = change_of(box);
    keel_text edited = {0};
    keel_text_add_bytes(&edited, change.text, from);
    if (character) keel_text_add_character(&edited, character);
    *caret = (uint32_t)edited.size;
    keel_text_add(&edited, change.text + to);
    change.text = keel_text_get(&edited);
    propose(world, change, &box->widget->text, "interface.text", keel_string(change.text));
    keel_text_free(&edited);
}

bool keel_field_take(keel_world *world, const keel_box *box, uint32_t *caret,
                     keel_gesture gesture) {
    const char *text = keel_widget_text(box->widget);
    size_t size = strlen(text), at = KEEL_MIN(*caret, size);
    while (at && is_continuation(text[at])) at--; /* The game may have changed the text. */
    size_t before = character_before(text, at), after = character_after(text, at);
    switch (gesture.kind) {
    case KEEL_GESTURE_LEFT: *caret = (uint32_t)before; return true;
    case KEEL_GESTURE_RIGHT: *caret = (uint32_t)after; return true;
    case KEEL_GESTURE_HOME: *caret = 0; return true;
    case KEEL_GESTURE_END: *caret = (uint32_t)size; return true;
    case KEEL_GESTURE_BACKSPACE: replace(world, box, caret, before, at, 0); return true;
    case KEEL_GESTURE_DELETE: replace(world, box, caret, at, after, 0); return true;
    case KEEL_GESTURE_TYPE:
        if (has_room_for(box->widget, gesture.character))
            replace(world, box, caret, at, at, gesture.character);
        return true;
    default: return false;
    }
}
