/* Interpolates, culls and writes instances in one pass over each block. */
#include "scene/affine_lanes.h"
#include "scene/cull.h"

_Static_assert(sizeof(keel_instance) == 64, "an instance is one cache line");

typedef float loose_f32x4 __attribute__((vector_size(16), may_alias, aligned(1)));

typedef struct {
    float center[3], half[3];
} box;

KEEL_INLINE box box_of(keel_bounds b) {
    return (box){{(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2, (b.min.z + b.max.z) / 2},
                 {(b.max.x - b.min.x) / 2, (b.max.y - b.min.y) / 2, (b.max.z - b.min.z) / 2}};
}

/* Tests the sphere round the world-aligned box round the mesh's, which holds under any shear. */
KEEL_INLINE unsigned lanes_outside(const keel_f32x8 *m, const box *bounds,
                                   const float (*planes)[4]) {
    keel_f32x8 center[3], radius_squared = keel_splat8(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++, m += 4) {
        center[axis] =
            m[0] * bounds->center[0] + m[1] * bounds->center[1] + m[2] * bounds->center[2] + m[3];
        keel_f32x8 reach = keel_abs8(m[0]) * bounds->half[0] + keel_abs8(m[1]) * bounds->half[1] +
                           keel_abs8(m[2]) * bounds->half[2];
        radius_squared += reach * reach;
    }
    keel_i32x8 outside = {0};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        keel_f32x8 distance = center[0] * planes[i][0] + center[1] * planes[i][1] +
                              center[2] * planes[i][2] + planes[i][3];
        outside |= (keel_i32x8)(distance * keel_abs8(distance) + radius_squared);
    }
    return keel_signs8(outside);
}

/* Four vectors in, and out the four numbers of lane i at index i % 4 * 2 + i / 4. */
KEEL_INLINE void transpose(const keel_f32x8 *m, keel_f32x8 *out) {
    keel_f32x8 a = __builtin_shufflevector(m[0], m[1], 0, 8, 1, 9, 4, 12, 5, 13);
    keel_f32x8 b = __builtin_shufflevector(m[0], m[1], 2, 10, 3, 11, 6, 14, 7, 15);
    keel_f32x8 c = __builtin_shufflevector(m[2], m[3], 0, 8, 1, 9, 4, 12, 5, 13);
    keel_f32x8 d = __builtin_shufflevector(m[2], m[3], 2, 10, 3, 11, 6, 14, 7, 15);
    out[0] = __builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13);
    out[1] = __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15);
    out[2] = __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13);
    out[3] = __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15);
}

KEEL_INLINE keel_instance *write_lanes(const keel_f32x8 *m, unsigned lanes, const keel_tint *tints,
                                       size_t tint_step, keel_instance *out) {
    keel_f32x8 turned[12];
    transpose(m, turned);
    transpose(m + 4, turned + 4);
    transpose(m + 8, turned + 8);
    for (; lanes; lanes &= lanes - 1, out++) {
        size_t lane = keel_lowest(lanes);
        const keel_f32x4 *from = (const keel_f32x4 *)turned + lane % 4 * 2 + lane / 4;
        loose_f32x4 *to = (loose_f32x4 *)out;
        to[0] = from[0];
        to[1] = from[8];
        to[2] = from[16];
        to[3] = *(const loose_f32x4 *)(tints + lane * tint_step);
    }
    return out;
}

KEEL_INLINE void interpolate(const keel_f32x8 *before, const keel_f32x8 *now, float fraction,
                             keel_f32x8 *out) {
#pragma GCC unroll 12
    for (int k = 0; k < 12; k++) out[k] = before[k] + (now[k] - before[k]) * fraction;
}

static uint64_t cull(const keel_cull_job *job, keel_instance *out) {
    const keel_look_part *part = job->part;
    const keel_culling *culling = job->culling;
    const box bounds = box_of(part->mesh->bounds);
    unsigned between = culling->fraction < 1 ? keel_blocks_moved(job->chunk, culling->tick) : 0;
    keel_f32x8 inner[12], mixed[12], placed[12];
    for (int k = 0; part->transformed && k < 12; k++)
        inner[k] = keel_splat8(part->transform.rows[k / 4][k % 4]);

    uint64_t seen = 0;
    for (unsigned block = 0; block < job->chunk->capacity / KEEL_BLOCK_ROWS; block++) {
        unsigned lanes = keel_block_rows(job->rows, block), first = block * KEEL_BLOCK_ROWS;
        if (first < job->next->capacity) {
            keel_prefetch(keel_block_now(job->next, block), sizeof(keel_block));
            if (between) keel_prefetch(keel_block_before(job->next, block), sizeof(keel_block));
        }
        if (!lanes) continue;
        const keel_f32x8 *m = keel_block_lanes(keel_block_now(job->chunk, block));
        if (between >> block & 1) {
            interpolate(keel_block_lanes(keel_block_before(job->chunk, block)), m,
                        culling->fraction, mixed);
            m = mixed;
        }
        if (part->transformed) {
            keel_affine_lanes(m, inner, placed);
            m = placed;
        }
        lanes &= ~lanes_outside(m, &bounds, culling->planes);
        if (!lanes) continue;
        seen |= (uint64_t)lanes << first;
        out = write_lanes(m, lanes, job->tints ? job->tints + first : &part->tint,
                          job->tints != NULL, out);
    }
    return seen;
}

const keel_cull_kernels KEEL_KERNELS(keel_cull) = {.cull = cull};
