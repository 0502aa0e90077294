/* The built-in shapes. */
#ifndef KEEL_ASSET_SHAPE_H
#define KEEL_ASSET_SHAPE_H

#include <keel/asset.h>

enum { KEEL_SHAPE_COUNT = KEEL_SHAPE_PLANE + 1 };

keel_model *keel_shape_create(keel_shape shape);

/* The plane, cut into this many squares each way. */
keel_model *keel_grid_create(uint32_t segments);

#endif
