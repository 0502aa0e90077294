/* A ray against an animated node. */
#ifndef KEEL_SCENE_RAY_POSED_H
#define KEEL_SCENE_RAY_POSED_H

#include "scene/look.h"
#include "scene/ray/triangles.h"

/* What holds a look's model in any pose. */
keel_bounds keel_ray_bounds_of(const keel_look *look);

/* Poses the node as of the last tick, and tries each part. Its look has a puppet. */
void keel_ray_posed(const keel_look *look, uint32_t slot, const keel_affine *transform,
                    const keel_line *ray, keel_nearest *nearest);

#endif
