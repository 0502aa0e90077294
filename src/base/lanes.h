/* The vector layer. No other file names an instruction, and this one does so only where the
 * portable form gives the same bits. */
#ifndef KEEL_BASE_LANES_H
#define KEEL_BASE_LANES_H

#include "base/simd.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* These functions are all inlined, so how a wide vector would be passed does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
#define KEEL_INLINE static inline __attribute__((always_inline))

typedef double keel_f64x4 __attribute__((vector_size(32), may_alias));
typedef int64_t keel_i64x4 __attribute__((vector_size(32), may_alias));
typedef float keel_f32x4 __attribute__((vector_size(16), may_alias));
typedef int32_t keel_i32x4 __attribute__((vector_size(16), may_alias));
typedef float keel_f32x8 __attribute__((vector_size(32), may_alias, aligned(32)));
typedef int32_t keel_i32x8 __attribute__((vector_size(32), may_alias, aligned(32)));
typedef uint32_t keel_u32x8 __attribute__((vector_size(32), may_alias, aligned(32)));

/* These two need no alignment. */
KEEL_INLINE keel_f32x8 keel_load8(const void *floats) {
    keel_f32x8 loaded;
    __builtin_memcpy(&loaded, floats, sizeof loaded);
    return loaded;
}

KEEL_INLINE void keel_store8(void *floats, keel_f32x8 lanes) {
    __builtin_memcpy(floats, &lanes, sizeof lanes);
}

KEEL_INLINE keel_f32x8 keel_splat8(float x) { return (keel_f32x8){x, x, x, x, x, x, x, x}; }

/* Bit i is the sign of lane i, which a comparison sets where it is true. */
KEEL_INLINE unsigned keel_signs4(keel_i32x4 lanes) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)lanes);
#else
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; i++) bits |= (unsigned)(lanes[i] < 0) << i;
    return bits;
#endif
}

KEEL_INLINE unsigned keel_signs8(keel_i32x8 lanes) {
#ifdef __AVX__
    return (unsigned)_mm256_movemask_ps((__m256)lanes);
#else
    return keel_signs4(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3)) |
           keel_signs4(__builtin_shufflevector(lanes, lanes, 4, 5, 6, 7)) << 4;
#endif
}

KEEL_INLINE unsigned keel_wide_signs4(keel_i64x4 lanes) {
#ifdef __AVX__
    return (unsigned)_mm256_movemask_pd((__m256d)lanes);
#else
    keel_i32x8 halves = (keel_i32x8)lanes;
    return keel_signs4(__builtin_shufflevector(halves, halves, 1, 3, 5, 7));
#endif
}

KEEL_INLINE keel_f32x4 keel_abs4(keel_f32x4 v) { return (keel_f32x4)((keel_i32x4)v & INT32_MAX); }

KEEL_INLINE keel_f32x4 keel_min4(keel_f32x4 a, keel_f32x4 b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return (keel_f32x4)(((keel_i32x4)a & (a < b)) | ((keel_i32x4)b & ~(a < b)));
#endif
}

KEEL_INLINE keel_f32x4 keel_max4(keel_f32x4 a, keel_f32x4 b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return (keel_f32x4)(((keel_i32x4)a & (a > b)) | ((keel_i32x4)b & ~(a > b)));
#endif
}

KEEL_INLINE keel_f32x8 keel_abs8(keel_f32x8 x) { return (keel_f32x8)((keel_i32x8)x & INT32_MAX); }

KEEL_INLINE keel_f32x8 keel_select8(keel_i32x8 mask, keel_f32x8 yes, keel_f32x8 no) {
    return (keel_f32x8)(((keel_i32x8)yes & mask) | ((keel_i32x8)no & ~mask));
}

/* All ones in lane i where bit i is set. */
KEEL_INLINE keel_i32x8 keel_lanes8(unsigned bits) {
    return ((keel_i32x8){1, 2, 4, 8, 16, 32, 64, 128} & (int32_t)bits) != 0;
}

/* gcc would compare a vector that is wider than a register one lane at a time. */
KEEL_INLINE keel_i32x8 keel_less8(keel_f32x8 a, keel_f32x8 b) {
#ifdef __AVX__
    return a < b;
#else
    union {
        keel_f32x8 whole;
        keel_f32x4 half[2];
    } left = {a}, right = {b};
    for (int i = 0; i < 2; i++) left.half[i] = (keel_f32x4)(left.half[i] < right.half[i]);
    return (keel_i32x8)left.whole;
#endif
}

/* Where either is NaN, these two give `kept`. */
KEEL_INLINE keel_f32x8 keel_min8(keel_f32x8 x, keel_f32x8 kept) {
#ifdef __AVX__
    return _mm256_min_ps(x, kept);
#else
    return keel_select8(keel_less8(x, kept), x, kept);
#endif
}

