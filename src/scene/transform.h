/* The columns that the scene adds to the tree: world transforms, now and a tick ago. */
#ifndef KEEL_SCENE_TRANSFORM_H
#define KEEL_SCENE_TRANSFORM_H

#include <keel/scene.h>

#include "scope/tree.h"

#include <stdalign.h>

/* Every node's layout starts with these. */
enum { KEEL_POSITION, KEEL_ROTATION, KEEL_SCALE, KEEL_VISIBLE, KEEL_NODE_SLOTS };

/* The affine transforms of a block of rows: the 12 numbers in row-major order, a lane a row. */
typedef struct keel_block {
    alignas(32) float lanes[12][KEEL_BLOCK_ROWS];
} keel_block;

/* What a chunk of nodes keeps beside its columns. Each block has two buffers, which swap the first
 * time that it changes in a tick, so keeping the last tick's transforms copies nothing. */
typedef struct keel_node_chunk {
    uint64_t shown;    /* Rows that are visible, as are all above them. */
    uint64_t mirrored; /* Rows whose transform has a negative determinant. */
    uint64_t snapped;  /* Rows that are not to be interpolated into their next transform. */
    uint64_t visible, scaled, flipped; /* What each row's own `visible` and `scale` say. */
    uint64_t held; /* Rows that were snapped in the tick `moved_tick`, and stay so to its end. */
    uint64_t moved_tick;
    uint8_t moved;   /* The blocks that swapped in that tick. */
    uint8_t current; /* For each block, which buffer is now. */
    bool on_bones;   /* Its rows may hang from their parents' bones. */

    /* Its place in its look; see look.h. */
    bool moving, counted_mirrored, has_tints;
    bool has_values, values_stale; /* See values.h. */
    uint32_t list_index, values_at;
    uint64_t changed_frame;
} keel_node_chunk;

static inline keel_node_chunk *keel_nodes_of(const keel_chunk *chunk) { return chunk->extension; }

static inline keel_block *keel_block_now(const keel_chunk *chunk, unsigned block) {
    unsigned buffer = (unsigned)keel_nodes_of(chunk)->current >> block & 1U;
    return (keel_block *)keel_chunk_extra(chunk) +
           (size_t)buffer * (chunk->capacity / KEEL_BLOCK_ROWS) + block;
}

static inline keel_block *keel_block_before(const keel_chunk *chunk, unsigned block) {
    unsigned buffer = ~(unsigned)keel_nodes_of(chunk)->current >> block & 1U;
    return (keel_block *)keel_chunk_extra(chunk) +
           (size_t)buffer * (chunk->capacity / KEEL_BLOCK_ROWS) + block;
}

/* The blocks that are somewhere else than they were before `tick`. */
static inline unsigned keel_blocks_moved(const keel_chunk *chunk, uint64_t tick) {
    return keel_nodes_of(chunk)->moved_tick == tick ? keel_nodes_of(chunk)->moved : 0;
}

static inline unsigned keel_block_rows(uint64_t rows, unsigned block) {
    return (unsigned)(rows >> block * KEEL_BLOCK_ROWS & 0xff);
}

typedef struct keel_transform_kernels {
    /* Makes the transforms of these blocks, and their `shown` and `mirrored` bits, anew. */
    void (*compose)(keel_chunk *chunk, unsigned blocks);
} keel_transform_kernels;

/* Whether a chunk's rows are nodes, and not plain scopes. */
static inline bool keel_holds_nodes(const keel_chunk *chunk) {
    return keel_chunk_layout(chunk)->extension->follows_parent;
}

/* Brings the chunk's transforms up to date and tells its children. Returns whether any was due. */
bool keel_transforms_settle(keel_world *world, keel_chunk *chunk);

void keel_transforms_prefetch(const keel_chunk *chunk);

/* A row's transform, `fraction` of the way through `tick`. */
keel_affine keel_row_transform(keel_row row, uint64_t tick, float fraction);

/* Starts a new row, with the transform that its node had in another if it had one. */
void keel_transforms_enter(keel_row row, keel_row from);

#endif
