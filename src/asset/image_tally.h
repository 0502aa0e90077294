/* Adding up what images will take, from their headers, before any is decoded. */
#ifndef KEEL_ASSET_IMAGE_TALLY_H
#define KEEL_ASSET_IMAGE_TALLY_H

#include <keel/asset.h>

#include "base/map.h"

typedef struct keel_image_tally {
    const keel_assets *assets;
    const keel_vfs *vfs;
    uint64_t pixels;
    keel_map paths; /* Those that have been counted. */
} keel_image_tally;

/* These are false, with a message, if the image or the total is too large. One that is missing or
 * damaged counts as nothing: that is said when it is loaded. */
bool keel_image_tally_bytes(keel_image_tally *tally, const keel_bytes *file, const char *name,
                            keel_location where, keel_diag *diag);
bool keel_image_tally_path(keel_image_tally *tally, const char *path, keel_location where,
                           keel_diag *diag);

void keel_image_tally_free(keel_image_tally *tally);

#endif
