/* From position, rotation and scale to world transforms, a block of rows at a time. */
#include "scene/affine_lanes.h"
#include "scene/animation/animator.h"

typedef struct {
    keel_f32x8 sin, cos;
} turn;

/* Quarter turns come off exactly in degrees, so right angles give exact zeros and ones. */
KEEL_INLINE turn turn_of(keel_f32x8 degrees) {
    if (!keel_signs8(degrees != 0)) return (turn){keel_splat8(0), keel_splat8(1)};
    keel_f32x8 shifted = degrees * (1.0F / 90) + 0x1.8p23F;
    keel_i32x8 quarters = (keel_i32x8)shifted;
    keel_f32x8 x = (degrees + 0.0F - (shifted - 0x1.8p23F) * 90) * 0.017453292F, xx = x * x;
    keel_f32x8 sin = x + x * xx * (-0.16666655F + xx * (8.3321609e-3F - xx * 1.9515296e-4F));
    keel_f32x8 cos =
        1 + xx * (-0.5F + xx * (4.1666646e-2F + xx * (-1.3887316e-3F + xx * 2.4433157e-5F)));
    keel_i32x8 swapped = (quarters & 1) != 0;
    keel_i32x8 sin_sign = ((quarters & 2) != 0) & INT32_MIN,
               cos_sign = sin_sign ^ (swapped & INT32_MIN);
    return (turn){(keel_f32x8)((keel_i32x8)keel_select8(swapped, cos, sin) ^ sin_sign),
                  (keel_f32x8)((keel_i32x8)keel_select8(swapped, sin, cos) ^ cos_sign)};
}

/* Each component's column, at one block. */
typedef struct {
    const keel_f32x8 *position, *rotation, *scale, *visible;
    size_t stride;
    bool scaled;
} local_columns;

KEEL_INLINE void local_transform(const local_columns *in, size_t block, keel_f32x8 *out) {
    size_t x = block, y = x + in->stride, z = y + in->stride;
    turn a = turn_of(in->rotation[x]), b = turn_of(in->rotation[y]), c = turn_of(in->rotation[z]);
    keel_f32x8 sin_sin = b.sin * a.sin, cos_sin = b.cos * a.sin;
    out[0] = b.cos * c.cos + sin_sin * c.sin;
    out[1] = sin_sin * c.cos - b.cos * c.sin;
    out[2] = b.sin * a.cos;
    out[3] = in->position[x];
    out[4] = a.cos * c.sin;
    out[5] = a.cos * c.cos;
    out[6] = -a.sin;
    out[7] = in->position[y];
    out[8] = cos_sin * c.sin - b.sin * c.cos;
    out[9] = b.sin * c.sin + cos_sin * c.cos;
    out[10] = b.cos * a.cos;
    out[11] = in->position[z];
    if (!in->scaled) return;
#pragma GCC unroll 9
    for (size_t k = 0; k < 9; k++) out[k / 3 * 4 + k % 3] *= in->scale[block + k % 3 * in->stride];
}

/* The parents of one block's rows. */
typedef struct {
    keel_block transforms;
    unsigned shown, mirrored;
    const keel_edge *shared; /* If one parent fills every lane: the edge to it, and its row. */
    unsigned shared_row;
} parents;

KEEL_INLINE void take_parent_flags(parents *p, const keel_chunk *above, unsigned row,
                                   unsigned lanes) {
    bool is_node = keel_holds_nodes(above);
    if (!is_node || keel_nodes_of(above)->shown >> row & 1) p->shown |= lanes;
    if (is_node && keel_nodes_of(above)->mirrored >> row & 1) p->mirrored |= lanes;
}

/* The parent's 12 numbers, KEEL_BLOCK_ROWS apart. */
KEEL_INLINE const float *parent_numbers(const keel_chunk *above, unsigned row) {
    static const keel_block identity = {.lanes = {[0] = {1}, [5] = {1}, [10] = {1}}};
    if (!keel_holds_nodes(above)) return (const float *)&identity;
    return (const float *)keel_block_now(above, row / KEEL_BLOCK_ROWS) + row % KEEL_BLOCK_ROWS;
}

static void take_parent(parents *p, const keel_chunk *above, unsigned row, unsigned lanes) {
    const float *from = parent_numbers(above, row);
    keel_f32x8 *to = keel_block_lanes(&p->transforms);
    keel_i32x8 chosen = keel_lanes8(lanes);
#pragma GCC unroll 12
    for (size_t k = 0; k < 12; k++)
        to[k] = keel_select8(chosen, keel_splat8(from[k * KEEL_BLOCK_ROWS]), to[k]);
    take_parent_flags(p, above, row, lanes);
}

KEEL_INLINE keel_i32x8 source_lanes(const uint8_t *sources) {
    typedef uint8_t bytes __attribute__((vector_size(8), may_alias));
    return __builtin_convertvector(*(const bytes *)sources, keel_i32x8);
}

/* Which of a block's eight source rows are `row`. */
KEEL_INLINE unsigned lanes_reading(const uint8_t *sources, unsigned row) {
    return keel_signs8(source_lanes(sources) == (int32_t)row);
}

