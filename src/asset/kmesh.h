/* `.kmesh`: a model block in a file. */
#ifndef KEEL_ASSET_KMESH_H
#define KEEL_ASSET_KMESH_H

#include <keel/asset.h>

/* Every keel_assets has it. It knows its files by their header, whatever they are named. */
extern const struct keel_decoder keel_kmesh_decoder;

/* A `.kmesh` file that needs no other: the block of `model`, which was loaded from `path` in `vfs`,
 * with its textures embedded. One that cannot be read stays a name. The caller releases it. NULL,
 * with a message, if it would be too large to load. */
keel_bytes *keel_kmesh_bake(const keel_model *model, const keel_vfs *vfs, const char *path,
                            keel_diag *diag);

#endif
