#include "scene/world.h"

static unsigned blocks_of(uint64_t rows) {
    unsigned blocks = 0;
    for (unsigned block = 0; rows; block++, rows >>= KEEL_BLOCK_ROWS) {
        blocks |= (unsigned)((rows & 0xff) != 0) << block;
    }
    return blocks;
}

static void copy_lane(keel_block *to, unsigned to_row, const keel_block *from, unsigned from_row) {
    for (int k = 0; k < 12; k++) {
        to->lanes[k][to_row % KEEL_BLOCK_ROWS] = from->lanes[k][from_row % KEEL_BLOCK_ROWS];
    }
}

static void snap(const keel_chunk *chunk, uint64_t rows) {
    KEEL_EACH_BIT (row, rows) {
        unsigned block = row / KEEL_BLOCK_ROWS;
        copy_lane(keel_block_before(chunk, block), row, keel_block_now(chunk, block), row);
    }
    const keel_edge *edge = chunk->readers[keel_chunk_layout(chunk)->slot_count];
    for (; edge; edge = edge->next_reader)
        keel_nodes_of(edge->reader)->snapped |= keel_edge_rows(edge, rows);
}

static void keep_previous(const keel_chunk *chunk, unsigned blocks, uint64_t tick) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    unsigned moved = keel_blocks_moved(chunk, tick);
    nodes->current ^= (uint8_t)(blocks & ~moved);
    nodes->moved = (uint8_t)(blocks | moved);
    nodes->moved_tick = tick;
}

bool keel_transforms_settle(keel_world *world, keel_chunk *chunk) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    size_t slots = keel_chunk_layout(chunk)->slot_count;
    uint64_t rows = chunk->fresh | nodes->snapped | chunk->changed[slots + KEEL_PARENT_IMPORT];
    for (size_t slot = 0; slot < KEEL_NODE_SLOTS; slot++) rows |= chunk->changed[slot];
    rows &= chunk->live;
    /* A change between ticks, such as an edit while paused, has no tick to be spread over. */
    if (nodes->moved_tick != world->clock.tick) nodes->held = 0;
    nodes->held |= nodes->snapped;
    nodes->snapped = 0;
    uint64_t snapped = world->in_tick ? nodes->held & rows : rows;
    if (!rows) return false;

    unsigned blocks = blocks_of(rows);
    if (world->draws_between_ticks) keep_previous(chunk, blocks, world->clock.tick);
    world->transform->compose(chunk, blocks);
    if (snapped && world->draws_between_ticks) snap(chunk, snapped);
    keel_chunk_tell_readers(chunk, slots, rows);
    return true;
}

void keel_transforms_prefetch(const keel_chunk *chunk) {
    size_t vectors = keel_nodes_of(chunk)->scaled & chunk->live ? 3 : 2;
    keel_prefetch(keel_chunk_column(chunk, KEEL_POSITION),
                  vectors * sizeof(keel_vec3) * chunk->capacity);
    bool swaps = keel_outfit_of(chunk)->world->draws_between_ticks;
    for (unsigned block = 0; block < chunk->capacity / KEEL_BLOCK_ROWS; block++) {
        keel_prefetch(swaps ? keel_block_before(chunk, block) : keel_block_now(chunk, block),
                      sizeof(keel_block));
    }
}

void keel_transforms_enter(keel_row row, keel_row from) {
    keel_nodes_of(row.chunk)->snapped |= keel_bit(row.index);
    if (!from.chunk) return;
    /* Rays go by this before the row has settled. */
    uint64_t *shown = &keel_nodes_of(row.chunk)->shown;
    uint64_t was_shown = keel_nodes_of(from.chunk)->shown >> from.index & 1;
    *shown = (*shown & ~keel_bit(row.index)) | was_shown << row.index;
    copy_lane(keel_block_now(row.chunk, row.index / KEEL_BLOCK_ROWS), row.index,
              keel_block_now(from.chunk, from.index / KEEL_BLOCK_ROWS), from.index);
}

keel_affine keel_row_transform(keel_row row, uint64_t tick, float fraction) {
    unsigned block = row.index / KEEL_BLOCK_ROWS, lane = row.index % KEEL_BLOCK_ROWS;
    bool between = fraction < 1 && keel_blocks_moved(row.chunk, tick) >> block & 1;
    keel_affine transform;
    for (int k = 0; k < 12; k++) {
        float now = keel_block_now(row.chunk, block)->lanes[k][lane];
        float before = keel_block_before(row.chunk, block)->lanes[k][lane];
        transform.rows[k / 4][k % 4] = between ? before + (now - before) * fraction : now;
    }
    return transform;
}
