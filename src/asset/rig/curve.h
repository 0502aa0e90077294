/* Sampling a clip's curves where they lie in the model block. */
#ifndef KEEL_ASSET_RIG_CURVE_H
#define KEEL_ASSET_RIG_CURVE_H

#include "asset/rig/matrix.h"

typedef struct keel_curve {
    const float *times, *values, *slopes; /* `slopes` is NULL unless it is cubic. */
    uint32_t count;                       /* Of keys; never 0. */
    uint32_t time_stride, stride;         /* Floats from one key's time, or value, to the next's. */
    uint32_t width, used;                 /* Floats in a value, and how many a pose has room for. */
    size_t target;                        /* Where in a pose they go, in floats. */
    float keys_per_second;
    bool steps, turns, cuts_across; /* The last takes a turn by its chord, and not its arc. */
    bool same_times;                /* As the curve before it, whose cursor serves it too. */
} keel_curve;

/* A place between two keys, which are the same one beyond either end. */
typedef struct keel_cursor {
    size_t key, next;
    float share, seconds; /* Of the way from one to the other, and that way's length. */
} keel_cursor;

keel_cursor keel_curve_seek(const keel_curve *curve, float time);

/* Writes each curve's value at `time` into `pose`. The first and last keys hold beyond the ends. */
void keel_curves_sample(const keel_curve *curves, size_t count, float time, float *pose);

/* Holds all that one float of the curve's value comes to. */
void keel_curve_range(const keel_curve *curve, size_t component, float *least, float *most);

/* Between two unit quaternions at an even pace, the shorter way round. It sums the series for
 * sin(t a) / sin(a) in powers of cos(a) - 1, which gives the same bits with any C library, and
 * between neighbouring keys needs two or three terms. */
KEEL_INLINE keel_f32x4 keel_slerp(keel_f32x4 from, keel_f32x4 to, float share) {
    float cosine = keel_dot4(from, to), gap = __builtin_fabsf(cosine) - 1;
    keel_f32x4 shares = {1 - share, share, 0, 0}, squares = shares * shares;
    keel_f32x4 term = shares, sum = shares;
    float left = -gap / 2; /* More than the terms to come add up to. */
    for (int i = 1; left > 1e-7F; i++) {
        term *= (squares - (float)(i * i)) * (gap / (float)(i * (2 * i + 1)));
        sum += term;
        left *= -gap / 2;
    }
    return from * sum[0] + to * __builtin_copysignf(sum[1], cosine);
}

#endif
