/* Culls whole chunks by their regions. Then, in those that are left, it interpolates, culls and
 * writes instances in one pass over each block. */
#include "scene/affine_lanes.h"
#include "scene/cull.h"

#include <math.h>

_Static_assert(sizeof(keel_instance) == 64, "an instance is one cache line");
_Static_assert(sizeof(keel_region) == sizeof(keel_f32x8), "a region is one vector");

typedef float loose_f32x4 __attribute__((vector_size(16), may_alias, aligned(1)));

typedef struct {
    float center[3], half[3];
} box;

KEEL_INLINE box box_of(keel_bounds b) {
    return (box){{(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2, (b.min.z + b.max.z) / 2},
                 {(b.max.x - b.min.x) / 2, (b.max.y - b.min.y) / 2, (b.max.z - b.min.z) / 2}};
}

static float length_of(const float *v) { return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

/* How far from an unscaled node's origin the sphere that lanes_outside tests can reach. */
static float reach_of(const keel_look_part *part) {
    const box bounds = box_of(part->mesh->bounds);
    float reach = length_of(bounds.center) + sqrtf(3) * length_of(bounds.half);
    if (!part->transformed) return reach;
    const float(*m)[4] = part->transform.rows;
    float stretch = length_of((const float[]){length_of(m[0]), length_of(m[1]), length_of(m[2])});
    return reach * stretch + length_of((const float[]){m[0][3], m[1][3], m[2][3]});
}

/* The planes side by side, a lane each, with the parts of their normals that point up and down. */
typedef struct {
    keel_f32x8 up[3], down[3], offset;
} frustum;

static frustum frustum_of(const keel_culling *culling) {
    frustum made = {0};
    for (int i = 0; i < KEEL_PLANES; i++) {
        for (int axis = 0; axis < 3; axis++) {
            made.up[axis][i] = KEEL_MAX(culling->planes[i][axis], 0);
            made.down[axis][i] = KEEL_MAX(-culling->planes[i][axis], 0);
        }
        made.offset[i] = culling->planes[i][3];
    }
    return made;
}

/* The planes that some of a region may be beyond, or -1 if all of it is beyond one. The margin
 * allows for rounding, so each row fares as it would have alone. A NaN rules nothing out. */
KEEL_INLINE int planes_crossed(const frustum *view, keel_f32x8 region, float reach) {
    keel_f32x8 farthest = view->offset, nearest = view->offset, size = keel_abs8(view->offset);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float below = region[axis], above = region[4 + axis];
        farthest += view->up[axis] * above + view->down[axis] * below;
        nearest -= view->up[axis] * below + view->down[axis] * above;
    }
    size += keel_abs8(farthest) + keel_abs8(nearest);
    keel_f32x8 margin = size * 1e-5F + region[7] * reach * 1.001F;
    if (keel_signs8(farthest + margin < 0) & KEEL_ALL_PLANES) return -1;
    return (int)(~keel_signs8(nearest - margin > 0) & KEEL_ALL_PLANES);
}

static size_t survey(const keel_culling *culling, const keel_look_part *part,
                     keel_chunk *const *chunks, size_t chunk_count, bool mirrored,
                     keel_prospect *out) {
    enum { AHEAD = 8 };
    const frustum view = frustum_of(culling);
    const float reach = part->look->puppet ? INFINITY : reach_of(part);
    size_t count = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        if (i + AHEAD < chunk_count) keel_prefetch_nodes(chunks[i + AHEAD]);
        const keel_chunk *chunk = chunks[i];
        const keel_node_chunk *nodes = keel_nodes_of(chunk);
        uint64_t rows =
            chunk->live & nodes->shown & (mirrored ? nodes->mirrored : ~nodes->mirrored);
        keel_f32x8 region = keel_load8(&nodes->region);
        if (culling->fraction < 1 && keel_blocks_moved(chunk, culling->tick))
            region = keel_max8(region, keel_load8(&nodes->region_before));
        int planes = planes_crossed(&view, region, reach);
        if (rows && planes >= 0) out[count++] = (keel_prospect){chunk, rows, (uint32_t)planes, 0};
    }
    return count;
}

