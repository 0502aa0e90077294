/* Triangles for shapes and text, in pixels, which are kept from one frame to the next. */
#ifndef KEEL_KIT_INTERFACE_SKETCH_H
#define KEEL_KIT_INTERFACE_SKETCH_H

#include "kit/interface/atlas.h"

typedef struct keel_pen {
    keel_sampler picture; /* With no image, it draws from `page`. It holds no reference. */
    size_t page;
    keel_rect clip;    /* None if it has no width. */
    keel_node follows; /* If set, pixels count from where this is seen. */
} keel_pen;

typedef struct keel_pen_run {
    keel_pen pen;
    size_t first, count;
} keel_pen_run;

/* Start from {0}. The caller sets the pen's `clip` and `follows`, and the members after it. */
typedef struct keel_sketch {
    keel_atlas atlas;
    KEEL_ARRAY(keel_corner) corners;
    KEEL_ARRAY(keel_pen_run) runs;
    keel_pen pen;
    float opacity;
    bool halo;        /* Whether text is drawn as one. */
    keel_rect bounds; /* Text beyond this is left out. */
} keel_sketch;

typedef struct keel_round_rect {
    keel_rect rect;
    float radius;
} keel_round_rect;

void keel_sketch_begin(keel_sketch *sketch);
void keel_sketch_show(keel_sketch *sketch, const keel_world *world, const keel_frame *frame);
void keel_sketch_free(keel_sketch *sketch); /* It can then be used again. */

void keel_sketch_fill(keel_sketch *sketch, keel_round_rect shape, keel_color top,
                      keel_color bottom);
void keel_sketch_border(keel_sketch *sketch, keel_round_rect shape, float width, keel_color color);
void keel_sketch_shadow(keel_sketch *sketch, keel_round_rect shape, float blur, keel_color color);

/* `slice` texels at each edge are `edge` pixels, and the rest stretch. */
void keel_sketch_picture(keel_sketch *sketch, keel_sampler picture, keel_rect place, float slice,
                         float edge);

void keel_sketch_line(keel_sketch *sketch, const keel_shaped *text, keel_line line,
                      keel_vec2 top_left, keel_color color);

static inline keel_rect keel_inset(keel_rect rect, float x, float y) {
    return (keel_rect){rect.x + x, rect.y + y, KEEL_MAX(rect.width - 2 * x, 0),
                       KEEL_MAX(rect.height - 2 * y, 0)};
}

static inline keel_color keel_fade(keel_color color, float share) {
    color.a *= share;
    return color;
}

static inline keel_color keel_blend(keel_color a, keel_color b, float share) {
    return (keel_color){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                        a.b + (b.b - a.b) * share, a.a + (b.a - a.a) * share};
}

/* Towards white, or with a negative share towards black. */
static inline keel_color keel_lighten(keel_color color, float share) {
    float end = share > 0 ? 1 : 0;
    return keel_blend(color, (keel_color){end, end, end, color.a}, share > 0 ? share : -share);
}

static inline bool keel_is_dark(keel_color color) {
    return 0.3F * color.r + 0.59F * color.g + 0.11F * color.b < 0.5F;
}

#endif
