/* From position, rotation and scale to world transforms, a block of rows at a time. */
#include "scene/animation/animator.h"
#include "scene/parent_lanes.h"

#include <math.h>

enum { X, Y, Z };

typedef struct {
    keel_f32x8 sin, cos;
} turn;

/* Quarter turns come off exactly in degrees, so right angles give exact zeros and ones. */
KEEL_INLINE turn turn_of(keel_f32x8 degrees) {
    keel_f32x8 shifted = degrees * (1.0F / 90) + 0x1.8p23F;
    keel_u32x8 quarters = (keel_u32x8)shifted;
    keel_f32x8 x = (degrees - (shifted - 0x1.8p23F) * 90) * 0.017453292F, xx = x * x;
    keel_f32x8 sin = x + x * xx * (-0.16666655F + xx * (8.3321609e-3F - xx * 1.9515296e-4F));
    keel_f32x8 cos =
        1 + xx * (-0.5F + xx * (4.1666646e-2F + xx * (-1.3887316e-3F + xx * 2.4433157e-5F)));
    keel_u32x8 odd = quarters << 31, sin_sign = quarters >> 1 << 31;
    keel_u32x8 swap = ((keel_u32x8)sin ^ (keel_u32x8)cos) & (keel_u32x8)((keel_i32x8)odd >> 31);
    return (turn){(keel_f32x8)((keel_u32x8)sin ^ swap ^ sin_sign),
                  (keel_f32x8)((keel_u32x8)cos ^ swap ^ sin_sign ^ odd)};
}

/* A chunk's own places. A vector's components are `stride` blocks apart. */
typedef struct {
    const keel_f32x8 *position, *scale;
    size_t stride;
    bool scaled, tilted; /* Whether any row is, or has ever turned about X or Z. */
    keel_errand *errand;
    turn turns[3][KEEL_CHUNK_BLOCKS];
} locals;

/* An axis that nothing has turned about is not read. */
KEEL_INLINE void find_turns(locals *in, const keel_chunk *chunk, size_t axis, unsigned blocks) {
    turn *out = in->turns[axis];
    const keel_f32x8 *degrees = (keel_f32x8 *)keel_pose_column(chunk, KEEL_ROTATION, axis);
    if (chunk->written & keel_part_bit(KEEL_ROTATION, axis)) {
        KEEL_EACH_BIT (block, blocks) {
            keel_errand_step(in->errand);
            out[block] = turn_of(degrees[block]);
        }
    } else {
        KEEL_EACH_BIT (block, blocks) out[block] = (turn){keel_splat8(0), keel_splat8(1)};
    }
}

KEEL_INLINE void read_locals(locals *in, const keel_chunk *chunk, unsigned blocks) {
    in->position = (keel_f32x8 *)keel_pose_column(chunk, KEEL_POSITION, X);
    in->scale = (keel_f32x8 *)keel_pose_column(chunk, KEEL_SCALE, X);
    in->stride = chunk->capacity / KEEL_BLOCK_ROWS;
    in->scaled = keel_nodes_of(chunk)->scaled & chunk->live;
    in->tilted =
        keel_nodes_of(chunk)->on_bones ||
        chunk->written & (keel_part_bit(KEEL_ROTATION, X) | keel_part_bit(KEEL_ROTATION, Z));
    for (size_t axis = X; axis <= Z; axis++) {
        if (in->tilted || axis == Y) find_turns(in, chunk, axis, blocks);
    }
}

KEEL_INLINE void local_transform(const locals *in, size_t block, keel_f32x8 *out) {
    turn a = in->turns[X][block], b = in->turns[Y][block], c = in->turns[Z][block];
    keel_f32x8 sin_sin = b.sin * a.sin, cos_sin = b.cos * a.sin;
    out[0] = b.cos * c.cos + sin_sin * c.sin;
    out[1] = sin_sin * c.cos - b.cos * c.sin;
    out[2] = b.sin * a.cos;
    out[3] = in->position[block];
    out[4] = a.cos * c.sin;
    out[5] = a.cos * c.cos;
    out[6] = -a.sin;
    out[7] = in->position[block + in->stride];
    out[8] = cos_sin * c.sin - b.sin * c.cos;
    out[9] = b.sin * c.sin + cos_sin * c.cos;
    out[10] = b.cos * a.cos;
    out[11] = in->position[block + 2 * in->stride];
    if (!in->scaled) return;
#pragma GCC unroll 9
    for (size_t k = 0; k < 9; k++) out[k / 3 * 4 + k % 3] *= in->scale[block + k % 3 * in->stride];
}

/* These three give the same bits. Only the signs of zeros could differ, and adding 0 clears those.
 */
