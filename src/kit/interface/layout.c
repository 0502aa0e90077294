/* Sizes go up the tree and places come down it: first across, and then, with the text wrapped to
 * its width, down. Everything is in whole pixels, so edges are sharp. */
#include "kit/interface/screen.h"

#include <math.h>

enum { ACROSS, DOWN };
enum { MARGIN = 24, TRACK_LENGTH = 220 }; /* In units. */

static float ems(const keel_screen *screen, const keel_box *box, float count) {
    return keel_to_pixels(screen, box->look.size * count);
}

static float fixed_size(const keel_screen *screen, const keel_box *box, int axis) {
    return keel_to_pixels(screen, axis == ACROSS ? box->widget->width : box->widget->height);
}

static keel_anchor anchor_of(const keel_box *box) {
    const keel_widget *widget = box->widget;
    if (box->parent) return widget->anchor == KEEL_ANCHOR_NODE ? KEEL_ANCHOR_AUTO : widget->anchor;
    if (widget->anchor) return widget->anchor;
    if (widget->type == KEEL_PANEL) return KEEL_ANCHOR_CENTER;
    bool is_bare = widget->type == KEEL_GROUP && !widget->text && !widget->image &&
                   widget->width == 0 && widget->height == 0;
    return is_bare ? KEEL_ANCHOR_FILL : KEEL_ANCHOR_TOP_LEFT;
}

static keel_vec2 padding_of(const keel_box *box) {
    const keel_widget *widget = box->widget;
    if (box->has_padding || widget->padding.x > 0 || widget->padding.y > 0) return widget->padding;
    switch (widget->type) {
    case KEEL_PANEL: return (keel_vec2){32, 28};
    case KEEL_BUTTON: return (keel_vec2){28, 12};
    case KEEL_TEXT_FIELD: return (keel_vec2){14, 9};
    case KEEL_SLIDER:
    case KEEL_TOGGLE: return (keel_vec2){0, 5};
    default: break;
    }
    bool fills_picture = !box->parent && box->anchor == KEEL_ANCHOR_FILL;
    return fills_picture ? (keel_vec2){MARGIN, MARGIN} : (keel_vec2){0};
}

static float aspect_of(const keel_box *box) {
    return (float)box->picture.image->width / (float)box->picture.image->height;
}

/* What stands before the text, and after it, with the gap. */
static float icon_room(const keel_screen *screen, const keel_box *box) {
    if (!box->picture.image || !box->text) return 0;
    return roundf(box->text->line_height * aspect_of(box)) + ems(screen, box, 0.4F);
}

static float track_length(const keel_screen *screen, const keel_box *box) {
    if (box->widget->type == KEEL_TOGGLE) return ems(screen, box, 2.3F);
    return box->widget->type == KEEL_SLIDER ? keel_to_pixels(screen, TRACK_LENGTH) : 0;
}

static float track_room(const keel_screen *screen, const keel_box *box) {
    float length = track_length(screen, box);
    return length + (length > 0 && box->text ? ems(screen, box, 1) : 0);
}

static keel_rect fit_picture(const keel_box *box, keel_rect room) {
    float width = roundf(fminf(room.width, room.height * aspect_of(box)));
    float height = roundf(width / aspect_of(box));
    return (keel_rect){room.x + floorf((room.width - width) / 2),
                       room.y + floorf((room.height - height) / 2), width, height};
}

keel_box_parts keel_parts_of(const keel_screen *screen, const keel_box *box) {
    keel_rect inner = keel_inset(keel_rect_of(box), box->padding[ACROSS], box->padding[DOWN]);
    keel_box_parts parts = {.text = inner};
    float icon = icon_room(screen, box), length = fminf(track_length(screen, box), inner.width);
    if (box->widget->type == KEEL_SLIDER && !box->text) length = inner.width;
    float height = ems(screen, box, box->widget->type == KEEL_TOGGLE ? 1.3F : 1);
    parts.track = (keel_rect){inner.x + inner.width - length,
                              inner.y + floorf((inner.height - height) / 2), length, height};
    parts.text.x += icon;
    parts.text.width = fmaxf(inner.width - icon - track_room(screen, box), 0);
    if (!box->picture.image) return parts;
    if (box->text) {
        /* The icon stays beside the text, wherever that is aligned. */
        float spare = parts.text.width - keel_text_size(box->text, parts.text.width).x;
        inner.x += floorf(spare * (float)box->look.text_align / 2);
        inner.width = icon - ems(screen, box, 0.4F);
    }
    parts.picture = fit_picture(box, inner);
    return parts;
}

