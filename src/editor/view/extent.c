#include "editor/view/extent.h"

#include <keel/kit/vector.h>

enum { MOST_MEASURED = 4096, PROBES_ACROSS = 3 };

static const float degree = 0.017453293F;

void keel_bounds_take(keel_bounds *bounds, keel_vec3 p) {
    if (!isfinite(p.x + p.y + p.z)) return;
    keel_vec3 low = bounds->min, high = bounds->max;
    *bounds = (keel_bounds){{fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z)},
                            {fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z)}};
}

keel_vec3 keel_bounds_corner(keel_bounds bounds, unsigned corner) {
    return (keel_vec3){corner & 1 ? bounds.max.x : bounds.min.x,
                       corner & 2 ? bounds.max.y : bounds.min.y,
                       corner & 4 ? bounds.max.z : bounds.min.z};
}

static void take_model(keel_bounds *all, keel_world *world, keel_node node,
                       const keel_affine *space) {
    const keel_model *model = keel_node_model(world, node, NULL);
    if (!model) return;
    keel_affine transform = keel_node_world_transform(world, node);
    for (unsigned i = 0; i < 8; i++) {
        keel_vec3 point = keel_affine_apply(&transform, keel_bounds_corner(model->bounds, i));
        if (!space || keel_affine_undo(space, point, &point)) keel_bounds_take(all, point);
    }
}

keel_bounds keel_bounds_below(keel_world *world, keel_node node, const keel_affine *space) {
    keel_bounds all = KEEL_NO_BOUNDS;
    uint32_t at = node.slot;
    for (int i = 0; at && i < MOST_MEASURED; i++, at = keel_tree_next(world->tree, node.slot, at)) {
        keel_node here = keel_handle_at(world->tree, at);
        if (keel_is_node_at(world, at) && (at == node.slot || keel_node_is_shown(world, here)))
            take_model(&all, world, here, space);
    }
    return all;
}

keel_free_camera keel_camera_framing(keel_free_camera camera, keel_bounds bounds, float aspect) {
    float radius = keel_vec3_distance(bounds.min, bounds.max) / 2;
    float half_angle = atanf(tanf(camera.fov * degree / 2) * fminf(aspect, 1));
    keel_vec3 back = keel_vec3_normalize(keel_vec3_subtract(camera.eye, camera.target));
    camera.target = keel_vec3_scale(keel_vec3_add(bounds.min, bounds.max), 0.5F);
    float distance = (radius > 0 ? radius : 1) / sinf(half_angle);
    camera.eye = keel_vec3_add(camera.target, keel_vec3_scale(back, distance));
    return camera;
}

static int nearest_first(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* The middle of the picture alone may be sky, or a gap to the horizon. */
static float usual_depth(keel_world *world, keel_vec2 size) {
    float depths[PROBES_ACROSS * PROBES_ACROSS];
    size_t count = 0;
    for (int row = 1; row <= PROBES_ACROSS; row++) {
        for (int column = 1; column <= PROBES_ACROSS; column++) {
            keel_vec2 pixel = {size.x * (float)column / (PROBES_ACROSS + 1),
                               size.y * (float)row / (PROBES_ACROSS + 1)};
            keel_hit hit;
            if (keel_cast_ray(world, keel_camera_ray(world, size, pixel), NULL, &hit))
                depths[count++] = hit.distance;
        }
    }
    qsort(depths, count, sizeof *depths, nearest_first);
    return count ? depths[count / 2] : 10;
}

keel_free_camera keel_camera_like_own(keel_world *world, keel_vec2 size) {
    keel_ray top = keel_camera_ray(world, size, (keel_vec2){size.x / 2, 0});
    keel_ray middle = keel_camera_ray(world, size, (keel_vec2){size.x / 2, size.y / 2});
    float fov = 2 * acosf(fminf(keel_vec3_dot(top.direction, middle.direction), 1)) / degree;
    keel_vec3 ahead = keel_vec3_scale(middle.direction, usual_depth(world, size));
    keel_free_camera camera = {middle.origin, keel_vec3_add(middle.origin, ahead), fov};
    if (fov >= 1) return camera;
    /* An orthographic one is matched where it is looking. */
    camera.fov = 40;
    float distance = keel_vec3_distance(top.origin, middle.origin) / tanf(camera.fov * degree / 2);
    camera.eye = keel_vec3_subtract(camera.target, keel_vec3_scale(middle.direction, distance));
    return camera;
}
