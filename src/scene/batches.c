/* Turns groups into the batches of a view. */
#include "scene/world.h"

#include <cglm/cglm.h>

static size_t fill(const keel_batch *batch, keel_instance *out) {
    const keel_bucket *bucket = batch->source;
    size_t count = 0;
    for (size_t p = 0; p < bucket->group->parts.count; p++) {
        count += keel_fill_part(bucket->culling, bucket->group->parts.items[p], bucket->list,
                                batch->mirrored, out + count);
    }
    return count;
}

static void add_batch(keel_sight *sight, keel_bucket *bucket, bool mirrored, uint64_t view_hash) {
    const keel_group *group = bucket->group;
    const keel_look_part *first = group->parts.items[0];
    keel_batch batch = {.model = first->look->model,
                        .mesh = first->mesh,
                        .surface = first->coat.surface,
                        .detail = &first->coat.detail,
                        .mirrored = mirrored,
                        .buffer = (group->number * 4 + (uint32_t)bucket->list * 2 + mirrored) * 2,
                        .version = keel_hash_mix(view_hash, group->hash),
                        .fill = fill,
                        .source = bucket};
    for (size_t p = 0; p < group->parts.count; p++) {
        const keel_look_part *part = group->parts.items[p];
        const keel_look_list *list = &part->look->lists[bucket->list];
        if (!list->rows || (part->mirrored != mirrored && !list->mirrored)) continue;
        batch.capacity += list->rows;
        batch.has_values |= part->has_values || list->with_values;
        batch.version = keel_hash_mix(batch.version, list->stamp);
        if (part->look->puppet)
            batch.version = keel_hash_mix(batch.version, part->look->world->animator.round);
        if (bucket->list == KEEL_MOVING && part->look->moved_tick == bucket->culling->tick) {
            batch.version =
                keel_hash_bytes(batch.version, &bucket->culling->fraction, sizeof(float));
        }
    }
    batch.version |= 1;
    keel_batch_list *list =
        batch.surface.alpha == KEEL_ALPHA_BLEND ? &sight->unsorted : &sight->batches;
    bool casts = first->casts_shadows && list == &sight->batches;
    if (batch.capacity && (casts || !sight->casters_only)) KEEL_PUSH(*list, batch);
}

static void add_group(keel_sight *sight, const keel_group *group, uint64_t view_hash) {
    for (int list = KEEL_STILL; list <= KEEL_MOVING; list++) {
        KEEL_PUSH(sight->buckets, (keel_bucket){group, &sight->culling, list});
        add_batch(sight, &KEEL_LAST(sight->buckets), false, view_hash);
        add_batch(sight, &KEEL_LAST(sight->buckets), true, view_hash);
    }
}

static keel_culling culling_of(keel_world *world, const keel_view *view, float fraction) {
    mat4 matrix;
    vec4 planes[KEEL_PLANES];
    memcpy(matrix, view->view_projection, sizeof matrix);
    glm_frustum_planes(matrix, planes);
    keel_culling culling = {.world = world, .tick = world->clock.tick, .fraction = fraction};
    memcpy(culling.planes, planes, sizeof planes);
    return culling;
}

void keel_sight_look(keel_sight *sight, keel_world *world, keel_view *view, float fraction) {
    sight->culling = culling_of(world, view, fraction);
    sight->casters_only = keel_is_shadow_view(view);
    keel_animator_pose_seen(&sight->culling);
    sight->batches.count = sight->unsorted.count = sight->buckets.count = 0;
    KEEL_RESERVE(sight->buckets, world->groups.count * 2); /* Batches point into it. */
    uint64_t view_hash = keel_hash_bytes(0, sight->culling.planes, sizeof sight->culling.planes);
    for (size_t i = 0; i < world->groups.count; i++)
        add_group(sight, world->groups.entries[i].value, view_hash);
    keel_blend_order_add(&sight->blended, &sight->unsorted, view, &sight->batches);
    view->batches = sight->batches.items;
    view->batch_count = sight->batches.count;
}

void keel_sight_free(keel_sight *sight) {
    KEEL_ARRAY_FREE(sight->batches);
    KEEL_ARRAY_FREE(sight->unsorted);
    KEEL_ARRAY_FREE(sight->buckets);
    keel_blend_order_free(&sight->blended);
}

static size_t count_in_chunk(const keel_look *look, const keel_chunk *chunk,
                             const keel_culling *culling) {
    uint64_t shown = chunk->live & keel_nodes_of(chunk)->shown, seen = 0;
    for (size_t p = 0; p < look->part_count; p++)
        seen |= keel_rows_in_view(culling, &look->parts[p], chunk, shown & ~seen);
    return keel_count_bits(seen);
}

size_t keel_sight_count_visible(const keel_sight *sight) {
    const keel_culling *culling = &sight->culling;
    const keel_world *world = culling->world;
    size_t count = 0;
    for (size_t i = 0; i < world->looks.count; i++) {
        const keel_look *look = world->looks.entries[i].value;
        for (int list = KEEL_STILL; list <= KEEL_MOVING; list++) {
            const keel_chunk_list *chunks = &look->lists[list].chunks;
            for (size_t c = 0; c < chunks->count; c++)
                count += count_in_chunk(look, chunks->items[c], culling);
        }
    }
    return count;
}
