#include "kit/physics/sweep.h"

enum { MOST_ADVANCES = 16, MOST_SQUEEZES = 6 };

static void add_triangles(keel_physics *physics, uint32_t index, keel_v3 middle, keel_v3 half) {
    const keel_figure *figure = &keel_collider_at(physics, index)->figure;
    if (!figure->shell) return;
    const keel_axes *axes = &figure->axes;
    const keel_axes spans = {v3_abs(axes->x), v3_abs(axes->y), v3_abs(axes->z)};
    keel_aabb box =
        aabb_round(v3_into(axes, v3_sub(middle, figure->position)), v3_into(&spans, half));
    keel_indices *found = &physics->queue;
    found->count = 0;
    keel_bvh_in_box(&figure->shell->triangles, &box, found);
    for (size_t i = 0; i < found->count; i++) {
        KEEL_PUSH(physics->pieces, keel_piece_of_triangle(figure, found->items[i]));
        KEEL_LAST(physics->pieces).collider = index;
    }
}

void keel_pieces_gather(keel_physics *physics, const keel_collider *collider, double reach) {
    keel_v3 half = v3_add(collider->figure.half, v3_all(reach + KEEL_SKIN));
    keel_aabb box = aabb_round(collider->figure.position, half);
    keel_colliders_in_box(physics, &box);
    physics->pieces.count = 0;
    for (size_t i = 0; i < physics->near.count; i++) {
        uint32_t index = physics->near.items[i];
        const keel_collider *other = keel_collider_at(physics, index);
        if (!keel_can_touch(collider, other)) continue;
        if (other->figure.shape == KEEL_SOLID_MESH) {
            add_triangles(physics, index, collider->figure.position, half);
        } else {
            KEEL_PUSH(physics->pieces,
                      (keel_piece){&other->figure, .bounds = other->bounds, .collider = index});
        }
    }
}

/* Newton's method, which never overshoots because the gap is convex along the way. */
static keel_stop advance(const keel_piece *piece, keel_v3 from, keel_v3 half, keel_v3 way,
                         double margin) {
    keel_stop stop = {.collider = piece->collider};
    for (int i = 0; i < MOST_ADVANCES; i++) {
        stop.gap = keel_piece_capsule_gap(piece, v3_along(from, way, stop.share), half);
        double closing = -v3_dot(way, stop.gap.normal), room = stop.gap.distance - margin;
        if (closing < 1e-9 || room > closing * (1 - stop.share)) return stop;
        if (room < 1e-7) break;
        stop.share += room / closing;
    }
    stop.hit = true;
    return stop;
}

keel_stop keel_sweep(const keel_physics *physics, keel_v3 from, keel_v3 half, keel_v3 way) {
    keel_v3 padded = v3_add(half, v3_all(KEEL_SKIN));
    keel_aabb box = aabb_join(aabb_round(from, padded), aabb_round(v3_add(from, way), padded));
    keel_stop first = {.share = 1};
    double tie = 1e-5 / fmax(v3_length(way), 1e-5);
    for (size_t i = 0; i < physics->pieces.count; i++) {
        const keel_piece *piece = &physics->pieces.items[i];
        /* What it only grazes, such as the seam of two tiles, does not stop it. */
        if (!aabb_meet(&box, &piece->bounds) || !advance(piece, from, half, way, KEEL_SKIN / 2).hit)
            continue;
        keel_stop stop = advance(piece, from, half, way, KEEL_SKIN);
        /* The edge of a stair is its tread's as much as its riser's. */
        bool ties = first.hit && fabs(stop.share - first.share) < tie;
        if (stop.hit && (ties ? stop.gap.face.y > first.gap.face.y : stop.share < first.share))
            first = stop;
    }
    return first;
}

keel_v3 keel_squeeze_out(const keel_physics *physics, keel_v3 from, keel_v3 half) {
    for (int round = 0; round < MOST_SQUEEZES; round++) {
        keel_aabb box = aabb_round(from, v3_add(half, v3_all(KEEL_SKIN)));
        keel_gap deepest = {.distance = KEEL_SKIN / 2};
        for (size_t i = 0; i < physics->pieces.count; i++) {
            const keel_piece *piece = &physics->pieces.items[i];
            if (!aabb_meet(&box, &piece->bounds) ||
                keel_is_dynamic(keel_collider_at(physics, piece->collider)))
                continue;
            keel_gap gap = keel_piece_capsule_gap(piece, from, half);
            if (gap.distance < deepest.distance) deepest = gap;
        }
        if (v3_is_zero(deepest.normal)) break;
        from = v3_along(from, deepest.normal, KEEL_SKIN - deepest.distance);
    }
    return from;
}
