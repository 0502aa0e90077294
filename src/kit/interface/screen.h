/* A world's widgets, as they are laid out. All of it follows from the nodes, the picture's size and
 * the attention, so ticks and draws can share it and neither depends on the other. */
#ifndef KEEL_KIT_INTERFACE_SCREEN_H
#define KEEL_KIT_INTERFACE_SCREEN_H

#include <keel/platform.h>

#include "kit/interface/sketch.h"

/* What the player is doing. It is saved. */
typedef struct keel_attention {
    keel_node focus, hover, held;
    keel_vec2 pointer; /* Where it was in the last step. */
    uint32_t caret;    /* A byte of the focused field's text. */
    bool by_pointer;   /* It was used after keys and pads last were. */
    bool has_pointer;  /* Whether `pointer` is known. */
} keel_attention;

enum { KEEL_STYLE_STATES = 4 };

/* A node that has a widget or a style, or both. Lengths are pixels; pairs are across, then down. */
typedef struct keel_box keel_box;
struct keel_box {
    keel_node node, parent_node, sibling_node;
    const keel_widget *widget;
    const keel_style *style;
    keel_box *above;  /* The nearest box up the tree. */
    keel_box *parent; /* The same, if both are widgets and it is on the node's parent. */
    keel_box *root;
    uint32_t written[1 + KEEL_STYLE_STATES]; /* Which fields the style and its states set. */
    bool has_padding;

    bool shown, disabled, focusable;
    bool follows;                   /* Its root is anchored to its node. */
    bool hovered, focused, pressed; /* As it should look. */
    keel_anchor anchor;
    keel_style look;
    bool ringed;
    keel_sampler picture, skin;
    const keel_shaped *text; /* May be NULL. */
    keel_box *first, *next;  /* Its children that are shown, and have no anchor. */
    float padding[2], place[2], size[2];
};

typedef struct keel_screen {
    keel_attention attention;

    keel_map widgets, styles; /* From each node that has one, to it. */
    bool is_listed, is_painted;
    KEEL_ARRAY(keel_box) boxes; /* In tree order, which is also back to front. */
    uint64_t inputs;            /* The hash of all that they were laid out from. */
    uint64_t layouts;           /* How many there have been. */
    float picture[2], scale;
    keel_style blank; /* With nothing set. */
    keel_fonts fonts;
    keel_map texts;
    keel_sketch sketch;
} keel_screen;

KEEL_DECLARE_TYPE(keel_screen);

/* Lays the widgets out for a picture of this size, if anything has changed. */
void keel_screen_update(keel_screen *screen, const keel_world *world, keel_vec2 picture);

/* Lets go of all that was worked out or loaded. */
void keel_screen_forget(keel_screen *screen);

keel_box *keel_screen_find(const keel_screen *screen,
                           keel_node node); /* A shown widget, or NULL. */
keel_box *keel_screen_hit(const keel_screen *screen, keel_vec2 pixel);

/* look.c */
void keel_box_note_written(keel_box *box, const keel_world *world);
void keel_box_resolve_look(keel_box *box, const keel_style *blank); /* After those above it. */

/* layout.c */
void keel_screen_lay_out(keel_screen *screen);

/* Where a widget's own parts are. */
typedef struct keel_box_parts {
    keel_rect picture, text;
    keel_rect track; /* A slider's or toggle's, with room for its knob. */
} keel_box_parts;

keel_box_parts keel_parts_of(const keel_screen *screen, const keel_box *box);
float keel_field_scroll(const keel_screen *screen, const keel_box *box);

/* paint.c */
void keel_screen_paint(keel_screen *screen);

/* control.c */
void keel_screen_take_input(keel_screen *screen, keel_world *world);

/* values.c: each raises the control's event, after which its box may be gone. */
void keel_control_activate(keel_world *world, const keel_box *box);
void keel_slider_drag(keel_world *world, const keel_screen *screen, const keel_box *box, float x);
bool keel_slider_take(keel_world *world, const keel_box *box, keel_gesture gesture);
bool keel_field_take(keel_world *world, const keel_box *box, uint32_t *caret, keel_gesture gesture);

static inline size_t keel_screen_member_count(const keel_screen *screen) {
    return screen->widgets.count + screen->styles.count;
}

static inline bool keel_is_shown_widget(const keel_box *box) { return box->shown && box->widget; }

static inline keel_rect keel_rect_of(const keel_box *box) {
    return (keel_rect){box->place[0], box->place[1], box->size[0], box->size[1]};
}

/* Whole pixels, and at least one for any length that is not 0. */
static inline float keel_to_pixels(const keel_screen *screen, float units) {
    float pixels = (float)(int64_t)(KEEL_MIN(units, 1e6F) * screen->scale + 0.5F);
    return units > 0 ? KEEL_MAX(pixels, 1) : 0;
}

#define KEEL_EACH_BOX(box, screen)                 \
    for (keel_box * (box) = (screen)->boxes.items; \
         (box) && (box) < (screen)->boxes.items + (screen)->boxes.count; (box)++)

#endif
