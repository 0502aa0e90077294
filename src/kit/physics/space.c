#include "kit/physics/space.h"

keel_axes keel_axes_of_turn(keel_turn turn) {
    double w = turn.w, x = turn.x, y = turn.y, z = turn.z;
    return (keel_axes){{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
                       {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
                       {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}};
}

/* Each row is the answer times one of its own components, so the longest is the most exact. */
keel_turn keel_turn_of_axes(const keel_axes *axes) {
    keel_v3 x = axes->x, y = axes->y, z = axes->z;
    const double rows[4][4] = {{1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                               {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                               {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
                               {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++) best = rows[i][i] > rows[best][best] ? i : best;
    const double *q = rows[best];
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (keel_turn){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
}

keel_axes keel_axes_of_degrees(keel_vec3 degrees) {
    keel_v3 angle = v3_scale(v3_of(degrees), KEEL_DEGREE);
    keel_v3 s = {sin(angle.x), sin(angle.y), sin(angle.z)};
    keel_v3 c = {cos(angle.x), cos(angle.y), cos(angle.z)};
    return (keel_axes){{c.y * c.z + s.y * s.x * s.z, c.x * s.z, c.y * s.x * s.z - s.y * c.z},
                       {s.y * s.x * c.z - c.y * s.z, c.x * c.z, s.y * s.z + c.y * s.x * c.z},
                       {s.y * c.x, -s.x, c.y * c.x}};
}

keel_vec3 keel_degrees_of_axes(const keel_axes *axes) {
    double level = sqrt(axes->z.x * axes->z.x + axes->z.z * axes->z.z);
    keel_v3 angle = {atan2(-axes->z.y, level), 0, 0};
    if (level > 1e-7) {
        angle.y = atan2(axes->z.x, axes->z.z);
        angle.z = atan2(axes->x.y, axes->y.y);
    } else { /* Facing straight up or down, the other two are the same turn. */
        angle.y = atan2(-axes->x.z, axes->x.x);
    }
    /* Adding zero turns -0 into 0. */
    return v3_floats(v3_add(v3_scale(angle, 1 / KEEL_DEGREE), (keel_v3){0}));
}

keel_axes keel_axes_squared(keel_v3 x, keel_v3 y) {
    y = v3_unit(y, v3_up(1));
    keel_v3 aside = fabs(y.x) < 0.9 ? (keel_v3){1, 0, 0} : v3_up(1);
    keel_v3 z = v3_cross(x, y);
    z = v3_unit(v3_within(z, 1e-12) ? v3_cross(aside, y) : z, aside);
    return (keel_axes){v3_cross(y, z), y, z};
}

static keel_v3 column(const keel_affine *transform, int index) {
    return (keel_v3){transform->rows[0][index], transform->rows[1][index],
                     transform->rows[2][index]};
}

keel_axes keel_columns_of(const keel_affine *transform) {
    return (keel_axes){column(transform, 0), column(transform, 1), column(transform, 2)};
}

keel_v3 keel_origin_of(const keel_affine *transform) { return column(transform, 3); }

static double determinant(const keel_axes *columns) {
    return v3_dot(columns->x, v3_cross(columns->y, columns->z));
}

keel_v3 keel_scale_of(const keel_axes *columns) {
    double sign = determinant(columns) < 0 ? -1 : 1;
    return (keel_v3){sign * v3_length(columns->x), v3_length(columns->y), v3_length(columns->z)};
}

keel_axes keel_inverse_of(const keel_axes *columns) {
    double by = 1 / determinant(columns);
    return (keel_axes){v3_scale(v3_cross(columns->y, columns->z), by),
                       v3_scale(v3_cross(columns->z, columns->x), by),
                       v3_scale(v3_cross(columns->x, columns->y), by)};
}
