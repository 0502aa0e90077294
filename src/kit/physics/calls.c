/* The public calls: pushing, static boxes and queries. */
#include "base/text.h"
#include "kit/physics/physics.h"
#include "kit/physics/pieces.h"

static bool refuse(const keel_world *world, const char *call, const char *what) {
    keel_report(keel_world_diag(world), KEEL_ERROR, (keel_location){0}, "%s was given %s", call,
                what);
    return false;
}

static bool exists(const keel_world *world, keel_node node, const char *call) {
    return keel_scope_exists(keel_world_tree(world), node) ||
           refuse(world, call, "a node that does not exist");
}

static void add_spin(const keel_collider *collider, keel_body *body, keel_v3 kick, keel_v3 at) {
    const keel_figure *figure = &collider->figure;
    keel_v3 moment = v3_into(&figure->axes, v3_cross(v3_sub(at, figure->position), kick));
    keel_v3 gain = v3_out_of(&figure->axes, v3_div(moment, keel_figure_inertia(figure)));
    gain = v3_capped(gain, KEEL_FASTEST_SPIN);
    body->spin = v3_floats(v3_along(v3_of(body->spin), gain, 1 / KEEL_DEGREE));
}

static bool push(keel_world *world, keel_node node, keel_v3 impulse, const keel_vec3 *at,
                 const char *call) {
    if (!exists(world, node, call)) return false;
    keel_physics *physics = keel_physics_of(world);
    keel_collider *collider = physics ? keel_collider_on(physics, node, false) : NULL;
    keel_body *body = collider ? keel_body_of(collider) : NULL;
    if (!collider || (body && body->type != KEEL_BODY_DYNAMIC))
        return refuse(world, call, "a node with neither a dynamic body nor a character");
    keel_character *character = keel_character_of(collider);
    keel_v3 kick = v3_scale(impulse, 1.0 / (body ? body->mass : character->mass));
    if (!v3_within(kick, KEEL_FASTEST) || (at && keel_fault_in_place(v3_of(*at)))) {
        keel_report_fault(world, collider, "was given a push that is NaN or far too great");
        keel_report(keel_world_diag(world), KEEL_NOTE, (keel_location){0}, "in %s", call);
        return false;
    }
    keel_vec3 *velocity = body ? &body->velocity : &character->velocity;
    *velocity = v3_floats(v3_add(v3_of(*velocity), kick));
    if (body && at && collider->present) add_spin(collider, body, kick, v3_of(*at));
    if (!v3_is_zero(kick)) collider->rest = 0;
    return true;
}

bool keel_add_impulse(keel_world *world, keel_node node, keel_vec3 impulse, const keel_vec3 *at) {
    return push(world, node, v3_of(impulse), at, __func__);
}

bool keel_add_force(keel_world *world, keel_node node, keel_vec3 force, const keel_vec3 *at) {
    return push(world, node, v3_scale(v3_of(force), keel_world_dt(world)), at, __func__);
}

static bool is_box_of(const keel_collider *collider, keel_node node) {
    return collider->role == KEEL_AS_STATIC_BOX && !collider->gone &&
           keel_node_equal(collider->node, node);
}

/* Giving the same again, as after a load, must not disturb what rests on them. */
static bool has_boxes(const keel_physics *physics, keel_node node, const keel_bounds *boxes,
                      size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        const keel_collider *at = keel_collider_at(physics, i);
        if (!is_box_of(at, node)) continue;
        if (found == count || !v3_equal(v3_of(at->min), v3_of(boxes[found].min)) ||
            !v3_equal(v3_of(at->max), v3_of(boxes[found].max)))
            return false;
        found++;
    }
    return found == count;
}

bool keel_set_static_boxes(keel_world *world, keel_node node, const keel_bounds *boxes,
                           size_t count) {
    keel_physics *physics = keel_physics_of(world);
    if (!physics || !exists(world, node, __func__)) return false;
    if (keel_node_get(world, node, "visible").type == KEEL_NONE)
        return refuse(world, __func__, "a scope that is not a node");
    if (count && !boxes) return refuse(world, __func__, "no boxes");
    for (size_t i = 0; i < count; i++) {
        const char *fault = keel_fault_in_size(v3_sub(v3_of(boxes[i].max), v3_of(boxes[i].min)));
        if (!fault) continue;
        keel_report_fault(world, &(keel_collider){node, .role = KEEL_AS_STATIC_BOX}, fault);
        return false;
    }
    if (has_boxes(physics, node, boxes, count)) return true;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        if (is_box_of(keel_collider_at(physics, i), node))
            keel_collider_remove(physics, keel_collider_at(physics, i));
    }
    for (size_t i = 0; i < count; i++)
        keel_collider_add(physics, (keel_collider){.node = node,
                                                   .role = KEEL_AS_STATIC_BOX,
                                                   .type = KEEL_BODY_STATIC,
                                                   .min = boxes[i].min,
                                                   .max = boxes[i].max});
    return true;
}

