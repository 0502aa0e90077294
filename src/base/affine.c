#include <keel/base.h>

#include <math.h>

static float apply_row(const float *row, keel_vec3 p) {
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

keel_vec3 keel_affine_apply(const keel_affine *transform, keel_vec3 point) {
    return (keel_vec3){apply_row(transform->rows[0], point), apply_row(transform->rows[1], point),
                       apply_row(transform->rows[2], point)};
}

static double volume(const double *a, const double *b, const double *c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* By Cramer's rule. */
bool keel_affine_undo(const keel_affine *transform, keel_vec3 image, keel_vec3 *point) {
    const float(*m)[4] = transform->rows;
    const double x[] = {m[0][0], m[1][0], m[2][0]}, y[] = {m[0][1], m[1][1], m[2][1]};
    const double z[] = {m[0][2], m[1][2], m[2][2]};
    const double to[] = {image.x - m[0][3], image.y - m[1][3], image.z - m[2][3]};
    double whole = volume(x, y, z);
    if (whole == 0) return false;
    keel_vec3 found = {(float)(volume(to, y, z) / whole), (float)(volume(x, to, z) / whole),
                       (float)(volume(x, y, to) / whole)};
    if (!isfinite(found.x) || !isfinite(found.y) || !isfinite(found.z)) return false;
    if (point) *point = found;
    return true;
}
