#include "app/replay/tally.h"

typedef uint32_t words __attribute__((vector_size(KEEL_BLOCK_ROWS * sizeof(uint32_t))));

static inline words load(const void *at) {
    words loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

/* A product only carries bits upward, so two changes of sign would otherwise cancel. */
static inline words spread(words bits) { return bits ^ bits >> 16; }

static inline uint32_t total(words sums) {
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

static uint32_t floats(const void *column, const uint32_t *weights, size_t rows) {
    words sums = {0};
    for (size_t row = 0; row < rows; row += KEEL_BLOCK_ROWS)
        sums += spread(load((const float *)column + row)) * load(weights + row);
    return total(sums);
}

/* A NaN's sign and payload depend on the instruction that made it, so all count as one. */
static uint32_t doubles(const void *column, const uint32_t *weights, size_t rows) {
    words sums = {0};
    for (size_t row = 0; row < rows; row += KEEL_BLOCK_ROWS) {
        const double *at = (const double *)column + row;
        words first = load(at), second = load(at + KEEL_BLOCK_ROWS / 2);
        words low = __builtin_shufflevector(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
        words high = __builtin_shufflevector(first, second, 1, 3, 5, 7, 9, 11, 13, 15);
        words is_nan = (words)((high & 0x7ff80000) == 0x7ff80000);
        sums += spread((low * 3 + spread(high)) | is_nan) * load(weights + row);
    }
    return total(sums);
}

const keel_tally_kernels KEEL_KERNELS(keel_tally) = {floats, doubles};
