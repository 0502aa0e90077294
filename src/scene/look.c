/* Builds looks from model configs, and sorts their parts into groups. */
#include "asset/assets.h"
#include "base/diag.h"
#include "reflect/path.h"
#include "scene/world.h"

#include <math.h>

static const char *const tint_fields[KEEL_TINT_VALUES] = {"color", "roughness", "metallic"};

static keel_tint tint_of(keel_color color, float roughness, float metallic) {
    return (keel_tint){.color = {keel_tint_byte(color.r), keel_tint_byte(color.g),
                                 keel_tint_byte(color.b), keel_tint_byte(color.a)},
                       .roughness = keel_tint_level(roughness),
                       .metallic = keel_tint_level(metallic)};
}

static keel_look_part part_of(const keel_model_part *part) {
    static const keel_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const float(*m)[4] = part->transform.rows;
    float determinant = m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
                        m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
                        m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
    keel_look_part made = {
        .mesh = part->mesh, .transform = part->transform, .mirrored = determinant < 0};
    for (int k = 0; k < 12; k++) made.transformed |= m[k / 4][k % 4] != identity.rows[k / 4][k % 4];
    return made;
}

static keel_location where_set(const keel_config *config, const char *field) {
    const keel_setting *setting = keel_setting_find(&config->settings, field);
    return setting ? setting->where : config->where;
}

/* `key` is the material's in `materials`, or NULL for `material`. */
static void name_slots(keel_world *world, keel_look_part *part, const char *key) {
    keel_text path = {0};
    keel_text_add(&path, key ? "model.materials" : "model.material");
    if (key) keel_path_add(&path, (keel_step){.key = key});
    keel_text_add(&path, ".");
    part->material_path = keel_intern(world->tree, path.bytes);
    for (int i = 0; i < KEEL_TINT_VALUES; i++) {
        keel_text_cut(&path, strlen(part->material_path));
        keel_text_add(&path, tint_fields[i]);
        part->tint_slots[i] = keel_intern(world->tree, path.bytes);
    }
    keel_text_free(&path);
}

static bool dress(keel_world *world, keel_look_part *part, const keel_model_config *config,
                  const keel_model_material *own) {
    const keel_material_config *material = config->material;
    const char *key = NULL;
    for (size_t i = 0; i < config->materials.count; i++) {
        if (!config->materials.items[i] || !keel_same(config->materials.keys[i], own->name))
            continue;
        material = config->materials.items[i];
        key = own->name;
    }
    if (material) name_slots(world, part, key);
    bool made = keel_coat_make(&part->coat, world, own, material);
    part->tint = tint_of(part->coat.color, part->coat.roughness, part->coat.metallic);
    return made;
}

static bool check_material_names(const keel_config *config, const keel_model *model,
                                 keel_diag *diag) {
    const keel_setting *materials = keel_setting_find(&config->settings, "materials");
    bool all_known = true;
    for (size_t i = 0; materials && i < materials->count; i++) {
        keel_guess guess = {.word = materials->items[i].key};
        bool known = false;
        for (size_t m = 0; m < model->material_count; m++) {
            known |= keel_same(model->materials[m].name, guess.word);
            if (model->materials[m].name) keel_guess_offer(&guess, model->materials[m].name);
        }
        if (known) continue;
        all_known = KEEL_FAIL(
            diag, materials->items[i].where, "the model has no material \"%s\"%s", guess.word,
            guess.best ? keel_guess_hint(&guess) : "; `keel info` lists those it has");
    }
    return all_known;
}

/* Plain materials keep to themselves, so that they never read the table of values. */
static uint64_t hash_of_group(const keel_look_part *part) {
    uint64_t hash = keel_hash_mix(keel_coat_hash(&part->coat), (uintptr_t)part->mesh);
    return keel_hash_mix(keel_hash_mix(hash, part->casts_shadows), part->has_values);
}

static void join_group(keel_world *world, keel_look_part *part) {
    uint64_t hash = hash_of_group(part);
    keel_map_entry *entry = keel_map_put(&world->groups, &hash, sizeof hash);
    if (!entry->value) {
        keel_group *group = entry->value = keel_alloc(1, sizeof *group);
        group->hash = hash;
        group->number = world->spare_group_numbers.count
                            ? world->spare_group_numbers.items[--world->spare_group_numbers.count]
                            : (uint32_t)world->groups.count - 1;
    }
    part->group = entry->value;
    part->index_in_group = part->group->parts.count;
    KEEL_PUSH(part->group->parts, part);
}

