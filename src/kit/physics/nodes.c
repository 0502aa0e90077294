/* From nodes to colliders before a step, and back after it. */
#include "kit/physics/physics.h"

/* A kinematic body that moves faster than this, in metres a second, has been teleported. */
static const double fastest_glide = 100;

static const double vanishing_scale = 0.01;

enum { DEEPEST_NESTING = 16 };

static bool same_transform(const keel_affine *a, const keel_affine *b) {
    for (int k = 0; k < 12; k++) {
        if (a->rows[k / 4][k % 4] != b->rows[k / 4][k % 4]) return false;
    }
    return true;
}

static keel_motion pose_in(const keel_collider *collider, const keel_affine *transform) {
    keel_axes columns = keel_columns_of(transform);
    keel_motion pose = {.turn.w = 1};
    if (collider->role != KEEL_AS_CHARACTER) {
        keel_axes axes = keel_axes_squared(v3_scale(columns.x, collider->scale.x), columns.y);
        pose.turn = keel_turn_of_axes(&axes);
    }
    keel_axes axes = keel_axes_of_turn(pose.turn);
    pose.position = v3_add(keel_origin_of(transform), v3_out_of(&axes, collider->middle));
    return pose;
}

/* Sets a kinematic body off for `to`, unless that is too far for one tick. */
static bool glide(keel_collider *collider, keel_motion to, double dt) {
    const keel_figure *from = &collider->figure;
    to.velocity = v3_scale(v3_sub(to.position, from->position), 1 / dt);
    if (!v3_within(to.velocity, fastest_glide)) return false;
    keel_v3 a = {from->turn.x, from->turn.y, from->turn.z}, b = {to.turn.x, to.turn.y, to.turn.z};
    keel_v3 axis = v3_add(v3_along(v3_scale(b, from->turn.w), a, -to.turn.w), v3_cross(a, b));
    double cosine = from->turn.w * to.turn.w + v3_dot(a, b);
    double angle = copysign(2 * atan2(v3_length(axis), fabs(cosine)), cosine);
    to.spin = v3_capped(v3_scale(v3_unit(axis, (keel_v3){0}), angle / dt), KEEL_FASTEST_SPIN);
    collider->target = to;
    collider->gliding = true;
    return true;
}

/* Whether anything but physics has put the node somewhere. */
static bool was_moved(const keel_world *world, keel_collider *collider,
                      const keel_affine *transform) {
    if (!keel_is_simulated(collider)) {
        bool moved = !same_transform(transform, &collider->seen);
        collider->seen = *transform;
        return moved;
    }
    keel_vec3 position = keel_node_position(world, collider->node);
    keel_vec3 rotation = keel_node_rotation(world, collider->node);
    bool moved =
        !v3_equal(v3_of(position), v3_of(collider->position)) ||
        (keel_is_dynamic(collider) && !v3_equal(v3_of(rotation), v3_of(collider->rotation)));
    collider->position = position;
    collider->rotation = rotation;
    return moved;
}

static const char *follow(keel_physics *physics, keel_collider *collider) {
    const keel_world *world = physics->world;
    keel_affine transform = keel_node_world_transform(world, collider->node);
    keel_axes columns = keel_columns_of(&transform);
    keel_figure *figure = &collider->figure;
    keel_v3 half = figure->half, middle = collider->middle;
    keel_solid_shape shape = figure->shape;
    const char *fault = keel_collider_fit(physics, collider, keel_scale_of(&columns));
    if (fault) return fault;
    bool is_new = !collider->present || shape != figure->shape || !v3_equal(half, figure->half) ||
                  !v3_equal(middle, collider->middle);
    if (!was_moved(world, collider, &transform) && !is_new)
        return keel_fault_in_place(figure->position);

    collider->turned = true;
    keel_motion pose = pose_in(collider, &transform);
    if ((fault = keel_fault_in_place(pose.position))) return fault;
    if (!is_new && v3_equal(pose.position, figure->position) &&
        keel_same_turn(pose.turn, figure->turn))
        return NULL;
    collider->disturbed = true;
    collider->rest = 0;
    collider->footing.ground = KEEL_NO_COLLIDER;
    bool glides = collider->role == KEEL_AS_BODY && collider->type == KEEL_BODY_KINEMATIC &&
                  !is_new && !collider->fresh;
    if (!glides || !glide(collider, pose, keel_world_dt(world)))
        keel_collider_place(physics, collider, pose.position, pose.turn);
    return NULL;
}

