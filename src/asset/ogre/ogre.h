/* OGRE's .mesh, with its .skeleton and .material files. */
#ifndef KEEL_ASSET_OGRE_OGRE_H
#define KEEL_ASSET_OGRE_OGRE_H

#include <keel/vfs.h>

extern const struct keel_decoder keel_ogre_decoder;

/* The bytes of a .mesh for the system path `out`, from a checked block with embedded textures.
 * Its skeleton, script and textures are written beside `out`, under names that start with its
 * name. NULL, with a message, if one cannot be. */
keel_bytes *keel_ogre_write(const keel_bytes *baked, const char *out, keel_diag *diag);

#endif
