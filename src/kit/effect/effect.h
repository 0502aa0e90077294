/* An effect's config, and the state of one that is playing. */
#ifndef KEEL_KIT_EFFECT_EFFECT_H
#define KEEL_KIT_EFFECT_EFFECT_H

#include <keel/scene.h>

#include "base/array.h"

enum { KEEL_MOST_PARTICLES = 2000000 }; /* In a world. */

typedef enum keel_emitter_shape {
    KEEL_EMIT_POINT,
    KEEL_EMIT_SPHERE,
    KEEL_EMIT_DISC,
    KEEL_EMIT_RING,
    KEEL_EMIT_BOX,
} keel_emitter_shape;

typedef enum keel_effect_space { KEEL_EFFECT_WORLD, KEEL_EFFECT_LOCAL } keel_effect_space;

typedef struct keel_particle {
    keel_vec3 position, velocity;
    float age, lifespan;
    uint32_t serial;
} keel_particle;

/* The particles of one layer. */
typedef struct keel_cloud {
    uint64_t layer; /* A hash of the names that lead to it, so it is found again after a reload. */
    double owed;    /* The part of a particle that `rate` has yet to emit. */
    uint32_t emitted;
    KEEL_ARRAY(keel_particle) particles; /* The oldest first. */
} keel_cloud;

typedef struct keel_effect_state {
    double age;
    uint64_t seed;
    keel_vec3 origin;                /* Where its node was after the last tick. */
    KEEL_LIST_OF(keel_cloud) clouds; /* In the order of the layers. */
} keel_effect_state;

typedef struct keel_effect keel_effect;
struct keel_effect {
    double rate;
    int burst;
    double every, delay, duration;
    bool stopped;
    int limit;

    keel_emitter_shape shape;
    keel_vec3 extent, offset, direction;
    float spread, speed, inherit, lifespan;

    keel_effect_space space;
    keel_vec3 gravity, wind;
    float drag;

    float size, angle, stretch, additive;
    keel_color color;
    keel_vec3 sway;
    const keel_texture_config *texture;
    bool sorted;

    KEEL_MAP_OF(const keel_effect *) layers;

    uint32_t seed;

    /* These count only in the outermost. */
    double warm_up;
    bool keep;
    keel_effect_state state;
};

/* What a world has for all its effects. */
typedef struct keel_effects {
    int64_t particle_count;
    int64_t
        recount; /* Of the effects that have ticked. It holds however they got their particles. */
    keel_image *dot; /* Made when it is first drawn. */
    KEEL_ARRAY(struct keel_far_sprite) sorting;
} keel_effects;

KEEL_DECLARE_TYPE(keel_effect);
KEEL_DECLARE_TYPE(keel_effects);

/* The `per_item` names, in the order of keel_particle_input. A birth has only the first two. */
#define KEEL_BIRTH_INPUTS "chance serial"
#define KEEL_LIFE_INPUTS KEEL_BIRTH_INPUTS " age life lifespan"

typedef enum keel_particle_input {
    KEEL_CHANCE,
    KEEL_SERIAL,
    KEEL_AGE,
    KEEL_LIFE,
    KEEL_LIFESPAN,
    KEEL_PARTICLE_INPUTS,
} keel_particle_input;

void keel_effect_tick(keel_world *world, keel_node node, void *component);
void keel_effect_end(keel_world *world, keel_node node, void *component);
void keel_effect_draw(const keel_world *world, keel_node node, const void *component,
                      const keel_frame *frame);

#endif
