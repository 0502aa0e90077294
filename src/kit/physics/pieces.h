/* Convex pieces, and how far things are from them. ODE only says how deep things overlap, and a
 * character must stop before it does. */
#ifndef KEEL_KIT_PHYSICS_PIECES_H
#define KEEL_KIT_PHYSICS_PIECES_H

#include "kit/physics/ode.h"

/* A box, a sphere, a capsule, or one triangle of a mesh. */
typedef struct keel_piece {
    const keel_figure *figure;
    keel_v3 corners[3]; /* A triangle's, in the world. */
    keel_aabb bounds;
    uint32_t collider;
} keel_piece;

keel_piece keel_piece_of(const keel_figure *figure);

/* `first` is the index of its first corner in the figure's shell. */
keel_piece keel_piece_of_triangle(const keel_figure *figure, uint32_t first);

typedef struct keel_gap {
    double distance; /* Negative inside. */
    keel_v3 point;   /* The nearest on the piece. */
    keel_v3 normal;  /* The way out from there. */
    keel_v3 face;    /* The normal of the most level face that has that point. */
} keel_gap;

keel_gap keel_piece_gap(const keel_piece *piece, keel_v3 point);

/* The same for an upright capsule, whose `half` is as a figure's. */
keel_gap keel_piece_capsule_gap(const keel_piece *piece, keel_v3 middle, keel_v3 half);

/* Whether they touch, or `other` is inside `convex`. */
bool keel_figures_overlap(keel_ode *ode, const keel_figure *convex, const keel_figure *other);

#endif
