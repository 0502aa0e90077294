/* Viewing a model block as a keel_model. */
#ifndef KEEL_ASSET_MODEL_H
#define KEEL_ASSET_MODEL_H

#include "asset/block.h"

/* `bytes` has passed keel_block_check. `images` has one item, perhaps NULL, for each of the
 * block's. The model retains them and `bytes`, and copies `format`. */
keel_model *keel_model_create(const keel_bytes *bytes, const keel_image *const *images,
                              const char *format);

/* Finite numbers can still overflow when they are multiplied together, as a model is posed. */
bool keel_model_is_finite(const keel_model *model);

/* The block that a loaded model views, for its nodes, skins and keys. */
const keel_block *keel_model_block(const keel_model *model);

/* A part's mesh before it is skinned or morphed, with its deformer if it has either. */
const keel_mesh *keel_model_unposed(const keel_model *model, size_t part);

#endif
