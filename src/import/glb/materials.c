/* Materials, and the images that they embed. */
#include "asset/image.h"
#include "asset/image_header.h"
#include "asset/srgb.h"
#include "base/memory.h"
#include "import/glb/writer.h"

#include <SDL_image.h>

#define UNLIT_EXTENSION "KHR_materials_unlit"

enum { NO_IMAGE = -1 };

static size_t write_to_text(SDL_RWops *stream, const void *items, size_t size, size_t count) {
    keel_text_add_bytes(stream->hidden.unknown.data1, items, size * count);
    return count;
}

static bool encode_png(const keel_image *image, keel_text *png) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)image->pixels, (int)image->width, (int)image->height, 32, (int)image->width * 4,
        SDL_PIXELFORMAT_RGBA32);
    SDL_RWops stream = {.write = write_to_text, .hidden.unknown.data1 = png};
    bool encoded = surface && IMG_SavePNG_RW(surface, &stream, SDL_FALSE) == 0;
    SDL_FreeSurface(surface);
    return encoded;
}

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
    else if (encode_png(image, &png))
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
    return json_pack("{si}", "index", keel_glb_append(glb->root, "textures", texture));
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
    json_t *material = json_pack(
        "{so* so ss sb}", "name", keel_glb_name(glb, stored->name), "pbrMetallicRoughness", pbr,
        "alphaMode", alpha_modes[stored->alpha], "doubleSided", stored->double_sided != 0);
    if (stored->alpha == KEEL_ALPHA_MASK)
        json_object_set_new(material, "alphaCutoff", json_real(fmaxf(stored->alpha_cutoff, 0)));
    if (stored->shading == KEEL_SHADING_UNLIT) {
        json_object_set_new(material, "extensions", json_pack("{s{}}", UNLIT_EXTENSION));
        json_object_set_new(glb->root, "extensionsUsed", json_pack("[s]", UNLIT_EXTENSION));
    }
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
