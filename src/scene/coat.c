#include "scene/coat.h"

#include "asset/shader.h"
#include "asset/srgb.h"
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/world.h"

#include <cglm/util.h>

static const char *const number_fields[KEEL_FIRST_MAP_NUMBER] = {
    "emissive", "emissive_strength", "alpha_cutoff", "normal_scale", "occlusion_strength"};
static const char *const map_fields[KEEL_SLOT_COUNT] = {"texture", "normal_map", "occlusion_map",
                                                        "emissive_map", "metallic_roughness_map"};
static const char *const uv_fields[KEEL_NUMBERS_PER_MAP] = {"offset", "scale", "rotation"};

static bool is_field_of(const keel_type *type, const keel_field *field) {
    for (size_t i = 0; i < type->field_count; i++) {
        if (field == &type->fields[i]) return true;
    }
    return false;
}

bool keel_is_per_node_field(const keel_field *field) {
    keel_form form = field->type()->form;
    if (is_field_of(KEEL_TYPE_OF(keel_shader_config), field)) return form == KEEL_FORM_VALUE;
    return (form == KEEL_FORM_REAL || form == KEEL_FORM_VECTOR || form == KEEL_FORM_COLOR) &&
           (is_field_of(KEEL_TYPE_OF(keel_material_config), field) ||
            is_field_of(KEEL_TYPE_OF(keel_texture_config), field));
}

static keel_vec4 number_of(keel_value value) {
    float v[4] = {0};
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        v[i] = keel_coat_narrow(value.v[i]);
        if (value.type == KEEL_COLOR && i < 3) v[i] = keel_srgb_decode(v[i]);
    }
    return (keel_vec4){v[0], v[1], v[2], v[3]};
}

static keel_vec4 *uv_numbers(const keel_coat *coat, int map) {
    return &coat->numbers[KEEL_FIRST_MAP_NUMBER + map * KEEL_NUMBERS_PER_MAP];
}

static void take_own_map(keel_coat *coat, int map, keel_material_map own) {
    coat->detail.textures[map] = (keel_texture){
        own.sampler, own.uv.set, map == KEEL_SLOT_COLOR || map == KEEL_SLOT_EMISSIVE};
    keel_retain(own.sampler.image);
    keel_uv_transform uv =
        own.uv.transformed ? own.uv.transform : (keel_uv_transform){.scale = {1, 1}};
    keel_vec4 *numbers = uv_numbers(coat, map);
    numbers[KEEL_UV_OFFSET] = (keel_vec4){.x = uv.offset.x, .y = uv.offset.y};
    numbers[KEEL_UV_SCALE] = (keel_vec4){.x = uv.scale.x, .y = uv.scale.y};
    numbers[KEEL_UV_ROTATION].x = glm_deg(uv.rotation);
}

static void take_own(keel_coat *coat, const keel_model_material *own) {
    *coat = (keel_coat){.surface = own->surface,
                        .color = own->color,
                        .roughness = own->roughness,
                        .metallic = own->metallic,
                        .numbers = keel_alloc(KEEL_FIRST_UNIFORM, sizeof(keel_vec4)),
                        .number_count = KEEL_FIRST_UNIFORM};
    const keel_material_map maps[KEEL_SLOT_COUNT] = {
        {own->surface.texture, own->surface.texture_uv},
        own->normal_map,
        own->occlusion_map,
        own->emissive_map,
        own->metallic_roughness_map};
    for (int map = 0; map < KEEL_SLOT_COUNT; map++) take_own_map(coat, map, maps[map]);
    keel_color glow = own->emissive;
    bool glows = own->emissive_strength > 0, masked = own->surface.alpha == KEEL_ALPHA_MASK;
    if (glows) coat->numbers[KEEL_EMISSIVE] = number_of(keel_rgba(glow.r, glow.g, glow.b, 1));
    coat->numbers[KEEL_EMISSIVE_STRENGTH].x = glows ? own->emissive_strength : 1;
    coat->numbers[KEEL_ALPHA_CUTOFF].x = masked ? own->surface.alpha_cutoff : 0.5F;
    coat->numbers[KEEL_NORMAL_SCALE].x = own->normal_map.sampler.image ? own->normal_scale : 1;
    coat->numbers[KEEL_OCCLUSION_STRENGTH].x =
        own->occlusion_map.sampler.image ? own->occlusion_strength : 1;
}