/* Tests the sphere round the world-aligned box round the mesh's, which holds under any shear. */
KEEL_INLINE unsigned lanes_outside(const keel_f32x8 *m, const box *bounds,
                                   const keel_cull_job *job) {
    keel_f32x8 center[3], radius_squared = keel_splat8(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++, m += 4) {
        center[axis] =
            m[0] * bounds->center[0] + m[1] * bounds->center[1] + m[2] * bounds->center[2] + m[3];
        keel_f32x8 reach = keel_abs8(m[0]) * bounds->half[0] + keel_abs8(m[1]) * bounds->half[1] +
                           keel_abs8(m[2]) * bounds->half[2];
        radius_squared += reach * reach;
    }
    keel_f32x8 least = keel_splat8(0);
    KEEL_EACH_BIT (i, job->planes) {
        const float *plane = job->culling->planes[i];
        least = keel_min8(
            center[0] * plane[0] + center[1] * plane[1] + center[2] * plane[2] + plane[3], least);
    }
    return keel_signs8(least * least > radius_squared);
}

KEEL_INLINE keel_f32x8 twice(const keel_tint *tint) {
    keel_f32x4 bits = *(const loose_f32x4 *)tint;
    return __builtin_shufflevector(bits, bits, 0, 1, 2, 3, 0, 1, 2, 3);
}

KEEL_INLINE void write_all(const keel_f32x8 *m, keel_f32x8 tint, keel_instance *out) {
    keel_f32x8 x[4], y[4], z[4];
    keel_transpose8(m, x);
    keel_transpose8(m + 4, y);
    keel_transpose8(m + 8, z);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        keel_store8(out[i].world.rows[0], keel_lows8(x[i], y[i]));
        keel_store8((char *)&out[i] + sizeof tint, keel_lows8(z[i], tint));
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        keel_store8(out[i + 4].world.rows[0], keel_highs8(x[i], y[i]));
        keel_store8((char *)&out[i + 4] + sizeof tint, keel_highs8(z[i], tint));
    }
}

KEEL_INLINE keel_instance *write_some(const keel_f32x8 *m, unsigned lanes, const keel_tint *tints,
                                      size_t tint_step, keel_instance *out) {
    keel_f32x8 turned[12];
    keel_transpose8(m, turned);
    keel_transpose8(m + 4, turned + 4);
    keel_transpose8(m + 8, turned + 8);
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
    const keel_f32x8 tint = twice(&part->tint);
    const keel_shelf now = keel_shelf_of(job->chunk, false),
                     before = keel_shelf_of(job->chunk, true);
    const keel_shelf next = keel_shelf_of(job->next, false),
                     next_before = keel_shelf_of(job->next, true);
    unsigned between = culling->fraction < 1 ? keel_blocks_moved(job->chunk, culling->tick) : 0;
    keel_f32x8 inner[12], mixed[12], placed[12];
    for (int k = 0; part->transformed && k < 12; k++)
        inner[k] = keel_splat8(part->transform.rows[k / 4][k % 4]);

    uint64_t seen = 0;
    KEEL_EACH_BIT (block, keel_blocks_of(job->rows)) {
        unsigned lanes = keel_block_rows(job->rows, block), first = block * KEEL_BLOCK_ROWS;
        keel_prefetch_block(&next, block);
        const keel_f32x8 *m = keel_block_on(&now, block);
        if (between >> block & 1) {
            keel_prefetch_block(&next_before, block);
            interpolate(keel_block_on(&before, block), m, culling->fraction, mixed);
            m = mixed;
        }
        if (part->transformed) {
            keel_affine_lanes(m, inner, placed);
            m = placed;
        }
        if (job->planes) lanes &= ~lanes_outside(m, &bounds, job);
        seen |= (uint64_t)lanes << first;
        if (!lanes || !out) continue;
        if (lanes == 0xff && !job->tints) {
            write_all(m, tint, out);
            out += KEEL_BLOCK_ROWS;
        } else {
            out = write_some(m, lanes, job->tints ? job->tints + first : &part->tint,
                             job->tints != NULL, out);
        }
    }
    return seen;
}

const keel_cull_kernels KEEL_KERNELS(keel_cull) = {survey, cull};
