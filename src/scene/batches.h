/* The batches of one view, and what they are filled from. */
#ifndef KEEL_SCENE_BATCHES_H
#define KEEL_SCENE_BATCHES_H

#include "scene/blend_order.h"
#include "scene/cull.h"

/* What one batch is filled from. */
typedef struct keel_bucket {
    const keel_group *group;
    const keel_culling *culling;
    int list;
} keel_bucket;

/* What a view keeps from frame to frame. Start from {0}; it must not move while a list of its
 * batches is in use. */
typedef struct keel_sight {
    keel_culling culling;
    bool casters_only;
    keel_batch_list batches, unsorted;
    KEEL_ARRAY(keel_bucket) buckets;
    keel_blend_order blended;
} keel_sight;

/* Gives `view`, whose camera is set, the batches of all that it may see. */
void keel_sight_look(keel_sight *sight, keel_world *world, keel_view *view, float fraction);
void keel_sight_free(keel_sight *sight);

/* How many nodes have some part in view. It culls again, so it is for reports, not every frame. */
size_t keel_sight_count_visible(const keel_sight *sight);

#endif
