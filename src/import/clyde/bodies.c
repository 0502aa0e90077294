/* The fields of textures, materials and models. Whatever is not read here ends in the report. */
#include "base/diag.h"
#include "import/clyde/importer.h"
#include "vfs/path.h"

enum { MAX_BASES = 32, MAX_REPORTED_DEPTH = 32 };

const char *keel_clyde_kind_at(const char *path) {
    const char *dot = strrchr(path, '.');
    if (*path && path[strlen(path) - 1] == ']') return "material";
    return keel_same(dot ? dot + 1 : path, "texture") ? "texture" : NULL;
}

static json_t *image_file(keel_clyde_importer *in, const keel_clyde_config *config,
                          const char *named) {
    keel_diag causes = {0};
    const keel_image *image = keel_assets_image(in->assets, named, KEEL_NOWHERE, &causes);
    char *path = image ? keel_file_path_normalize(named) : NULL;
    json_t *file = path ? json_string(path) : NULL;
    if (path) keel_clyde_copy(in, path);
    keel_assets_forget(in->assets, path ? path : named);
    keel_clyde_lose_all(in, config, &causes);
    keel_release(image);
    free(path);
    return file;
}

static json_t *color_of(const keel_clyde_value *value) {
    json_t *color = json_array();
    for (size_t i = 0; i < 4; i++) {
        double channel = fmin(fmax(keel_clyde_cell_at(value, i), 0), 1);
        json_array_append_new(color, json_real(keel_widen((float)channel)));
    }
    return color;
}

static json_t *word_for(const char *field, const char *word) {
    if (keel_same(field, "filter"))
        return json_string(keel_starts_with(word, "NEAREST") ? "nearest" : "linear");
    if (keel_same(field, "double_sided")) return json_boolean(keel_same(word, "DISABLED"));
    if (!keel_same(field, "wrap")) return NULL;
    return json_string(strstr(word, "MIRROR")  ? "mirror"
                       : strstr(word, "CLAMP") ? "clamp"
                                               : "repeat");
}

json_t *keel_clyde_value_for(keel_clyde_importer *in, const keel_clyde_config *config,
                             const char *path, keel_clyde_value *value) {
    const char *kind = keel_clyde_kind_at(path), *dot = strrchr(path, '.');
    const char *field = dot ? dot + 1 : path, *text = keel_clyde_text(value, NULL);
    if (kind && value) return keel_clyde_reference(in, config, kind, value);
    if (keel_same(field, "file") && text) return image_file(in, config, text);
    if (keel_same(field, "color") && keel_clyde_cells(value) == 4) return color_of(value);
    json_t *word = text ? word_for(field, text) : NULL;
    if (!word) keel_clyde_lose(in, config, "a null or ill-typed value for %s", path);
    return word;
}

static void set_field(keel_clyde_importer *in, const keel_clyde_config *config, json_t *body,
                      const char *field, keel_clyde_value *value) {
    if (value) json_object_set_new(body, field, keel_clyde_value_for(in, config, field, value));
}

static json_t *texture_body(keel_clyde_importer *in, const keel_clyde_config *config,
                            const keel_clyde_value *texture) {
    json_t *body = json_object();
    if (texture && !keel_clyde_is(texture, "TextureConfig$Original2D") && texture->class_name)
        keel_clyde_lose(in, config, "it is a %s, and is now a plain image", texture->class_name);
    set_field(in, config, body, "file",
              keel_clyde_get(keel_clyde_get(texture, "contents"), "file"));
    set_field(in, config, body, "filter", keel_clyde_get(texture, "magFilter"));
    set_field(in, config, body, "wrap", keel_clyde_get(texture, "wrapS"));
    if (!keel_same(keel_clyde_get_text(texture, "wrapS", "REPEAT"),
                   keel_clyde_get_text(texture, "wrapT", "REPEAT")))
        keel_clyde_lose(in, config, "wrapT, since wrapS now holds for both directions");
    return body;
}

static keel_clyde_value *first_technique(const keel_clyde_config *material) {
    const keel_clyde_value *original = keel_clyde_get(material->source, "implementation");
    return keel_clyde_item(keel_clyde_get(original, "techniques"), 0);
}

static keel_clyde_value *first_pass(const keel_clyde_config *material) {
    const keel_clyde_value *enqueuer = keel_clyde_get(first_technique(material), "enqueuer");
    return keel_clyde_item(keel_clyde_get(enqueuer, "passes"), 0);
}

keel_clyde_value *keel_clyde_first_texture(const keel_clyde_config *material) {
    const keel_clyde_value *state = keel_clyde_get(first_pass(material), "textureState");
    return keel_clyde_get(keel_clyde_item(keel_clyde_get(state, "units"), 0), "texture");
}

static json_t *material_body(keel_clyde_importer *in, const keel_clyde_config *config) {
    json_t *body = json_object();
    const keel_clyde_value *pass = first_pass(config), *alpha = keel_clyde_get(pass, "alphaState");
    keel_clyde_get(first_technique(config), "deformer"); /* Any material can be on a skin. */
    set_field(in, config, body, "texture", keel_clyde_first_texture(config));
    set_field(in, config, body, "color",
              keel_clyde_get(keel_clyde_get(pass, "colorState"), "color"));
    set_field(in, config, body, "double_sided",
              keel_clyde_get(keel_clyde_get(pass, "cullState"), "face"));
    if (!keel_same(keel_clyde_get_text(alpha, "destBlendFactor", "ZERO"), "ZERO"))
        json_object_set_new(body, "alpha", json_string("blend"));
    else if (!keel_same(keel_clyde_get_text(alpha, "testFunc", "ALWAYS"), "ALWAYS"))
        json_object_set_new(body, "alpha", json_string("mask"));
    return body;
}

