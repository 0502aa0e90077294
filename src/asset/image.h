/* Decoding and encoding image files. */
#ifndef KEEL_ASSET_IMAGE_H
#define KEEL_ASSET_IMAGE_H

#include <keel/asset.h>

#include "base/text.h"

enum { KEEL_MAX_IMAGE_SIDE = 16384 };

/* Whether an image of this size may be loaded. If not, says so. */
bool keel_image_check_size(uint32_t width, uint32_t height, const char *name, keel_location where,
                           keel_diag *diag);

/* The contents tell the format, except for TGA, which `name`'s extension tells. NULL, with a
 * message that has no location, if it cannot be decoded. */
keel_image *keel_image_decode(const keel_bytes *file, const char *name, keel_diag *diag);

/* Adds it to `png`. If that fails, SDL_GetError says why. */
bool keel_image_encode(const keel_image *image, keel_text *png);

#endif
