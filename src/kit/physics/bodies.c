/* Stepping bodies. Those that are not at rest wake all that they touch, and only those are solved;
 * so a pile sleeps once the whole of it is still. */
#include "kit/physics/physics.h"

static const double resting_speed = 0.03, resting_spin = 0.06, rest_before_sleep = 0.5;
static const double longest_step = 1 / 59.0, default_friction = 0.6;

enum { MOST_STEPS = 16 };

static keel_v3 spin_of(const keel_body *body) {
    keel_v3 spin = v3_capped(v3_scale(v3_of(body->spin), KEEL_DEGREE), KEEL_FASTEST_SPIN);
    return body->upright ? (keel_v3){0} : spin;
}

keel_v3 keel_velocity_at(const keel_collider *collider, keel_v3 point) {
    keel_v3 arm = v3_sub(point, collider->figure.position);
    const keel_body *body = keel_body_of(collider);
    if (collider->role == KEEL_AS_CHARACTER) return v3_of(keel_character_of(collider)->velocity);
    if (collider->gliding)
        return v3_add(collider->target.velocity, v3_cross(collider->target.spin, arm));
    if (!keel_is_dynamic(collider)) return (keel_v3){0};
    return v3_add(v3_of(body->velocity), v3_cross(spin_of(body), arm));
}

static void enqueue(keel_physics *physics, uint32_t index) {
    keel_collider *collider = keel_collider_at(physics, index);
    if (collider->queued) return;
    collider->queued = collider->active = true;
    KEEL_PUSH(physics->queue, index);
}

static keel_motion motion_of(const keel_collider *collider, double dt) {
    keel_motion motion = {collider->figure.position, .turn = collider->figure.turn};
    if (collider->gliding) {
        motion.velocity = collider->target.velocity;
        motion.spin = collider->target.spin;
        return motion;
    }
    const keel_body *body = keel_body_of(collider);
    motion.velocity = v3_scale(v3_of(body->velocity), 1 / (1 + body->drag * dt));
    motion.spin = v3_scale(spin_of(body), 1 / (1 + body->spin_drag * dt));
    return motion;
}

/* Only what touches something needs the solver. */
static void add_to_solver(keel_physics *physics, keel_collider *collider, double dt) {
    if (collider->in_solver != KEEL_IMMOVABLE || !(collider->gliding || keel_is_dynamic(collider)))
        return;
    const keel_body *body = keel_body_of(collider);
    keel_motion motion = motion_of(collider, dt);
    keel_v3 inertia = body->upright ? v3_all(1e20) : keel_figure_inertia(&collider->figure);
    collider->in_solver = keel_ode_add(physics->ode, &motion, collider->gliding ? 0 : body->mass,
                                       inertia, collider->pull);
}

/* A step with no contacts, taken as the solver would. */
static keel_motion coast(const keel_collider *collider, double dt) {
    keel_motion motion = motion_of(collider, dt);
    if (!collider->gliding) motion.velocity = v3_along(motion.velocity, collider->pull, dt);
    motion.position = v3_along(motion.position, motion.velocity, dt);
    if (v3_is_zero(motion.spin)) return motion;
    keel_v3 half = v3_scale(motion.spin, dt / 2), v = {motion.turn.x, motion.turn.y, motion.turn.z};
    double w = motion.turn.w - v3_dot(half, v);
    v = v3_add(v3_along(v, half, motion.turn.w), v3_cross(half, v));
    double by = 1 / sqrt(w * w + v3_dot(v, v));
    motion.turn = (keel_turn){w * by, v.x * by, v.y * by, v.z * by};
    return motion;
}

static double friction_of(const keel_collider *collider) {
    return keel_body_of(collider) ? keel_body_of(collider)->friction : default_friction;
}

static double bounce_of(const keel_collider *collider) {
    return keel_body_of(collider) ? keel_body_of(collider)->bounce : 0;
}

static void collide(keel_physics *physics, uint32_t first, uint32_t second, double dt) {
    keel_collider *a = keel_collider_at(physics, first), *b = keel_collider_at(physics, second);
    if (b->searched || !(keel_is_dynamic(a) || keel_is_dynamic(b)) || !keel_can_touch(a, b)) return;
    keel_touch_point points[KEEL_MOST_POINTS];
    size_t count = keel_ode_collide(physics->ode, &a->figure, &b->figure, points);
    if (!count) return;
    if (keel_is_dynamic(b)) enqueue(physics, second);
    add_to_solver(physics, a, dt);
    add_to_solver(physics, b, dt);
    a->supported = b->supported = true;
    keel_touch_note(physics, first, second, points->position, points->normal);
    double friction = sqrt(friction_of(a) * friction_of(b));
    double bounce = fmax(bounce_of(a), bounce_of(b));
    for (size_t i = 0; i < count; i++)
        keel_ode_join(physics->ode, a->in_solver, b->in_solver, &points[i], friction, bounce);
}

