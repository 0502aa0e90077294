/* The structs that an interface is written in. Lengths are units: 720 to the picture's height. */
#ifndef KEEL_KIT_INTERFACE_KINDS_H
#define KEEL_KIT_INTERFACE_KINDS_H

#include <keel/kit/interface.h>

typedef struct keel_font keel_font;
struct keel_font {
    const char *file, *bold;
    const keel_font *fallback;
};

typedef struct keel_cursor {
    const keel_texture_config *image;
    keel_vec2 hot_spot;
} keel_cursor;

typedef enum keel_text_align { KEEL_TEXT_LEFT, KEEL_TEXT_CENTER, KEEL_TEXT_RIGHT } keel_text_align;

typedef struct keel_style keel_style;
struct keel_style {
    keel_color color, accent, text_shadow, background, border, shadow;
    const keel_font *font;
    const keel_cursor *cursor;
    const keel_texture_config *image;
    float size, border_width, radius, slice, opacity;
    keel_text_align text_align;
    bool bold;
    const keel_style *hover, *focus, *pressed, *disabled;
};

/* The controls come last. */
typedef enum keel_widget_type {
    KEEL_GROUP,
    KEEL_LABEL,
    KEEL_IMAGE,
    KEEL_TITLE,
    KEEL_PANEL,
    KEEL_BAR,
    KEEL_BUTTON,
    KEEL_TOGGLE,
    KEEL_SLIDER,
    KEEL_TEXT_FIELD,
} keel_widget_type;

/* The nine places are in reading order. */
typedef enum keel_anchor {
    KEEL_ANCHOR_AUTO,
    KEEL_ANCHOR_TOP_LEFT,
    KEEL_ANCHOR_CENTER = KEEL_ANCHOR_TOP_LEFT + 4,
    KEEL_ANCHOR_FILL = KEEL_ANCHOR_TOP_LEFT + 9,
    KEEL_ANCHOR_NODE,
} keel_anchor;

typedef enum keel_flow { KEEL_FLOW_COLUMN, KEEL_FLOW_ROW } keel_flow;

typedef enum keel_align {
    KEEL_ALIGN_AUTO,
    KEEL_ALIGN_START,
    KEEL_ALIGN_CENTER,
    KEEL_ALIGN_END,
    KEEL_ALIGN_STRETCH,
} keel_align;

typedef enum keel_justify {
    KEEL_JUSTIFY_START,
    KEEL_JUSTIFY_CENTER,
    KEEL_JUSTIFY_END,
    KEEL_JUSTIFY_SPREAD,
} keel_justify;

struct keel_widget {
    const char *text, *hint;
    const keel_texture_config *image;
    double value, min, max, step;
    keel_widget_type type;
    int limit;
    bool checked, disabled, focusable, autofocus;

    keel_anchor anchor;
    keel_vec2 offset, padding;
    float width, height, grow, gap;
    keel_flow layout;
    keel_align align;
    keel_justify justify;
};

KEEL_DECLARE_TYPE(keel_font);
KEEL_DECLARE_TYPE(keel_cursor);
KEEL_DECLARE_TYPE(keel_style);

static inline bool keel_is_control(const keel_widget *widget) {
    return widget->type >= KEEL_BUTTON;
}

static inline const char *keel_widget_text(const keel_widget *widget) {
    return widget->text ? widget->text : "";
}

/* Finds mistakes in a config of any of these kinds. */
void keel_interface_check(const keel_config *config, keel_assets *assets, keel_diag *diag);

#endif
