/* The language's arithmetic, on a vector register of doubles. */
#ifndef KEEL_EXPR_LANES_H
#define KEEL_EXPR_LANES_H

#include "base/lanes.h"

#include <math.h>

typedef keel_doubles lanes;
typedef keel_double_bits lane_bits;

#define ALL_WHOLE 0x1p52 /* From here up, every double is a whole number. */

/* `mask` is a comparison's result. */
#define PICK(mask, yes, no) keel_doubles_pick((lane_bits)(mask), (yes), (no))
#define TRUTH(mask) ((lanes)((lane_bits)(mask) & (lane_bits)keel_spread(1)))

static inline lanes lanes_round(lanes x) {
    lanes size = keel_doubles_abs(x), whole = keel_doubles_floor(size);
    return keel_with_sign_of(whole + TRUTH(size - whole >= 0.5), x);
}

/* Just below a whole number the difference can round up to 1. */
static inline lanes lanes_fract(lanes x) {
    lanes fraction = x - keel_doubles_floor(x);
    return PICK(fraction == 1, keel_spread(1 - 0x1p-53), fraction);
}

/* Rounding can leave the remainder just outside its range, at either end. */
static inline lanes lanes_modulo(lanes x, lanes divisor) {
    lanes rest = x - keel_doubles_floor(x / divisor) * divisor;
    rest = PICK(rest * keel_with_sign_of(keel_spread(1), divisor) < 0, rest + divisor, rest);
    return PICK(keel_doubles_abs(rest) >= keel_doubles_abs(divisor), keel_spread(0), rest);
}

/* `x` is hashed by its value: both zeros are one number, and so are all NaNs. */
static inline lanes lanes_hash(lanes key, lanes x) {
    lane_bits bits = (lane_bits)(x + 0.0) & (lane_bits)(keel_doubles_abs(x) <= INFINITY);
    bits ^= (lane_bits)key * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    bits ^= bits >> 32;
    return (lanes)(bits >> 12 | (lane_bits)keel_spread(1)) - 1;
}

/* Up to here, a count of half turns times either leading part of pi is exact. */
#define LARGEST_QUICK_ANGLE 3e9

/* Adding this rounds to a whole number, which is then in the sum's low bits. */
#define ROUNDER 0x1.8p52

/* x - half_turns * pi, negated where the lowest bit of `odd` is set. */
static inline lanes less_half_turns(lanes x, lanes half_turns, lanes odd) {
    lanes rest = x - half_turns * 0x1.921fbp+1 - half_turns * 0x1.5110bp-21 -
                 half_turns * 0x1.18469898cc517p-43;
    return (lanes)((lane_bits)rest ^ (lane_bits)odd << 63);
}

/* The angle within a quarter turn of zero whose sine is that of `x`, or its cosine. */
static inline lanes angle_for_sin(lanes x) {
    lanes rounded = x * M_1_PI + ROUNDER;
    return less_half_turns(x, rounded - ROUNDER, rounded);
}

static inline lanes angle_for_cos(lanes x) {
    lanes rounded = x * M_1_PI + 0.5 + ROUNDER;
    return less_half_turns(x, rounded - ROUNDER - 0.5, rounded);
}

/* The sine of such an angle: a Chebyshev fit, good to the last bit or two. */
static inline lanes sine_near_zero(lanes r) {
    lanes z = r * r, z2 = z * z;
    lanes low = (-0.16666666666666666 + 0.008333333333333316 * z) +
                z2 * (-0.00019841269841254971 + 2.7557319219162273e-06 * z);
    lanes high = (-2.5052107616873647e-08 + 1.6058977304519656e-10 * z) +
                 z2 * (-7.643970043159376e-13 + 2.731441604451164e-15 * z);
    return keel_doubles_within_one(r + r * z * (low + z2 * z2 * high));
}

#endif
