/* Inheritance is followed without merging trees: a block is the stack of those that add to it. */
#include "asset/ogre/material.h"

#include "asset/ogre/script.h"
#include "asset/srgb.h"
#include "base/diag.h"
#include "base/text.h"
#include "vfs/path.h"

#include <fnmatch.h>

enum { MAX_LAYERS = 64 };

typedef struct layers {
    const keel_ogre_line *items[MAX_LAYERS]; /* A later one overrides. */
    size_t count;
} layers;

typedef struct lookup {
    keel_ogre_resources *resources;
    keel_map variables;
} lookup;

/* A property's words after its keyword, with variables replaced. Those past `count` are NULL. */
typedef struct values {
    const keel_ogre_line *line;
    const char *words[KEEL_OGRE_MAX_WORDS];
    size_t count;
} values;

static const char *name_of(const keel_ogre_line *block) {
    return block->word_count > 1 ? block->words[1] : NULL;
}

static bool is_block(const keel_ogre_line *line, const char *kind) {
    return line->is_block && keel_same(line->words[0], kind);
}

/* Early scripts leave a name with spaces unquoted. */
static bool is_named(const keel_ogre_line *block, const char *name) {
    for (size_t i = 1; i < block->word_count && keel_starts_with(name, block->words[i]); i++) {
        name += strlen(block->words[i]);
        if (i + 1 == block->word_count) return !*name;
        if (*name++ != ' ') break;
    }
    return false;
}

static const keel_ogre_line *find_top(const keel_ogre_script *script, const char *kind,
                                      const char *name) {
    for (const keel_ogre_line *line = script->first; line; line = line->next)
        if (is_block(line, kind) && is_named(line, name)) return line;
    return NULL;
}

static const keel_ogre_line *find_parent(keel_ogre_resources *resources,
                                         const keel_ogre_line *child) {
    const keel_ogre_line *parent = find_top(child->script, child->words[0], child->parent);
    for (const keel_ogre_line *line = child->script->first; line && !parent; line = line->next) {
        if (line->word_count != 4 || !keel_same(line->words[0], "import")) continue;
        if (!keel_same(line->words[1], "*") && !keel_same(line->words[1], child->parent)) continue;
        const char *path = keel_ogre_locate(resources, line->words[3]);
        parent = find_top(keel_ogre_load_script(resources, path), child->words[0], child->parent);
    }
    if (!parent)
        keel_ogre_warn(
            resources, child,
            keel_arena_format(resources->arena,
                              "there is no %s \"%s\" to inherit from; define or import it",
                              child->words[0], child->parent));
    return parent;
}

/* Adds a block after its ancestors, and takes their variables. */
static void add_layer(lookup *in, layers *stack, const keel_ogre_line *block) {
    layers chain = {0};
    for (; block; block = block->parent ? find_parent(in->resources, block) : NULL) {
        if (stack->count + chain.count == MAX_LAYERS) {
            keel_ogre_warn(in->resources, block,
                           "it inherits from itself, or from more than 64 blocks");
            break;
        }
        chain.items[chain.count++] = block;
    }
    while (chain.count > 0) {
        block = stack->items[stack->count++] = chain.items[--chain.count];
        for (const keel_ogre_line *line = block->first; line; line = line->next)
            if (line->word_count >= 3 && keel_same(line->words[0], "set"))
                keel_map_put_text(&in->variables, line->words[1])->value = (void *)line->words[2];
    }
}

/* The first block of a kind inside `outer`, with those that pair up with it. */
static layers first_inner(lookup *in, const layers *outer, const char *kind) {
    layers inner = {0};
    const keel_ogre_line *first = NULL;
    for (size_t i = 0; i < outer->count; i++)
        for (const keel_ogre_line *line = outer->items[i]->first; line; line = line->next) {
            if (!is_block(line, kind)) continue;
            if (!first) first = line;
            const char *wanted = name_of(first), *name = name_of(line);
            bool pairs =
                keel_same(name, wanted) || (name && fnmatch(name, wanted ? wanted : "", 0) == 0);
            if (!pairs) continue;
            add_layer(in, &inner, line);
            if (!name) break;
        }
    return inner;
}

