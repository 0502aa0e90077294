/* Boxes round nodes, and cameras that frame them. */
#ifndef KEEL_EDITOR_VIEW_EXTENT_H
#define KEEL_EDITOR_VIEW_EXTENT_H

#include "scene/world.h"

#include <math.h>

#define KEEL_NO_BOUNDS \
    ((keel_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool keel_bounds_exist(keel_bounds bounds) { return bounds.min.x <= bounds.max.x; }

/* A point that is not finite is left out. */
void keel_bounds_take(keel_bounds *bounds, keel_vec3 point);

/* Corner i has the larger x if bit 0 is set, y for bit 1 and z for bit 2. */
keel_vec3 keel_bounds_corner(keel_bounds bounds, unsigned corner);

/* Round the models on and below a node, in the world or in the space that `space` takes to it. In a
 * crowd, it goes by the first few thousand. */
keel_bounds keel_bounds_below(keel_world *world, keel_node node, const keel_affine *space);

/* Moves the camera, without turning it, until the box fills a picture of this shape. */
keel_free_camera keel_camera_framing(keel_free_camera camera, keel_bounds bounds, float aspect);

/* A camera where the world's own is, that turns about what that one is looking at. */
keel_free_camera keel_camera_like_own(keel_world *world, keel_vec2 size);

#endif
