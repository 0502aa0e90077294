/* Moving a character's capsule as far as it can go. */
#ifndef KEEL_KIT_PHYSICS_SWEEP_H
#define KEEL_KIT_PHYSICS_SWEEP_H

#include "kit/physics/physics.h"
#include "kit/physics/pieces.h"

/* The gap that it keeps from everything, so that it can slide along. */
#define KEEL_SKIN 0.004

/* Sets `pieces` to those that may stop the collider within `reach` of where it is. The other calls
 * go by them. */
void keel_pieces_gather(keel_physics *physics, const keel_collider *collider, double reach);

typedef struct keel_stop {
    bool hit;
    double share; /* Of the way, that it can go. */
    keel_gap gap;
    uint32_t collider;
} keel_stop;

keel_stop keel_sweep(const keel_physics *physics, keel_v3 from, keel_v3 half, keel_v3 way);

/* The nearest place that is out of everything but dynamic bodies, which make way themselves. */
keel_v3 keel_squeeze_out(const keel_physics *physics, keel_v3 from, keel_v3 half);

#endif
