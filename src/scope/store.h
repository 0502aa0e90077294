/* Writing a program's results into columns. */
#ifndef KEEL_SCOPE_STORE_H
#define KEEL_SCOPE_STORE_H

#include "base/simd.h"
#include "scope/layout.h"

/* Takes whole double turns off an angle, so one from -360 to 360 stays as it is. Adding and taking
 * away 1.5 * 2^52 rounds to a whole number, for a double and for a vector of them alike. */
#define KEEL_WRAP_DEGREES(angle) ((angle)-720 * (((angle) * (1.0 / 720) + 0x1.8p52) - 0x1.8p52))

/* Each takes `count` rows, a multiple of a block, and gives a set of rows. */
typedef struct keel_store_kernels {
    /* The rows whose size is not at most `limit`, NaN among them. */
    uint64_t (*beyond)(const keel_cell *from, size_t count, double limit);

    /* For each keel_storage: writes the `wanted` rows, and gives those that changed. A `step` of 0
     * reads the first four cells again for every four rows. */
    uint64_t (*store[3])(void *to, const keel_cell *from, size_t step, size_t count,
                         uint64_t wanted);
} keel_store_kernels;

KEEL_DECLARE_KERNELS(keel_store_kernels, keel_store);

/* Gives the cell its own copy of `text`, and returns whether that changed it. */
bool keel_store_text(keel_cell *cell, const char *text);

#endif
