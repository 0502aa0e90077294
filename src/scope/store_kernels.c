#include "base/lanes.h"
#include "scope/store.h"

KEEL_INLINE keel_f64x4 load(const keel_cell *cells) { return *(const keel_f64x4 *)cells; }

KEEL_INLINE keel_i64x4 within(keel_f64x4 x, double limit) {
    return (keel_f64x4)((keel_i64x4)x & INT64_MAX) <= limit;
}

static uint64_t beyond(const keel_cell *from, size_t count, double limit) {
    keel_i64x4 all = {-1, -1, -1, -1};
    for (size_t i = 0; i < count; i += 4) all &= within(load(from + i), limit);
    if (keel_wide_signs4(all) == 0xf) return 0;
    uint64_t rows = 0;
    for (size_t i = 0; i < count; i += 4) {
        rows |= (uint64_t)keel_wide_signs4(~within(load(from + i), limit)) << i;
    }
    return rows;
}

static uint64_t store_cells(void *to, const keel_cell *from, size_t step, size_t count,
                            uint64_t wanted) {
    keel_i64x4 *column = to;
    uint64_t changed = 0;
    for (size_t i = 0; i < count; i += 4, from += step, column++) {
        keel_i64x4 chosen = ((keel_i64x4){1, 2, 4, 8} & (int64_t)(wanted >> i & 0xf)) != 0;
        keel_i64x4 flips = (*column ^ (keel_i64x4)load(from)) & chosen;
        *column ^= flips;
        changed |= (uint64_t)keel_wide_signs4(flips != 0) << i;
    }
    return changed;
}

KEEL_INLINE keel_f32x4 narrow(const keel_cell *from, bool wraps) {
    keel_f64x4 wide = load(from);
    if (wraps) wide = KEEL_WRAP_DEGREES(wide);
    return __builtin_convertvector(wide, keel_f32x4);
}

KEEL_INLINE uint64_t store_narrowed(keel_f32x8 *column, const keel_cell *from, size_t step,
                                    size_t count, uint64_t wanted, bool wraps) {
    uint64_t changed = 0;
    for (size_t i = 0; i < count; i += 8, from += 2 * step, column++) {
        keel_f32x4 low = narrow(from, wraps), high = narrow(from + step, wraps);
        keel_f32x8 next = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
        unsigned rows = wanted >> i & 0xff;
        if (rows != 0xff) next = keel_select8(keel_lanes8(rows), next, *column);
        changed |= (uint64_t)keel_signs8(next != *column) << i;
        *column = next;
    }
    return changed;
}

static uint64_t store_floats(void *to, const keel_cell *from, size_t step, size_t count,
                             uint64_t wanted) {
    return store_narrowed(to, from, step, count, wanted, false);
}

static uint64_t store_degrees(void *to, const keel_cell *from, size_t step, size_t count,
                              uint64_t wanted) {
    return store_narrowed(to, from, step, count, wanted, true);
}

const keel_store_kernels KEEL_KERNELS(keel_store) = {
    .beyond = beyond,
    .store = {[KEEL_STORE_CELLS] = store_cells,
              [KEEL_STORE_FLOATS] = store_floats,
              [KEEL_STORE_DEGREES] = store_degrees},
};