KEEL_INLINE void compose_tilted(const locals *in, size_t block, const keel_f32x8 *parent,
                                keel_f32x8 *restrict out) {
    keel_f32x8 local[12], world[12];
    local_transform(in, block, local);
    keel_affine_lanes(parent, local, world);
#pragma GCC unroll 12
    for (size_t k = 0; k < 12; k++) out[k] = world[k] + 0;
}

KEEL_INLINE void compose_upright(const locals *in, size_t block, const keel_f32x8 *parent,
                                 keel_f32x8 *restrict out, bool scaled) {
    const keel_f32x8 *position = in->position + block, *scale = in->scale + block;
    keel_f32x8 x = position[0], y = position[in->stride], z = position[2 * in->stride];
    turn of_x = in->turns[Y][block], of_z = of_x;
    if (scaled) {
        of_x = (turn){of_x.sin * scale[0], of_x.cos * scale[0]};
        of_z = (turn){of_z.sin * scale[2 * in->stride], of_z.cos * scale[2 * in->stride]};
    }
#pragma GCC unroll 3
    for (const keel_f32x8 *row = parent; row < parent + 12; row += 4, out += 4) {
        out[0] = row[0] * of_x.cos - row[2] * of_x.sin + 0;
        out[1] = row[1];
        if (scaled) out[1] = row[1] * scale[in->stride] + 0;
        out[2] = row[0] * of_z.sin + row[2] * of_z.cos + 0;
        out[3] = row[0] * x + row[1] * y + row[2] * z + row[3];
    }
}

/* Puts each row's bone between it and its parent. Returns the rows whose bones mirror. */
__attribute__((noinline)) static uint64_t hang_on_bones(const keel_chunk *chunk, unsigned blocks,
                                                        const keel_parents *above,
                                                        const locals *in) {
    uint64_t mirrored = 0;
    KEEL_EACH_BIT (block, blocks) {
        keel_block bones;
        mirrored |= (uint64_t)keel_bones_of_block(chunk, block, &bones) << block * KEEL_BLOCK_ROWS;
        keel_f32x8 local[12], hung[12], *out = keel_block_lanes(keel_block_now(chunk, block));
        local_transform(in, block, local);
        keel_affine_lanes(keel_block_lanes(&bones), local, hung);
        keel_affine_lanes(above->of[block], hung, out);
        for (size_t k = 0; k < 12; k++) out[k] += 0;
    }
    return mirrored;
}

/* Under parents that neither turn nor scale, there is nothing to multiply. */
KEEL_INLINE void compose_aligned(const locals *in, size_t block, const keel_f32x8 *parent,
                                 keel_f32x8 *restrict out) {
    const keel_f32x8 *position = in->position + block, zero = keel_splat8(0);
    turn about_y = in->turns[Y][block];
    out[0] = out[10] = about_y.cos + 0;
    out[2] = about_y.sin + 0;
    out[8] = 0 - about_y.sin;
    out[1] = out[4] = out[6] = out[9] = zero;
    out[5] = keel_splat8(1);
    out[3] = position[0] + parent[3];
    out[7] = position[in->stride] + parent[7];
    out[11] = position[2 * in->stride] + parent[11];
}

/* The least and greatest of each lane: of x, y and z, and then in `high` of the scales. */
typedef struct {
    keel_f32x8 low[4], high[4];
} extremes;

KEEL_INLINE extremes no_extremes(const locals *in) {
    const keel_f32x8 most = keel_splat8(INFINITY);
    return (extremes){{most, most, most, most},
                      {-most, -most, -most, keel_splat8(in->scaled ? 0 : 1)}};
}

KEEL_INLINE void take_in(extremes *all, const keel_f32x8 *world, const locals *in, size_t block,
                         bool scaled) {
#pragma GCC unroll 3
    for (size_t axis = X; axis <= Z; axis++) {
        all->low[axis] = keel_min8(world[axis * 4 + 3], all->low[axis]);
        all->high[axis] = keel_max8(world[axis * 4 + 3], all->high[axis]);
        if (scaled)
            all->high[3] = keel_max8(keel_abs8(in->scale[block + axis * in->stride]), all->high[3]);
    }
}

/* The greatest lane of each of four vectors, in both halves. */
KEEL_INLINE keel_f32x8 greatest_of_each(const keel_f32x8 *four) {
    keel_f32x8 turned[4];
    keel_transpose8(four, turned);
    keel_f32x8 most = keel_max8(keel_max8(turned[0], turned[1]), keel_max8(turned[2], turned[3]));
    return keel_max8(keel_lows8(most, most), keel_highs8(most, most));
}

