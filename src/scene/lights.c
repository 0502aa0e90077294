/* Chooses the lights that matter most to a view. */
#include "scene/world.h"

#include <cglm/cglm.h>

static keel_view_light light_of(const keel_light *light, const keel_affine *transform) {
    const float(*m)[4] = transform->rows;
    vec3 direction = {-m[0][2], -m[1][2], -m[2][2]};
    glm_vec3_normalize(direction);
    float outer = glm_rad(light->angle) / 2;
    return (keel_view_light){.type = light->type,
                             .position = {m[0][3], m[1][3], m[2][3]},
                             .direction = {direction[0], direction[1], direction[2]},
                             .color = light->color,
                             .intensity = light->intensity,
                             .range = light->range,
                             .inner_angle = outer * (1 - light->softness),
                             .outer_angle = outer};
}

/* The first directional light is the sun, so one that casts shadows goes ahead of the others. */
static float importance_of(const keel_view_light *light, bool shadows, keel_vec3 eye) {
    if (light->type == KEEL_LIGHT_DIRECTIONAL) return shadows ? FLT_MAX : FLT_MAX / 2;
    vec3 away = {light->position.x - eye.x, light->position.y - eye.y, light->position.z - eye.z};
    return light->intensity / (1 + glm_vec3_norm2(away));
}

static bool reaches_view(const keel_view_light *light, vec4 planes[6]) {
    if (light->type == KEEL_LIGHT_DIRECTIONAL || !(light->range > 0)) return true;
    vec4 at = {light->position.x, light->position.y, light->position.z, 1};
    for (int i = 0; i < 6; i++)
        if (glm_vec4_dot(planes[i], at) < -light->range) return false;
    return true;
}

/* Keeps the most important few, in order. */
static void offer(keel_lighting *lighting, keel_candidate offered) {
    KEEL_PUSH(lighting->candidates, offered);
    keel_candidate *kept = lighting->candidates.items;
    size_t at = lighting->candidates.count - 1;
    for (; at && kept[at - 1].importance < offered.importance; at--) kept[at] = kept[at - 1];
    kept[at] = offered;
    lighting->candidates.count = KEEL_MIN(lighting->candidates.count, KEEL_MAX_LIGHTS);
}

/* A panorama has its own sun, or none on purpose; the studio's key lamp needs only a little. */
static void offer_default(keel_lighting *lighting, const keel_view_sky *sky) {
    static const keel_light settings = {0};
    const keel_panorama *panorama = sky ? sky->panorama : NULL;
    if (panorama && panorama != lighting->studio) return;
    keel_view_light light = {.direction = {-0.36F, -0.64F, -0.6788F},
                             .color = {1, 1, 1, 1},
                             .intensity = panorama ? 0.15F : 1};
    offer(lighting, (keel_candidate){light, &settings, 1});
}

void keel_view_gather_lights(keel_world *world, keel_view *view, float fraction) {
    keel_lighting *lighting = &world->viewer.lighting;
    const keel_pool *lights = &world->pools.items[KEEL_LIGHTS];
    mat4 matrix;
    vec4 planes[6];
    memcpy(matrix, view->view_projection, sizeof matrix);
    glm_frustum_planes(matrix, planes);
    lighting->candidates.count = 0;
    if (!lights->live.count) offer_default(lighting, view->sky);
    for (size_t i = 0; i < lights->live.count; i++) {
        keel_row row = keel_row_at(world->tree, lights->live.items[i]->node.slot);
        if (!(keel_nodes_of(row.chunk)->shown & keel_bit(row.index))) continue;
        const keel_light *settings = keel_component_data(lights->live.items[i]);
        keel_affine transform = keel_row_transform(row, world->clock.tick, fraction);
        keel_view_light light = light_of(settings, &transform);
        if (!(light.intensity > 0) || !reaches_view(&light, planes)) continue;
        offer(lighting, (keel_candidate){light, settings,
                                         importance_of(&light, settings->shadows, view->eye)});
    }
    for (size_t i = 0; i < lighting->candidates.count; i++)
        lighting->lights[i] = lighting->candidates.items[i].light;
    view->lights = lighting->lights;
    view->light_count = lighting->candidates.count;
}
