/* Vectors, turns and boxes, in doubles. */
#ifndef KEEL_KIT_PHYSICS_SPACE_H
#define KEEL_KIT_PHYSICS_SPACE_H

#include <keel/base.h>

#include <math.h>

#define KEEL_DEGREE (3.14159265358979323846 / 180)

typedef struct keel_v3 {
    double x, y, z;
} keel_v3;

/* A unit quaternion. */
typedef struct keel_turn {
    double w, x, y, z;
} keel_turn;

/* Where a turn takes the three axes. */
typedef struct keel_axes {
    keel_v3 x, y, z;
} keel_axes;

typedef struct keel_aabb {
    keel_v3 min, max;
} keel_aabb;

static inline keel_v3 v3_of(keel_vec3 v) { return (keel_v3){v.x, v.y, v.z}; }
static inline keel_v3 v3_all(double n) { return (keel_v3){n, n, n}; }
static inline keel_v3 v3_up(double y) { return (keel_v3){0, y, 0}; }
static inline keel_v3 v3_level(keel_v3 v) { return (keel_v3){v.x, 0, v.z}; }
static inline keel_v3 v3_abs(keel_v3 v) { return (keel_v3){fabs(v.x), fabs(v.y), fabs(v.z)}; }
static inline double v3_dot(keel_v3 a, keel_v3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double v3_length(keel_v3 v) { return sqrt(v3_dot(v, v)); }
static inline double v3_least(keel_v3 v) { return fmin(v.x, fmin(v.y, v.z)); }
static inline double v3_most(keel_v3 v) { return fmax(v.x, fmax(v.y, v.z)); }
static inline bool v3_equal(keel_v3 a, keel_v3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool v3_is_zero(keel_v3 v) { return v3_equal(v, (keel_v3){0}); }

/* False for NaN too. */
static inline bool v3_within(keel_v3 v, double limit) { return v3_dot(v, v) <= limit * limit; }

static inline keel_vec3 v3_floats(keel_v3 v) {
    return (keel_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline keel_v3 v3_add(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline keel_v3 v3_sub(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline keel_v3 v3_mul(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline keel_v3 v3_div(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static inline keel_v3 v3_scale(keel_v3 v, double by) { return v3_mul(v, v3_all(by)); }

/* `from` + `way` * `by`. */
static inline keel_v3 v3_along(keel_v3 from, keel_v3 way, double by) {
    return v3_add(from, v3_scale(way, by));
}

static inline keel_v3 v3_cross(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline keel_v3 v3_min(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline keel_v3 v3_max(keel_v3 a, keel_v3 b) {
    return (keel_v3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

/* `fallback` if it has no direction. */
static inline keel_v3 v3_unit(keel_v3 v, keel_v3 fallback) {
    double length = v3_length(v);
    return length > 1e-12 ? v3_scale(v, 1 / length) : fallback;
}

static inline keel_v3 v3_capped(keel_v3 v, double most) {
    return v3_within(v, most) ? v : v3_scale(v, most / v3_length(v));
}

/* From those axes to the world's, and back. */
static inline keel_v3 v3_out_of(const keel_axes *axes, keel_v3 v) {
    return v3_along(v3_along(v3_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

static inline keel_v3 v3_into(const keel_axes *axes, keel_v3 v) {
    return (keel_v3){v3_dot(axes->x, v), v3_dot(axes->y, v), v3_dot(axes->z, v)};
}

static inline keel_aabb aabb_round(keel_v3 middle, keel_v3 half) {
    return (keel_aabb){v3_sub(middle, half), v3_add(middle, half)};
}

static inline keel_aabb aabb_join(keel_aabb a, keel_aabb b) {
    return (keel_aabb){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

/* With no branches, which a search would mispredict. */
static inline bool aabb_meet(const keel_aabb *a, const keel_aabb *b) {
    keel_v3 gap = v3_max(v3_sub(a->min, b->max), v3_sub(b->min, a->max));
    double widest = gap.x > gap.y ? gap.x : gap.y;
    return (widest > gap.z ? widest : gap.z) <= 0;
}

static inline bool keel_same_turn(keel_turn a, keel_turn b) {
    return a.w == b.w && a.x == b.x && a.y == b.y && a.z == b.z;
}

keel_axes keel_axes_of_turn(keel_turn turn);
keel_turn keel_turn_of_axes(const keel_axes *axes);

/* Degrees, as in a node's `rotation`. */
keel_axes keel_axes_of_degrees(keel_vec3 degrees);
keel_vec3 keel_degrees_of_axes(const keel_axes *axes);

/* The nearest that are of unit length, square to each other and right-handed. */
keel_axes keel_axes_squared(keel_v3 x, keel_v3 y);

/* Of a transform: its columns, where it puts the origin, and how it stretches each axis. If it
 * mirrors, the scale's x is negative. */
keel_axes keel_columns_of(const keel_affine *transform);
keel_v3 keel_origin_of(const keel_affine *transform);
keel_v3 keel_scale_of(const keel_axes *columns);

/* The rows of the inverse, for v3_into. */
keel_axes keel_inverse_of(const keel_axes *columns);

#endif