/* A pick-up may grow from nothing or shrink to it, and its area is then simply not there. */
static bool has_vanished(const keel_physics *physics, const keel_collider *collider) {
    if (collider->role != KEEL_AS_AREA) return false;
    keel_affine transform = keel_node_world_transform(physics->world, collider->node);
    keel_axes columns = keel_columns_of(&transform);
    return v3_least(v3_abs(keel_scale_of(&columns))) < vanishing_scale;
}

void keel_collider_read_node(keel_physics *physics, keel_collider *collider) {
    const keel_body *body = keel_body_of(collider);
    const char *fault = keel_fault_in_fields(collider);
    bool was_present = collider->present;
    if (!fault && body && body->type != collider->type) {
        collider->type = body->type;
        collider->seen = (keel_affine){0};
        physics->fixed_is_built &= !was_present;
        physics->moving_is_built &= !was_present;
        collider->present = false;
    }
    bool enabled = !collider->solid || collider->solid->enabled;
    if (!fault && enabled) fault = follow(physics, collider);
    if (fault && has_vanished(physics, collider)) {
        fault = NULL;
        enabled = false;
    }
    if (fault && !collider->faulty) keel_report_fault(physics->world, collider, fault);
    collider->faulty = fault != NULL;
    collider->present = enabled && !fault;
    collider->disturbed |= collider->present != was_present;
    if (collider->present && keel_is_simulated(collider)) keel_stop_if_too_fast(physics, collider);
}

static double sign_of(double number) { return number < 0 ? -1 : 1; }

static void write_node(keel_world *world, keel_collider *collider, const keel_affine *parent) {
    const keel_figure *figure = &collider->figure;
    keel_axes columns = keel_columns_of(parent), inverse = keel_inverse_of(&columns);
    keel_v3 origin = keel_figure_point(figure, v3_scale(collider->middle, -1));
    keel_v3 position = v3_into(&inverse, v3_sub(origin, keel_origin_of(parent)));
    if (!v3_within(position, FLT_MAX)) return; /* A flattened parent is reported next tick. */
    collider->position = v3_floats(position);
    keel_node_set_position(world, collider->node, collider->position);
    if (!keel_is_dynamic(collider) || !collider->turned) return;
    collider->turned = false;
    keel_vec3 own = keel_node_scale(world, collider->node);
    keel_axes axes = keel_axes_squared(
        v3_scale(v3_into(&inverse, figure->axes.x), sign_of(own.x * collider->scale.x)),
        v3_scale(v3_into(&inverse, figure->axes.y), sign_of(own.y)));
    collider->rotation = keel_degrees_of_axes(&axes);
    keel_node_set_rotation(world, collider->node, collider->rotation);
}

/* Returns whether it wrote any. */
static bool write_nodes(keel_physics *physics, bool first) {
    static const keel_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    keel_world *world = physics->world;
    const keel_tree *tree = keel_world_tree(world);
    keel_node root = keel_tree_root(tree), above = root;
    keel_affine transform = identity;
    bool wrote = false;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        if (!collider->present || collider->fresh || !keel_is_simulated(collider)) continue;
        keel_node parent = keel_scope_parent(tree, collider->node);
        if (parent.slot != above.slot)
            transform =
                parent.slot == root.slot ? identity : keel_node_world_transform(world, parent);
        above = parent;
        bool carried = !same_transform(&transform, &collider->seen);
        if (!(first && collider->active) && !carried) continue;
        collider->turned |= carried;
        collider->seen = transform;
        write_node(world, collider, &transform);
        wrote = true;
    }
    return wrote;
}

/* Writing one node may move another's parent, so it goes round until none has moved. */
void keel_physics_write_nodes(keel_physics *physics) {
    for (int round = 0; round < DEEPEST_NESTING; round++) {
        if (!write_nodes(physics, round == 0)) break;
        keel_world_settle(physics->world);
    }
}
