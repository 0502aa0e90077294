/* Decoding image files. */
#ifndef KEEL_ASSET_IMAGE_H
#define KEEL_ASSET_IMAGE_H

#include <keel/asset.h>

enum { KEEL_MAX_IMAGE_SIDE = 16384 };

/* The contents tell the format, except for TGA, which `name`'s extension tells. NULL, with a
 * message that has no location, if it cannot be decoded. */
keel_image *keel_image_decode(const keel_bytes *file, const char *name, keel_diag *diag);

#endif
