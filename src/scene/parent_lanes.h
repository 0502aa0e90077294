/* Lines up each row of a chunk with its parent's transform, for the kernel that composes them. */
#ifndef KEEL_SCENE_PARENT_LANES_H
#define KEEL_SCENE_PARENT_LANES_H

#include "scene/affine_lanes.h"

#include <string.h>

enum { KEEL_CHUNK_BLOCKS = KEEL_CHUNK_ROWS / KEEL_BLOCK_ROWS };

typedef struct keel_parents {
    keel_block made[KEEL_CHUNK_BLOCKS];    /* Working space, as are the next two. */
    const float *sources[KEEL_CHUNK_ROWS]; /* For the rows of the blocks that are `mixed`. */
    uint64_t mixed;

    const keel_f32x8 *of[KEEL_CHUNK_BLOCKS]; /* For each block, 12 vectors. */
    uint64_t shown, mirrored;                /* By the children's rows. */
    float stretch;                           /* The most of any. */
    bool askew;                              /* Whether any is. */
} keel_parents;

/* A row's 12 numbers, KEEL_BLOCK_ROWS apart. A plain scope, or NULL, has the identity's. */
KEEL_INLINE const float *keel_parent_numbers(const keel_chunk *above, unsigned row) {
    static const keel_block identity = {.lanes = {[0] = {1}, [5] = {1}, [10] = {1}}};
    if (!above || !keel_holds_nodes(above)) return (const float *)&identity;
    return (const float *)keel_block_now(above, row / KEEL_BLOCK_ROWS) + row % KEEL_BLOCK_ROWS;
}

KEEL_INLINE void keel_take_parent_flags(keel_parents *p, const keel_chunk *chunk,
                                        const keel_edge *edge) {
    if (!keel_holds_nodes(edge->provider)) {
        p->shown |= edge->rows;
        p->stretch = KEEL_MAX(p->stretch, 1);
        return;
    }
    const keel_node_chunk *above = keel_nodes_of(edge->provider);
    p->shown |= keel_edge_rows(edge, chunk, KEEL_PARENT_IMPORT, above->shown);
    p->mirrored |= keel_edge_rows(edge, chunk, KEEL_PARENT_IMPORT, above->mirrored);
    p->askew |= above->askew;
    p->stretch = KEEL_MAX(p->stretch, above->region.stretch);
}

KEEL_INLINE const keel_f32x8 *keel_spread_parent(keel_block *into, const float *numbers) {
    keel_f32x8 *lanes = keel_block_lanes(into);
#pragma GCC unroll 12
    for (size_t k = 0; k < 12; k++) lanes[k] = keel_splat8(numbers[k * KEEL_BLOCK_ROWS]);
    return lanes;
}

KEEL_INLINE void keel_note_mixed_parents(keel_parents *p, const keel_edge *edge,
                                         const uint8_t *sources, uint64_t rows) {
    unsigned blocks = keel_blocks_of(rows);
    KEEL_EACH_BIT (block, blocks & ~p->mixed) {
        for (size_t lane = 0; lane < KEEL_BLOCK_ROWS; lane++)
            p->sources[(size_t)block * KEEL_BLOCK_ROWS + lane] = keel_parent_numbers(NULL, 0);
    }
    p->mixed |= blocks;
    KEEL_EACH_BIT (row, rows) {
        p->sources[row] = keel_parent_numbers(edge->provider, sources[row]);
        keel_prefetch(p->sources[row], sizeof(keel_block));
    }
}

/* Siblings are mostly neighbours, so one parent often serves several blocks. Children that were
 * made in step with their parents have a whole block of those. Returns the blocks that are neither.
 */
KEEL_INLINE unsigned keel_take_whole_blocks(keel_parents *p, const keel_edge *edge,
                                            const uint8_t *sources, unsigned blocks) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t counting = 0;
    memcpy(&counting, (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7}, sizeof counting);
    const keel_f32x8 *shared = NULL;
    unsigned shared_row = KEEL_CHUNK_ROWS, left = 0;
    bool single = keel_is_single(edge->sources);
    KEEL_EACH_BIT (block, blocks) {
        const uint8_t *own = sources + (size_t)block * KEEL_BLOCK_ROWS;
        unsigned row = single ? keel_lowest(edge->sources) : own[0];
        uint64_t rows = 0;
        memcpy(&rows, own, sizeof rows);
        if (single || rows == row * ones) {
            if (row != shared_row)
                shared =
                    keel_spread_parent(&p->made[block], keel_parent_numbers(edge->provider, row));
            shared_row = row;
            p->of[block] = shared;
        } else if (rows == (row & ~7U) * ones + counting && keel_holds_nodes(edge->provider)) {
            p->of[block] = keel_block_lanes(keel_block_now(edge->provider, row / KEEL_BLOCK_ROWS));
        } else {
            left |= 1U << block;
        }
    }
    return left;
}

KEEL_INLINE void keel_gather_parents(keel_parents *p, unsigned block) {
    const float *const *from = p->sources + (size_t)block * KEEL_BLOCK_ROWS;
    keel_f32x8 *lanes = keel_block_lanes(&p->made[block]);
    for (size_t k = 0, at = 0; k < 12; k++, at += KEEL_BLOCK_ROWS) {
        lanes[k] = (keel_f32x8){from[0][at], from[1][at], from[2][at], from[3][at],
                                from[4][at], from[5][at], from[6][at], from[7][at]};
    }
    p->of[block] = lanes;
}

/* Every node has a parent, so this gives one to each of `blocks` that has a live row. */
KEEL_INLINE void keel_find_parents(keel_parents *p, const keel_chunk *chunk, unsigned blocks) {
    const uint8_t *sources = keel_chunk_sources(chunk, KEEL_PARENT_IMPORT);
    uint64_t due = keel_rows_of(blocks) & chunk->live;
    p->shown = p->mirrored = 0;
    p->stretch = 0;
    p->askew = false;
    p->mixed = 0;
    KEEL_EACH_EDGE (edge, chunk->inputs[KEEL_PARENT_IMPORT]) {
        uint64_t rows = edge->rows & due;
        if (!rows) continue;
        keel_take_parent_flags(p, chunk, edge);
        unsigned whole = blocks & ~keel_blocks_of(due & ~rows);
        if (whole) rows &= ~keel_rows_of(whole & ~keel_take_whole_blocks(p, edge, sources, whole));
        if (rows) keel_note_mixed_parents(p, edge, sources, rows);
    }
    KEEL_EACH_BIT (block, p->mixed) keel_gather_parents(p, block);
}

#endif
