/* Arithmetic on a vector register of doubles. A lane's result does not depend on how many lanes
 * there are, and an instruction is named only where the portable form gives the same bits. */
#ifndef KEEL_EXPR_LANES_H
#define KEEL_EXPR_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef KEEL_BUILD_AVX2
#include <immintrin.h>
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), may_alias));
typedef uint64_t lane_bits __attribute__((vector_size(LANES * sizeof(double))));

#define SIGN_BIT 0x8000000000000000U
#define ALL_WHOLE 0x1p52 /* From here up, every double is a whole number. */

static inline lanes spread_bits(uint64_t bits) { return (lanes)((lane_bits){0} | bits); }

static inline lanes spread(double number) { return number - (lanes){0}; }

/* `mask` is a comparison's result. */
#define PICK(mask, yes, no) pick((lane_bits)(mask), (yes), (no))
#define TRUTH(mask) ((lanes)((lane_bits)(mask) & (lane_bits)spread(1)))

static inline lanes pick(lane_bits mask, lanes yes, lanes no) {
#ifdef KEEL_BUILD_AVX2
    return _mm256_blendv_pd(no, yes, (lanes)mask);
#else
    return (lanes)((mask & (lane_bits)yes) | (~mask & (lane_bits)no));
#endif
}

static inline bool any_lane(lane_bits mask) {
    uint64_t any = 0;
    for (int i = 0; i < LANES; i++) any |= mask[i];
    return any != 0;
}

static inline lanes lanes_abs(lanes x) { return (lanes)((lane_bits)x & ~SIGN_BIT); }

static inline lanes with_sign_of(lanes magnitude, lanes x) {
    return (lanes)((lane_bits)magnitude | ((lane_bits)x & SIGN_BIT));
}

static inline lanes lanes_floor(lanes x) {
#ifdef KEEL_BUILD_AVX2
    return _mm256_floor_pd(x);
#else
    lanes size = lanes_abs(x), nearest = with_sign_of(size + ALL_WHOLE - ALL_WHOLE, x);
    return PICK(size < ALL_WHOLE, nearest - TRUTH(nearest > x), x);
#endif
}

static inline lanes lanes_sqrt(lanes x) {
#ifdef KEEL_BUILD_AVX2
    return _mm256_sqrt_pd(x);
#else
    return (lanes){sqrt(x[0]), sqrt(x[1])};
#endif
}

static inline lanes lanes_round(lanes x) {
    lanes size = lanes_abs(x), whole = lanes_floor(size);
    return with_sign_of(whole + TRUTH(size - whole >= 0.5), x);
}

/* Just below a whole number the difference can round up to 1. */
static inline lanes lanes_fract(lanes x) {
    lanes fraction = x - lanes_floor(x);
    return PICK(fraction == 1, spread(1 - 0x1p-53), fraction);
}

/* Rounding can leave the remainder just outside its range, at either end. */
static inline lanes lanes_modulo(lanes x, lanes divisor) {
    lanes rest = x - lanes_floor(x / divisor) * divisor;
    rest = PICK(rest * with_sign_of(spread(1), divisor) < 0, rest + divisor, rest);
    return PICK(lanes_abs(rest) >= lanes_abs(divisor), spread(0), rest);
}

/* `x` is hashed by its value: both zeros are one number, and so are all NaNs. */
static inline lanes lanes_hash(lanes key, lanes x) {
    lane_bits bits = (lane_bits)(x + 0.0) & (lane_bits)(lanes_abs(x) <= INFINITY);
    bits ^= (lane_bits)key * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    bits ^= bits >> 32;
    return (lanes)(bits >> 12 | (lane_bits)spread(1)) - 1;
}

/* Keeps a NaN. */
static inline lanes lanes_within_one(lanes x) {
#ifdef KEEL_BUILD_AVX2
    return _mm256_max_pd(spread(-1), _mm256_min_pd(spread(1), x));
#else
    return PICK(lanes_abs(x) > 1, with_sign_of(spread(1), x), x);
#endif
}

/* Up to here, a count of half turns times either leading part of pi is exact. */
#define LARGEST_QUICK_ANGLE 3e9

/* Adding this rounds to a whole number, which is then in the sum's low bits. */
#define ROUNDER 0x1.8p52

/* sin(x - half_turns * pi), for a difference within a quarter turn of zero, negated where the
 * lowest bit of `odd` is set. The polynomial is a Chebyshev fit, good to the last bit or two. */
static inline lanes sine_near(lanes x, lanes half_turns, lanes odd) {
    lanes r = x - half_turns * 0x1.921fbp+1 - half_turns * 0x1.5110bp-21 -
              half_turns * 0x1.18469898cc517p-43;
    lanes z = r * r, z2 = z * z;
    lanes low = (-0.16666666666666666 + 0.008333333333333316 * z) +
                z2 * (-0.00019841269841254971 + 2.7557319219162273e-06 * z);
    lanes high = (-2.5052107616873647e-08 + 1.6058977304519656e-10 * z) +
                 z2 * (-7.643970043159376e-13 + 2.731441604451164e-15 * z);
    lanes sine = r + r * z * (low + z2 * z2 * high);
    return (lanes)((lane_bits)lanes_within_one(sine) ^ (lane_bits)odd << 63);
}

static inline lanes lanes_sin(lanes x) {
    lanes rounded = x * M_1_PI + ROUNDER;
    return sine_near(x, rounded - ROUNDER, rounded);
}

static inline lanes lanes_cos(lanes x) {
    lanes rounded = x * M_1_PI + 0.5 + ROUNDER;
    return sine_near(x, rounded - ROUNDER - 0.5, rounded);
}

#endif
