/* The uniform block `View` of lights.glsl. */
#ifndef KEEL_RENDER_GL_VIEW_BLOCK_H
#define KEEL_RENDER_GL_VIEW_BLOCK_H

#include "render/gl/features.h"
#include "render/renderer.h"

enum { KEEL_GL_SLABS = 64 };

typedef struct keel_gl_light {
    keel_vec4 position, direction, color;
    uint32_t first_map, map_count, padding[2];
} keel_gl_light;

typedef struct keel_gl_view_block {
    float view_projection[4][4];
    keel_vec4 eye, ambient;
    keel_gl_light sun;

    keel_vec4 sky_zenith, sky_horizon, sky_ground, sky_panorama, sky_matte[KEEL_MATTE_TERMS];
    keel_vec4 fog_color, fog_behind, fog_shape;

    float cascade_ends[KEEL_CASCADES];
    keel_vec4 camera_forward;
    float shadow_matrices[KEEL_SHADOW_MAPS][4][4];

    float slab_origin[4], slab_scale[4];
    uint32_t slabs[3][KEEL_GL_SLABS][4];
    keel_gl_light lamps[KEEL_MAX_LIGHTS];
} keel_gl_view_block;

/* Fills all but the shadow matrices and the panorama's last level, which depend on the textures.
 * Returns the features that the view needs. */
keel_gl_features keel_gl_fill_view_block(keel_gl_view_block *block, const keel_view *view);

/* The linear light of an sRGB colour, times `scale`; w is 1. */
keel_vec4 keel_gl_linear(keel_color color, float scale);

#endif