/* A fast body could be past a wall before it is seen to touch it. This ends its step just inside
 * the first static thing that its middle would cross. */
static keel_v3 short_of_walls(keel_physics *physics, const keel_collider *collider, keel_v3 to) {
    keel_v3 from = collider->figure.position, way = v3_sub(to, from);
    double reach = v3_least(collider->figure.half);
    if (v3_within(way, reach)) return to;
    double length = v3_length(way);
    physics->near.count = 0;
    keel_bvh_on_line(&physics->fixed, from, way, &physics->near);
    keel_indices_sort(&physics->near);
    way = v3_scale(way, 1 / length);
    for (size_t i = 0; i < physics->near.count; i++) {
        const keel_collider *wall = keel_collider_at(physics, physics->near.items[i]);
        keel_touch_point hit;
        if (!wall->present || !keel_can_touch(collider, wall) ||
            !keel_ode_ray(physics->ode, &wall->figure, from, way, length, &hit))
            continue;
        length = hit.depth;
        to = v3_along(hit.position, hit.normal, 0.9 * reach);
    }
    return to;
}

static void take_result(keel_physics *physics, keel_collider *collider, double dt) {
    keel_motion motion = collider->in_solver == KEEL_IMMOVABLE
                             ? coast(collider, dt)
                             : keel_ode_motion(physics->ode, collider->in_solver);
    if (collider->gliding) {
        keel_collider_place(physics, collider, motion.position, motion.turn);
        return;
    }
    keel_body *body = keel_body_of(collider);
    body->velocity = v3_floats(motion.velocity);
    if (body->upright) {
        motion.spin = (keel_v3){0};
        motion.turn = collider->figure.turn;
    }
    body->spin = v3_floats(v3_scale(v3_capped(motion.spin, KEEL_FASTEST_SPIN), 1 / KEEL_DEGREE));
    keel_stop_if_too_fast(physics, collider);
    if (v3_within(motion.velocity, KEEL_FASTEST))
        keel_collider_place(physics, collider, short_of_walls(physics, collider, motion.position),
                            motion.turn);
    bool rests = collider->supported ? v3_within(motion.velocity, resting_speed) &&
                                           v3_within(motion.spin, resting_spin)
                                     : v3_is_zero(motion.velocity) && v3_is_zero(motion.spin);
    collider->rest = rests ? collider->rest + dt : 0;
    collider->disturbed |= !rests;
    collider->asleep = false;
}

static bool stirs(keel_collider *collider) {
    if (!keel_is_dynamic(collider))
        return collider->gliding || (collider->role != KEEL_AS_AREA && collider->disturbed);
    const keel_body *body = keel_body_of(collider);
    keel_v3 pull = v3_along(v3_of(body->gravity), v3_of(body->force), 1.0 / body->mass);
    double speed = collider->asleep ? 0 : 2 * resting_speed;
    double spin = collider->asleep ? 0 : 2 * resting_spin;
    if (!v3_equal(pull, collider->pull) || !v3_within(v3_of(body->velocity), speed) ||
        !v3_within(spin_of(body), spin))
        collider->rest = 0;
    collider->pull = pull;
    return collider->rest < rest_before_sleep;
}

static void step(keel_physics *physics, double dt) {
    physics->queue.count = 0;
    for (uint32_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        collider->queued = collider->searched = collider->supported = false;
        collider->in_solver = KEEL_IMMOVABLE;
        if (collider->present && stirs(collider)) enqueue(physics, i);
        collider->disturbed = false;
    }
    if (physics->queue.count > physics->colliders.count / 4) keel_colliders_find_neighbors(physics);
    for (size_t next = 0; next < physics->queue.count; next++) {
        uint32_t index = physics->queue.items[next];
        keel_collider_at(physics, index)->searched = true;
        keel_colliders_beside(physics, index);
        for (size_t i = 0; i < physics->near.count; i++)
            collide(physics, index, physics->near.items[i], dt);
    }
    physics->neighbors.count = 0;
    keel_ode_step(physics->ode, dt, physics->steps++);
    for (size_t i = 0; i < physics->queue.count; i++) {
        keel_collider *collider = keel_collider_at(physics, physics->queue.items[i]);
        if (collider->gliding || keel_is_dynamic(collider)) take_result(physics, collider, dt);
    }
}

void keel_bodies_step(keel_physics *physics, double dt) {
    int steps = (int)fmin(ceil(dt / longest_step), MOST_STEPS);
    for (int i = 0; i < steps; i++) step(physics, dt / steps);
    for (size_t i = 0; i < physics->colliders.count; i++) {
        keel_collider *collider = keel_collider_at(physics, i);
        keel_body *body = keel_body_of(collider);
        if (collider->gliding)
            keel_collider_place(physics, collider, collider->target.position,
                                collider->target.turn);
        if (!keel_is_dynamic(collider) || !collider->present || collider->queued) continue;
        body->velocity = body->spin = (keel_vec3){0};
        collider->asleep = true;
    }
}
