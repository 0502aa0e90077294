/* Draws a view's per-frame geometry. */
#ifndef KEEL_RENDER_GL_STROKES_H
#define KEEL_RENDER_GL_STROKES_H

#include "render/gl/features.h"
#include "render/gl/uploads.h"

/* Start from {0}. Nothing is made until there is something to draw. */
typedef struct keel_gl_strokes {
    keel_map programs; /* By their features. */
    GLuint corners, sprites, corner_array, sprite_array;
} keel_gl_strokes;

/* Expects blending on and depth writes off. It changes the program and the vertex array. */
bool keel_gl_strokes_draw(keel_gl_strokes *strokes, const keel_view *view,
                          keel_gl_features lighting, keel_gl_uploads *uploads, uint64_t frame,
                          keel_diag *diag);
void keel_gl_strokes_free(keel_gl_strokes *strokes);

#endif