/* The setting of one field in the config whose struct is `data`, or NULL. */
static const keel_setting *written(const void *data, const char *field) {
    return keel_setting_find(&keel_config_of(data)->settings, field);
}

static void take_numbers(keel_vec4 *numbers, const void *data, const char *const *fields,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        const keel_setting *setting = written(data, fields[i]);
        if (setting && setting->value.type) numbers[i] = number_of(setting->value);
    }
}

static bool take_texture(keel_world *world, keel_texture *texture,
                         const keel_texture_config *config) {
    keel_sampler *sampler = &texture->sampler;
    if (written(config, "filter")) sampler->filter = config->filter;
    if (written(config, "wrap")) sampler->wrap_u = sampler->wrap_v = config->wrap;
    if (written(config, "uv_set")) texture->uv_set = config->uv_set;
    if (written(config, "srgb")) texture->srgb = config->srgb;
    if (!config->file) return true;
    keel_release(sampler->image);
    sampler->image = keel_assets_image(world->catalog->assets, config->file,
                                       written(config, "file")->where, world->diag);
    return sampler->image != NULL;
}

static bool take_maps(keel_coat *coat, keel_world *world, const keel_material_config *config) {
    const keel_texture_config *maps[KEEL_SLOT_COUNT] = {config->texture, config->normal_map,
                                                        config->occlusion_map, config->emissive_map,
                                                        config->metallic_roughness_map};
    bool loaded = true;
    for (int map = 0; map < KEEL_SLOT_COUNT; map++) {
        if (!maps[map]) continue;
        take_numbers(uv_numbers(coat, map), maps[map], uv_fields, KEEL_NUMBERS_PER_MAP);
        loaded &= take_texture(world, &coat->detail.textures[map], maps[map]);
    }
    return loaded;
}

static bool brings_image(const keel_texture_config *map) { return map && map->file; }

static void take_fields(keel_coat *coat, const keel_material_config *config) {
    /* A map is multiplied by these, so their usual defaults would hide it. */
    if (brings_image(config->emissive_map)) coat->numbers[KEEL_EMISSIVE] = (keel_vec4){1, 1, 1, 1};
    if (brings_image(config->metallic_roughness_map)) coat->roughness = coat->metallic = 1;

    if (written(config, "color")) coat->color = config->color;
    if (written(config, "roughness")) coat->roughness = config->roughness;
    if (written(config, "metallic")) coat->metallic = config->metallic;
    if (written(config, "double_sided")) coat->surface.double_sided = config->double_sided;
    if (written(config, "shading")) coat->surface.shading = config->shading;
    if (config->color.a < 1) coat->surface.alpha = KEEL_ALPHA_BLEND;
    if (written(config, "alpha_cutoff")) coat->surface.alpha = KEEL_ALPHA_MASK;
    if (written(config, "alpha")) coat->surface.alpha = config->alpha;
    take_numbers(coat->numbers, config, number_fields, KEEL_FIRST_MAP_NUMBER);
}

static int find_uniform(const keel_uniform *uniforms, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (keel_same(uniforms[i].name, name)) return (int)i;
    }
    return -1;
}

/* The file's declarations and the config's `field` must name the same things. */
static bool names_agree(const keel_shader_config *config, const char *field,
                        const keel_uniform *declared, size_t count, keel_diag *diag) {
    const keel_setting *given = written(config, field);
    bool agree = true;
    for (size_t i = 0; given && i < given->count; i++) {
        keel_guess guess = {.word = given->items[i].key};
        if (find_uniform(declared, count, guess.word) >= 0) continue;
        for (size_t u = 0; u < count; u++) keel_guess_offer(&guess, declared[u].name);
        agree = KEEL_FAIL(diag, given->items[i].where, "%s declares no \"%s\" among its %s%s",
                          config->file, guess.word, field, keel_guess_hint(&guess));
    }
    const keel_config *whole = keel_config_of(config);
    for (size_t u = 0; agree && !whole->partial && !whole->pick_count && u < count; u++) {
        if (keel_setting_find(given, declared[u].name)) continue;
        agree =
            KEEL_FAIL(diag, whole->where, "this shader gives no value for \"%s\"; add it to `%s`",
                      declared[u].name, field);
        keel_report(diag, KEEL_NOTE, declared[u].where, "it is declared here");
    }
    return agree;
}