static void add_value(lookup *in, values *out, const char *word) {
    const char *text = keel_map_get_text(&in->variables, word);
    if (!text && out->count < KEEL_OGRE_MAX_WORDS) out->words[out->count++] = word;
    while (text && *(text += strspn(text, " \t")) && out->count < KEEL_OGRE_MAX_WORDS) {
        size_t size = strcspn(text, " \t");
        out->words[out->count++] = keel_arena_copy(in->resources->arena, text, size);
        text += size;
    }
}

static values property(lookup *in, const layers *block, const char *keyword) {
    values found = {0};
    for (size_t i = 0; i < block->count; i++)
        for (const keel_ogre_line *line = block->items[i]->first; line; line = line->next)
            if (!line->is_block && keel_same(line->words[0], keyword)) found.line = line;
    for (size_t i = 1; found.line && i < found.line->word_count; i++)
        add_value(in, &found, found.line->words[i]);
    return found;
}

/* A value that is left out, or is no number, gives `otherwise`. */
static float number(lookup *in, const values *from, size_t index, float otherwise) {
    if (index >= from->count) return otherwise;
    double read = 0;
    if (keel_number_scan(from->words[index], &read) && isfinite((float)read)) return (float)read;
    keel_ogre_warn(
        in->resources, from->line,
        keel_arena_format(in->resources->arena, "\"%s\" is not a number", from->words[index]));
    return otherwise;
}

static bool says(lookup *in, const layers *block, const char *keyword, const char *value) {
    return keel_same(property(in, block, keyword).words[0], value);
}

