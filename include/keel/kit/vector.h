/* The arithmetic on points and directions that a game's C needs. See docs/components.md.
 * It has no state and owns nothing, so it is for any thread. */
#ifndef KEEL_KIT_VECTOR_H
#define KEEL_KIT_VECTOR_H

#include <keel/base.h>

#include <math.h>

static inline keel_vec3 keel_vec3_add(keel_vec3 a, keel_vec3 b) {
    keel_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

static inline keel_vec3 keel_vec3_subtract(keel_vec3 a, keel_vec3 b) {
    keel_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

static inline keel_vec3 keel_vec3_scale(keel_vec3 v, float factor) {
    keel_vec3 scaled = {v.x * factor, v.y * factor, v.z * factor};
    return scaled;
}

static inline float keel_vec3_dot(keel_vec3 a, keel_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline keel_vec3 keel_vec3_cross(keel_vec3 a, keel_vec3 b) {
    keel_vec3 normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return normal;
}

static inline float keel_vec3_length(keel_vec3 v) { return sqrtf(keel_vec3_dot(v, v)); }

static inline float keel_vec3_distance(keel_vec3 a, keel_vec3 b) {
    return keel_vec3_length(keel_vec3_subtract(a, b));
}

/* The same direction with a length of 1. As in expressions, a zero vector stays zero. */
static inline keel_vec3 keel_vec3_normalize(keel_vec3 v) {
    float length = keel_vec3_length(v);
    keel_vec3 zero = {0, 0, 0};
    return length > 0 ? keel_vec3_scale(v, 1 / length) : zero;
}

#endif
