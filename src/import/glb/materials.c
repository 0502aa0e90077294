/* Materials, and the images that they embed. */
#include "asset/image.h"
#include "asset/image_header.h"
#include "asset/srgb.h"
#include "base/memory.h"
#include "import/glb/writer.h"

#include <SDL_image.h>

enum { NO_IMAGE = -1 };

/* glTF takes PNG and JPEG. One that is missing or damaged was reported when the model loaded. */
static int add_image(keel_glb *glb, const keel_block_image *stored) {
    const char *name = keel_block_at(glb->block, stored->name);
    keel_bytes file = {keel_block_at(glb->block, stored->encoded), stored->encoded.count};
    keel_image *image = keel_image_decode(&file, name, NULL);
    if (!image) return NO_IMAGE;
    const char *type = keel_image_header_read(&file, name).type;
    bool is_jpeg = keel_same(type, "JPG");
    keel_text png = {0};
    int view = NO_IMAGE;
    if (is_jpeg || keel_same(type, "PNG"))
        view = keel_glb_add_view(glb, file.data, file.size, KEEL_GLB_NO_TARGET);
    else if (keel_image_encode(image, &png))
        view = keel_glb_add_view(glb, png.bytes, png.size, KEEL_GLB_NO_TARGET);
    else
        keel_report(glb->diag, KEEL_WARNING, glb->where, "the texture \"%s\" is left out: %s", name,
                    SDL_GetError());
    keel_text_free(&png);
    keel_release(image);
    if (view == NO_IMAGE) return NO_IMAGE;
    return keel_glb_append(
        glb->root, "images",
        json_pack("{si ss}", "bufferView", view, "mimeType", is_jpeg ? "image/jpeg" : "image/png"));
}

/* Takes `settings`. */
static void extend(keel_glb *glb, json_t *object, const char *name, json_t *settings) {
    if (!json_object_get(object, "extensions"))
        json_object_set_new(object, "extensions", json_object());
    json_object_set_new(json_object_get(object, "extensions"), name, settings);
    const json_t *used = json_object_get(glb->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (keel_same(json_string_value(json_array_get(used, i)), name)) return;
    keel_glb_append(glb->root, "extensionsUsed", json_string(name));
}

static json_t *add_texture(keel_glb *glb, const keel_block_sampler *stored, const int *images) {
    enum { NEAREST = 9728, LINEAR = 9729, TRILINEAR = 9987 };
    static const int wraps[] = {
        [KEEL_WRAP_REPEAT] = 10497, [KEEL_WRAP_CLAMP] = 33071, [KEEL_WRAP_MIRROR] = 33648};
    if (stored->image == KEEL_BLOCK_NONE || images[stored->image] == NO_IMAGE) return NULL;
    bool nearest = stored->filter == KEEL_FILTER_NEAREST;
    int sampler =
        keel_glb_append(glb->root, "samplers",
                        json_pack("{si si si si}", "magFilter", nearest ? NEAREST : LINEAR,
                                  "minFilter", nearest ? NEAREST : TRILINEAR, "wrapS",
                                  wraps[stored->wrap_u], "wrapT", wraps[stored->wrap_v]));
    json_t *texture = json_pack("{si si}", "sampler", sampler, "source", images[stored->image]);
    json_t *use = json_pack("{si si}", "index", keel_glb_append(glb->root, "textures", texture),
                            "texCoord", (int)stored->uv_set);
    keel_uv_transform by = stored->transform;
    if (stored->transformed)
        extend(glb, use, "KHR_texture_transform",
               json_pack("{s[ff] s[ff] sf}", "offset", by.offset.x, by.offset.y, "scale",
                         by.scale.x, by.scale.y, "rotation", by.rotation));
    return use;
}

static void describe_maps(keel_glb *glb, const keel_block_material *stored, const int *images,
                          json_t *material) {
    json_t *normal = add_texture(glb, &stored->normal_map, images);
    json_t *occlusion = add_texture(glb, &stored->occlusion_map, images);
    json_t *emissive = add_texture(glb, &stored->emissive_map, images);
    if (normal) json_object_set_new(normal, "scale", json_real(stored->normal_scale));
    if (occlusion)
        json_object_set_new(occlusion, "strength",
                            json_real(keel_saturate(stored->occlusion_strength)));
    keel_color glow = stored->emissive;
    json_object_update_new(material, json_pack("{so* so* so* s[fff]}", "normalTexture", normal,
                                               "occlusionTexture", occlusion, "emissiveTexture",
                                               emissive, "emissiveFactor", keel_srgb_decode(glow.r),
                                               keel_srgb_decode(glow.g), keel_srgb_decode(glow.b)));
    if (stored->emissive_strength != 1 && stored->shading != KEEL_SHADING_UNLIT)
        extend(glb, material, "KHR_materials_emissive_strength",
               json_pack("{sf}", "emissiveStrength", fmaxf(stored->emissive_strength, 0)));
}

static json_t *describe(keel_glb *glb, const keel_block_material *stored, const int *images) {
    static const char *const alpha_modes[] = {
        [KEEL_ALPHA_OPAQUE] = "OPAQUE", [KEEL_ALPHA_MASK] = "MASK", [KEEL_ALPHA_BLEND] = "BLEND"};
    keel_color color = stored->color;
    float linear[] = {keel_srgb_decode(color.r), keel_srgb_decode(color.g),
                      keel_srgb_decode(color.b), keel_saturate(color.a)};
    json_t *pbr = json_pack("{so so* sf sf}", "baseColorFactor", keel_glb_floats(linear, 4),
                            "baseColorTexture", add_texture(glb, &stored->texture, images),
                            "metallicFactor", keel_saturate(stored->metallic), "roughnessFactor",
                            keel_saturate(stored->roughness));
    json_t *packed = add_texture(glb, &stored->metallic_roughness_map, images);
    if (packed) json_object_set_new(pbr, "metallicRoughnessTexture", packed);
    json_t *material = json_pack(
        "{so* so ss sb}", "name", keel_glb_name(glb, stored->name), "pbrMetallicRoughness", pbr,
        "alphaMode", alpha_modes[stored->alpha], "doubleSided", stored->double_sided != 0);
    if (stored->alpha == KEEL_ALPHA_MASK)
        json_object_set_new(material, "alphaCutoff", json_real(fmaxf(stored->alpha_cutoff, 0)));
    if (stored->shading == KEEL_SHADING_UNLIT)
        extend(glb, material, "KHR_materials_unlit", json_object());
    describe_maps(glb, stored, images, material);
    return material;
}

void keel_glb_write_materials(keel_glb *glb) {
    const keel_block *block = glb->block;
    const keel_block_image *stored = keel_block_at(block, block->images);
    int *images = keel_alloc(block->images.count, sizeof *images);
    for (uint32_t i = 0; i < block->images.count; i++) images[i] = add_image(glb, &stored[i]);
    const keel_block_material *materials = keel_block_at(block, block->materials);
    for (uint32_t i = 0; i < block->materials.count; i++)
        keel_glb_append(glb->root, "materials", describe(glb, &materials[i], images));
    free(images);
}
