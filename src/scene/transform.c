#include "scene/world.h"

static void copy_lane(keel_block *to, unsigned to_row, const keel_block *from, unsigned from_row) {
    for (int k = 0; k < 12; k++) {
        to->lanes[k][to_row % KEEL_BLOCK_ROWS] = from->lanes[k][from_row % KEEL_BLOCK_ROWS];
    }
}

static void keep_previous(const keel_chunk *chunk, unsigned blocks, uint64_t tick) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    unsigned moved = keel_blocks_moved(chunk, tick);
    if (!moved) nodes->region_before = nodes->region;
    nodes->current ^= (uint8_t)(blocks & ~moved);
    nodes->moved = (uint8_t)(blocks | moved);
    nodes->moved_tick = tick;
}

/* A change between ticks, such as an edit while paused, has no tick to be spread over. */
static uint64_t rows_to_snap(const keel_world *world, const keel_node_chunk *nodes) {
    if (!world->draws_between_ticks) return 0;
    return world->in_tick ? nodes->held & nodes->composed : nodes->composed;
}

void keel_transforms_compute(const keel_world *world, keel_chunk *chunk, const keel_chunk *next) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    size_t slots = chunk->slot_count;
    uint64_t rows = chunk->fresh | nodes->snapped | chunk->changed[slots + KEEL_PARENT_IMPORT];
    for (size_t slot = 0; slot < KEEL_NODE_SLOTS; slot++) rows |= chunk->changed[slot];
    nodes->composed = rows & chunk->live;
    nodes->was_shown = nodes->shown;
    if (nodes->moved_tick != world->clock.tick) nodes->held = 0;
    nodes->held |= nodes->snapped;
    nodes->snapped = 0;
    if (!nodes->composed) return;

    unsigned blocks = keel_blocks_of(nodes->composed);
    if (world->draws_between_ticks) keep_previous(chunk, blocks, world->clock.tick);
    world->transform->compose(chunk, blocks, keel_holds_nodes(next) ? next : chunk,
                              world->draws_between_ticks);
    KEEL_EACH_BIT (row, rows_to_snap(world, nodes)) {
        unsigned block = row / KEEL_BLOCK_ROWS;
        copy_lane(keel_block_before(chunk, block), row, keel_block_now(chunk, block), row);
    }
}

bool keel_transforms_pass_on(const keel_world *world, keel_chunk *chunk) {
    const keel_node_chunk *nodes = keel_nodes_of(chunk);
    size_t children = chunk->slot_count;
    if (!nodes->composed || !chunk->readers[children]) return nodes->composed;
    uint64_t snapped = rows_to_snap(world, nodes);
    if (snapped) {
        KEEL_EACH_EDGE (edge, chunk->readers[children])
            keel_nodes_of(edge->reader)->snapped |= keel_reader_rows(edge, snapped);
    }
    keel_chunk_tell_readers(chunk, children, nodes->composed);
    return true;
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
