/* Orders blended instances from far to near, across all the batches that have any. */
#ifndef KEEL_SCENE_BLEND_ORDER_H
#define KEEL_SCENE_BLEND_ORDER_H

#include <keel/draw.h>

#include "base/array.h"

typedef KEEL_ARRAY(keel_batch) keel_batch_list;

typedef struct keel_blend_key {
    float distance;
    uint32_t batch, instance;
} keel_blend_key;

typedef struct keel_blend_run {
    const keel_instance *instances;
    const keel_blend_key *keys;
    size_t count;
} keel_blend_run;

/* Start from {0}. */
typedef struct keel_blend_order {
    uint64_t version; /* Of all the batches that were sorted. */
    KEEL_ARRAY(keel_instance) instances;
    KEEL_ARRAY(keel_blend_key) keys;
    KEEL_ARRAY(keel_blend_run) runs;
} keel_blend_order;

/* Adds to `out` one batch for each run of instances that come from the same one of `unsorted`.
 * Their buffers have the odd numbers. */
void keel_blend_order_add(keel_blend_order *order, const keel_batch_list *unsorted,
                          const keel_view *view, keel_batch_list *out);
void keel_blend_order_free(keel_blend_order *order);

#endif
