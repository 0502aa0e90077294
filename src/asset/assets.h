/* What tools ask of the cache of assets. */
#ifndef KEEL_ASSET_ASSETS_H
#define KEEL_ASSET_ASSETS_H

#include <keel/asset.h>

/* The image at a normal path if it has been loaded, or NULL. It is not retained. */
const keel_image *keel_assets_loaded_image(const keel_assets *assets, const char *path);

/* As keel_assets_shape, with a model config's `segments`. */
const keel_model *keel_assets_cut_shape(keel_assets *assets, keel_shape shape, uint32_t segments);

/* Which shape a model from either of those is. */
keel_shape keel_assets_shape_of(const keel_assets *assets, const keel_model *model);

/* Whether a decoder of models has the extension of `path`. */
bool keel_assets_takes_extension(const keel_assets *assets, const char *path);

/* The extension of each decoder of models in turn, and then NULL. */
const char *keel_assets_extension(const keel_assets *assets, size_t index);

/* The model as a .kmesh file holds it. The bytes last as long as the model. */
const void *keel_model_baked(const keel_model *model, size_t *size);

typedef enum keel_asset_use {
    KEEL_READ_AS_IMAGE = 1,
    KEEL_READ_AS_MODEL = 2,
    KEEL_READ_INTO_MODEL = 4, /* Or looked for, by a model that loaded. */
} keel_asset_use;

typedef void keel_asset_visitor(void *user, const char *path, keel_asset_use use);

/* Visits each use of a file so far. */
void keel_assets_visit(const keel_assets *assets, keel_asset_visitor *visit, void *user);

/* Destroys it, with a warning that names each asset it ever gave that someone still holds. */
void keel_assets_close(keel_assets *assets, keel_diag *diag);

#endif
