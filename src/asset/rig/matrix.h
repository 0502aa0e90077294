/* Affine transforms by columns, a vector instruction to a column. */
#ifndef KEEL_ASSET_RIG_MATRIX_H
#define KEEL_ASSET_RIG_MATRIX_H

#include "base/lanes.h"
#include <keel/asset.h>

#include <float.h>
#include <string.h>

/* The fourth lane of each is 0. */
typedef struct keel_matrix {
    keel_f32x4 x, y, z, origin;
} keel_matrix;

typedef struct keel_box {
    keel_f32x4 center, half;
} keel_box;

typedef struct keel_extent {
    keel_f32x4 min, max;
} keel_extent;

#define KEEL_NO_EXTENT \
    ((keel_extent){{FLT_MAX, FLT_MAX, FLT_MAX, 0}, {-FLT_MAX, -FLT_MAX, -FLT_MAX, 0}})

KEEL_INLINE keel_f32x4 keel_load4(const void *floats) {
    keel_f32x4 loaded;
    memcpy(&loaded, floats, sizeof loaded);
    return loaded;
}

KEEL_INLINE keel_f32x4 keel_from3(keel_vec3 v) { return (keel_f32x4){v.x, v.y, v.z, 0}; }

KEEL_INLINE float keel_dot4(keel_f32x4 a, keel_f32x4 b) {
    keel_f32x4 products = a * b;
    products += __builtin_shufflevector(products, products, 2, 3, 0, 1);
    return products[0] + products[1];
}

KEEL_INLINE keel_f32x4 keel_matrix_turn(const keel_matrix *m, keel_f32x4 v) {
    return m->x * v[0] + m->y * v[1] + m->z * v[2];
}

/* `inner` first, then `outer`. */
KEEL_INLINE keel_matrix keel_matrix_compose(const keel_matrix *outer, const keel_matrix *inner) {
    return (keel_matrix){keel_matrix_turn(outer, inner->x), keel_matrix_turn(outer, inner->y),
                         keel_matrix_turn(outer, inner->z),
                         keel_matrix_turn(outer, inner->origin) + outer->origin};
}

KEEL_INLINE keel_matrix keel_matrix_of(const keel_affine *affine) {
    const float(*m)[4] = affine->rows;
    return (keel_matrix){{m[0][0], m[1][0], m[2][0], 0},
                         {m[0][1], m[1][1], m[2][1], 0},
                         {m[0][2], m[1][2], m[2][2], 0},
                         {m[0][3], m[1][3], m[2][3], 0}};
}

/* Writes the twelve floats of a keel_affine. */
KEEL_INLINE void keel_matrix_store(const keel_matrix *m, void *rows) {
    keel_f32x4 a = __builtin_shufflevector(m->x, m->y, 0, 4, 1, 5);
    keel_f32x4 b = __builtin_shufflevector(m->z, m->origin, 0, 4, 1, 5);
    keel_f32x4 c = __builtin_shufflevector(m->x, m->y, 2, 6, 3, 7);
    keel_f32x4 d = __builtin_shufflevector(m->z, m->origin, 2, 6, 3, 7);
    const keel_f32x4 turned[] = {__builtin_shufflevector(a, b, 0, 1, 4, 5),
                                 __builtin_shufflevector(a, b, 2, 3, 6, 7),
                                 __builtin_shufflevector(c, d, 0, 1, 4, 5)};
    memcpy(rows, turned, sizeof turned);
}

KEEL_INLINE bool keel_matrix_mirrors(const keel_matrix *m) {
    keel_f32x4 y = m->y, z = m->z;
    keel_f32x4 across = {y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2],
                         y[0] * z[1] - y[1] * z[0], 0};
    return keel_dot4(m->x, across) < 0;
}

/* The upright box round a moved one. */
KEEL_INLINE keel_box keel_box_move(const keel_matrix *m, keel_box box) {
    return (keel_box){keel_matrix_turn(m, box.center) + m->origin,
                      keel_abs4(m->x) * box.half[0] + keel_abs4(m->y) * box.half[1] +
                          keel_abs4(m->z) * box.half[2]};
}

KEEL_INLINE void keel_extent_add(keel_extent *extent, keel_box box) {
    extent->min = keel_min4(extent->min, box.center - box.half);
    extent->max = keel_max4(extent->max, box.center + box.half);
}

KEEL_INLINE keel_box keel_box_of(keel_extent extent) {
    return (keel_box){(extent.min + extent.max) * 0.5F, (extent.max - extent.min) * 0.5F};
}

#endif
