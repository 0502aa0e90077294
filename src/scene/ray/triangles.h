/* A ray against the triangles of one placed mesh. */
#ifndef KEEL_SCENE_RAY_TRIANGLES_H
#define KEEL_SCENE_RAY_TRIANGLES_H

#include "scene/look.h"
#include "scene/ray/box_tree.h"

/* Of hits at one distance the lowest slot's is kept, and then the lowest part's and triangle's, so
 * the result does not depend on the order of the search. */
typedef struct keel_nearest {
    double distance; /* Starts as the ray's length. */
    uint32_t slot;   /* 0 until there is a hit. */
    uint64_t face;   /* The part, then the triangle. */
    double normal[3];
} keel_nearest;

typedef struct keel_ray_target {
    const keel_mesh *mesh;
    keel_box_tree **tree; /* Where to keep the mesh's, once it needs one. NULL makes none. */
    double to_world[3][4];
    bool double_sided;
    bool clockwise; /* Its vertices have been mirrored already. */
    uint32_t slot, part;
} keel_ray_target;

/* A part of the node at `slot`, placed by `inner` and then `outer`. */
keel_ray_target keel_ray_target_of(const keel_look_part *part, uint32_t slot,
                                   const keel_affine *outer, const keel_affine *inner);

/* `ray` is in the world, with a direction of unit length. The first goes by the mesh's bounds. */
bool keel_ray_may_meet(const keel_ray_target *target, const keel_line *ray, double reach);
void keel_ray_triangles(const keel_ray_target *target, const keel_line *ray, keel_nearest *nearest);

#endif