static void account_for(const keel_clyde_value *object, const char *field) {
    keel_clyde_value *value = keel_clyde_get(object, field);
    if (value) value->accounted = true;
}

/* Decodes the model, and so copies the images and animations that it reads. */
static keel_model *copy_model(keel_clyde_importer *in, const keel_clyde_config *config) {
    keel_diag causes = {0};
    keel_bytes *file = keel_vfs_read(in->vfs, config->file, KEEL_NOWHERE, &causes);
    keel_decoder decoder = {.format = "clyde", .decode = keel_clyde_decode};
    keel_decoding decoding = {.path = config->file,
                              .file = file,
                              .diag = &causes,
                              .vfs = in->vfs,
                              .on_input = keel_clyde_copy,
                              .listener = in};
    keel_model *model = file ? keel_decode_model(in->assets, &decoder, &decoding) : NULL;
    if (model) keel_clyde_copy(in, config->file);
    keel_clyde_lose_all(in, config, &causes);
    keel_release(file);
    return model;
}

static json_t *model_body(keel_clyde_importer *in, const keel_clyde_config *config,
                          const keel_clyde_value *imported) {
    keel_model *model = copy_model(in, config);
    if (!model) return NULL;
    json_t *body = json_pack("{ss}", "file", config->file), *materials = json_object();
    const keel_clyde_value *mappings = keel_clyde_get(imported, "materialMappings");
    for (size_t i = 0; i < keel_clyde_length(mappings); i++) {
        const keel_clyde_value *mapping = keel_clyde_item(mappings, i);
        const char *name = keel_clyde_material_name(&in->arena, mapping);
        keel_clyde_value *material = keel_clyde_get(mapping, "material");
        for (size_t m = 0; material && m < model->material_count; m++)
            if (keel_same(model->materials[m].name, name) && !json_object_get(materials, name))
                json_object_set_new(materials, name,
                                    keel_clyde_reference(in, config, "material", material));
    }
    if (body && json_object_size(materials)) json_object_set(body, "materials", materials);
    json_decref(materials);
    keel_release(model);

    const keel_clyde_value *meshes = keel_clyde_get(imported, "meshes");
    if (keel_clyde_get(meshes ? meshes : keel_clyde_get(imported, "skin"), "collision"))
        keel_clyde_lose(in, config, "its collision mesh");
    if (keel_clyde_is(imported, "StaticSetConfig") && keel_clyde_pairs(meshes) > 1)
        keel_clyde_lose(in, config, "every set of meshes but the chosen one");
    static const char *const in_the_file[] = {"meshes",
                                              "model",
                                              "root",
                                              "skin",
                                              "materialMappings",
                                              "animationMappings",
                                              "source",
                                              "scale",
                                              "ignoreRootTransforms",
                                              "generateTangents"};
    for (size_t i = 0; i < KEEL_COUNT(in_the_file); i++) account_for(imported, in_the_file[i]);
    return body;
}

static void report_unread(keel_clyde_importer *in, const keel_clyde_config *config,
                          keel_clyde_value *value, const char *path, unsigned depth) {
    if (!value || value->accounted || depth > MAX_REPORTED_DEPTH) return;
    if (!value->read) {
        keel_clyde_lose(in, config, "the field %s", path);
        return;
    }
    value->accounted = true;
    for (size_t i = 0; i < keel_clyde_length(value); i++)
        report_unread(in, config, value->items[i],
                      keel_arena_format(&in->arena, "%s[%zu]", path, i), depth + 1);
    for (size_t i = 0; i < keel_clyde_pairs(value); i++) {
        const char *key = keel_clyde_text(value->items[2 * i], "?");
        if (keel_same(key, "outer")) continue;
        report_unread(in, config, value->items[2 * i + 1],
                      keel_arena_format(&in->arena, "%s%s%s", path, *path ? "." : "", key),
                      depth + 1);
    }
}

keel_clyde_value *keel_clyde_base(const keel_clyde_config *config) {
    const keel_clyde_value *kind = keel_clyde_get(config->source, "implementation");
    bool derived = kind && kind->class_name && strstr(kind->class_name, "Config$Derived");
    return derived ? keel_clyde_get(kind, config->kind) : keel_clyde_get(config->source, "base");
}

static json_t *body_of(keel_clyde_importer *in, keel_clyde_config *config) {
    const keel_clyde_value *original = keel_clyde_get(config->source, "implementation");
    keel_clyde_value *reference = keel_clyde_base(config);
    if (reference) {
        const keel_clyde_config *base =
            keel_clyde_find(in, config, config->kind, keel_clyde_get_text(reference, "name", ""));
        if (base) json_object_update(config->declared, base->declared);
        return keel_clyde_reference(in, config, config->kind, reference);
    }
    if (keel_same(config->kind, "texture")) return texture_body(in, config, original);
    if (keel_same(config->kind, "material")) return material_body(in, config);
    return model_body(in, config, original);
}

void keel_clyde_convert(keel_clyde_importer *in, keel_clyde_config *config) {
    if (config->started || in->depth == MAX_BASES) return;
    config->started = true;
    config->parameters = json_object();
    config->declared = json_object();
    in->depth++;
    config->body = body_of(in, config);
    if (config->body) keel_clyde_add_parameters(in, config);
    in->depth--;
    if (!config->body) {
        keel_clyde_lose(in, config, "the whole config");
        return;
    }
    const char *comment = keel_clyde_get_text(config->source, "comment", "");
    if (*comment) json_object_set_new(config->body, "doc", json_string(comment));
    account_for(config->source, "name");
    account_for(config->source, "configs");
    config->source->read = true;
    report_unread(in, config, config->source, "", 0);
}
