/* Placing a block's meshes in the pose that its nodes are stored in. */
#ifndef KEEL_ASSET_POSE_H
#define KEEL_ASSET_POSE_H

#include "asset/block.h"

/* The transform from each node to the model. The caller frees it. */
keel_affine *keel_pose_nodes(const keel_block *block);

/* Fills `out` with the mesh's vertices, its morph targets added at their default weights. */
void keel_pose_morphs(const keel_block *block, const keel_block_mesh *mesh, keel_vertex *out);

/* Writes a skinned mesh's posed vertices to `out`, and returns the transform from them to the
 * model. Vertices that no joint moves follow `node`. */
keel_affine keel_pose_skin(const keel_block *block, const keel_block_mesh *mesh,
                           const keel_affine *worlds, uint32_t node, keel_vertex *out);

keel_bounds keel_bounds_of_vertices(const keel_vertex *vertices, size_t count);

/* The box round all the parts; {0} if there are none. */
keel_bounds keel_bounds_of_parts(const keel_model_part *parts, size_t count);

#endif
