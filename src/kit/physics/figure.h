/* A figure is a shape at a place in the world. */
#ifndef KEEL_KIT_PHYSICS_FIGURE_H
#define KEEL_KIT_PHYSICS_FIGURE_H

#include <keel/kit/physics.h>

#include "kit/physics/bvh.h"

/* A model's triangles, stretched, about the middle of its bounds. Counted. */
typedef struct keel_shell {
    const keel_model *model;
    KEEL_ARRAY(keel_v3) corners; /* Three for each triangle. */
    keel_bvh triangles;
    struct keel_ode_mesh *ode;
} keel_shell;

keel_shell *keel_shell_create(const keel_model *model, keel_v3 stretch);

typedef struct keel_figure {
    keel_solid_shape shape; /* Never auto. A capsule lies along its own Y. */
    keel_v3 half;           /* Of its bounds, in its own axes. A round one's x is its radius. */
    keel_v3 position;
    keel_turn turn;
    keel_axes axes;    /* Of `turn`. */
    keel_shell *shell; /* A mesh's. */
} keel_figure;

/* The `half` of such a shape, when it is fitted to a box with this one. */
keel_v3 keel_half_fitted(keel_solid_shape shape, keel_v3 half);

keel_aabb keel_figure_bounds(const keel_figure *figure);

/* Its moments of inertia about its own axes, for each kilogram. */
keel_v3 keel_figure_inertia(const keel_figure *figure);

static inline keel_v3 keel_figure_point(const keel_figure *figure, keel_v3 own) {
    return v3_add(figure->position, v3_out_of(&figure->axes, own));
}

#endif
