/* What C draws in a frame: the `draw` callbacks, and debug lines. */
#ifndef KEEL_SCENE_PAINTER_H
#define KEEL_SCENE_PAINTER_H

#include <keel/scene.h>

#include "draw/canvas.h"

/* Start from {0}. */
typedef struct keel_painter {
    keel_canvas canvas;
    KEEL_ARRAY(keel_corner) line_ends;
    size_t old_ends; /* How many go with the next tick. A timer's, drawn just before it, stay. */

    void (*overlay)(void *owner, const keel_frame *frame); /* Draws last, if it is set. */
    void *owner;
} keel_painter;

keel_drawing keel_painter_paint(keel_world *world, const keel_view *view, float fraction);

/* Marks the lines so far as ones that the next tick removes. */
void keel_painter_age_lines(keel_painter *painter);
void keel_painter_begin_tick(keel_painter *painter);
void keel_painter_free(keel_painter *painter);

#endif