static void read_color(lookup *in, const layers *pass, keel_block_material *out,
                       keel_ogre_material *use) {
    values diffuse = property(in, pass, "diffuse"), specular = property(in, pass, "specular");
    /* Without lighting, OGRE ignores the pass's colours and shows the vertices'. */
    if (says(in, pass, "lighting", "off") || says(in, pass, "lighting", "false"))
        out->shading = KEEL_SHADING_UNLIT;
    use->uses_vertex_colors =
        out->shading == KEEL_SHADING_UNLIT || keel_same(diffuse.words[0], "vertexcolour");
    if (!use->uses_vertex_colors) {
        float rgba[4];
        for (size_t i = 0; i < 4; i++) rgba[i] = keel_saturate(number(in, &diffuse, i, 1));
        out->color = (keel_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    }
    values emissive = property(in, pass, "emissive");
    if (!emissive.line) emissive = property(in, pass, "self_illumination");
    if (out->shading != KEEL_SHADING_UNLIT && !keel_same(emissive.words[0], "vertexcolour")) {
        float rgb[3];
        for (size_t i = 0; i < 3; i++) rgb[i] = keel_saturate(number(in, &emissive, i, 0));
        out->emissive = (keel_color){rgb[0], rgb[1], rgb[2], 1};
    }
    /* The roughness whose highlight is as wide as Blinn-Phong's. */
    float shininess = specular.count ? fmaxf(number(in, &specular, specular.count - 1, 0), 0) : 0;
    out->roughness = powf(2 / (shininess + 2), 0.25F);
}

static void read_coverage(lookup *in, const layers *pass, keel_block_material *out) {
    values blend = property(in, pass, "scene_blend"),
           rejection = property(in, pass, "alpha_rejection");
    bool replaces = blend.count == 0 || keel_same(blend.words[0], "replace") ||
                    (keel_same(blend.words[0], "one") && keel_same(blend.words[1], "zero"));
    bool above = keel_same(rejection.words[0], "greater");
    if (!replaces) {
        out->alpha = KEEL_ALPHA_BLEND;
    } else if (above || keel_same(rejection.words[0], "greater_equal")) {
        out->alpha = KEEL_ALPHA_MASK;
        out->alpha_cutoff =
            keel_saturate((number(in, &rejection, 1, 0) + (above ? 0.5F : 0)) / 255);
    }
    out->double_sided =
        says(in, pass, "cull_hardware", "none") || says(in, pass, "cull_hardware", "anticlockwise");
}

static uint32_t wrap_of(const char *mode) {
    if (keel_same(mode, "clamp") || keel_same(mode, "border")) return KEEL_WRAP_CLAMP;
    return keel_same(mode, "mirror") ? KEEL_WRAP_MIRROR : KEEL_WRAP_REPEAT;
}

static uint32_t add_image(keel_builder *builder, const char *path) {
    for (uint32_t i = 0; i < builder->images.count && !builder->too_large; i++)
        if (keel_same(builder->data.items +
                          (builder->images.items[i].name.offset - sizeof(keel_block)),
                      path))
            return i;
    KEEL_PUSH(builder->images, (keel_block_image){.name = keel_builder_text(builder, path)});
    return (uint32_t)builder->images.count - 1;
}

static void read_texture(lookup *in, const layers *unit, keel_builder *builder,
                         keel_block_sampler *out, keel_ogre_material *use) {
    values file = property(in, unit, "texture"), set = property(in, unit, "tex_coord_set");
    values modes = property(in, unit, "tex_address_mode");
    if (file.count == 0) return;
    out->image = add_image(builder, keel_ogre_locate(in->resources, file.words[0]));
    out->wrap_u = wrap_of(modes.words[0]);
    out->wrap_v = wrap_of(modes.words[modes.count > 1]);
    out->filter = says(in, unit, "filtering", "none") ? KEEL_FILTER_NEAREST : KEEL_FILTER_LINEAR;
    use->uv_set = (unsigned)fminf(fmaxf(number(in, &set, 0, 0), 0), UINT16_MAX);
}

static const keel_ogre_line *find_in(keel_ogre_resources *resources, const char *path,
                                     const char *name) {
    const keel_ogre_line *found =
        find_top(keel_ogre_load_script(resources, path), "material", name);
    return found && !found->is_abstract ? found : NULL;
}

/* Scripts that are named after the mesh are tried first, which usually saves listing files. */
static const keel_ogre_line *find_material(keel_ogre_resources *resources, const char *name) {
    const char *file = keel_file_path_name(resources->decoding->path), *dot = strrchr(file, '.');
    size_t stems[] = {strlen(file), dot ? (size_t)(dot - file) : 0};
    const keel_ogre_line *found = NULL;
    for (size_t i = 0; !found && i < KEEL_COUNT(stems); i++) {
        const char *own = keel_arena_format(resources->arena, "%.*s.material", (int)stems[i], file);
        if (keel_decoding_finds(resources->decoding, own)) found = find_in(resources, own, name);
    }
    if (!found) keel_ogre_list(resources);
    for (size_t i = 0; !found && i < resources->files.count; i++)
        if (keel_has_extension(resources->files.items[i], ".material"))
            found = find_in(resources, resources->files.items[i], name);
    return found;
}

static bool is_built_in(const char *name) {
    return !*name || keel_same(name, "BaseWhite") || keel_same(name, "BaseWhiteNoLighting");
}

keel_ogre_material keel_ogre_add_material(keel_builder *builder, keel_ogre_resources *resources,
                                          const char *name) {
    keel_ogre_material use = {.index = (uint32_t)builder->materials.count,
                              .uses_vertex_colors = true};
    keel_block_material out = keel_builder_plain_material(builder, name);
    const keel_ogre_line *block = is_built_in(name) ? NULL : find_material(resources, name);
    if (block) {
        lookup in = {.resources = resources};
        layers material = {0};
        add_layer(&in, &material, block);
        layers technique = first_inner(&in, &material, "technique");
        layers pass = first_inner(&in, &technique, "pass");
        read_color(&in, &pass, &out, &use);
        read_coverage(&in, &pass, &out);
        layers unit = first_inner(&in, &pass, "texture_unit");
        read_texture(&in, &unit, builder, &out.texture, &use);
        /* OGRE multiplies the texture by all of the light, the pass's own included. */
        if (out.emissive.r + out.emissive.g + out.emissive.b > 0) out.emissive_map = out.texture;
        keel_map_free(&in.variables);
    } else if (keel_same(name, "BaseWhiteNoLighting")) {
        out.shading = KEEL_SHADING_UNLIT;
    } else if (!is_built_in(name)) {
        keel_report(resources->decoding->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "drawn without the material \"%s\": no .material file defines it", name);
    }
    KEEL_PUSH(builder->materials, out);
    return use;
}
