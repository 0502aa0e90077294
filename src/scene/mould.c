#include "base/diag.h"
#include "reflect/value.h"
#include "scene/grow.h"

/* Whether a model, material or texture at or below `setting` was resolved with the value of a
 * parameter, in a field that a node cannot have to itself. */
static bool shares_a_parameter(const keel_catalog *catalog, const keel_setting *setting,
                               bool shared) {
    const keel_config *config = setting->config;
    if (config) {
        bool own = keel_is_node_config(config) || (!shared && keel_catalog_copies(catalog, config));
        return shares_a_parameter(catalog, &config->settings, !own);
    }
    for (size_t i = 0; i < setting->count; i++) {
        if (shares_a_parameter(catalog, &setting->items[i], shared)) return true;
    }
    return shared && keel_setting_varies(setting) && !setting->field->file &&
           !keel_is_per_node_field(setting->field);
}

static void finish_mould(void *object) {
    keel_mould *mould = object;
    keel_release(mould->blueprint);
    keel_release(mould->config);
    keel_release(mould->recipe);
}

static keel_mould *make_mould(keel_world *world, const char *actor) {
    const keel_config *config =
        keel_configs_get(world->catalog->configs, "actor", actor, NULL, 0, NULL);
    if (!config) return NULL;
    size_t count =
        shares_a_parameter(world->catalog, &config->settings, false) ? 0 : config->parameter_count;
    keel_mould *mould =
        keel_counted_create(sizeof *mould + count * sizeof *mould->parameters, finish_mould);
    mould->recipe = keel_recipe_create("actor", actor, NULL, 0);
    mould->config = config;
    mould->node_name = keel_last_part(mould->recipe->name);
    mould->parameter_count = count;
    for (size_t i = 0; i < count; i++) {
        const keel_setting *parameter = &config->parameters[i];
        mould->parameters[i] =
            (keel_own_parameter){keel_intern(world->tree, parameter->key), parameter->field};
    }
    return mould;
}

/* A game with many actors has few of them in the cache. */
static void prefetch(const keel_mould *mould) {
    for (size_t i = 0; i < mould->parameter_count; i++)
        keel_prefetch(mould->parameters[i].field, sizeof(keel_field));
    __builtin_prefetch(mould->recipe);
    if (!mould->blueprint) return;
    keel_prefetch(mould->blueprint, sizeof *mould->blueprint);
    const keel_sheet *sheet = &mould->blueprint->sheet;
    __builtin_prefetch(mould->blueprint->parts.items);
    __builtin_prefetch(mould->blueprint->outfit);
    __builtin_prefetch(&mould->config->pick_count);
    const keel_layout *layout = sheet->layout;
    keel_prefetch(sheet->values, layout->slot_count * sizeof *sheet->values);
    keel_prefetch(layout->slots, layout->slot_count * sizeof *layout->slots);
    __builtin_prefetch(layout->imports.items);
    __builtin_prefetch(layout->tables.items);
}

keel_mould *keel_mould_get(keel_world *world, const char *actor) {
    keel_moulds *moulds = &world->moulds;
    uint64_t revision = keel_configs_revision(world->catalog->configs);
    if (moulds->revision != revision) keel_moulds_forget(moulds);
    moulds->revision = revision;
    if (moulds->last && keel_same(moulds->last->recipe->name, actor))
        return keel_retain(moulds->last);
    keel_mould *mould = keel_map_get_text(&moulds->by_actor, actor);
    if (!mould && (mould = make_mould(world, actor)))
        keel_map_put_text(&moulds->by_actor, actor)->value = mould;
    if (mould) prefetch(mould);
    moulds->last = mould;
    return keel_retain(mould);
}

bool keel_mould_admit(const keel_mould *mould, keel_argument *argument) {
    for (size_t i = 0; i < mould->parameter_count; i++) {
        const keel_own_parameter *parameter = &mould->parameters[i];
        if (!keel_same(parameter->name, argument->name)) continue;
        argument->name = parameter->name;
        return keel_field_admit(parameter->field, &argument->value, KEEL_NOWHERE, NULL);
    }
    return false;
}

void keel_moulds_forget(keel_moulds *moulds) {
    for (size_t i = 0; i < moulds->by_actor.count; i++)
        keel_release(moulds->by_actor.entries[i].value);
    keel_map_free(&moulds->by_actor);
    moulds->last = NULL;
}
