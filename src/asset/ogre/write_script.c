/* Writing a .material script. */
#include "asset/image_header.h"
#include "asset/ogre/write.h"
#include "base/map.h"

#include <math.h>

static const char *name_image(keel_ogre_export *job, const keel_block_image *image,
                              uint32_t index) {
    if (image->encoded.count == 0) return NULL;
    keel_bytes file = {keel_block_at(job->block, image->encoded), image->encoded.count};
    const char *type = keel_image_header_read(&file, keel_block_at(job->block, image->name)).type;
    if (!type) return NULL;
    char *name = keel_arena_format(&job->arena, "%s.%u.%s", job->name, index, type);
    for (char *at = strrchr(name, '.'); *at; at++) {
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    }
    return name;
}

void keel_ogre_name_materials(keel_ogre_export *job) {
    const keel_block *block = job->block;
    const keel_block_image *images = keel_block_at(block, block->images);
    job->images = keel_arena_alloc(&job->arena, block->images.count, sizeof *job->images);
    for (uint32_t i = 0; i < block->images.count; i++)
        job->images[i] = name_image(job, &images[i], i);

    const keel_block_material *materials = keel_block_at(block, block->materials);
    job->materials = keel_arena_alloc(&job->arena, block->materials.count, sizeof *job->materials);
    job->colored = keel_arena_alloc(&job->arena, block->materials.count, sizeof *job->colored);
    keel_map taken = {0};
    for (uint32_t i = 0; i < block->materials.count; i++) {
        char *name = keel_arena_text(&job->arena, keel_block_at(block, materials[i].name));
        for (char *at = name; (at = strpbrk(at, "\"\r\n")); at++) *at = '_';
        while (!*name || keel_starts_with(name, "BaseWhite") || keel_map_get_text(&taken, name))
            name = keel_arena_format(&job->arena, "%s/%s%u", job->name, name, i);
        job->materials[i] = keel_map_put_text(&taken, name)->value = name;
        job->colored[i] = materials[i].shading == KEEL_SHADING_UNLIT;
    }
    keel_map_free(&taken);

    const keel_block_part *parts = keel_block_at(block, block->parts);
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    for (uint32_t i = 0; i < block->parts.count; i++)
        job->colored[parts[i].material] |= meshes[parts[i].mesh].colors.count > 0;
}

static void put_numbers(keel_text *out, const char *start, const float *numbers, size_t count) {
    keel_text_format(out, "\t\t\t%s", start);
    for (size_t i = 0; i < count; i++)
        keel_text_format(out, " %s", keel_number_text(keel_widen(numbers[i])).text);
    keel_text_add(out, "\n");
}

static void put_texture(keel_text *out, const keel_block_sampler *texture, const char *file) {
    static const char *const wraps[] = {
        [KEEL_WRAP_REPEAT] = "wrap", [KEEL_WRAP_CLAMP] = "clamp", [KEEL_WRAP_MIRROR] = "mirror"};
    keel_text_format(out, "\t\t\ttexture_unit\n\t\t\t{\n\t\t\t\ttexture \"%s\"\n", file);
    keel_text_format(out, "\t\t\t\ttex_address_mode %s %s wrap\n", wraps[texture->wrap_u],
                     wraps[texture->wrap_v]);
    if (texture->filter == KEEL_FILTER_NEAREST) keel_text_add(out, "\t\t\t\tfiltering none\n");
    keel_text_add(out, "\t\t\t}\n");
}

static void put_pass(keel_text *out, const keel_block_material *material, bool colored) {
    keel_color c = material->color;
    if (colored)
        keel_text_add(out, "\t\t\tdiffuse vertexcolour\n");
    else
        put_numbers(out, "diffuse", (float[]){c.r, c.g, c.b, c.a}, 4);
    /* With a map of its own, the colour alone would light the whole surface. */
    uint32_t map = material->emissive_map.image;
    keel_color glow = material->emissive;
    if (glow.r + glow.g + glow.b > 0 && (map == KEEL_BLOCK_NONE || map == material->texture.image))
        put_numbers(out, "emissive", (float[]){glow.r, glow.g, glow.b}, 3);
    float shininess = fmaxf(fminf(2 / powf(material->roughness, 4) - 2, 128), 0);
    put_numbers(out, "specular 0.2 0.2 0.2", &shininess, 1);
    if (material->shading == KEEL_SHADING_UNLIT) keel_text_add(out, "\t\t\tlighting off\n");
    if (material->double_sided) keel_text_add(out, "\t\t\tcull_hardware none\n");
    if (material->alpha == KEEL_ALPHA_BLEND)
        keel_text_add(out, "\t\t\tscene_blend alpha_blend\n\t\t\tdepth_write off\n");
    if (material->alpha == KEEL_ALPHA_MASK)
        put_numbers(out, "alpha_rejection greater_equal",
                    &(float){roundf(255 * material->alpha_cutoff)}, 1);
}

void keel_ogre_write_script(const keel_ogre_export *job, keel_text *out) {
    const keel_block_material *materials = keel_block_at(job->block, job->block->materials);
    for (uint32_t i = 0; i < job->block->materials.count; i++) {
        keel_text_format(out, "material \"%s\"\n{\n\ttechnique\n\t{\n\t\tpass\n\t\t{\n",
                         job->materials[i]);
        put_pass(out, &materials[i], job->colored[i]);
        uint32_t image = materials[i].texture.image;
        if (image != KEEL_BLOCK_NONE && job->images[image])
            put_texture(out, &materials[i].texture, job->images[image]);
        keel_text_add(out, "\t\t}\n\t}\n}\n");
    }
}
