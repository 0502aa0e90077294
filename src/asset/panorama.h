/* Making panoramas, from files or from nothing. The caller releases each. */
#ifndef KEEL_ASSET_PANORAMA_H
#define KEEL_ASSET_PANORAMA_H

#include <keel/asset.h>

#include "base/lanes.h"

enum { KEEL_PANORAMA_LEAST_WIDTH = 512, KEEL_PANORAMA_MOST_WIDTH = 4096 };

/* The direction that a place in a panorama shows; (0, 0) is its top left, and (1, 1) the end. */
keel_vec3 keel_panorama_direction(float across, float down);

/* `light` is linear RGB, `width` by half that, and is used up as scratch space. `width` is a power
 * of two within the limits above. */
keel_panorama *keel_panorama_create(keel_f32x4 *light, uint32_t width);

/* From an ordinary image or a Radiance file. NULL, with a message that has no location. */
keel_panorama *keel_panorama_decode(const keel_bytes *file, const char *name, keel_diag *diag);

/* A grey room with soft lamps, to show a model in. */
keel_panorama *keel_panorama_studio(void);

/* As keel_assets_image. */
const keel_panorama *keel_assets_panorama(keel_assets *assets, const char *path,
                                          keel_location where, keel_diag *diag);

#endif
