#include "scene/blend_order.h"

#include "base/map.h"
#include "draw/projection.h"

#include <math.h>

/* To the middle of the mesh, since the parts of a model often share one origin. Where the
 * lines of sight are parallel, only depth counts. */
static float distance_to(const keel_instance *instance, keel_bounds bounds, const keel_view *view) {
    const float middle[3] = {(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2,
                             (bounds.min.z + bounds.max.z) / 2};
    const float eye[3] = {view->eye.x, view->eye.y, view->eye.z};
    float away[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = instance->world.rows[axis];
        away[axis] =
            row[0] * middle[0] + row[1] * middle[1] + row[2] * middle[2] + row[3] - eye[axis];
    }
    keel_vec3 along = keel_view_is_orthographic(view) ? keel_view_forward(view)
                                                      : (keel_vec3){away[0], away[1], away[2]};
    float distance = away[0] * along.x + away[1] * along.y + away[2] * along.z;
    return isnan(distance) ? 0 : distance; /* NaN has no place in an order. */
}

static int farthest_first(const void *left, const void *right) {
    const keel_blend_key *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? 1 : -1;
    return (a->instance > b->instance) - (a->instance < b->instance);
}

static void gather(keel_blend_order *order, const keel_batch_list *unsorted,
                   const keel_view *view) {
    order->instances.count = order->keys.count = 0;
    for (uint32_t b = 0; b < unsorted->count; b++) {
        const keel_batch *batch = &unsorted->items[b];
        size_t first = order->instances.count;
        KEEL_RESERVE(order->instances, first + batch->capacity);
        order->instances.count += batch->fill(batch, order->instances.items + first);
        for (size_t i = first; i < order->instances.count; i++) {
            float distance = distance_to(&order->instances.items[i], batch->mesh->bounds, view);
            KEEL_PUSH(order->keys, (keel_blend_key){distance, b, (uint32_t)i});
        }
    }
}

static void sort_into_runs(keel_blend_order *order) {
    order->runs.count = 0;
    if (!order->keys.count) return;
    qsort(order->keys.items, order->keys.count, sizeof(keel_blend_key), farthest_first);
    for (size_t i = 0; i < order->keys.count; i++) {
        const keel_blend_key *key = &order->keys.items[i];
        if (!i || key->batch != key[-1].batch)
            KEEL_PUSH(order->runs, (keel_blend_run){order->instances.items, key, 0});
        KEEL_LAST(order->runs).count++;
    }
}

static size_t fill_run(const keel_batch *batch, keel_instance *out) {
    const keel_blend_run *run = batch->source;
    for (size_t i = 0; i < run->count; i++) out[i] = run->instances[run->keys[i].instance];
    return run->count;
}

void keel_blend_order_add(keel_blend_order *order, const keel_batch_list *unsorted,
                          const keel_view *view, keel_batch_list *out) {
    uint64_t version = 0;
    for (size_t i = 0; i < unsorted->count; i++)
        version = keel_hash_mix(version, unsorted->items[i].version) | 1;
    if (version != order->version) {
        order->version = version;
        gather(order, unsorted, view);
        sort_into_runs(order);
    }
    for (uint32_t i = 0; i < order->runs.count; i++) {
        keel_blend_run *run = &order->runs.items[i];
        keel_batch batch = unsorted->items[run->keys->batch];
        batch.buffer = i * 2 + 1;
        batch.version = version;
        batch.capacity = run->count;
        batch.fill = fill_run;
        batch.source = run;
        KEEL_PUSH(*out, batch);
    }
}

void keel_blend_order_free(keel_blend_order *order) {
    KEEL_ARRAY_FREE(order->instances);
    KEEL_ARRAY_FREE(order->keys);
    KEEL_ARRAY_FREE(order->runs);
}
