/* Vector types for kernels, and sets of rows held as bits. */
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

KEEL_INLINE keel_f32x8 keel_abs8(keel_f32x8 x) { return (keel_f32x8)((keel_i32x8)x & INT32_MAX); }

KEEL_INLINE keel_f32x8 keel_select8(keel_i32x8 mask, keel_f32x8 yes, keel_f32x8 no) {
    return (keel_f32x8)(((keel_i32x8)yes & mask) | ((keel_i32x8)no & ~mask));
}

/* All ones in lane i where bit i is set. */
KEEL_INLINE keel_i32x8 keel_lanes8(unsigned bits) {
    return ((keel_i32x8){1, 2, 4, 8, 16, 32, 64, 128} & (int32_t)bits) != 0;
}

#endif
