/* Sets of up to 64 small numbers, held as bits. */
#ifndef KEEL_BASE_BITS_H
#define KEEL_BASE_BITS_H

#include <keel/base.h>

static inline uint64_t keel_bit(size_t index) { return (uint64_t)1 << index; }

/* These two need a set that is not empty. */
static inline unsigned keel_lowest(uint64_t set) { return (unsigned)__builtin_ctzll(set); }
static inline unsigned keel_highest(uint64_t set) { return 63 - (unsigned)__builtin_clzll(set); }

/* The compiler's own is a call, unless it may assume the instruction. */
static inline unsigned keel_count_bits(uint64_t set) {
    set -= set >> 1 & 0x5555555555555555U;
    set = (set & 0x3333333333333333U) + (set >> 2 & 0x3333333333333333U);
    return (unsigned)(((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

static inline bool keel_is_single(uint64_t set) { return (set & (set - 1)) == 0; }

/* Runs the statement after it with `index` as each member of `set`, from the lowest. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here. */
#define KEEL_EACH_BIT(index, set)                                                           \
    for (uint64_t index##_left = (set); index##_left; index##_left = 0)                     \
        for (unsigned index = 0; index##_left && (index = keel_lowest(index##_left), true); \
             index##_left &= index##_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
