#include "kit/physics/pieces.h"

enum { HALVINGS = 24 };

keel_piece keel_piece_of(const keel_figure *figure) {
    return (keel_piece){.figure = figure, .bounds = keel_figure_bounds(figure)};
}

keel_piece keel_piece_of_triangle(const keel_figure *figure, uint32_t first) {
    keel_piece piece = {.figure = figure};
    keel_v3 *at = piece.corners;
    for (uint32_t i = 0; i < 3; i++)
        at[i] = keel_figure_point(figure, figure->shell->corners.items[first + i]);
    piece.bounds =
        (keel_aabb){v3_min(at[0], v3_min(at[1], at[2])), v3_max(at[0], v3_max(at[1], at[2]))};
    return piece;
}

static keel_gap gap_from(keel_v3 nearest, keel_v3 point, keel_v3 face) {
    keel_v3 out = v3_sub(point, nearest);
    return (keel_gap){v3_length(out), nearest, v3_unit(out, face), face};
}

static keel_gap box_gap(const keel_figure *box, keel_v3 point) {
    keel_v3 own = v3_into(&box->axes, v3_sub(point, box->position));
    keel_v3 beyond = v3_sub(v3_abs(own), box->half);
    const double excess[] = {beyond.x, beyond.y, beyond.z};
    const keel_v3 faces[] = {v3_scale(box->axes.x, copysign(1, own.x)),
                             v3_scale(box->axes.y, copysign(1, own.y)),
                             v3_scale(box->axes.z, copysign(1, own.z))};
    int best = 0;
    for (int i = 1; i < 3; i++) best = excess[i] > excess[best] ? i : best;
    if (excess[best] <= 0)
        return (keel_gap){excess[best], v3_along(point, faces[best], -excess[best]), faces[best],
                          faces[best]};
    for (int i = 0; i < 3; i++) best = excess[i] > 0 && faces[i].y > faces[best].y ? i : best;
    keel_v3 nearest = v3_max(v3_min(own, box->half), v3_scale(box->half, -1));
    return gap_from(keel_figure_point(box, nearest), point, faces[best]);
}

static keel_gap round_gap(const keel_figure *figure, keel_v3 point) {
    double radius = figure->half.x, reach = figure->half.y - radius;
    double along = v3_dot(figure->axes.y, v3_sub(point, figure->position));
    keel_v3 core = v3_along(figure->position, figure->axes.y, fmax(-reach, fmin(along, reach)));
    keel_gap gap = gap_from(core, point, figure->axes.x);
    return (keel_gap){gap.distance - radius, v3_along(core, gap.normal, radius), gap.normal,
                      gap.normal};
}

static keel_gap triangle_gap(const keel_v3 *corners, keel_v3 point) {
    keel_v3 normal =
        v3_unit(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])), v3_up(1));
    double height = v3_dot(normal, v3_sub(point, corners[0])), least = INFINITY;
    keel_v3 nearest = v3_along(point, normal, -height);
    for (int i = 0; i < 3; i++) {
        keel_v3 edge = v3_sub(corners[(i + 1) % 3], corners[i]), arm = v3_sub(point, corners[i]);
        if (v3_dot(v3_cross(edge, arm), normal) >= 0) continue;
        double share = fmax(0, fmin(v3_dot(arm, edge) / v3_dot(edge, edge), 1));
        keel_v3 out = v3_along(arm, edge, -share);
        if (v3_dot(out, out) >= least) continue;
        least = v3_dot(out, out);
        nearest = v3_sub(point, out);
    }
    return gap_from(nearest, point, v3_scale(normal, height < 0 ? -1 : 1));
}

keel_gap keel_piece_gap(const keel_piece *piece, keel_v3 point) {
    if (piece->figure->shape == KEEL_SOLID_MESH) return triangle_gap(piece->corners, point);
    if (piece->figure->shape == KEEL_SOLID_BOX) return box_gap(piece->figure, point);
    return round_gap(piece->figure, point);
}

/* Up the capsule's axis, the distance to a convex piece has one minimum, and its slope is the
 * normal's y. */
static keel_gap axis_gap(const keel_piece *piece, keel_v3 middle, double reach) {
    const double level = 1e-7;
    double low = -reach, high = reach;
    keel_gap gap = keel_piece_gap(piece, v3_add(middle, v3_up(low)));
    if (gap.normal.y > -level) return gap;
    gap = keel_piece_gap(piece, v3_add(middle, v3_up(high)));
    if (gap.normal.y < level) return gap;
    for (int i = 0; i < HALVINGS && fabs(gap.normal.y) > level; i++) {
        double between = (low + high) / 2;
        gap = keel_piece_gap(piece, v3_add(middle, v3_up(between)));
        *(gap.normal.y < 0 ? &low : &high) = between;
    }
    return gap;
}

keel_gap keel_piece_capsule_gap(const keel_piece *piece, keel_v3 middle, keel_v3 half) {
    keel_gap gap = axis_gap(piece, middle, half.y - half.x);
    gap.distance -= half.x;
    return gap;
}

bool keel_figures_overlap(keel_ode *ode, const keel_figure *convex, const keel_figure *other) {
    /* ODE finds no point where one is wholly inside the other, for some shapes. */
    keel_v3 point = other->position;
    if (other->shell && other->shell->corners.count)
        point = keel_figure_point(other, other->shell->corners.items[0]);
    if (keel_piece_gap(&(keel_piece){.figure = convex}, point).distance < 0) return true;
    keel_touch_point points[KEEL_MOST_POINTS];
    return keel_ode_collide(ode, convex, other, points) > 0;
}
