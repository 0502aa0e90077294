/* The camera that draws: the scene's first, or else one that frames the scene. */
#include "base/diag.h"
#include "scene/world.h"

#include <cglm/cglm.h>

typedef struct {
    vec3 eye, forward, up;
    float fov, near, far;
    float height; /* 0 unless it is orthographic. */
} lens;

static const float framing_fov = 40, framing_pitch = 0.2F, steepest_pitch = 1.55F;

static const keel_component *camera_on(const keel_world *world, keel_node node) {
    bool is_node = keel_scope_exists(world->tree, node) && keel_is_node_at(world, node.slot);
    return is_node ? keel_component_on(world, node.slot, KEEL_CAMERAS) : NULL;
}

bool keel_choose_camera(keel_world *world, keel_node node) {
    if (node.slot && !camera_on(world, node))
        return KEEL_FAIL(world->diag, KEEL_NOWHERE,
                         "%s needs a node whose actor has a camera; \"camera: {}\" will do",
                         __func__);
    world->viewer.preferred = node;
    return true;
}

static const keel_component *first_camera(keel_world *world) {
    keel_viewer *viewer = &world->viewer;
    if (viewer->chosen) return viewer->chosen;
    const keel_component *preferred = camera_on(world, viewer->preferred);
    if (preferred) return preferred;
    const keel_pool *cameras = &world->pools.items[KEEL_CAMERAS];
    if (cameras->live.count < 2) return cameras->live.count ? cameras->live.items[0] : NULL;
    uint64_t stamp = cameras->changes + world->tree->reorders;
    if (viewer->camera_stamp == stamp) return viewer->camera;
    viewer->camera_stamp = stamp;
    viewer->camera = NULL;
    for (uint32_t at = KEEL_ROOT_SLOT; at && !viewer->camera;
         at = keel_tree_next(world->tree, KEEL_ROOT_SLOT, at)) {
        if (keel_is_node_at(world, at)) viewer->camera = keel_component_on(world, at, KEEL_CAMERAS);
    }
    return viewer->camera;
}

static void column_of(const keel_affine *transform, int column, vec3 out) {
    for (int row = 0; row < 3; row++) out[row] = transform->rows[row][column];
}

static lens camera_lens(const keel_world *world, const keel_component *component, float fraction) {
    const keel_camera *camera = keel_component_data(component);
    keel_affine transform = keel_row_transform(keel_row_at(world->tree, component->node.slot),
                                               world->clock.tick, fraction);
    lens made = {
        .fov = camera->fov, .near = camera->near, .far = fmaxf(camera->far, camera->near * 1.001F)};
    if (camera->projection == KEEL_ORTHOGRAPHIC) made.height = fmaxf(camera->height, 1e-6F);
    column_of(&transform, 3, made.eye);
    column_of(&transform, 1, made.up);
    column_of(&transform, 2, made.forward);
    glm_vec3_negate(made.forward);
    vec3 target = {camera->look_at.x, camera->look_at.y, camera->look_at.z};
    bool aimed =
        keel_setting_find(component->part->settings, "look_at") || glm_vec3_norm2(target) > 0;
    if (aimed && glm_vec3_distance2(target, made.eye) > 0) {
        glm_vec3_sub(target, made.eye, made.forward);
        glm_vec3_copy(GLM_YUP, made.up);
    }
    return made;
}

static void add_to_box(const keel_affine *transform, keel_bounds bounds, vec3 box[2]) {
    vec3 own[2] = {{bounds.min.x, bounds.min.y, bounds.min.z},
                   {bounds.max.x, bounds.max.y, bounds.max.z}},
         placed[2];
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    for (int column = 0; column < 4; column++) column_of(transform, column, matrix[column]);
    glm_aabb_transform(own, matrix, placed);
    glm_aabb_merge(box, placed, box);
}

static void measure_scene(keel_world *world) {
    vec3 box[2], center = {0};
    glm_aabb_invalidate(box);
    for (uint32_t at = 0; world->looks.count && at < world->nodes.count; at++) {
        const keel_look *look =
            keel_is_node_at(world, at) ? keel_node_at(world, at)->blueprint->outfit->look : NULL;
        if (!look) continue;
        keel_affine transform =
            keel_row_transform(keel_row_at(world->tree, at), world->clock.tick, 1);
        add_to_box(&transform, keel_node_swept_bounds(world, at), box);
    }
    keel_viewer *viewer = &world->viewer;
    viewer->framed = glm_aabb_isvalid(box);
    viewer->radius = viewer->framed ? fmaxf(glm_aabb_radius(box), 1e-6F) : 1;
    if (viewer->framed) glm_aabb_center(box, center);
    viewer->center = (keel_vec3){center[0], center[1], center[2]};
}

static void orbit_axes(const keel_orbit *orbit, vec3 right, vec3 up, vec3 back) {
    float pitch = orbit->pitch + framing_pitch;
    glm_vec3_copy(
        (vec3){sinf(orbit->yaw) * cosf(pitch), sinf(pitch), cosf(orbit->yaw) * cosf(pitch)}, back);
    glm_vec3_crossn(GLM_YUP, back, right);
    glm_vec3_cross(back, right, up);
}

