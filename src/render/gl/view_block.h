/* The uniform block `View` of lights.glsl. */
#ifndef KEEL_RENDER_GL_VIEW_BLOCK_H
#define KEEL_RENDER_GL_VIEW_BLOCK_H

#include "render/gl/features.h"
#include "render/renderer.h"

typedef struct keel_gl_light {
    keel_vec4 position, direction, color;
} keel_gl_light;

typedef struct keel_gl_view_block {
    float view_projection[4][4];
    keel_vec4 eye, ambient;
    keel_gl_light sun;
    int32_t lamp_count, padding[3];
    keel_gl_light lamps[KEEL_MAX_LIGHTS];
} keel_gl_view_block;

/* Returns the features that the view needs. */
keel_gl_features keel_gl_fill_view_block(keel_gl_view_block *block, const keel_view *view);

/* The linear light of an sRGB colour, times `scale`; w is 1. */
keel_vec4 keel_gl_linear(keel_color color, float scale);

#endif
