/* The canvas's insides, for whoever owns one. */
#ifndef KEEL_DRAW_CANVAS_H
#define KEEL_DRAW_CANVAS_H

#include <keel/draw.h>

#include "base/array.h"

/* Start from {0}. */
struct keel_canvas {
    keel_diag *diag; /* Is told of misuse. */
    KEEL_ARRAY(keel_stroke) strokes, sorted;
    KEEL_ARRAY(const keel_stroke *) order;
    KEEL_ARRAY(keel_corner) corners;
    KEEL_ARRAY(keel_sprite) sprites;
    KEEL_ARRAY(const keel_image *) last_images;
};

/* Empties it for the next frame, and keeps its memory. */
void keel_canvas_clear(keel_canvas *canvas);
void keel_canvas_free(keel_canvas *canvas);

/* What it holds so far, valid until it next changes. One may draw more, and ask again. */
keel_drawing keel_canvas_drawing(keel_canvas *canvas);

uint64_t keel_drawing_hash(uint64_t hash, const keel_drawing *drawing);

#endif
