/* Where the player's gestures go: the pointer's target, and the focus. */
#include "kit/interface/screen.h"

#include <keel/app.h>

#include <math.h>

static bool is_usable(const keel_box *box) {
    return box && keel_is_shown_widget(box) && keel_is_control(box->widget) && !box->disabled &&
           !box->follows;
}

static bool takes_keys(const keel_box *box) { return is_usable(box) && box->focusable; }

static bool is_a(const keel_box *box, keel_widget_type type) {
    return box && box->widget->type == type;
}

/* The frontmost tree that has something to focus. Keys stay within it. */
static const keel_box *front_menu(const keel_screen *screen) {
    const keel_box *menu = NULL;
    KEEL_EACH_BOX (box, screen) {
        if (takes_keys(box)) menu = box->root;
    }
    return menu;
}

static void give_focus(keel_screen *screen, const keel_box *box) {
    keel_node node = box ? box->node : (keel_node){0};
    if (!keel_node_equal(node, screen->attention.focus)) screen->attention.caret = UINT32_MAX;
    screen->attention.focus = node;
}

static const keel_box *keep_focus(keel_screen *screen) {
    const keel_box *menu = front_menu(screen);
    const keel_box *focus = keel_screen_find(screen, screen->attention.focus);
    /* A field that was clicked has to be typed in, wherever it is. */
    bool was_clicked = is_a(focus, KEEL_TEXT_FIELD) && screen->attention.by_pointer;
    if (is_usable(focus) && (was_clicked || (focus->focusable && focus->root == menu)))
        return focus;
    focus = NULL;
    KEEL_EACH_BOX (box, screen) {
        if (box->root == menu && takes_keys(box) &&
            (!focus || (box->widget->autofocus && !focus->widget->autofocus)))
            focus = box;
    }
    give_focus(screen, focus);
    return focus;
}

static const keel_box *next_in_order(const keel_screen *screen, const keel_box *from, bool back) {
    size_t count = screen->boxes.count, at = (size_t)(from - screen->boxes.items);
    for (size_t i = 1; i < count; i++) {
        const keel_box *box = &screen->boxes.items[(at + (back ? count - i : i)) % count];
        if (box->root == from->root && takes_keys(box)) return box;
    }
    return from;
}

/* Negative where they overlap. */
static float gap_between(const keel_box *a, const keel_box *b, int axis) {
    return fmaxf(a->place[axis] - b->place[axis] - b->size[axis],
                 b->place[axis] - a->place[axis] - a->size[axis]);
}

/* The nearest that way, and above all one that is in line. Up and down go round from the far end.
 */
static const keel_box *next_towards(const keel_screen *screen, const keel_box *from, int axis,
                                    float sign) {
    const keel_box *best = from;
    float least = INFINITY;
    KEEL_EACH_BOX (box, screen) {
        if (box->root != from->root || !takes_keys(box) || gap_between(from, box, axis) < 0)
            continue;
        float ahead = (box->place[axis] - from->place[axis]) * sign;
        float distance = ahead > 0 ? gap_between(from, box, axis) : ahead + 1e6F;
        float cost = distance + fmaxf(gap_between(from, box, !axis), 0) * (axis == 0 ? 4 : 0.25F);
        if ((ahead <= 0 && axis == 0) || cost >= least) continue;
        least = cost;
        best = box;
    }
    return best;
}

static void take_key(keel_screen *screen, keel_world *world, const keel_box *focus,
                     keel_gesture gesture) {
    keel_gesture_kind kind = gesture.kind;
    if (is_a(focus, KEEL_TEXT_FIELD) &&
        keel_field_take(world, focus, &screen->attention.caret, gesture))
        return;
    if (kind == KEEL_GESTURE_TYPE && gesture.character != ' ') return;
    screen->attention.by_pointer = false;
    screen->attention.held = (keel_node){0};
    if (is_a(focus, KEEL_SLIDER) && keel_slider_take(world, focus, gesture)) return;
    if (kind == KEEL_GESTURE_ACCEPT || kind == KEEL_GESTURE_TYPE) {
        keel_control_activate(world, focus);
    } else if (kind == KEEL_GESTURE_NEXT || kind == KEEL_GESTURE_PREVIOUS) {
        give_focus(screen, next_in_order(screen, focus, kind == KEEL_GESTURE_PREVIOUS));
    } else if (kind >= KEEL_GESTURE_UP && kind <= KEEL_GESTURE_RIGHT) {
        bool forward = kind == KEEL_GESTURE_DOWN || kind == KEEL_GESTURE_RIGHT;
        give_focus(screen,
                   next_towards(screen, focus, kind <= KEEL_GESTURE_DOWN, forward ? 1 : -1));
    }
}

