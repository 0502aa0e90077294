/* A placing is one pose of one puppet, ready to draw. It is kept for as long as a node is in it. */
#ifndef KEEL_SCENE_ANIMATION_PLACING_H
#define KEEL_SCENE_ANIMATION_PLACING_H

#include "scene/animation/puppet.h"

typedef struct keel_placed_part {
    keel_matrix matrix; /* From the mesh to the model; not set if it is skinned. */
    keel_box box;       /* In the model's space. */
    uint32_t pose;      /* Counted from its placing's first item. */
} keel_placed_part;

typedef struct keel_placing {
    uint64_t hash; /* Of the mix. */
    uint64_t used_frame;
    uint32_t first_part, part_count; /* In the animator's `placed`. */
    uint32_t first_item, item_count; /* In its `table`. */
    uint32_t moved_to;               /* During a sweep. */
} keel_placing;

/* Gives the index of a placing for the mix in a node's memo. It cannot be read until the next
 * keel_placings_finish. */
uint32_t keel_placings_add(keel_world *world, uint32_t node, float fraction);
void keel_placings_finish(keel_animator *animator);

/* Drops those that this frame does not use, and closes the gaps. So poses that hold still gather at
 * the front, where they stay. */
void keel_placings_sweep(keel_world *world);

#endif
