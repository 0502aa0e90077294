#include "render/gl/view_block.h"

#include "base/memory.h"
#include "draw/projection.h"

#include <math.h>
#include <string.h>

_Static_assert(KEEL_CASCADES == 4 && KEEL_SHADOW_MAPS == 20 && KEEL_MAX_LIGHTS == 64,
               "lights.glsl has these numbers too");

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
        packed.position.w = 1 / fmaxf(light->range * light->range, 1e-30f);
    }
    if (light->type == KEEL_LIGHT_SPOT) {
        /* A line over the cosine that is 0 at the outer angle and 1 at the inner. */
        float outer = cosf(light->outer_angle);
        packed.direction.w = 1 / fmaxf(cosf(light->inner_angle) - outer, 1e-5f);
        packed.color.w = -outer * packed.direction.w;
    }
    if (light->shadow && light->type != KEEL_LIGHT_DIRECTIONAL) {
        packed.first_map = light->shadow - KEEL_SHADOW_TARGET;
        packed.map_count = keel_shadow_map_count(light);
    }
    return packed;
}

static keel_gl_features fill_lights(keel_gl_view_block *block, const keel_view *view,
                                    size_t *lamp_count) {
    keel_gl_features features = 0;
    for (size_t i = 0; i < KEEL_MIN(view->light_count, (size_t)KEEL_MAX_LIGHTS); i++) {
        const keel_view_light *light = &view->lights[i];
        if (light->type == KEEL_LIGHT_DIRECTIONAL && !(features & KEEL_GL_HAS(SUN))) {
            block->sun = pack(light);
            memcpy(block->cascade_ends, light->cascade_ends, sizeof block->cascade_ends);
            features |= KEEL_GL_HAS(SUN) | (light->shadow ? KEEL_GL_HAS(SUN_SHADOWS) : 0);
        } else {
            const keel_gl_light *lamp = &block->lamps[*lamp_count];
            block->lamps[(*lamp_count)++] = pack(light);
            features |= KEEL_GL_HAS(LAMPS) | (lamp->map_count ? KEEL_GL_HAS(LAMP_SHADOWS) : 0);
            if (light->type != KEEL_LIGHT_POINT) features |= KEEL_GL_HAS(AIMED_LAMPS);
        }
    }
    return features;
}

/* Cuts the space that the lamps reach into slabs along one axis, and notes which reach each. The
 * first and last slabs go on for ever. */
static void fill_slabs(keel_gl_view_block *block, size_t lamp_count, int axis) {
    float lows[KEEL_MAX_LIGHTS], highs[KEEL_MAX_LIGHTS], low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < lamp_count; i++) {
        keel_vec4 at = block->lamps[i].position;
        float middle = (const float[]){at.x, at.y, at.z}[axis];
        float range = at.w > 0 ? 1 / sqrtf(at.w) : INFINITY;
        lows[i] = middle - range;
        highs[i] = middle + range;
        if (at.w > 0) low = fminf(low, lows[i]);
        if (at.w > 0) high = fmaxf(high, highs[i]);
    }
    float scale = high > low ? (KEEL_GL_SLABS - 3) / (high - low) : 1;
    float origin = high > low ? low - 1.5F / scale : 0;
    block->slab_origin[axis] = origin;
    block->slab_scale[axis] = scale;
    for (size_t i = 0; i < lamp_count; i++) {
        int first = (int)fminf(fmaxf((lows[i] - origin) * scale, 0), KEEL_GL_SLABS - 1);
        int last = (int)fminf(fmaxf((highs[i] - origin) * scale, 0), KEEL_GL_SLABS - 1);
        for (int slab = first; slab <= last; slab++)
            block->slabs[axis][slab][i / 32] |= 1U << i % 32;
    }
}

static void add_scaled(keel_vec4 *sum, keel_vec4 light, float scale) {
    *sum = (keel_vec4){sum->x + light.x * scale, sum->y + light.y * scale, sum->z + light.z * scale,
                       0};
}

/* Outdoors, sunlight that has bounced off everything else pales the sky's colour in the shade. */
static keel_vec4 paled(keel_vec4 light) {
    const float share = 0.5F;
    float grey = share * (0.2126F * light.x + 0.7152F * light.y + 0.0722F * light.z);
    keel_vec4 pale = {grey, grey, grey, 0};
    add_scaled(&pale, light, 1 - share);
    return pale;
}