KEEL_INLINE keel_f32x8 keel_max8(keel_f32x8 x, keel_f32x8 kept) {
#ifdef __AVX__
    return _mm256_max_ps(x, kept);
#else
    return keel_select8(keel_less8(kept, x), x, kept);
#endif
}

/* Transposes each half of four vectors: out[i] is their lanes i, and then their lanes i + 4. */
KEEL_INLINE void keel_transpose8(const keel_f32x8 *in, keel_f32x8 *out) {
    keel_f32x8 a = __builtin_shufflevector(in[0], in[1], 0, 8, 1, 9, 4, 12, 5, 13);
    keel_f32x8 b = __builtin_shufflevector(in[0], in[1], 2, 10, 3, 11, 6, 14, 7, 15);
    keel_f32x8 c = __builtin_shufflevector(in[2], in[3], 0, 8, 1, 9, 4, 12, 5, 13);
    keel_f32x8 d = __builtin_shufflevector(in[2], in[3], 2, 10, 3, 11, 6, 14, 7, 15);
    out[0] = __builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13);
    out[1] = __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15);
    out[2] = __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13);
    out[3] = __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15);
}

KEEL_INLINE keel_f32x8 keel_join8(keel_f32x4 low, keel_f32x4 high) {
#ifdef __AVX__
    return _mm256_set_m128(high, low);
#else
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#endif
}

KEEL_INLINE keel_f32x8 keel_sqrt8(keel_f32x8 x) {
#ifdef __AVX__
    return _mm256_sqrt_ps(x);
#else
    for (int i = 0; i < 8; i++) x[i] = __builtin_sqrtf(x[i]);
    return x;
#endif
}

/* The first halves of two vectors, and their second halves. */
KEEL_INLINE keel_f32x8 keel_lows8(keel_f32x8 a, keel_f32x8 b) {
    return __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
}

KEEL_INLINE keel_f32x8 keel_highs8(keel_f32x8 a, keel_f32x8 b) {
    return __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
}

/* A register of doubles, as wide as the instruction set has. A lane's result does not depend on how
 * many there are. */
#ifdef __AVX__
enum { KEEL_DOUBLES = 4 };
#else
enum { KEEL_DOUBLES = 2 };
#endif

typedef double keel_doubles __attribute__((vector_size(KEEL_DOUBLES * sizeof(double)), may_alias));
typedef uint64_t keel_double_bits __attribute__((vector_size(KEEL_DOUBLES * sizeof(double))));

KEEL_INLINE keel_doubles keel_spread(double number) { return number - (keel_doubles){0}; }

KEEL_INLINE keel_doubles keel_doubles_abs(keel_doubles x) {
    return (keel_doubles)((keel_double_bits)x & INT64_MAX);
}

KEEL_INLINE keel_doubles keel_with_sign_of(keel_doubles magnitude, keel_doubles x) {
    return (keel_doubles)((keel_double_bits)magnitude |
                          ((keel_double_bits)x & ~(uint64_t)INT64_MAX));
}

/* `mask` is a comparison's result. */
KEEL_INLINE keel_doubles keel_doubles_pick(keel_double_bits mask, keel_doubles yes,
                                           keel_doubles no) {
#ifdef __AVX__
    return _mm256_blendv_pd(no, yes, (keel_doubles)mask);
#else
    return (keel_doubles)((mask & (keel_double_bits)yes) | (~mask & (keel_double_bits)no));
#endif
}

KEEL_INLINE bool keel_doubles_any(keel_double_bits mask) {
#ifdef __AVX__
    return _mm256_movemask_pd((keel_doubles)mask) != 0;
#else
    return (mask[0] | mask[1]) != 0;
#endif
}

KEEL_INLINE keel_doubles keel_doubles_floor(keel_doubles x) {
#ifdef __AVX__
    return _mm256_floor_pd(x);
#else
    const double all_whole = 0x1p52;
    keel_doubles size = keel_doubles_abs(x);
    keel_doubles nearest = keel_with_sign_of(size + all_whole - all_whole, x);
    keel_doubles below = keel_doubles_pick((keel_double_bits)(nearest > x), nearest - 1, nearest);
    return keel_doubles_pick((keel_double_bits)(size < all_whole), below, x);
#endif
}

KEEL_INLINE keel_doubles keel_doubles_sqrt(keel_doubles x) {
#ifdef __AVX__
    return _mm256_sqrt_pd(x);
#else
    return (keel_doubles){__builtin_sqrt(x[0]), __builtin_sqrt(x[1])};
#endif
}

/* Keeps a NaN. */
KEEL_INLINE keel_doubles keel_doubles_within_one(keel_doubles x) {
#ifdef __AVX__
    return _mm256_max_pd(keel_spread(-1), _mm256_min_pd(keel_spread(1), x));
#else
    return keel_doubles_pick((keel_double_bits)(keel_doubles_abs(x) > 1),
                             keel_with_sign_of(keel_spread(1), x), x);
#endif
}

#endif