float keel_field_scroll(const keel_screen *screen, const keel_box *box) {
    if (!box->focused || !*keel_widget_text(box->widget)) return 0;
    float room = keel_parts_of(screen, box).text.width - keel_to_pixels(screen, 2);
    return ceilf(fmaxf(keel_caret_x(box->text, screen->attention.caret) - room, 0));
}

static float own_width(const keel_screen *screen, const keel_box *box) {
    keel_widget_type type = box->widget->type;
    if (type == KEEL_TEXT_FIELD)
        return keel_to_pixels(screen, TRACK_LENGTH) - 2 * box->padding[ACROSS];
    float width = type == KEEL_BAR ? keel_to_pixels(screen, TRACK_LENGTH) : 0;
    float beside = icon_room(screen, box) + track_room(screen, box);
    if (box->text) return fmaxf(width, keel_text_size(box->text, INFINITY).x + beside);
    if (!box->picture.image) return fmaxf(width, beside);
    float height = fixed_size(screen, box, DOWN);
    return height > 0 ? roundf(fmaxf(height - 2 * box->padding[DOWN], 0) * aspect_of(box))
                      : keel_to_pixels(screen, (float)box->picture.image->width);
}

static float own_height(const keel_screen *screen, const keel_box *box) {
    keel_widget_type type = box->widget->type;
    if (type == KEEL_TEXT_FIELD) return box->text->line_height;
    if (box->text) return keel_text_size(box->text, keel_parts_of(screen, box).text.width).y;
    if (type == KEEL_SLIDER || type == KEEL_TOGGLE) return ems(screen, box, 1.3F);
    if (!box->picture.image) return type == KEEL_BAR ? ems(screen, box, 0.9F) : 0;
    float width = fmaxf(box->size[ACROSS] - 2 * box->padding[ACROSS], 0);
    if (box->widget->width == 0) width = fminf(width, own_width(screen, box));
    return roundf(width / aspect_of(box));
}

static bool flows_along(const keel_box *box, int axis) {
    return (box->widget->layout == KEEL_FLOW_ROW) == (axis == ACROSS);
}

static float children_size(const keel_screen *screen, const keel_box *box, int axis) {
    float size = 0, gap = keel_to_pixels(screen, box->widget->gap);
    for (const keel_box *child = box->first; child; child = child->next)
        size = flows_along(box, axis) ? size + child->size[axis] + (child->next ? gap : 0)
                                      : fmaxf(size, child->size[axis]);
    return size;
}

static void measure(const keel_screen *screen, keel_box *box, int axis) {
    box->size[axis] = fixed_size(screen, box, axis);
    if (box->size[axis] > 0) return;
    float own = axis == ACROSS ? own_width(screen, box) : own_height(screen, box);
    box->size[axis] = fmaxf(own, children_size(screen, box, axis)) + 2 * box->padding[axis];
}

typedef struct {
    float start, size;
} span;

static span inside(const keel_box *box, int axis) {
    return (span){box->place[axis] + box->padding[axis],
                  fmaxf(box->size[axis] - 2 * box->padding[axis], 0)};
}

/* `share` is from 0 at the start of the room to 1 at its end. */
static void put(const keel_screen *screen, keel_box *box, int axis, span room, float share,
                bool stretches) {
    bool is_free = fixed_size(screen, box, axis) == 0;
    if (is_free && (stretches || (axis == ACROSS && box->size[axis] > room.size)))
        box->size[axis] = room.size;
    box->place[axis] = room.start + floorf((room.size - box->size[axis]) * share);
}

