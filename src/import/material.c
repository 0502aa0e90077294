/* Materials and their images, as Assimp reads them from formats other than glTF. */
#include "import/convert.h"

#include "asset/srgb.h"
#include "base/text.h"
#include "import/files.h"
#include "vfs/path.h"

#include <assimp/material.h>

/* `key`, `type` and `slot` are what an AI_MATKEY_ macro expands to. */
static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned slot, float absent) {
    float number = absent;
    aiGetMaterialFloatArray(material, key, type, slot, &number, NULL);
    return isfinite(number) ? number : absent;
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned slot) {
    int integer = 0;
    aiGetMaterialIntegerArray(material, key, type, slot, &integer, NULL);
    return integer;
}

static struct aiString text_of(const struct aiMaterial *material, const char *key, unsigned type,
                               unsigned slot) {
    struct aiString text = {0};
    aiGetMaterialString(material, key, type, slot, &text);
    return text;
}

static enum aiTextureType color_texture_type(const struct aiMaterial *material) {
    return aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0
               ? aiTextureType_DIFFUSE
               : aiTextureType_BASE_COLOR;
}

static const json_t *gltf_source(const keel_conversion *conversion,
                                 const struct aiMaterial *material) {
    struct aiString label = text_of(material, AI_MATKEY_NAME);
    return keel_gltf_labelled(conversion->gltf, "materials", label.data);
}

keel_uv_sets keel_material_uv_sets(const keel_conversion *conversion,
                                   const struct aiMaterial *material) {
    if (conversion->gltf) return keel_gltf_uv_sets(gltf_source(conversion, material));
    unsigned first =
        (unsigned)integer_of(material, AI_MATKEY_UVWSRC(color_texture_type(material), 0));
    return (keel_uv_sets){first, first == 0};
}

/* An embedded image is named as `*index`, or by the file that it came from. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *same_name = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *origin = scene->mTextures[i]->mFilename.data;
        if (keel_same(origin, name)) return scene->mTextures[i];
        if (keel_same(keel_file_path_name(origin), keel_file_path_name(name)))
            same_name = scene->mTextures[i];
    }
    return same_name;
}

static uint32_t add_image(keel_conversion *conversion, const char *name) {
    keel_builder *builder = &conversion->builder;
    uint32_t index = keel_index_named(&conversion->images, name);
    if (index != KEEL_BLOCK_NONE) return index;

    keel_block_image image = {0};
    const struct aiTexture *embedded = find_embedded(conversion->scene, name);
    /* With no height, the width is the size of an image file. These formats embed nothing else. */
    if (embedded && embedded->mHeight == 0 && embedded->mWidth > 0) {
        image.name = keel_builder_text(
            builder, keel_arena_format(&conversion->scratch, "embedded image %zu.%s",
                                       builder->images.count, embedded->achFormatHint));
        image.encoded = keel_builder_store(builder, embedded->pcData, embedded->mWidth, 1);
    } else {
        char *path = keel_import_locate(conversion->decoding, name);
        image.name = keel_builder_text(builder, path);
        free(path);
    }
    index = (uint32_t)builder->images.count;
    KEEL_PUSH(builder->images, image);
    keel_name_index(conversion, &conversion->images, name, index);
    return index;
}

static keel_wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror) return KEEL_WRAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? KEEL_WRAP_REPEAT : KEEL_WRAP_CLAMP;
}

static keel_block_sampler convert_sampler(keel_conversion *conversion,
                                          const struct aiMaterial *material,
                                          enum aiTextureType type) {
    struct aiString name = text_of(material, AI_MATKEY_TEXTURE(type, 0));
    if (name.length == 0) return (keel_block_sampler){.image = KEEL_BLOCK_NONE};
    int set = integer_of(material, AI_MATKEY_UVWSRC(type, 0));
    return (keel_block_sampler){
        .image = add_image(conversion, name.data),
        .uv_set = (unsigned)set == keel_material_uv_sets(conversion, material).second,
        .wrap_u = wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
        .wrap_v = wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0))),
    };
}

static void read_maps(keel_conversion *conversion, const struct aiMaterial *material,
                      keel_block_material *out) {
    out->texture = convert_sampler(conversion, material, color_texture_type(material));
    out->normal_map = convert_sampler(conversion, material, aiTextureType_NORMALS);
    out->emissive_map = convert_sampler(conversion, material, aiTextureType_EMISSIVE);
    struct aiColor4D glow = {0, 0, 0, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    if (out->emissive_map.image != KEEL_BLOCK_NONE) glow = (struct aiColor4D){1, 1, 1, 1};
    out->emissive =
        (keel_color){keel_saturate(glow.r), keel_saturate(glow.g), keel_saturate(glow.b), 1};
}

/* In the tools that write the older formats, a texture takes the colour's place. */
static void read_phong(const struct aiMaterial *material, struct aiColor4D color,
                       keel_block_material *out) {
    if (out->texture.image == KEEL_BLOCK_NONE)
        out->color =
            (keel_color){keel_saturate(color.r), keel_saturate(color.g), keel_saturate(color.b), 1};
    /* Exporters disagree on which way transparency runs, and none of them means "invisible". */
    float opacity = number_of(material, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        out->color.a = opacity;
        out->alpha = KEEL_ALPHA_BLEND;
    } else if (aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0) {
        out->alpha = KEEL_ALPHA_MASK;
    }
    float shininess = number_of(material, AI_MATKEY_SHININESS, 0);
    if (shininess > 0) out->roughness = powf(2 / (shininess + 2), 0.25F);
}

uint32_t keel_convert_material(keel_conversion *conversion, const struct aiMaterial *material) {
    if (conversion->gltf)
        return keel_convert_gltf_material(conversion, gltf_source(conversion, material));
    keel_builder *builder = &conversion->builder;
    struct aiString name = text_of(material, AI_MATKEY_NAME);
    keel_block_material out = keel_builder_plain_material(builder, name.data);
    read_maps(conversion, material, &out);
    out.double_sided = integer_of(material, AI_MATKEY_TWOSIDED) != 0;

    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    read_phong(material, color, &out);
    out.roughness = keel_saturate(number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, out.roughness));
    out.metallic = keel_saturate(number_of(material, AI_MATKEY_METALLIC_FACTOR, out.metallic));

    KEEL_PUSH(builder->materials, out);
    return (uint32_t)builder->materials.count - 1;
}