static void leave_group(keel_world *world, const keel_look_part *part) {
    keel_group *group = part->group;
    KEEL_LAST(group->parts)->index_in_group = part->index_in_group;
    KEEL_SWAP_REMOVE(group->parts, part->index_in_group);
    if (group->parts.count) return;
    keel_map_remove(&world->groups, &group->hash, sizeof group->hash);
    KEEL_PUSH(world->spare_group_numbers, group->number);
    KEEL_ARRAY_FREE(group->parts);
    keel_release(group->triangles);
    free(group);
}

static void finish_look(void *object) {
    keel_look *look = object;
    if (look->hash) keel_map_remove(&look->world->looks, &look->hash, sizeof look->hash);
    for (size_t i = 0; i < look->part_count; i++) {
        if (look->parts[i].group) leave_group(look->world, &look->parts[i]);
        keel_coat_free(&look->parts[i].coat);
    }
    KEEL_ARRAY_FREE(look->lists[KEEL_STILL].chunks);
    KEEL_ARRAY_FREE(look->lists[KEEL_MOVING].chunks);
    keel_release(look->lists[KEEL_STILL].rays.tree);
    keel_release(look->lists[KEEL_MOVING].rays.tree);
    free(look->parts);
    keel_release(look->puppet);
    keel_release(look->model);
}

static keel_look *begin_look(keel_world *world, const keel_model *model) {
    keel_look *look = keel_counted_create(sizeof *look, finish_look);
    *look = (keel_look){.world = world,
                        .model = keel_retain(model),
                        .parts = keel_alloc(model->part_count, sizeof(keel_look_part)),
                        .part_count = model->part_count};
    for (size_t i = 0; i < model->part_count; i++) look->parts[i] = part_of(&model->parts[i]);
    return look;
}

/* Gives the equal look that there is already, or else makes this one known. */
static keel_look *share(keel_look *look) {
    uint64_t hash = keel_hash_mix(look->puppet != NULL, (uintptr_t)look->model);
    for (size_t i = 0; i < look->part_count; i++) {
        const keel_look_part *part = &look->parts[i];
        hash = keel_hash_bytes(keel_hash_mix(hash, hash_of_group(part)), &part->tint,
                               sizeof part->tint);
        hash = keel_hash_mix(hash, (uintptr_t)part->tint_slots[0]);
        hash =
            keel_hash_bytes(hash, part->coat.numbers, part->coat.number_count * sizeof(keel_vec4));
        hash = keel_hash_bytes(hash, &part->coat.reach, sizeof(float));
    }
    hash |= 1;
    keel_look *known = keel_map_get(&look->world->looks, &hash, sizeof hash);
    if (known) {
        keel_release(look);
        return keel_retain(known);
    }
    look->hash = hash;
    keel_map_put(&look->world->looks, &hash, sizeof hash)->value = look;
    for (size_t i = 0; i < look->part_count; i++) {
        look->parts[i].look = look;
        join_group(look->world, &look->parts[i]);
    }
    return look;
}

static const keel_model *model_of(keel_world *world, const keel_config *config) {
    const keel_model_config *data = config->data;
    keel_assets *assets = world->catalog->assets;
    if (data->file)
        return keel_assets_model(assets, data->file, where_set(config, "file"), world->diag);
    return keel_assets_cut_shape(assets, data->shape, data->segments);
}

keel_look *keel_look_get(keel_world *world, const keel_config *config, bool animated) {
    const keel_model_config *data = config->data;
    const keel_model *model = model_of(world, config);
    if (!model) return NULL;
    keel_look *look = begin_look(world, model);
    bool file_is_open = !data->file && (config->pick_count || config->partial ||
                                        keel_setting_find(&config->settings, "file"));
    bool good = file_is_open || check_material_names(config, model, world->diag);
    for (size_t i = 0; i < model->part_count; i++) {
        look->parts[i].casts_shadows = data->casts_shadows;
        good &= dress(world, &look->parts[i], data, model->parts[i].material);
    }
    keel_values_measure(look);
    keel_release(model);
    if (good && animated) keel_look_animate(look);
    if (good) return share(look);
    keel_release(look);
    return NULL;
}