/* Only children that were made in step with their parents: a block of them has a block of those. */
KEEL_INLINE bool take_parent_block(parents *p, const keel_edge *edge, const uint8_t *sources,
                                   unsigned block) {
    unsigned first = sources[0], above = first / KEEL_BLOCK_ROWS;
    if (keel_block_rows(edge->rows, block) != 0xff || first % KEEL_BLOCK_ROWS ||
        !keel_holds_nodes(edge->provider) ||
        keel_signs8(source_lanes(sources) ==
                    (keel_i32x8){0, 1, 2, 3, 4, 5, 6, 7} + (int32_t)first) != 0xff) {
        return false;
    }
    const keel_f32x8 *from = keel_block_lanes(keel_block_now(edge->provider, above));
#pragma GCC unroll 12
    for (size_t k = 0; k < 12; k++) keel_block_lanes(&p->transforms)[k] = from[k];
    p->shown = keel_block_rows(keel_nodes_of(edge->provider)->shown, above);
    p->mirrored = keel_block_rows(keel_nodes_of(edge->provider)->mirrored, above);
    p->shared = NULL;
    return true;
}

/* Siblings are mostly neighbours, so the last block's parent usually serves again. */
KEEL_INLINE void find_parents(parents *p, const keel_chunk *chunk, unsigned block) {
    const uint8_t *sources =
        keel_chunk_sources(chunk, KEEL_PARENT_IMPORT) + (size_t)block * KEEL_BLOCK_ROWS;
    unsigned live = keel_block_rows(chunk->live, block);
    if (p->shared && !(live & ~keel_block_rows(p->shared->rows, block)) &&
        (keel_is_single(p->shared->sources) || !(live & ~lanes_reading(sources, p->shared_row)))) {
        return;
    }
    p->shown = p->mirrored = 0;
    for (const keel_edge *edge = chunk->inputs[KEEL_PARENT_IMPORT]; edge;
         edge = edge->next_of_import) {
        if (take_parent_block(p, edge, sources, block)) return;
        for (unsigned left = keel_block_rows(edge->rows, block); left;) {
            unsigned row = sources[keel_lowest(left)], lanes = lanes_reading(sources, row) & left;
            p->shared = lanes == live ? edge : NULL;
            p->shared_row = row;
            take_parent(p, edge->provider, row, p->shared ? 0xff : lanes);
            left &= ~lanes;
        }
    }
}

KEEL_INLINE uint64_t with_block(uint64_t rows, unsigned block, unsigned lanes) {
    unsigned shift = block * KEEL_BLOCK_ROWS;
    return (rows & ~((uint64_t)0xff << shift)) | (uint64_t)lanes << shift;
}

/* Reads the columns that seldom change into sets of rows. */
static void read_flags(keel_node_chunk *nodes, const local_columns *in, unsigned blocks) {
    KEEL_EACH_BIT (block, blocks) {
        keel_f32x8 x = in->scale[block], y = in->scale[block + in->stride],
                   z = in->scale[block + 2 * in->stride];
        nodes->scaled =
            with_block(nodes->scaled, block, keel_signs8((x != 1) | (y != 1) | (z != 1)));
        nodes->flipped = with_block(nodes->flipped, block, keel_signs8((keel_i32x8)(x * y * z)));
        nodes->visible = with_block(nodes->visible, block, keel_signs8(in->visible[block] != 0));
    }
}

/* Puts each row's bone between it and its parent. Returns the lanes whose bones mirror. */
__attribute__((noinline)) static unsigned hang_on_bones(const keel_chunk *chunk, unsigned block,
                                                        const parents *above, local_columns in) {
    keel_block bones;
    unsigned mirrored = keel_bones_of_block(chunk, block, &bones);
    keel_f32x8 local[12], hung[12];
    local_transform(&in, block, local);
    keel_affine_lanes(keel_block_lanes(&bones), local, hung);
    keel_affine_lanes(keel_block_lanes(&above->transforms), hung,
                      keel_block_lanes(keel_block_now(chunk, block)));
    return mirrored;
}

static void compose(keel_chunk *chunk, unsigned blocks) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    local_columns in = {
        keel_chunk_column(chunk, KEEL_POSITION), keel_chunk_column(chunk, KEEL_ROTATION),
        keel_chunk_column(chunk, KEEL_SCALE), keel_chunk_column(chunk, KEEL_VISIBLE),
        .stride = chunk->capacity / KEEL_BLOCK_ROWS};
    if (chunk->fresh | chunk->changed[KEEL_SCALE] | chunk->changed[KEEL_VISIBLE])
        read_flags(nodes, &in, blocks);
    in.scaled = nodes->scaled & chunk->live;
    parents above = {0};
    uint64_t shown = nodes->shown, mirrored = nodes->mirrored;
    KEEL_EACH_BIT (block, blocks) {
        find_parents(&above, chunk, block);
        keel_f32x8 local[12];
        local_transform(&in, block, local);
        keel_affine_lanes(keel_block_lanes(&above.transforms), local,
                          keel_block_lanes(keel_block_now(chunk, block)));
        unsigned flipped = keel_block_rows(nodes->flipped, block);
        if (__builtin_expect(nodes->on_bones, 0))
            flipped ^= hang_on_bones(chunk, block, &above, in);
        mirrored = with_block(mirrored, block, flipped ^ above.mirrored);
        shown = with_block(shown, block, keel_block_rows(nodes->visible, block) & above.shown);
    }
    nodes->shown = shown;
    nodes->mirrored = mirrored;
}

const keel_transform_kernels KEEL_KERNELS(keel_transform) = {.compose = compose};