void keel_orbit_move(keel_orbit *orbit, keel_vec2 drag, keel_vec2 pan, float wheel) {
    orbit->yaw -= drag.x * GLM_PIf;
    orbit->pitch = glm_clamp(orbit->pitch + drag.y * GLM_PIf, -steepest_pitch - framing_pitch,
                             steepest_pitch - framing_pitch);
    orbit->zoom = glm_clamp(orbit->zoom - wheel / 4, -8, 8);
    vec3 right, up, back, shift = {orbit->shift.x, orbit->shift.y, orbit->shift.z};
    orbit_axes(orbit, right, up, back);
    glm_vec3_muladds(right, -pan.x * 2 * exp2f(orbit->zoom), shift);
    glm_vec3_muladds(up, pan.y * 2 * exp2f(orbit->zoom), shift);
    orbit->shift = (keel_vec3){shift[0], shift[1], shift[2]};
}

static lens framing_lens(keel_world *world, float aspect) {
    const keel_viewer *viewer = &world->viewer;
    if (!viewer->framed) measure_scene(world);
    float half_angle = atanf(tanf(glm_rad(framing_fov) / 2) * fminf(aspect, 1));
    float distance = viewer->radius / sinf(half_angle) * exp2f(viewer->orbit.zoom);
    lens made = {.eye = {viewer->center.x, viewer->center.y, viewer->center.z},
                 .fov = framing_fov,
                 .near = distance / 50,
                 .far = distance + viewer->radius * 20};
    vec3 right, back, shift = {viewer->orbit.shift.x, viewer->orbit.shift.y, viewer->orbit.shift.z};
    orbit_axes(&viewer->orbit, right, made.up, back);
    glm_vec3_muladds(shift, viewer->radius, made.eye);
    glm_vec3_muladds(back, distance, made.eye);
    glm_vec3_negate_to(back, made.forward);
    return made;
}

/* A camera scaled to nothing, or looking straight up or down, still needs two axes. */
static void mend_axes(lens *l) {
    if (!(glm_vec3_norm2(l->forward) > 0)) glm_vec3_copy((vec3){0, 0, -1}, l->forward);
    glm_vec3_normalize(l->forward);
    glm_vec3_normalize(l->up);
    vec3 right;
    glm_vec3_cross(l->forward, l->up, right);
    if (glm_vec3_norm2(right) > 1e-10F) return;
    glm_vec3_copy(fabsf(l->forward[1]) > 0.5F ? (vec3){0, 0, l->forward[1]} : GLM_YUP, l->up);
}

static lens free_lens(const keel_free_camera *camera) {
    lens made = {
        {camera->eye.x, camera->eye.y, camera->eye.z}, .up = {0, 1, 0}, .fov = camera->fov};
    glm_vec3_sub((vec3){camera->target.x, camera->target.y, camera->target.z}, made.eye,
                 made.forward);
    float distance = fmaxf(glm_vec3_norm(made.forward), 1e-6F);
    made.near = distance / 50;
    made.far = distance * 1000;
    return made;
}

static lens current_lens(keel_world *world, float aspect, float fraction) {
    const keel_component *camera = first_camera(world);
    lens l = world->viewer.free ? free_lens(world->viewer.free)
             : camera           ? camera_lens(world, camera, fraction)
                                : framing_lens(world, aspect);
    mend_axes(&l);
    world->viewer.near = l.near;
    world->viewer.far = l.far;
    return l;
}

static void project(const lens *l, float aspect, mat4 out) {
    float top = l->height / 2, right = top * aspect;
    if (top > 0) {
        glm_ortho(-right, right, -top, top, l->near, l->far, out);
    } else {
        glm_perspective(glm_rad(l->fov), aspect, l->near, l->far, out);
    }
}

keel_ray keel_camera_ray(keel_world *world, keel_vec2 size, keel_vec2 pixel) {
    lens l = current_lens(world, size.x / size.y, 1);
    bool orthographic = l.height > 0;
    float per_pixel = (orthographic ? l.height : 2 * tanf(glm_rad(l.fov) / 2)) / size.y;
    vec3 right, up;
    glm_vec3_crossn(l.forward, l.up, right);
    glm_vec3_cross(right, l.forward, up);
    float *shifted = orthographic ? l.eye : l.forward;
    glm_vec3_muladds(right, (pixel.x - size.x / 2) * per_pixel, shifted);
    glm_vec3_muladds(up, (size.y / 2 - pixel.y) * per_pixel, shifted);
    glm_vec3_muladds(l.forward, l.near, l.eye);
    float length = (l.far - l.near) * glm_vec3_norm(l.forward);
    glm_vec3_normalize(l.forward);
    return (keel_ray){
        {l.eye[0], l.eye[1], l.eye[2]}, {l.forward[0], l.forward[1], l.forward[2]}, length};
}

void keel_view_aim(keel_world *world, keel_view *view, float fraction) {
    float aspect = (float)view->width / (float)view->height;
    lens l = current_lens(world, aspect, fraction);
    mat4 projection, look, both;
    project(&l, aspect, projection);
    glm_look(GLM_VEC3_ZERO, l.forward, l.up, look);
    glm_translate(look, (vec3){-l.eye[0], -l.eye[1], -l.eye[2]});
    glm_mat4_mul(projection, look, both);
    memcpy(view->view_projection, both, sizeof both);
    view->eye = (keel_vec3){l.eye[0], l.eye[1], l.eye[2]};
}
