#include "asset/rig/curve.h"

#include "base/memory.h"

#include <math.h>

static float time_of(const keel_curve *curve, size_t key) {
    return curve->times[key * curve->time_stride];
}

/* Most clips have evenly spaced keys, so the first guess is right, and no node has to remember
 * where it was. */
keel_cursor keel_curve_seek(const keel_curve *curve, float time) {
    size_t low = 0, high = curve->count - 1;
    if (time >= time_of(curve, high)) return (keel_cursor){.key = high, .next = high};
    if (!(time >= time_of(curve, low))) return (keel_cursor){0};
    float guess = (time - time_of(curve, 0)) * curve->keys_per_second;
    size_t probe = KEEL_MIN(guess < (float)high ? (size_t)guess : high, high - 1);
    if (time_of(curve, probe) <= time && time < time_of(curve, probe + 1)) {
        low = probe;
        high = probe + 1;
    }
    while (high - low > 1) {
        probe = (low + high) / 2;
        *(time_of(curve, probe) <= time ? &low : &high) = probe;
    }
    float seconds = time_of(curve, high) - time_of(curve, low);
    return (keel_cursor){low, high, (time - time_of(curve, low)) / seconds, seconds};
}

static const float *slopes_into(const keel_curve *curve, size_t key) {
    return curve->slopes + key * 2 * curve->width;
}

KEEL_INLINE keel_f32x4 normalised(keel_f32x4 turn) {
    return turn / sqrtf(KEEL_MAX(keel_dot4(turn, turn), FLT_MIN));
}

static void sample_cubic(const keel_curve *curve, const keel_cursor *at, float *out) {
    const float *from = curve->values + at->key * curve->stride;
    const float *to = curve->values + at->next * curve->stride;
    const float *leaving = slopes_into(curve, at->key) + curve->width;
    const float *arriving = slopes_into(curve, at->next);
    float t = at->share, left = 1 - t, eased = t * t * (3 - 2 * t);
    for (size_t k = 0; k < curve->used; k++) {
        out[k] = from[k] + (to[k] - from[k]) * eased +
                 (leaving[k] * left - arriving[k] * t) * (t * left * at->seconds);
    }
    if (!curve->turns) return;
    keel_f32x4 turn = normalised(keel_load4(out));
    memcpy(out, &turn, sizeof turn);
}

KEEL_INLINE void sample_straight(const keel_curve *curve, const keel_cursor *at, float *out) {
    const float *from = curve->values + at->key * curve->stride;
    const float *to = curve->values + at->next * curve->stride;
    float share = curve->steps ? 0 : at->share;
    if (curve->used != 4) {
        for (size_t k = 0; k < curve->used; k++) out[k] = from[k] + (to[k] - from[k]) * share;
        return;
    }
    keel_f32x4 a = keel_load4(from), b = keel_load4(to);
    keel_f32x4 value = a + (b - a) * share;
    if (curve->turns && curve->cuts_across)
        value = normalised(a + (b * copysignf(1, keel_dot4(a, b)) - a) * share);
    else if (curve->turns)
        value = keel_slerp(a, b, share);
    memcpy(out, &value, sizeof value);
}

void keel_curves_sample(const keel_curve *curves, size_t count, float time, float *pose) {
    keel_cursor at = {0};
    for (const keel_curve *curve = curves; curve < curves + count; curve++) {
        if (!curve->same_times) at = keel_curve_seek(curve, time);
        if (curve->slopes)
            sample_cubic(curve, &at, pose + curve->target);
        else
            sample_straight(curve, &at, pose + curve->target);
    }
}

static void widen(float value, float *least, float *most) {
    *least = fminf(*least, value);
    *most = fmaxf(*most, value);
}

/* A cubic stays within its Bezier points, which lie a third of the way along its slopes. */
void keel_curve_range(const keel_curve *curve, size_t component, float *least, float *most) {
    for (size_t key = 0; key < curve->count; key++) {
        const float *value = curve->values + key * curve->stride + component;
        widen(*value, least, most);
        if (!curve->slopes || key + 1 == curve->count) continue;
        float third = (time_of(curve, key + 1) - time_of(curve, key)) / 3;
        widen(*value + slopes_into(curve, key)[curve->width + component] * third, least, most);
        widen(value[curve->stride] - slopes_into(curve, key + 1)[component] * third, least, most);
    }
}