static void press(keel_screen *screen, keel_world *world, const keel_box *box) {
    keel_attention *attention = &screen->attention;
    if (!is_usable(box)) return;
    keel_box_parts parts = keel_parts_of(screen, box);
    float x = attention->pointer.x;
    if (box->focusable || is_a(box, KEEL_TEXT_FIELD)) {
        float into_text =
            is_a(box, KEEL_TEXT_FIELD) ? x - parts.text.x + keel_field_scroll(screen, box) : 0;
        give_focus(screen, box);
        if (is_a(box, KEEL_TEXT_FIELD))
            attention->caret = (uint32_t)keel_caret_at(box->text, into_text, UINT32_MAX);
    }
    if (is_a(box, KEEL_TEXT_FIELD)) return;
    if (is_a(box, KEEL_SLIDER) && x < parts.track.x - parts.track.height / 2)
        return; /* Its text. */
    attention->held = box->node;
    if (is_a(box, KEEL_SLIDER)) keel_slider_drag(world, screen, box, x);
}

static void take_pointer(keel_screen *screen, keel_world *world, const keel_box *under,
                         keel_gesture_kind kind, bool moved) {
    keel_attention *attention = &screen->attention;
    const keel_box *held = keel_screen_find(screen, attention->held);
    if (!is_usable(held)) held = NULL;
    if (!held || kind == KEEL_GESTURE_RELEASE) attention->held = (keel_node){0};
    if (kind == KEEL_GESTURE_PRESS) {
        press(screen, world, under);
    } else if (is_a(held, KEEL_SLIDER)) {
        if (moved) keel_slider_drag(world, screen, held, attention->pointer.x);
    } else if (kind == KEEL_GESTURE_RELEASE && held && held == under) {
        keel_control_activate(world, held);
    }
}

/* A field that has the focus only because it was clicked must give the keys back to the game. */
static void leave_clicked_field(keel_screen *screen, const keel_box *focus, const keel_box *under,
                                keel_gesture_kind kind) {
    bool ends = kind == KEEL_GESTURE_ACCEPT || (kind == KEEL_GESTURE_PRESS && under != focus);
    if (ends && is_a(focus, KEEL_TEXT_FIELD) &&
        !(focus->focusable && focus->root == front_menu(screen)))
        give_focus(screen, NULL);
}

static void show_cursor(const keel_screen *screen, keel_world *world, const keel_box *under,
                        bool has_menu) {
    keel_cursor_desc desc = {.needed = has_menu};
    if (is_usable(under))
        desc.shape = is_a(under, KEEL_TEXT_FIELD) ? KEEL_CURSOR_BEAM : KEEL_CURSOR_HAND;
    const keel_box *styled = under;
    if (!styled && screen->boxes.count &&
        keel_node_equal(screen->boxes.items->node, keel_world_scene(world)))
        styled = screen->boxes.items;
    if (styled && styled->look.cursor) {
        desc.image = keel_node_texture(world, styled->node, &styled->look.cursor->image).image;
        desc.hot_spot = styled->look.cursor->hot_spot;
    }
    keel_set_cursor(world, &desc);
    keel_release(desc.image);
}

void keel_screen_take_input(keel_screen *screen, keel_world *world) {
    keel_attention *attention = &screen->attention;
    keel_screen_update(screen, world, keel_picture_size(world));
    keel_gesture gesture = keel_read_gesture(world);
    keel_vec2 pointer = keel_pointer(world);
    bool moved = attention->has_pointer &&
                 (pointer.x != attention->pointer.x || pointer.y != attention->pointer.y);
    bool is_key = gesture.kind > KEEL_GESTURE_RELEASE;
    attention->pointer = pointer;
    attention->has_pointer = true;
    attention->by_pointer |= moved || gesture.kind == KEEL_GESTURE_PRESS;

    const keel_box *focus = keep_focus(screen), *under = keel_screen_hit(screen, pointer);
    attention->hover = under && !under->disabled ? under->node : (keel_node){0};
    /* Keys go on from where the pointer was, but it takes nothing from a field or gives it one. */
    if (moved && focus && takes_keys(under) && under->root == focus->root &&
        !attention->held.slot && !is_a(focus, KEEL_TEXT_FIELD) && !is_a(under, KEEL_TEXT_FIELD))
        give_focus(screen, focus = under);
    show_cursor(screen, world, under, focus != NULL);
    leave_clicked_field(screen, focus, under, gesture.kind);
    if (is_key && focus) {
        take_key(screen, world, focus, gesture);
    } else {
        take_pointer(screen, world, under, gesture.kind, moved);
    }
}
