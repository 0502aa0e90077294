/* Affine transforms in vector lanes, for the scene's kernels. */
#ifndef KEEL_SCENE_AFFINE_LANES_H
#define KEEL_SCENE_AFFINE_LANES_H

#include "base/lanes.h"
#include "scene/transform.h"

KEEL_INLINE keel_f32x8 *keel_block_lanes(const keel_block *block) { return (keel_f32x8 *)block; }

/* Where a chunk's transforms are, without looking that up for each block. */
typedef struct keel_shelf {
    const char *first;
    size_t buffer_size;
    unsigned current;
} keel_shelf;

/* Of its transforms now, or with `other` those of a tick ago. */
KEEL_INLINE keel_shelf keel_shelf_of(const keel_chunk *chunk, bool other) {
    unsigned current = keel_nodes_of(chunk)->current;
    return (keel_shelf){keel_nodes_of(chunk)->transforms, chunk->capacity * sizeof(keel_affine),
                        other ? ~current : current};
}

KEEL_INLINE size_t keel_block_offset(const keel_shelf *shelf, unsigned block) {
    return (shelf->current >> block & 1) * shelf->buffer_size + block * sizeof(keel_block);
}

KEEL_INLINE keel_f32x8 *keel_block_on(const keel_shelf *shelf, unsigned block) {
    return (keel_f32x8 *)(shelf->first + keel_block_offset(shelf, block));
}

KEEL_INLINE void keel_prefetch_block(const keel_shelf *shelf, unsigned block) {
    if (block * sizeof(keel_block) < shelf->buffer_size)
        keel_prefetch(keel_block_on(shelf, block), sizeof(keel_block));
}

/* out = outer * inner */
KEEL_INLINE void keel_affine_lanes(const keel_f32x8 *outer, const keel_f32x8 *inner,
                                   keel_f32x8 *restrict out) {
#pragma GCC unroll 3
    for (int row = 0; row < 12; row += 4) {
        keel_f32x8 x = outer[row], y = outer[row + 1], z = outer[row + 2];
        out[row] = x * inner[0] + y * inner[4] + z * inner[8];
        out[row + 1] = x * inner[1] + y * inner[5] + z * inner[9];
        out[row + 2] = x * inner[2] + y * inner[6] + z * inner[10];
        out[row + 3] = x * inner[3] + y * inner[7] + z * inner[11] + outer[row + 3];
    }
}

#endif
