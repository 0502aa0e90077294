/* A ray against axis-aligned boxes, four at a time. Rounding may let a near miss through, but never
 * loses a hit. */
#ifndef KEEL_SCENE_RAY_BOXES_H
#define KEEL_SCENE_RAY_BOXES_H

#include "asset/rig/matrix.h"

#include <math.h>

/* What rounding is allowed for, as a share of a coordinate. */
#define KEEL_BOX_SLACK 2e-6F

typedef struct keel_boxes {
    keel_f32x4 sides[2][3]; /* The least x, y and z, and then the greatest. */
} keel_boxes;

/* A line, as `origin + t * direction`. */
typedef struct keel_line {
    double origin[3], direction[3];
} keel_line;

typedef struct keel_box_probe {
    float inverse[3];
    float ahead[3], behind[3]; /* The origin, with the slack either way. */
    bool backward[3];
} keel_box_probe;

static inline keel_box_probe keel_box_probe_of(const keel_line *line) {
    const double *at = line->origin;
    double slack = (fabs(at[0]) + fabs(at[1]) + fabs(at[2])) * KEEL_BOX_SLACK;
    keel_box_probe probe;
    for (int axis = 0; axis < 3; axis++) {
        double step = line->direction[axis];
        probe.backward[axis] = signbit(step);
        probe.inverse[axis] = (float)(1 / step);
        probe.ahead[axis] = (float)(at[axis] + copysign(slack, step));
        probe.behind[axis] = (float)(at[axis] - copysign(slack, step));
    }
    return probe;
}

/* A bit for each box that the line is in for some t from 0 to `reach`, and where it enters. */
KEEL_INLINE unsigned keel_boxes_met(const keel_boxes *boxes, const keel_box_probe *probe,
                                    double reach, keel_f32x4 *entries) {
    keel_f32x4 enter = {0}, leave = enter + (float)reach;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        bool backward = probe->backward[axis];
        keel_f32x4 first = boxes->sides[backward][axis] - probe->ahead[axis];
        keel_f32x4 last = boxes->sides[!backward][axis] - probe->behind[axis];
        /* A line that lies in a side gives NaN there, for which these keep the second. */
        enter = keel_max4(first * probe->inverse[axis], enter);
        leave = keel_min4(last * probe->inverse[axis], leave);
    }
    *entries = enter * (1 - KEEL_BOX_SLACK);
    return keel_signs4(*entries <= leave);
}

#endif
