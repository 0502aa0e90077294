/* How a widget looks: what it inherits, then its type's defaults, its style, and its state. */
#include "kit/interface/screen.h"

#define RGBA(hex)                                                                     \
    ((keel_color){(float)((hex) >> 24 & 255) / 255, (float)((hex) >> 16 & 255) / 255, \
                  (float)((hex) >> 8 & 255) / 255, (float)((hex)&255) / 255})

/* NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers. */
#define PART(member, passes_down) \
    { offsetof(keel_style, member), sizeof(((keel_style *)0)->member), passes_down }

#define HALO RGBA(0x0b0f1ae0U) /* For pale text that has only the world behind it. */

/* The background is first. */
static const struct {
    size_t offset, size;
    bool inherited;
} parts[] = {
    PART(background, false), PART(color, true),       PART(accent, true),
    PART(font, true),        PART(size, true),        PART(bold, true),
    PART(text_align, true),  PART(text_shadow, true), PART(cursor, true),
    PART(image, false),      PART(slice, false),      PART(border, false),
    PART(radius, false),     PART(shadow, false),     PART(border_width, false),
    PART(opacity, false),
};

enum { FOCUS_LAYER = 1, DISABLED_LAYER = 4 };

static const keel_style *layer_of(const keel_box *box, size_t layer) {
    const keel_style *style = box->style;
    if (!style) return NULL;
    const keel_style *all[] = {style, style->focus, style->hover, style->pressed, style->disabled};
    return all[layer];
}

void keel_box_note_written(keel_box *box, const keel_world *world) {
    for (size_t layer = 0; layer < KEEL_COUNT(box->written); layer++) {
        const char *style = (const char *)layer_of(box, layer);
        for (size_t i = 0; style && i < KEEL_COUNT(parts); i++) {
            if (keel_node_origin(world, box->node, style + parts[i].offset).written)
                box->written[layer] |= 1U << i;
        }
    }
    box->has_padding =
        box->widget && keel_node_origin(world, box->node, &box->widget->padding).written;
}

/* A field that the file does not set counts once C or an action has changed it. Returns whether the
 * background was set. */
static bool apply_layer(keel_box *box, size_t layer, const keel_style *blank) {
    const char *style = (const char *)layer_of(box, layer);
    uint32_t set = box->written[layer];
    for (size_t i = 0; style && i < KEEL_COUNT(parts); i++) {
        size_t at = parts[i].offset;
        if (memcmp(style + at, (const char *)blank + at, parts[i].size) != 0) set |= 1U << i;
        if (set >> i & 1) memcpy((char *)&box->look + at, style + at, parts[i].size);
    }
    return set & 1;
}

static void inherit(keel_box *box, const keel_style *blank) {
    box->look = *blank;
    box->look.text_shadow = HALO;
    for (size_t i = 0; box->above && i < KEEL_COUNT(parts); i++) {
        if (parts[i].inherited)
            memcpy((char *)&box->look + parts[i].offset,
                   (const char *)&box->above->look + parts[i].offset, parts[i].size);
    }
}

static void apply_type(keel_style *look, keel_widget_type type) {
    if (type == KEEL_TITLE) look->size *= 2.2F;
    if (type == KEEL_TITLE || type == KEEL_BUTTON) look->bold = true;
    if (type == KEEL_TITLE || type == KEEL_BUTTON || type == KEEL_BAR)
        look->text_align = KEEL_TEXT_CENTER;
    if (type > KEEL_BUTTON) look->text_align = KEEL_TEXT_LEFT;
    if (type == KEEL_PANEL || type == KEEL_BUTTON || type == KEEL_TEXT_FIELD) {
        look->text_shadow = (keel_color){0};
        look->border = RGBA(0x9db4ff16U);
        look->radius = type == KEEL_PANEL ? 18 : 10;
    }
    if (type == KEEL_PANEL) {
        look->background = RGBA(0x151b2bfbU);
        look->shadow = RGBA(0x000000a0U);
    }
    if (type == KEEL_BUTTON) look->background = RGBA(0x303b57ffU);
    if (type == KEEL_TEXT_FIELD) look->background = RGBA(0x0b0f1affU);
    if (type == KEEL_BAR) look->background = RGBA(0x0b0f1ae6U);
    if (type == KEEL_SLIDER || type == KEEL_TOGGLE) look->background = RGBA(0x3a4666ffU);
    if (type == KEEL_BAR || type == KEEL_SLIDER || type == KEEL_TOGGLE) look->radius = 1000;
}

/* Any colours answer the player, though the style says nothing of states. */
static void apply_state(keel_box *box, bool has_own_background) {
    keel_style *look = &box->look;
    bool is_lit = box->hovered || box->focused;
    if (box->widget->type == KEEL_BUTTON && is_lit && !has_own_background && !look->image) {
        look->background = look->accent;
        look->color = keel_is_dark(look->accent) ? RGBA(0xffffffffU) : RGBA(0x1a1508ffU);
        look->shadow = keel_fade(look->accent, 0.12F);
    } else if (keel_is_control(box->widget)) {
        if (box->hovered) look->background = keel_lighten(look->background, 0.08F);
        box->ringed = box->focused && !layer_of(box, FOCUS_LAYER);
    }
    if (box->pressed && box->widget->type == KEEL_BUTTON)
        look->background = keel_lighten(look->background, -0.18F);
    if (box->disabled && !(box->parent && box->parent->disabled) && !layer_of(box, DISABLED_LAYER))
        look->opacity *= 0.25F;
}

void keel_box_resolve_look(keel_box *box, const keel_style *blank) {
    box->ringed = false;
    inherit(box, blank);
    if (box->widget) apply_type(&box->look, box->widget->type);
    bool has_own_background = apply_layer(box, 0, blank);
    const bool states[KEEL_STYLE_STATES] = {box->focused, box->hovered, box->pressed,
                                            box->disabled};
    for (size_t i = 0; i < 2; i++) has_own_background |= states[i] && box->written[i + 1] & 1;
    if (box->widget) apply_state(box, has_own_background);
    for (size_t i = 0; i < KEEL_STYLE_STATES; i++) {
        if (states[i]) apply_layer(box, i + 1, blank);
    }
    keel_color *shadow = &box->look.text_shadow;
    if (keel_is_dark(box->look.color) && shadow->a == HALO.a && shadow->b == HALO.b) shadow->a = 0;
    if (box->above) box->look.opacity *= box->above->look.opacity;
}
