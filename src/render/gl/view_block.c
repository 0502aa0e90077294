#include "render/gl/view_block.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

static float decode(float srgb) {
    return srgb <= 0.04045f ? fmaxf(srgb, 0) / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

keel_vec4 keel_gl_linear(keel_color color, float scale) {
    return (keel_vec4){decode(color.r) * scale, decode(color.g) * scale, decode(color.b) * scale,
                       1};
}

static keel_gl_light pack(const keel_view_light *light) {
    keel_gl_light packed = {
        .position = {light->position.x, light->position.y, light->position.z, 0},
        .direction = {-light->direction.x, -light->direction.y, -light->direction.z, 0},
        .color = keel_gl_linear(light->color, light->intensity)};
    if (light->type == KEEL_LIGHT_DIRECTIONAL) {
        packed.position.w = -1;
    } else if (light->range > 0) {
        packed.position.w = 1 / fmaxf(light->range * light->range, 1e-12f);
    }
    if (light->type == KEEL_LIGHT_SPOT) {
        /* A line over the cosine that is 0 at the outer angle and 1 at the inner. */
        float outer = cosf(light->outer_angle);
        packed.direction.w = 1 / fmaxf(cosf(light->inner_angle) - outer, 1e-5f);
        packed.color.w = -outer * packed.direction.w;
    }
    return packed;
}

keel_gl_features keel_gl_fill_view_block(keel_gl_view_block *block, const keel_view *view) {
    *block = (keel_gl_view_block){.eye = {view->eye.x, view->eye.y, view->eye.z, 1},
                                  .ambient = keel_gl_linear(view->ambient, 1)};
    memcpy(block->view_projection, view->view_projection, sizeof block->view_projection);
    keel_gl_features lighting = 0;
    for (size_t i = 0; i < KEEL_MIN(view->light_count, (size_t)KEEL_MAX_LIGHTS); i++) {
        const keel_view_light *light = &view->lights[i];
        if (light->type == KEEL_LIGHT_DIRECTIONAL && !(lighting & KEEL_GL_HAS(SUN))) {
            block->sun = pack(light);
            lighting |= KEEL_GL_HAS(SUN);
        } else {
            block->lamps[block->lamp_count++] = pack(light);
            lighting |= KEEL_GL_HAS(LAMPS);
        }
    }
    return lighting;
}
