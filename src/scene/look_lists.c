/* Keeps each look's chunks in its still and moving lists. */
#include "scene/world.h"

/* Moving a chunk to the still list fills that list's buffers again, so it is done only for one
 * that has stood for this many frames, and for all such chunks at once. */
enum { FRAMES_TO_REST = 32 };

static void join_list(keel_look *look, keel_chunk *chunk, bool moving) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    keel_look_list *list = &look->lists[moving];
    nodes->moving = moving;
    nodes->list_index = (uint32_t)list->chunks.count;
    KEEL_PUSH(list->chunks, chunk);
    list->rows += chunk->capacity;
    list->mirrored += nodes->counted_mirrored;
    list->with_values += nodes->has_values;
    list->stamp = ++look->world->stamp;
}

void keel_look_remove_chunk(keel_look *look, keel_chunk *chunk) {
    const keel_node_chunk *nodes = keel_nodes_of(chunk);
    keel_look_list *list = &look->lists[nodes->moving];
    keel_nodes_of(KEEL_LAST(list->chunks))->list_index = nodes->list_index;
    KEEL_SWAP_REMOVE(list->chunks, nodes->list_index);
    list->rows -= chunk->capacity;
    list->mirrored -= nodes->counted_mirrored;
    list->with_values -= nodes->has_values;
    list->stamp = ++look->world->stamp;
}

void keel_look_add_chunk(keel_look *look, keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    for (size_t i = KEEL_NODE_SLOTS; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        keel_nodes_of(chunk)->has_tints |=
            slot->role == KEEL_ROLE_FIELD && keel_starts_with(slot->name, "model.");
    }
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    nodes->has_values = nodes->values_stale = nodes->has_tints && keel_values_vary(look, chunk);
    /* Either list has room for all, so that going between them never allocates. */
    size_t all = look->lists[KEEL_STILL].chunks.count + look->lists[KEEL_MOVING].chunks.count + 1;
    KEEL_RESERVE(look->lists[KEEL_STILL].chunks, all);
    KEEL_RESERVE(look->lists[KEEL_MOVING].chunks, all);
    join_list(look, chunk, look->world->frame > 0);
}

void keel_look_chunk_changed(keel_look *look, keel_chunk *chunk) {
    keel_world *world = look->world;
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    bool mirrored = nodes->mirrored & chunk->live;
    bool moving = nodes->moving || world->frame > 0 || world->in_tick;
    if (moving != nodes->moving || mirrored != nodes->counted_mirrored) {
        keel_look_remove_chunk(look, chunk);
        nodes->counted_mirrored = mirrored;
        join_list(look, chunk, moving);
    }
    nodes->changed_frame = world->frame;
    nodes->values_stale = true;
    look->lists[moving].stamp = ++world->stamp;
    if (world->in_tick) look->moved_tick = world->clock.tick;
}

/* Writing only what differs lets the threads share the cache line. */
static void agree_on(uint64_t *shared, uint64_t value) {
    if (__atomic_load_n(shared, __ATOMIC_RELAXED) != value)
        __atomic_store_n(shared, value, __ATOMIC_RELAXED);
}

bool keel_look_chunk_moves_on(keel_look *look, keel_chunk *chunk) {
    const keel_world *world = look->world;
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    if (!nodes->moving || ((nodes->mirrored & chunk->live) != 0) != nodes->counted_mirrored)
        return false;
    nodes->changed_frame = world->frame;
    nodes->values_stale = true;
    /* These stamps count down from the top, so none is one of the world's. */
    agree_on(&look->lists[KEEL_MOVING].stamp, ~world->tree->settlings);
    if (world->in_tick) agree_on(&look->moved_tick, world->clock.tick);
    return true;
}

void keel_look_rest(keel_look *look) {
    const keel_world *world = look->world;
    if (world->frame % FRAMES_TO_REST) return;
    const keel_chunk_list *moving = &look->lists[KEEL_MOVING].chunks;
    for (size_t i = moving->count; i-- > 0;) {
        keel_chunk *chunk = moving->items[i];
        bool rested = world->frame - keel_nodes_of(chunk)->changed_frame >= FRAMES_TO_REST;
        if (!rested || keel_blocks_moved(chunk, world->clock.tick)) continue;
        keel_look_remove_chunk(look, chunk);
        join_list(look, chunk, false);
    }
}
