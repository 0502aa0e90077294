/* glTF's materials and their images. jansson takes NULL as an empty object, so whatever is absent
 * falls through to its default. */
#include "asset/srgb.h"
#include "base/text.h"
#include "import/convert.h"
#include "import/files.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const json_t *extension_of(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static float number_or(const json_t *number, float absent) {
    return json_is_number(number) ? (float)json_number_value(number) : absent;
}

static float number_in(const json_t *object, const char *key, float absent) {
    return number_or(json_object_get(object, key), absent);
}

static keel_vec2 pair_in(const json_t *object, const char *key, float absent) {
    const json_t *pair = json_object_get(object, key);
    return (keel_vec2){number_or(json_array_get(pair, 0), absent),
                       number_or(json_array_get(pair, 1), absent)};
}

static keel_color color_in(const json_t *object, const char *key, float absent) {
    const json_t *linear = json_object_get(object, key);
    float rgb[3];
    for (size_t i = 0; i < 3; i++)
        rgb[i] = keel_srgb_encode(number_or(json_array_get(linear, i), absent));
    return (keel_color){rgb[0], rgb[1], rgb[2],
                        keel_saturate(number_or(json_array_get(linear, 3), 1))};
}

/* Specular-glossiness is used only where nothing else gives a colour, and is never metal. */
static const json_t *older_model_of(const json_t *source) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    if (json_object_get(pbr, "baseColorTexture") || json_object_get(pbr, "baseColorFactor"))
        return NULL;
    return extension_of(source, "KHR_materials_pbrSpecularGlossiness");
}

/* In the order of KEEL_BLOCK_MAPS. */
static void find_maps(const json_t *source, const json_t *maps[KEEL_MAPS_PER_MATERIAL]) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    const json_t *older = older_model_of(source);
    maps[0] =
        older ? json_object_get(older, "diffuseTexture") : json_object_get(pbr, "baseColorTexture");
    maps[1] = json_object_get(source, "normalTexture");
    maps[2] = json_object_get(source, "occlusionTexture");
    maps[3] = json_object_get(source, "emissiveTexture");
    maps[4] = json_object_get(pbr, "metallicRoughnessTexture");
}

static unsigned uv_set_of(const json_t *map) {
    const json_t *set = json_object_get(extension_of(map, "KHR_texture_transform"), "texCoord");
    return (unsigned)json_integer_value(set ? set : json_object_get(map, "texCoord"));
}

keel_uv_sets keel_gltf_uv_sets(const json_t *source) {
    const json_t *maps[KEEL_MAPS_PER_MATERIAL];
    find_maps(source, maps);
    unsigned first = uv_set_of(maps[0]);
    for (int i = 1; i < KEEL_MAPS_PER_MATERIAL; i++)
        if (maps[i] && uv_set_of(maps[i]) != first)
            return (keel_uv_sets){first, uv_set_of(maps[i])};
    return (keel_uv_sets){first, first == 0};
}

static uint32_t add_image(keel_conversion *conversion, const json_t *index) {
    keel_builder *builder = &conversion->builder;
    const json_t *source = keel_gltf_item(conversion->gltf, "images", index);
    const char *title = keel_gltf_text(source, "name");
    const char *name = keel_arena_format(&conversion->scratch, "embedded image %lld%s%s",
                                         json_integer_value(index), *title ? ", " : "", title);
    uint32_t known = keel_index_named(&conversion->images, name);
    if (known != KEEL_BLOCK_NONE) return known;

    const char *uri = keel_gltf_text(source, "uri");
    keel_block_image image = {0};
    if (*uri && !keel_starts_with(uri, "data:")) {
        char *path = keel_import_locate(conversion->decoding, uri);
        image.name = keel_builder_text(builder, path);
        free(path);
    } else {
        keel_bytes file =
            *uri ? keel_gltf_data_uri(conversion->gltf, uri)
                 : keel_gltf_view(conversion->gltf, json_object_get(source, "bufferView"));
        /* One whose bytes are gone is kept as a damaged one, to get its warning and placeholder. */
        if (file.size == 0) file = (keel_bytes){"", 1};
        image.name = keel_builder_text(builder, name);
        image.encoded = keel_builder_store(builder, file.data, file.size, 1);
    }
    keel_name_index(conversion, &conversion->images, name, (uint32_t)builder->images.count);
    KEEL_PUSH(builder->images, image);
    return (uint32_t)builder->images.count - 1;
}

