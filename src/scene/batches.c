/* Turns groups into the batches of a view, and fills them when a render system asks. */
#include "scene/world.h"

static const float *tint_column(const keel_chunk *chunk, const keel_look_part *part, int value) {
    int slot = keel_layout_find(keel_chunk_layout(chunk), KEEL_ROLE_FIELD, part->tint_slots[value]);
    return slot == KEEL_NO_SLOT ? NULL : keel_chunk_column(chunk, (size_t)slot);
}

static void read_tints(const keel_cull_job *job, keel_tint *tints) {
    const float *color = tint_column(job->chunk, job->part, KEEL_TINT_COLOR);
    const float *roughness = tint_column(job->chunk, job->part, KEEL_TINT_ROUGHNESS);
    const float *metallic = tint_column(job->chunk, job->part, KEEL_TINT_METALLIC);
    KEEL_EACH_BIT (row, job->rows) {
        tints[row] = job->part->tint;
        for (size_t c = 0; color && c < 4; c++)
            tints[row].color[c] = keel_tint_level(color[c * job->chunk->capacity + row]);
        if (roughness) tints[row].roughness = keel_tint_level(roughness[row]);
        if (metallic) tints[row].metallic = keel_tint_level(metallic[row]);
    }
}

static size_t fill_chunk(keel_cull_job job, bool mirrored, keel_instance *out) {
    const keel_node_chunk *nodes = keel_nodes_of(job.chunk);
    job.rows = job.chunk->live & nodes->shown &
               (mirrored != job.part->mirrored ? nodes->mirrored : ~nodes->mirrored);
    if (!job.rows) return 0;
    keel_tint tints[KEEL_CHUNK_ROWS];
    if (nodes->has_tints) {
        read_tints(&job, tints);
        job.tints = tints;
    }
    return (size_t)__builtin_popcountll(job.culling->world->cull->cull(&job, out));
}

static size_t fill(const keel_batch *batch, keel_instance *out) {
    const keel_bucket *bucket = batch->source;
    size_t count = 0;
    for (size_t p = 0; p < bucket->group->parts.count; p++) {
        keel_cull_job job = {.culling = bucket->culling, .part = bucket->group->parts.items[p]};
        const keel_chunk_list *chunks = &job.part->look->lists[bucket->list].chunks;
        for (size_t i = 0; i < chunks->count; i++) {
            if (i + 4 < chunks->count)
                keel_prefetch(chunks->items[i + 4], sizeof(keel_chunk) + sizeof(keel_node_chunk));
            job.next = chunks->items[KEEL_MIN(i + 2, chunks->count - 1)];
            job.chunk = chunks->items[i];
            count += fill_chunk(job, batch->mirrored, out + count);
        }
    }
    return count;
}

static int farthest_first(const void *left, const void *right) {
    uint32_t a = ((const keel_instance *)left)->tint.spare,
             b = ((const keel_instance *)right)->tint.spare;
    return (a < b) - (a > b);
}

/* Blending needs the far ones first, and the render system's buffer cannot be read to sort it. */
static size_t fill_sorted(const keel_batch *batch, keel_instance *out) {
    const keel_culling *culling = ((const keel_bucket *)batch->source)->culling;
    keel_instance *sorted = KEEL_RESERVE(culling->world->sorting, batch->capacity);
    size_t count = fill(batch, sorted);
    for (size_t i = 0; i < count; i++) {
        float(*m)[4] = sorted[i].world.rows;
        float x = m[0][3] - culling->eye.x, y = m[1][3] - culling->eye.y,
              z = m[2][3] - culling->eye.z;
        float distance = x * x + y * y + z * z;
        memcpy(&sorted[i].tint.spare, &distance,
               sizeof distance); /* Such floats order as their bits do. */
    }
    qsort(sorted, count, sizeof *sorted, farthest_first);
    memcpy(out, sorted, count * sizeof *out);
    return count;
}

static void add_batch(keel_world *world, keel_bucket *bucket, bool mirrored, uint64_t view_hash) {
    const keel_group *group = bucket->group;
    const keel_look_part *first = group->parts.items[0];
    keel_batch batch = {.model = first->look->model,
                        .mesh = first->mesh,
                        .surface = first->surface,
                        .mirrored = mirrored,
                        .buffer = group->number * 4 + (uint32_t)bucket->list * 2 + mirrored,
                        .version = keel_hash_mix(view_hash, group->hash),
                        .fill = first->surface.alpha == KEEL_ALPHA_BLEND ? fill_sorted : fill,
                        .source = bucket};
    for (size_t p = 0; p < group->parts.count; p++) {
        const keel_look_part *part = group->parts.items[p];
        const keel_look_list *list = &part->look->lists[bucket->list];
        if (!list->rows || (part->mirrored != mirrored && !list->mirrored)) continue;
        batch.capacity += list->rows;
        batch.version = keel_hash_mix(batch.version, list->stamp);
        if (bucket->list == KEEL_MOVING && part->look->moved_tick == bucket->culling->tick) {
            batch.version =
                keel_hash_bytes(batch.version, &bucket->culling->fraction, sizeof(float));
        }
    }
    batch.version |= 1;
    if (batch.capacity) KEEL_PUSH(world->batches, batch);
}

static void add_group(keel_world *world, keel_group *group, const keel_culling *culling,
                      uint64_t view_hash) {
    for (int list = KEEL_STILL; list <= KEEL_MOVING; list++) {
        group->buckets[list] = (keel_bucket){group, culling, list};
        add_batch(world, &group->buckets[list], false, view_hash);
        add_batch(world, &group->buckets[list], true, view_hash);
    }
}

void keel_world_add_batches(keel_world *world, const keel_culling *culling) {
    KEEL_RESERVE(world->batches, world->batches.count + world->groups.count * 4);
    uint64_t view_hash = keel_hash_bytes(0, culling->planes, sizeof culling->planes);
    for (int blended = 0; blended < 2; blended++) {
        for (size_t i = 0; i < world->groups.count; i++) {
            keel_group *group = world->groups.entries[i].value;
            bool blends = group->parts.items[0]->surface.alpha == KEEL_ALPHA_BLEND;
            if (blends == blended) add_group(world, group, culling, view_hash);
        }
    }
}

static size_t count_in_chunk(const keel_look *look, const keel_chunk *chunk,
                             const keel_culling *culling) {
    keel_instance unused[KEEL_CHUNK_ROWS];
    uint64_t shown = chunk->live & keel_nodes_of(chunk)->shown, seen = 0;
    for (size_t p = 0; p < look->part_count; p++) {
        keel_cull_job job = {.culling = culling,
                             .part = &look->parts[p],
                             .chunk = chunk,
                             .next = chunk,
                             .rows = shown & ~seen};
        seen |= look->world->cull->cull(&job, unused);
    }
    return (size_t)__builtin_popcountll(seen);
}

size_t keel_world_count_visible(const keel_world *world, const keel_culling *culling) {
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
