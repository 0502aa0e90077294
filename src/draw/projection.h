/* What a view's matrix says of its camera. */
#ifndef KEEL_DRAW_PROJECTION_H
#define KEEL_DRAW_PROJECTION_H

#include <keel/draw.h>

static inline bool keel_view_is_orthographic(const keel_view *view) {
    const float(*m)[4] = view->view_projection;
    return m[0][3] == 0 && m[1][3] == 0 && m[2][3] == 0;
}

/* The way it looks; unit length. */
keel_vec3 keel_view_forward(const keel_view *view);

#endif
