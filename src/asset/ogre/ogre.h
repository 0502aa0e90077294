/* OGRE's .mesh, with its .skeleton and .material files. */
#ifndef KEEL_ASSET_OGRE_OGRE_H
#define KEEL_ASSET_OGRE_OGRE_H

#include <keel/vfs.h>

extern const struct keel_decoder keel_ogre_decoder;

/* Writes a .mesh at the system path `out`, from a checked block with embedded textures. Its
 * skeleton, script and textures go beside it, under names that start with its name. If one cannot
 * be written, none is, and there is a message. */
bool keel_ogre_write(const keel_bytes *baked, const char *out, keel_diag *diag);

#endif