static bool passes(const keel_world *world, const keel_solid_filter *filter,
                   const keel_collider *collider) {
    const keel_tree *tree = keel_world_tree(world);
    if (!keel_scope_exists(tree, collider->node)) return false;
    if (!filter) return true;
    for (keel_node at = collider->node; filter->ignore.slot && at.slot;
         at = keel_scope_parent(tree, at)) {
        if (keel_node_equal(at, filter->ignore)) return false;
    }
    return (!filter->layer || keel_same(filter->layer, keel_layer_of(collider))) &&
           (!filter->tag || keel_node_has_tag(world, collider->node, filter->tag));
}

bool keel_cast_solid_ray(keel_world *world, keel_ray ray, const keel_solid_filter *filter,
                         keel_hit *hit) {
    keel_hit nearest = {0};
    if (hit) *hit = nearest;
    keel_v3 from = v3_of(ray.origin), way = v3_of(ray.direction);
    if (keel_fault_in_place(from) || !isfinite(v3_length(way)) || !(ray.length >= 0))
        return refuse(world, __func__, "a ray that is not finite, or has a negative length");
    if (v3_is_zero(way)) return refuse(world, __func__, "a ray with no direction");
    keel_physics *physics = keel_physics_of(world);
    if (!physics || !physics->ode) return false;
    way = v3_scale(way, 1 / v3_length(way));
    double length = fmin(ray.length > 0 ? ray.length : INFINITY, 2 * KEEL_FARTHEST);
    keel_colliders_on_line(physics, from, v3_scale(way, length));
    for (size_t i = 0; i < physics->near.count; i++) {
        const keel_collider *collider = keel_collider_at(physics, physics->near.items[i]);
        keel_touch_point met;
        if (!passes(world, filter, collider) ||
            !keel_ode_ray(physics->ode, &collider->figure, from, way, length, &met))
            continue;
        length = met.depth;
        nearest = (keel_hit){collider->node, v3_floats(met.position), v3_floats(met.normal),
                             (float)length};
    }
    if (hit) *hit = nearest;
    return nearest.node.slot != 0;
}

static bool has_index(const keel_indices *indices, uint32_t index) {
    for (size_t i = indices->count; i--;) {
        if (indices->items[i] == index) return true;
    }
    return false;
}

size_t keel_find_overlaps(keel_world *world, const keel_overlap_desc *desc, keel_node *nodes,
                          size_t capacity) {
    if (!desc || (unsigned)desc->shape > KEEL_SOLID_CAPSULE)
        return refuse(world, __func__, "no box, sphere or capsule");
    keel_v3 half = v3_scale(v3_of(desc->size), 0.5);
    if (keel_fault_in_size(half) || keel_fault_in_place(v3_of(desc->position)) ||
        !v3_within(v3_of(desc->rotation), FLT_MAX))
        return refuse(world, __func__, "a shape that is NaN, of zero size, or huge");
    keel_physics *physics = keel_physics_of(world);
    if (!physics || !physics->ode) return 0;
    keel_figure figure = {.shape = desc->shape ? desc->shape : KEEL_SOLID_BOX,
                          .half = keel_half_fitted(desc->shape, half),
                          .position = v3_of(desc->position),
                          .axes = keel_axes_of_degrees(desc->rotation)};
    keel_aabb bounds = keel_figure_bounds(&figure);
    keel_colliders_in_box(physics, &bounds);
    keel_indices *slots = &physics->queue;
    slots->count = 0;
    for (size_t i = 0; i < physics->near.count; i++) {
        const keel_collider *collider = keel_collider_at(physics, physics->near.items[i]);
        if (!passes(world, &desc->filter, collider) || has_index(slots, collider->node.slot) ||
            !keel_figures_overlap(physics->ode, &figure, &collider->figure))
            continue;
        if (nodes && slots->count < capacity) nodes[slots->count] = collider->node;
        KEEL_PUSH(*slots, collider->node.slot);
    }
    return slots->count;
}
