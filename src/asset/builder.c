#include "asset/builder.h"

#include "base/accents.h"
#include "vfs/bytes.h"

#include <string.h>

#define MAX_DATA_SIZE ((size_t)INT32_MAX)

keel_span keel_builder_store(keel_builder *builder, const void *items, size_t count, size_t size) {
    if (count == 0) return (keel_span){0};
    size_t start = builder->data.count;
    if (start > MAX_DATA_SIZE || count > (MAX_DATA_SIZE - start) / size) {
        builder->too_large = true;
        return (keel_span){0};
    }
    size_t used = count * size, padded = keel_round_up(used, KEEL_BLOCK_ALIGNMENT);
    char *place = (char *)KEEL_RESERVE(builder->data, start + padded) + start;
    memcpy(place, items, used);
    memset(place + used, 0, padded - used);
    builder->data.count += padded;
    return (keel_span){(uint32_t)(sizeof(keel_block) + start), (uint32_t)count};
}

keel_span keel_builder_text(keel_builder *builder, const char *text) {
    char *composed = keel_compose(text);
    if (composed) text = composed;
    size_t size = strlen(text);
    keel_span span = {keel_builder_store(builder, text, size + 1, 1).offset, (uint32_t)size};
    free(composed);
    return span;
}

keel_block_material keel_builder_plain_material(keel_builder *builder, const char *name) {
    return (keel_block_material){
        .name = keel_builder_text(builder, name),
        .texture.image = KEEL_BLOCK_NONE,
        .alpha_cutoff = 0.5F,
        .roughness = 0.5F,
        .color = {1, 1, 1, 1},
        .normal_map.image = KEEL_BLOCK_NONE,
        .occlusion_map.image = KEEL_BLOCK_NONE,
        .emissive_map.image = KEEL_BLOCK_NONE,
        .metallic_roughness_map.image = KEEL_BLOCK_NONE,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .emissive_strength = 1,
        .emissive = {0, 0, 0, 1},
    };
}

#define STORE_TABLE(builder, table)                                             \
    keel_builder_store(builder, (builder)->table.items, (builder)->table.count, \
                       sizeof *(builder)->table.items)

keel_bytes *keel_builder_finish(keel_builder *builder) {
    keel_block header = {.magic = KEEL_BLOCK_MAGIC, .version = KEEL_BLOCK_VERSION};
    header.nodes = STORE_TABLE(builder, nodes);
    header.meshes = STORE_TABLE(builder, meshes);
    header.parts = STORE_TABLE(builder, parts);
    header.images = STORE_TABLE(builder, images);
    header.materials = STORE_TABLE(builder, materials);
    header.clips = STORE_TABLE(builder, clips);
    header.size = (uint32_t)(sizeof header + builder->data.count);

    keel_bytes *bytes = NULL;
    if (!builder->too_large) {
        bytes = keel_bytes_create(header.size);
        keel_block *block = (keel_block *)bytes->data;
        *block = header;
        if (builder->data.count > 0) memcpy(block + 1, builder->data.items, builder->data.count);
    }
    keel_builder_free(builder);
    return bytes;
}

void keel_builder_free(keel_builder *builder) {
    KEEL_ARRAY_FREE(builder->data);
    KEEL_ARRAY_FREE(builder->nodes);
    KEEL_ARRAY_FREE(builder->meshes);
    KEEL_ARRAY_FREE(builder->parts);
    KEEL_ARRAY_FREE(builder->images);
    KEEL_ARRAY_FREE(builder->materials);
    KEEL_ARRAY_FREE(builder->clips);
}
