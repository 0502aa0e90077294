/* Writing a model block. A decoder stores arrays and text, then pushes the records that hold their
 * spans; a record's index is its place in its table. Nothing is checked here. */
#ifndef KEEL_ASSET_BUILDER_H
#define KEEL_ASSET_BUILDER_H

#include "asset/block.h"
#include "base/array.h"

/* Start from {0}. */
typedef struct keel_builder {
    KEEL_ARRAY(char) data; /* What will follow the header. */
    KEEL_ARRAY(keel_block_node) nodes;
    KEEL_ARRAY(keel_block_mesh) meshes;
    KEEL_ARRAY(keel_block_part) parts;
    KEEL_ARRAY(keel_block_image) images;
    KEEL_ARRAY(keel_block_material) materials;
    KEEL_ARRAY(keel_block_clip) clips;
    bool too_large;
} keel_builder;

#define KEEL_IDENTITY_AFFINE ((keel_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* Each copies its argument. */
keel_span keel_builder_store(keel_builder *builder, const void *items, size_t count, size_t size);
keel_span keel_builder_text(keel_builder *builder, const char *text);

/* A white, opaque, untextured material to start from. */
keel_block_material keel_builder_plain_material(keel_builder *builder, const char *name);

/* Gives the block, or NULL if it would pass 2 GiB, and frees the builder. */
keel_bytes *keel_builder_finish(keel_builder *builder);
void keel_builder_free(keel_builder *builder);

#endif
