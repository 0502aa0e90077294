#include "base/lanes.h"
#include "scope/store.h"

KEEL_INLINE keel_f64x4 load(const keel_cell *cells) { return *(const keel_f64x4 *)cells; }

KEEL_INLINE keel_f64x4 size_of(keel_f64x4 x) { return (keel_f64x4)((keel_i64x4)x & INT64_MAX); }

static uint64_t beyond(const keel_cell *from, size_t count, double limit) {
    keel_f64x4 sums[2] = {{0}};
    for (const keel_cell *at = from, *end = from + count; at < end; at += KEEL_BLOCK_ROWS) {
        sums[0] += size_of(load(at));
        sums[1] += size_of(load(at + 4));
    }
    if (keel_wide_signs4(sums[0] + sums[1] <= limit) == 0xf) return 0;
    uint64_t rows = 0;
    for (size_t i = 0; i < count; i += 4)
        rows |= (uint64_t)keel_wide_signs4(~(size_of(load(from + i)) <= limit)) << i;
    return rows;
}

/* Stores a block of rows, and gives those that changed. `rows` are the ones that are wanted. */
typedef unsigned block_store(void *to, keel_f64x4 low, keel_f64x4 high, unsigned rows);

KEEL_INLINE unsigned store_four_cells(keel_i64x4 *to, keel_i64x4 next, unsigned rows) {
    keel_i64x4 old = *to;
    if (rows != 0xf) next = old ^ ((old ^ next) & (((keel_i64x4){1, 2, 4, 8} & rows) != 0));
    *to = next;
    return keel_wide_signs4(next == old);
}

KEEL_INLINE unsigned store_cell_block(void *to, keel_f64x4 low, keel_f64x4 high, unsigned rows) {
    keel_i64x4 *cells = to;
    return 0xff ^ (store_four_cells(cells, (keel_i64x4)low, rows & 0xf) |
                   store_four_cells(cells + 1, (keel_i64x4)high, rows >> 4) << 4);
}

KEEL_INLINE unsigned store_float_block(void *to, keel_f64x4 low, keel_f64x4 high, unsigned rows) {
    keel_f32x8 *floats = to, old = *floats;
    keel_f32x8 next =
        __builtin_shufflevector(__builtin_convertvector(low, keel_f32x4),
                                __builtin_convertvector(high, keel_f32x4), 0, 1, 2, 3, 4, 5, 6, 7);
    if (rows != 0xff) next = keel_select8(keel_lanes8(rows), next, old);
    *floats = next;
    return keel_signs8(next != old);
}

KEEL_INLINE unsigned store_degree_block(void *to, keel_f64x4 low, keel_f64x4 high, unsigned rows) {
    return store_float_block(to, KEEL_WRAP_DEGREES(low), KEEL_WRAP_DEGREES(high), rows);
}

KEEL_INLINE uint64_t store_blocks(char *to, size_t item_size, block_store *store,
                                  const keel_cell *from, size_t step, size_t count,
                                  uint64_t wanted) {
    uint64_t changed = 0;
    if (wanted == UINT64_MAX && step) {
#pragma GCC unroll 8
        for (size_t i = 0; i < KEEL_CHUNK_ROWS; i += KEEL_BLOCK_ROWS)
            changed |= (uint64_t)store(to + i * item_size, load(from + i), load(from + i + 4), 0xff)
                       << i;
        return changed;
    }
    for (size_t i = 0; i < count; i += KEEL_BLOCK_ROWS, from += 2 * step) {
        unsigned rows = wanted >> i & 0xff;
        changed |= (uint64_t)store(to + i * item_size, load(from), load(from + step), rows) << i;
    }
    return changed;
}

static uint64_t store_cells(void *to, const keel_cell *from, size_t step, size_t count,
                            uint64_t wanted) {
    return store_blocks(to, sizeof(keel_cell), store_cell_block, from, step, count, wanted);
}

static uint64_t store_floats(void *to, const keel_cell *from, size_t step, size_t count,
                             uint64_t wanted) {
    return store_blocks(to, sizeof(float), store_float_block, from, step, count, wanted);
}

static uint64_t store_degrees(void *to, const keel_cell *from, size_t step, size_t count,
                              uint64_t wanted) {
    return store_blocks(to, sizeof(float), store_degree_block, from, step, count, wanted);
}

const keel_store_kernels KEEL_KERNELS(keel_store) = {
    .beyond = beyond,
    .store = {[KEEL_STORE_CELLS] = store_cells,
              [KEEL_STORE_FLOATS] = store_floats,
              [KEEL_STORE_DEGREES] = store_degrees},
};
