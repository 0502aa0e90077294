/* The built-in shapes. */
#ifndef KEEL_ASSET_SHAPE_H
#define KEEL_ASSET_SHAPE_H

#include <keel/asset.h>

enum { KEEL_SHAPE_COUNT = KEEL_SHAPE_PLANE + 1, KEEL_MAX_SEGMENTS = 512 };

keel_model *keel_shape_create(keel_shape shape);

/* A round shape with this many sides, or the plane with this many squares each way. */
keel_model *keel_cut_shape_create(keel_shape shape, uint32_t segments);

#endif
