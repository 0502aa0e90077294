/* Making particles. */
#ifndef KEEL_KIT_EFFECT_BIRTH_H
#define KEEL_KIT_EFFECT_BIRTH_H

#include "kit/effect/layer.h"

/* Particles that are born within one step. Each is then as old as if it had its own moment. */
typedef struct keel_litter {
    size_t count;
    double first_age,
        spacing;        /* At the end of the step, the i-th is first_age - i * spacing old. */
    keel_affine place;  /* The node's, then. */
    keel_vec3 velocity; /* The node's, during it. */
} keel_litter;

void keel_litter_bear(const keel_litter *litter, const keel_layer *layer, keel_cloud *cloud);

#endif
