/* Radiance's .hdr files. */
#ifndef KEEL_ASSET_RADIANCE_H
#define KEEL_ASSET_RADIANCE_H

#include <keel/asset.h>

bool keel_is_radiance(const keel_bytes *file);

/* Each pixel is three mantissas and their shared exponent, as in the file. NULL, with a message
 * that has no location, if it cannot be decoded. */
keel_image *keel_radiance_decode(const keel_bytes *file, const char *name, keel_diag *diag);

#endif