static bool take_uniforms(keel_coat *coat, const keel_shader_config *config, keel_diag *diag) {
    const keel_shader *shader = coat->detail.shader;
    coat->number_count += shader->uniform_count;
    coat->numbers = keel_resize(coat->numbers, coat->number_count, sizeof(keel_vec4));
    bool good = names_agree(config, "uniforms", shader->uniforms, shader->uniform_count, diag);
    for (int i = KEEL_FIRST_UNIFORM; i < (int)coat->number_count; i++) {
        const keel_setting *given = keel_setting_find(
            written(config, "uniforms"), shader->uniforms[i - KEEL_FIRST_UNIFORM].name);
        coat->numbers[i] = (keel_vec4){0};
        if (!given || !given->value.type) continue;
        bool admitted = keel_coat_admits(coat, i, given->value.type, given->where, diag);
        if (admitted) coat->numbers[i] = number_of(given->value);
        good &= admitted;
    }
    return good;
}

static bool take_shader_texture(keel_world *world, keel_texture *texture,
                                const keel_texture_config *config) {
    for (int i = 0; i < KEEL_NUMBERS_PER_MAP; i++) {
        if (!written(config, uv_fields[i])) continue;
        keel_report(world->diag, KEEL_WARNING, written(config, uv_fields[i])->where,
                    "\"%s\" does nothing in a shader's texture, which the shader itself places",
                    uv_fields[i]);
    }
    texture->srgb = true;
    return take_texture(world, texture, config);
}

static bool take_shader(keel_coat *coat, keel_world *world, const keel_shader_config *config) {
    if (!config || !config->file) return true;
    const keel_shader *shader = keel_assets_shader(world->catalog->assets, config->file,
                                                   written(config, "file")->where, world->diag);
    if (!shader) return false;
    coat->detail.shader = shader;
    coat->reach = config->reach;
    bool good = take_uniforms(coat, config, world->diag);
    good &= names_agree(config, "textures", shader->textures, shader->texture_count, world->diag);
    for (size_t i = 0; i < config->textures.count; i++) {
        int at = find_uniform(shader->textures, shader->texture_count, config->textures.keys[i]);
        if (at < 0 || !config->textures.items[i]) continue;
        good &= take_shader_texture(world, &coat->detail.textures[KEEL_SLOT_COUNT + at],
                                    config->textures.items[i]);
    }
    return good;
}

static void drop_unread_maps(keel_coat *coat) {
    keel_shading shading = coat->surface.shading;
    for (int map = KEEL_SLOT_COLOR + 1; shading != KEEL_SHADING_PBR && map < KEEL_SLOT_COUNT;
         map++) {
        if (map == KEEL_SLOT_EMISSIVE && shading == KEEL_SHADING_VERTEX) continue;
        keel_release(coat->detail.textures[map].sampler.image);
        coat->detail.textures[map] = (keel_texture){0};
    }
}

static const keel_model_material blank = {.color = {1, 1, 1, 1}, .roughness = 0.5F};

bool keel_coat_make(keel_coat *coat, keel_world *world, const keel_model_material *own,
                    const keel_material_config *config) {
    take_own(coat, !config || config->inherit ? own : &blank);
    bool good = true;
    if (config) {
        take_fields(coat, config);
        good &= take_maps(coat, world, config);
        good &= take_shader(coat, world, config->shader);
    }
    drop_unread_maps(coat);
    coat->surface.texture = coat->detail.textures[KEEL_SLOT_COLOR].sampler;
    coat->surface.alpha_cutoff = coat->numbers[KEEL_ALPHA_CUTOFF].x;
    return good;
}

