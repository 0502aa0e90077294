/* Aims the views that shadow maps are drawn from. */
#include "draw/projection.h"
#include "scene/world.h"

#include <cglm/cglm.h>

/* Texels round the edge of a lamp's map, for the filter to reach into. */
enum { MARGIN = 6 };

/* A cascade moves in steps of this share of its side: whole texels, so that edges do not crawl,
 * and many of them, so that a moving camera seldom has it drawn again. */
enum { STEPS_IN_A_SIDE = 32 };

/* How far towards the sun casters are looked for, in shadow distances. */
static const float reach_to_sun = 10;

typedef struct {
    keel_world *world;
    float fraction;
    uint32_t side;
    vec3 eye, forward;
    float near, far;
    bool perspective;
    float corner; /* From the picture's middle to its corner; in perspective, at a depth of 1. */
} casting;

static void add_view(const casting *c, uint32_t map, mat4 projection, mat4 look) {
    keel_lighting *lighting = &c->world->viewer.lighting;
    uint32_t side = map < KEEL_CASCADES ? c->side : c->side / 2;
    keel_view *view = &lighting->views[lighting->view_count++];
    *view = (keel_view){.target = KEEL_SHADOW_TARGET + map, .width = side, .height = side};
    mat4 both;
    glm_mat4_mul(projection, look, both);
    memcpy(view->view_projection, both, sizeof both);
    keel_sight_look(&lighting->sights[map], c->world, view, c->fraction);
}

static void look_along(keel_vec3 direction, mat4 look) {
    glm_look(GLM_VEC3_ZERO, (vec3){direction.x, direction.y, direction.z},
             fabsf(direction.y) > 0.999F ? GLM_ZUP : GLM_YUP, look);
}

/* Rounds up to one of a few sizes, so that rounding errors do not change it as the camera turns. */
static float steady(float size) { return exp2f(ceilf(log2f(size) * 8 + 0.013F) / 8); }

/* The smallest sphere round what the camera sees between two depths. Turning leaves its size. */
static float enclose(const casting *c, float from, float to, vec3 center) {
    float depth = (from + to) / 2, corner = c->corner;
    if (c->perspective) {
        depth = fminf(depth * (1 + corner * corner), to);
        corner *= to;
    }
    for (int i = 0; i < 3; i++) center[i] = c->eye[i] + c->forward[i] * depth;
    return steady(hypotf(to - depth, corner));
}

static void add_cascade(const casting *c, uint32_t map, const keel_view_light *sun) {
    float from = map ? sun->cascade_ends[map - 1] * (1 - KEEL_CASCADE_OVERLAP) : 0;
    vec3 center;
    float half = enclose(c, from, sun->cascade_ends[map], center) * (1 + 2.0F / STEPS_IN_A_SIDE);
    uint32_t texels_in_a_step = c->side / STEPS_IN_A_SIDE;
    float step = 2 * half / (float)c->side * (float)texels_in_a_step;
    mat4 look, projection;
    look_along(sun->direction, look);
    glm_mat4_mulv3(look, center, 1, center);
    for (int i = 0; i < 3; i++) look[3][i] = -roundf(center[i] / step) * step;
    float behind = half + sun->cascade_ends[KEEL_CASCADES - 1] * reach_to_sun;
    glm_ortho(-half, half, -half, half, -behind, half, projection);
    add_view(c, map, projection, look);
}

/* It follows the camera's own limits, which are the best sign of a scene's scale. */
static float usual_distance(const casting *c) { return 10 * sqrtf(c->near * c->far); }

static void cast_from_sun(const casting *c, keel_view_light *sun, float distance) {
    float end = fminf(distance > 0 ? distance : usual_distance(c), c->far);
    for (int i = KEEL_CASCADES; i-- > 0;) {
        sun->cascade_ends[i] = end;
        end = c->perspective ? end / 2.7F : end * (float)i / (float)(i + 1);
    }
    sun->shadow = KEEL_SHADOW_TARGET;
    for (uint32_t map = 0; map < KEEL_CASCADES; map++) add_cascade(c, map, sun);
}

/* `slope` is the tangent of the angle from the axis to the edge. */
static void add_cone(const casting *c, uint32_t map, const keel_view_light *lamp, keel_vec3 axis,
                     float slope, float far) {
    mat4 look, projection;
    look_along(axis, look);
    glm_translate(look, (vec3){-lamp->position.x, -lamp->position.y, -lamp->position.z});
    slope /= 1 - 4.0F * MARGIN / (float)c->side;
    glm_perspective(2 * atanf(slope), 1, far / 1000, far, projection);
    add_view(c, map, projection, look);
}

/* Returns how many maps it took, from `map` on; none if there are too few left. */
static uint32_t cast_from_lamp(const casting *c, uint32_t map, keel_view_light *lamp, float far) {
    static const keel_vec3 faces[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    bool all_round = keel_shadow_map_count(lamp) > 1;
    if (map + keel_shadow_map_count(lamp) > KEEL_SHADOW_MAPS) return 0;
    if (!(far > 0)) far = lamp->range > 0 ? lamp->range : usual_distance(c);
    lamp->shadow = KEEL_SHADOW_TARGET + map;
    if (!all_round) add_cone(c, map, lamp, lamp->direction, tanf(lamp->outer_angle), far);
    for (uint32_t i = 0; all_round && i < KEEL_COUNT(faces); i++)
        add_cone(c, map + i, lamp, faces[i], 1, far);
    return keel_shadow_map_count(lamp);
}

static casting casting_for(keel_world *world, const keel_view *view, float fraction) {
    const float(*m)[4] = view->view_projection;
    keel_vec3 forward = keel_view_forward(view);
    casting c = {.world = world,
                 .fraction = fraction,
                 .side = (uint32_t)keel_scene_number(world, "shadow_resolution"),
                 .eye = {view->eye.x, view->eye.y, view->eye.z},
                 .forward = {forward.x, forward.y, forward.z},
                 .near = world->viewer.near,
                 .far = world->viewer.far,
                 .perspective = !keel_view_is_orthographic(view),
                 .corner = hypotf(1 / glm_vec3_norm((vec3){m[0][0], m[1][0], m[2][0]}),
                                  1 / glm_vec3_norm((vec3){m[0][1], m[1][1], m[2][1]}))};
    return c;
}

void keel_view_cast_shadows(keel_world *world, const keel_view *view, float fraction) {
    keel_lighting *lighting = &world->viewer.lighting;
    uint32_t next_map = KEEL_CASCADES;
    lighting->view_count = 0;
    for (size_t i = 0; i < view->light_count; i++) {
        const keel_light *settings = lighting->candidates.items[i].settings;
        keel_view_light *light = &lighting->lights[i];
        keel_vec3 way = light->direction; /* Nothing, on a node that is scaled to nothing. */
        bool aimless = way.x == 0 && way.y == 0 && way.z == 0;
        if (!settings->shadows || (aimless && light->type != KEEL_LIGHT_POINT)) continue;
        casting c = casting_for(world, view, fraction);
        if (light->type != KEEL_LIGHT_DIRECTIONAL)
            next_map += cast_from_lamp(&c, next_map, light, settings->shadow_distance);
        else if (i == 0)
            cast_from_sun(&c, light, settings->shadow_distance);
    }
}
