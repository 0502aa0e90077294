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

/* What culling knows of a chunk's transforms without reading them. It may be generous. Each number
 * is a greatest value, so the greater of each in two regions makes one round both. */
typedef struct keel_region {
    float below[3], unused; /* With `above`, a box round their origins: from -below to above. */
    float above[3];
    float stretch; /* None of them lengthens a vector by more than this. */
} keel_region;

/* What a chunk of nodes keeps beside its columns. Each block has two buffers, which swap the first
 * time that it changes in a tick, so keeping the last tick's transforms copies nothing. */
typedef struct keel_node_chunk {
    float *pose;       /* Its columns of position, rotation and scale, which follow each other. */
    char *transforms;  /* The first of its two buffers. */
    uint64_t shown;    /* Rows that are visible, as are all above them. */
    uint64_t mirrored; /* Rows whose transform has a negative determinant. */
    keel_region region, region_before; /* The second holds in the tick `moved_tick`. */
    uint64_t composed,
        was_shown;    /* While it settles: the rows that were due, and the old `shown`. */
    uint64_t snapped; /* Rows that are not to be interpolated into their next transform. */
    uint64_t visible, scaled, flipped; /* What each row's own `visible` and `scale` say. */
    uint64_t held; /* Rows that were snapped in the tick `moved_tick`, and stay so to its end. */
    uint64_t moved_tick;
    uint8_t moved;   /* The blocks that swapped in that tick. */
    uint8_t current; /* For each block, which buffer is now. */
    bool askew;      /* Some row's axes may ever have been other than the world's. */
    bool on_bones;   /* Its rows may hang from their parents' bones. */

    /* Its place in its look; see look.h. */
    bool moving, counted_mirrored, has_tints;
    bool has_values, values_stale; /* See values.h. */
    uint32_t list_index, values_at;
    uint64_t changed_frame;
} keel_node_chunk;

static inline keel_node_chunk *keel_nodes_of(const keel_chunk *chunk) {
    return keel_chunk_own(chunk);
}

static inline float *keel_pose_column(const keel_chunk *chunk, size_t slot, size_t axis) {
    return keel_nodes_of(chunk)->pose + (slot * 3 + axis) * chunk->capacity;
}

/* Prefetches the head of a chunk, as far as the end of that. */
static inline void keel_prefetch_nodes(const keel_chunk *chunk) {
    __builtin_prefetch(chunk);
    keel_prefetch(chunk + 1, sizeof(keel_node_chunk));
}

static inline keel_block *keel_block_now(const keel_chunk *chunk, unsigned block) {
    unsigned buffer = (unsigned)keel_nodes_of(chunk)->current >> block & 1U;
    return (keel_block *)keel_nodes_of(chunk)->transforms +
           (size_t)buffer * (chunk->capacity / KEEL_BLOCK_ROWS) + block;
}

static inline keel_block *keel_block_before(const keel_chunk *chunk, unsigned block) {
    unsigned buffer = ~(unsigned)keel_nodes_of(chunk)->current >> block & 1U;
    return (keel_block *)keel_nodes_of(chunk)->transforms +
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
    /* Makes the transforms of these blocks anew, with `shown`, `mirrored` and `region`. */
    void (*compose)(keel_chunk *chunk, unsigned blocks, keel_errand *errand);
} keel_transform_kernels;

/* The blocks that have any of these rows, and all the rows of these blocks. */
static inline unsigned keel_blocks_of(uint64_t rows) {
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7fU;
    uint64_t tops = (((rows & low_bits) + low_bits) | rows) & ~low_bits;
    return (unsigned)(tops * 0x0002040810204081U >> 56);
}

static inline uint64_t keel_rows_of(unsigned blocks) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t own_bits = (blocks * ones & 0x8040201008040201U) + 0x7f * ones;
    return (own_bits >> 7 & ones) * 0xff;
}

/* Whether a chunk's rows are nodes, and not plain scopes. */
static inline bool keel_holds_nodes(const keel_chunk *chunk) { return chunk->follows_parent; }

/* Brings the chunk's transforms up to date. Unless it is `on_bones`, any thread may. */
void keel_transforms_compute(const keel_world *world, keel_chunk *chunk, keel_errand *errand);

/* Lists what that will use beyond the `words` of its rows, if it looks as if it will be due. */
void keel_transforms_foresee(const keel_chunk *chunk, uint64_t words, keel_errand *errand);

/* Then this tells its children. Returns whether any row was due. */
bool keel_transforms_pass_on(const keel_world *world, keel_chunk *chunk);

/* A row's transform, `fraction` of the way through `tick`. */
keel_affine keel_row_transform(keel_row row, uint64_t tick, float fraction);

/* Starts a new row, with the transform that its node had in another if it had one. */
void keel_transforms_enter(keel_row row, keel_row from);

#endif