void keel_coat_free(keel_coat *coat) {
    for (size_t i = 0; i < KEEL_COUNT(coat->detail.textures); i++)
        keel_release(coat->detail.textures[i].sampler.image);
    keel_release(coat->detail.shader);
    free(coat->numbers);
}

void keel_check_shader(keel_world *world, const keel_shader_config *config) {
    keel_coat coat;
    take_own(&coat, &blank);
    take_shader(&coat, world, config);
    keel_coat_free(&coat);
}

uint64_t keel_coat_hash(const keel_coat *coat) {
    const keel_surface *surface = &coat->surface;
    const uint64_t traits[] = {surface->shading, surface->alpha, surface->double_sided,
                               (uintptr_t)coat->detail.shader};
    uint64_t hash = keel_hash_bytes(0, traits, sizeof traits);
    for (size_t i = 0; i < KEEL_COUNT(coat->detail.textures); i++) {
        const keel_texture *texture = &coat->detail.textures[i];
        const keel_sampler *sampler = &texture->sampler;
        if (!sampler->image) continue;
        const uint64_t sampling[] = {i,
                                     (uintptr_t)sampler->image,
                                     sampler->filter,
                                     sampler->wrap_u,
                                     sampler->wrap_v,
                                     texture->uv_set,
                                     texture->srgb};
        hash = keel_hash_bytes(hash, sampling, sizeof sampling);
    }
    return hash;
}

static int find_word(const char *const *words, int count, const char *text, size_t size) {
    while (count-- > 0 && (strncmp(words[count], text, size) != 0 || words[count][size])) continue;
    return count;
}

int keel_coat_find_number(const keel_coat *coat, const char *path) {
    static const char uniforms[] = "shader.uniforms.";
    const keel_shader *shader = coat->detail.shader;
    if (shader && keel_starts_with(path, uniforms)) {
        int at = find_uniform(shader->uniforms, shader->uniform_count, path + strlen(uniforms));
        return at < 0 ? -1 : KEEL_FIRST_UNIFORM + at;
    }
    size_t size = strcspn(path, ".");
    if (!path[size]) return find_word(number_fields, KEEL_FIRST_MAP_NUMBER, path, size);
    const char *rest = path + size + 1;
    int map = find_word(map_fields, KEEL_SLOT_COUNT, path, size);
    int field = find_word(uv_fields, KEEL_NUMBERS_PER_MAP, rest, strlen(rest));
    return map < 0 || field < 0 ? -1 : KEEL_FIRST_MAP_NUMBER + map * KEEL_NUMBERS_PER_MAP + field;
}

bool keel_coat_admits(const keel_coat *coat, int number, keel_value_type type, keel_location where,
                      keel_diag *diag) {
    static const keel_value_type holds[] = {
        [KEEL_UNIFORM_FLOAT] = KEEL_NUMBER, [KEEL_UNIFORM_VEC2] = KEEL_VEC2,
        [KEEL_UNIFORM_VEC3] = KEEL_VEC3,    [KEEL_UNIFORM_VEC4] = KEEL_VEC4,
        [KEEL_UNIFORM_INT] = KEEL_NUMBER,   [KEEL_UNIFORM_BOOL] = KEEL_BOOL};
    if (number < KEEL_FIRST_UNIFORM) return true; /* Its field has a type. */
    const keel_uniform *uniform = &coat->detail.shader->uniforms[number - KEEL_FIRST_UNIFORM];
    keel_value_type wanted = holds[uniform->type];
    if (type == wanted || (type == KEEL_COLOR && keel_value_width(wanted) >= 3)) return true;
    keel_report(diag, KEEL_ERROR, where, "the uniform \"%s\" is of type %s, but this is %s",
                uniform->name, keel_uniform_type_name(uniform->type), keel_value_type_name(type));
    keel_report(diag, KEEL_NOTE, uniform->where, "it is declared here");
    return false;
}