/* The terms of keel_panorama.matte that a sky the same all round has, for the curve in sky.glsl. */
static void fill_gradient(keel_gl_view_block *block, const keel_view_sky *sky) {
    enum { BANDS = 64 };
    block->sky_zenith = keel_gl_linear(sky->zenith, sky->intensity);
    block->sky_horizon = keel_gl_linear(sky->horizon, sky->intensity);
    block->sky_ground = keel_gl_linear(sky->ground, sky->intensity);
    for (int band = 0; band < BANDS; band++) {
        float up = ((float)band + 0.5F) / BANDS * 2 - 1, low = powf(1 - fabsf(up), 5);
        keel_vec4 light = {0};
        add_scaled(&light, up > 0 ? block->sky_zenith : block->sky_ground, up > 0 ? 1 - low : 1);
        add_scaled(&light, block->sky_horizon, up > 0 ? low : 0);
        light = paled(light);
        add_scaled(&block->sky_matte[0], light, 1.0F / BANDS);
        add_scaled(&block->sky_matte[2], light, 2 * up / BANDS);
        add_scaled(&block->sky_matte[7], light, 0.3125F * (3 * up * up - 1) / BANDS);
    }
}

static keel_vec4 scaled(keel_vec3 light, float scale) {
    return (keel_vec4){light.x * scale, light.y * scale, light.z * scale, 1};
}

static keel_gl_features fill_sky(keel_gl_view_block *block, const keel_view_sky *sky) {
    const keel_panorama *panorama = sky->panorama;
    if (panorama) {
        block->sky_panorama = (keel_vec4){cosf(sky->turn), sinf(sky->turn), sky->intensity, 0};
        block->sky_horizon = scaled(panorama->horizon, sky->intensity);
        for (size_t i = 0; i < KEEL_MATTE_TERMS; i++)
            block->sky_matte[i] = scaled(panorama->matte[i], sky->intensity);
    } else {
        fill_gradient(block, sky);
    }
    if (sky->backdrop) block->fog_behind = block->sky_horizon;
    block->sky_zenith.w = sky->glow;
    block->sky_horizon.w = sky->blur;
    return KEEL_GL_HAS(SKY) | (panorama ? KEEL_GL_HAS(PANORAMA) : 0);
}

static keel_gl_features fill_fog(keel_gl_view_block *block, const keel_view_fog *fog) {
    block->fog_color = keel_gl_linear(fog->color, 1);
    block->fog_color.w = fminf(fmaxf(fog->color.a, 0), 1);
    block->fog_shape = (keel_vec4){fog->start, fog->density, fog->thinning, 0};
    return KEEL_GL_HAS(FOG);
}

static keel_gl_features fill_exposure(keel_gl_view_block *block, const keel_view *view) {
    block->ambient.w = exp2f(fminf(view->exposure, 32));
    return (view->exposure != 0 ? KEEL_GL_HAS(EXPOSED) : 0) |
           (view->tone_mapping == KEEL_TONE_NEUTRAL ? KEEL_GL_HAS(TONE_NEUTRAL) : 0) |
           (view->tone_mapping == KEEL_TONE_FILMIC ? KEEL_GL_HAS(TONE_FILMIC) : 0);
}

static keel_vec4 forward_of(const keel_view *view) {
    keel_vec3 forward = keel_view_forward(view);
    return (keel_vec4){forward.x, forward.y, forward.z, KEEL_CASCADE_OVERLAP};
}

keel_gl_features keel_gl_fill_view_block(keel_gl_view_block *block, const keel_view *view) {
    *block = (keel_gl_view_block){.eye = {view->eye.x, view->eye.y, view->eye.z, 1},
                                  .ambient = keel_gl_linear(view->ambient, 1),
                                  .fog_behind = keel_gl_linear(view->background, 1),
                                  .camera_forward = forward_of(view)};
    block->fog_behind.w = 0;
    memcpy(block->view_projection, view->view_projection, sizeof block->view_projection);
    if (keel_is_shadow_view(view)) return KEEL_GL_HAS(DEPTH_ONLY);
    size_t lamp_count = 0;
    keel_gl_features features = fill_lights(block, view, &lamp_count) | fill_exposure(block, view);
    for (int axis = 0; axis < 3; axis++) fill_slabs(block, lamp_count, axis);
    if (keel_view_is_orthographic(view)) features |= KEEL_GL_HAS(ORTHOGRAPHIC);
    if (view->sky) features |= fill_sky(block, view->sky);
    if (view->fog) features |= fill_fog(block, view->fog);
    return features;
}
