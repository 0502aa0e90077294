/* From position, rotation and scale to world transforms, a block of rows at a time. */
#include "scene/affine_lanes.h"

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
} local_columns;

KEEL_INLINE void local_transform(const local_columns *in, size_t block, keel_f32x8 *out) {
    size_t x = block, y = x + in->stride, z = y + in->stride;
    turn a = turn_of(in->rotation[x]), b = turn_of(in->rotation[y]), c = turn_of(in->rotation[z]);
    keel_f32x8 sin_sin = b.sin * a.sin, cos_sin = b.cos * a.sin;
    out[0] = (b.cos * c.cos + sin_sin * c.sin) * in->scale[x];
    out[1] = (sin_sin * c.cos - b.cos * c.sin) * in->scale[y];
    out[2] = b.sin * a.cos * in->scale[z];
    out[3] = in->position[x];
    out[4] = a.cos * c.sin * in->scale[x];
    out[5] = a.cos * c.cos * in->scale[y];
    out[6] = -a.sin * in->scale[z];
    out[7] = in->position[y];
    out[8] = (cos_sin * c.sin - b.sin * c.cos) * in->scale[x];
    out[9] = (b.sin * c.sin + cos_sin * c.cos) * in->scale[y];
    out[10] = b.cos * a.cos * in->scale[z];
    out[11] = in->position[z];
}

/* The parents of one block's rows. */
typedef struct {
    keel_block transforms;
    unsigned shown, mirrored;
    const keel_edge *shared; /* The edge to the one parent that fills every lane, if one does. */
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

static void spread_parent(parents *p, const keel_edge *edge) {
    unsigned row = keel_lowest(edge->sources);
    const float *from = parent_numbers(edge->provider, row);
    for (size_t k = 0; k < 12; k++)
        keel_block_lanes(&p->transforms)[k] = keel_splat8(from[k * KEEL_BLOCK_ROWS]);
    p->shown = p->mirrored = 0;
    p->shared = edge;
    take_parent_flags(p, edge->provider, row, 0xff);
}

static void gather_parents(parents *p, const keel_chunk *chunk, unsigned block) {
    const uint8_t *sources =
        keel_chunk_sources(chunk, KEEL_PARENT_IMPORT) + (size_t)block * KEEL_BLOCK_ROWS;
    *p = (parents){0};
    for (const keel_edge *edge = chunk->inputs[KEEL_PARENT_IMPORT]; edge;
         edge = edge->next_of_import) {
        KEEL_EACH_BIT (lane, keel_block_rows(edge->rows, block)) {
            const float *from = parent_numbers(edge->provider, sources[lane]);
            for (size_t k = 0; k < 12; k++)
                p->transforms.lanes[k][lane] = from[k * KEEL_BLOCK_ROWS];
            take_parent_flags(p, edge->provider, sources[lane], 1U << lane);
        }
    }
}

KEEL_INLINE void find_parents(parents *p, const keel_chunk *chunk, unsigned block) {
    uint64_t rows = chunk->live & (uint64_t)0xff << block * KEEL_BLOCK_ROWS;
    if (p->shared && !(rows & ~p->shared->rows)) return;
    for (const keel_edge *edge = chunk->inputs[KEEL_PARENT_IMPORT]; edge;
         edge = edge->next_of_import) {
        if (!(rows & ~edge->rows) && keel_is_single(edge->sources)) {
            spread_parent(p, edge);
            return;
        }
    }
    gather_parents(p, chunk, block);
}

KEEL_INLINE uint64_t with_block(uint64_t rows, unsigned block, unsigned lanes) {
    unsigned shift = block * KEEL_BLOCK_ROWS;
    return (rows & ~((uint64_t)0xff << shift)) | (uint64_t)lanes << shift;
}

static void compose(keel_chunk *chunk, unsigned blocks) {
    keel_node_chunk *nodes = keel_nodes_of(chunk);
    const local_columns in = {
        keel_chunk_column(chunk, KEEL_POSITION), keel_chunk_column(chunk, KEEL_ROTATION),
        keel_chunk_column(chunk, KEEL_SCALE), keel_chunk_column(chunk, KEEL_VISIBLE),
        chunk->capacity / KEEL_BLOCK_ROWS};
    parents above;
    above.shared = NULL;
    KEEL_EACH_BIT (block, blocks) {
        keel_f32x8 local[12];
        local_transform(&in, block, local);
        find_parents(&above, chunk, block);
        keel_affine_lanes(keel_block_lanes(&above.transforms), local,
                          keel_block_lanes(keel_block_now(chunk, block)));
        keel_f32x8 volume =
            in.scale[block] * in.scale[block + in.stride] * in.scale[block + 2 * in.stride];
        nodes->mirrored =
            with_block(nodes->mirrored, block, keel_signs8((keel_i32x8)volume) ^ above.mirrored);
        nodes->shown =
            with_block(nodes->shown, block, keel_signs8(in.visible[block] != 0) & above.shown);
    }
}

const keel_transform_kernels KEEL_KERNELS(keel_transform) = {.compose = compose};
