#include "scene/world.h"

/* Sets of the nine columns of a pose. */
enum { XYZ = 7, ALL_OF_POSE = 0x1ff };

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

void keel_transforms_compute(const keel_world *world, keel_chunk *chunk, keel_errand *errand) {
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
    world->transform->compose(chunk, blocks, errand);
    KEEL_EACH_BIT (row, rows_to_snap(world, nodes)) {
        unsigned block = row / KEEL_BLOCK_ROWS;
        copy_lane(keel_block_before(chunk, block), row, keel_block_now(chunk, block), row);
    }
}

void keel_transforms_foresee(const keel_chunk *chunk, uint64_t words, keel_errand *errand) {
    const keel_node_chunk *nodes = keel_nodes_of(chunk);
    size_t first = chunk->table->columns[KEEL_POSITION].offset / sizeof(float);
    uint64_t listed = first < 64 ? words >> first : 0;
    uint64_t causes =
        (keel_bit(KEEL_NODE_SLOTS) - 1) | keel_source_bit(chunk->slot_count + KEEL_PARENT_IMPORT);
    if (!chunk->live || !((listed & ALL_OF_POSE) | (chunk->changed_bits & causes) | (first >= 64)))
        return;
    uint64_t used = XYZ | (chunk->written / keel_part_bit(KEEL_ROTATION, 0) & XYZ) << 3;
    if (nodes->scaled & chunk->live) used |= XYZ << 6;
    keel_errand_add_columns(errand, nodes->pose, chunk->capacity * sizeof(float), used & ~listed);
    keel_errand_add(errand, chunk->data - KEEL_ERRAND_PIECE, 1); /* Where the parents' rows are. */
    bool swaps = keel_outfit_of(chunk)->world->draws_between_ticks;
    keel_errand_add(errand, swaps ? keel_block_before(chunk, 0) : keel_block_now(chunk, 0),
                    (keel_highest(chunk->live) + 1) * sizeof(keel_affine));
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
