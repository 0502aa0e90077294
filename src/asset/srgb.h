/* The sRGB transfer function. Each clamps to [0, 1], and takes NaN as 0. */
#ifndef KEEL_ASSET_SRGB_H
#define KEEL_ASSET_SRGB_H

#include <math.h>

static inline float keel_saturate(float value) { return fminf(fmaxf(value, 0), 1); }

static inline float keel_srgb_encode(float linear) {
    linear = keel_saturate(linear);
    if (linear <= 0.0031308F) return 12.92F * linear;
    return (float)(1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static inline float keel_srgb_decode(float encoded) {
    encoded = keel_saturate(encoded);
    if (encoded <= 0.04045F) return encoded / 12.92F;
    return (float)pow((encoded + 0.055) / 1.055, 2.4);
}

#endif