static void put_at_anchor(const keel_screen *screen, keel_box *box, int axis) {
    if (box->anchor == KEEL_ANCHOR_NODE) {
        box->place[axis] = axis == ACROSS ? -floorf(box->size[axis] / 2) : -box->size[axis];
        return;
    }
    bool fills = box->anchor == KEEL_ANCHOR_FILL;
    float margin = fills ? 0 : keel_to_pixels(screen, MARGIN);
    span room = box->parent ? inside(box->parent, axis)
                            : (span){margin, fmaxf(screen->picture[axis] - 2 * margin, 0)};
    int place = (int)(fills ? KEEL_ANCHOR_CENTER : box->anchor) - KEEL_ANCHOR_TOP_LEFT;
    int halves = axis == ACROSS ? place % 3 : place / 3;
    put(screen, box, axis, room, (float)halves / 2, fills);
}

static void align_children(const keel_screen *screen, const keel_box *box, int axis) {
    keel_align align = box->widget->align;
    if (!align) align = axis == ACROSS ? KEEL_ALIGN_STRETCH : KEEL_ALIGN_CENTER;
    float share = align == KEEL_ALIGN_STRETCH ? 0 : (float)(align - KEEL_ALIGN_START) / 2;
    for (keel_box *child = box->first; child; child = child->next)
        put(screen, child, axis, inside(box, axis), share, align == KEEL_ALIGN_STRETCH);
}

/* Spare room goes to those that grow. A row that is too long takes it from those that can wrap. */
static float weight_of(const keel_box *child, int axis, float spare) {
    if (spare >= 0) return child->widget->grow;
    bool gives = axis == ACROSS && child->widget->width == 0;
    return gives ? child->size[axis] * child->size[axis] : 0;
}

static void line_up_children(const keel_screen *screen, const keel_box *box, int axis) {
    span room = inside(box, axis);
    float spare = room.size - children_size(screen, box, axis), weights = 0, gaps = -1;
    for (const keel_box *child = box->first; child; child = child->next) {
        weights += weight_of(child, axis, spare);
        gaps++;
    }
    float at = room.start, gap = keel_to_pixels(screen, box->widget->gap);
    keel_justify justify = box->widget->justify;
    if (weights == 0 && justify != KEEL_JUSTIFY_SPREAD) at += spare * (float)justify / 2;
    if (weights == 0 && justify == KEEL_JUSTIFY_SPREAD && gaps > 0) gap += fmaxf(spare, 0) / gaps;
    for (keel_box *child = box->first; child; child = child->next) {
        float extra = weights > 0 ? spare * (weight_of(child, axis, spare) / weights) : 0;
        float size = fmaxf(child->size[axis] + extra, 0);
        child->place[axis] = floorf(at + 0.5F);
        child->size[axis] = floorf(at + size + 0.5F) - child->place[axis];
        at += size + gap;
    }
}

static void place(const keel_screen *screen, keel_box *box, int axis) {
    if (box->anchor) put_at_anchor(screen, box, axis);
    keel_vec2 offset = box->widget->offset;
    box->place[axis] += roundf((axis == ACROSS ? offset.x : offset.y) * screen->scale);
    (flows_along(box, axis) ? line_up_children : align_children)(screen, box, axis);
}

static void begin(keel_screen *screen) {
    KEEL_EACH_BOX (box, screen) box->first = box->next = NULL;
    for (size_t i = screen->boxes.count; i-- > 0;) {
        keel_box *box = &screen->boxes.items[i];
        if (!keel_is_shown_widget(box)) continue;
        box->anchor = anchor_of(box);
        keel_vec2 padding = padding_of(box);
        box->padding[ACROSS] = keel_to_pixels(screen, padding.x);
        box->padding[DOWN] = keel_to_pixels(screen, padding.y);
        if (box->anchor || !box->parent) continue;
        box->next = box->parent->first;
        box->parent->first = box;
    }
}

void keel_screen_lay_out(keel_screen *screen) {
    begin(screen);
    for (int axis = ACROSS; axis <= DOWN; axis++) {
        for (size_t i = screen->boxes.count; i-- > 0;) {
            keel_box *box = &screen->boxes.items[i];
            if (keel_is_shown_widget(box)) measure(screen, box, axis);
        }
        KEEL_EACH_BOX (box, screen) {
            if (keel_is_shown_widget(box)) place(screen, box, axis);
        }
    }
}
