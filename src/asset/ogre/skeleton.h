/* An OGRE .skeleton, as a block's nodes, joints and clips. */
#ifndef KEEL_ASSET_OGRE_SKELETON_H
#define KEEL_ASSET_OGRE_SKELETON_H

#include "asset/builder.h"

enum { KEEL_OGRE_MAX_BONES = 4096 };

/* Adds the bones below node 0, and the clips. A bone's handle is its place in `joints`. Returns
 * what is wrong, as text in `arena`, having added nothing; or NULL. */
const char *keel_ogre_add_skeleton(keel_builder *builder, const keel_bytes *file, keel_arena *arena,
                                   keel_span *joints);

#endif