static keel_wrap wrap_in(const json_t *sampler, const char *key) {
    json_int_t mode = json_integer_value(json_object_get(sampler, key));
    if (mode == MIRRORED_REPEAT) return KEEL_WRAP_MIRROR;
    return mode == CLAMP_TO_EDGE ? KEEL_WRAP_CLAMP : KEEL_WRAP_REPEAT;
}

static keel_block_sampler read_map(keel_conversion *conversion, const json_t *map,
                                   keel_uv_sets sets) {
    const json_t *texture =
        keel_gltf_item(conversion->gltf, "textures", json_object_get(map, "index"));
    const json_t *image = json_object_get(texture, "source");
    if (!image) image = json_object_get(extension_of(texture, "EXT_texture_webp"), "source");
    if (!image) return (keel_block_sampler){.image = KEEL_BLOCK_NONE};
    const json_t *sampler =
        keel_gltf_item(conversion->gltf, "samplers", json_object_get(texture, "sampler"));
    const json_t *transform = extension_of(map, "KHR_texture_transform");
    bool nearest = json_integer_value(json_object_get(sampler, "magFilter")) == NEAREST;
    return (keel_block_sampler){
        .image = add_image(conversion, image),
        .filter = nearest ? KEEL_FILTER_NEAREST : KEEL_FILTER_LINEAR,
        .wrap_u = wrap_in(sampler, "wrapS"),
        .wrap_v = wrap_in(sampler, "wrapT"),
        .uv_set = uv_set_of(map) == sets.second,
        .transformed = transform != NULL,
        .transform = {pair_in(transform, "offset", 0), pair_in(transform, "scale", 1),
                      number_in(transform, "rotation", 0)},
    };
}

static void read_factors(const json_t *source, keel_block_material *out) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    const json_t *older = older_model_of(source);
    out->color = older ? color_in(older, "diffuseFactor", 1) : color_in(pbr, "baseColorFactor", 1);
    out->roughness = keel_saturate(older ? 1 - number_in(older, "glossinessFactor", 1)
                                         : number_in(pbr, "roughnessFactor", 1));
    out->metallic = older ? 0 : keel_saturate(number_in(pbr, "metallicFactor", 1));
    out->normal_scale = number_in(json_object_get(source, "normalTexture"), "scale", 1);
    out->occlusion_strength = number_in(json_object_get(source, "occlusionTexture"), "strength", 1);
    out->emissive = color_in(source, "emissiveFactor", 0);
    out->emissive_strength =
        number_in(extension_of(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
}

/* Nothing refracts, so glass blends; left opaque, it would hide what it is meant to show. Where a
 * map says which parts are glass, it is safer to leave it all. */
static void read_transmission(const json_t *source, keel_block_material *out) {
    const json_t *glass = extension_of(source, "KHR_materials_transmission");
    float share = keel_saturate(number_in(glass, "transmissionFactor", 0)) * (1 - out->metallic);
    if (share == 0 || out->alpha == KEEL_ALPHA_MASK ||
        json_object_get(glass, "transmissionTexture"))
        return;
    if (out->alpha == KEEL_ALPHA_OPAQUE) out->color.a = 1;
    out->color.a *= 1 - 0.75F * share;
    out->alpha = KEEL_ALPHA_BLEND;
}

uint32_t keel_convert_gltf_material(keel_conversion *conversion, const json_t *source) {
    keel_builder *builder = &conversion->builder;
    keel_block_material out = keel_builder_plain_material(builder, keel_gltf_text(source, "name"));
    const json_t *maps[KEEL_MAPS_PER_MATERIAL];
    find_maps(source, maps);
    keel_block_sampler *samplers[] = KEEL_BLOCK_MAPS(&out);
    for (int i = 0; i < KEEL_MAPS_PER_MATERIAL; i++)
        *samplers[i] = read_map(conversion, maps[i], keel_gltf_uv_sets(source));
    read_factors(source, &out);

    const char *mode = keel_gltf_text(source, "alphaMode");
    if (keel_same(mode, "MASK")) out.alpha = KEEL_ALPHA_MASK;
    if (keel_same(mode, "BLEND")) out.alpha = KEEL_ALPHA_BLEND;
    read_transmission(source, &out);
    out.alpha_cutoff = number_in(source, "alphaCutoff", out.alpha_cutoff);
    out.double_sided = json_is_true(json_object_get(source, "doubleSided"));
    if (extension_of(source, "KHR_materials_unlit")) out.shading = KEEL_SHADING_UNLIT;
    KEEL_PUSH(builder->materials, out);
    return (uint32_t)builder->materials.count - 1;
}
