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
    turn turns[3][KEEL_CHUNK_BLOCKS];
} locals;

/* An axis that nothing has turned about is not read. */
KEEL_INLINE void find_turns(turn *out, const keel_chunk *chunk, size_t axis, unsigned blocks) {
    const keel_f32x8 *degrees = keel_chunk_column(chunk, KEEL_ROTATION);
    degrees += axis * (chunk->capacity / KEEL_BLOCK_ROWS);
    if (chunk->written & keel_part_bit(KEEL_ROTATION, axis)) {
        KEEL_EACH_BIT (block, blocks) out[block] = turn_of(degrees[block]);
    } else {
        KEEL_EACH_BIT (block, blocks) out[block] = (turn){keel_splat8(0), keel_splat8(1)};
    }
}

KEEL_INLINE void read_locals(locals *in, const keel_chunk *chunk, unsigned blocks) {
    in->position = keel_chunk_column(chunk, KEEL_POSITION);
    in->scale = keel_chunk_column(chunk, KEEL_SCALE);
    in->stride = chunk->capacity / KEEL_BLOCK_ROWS;
    in->scaled = keel_nodes_of(chunk)->scaled & chunk->live;
    in->tilted =
        keel_nodes_of(chunk)->on_bones ||
        chunk->written & (keel_part_bit(KEEL_ROTATION, X) | keel_part_bit(KEEL_ROTATION, Z));
    for (size_t axis = X; axis <= Z; axis++) {
        if (in->tilted || axis == Y) find_turns(in->turns[axis], chunk, axis, blocks);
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

/* These two give the same bits. Only the signs of zeros could differ, and adding 0 clears those. */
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

typedef enum { UPRIGHT, UPRIGHT_AND_SCALED, TILTED } posture;

/* Prefetching a block at a time, between the sums, keeps the processor's queue from filling. */
KEEL_INLINE void compose_blocks(const keel_shelf *own, const keel_shelf *next, unsigned blocks,
                                const keel_parents *above, const locals *in, posture how) {
    KEEL_EACH_BIT (block, blocks) {
        keel_prefetch_block(next, block);
        if (how == TILTED) {
            compose_tilted(in, block, above->of[block], keel_block_on(own, block));
        } else {
            compose_upright(in, block, above->of[block], keel_block_on(own, block),
                            how == UPRIGHT_AND_SCALED);
        }
    }
}

/* The greatest lane of each of four vectors, in both halves. */
KEEL_INLINE keel_f32x8 greatest_of_each(const keel_f32x8 *four) {
    keel_f32x8 turned[4];
    keel_transpose8(four, turned);
    keel_f32x8 most = keel_max8(keel_max8(turned[0], turned[1]), keel_max8(turned[2], turned[3]));
    return keel_max8(keel_lows8(most, most), keel_highs8(most, most));
}

/* The region starts afresh when every row has been composed, and otherwise only grows. */
KEEL_INLINE void measure_region(const keel_chunk *chunk, const keel_shelf *own, unsigned blocks,
                                const locals *in, float parents_stretch) {
    keel_f32x8 low[4], high[4];
    for (size_t i = 0; i < 4; i++) low[i] = keel_splat8(INFINITY), high[i] = keel_splat8(-INFINITY);
    high[3] = keel_splat8(in->scaled ? 0 : 1);
    KEEL_EACH_BIT (block, blocks) {
        const keel_f32x8 *world = keel_block_on(own, block);
#pragma GCC unroll 3
        for (size_t axis = X; axis <= Z; axis++) {
            low[axis] = keel_min8(world[axis * 4 + 3], low[axis]);
            high[axis] = keel_max8(world[axis * 4 + 3], high[axis]);
        }
        for (size_t axis = X; in->scaled && axis <= Z; axis++)
            high[3] = keel_max8(keel_abs8(in->scale[block + axis * in->stride]), high[3]);
    }
    high[3] = keel_min8(high[3] * parents_stretch, keel_splat8(INFINITY));
    for (size_t i = 0; i < 4; i++) low[i] = -low[i];
    keel_f32x8 measured = keel_lows8(greatest_of_each(low), greatest_of_each(high));
    keel_region *region = &keel_nodes_of(chunk)->region;
    if (chunk->live & ~keel_rows_of(blocks)) measured = keel_max8(measured, keel_load8(region));
    keel_store8(region, measured);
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

KEEL_INLINE void prefetch_locals(const keel_chunk *chunk) {
    const float *position = keel_chunk_column(chunk, KEEL_POSITION);
    const float *rotation = keel_chunk_column(chunk, KEEL_ROTATION);
    const float *scale = keel_chunk_column(chunk, KEEL_SCALE);
    bool scaled = keel_nodes_of(chunk)->scaled & chunk->live;
#pragma GCC unroll 3
    for (size_t axis = X; axis <= Z; axis++) {
        size_t at = axis * chunk->capacity;
        keel_prefetch_floats(chunk, position + at);
        if (chunk->written & keel_part_bit(KEEL_ROTATION, axis))
            keel_prefetch_floats(chunk, rotation + at);
        if (scaled) keel_prefetch_floats(chunk, scale + at);
    }
}

static void compose(keel_chunk *chunk, unsigned blocks, const keel_chunk *next, bool swaps) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    if (chunk->fresh | chunk->changed[KEEL_SCALE] | chunk->changed[KEEL_VISIBLE])
        read_flags(chunk, blocks);
    keel_parents above;
    locals in;
    prefetch_locals(next);
    keel_find_parents(&above, chunk, blocks);
    read_locals(&in, chunk, blocks);
    const keel_shelf own = keel_shelf_of(chunk, false), coming = keel_shelf_of(next, swaps);
    if (nodes->on_bones) {
        above.mirrored ^= hang_on_bones(chunk, blocks, &above, &in);
        above.stretch = INFINITY;
    } else if (in.tilted) {
        compose_blocks(&own, &coming, blocks, &above, &in, TILTED);
    } else if (in.scaled) {
        compose_blocks(&own, &coming, blocks, &above, &in, UPRIGHT_AND_SCALED);
    } else {
        compose_blocks(&own, &coming, blocks, &above, &in, UPRIGHT);
    }
    measure_region(chunk, &own, blocks, &in, above.stretch);
    uint64_t rows = keel_rows_of(blocks);
    nodes->shown = with_rows(nodes->shown, rows, nodes->visible & above.shown);
    nodes->mirrored = with_rows(nodes->mirrored, rows, nodes->flipped ^ above.mirrored);
}

const keel_transform_kernels KEEL_KERNELS(keel_transform) = {.compose = compose};