KEEL_INLINE keel_f32x8 region_of(extremes *all, float parents_stretch) {
    all->high[3] = keel_min8(all->high[3] * parents_stretch, keel_splat8(INFINITY));
    const keel_f32x8 below[4] = {-all->low[X], -all->low[Y], -all->low[Z], keel_splat8(0)};
    return keel_lows8(greatest_of_each(below), greatest_of_each(all->high));
}

typedef enum { ALIGNED, UPRIGHT, UPRIGHT_AND_SCALED, TILTED, ON_BONES } posture;

/* Gives their region. */
KEEL_INLINE keel_f32x8 compose_blocks(const keel_chunk *chunk, unsigned blocks,
                                      const keel_parents *above, const locals *in, posture how) {
    const keel_shelf own = keel_shelf_of(chunk, false);
    extremes all = no_extremes(in);
    KEEL_EACH_BIT (block, blocks) {
        keel_errand_step(in->errand);
        keel_f32x8 *out = keel_block_on(&own, block);
        if (how == ALIGNED) compose_aligned(in, block, above->of[block], out);
        if (how == UPRIGHT || how == UPRIGHT_AND_SCALED)
            compose_upright(in, block, above->of[block], out, how == UPRIGHT_AND_SCALED);
        if (how == TILTED) compose_tilted(in, block, above->of[block], out);
        take_in(&all, out, in, block, how > UPRIGHT && in->scaled);
    }
    return region_of(&all, how == ON_BONES ? INFINITY : above->stretch);
}

KEEL_INLINE keel_f32x8 compose_as_needed(const keel_chunk *chunk, unsigned blocks,
                                         keel_parents *above, const locals *in) {
    if (keel_nodes_of(chunk)->on_bones) {
        above->mirrored ^= hang_on_bones(chunk, blocks, above, in);
        return compose_blocks(chunk, blocks, above, in, ON_BONES);
    }
    if (in->tilted) return compose_blocks(chunk, blocks, above, in, TILTED);
    if (in->scaled) return compose_blocks(chunk, blocks, above, in, UPRIGHT_AND_SCALED);
    if (above->askew) return compose_blocks(chunk, blocks, above, in, UPRIGHT);
    return compose_blocks(chunk, blocks, above, in, ALIGNED);
}

KEEL_INLINE uint64_t with_rows(uint64_t old, uint64_t rows, uint64_t next) {
    return (old & ~rows) | (next & rows);
}

/* Reads the columns that seldom change into sets of rows. */
static void read_flags(const keel_chunk *chunk, unsigned blocks) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    const keel_f32x8 *scale = keel_chunk_column(chunk, KEEL_SCALE);
    const keel_f32x8 *visible = keel_chunk_column(chunk, KEEL_VISIBLE);
    size_t stride = chunk->capacity / KEEL_BLOCK_ROWS;
    uint64_t scaled = 0, flipped = 0, shown = 0, rows = keel_rows_of(blocks);
    KEEL_EACH_BIT (block, blocks) {
        keel_f32x8 x = scale[block], y = scale[block + stride], z = scale[block + 2 * stride];
        unsigned first = block * KEEL_BLOCK_ROWS;
        scaled |= (uint64_t)keel_signs8((x != 1) | (y != 1) | (z != 1)) << first;
        flipped |= (uint64_t)keel_signs8((keel_i32x8)(x * y * z)) << first;
        shown |= (uint64_t)keel_signs8(visible[block] != 0) << first;
    }
    nodes->scaled = with_rows(nodes->scaled, rows, scaled);
    nodes->flipped = with_rows(nodes->flipped, rows, flipped);
    nodes->visible = with_rows(nodes->visible, rows, shown);
}

static void compose(keel_chunk *chunk, unsigned blocks, keel_errand *errand) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    if (chunk->fresh | chunk->changed[KEEL_SCALE] | chunk->changed[KEEL_VISIBLE])
        read_flags(chunk, blocks);
    keel_parents above;
    locals in;
    in.errand = errand;
    keel_find_parents(&above, chunk, blocks);
    read_locals(&in, chunk, blocks);
    keel_f32x8 region = compose_as_needed(chunk, blocks, &above, &in);
    uint64_t rows = keel_rows_of(blocks);
    /* The region starts afresh when every row has been composed, and otherwise only grows. */
    if (chunk->live & ~rows) region = keel_max8(region, keel_load8(&nodes->region));
    keel_store8(&nodes->region, region);
    nodes->askew |=
        above.askew || in.tilted || in.scaled || chunk->written & keel_part_bit(KEEL_ROTATION, Y);
    nodes->shown = with_rows(nodes->shown, rows, nodes->visible & above.shown);
    nodes->mirrored = with_rows(nodes->mirrored, rows, nodes->flipped ^ above.mirrored);
}

const keel_transform_kernels KEEL_KERNELS(keel_transform) = {.compose = compose};
