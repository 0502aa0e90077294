/* What ticking and drawing share: walking an effect's layers, their fields, and their motion. */
#ifndef KEEL_KIT_EFFECT_LAYER_H
#define KEEL_KIT_EFFECT_LAYER_H

#include <keel/kit/vector.h>

#include "base/map.h"
#include "kit/effect/effect.h"

/* Particles go through expressions this many at a time, which keeps them in the cache. */
enum { KEEL_PARTICLE_BLOCK = 256 };

typedef struct keel_layer {
    const keel_world *world;
    keel_node node;
    const keel_effect *fields;
    uint64_t name; /* As keel_cloud.layer. */
    uint64_t seed;
    bool stopped; /* It or an effect that holds it is. */
    bool ended;   /* And no expression will start it again. */
} keel_layer;

typedef void keel_layer_fn(void *user, const keel_layer *layer);

/* The effect itself, and then those that it holds, depth first. */
void keel_effect_each_layer(const keel_world *world, keel_node node, const keel_effect *effect,
                            keel_layer_fn *visit, void *user);

/* The layer's cloud, looked for from `first` on; or NULL. */
keel_cloud *keel_layer_cloud(const keel_layer *layer, const keel_effect_state *state, size_t first);

/* A field's value for each particle of a block. */
typedef struct keel_column_of {
    const float *values;
    size_t stride; /* 0 if one value holds for all. */
    float computed[KEEL_PARTICLE_BLOCK * 4];
} keel_column_of;

/* `field` is one of the layer's, of `width` floats. */
void keel_layer_evaluate(const keel_layer *layer, const void *field, size_t width,
                         const keel_particle *particles, size_t count, keel_column_of *column);

static inline float keel_number_at(const keel_column_of *column, size_t index) {
    return column->values[index * column->stride];
}

static inline keel_vec3 keel_vector_at(const keel_column_of *column, size_t index) {
    const float *at = column->values + index * column->stride;
    return (keel_vec3){at[0], at[1], at[2]};
}

/* In [0, 1): a pure function of the seed, the particle and what it is drawn for. */
static inline float keel_layer_chance(const keel_layer *layer, uint32_t serial, uint32_t purpose) {
    uint64_t bits = keel_hash_mix(keel_hash_mix(layer->seed, (uint64_t)purpose << 32 | serial), 0);
    return (float)(uint32_t)(bits >> 40) * 0x1p-24F;
}

/* What a layer's forces do over some time, forwards or backwards. It is exact, so a path does not
 * depend on the tick rate. */
typedef struct keel_flight {
    float seconds;
    float decay, reach; /* Of a particle's own velocity. */
    keel_vec3 gained, moved;
} keel_flight;

keel_flight keel_flight_of(const keel_effect *effect, double seconds);

static inline keel_vec3 keel_plus(keel_vec3 a, keel_vec3 b, float times) {
    return (keel_vec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline keel_particle keel_fly(keel_particle particle, const keel_flight *flight) {
    particle.position =
        keel_plus(particle.position, keel_plus(flight->moved, particle.velocity, flight->reach), 1);
    particle.velocity = keel_plus(flight->gained, particle.velocity, flight->decay);
    particle.age += flight->seconds;
    return particle;
}

/* `w` is 1 for a point, and 0 for a direction. */
static inline keel_vec3 keel_placed(const keel_affine *by, keel_vec3 v, float w) {
    const float(*m)[4] = by->rows;
    return (keel_vec3){m[0][0] * v.x + m[0][1] * v.y + m[0][2] * v.z + m[0][3] * w,
                       m[1][0] * v.x + m[1][1] * v.y + m[1][2] * v.z + m[1][3] * w,
                       m[2][0] * v.x + m[2][1] * v.y + m[2][2] * v.z + m[2][3] * w};
}

#endif
