/* Spawning actors, opening scenes and destroying nodes. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/forecast.h"
#include "scene/grow.h"
#include "scene/occasion/inspection.h"

enum { MOST_ADDED = 1000000 }; /* Nodes that `added` callbacks spawn, for one growth. */

static void finish_recipe(void *object) {
    keel_recipe *recipe = object;
    keel_release(recipe->maker);
    keel_arena_free(&recipe->arena);
}

static keel_recipe *begin_recipe(const char *kind, const char *name, size_t most_arguments) {
    keel_recipe *recipe = keel_counted_create(sizeof *recipe, finish_recipe);
    recipe->kind = keel_arena_text(&recipe->arena, kind);
    recipe->name = keel_arena_text(&recipe->arena, name);
    recipe->arguments = keel_arena_alloc(&recipe->arena, most_arguments, sizeof *recipe->arguments);
    return recipe;
}

static void add_argument(keel_recipe *recipe, keel_argument argument) {
    argument.name = keel_arena_text(&recipe->arena, argument.name);
    if (argument.value.type == KEEL_STRING)
        argument.value.text = keel_arena_text(&recipe->arena, argument.value.text);
    recipe->arguments[recipe->argument_count++] = argument;
}

keel_recipe *keel_recipe_create(const char *kind, const char *name, const keel_argument *arguments,
                                size_t count) {
    keel_recipe *recipe = begin_recipe(kind, name, count);
    for (size_t i = 0; i < count; i++) add_argument(recipe, arguments[i]);
    return recipe;
}

const keel_config *keel_recipe_resolve(keel_world *world, const keel_recipe *recipe,
                                       keel_diag *diag) {
    if (!recipe->maker)
        return keel_configs_get(world->catalog->configs, recipe->kind, recipe->name,
                                recipe->arguments, recipe->argument_count, diag);
    const keel_config *maker = keel_recipe_resolve(world, recipe->maker, diag);
    const keel_setting *children = maker ? keel_setting_find(&maker->settings, "children") : NULL;
    const keel_setting *child = children ? keel_setting_find(children, recipe->name) : NULL;
    const keel_config *config = child ? keel_retain(child->config) : NULL;
    keel_release(maker);
    return config;
}

void keel_recipe_keep(keel_world *world, uint32_t node) {
    keel_node_data *data = keel_node_at(world, node);
    if (data->recipe || !keel_scope_exists(world->tree, data->maker)) return;
    keel_recipe_keep(world, data->maker.slot);
    const keel_recipe *maker = keel_node_at(world, data->maker.slot)->recipe;
    if (!maker) return;
    data->recipe = begin_recipe("actor", keel_record_at(world->tree, node)->name, 0);
    data->recipe->maker = keel_retain(maker);
}

static const keel_setting *value_parameter(const keel_config *config, const char *name) {
    for (size_t i = 0; i < config->parameter_count; i++) {
        if (keel_same(config->parameters[i].key, name)) return &config->parameters[i];
    }
    return NULL;
}

/* A value argument is the node's own, and no part of the recipe: actors spawned with different
 * values share one config and are evaluated together. */
static keel_recipe *recipe_for(const keel_mould *mould, const keel_spawn_desc *desc) {
    keel_recipe *recipe =
        begin_recipe(desc->kind ? desc->kind : "actor", desc->actor, desc->argument_count);
    for (size_t i = 0; i < desc->argument_count; i++) {
        keel_argument argument = desc->arguments[i];
        if (!mould || !keel_mould_admit(mould, &argument)) add_argument(recipe, desc->arguments[i]);
    }
    return recipe;
}

static uint32_t sprout_from(keel_world *world, keel_recipe *recipe, uint32_t parent,
                            const char *name, keel_diag *diag) {
    const keel_config *config = recipe ? keel_recipe_resolve(world, recipe, diag) : NULL;
    if (recipe && !config) {
        keel_release(recipe);
        return 0;
    }
    keel_sprout_desc desc = {
        parent, name,
        .blueprint = keel_blueprint_get(world, (keel_blueprint_key){config, config, name, false})};
    uint32_t node = keel_sprout(world, &desc);
    keel_node_at(world, node)->recipe = recipe;
    keel_release(desc.blueprint);
    keel_release(config);
    return node;
}

static void give_values(keel_world *world, uint32_t node, const keel_spawn_desc *desc) {
    const keel_config *config = keel_node_at(world, node)->blueprint->config;
    for (size_t i = 0; config && i < desc->argument_count; i++) {
        keel_argument argument = desc->arguments[i];
        const keel_setting *parameter = value_parameter(config, argument.name);
        if (!parameter || !keel_field_admit(parameter->field, &argument.value, KEEL_NOWHERE, NULL))
            continue;
        keel_tree_write(world->tree, node,
                        (keel_slot){.name = argument.name, .role = KEEL_ROLE_PARAMETER},
                        argument.value);
    }
}

/* The quick way, for a spawn whose arguments are all the node's own. Otherwise it gives 0. */
static uint32_t sprout_from_mould(keel_world *world, keel_mould *mould, const keel_spawn_desc *desc,
                                  uint32_t parent) {
    enum { MOST_ARGUMENTS = 16 };
    keel_argument given[MOST_ARGUMENTS];
    size_t count = desc->argument_count;
    if (count > MOST_ARGUMENTS) return 0;
    for (size_t i = 0; i < count; i++) {
        given[i] = desc->arguments[i];
        if (!keel_mould_admit(mould, &given[i])) return 0;
    }
    const char *name = desc->name ? desc->name : mould->node_name;
    keel_blueprint *named = NULL, **blueprint = desc->name ? &named : &mould->blueprint;
    if (!*blueprint) {
        keel_blueprint_key key = {mould->config, mould->config, name, false};
        *blueprint = keel_blueprint_get(world, key);
    }
    uint32_t node = keel_sprout(world, &(keel_sprout_desc){parent, name, .blueprint = *blueprint});
    keel_release(named);
    keel_node_at(world, node)->recipe = keel_retain(mould->recipe);
    for (size_t i = 0; i < count; i++) {
        keel_slot slot = {.name = given[i].name, .role = KEEL_ROLE_PARAMETER};
        keel_tree_write_interned(world->tree, node, slot, given[i].value);
    }
    return node;
}

static uint32_t sprout_spawn(keel_world *world, const keel_spawn_desc *desc, uint32_t parent) {
    keel_mould *mould = desc->actor && !desc->kind ? keel_mould_get(world, desc->actor) : NULL;
    uint32_t node = mould ? sprout_from_mould(world, mould, desc, parent) : 0;
    if (!node) {
        const char *name =
            desc->name ? desc->name : keel_last_part(desc->actor ? desc->actor : "node");
        node = sprout_from(world, desc->actor ? recipe_for(mould, desc) : NULL, parent, name,
                           world->diag);
        if (node && !desc->kind) give_values(world, node, desc);
    }
    keel_release(mould);
    return node;
}

static bool is_bare_kind(const keel_catalog *catalog, const char *name) {
    const keel_kind_desc *kind = NULL;
    for (size_t i = 0; (kind = keel_configs_kind(catalog->configs, i)); i++) {
        if (keel_same(kind->name, name)) return keel_catalog_find(catalog, kind->type) >= 0;
    }
    return false;
}

/* Where the actor or model that is asked for is written. */
static keel_location place_of(keel_world *world, const keel_spawn_desc *desc, uint32_t parent) {
    keel_mould *mould = desc->actor && !desc->kind ? keel_mould_get(world, desc->actor) : NULL;
    const keel_config *config = mould ? mould->config : keel_config_of(desc->config);
    for (; !config && keel_is_node_at(world, parent);
         parent = keel_record_at(world->tree, parent)->parent)
        config = keel_node_at(world, parent)->blueprint->config;
    keel_release(mould); /* The cache of configs still holds it. */
    return config ? config->where : KEEL_NOWHERE;
}

/* Only the first refusal is reported, since the game then ends. */
static bool has_room(keel_world *world, const keel_spawn_desc *desc, uint32_t parent) {
    keel_life *life = &world->life;
    bool full = world->node_count >= KEEL_MOST_NODES;
    if (!full && (!life->announcing || world->node_count < life->nodes_before + MOST_ADDED))
        return true;
    life->runaway |= life->announcing != 0;
    if (world->overrun) return false;
    world->overrun = true;
    keel_location where = place_of(world, desc, parent);
    if (full) return keel_refuse_growth(world, where);
    return KEEL_FAIL(world->diag, where,
                     "grounds and other components make more than %d nodes as they are added, "
                     "counting this; that is the most for one scene or spawn",
                     MOST_ADDED);
}

static bool can_spawn(const keel_world *world, const keel_spawn_desc *desc, const char *call) {
    keel_diag *diag = world->diag;
    if (world->life.reshaping) return false;
    if (desc->name && !keel_can_name_a_node(desc->name))
        return KEEL_FAIL(
            diag, KEEL_NOWHERE,
            "%s: \"%s\" cannot name a node, because paths to nodes are written with / . [ and ]",
            call, desc->name);
    if (desc->kind && !is_bare_kind(world->catalog, desc->kind))
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s: \"%s\" is not a kind that is also a component",
                         call, desc->kind);
    if (desc->argument_count && !desc->actor)
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s was given arguments, but no actor", call);
    if (!keel_arguments_check(desc->arguments, desc->argument_count, call, diag)) return false;
    for (size_t i = 0; i < desc->argument_count; i++) {
        keel_argument argument = desc->arguments[i];
        if (argument.value.type == KEEL_NONE)
            return KEEL_FAIL(diag, KEEL_NOWHERE, "%s was given no value for \"%s\"", call,
                             argument.name);
    }
    return true;
}

static const keel_config *held_config(const keel_world *world, const void *data, const char *call) {
    const keel_config *config = keel_config_of(data);
    if (config && (keel_is_node_config(config) || keel_same(config->kind->name, "model")))
        return config;
    keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE, "%s needs an actor's or a model's config",
                call);
    return NULL;
}

static keel_node spawn_held(keel_world *world, const keel_spawn_desc *desc, keel_node parent) {
    const keel_config *config = held_config(world, desc->config, "keel_spawn");
    if (!config) return (keel_node){0};
    const char *name =
        desc->name ? desc->name : keel_last_part(config->name ? config->name : "node");
    keel_sprout_desc sprout = {
        parent.slot, name,
        .blueprint = keel_blueprint_get(world, (keel_blueprint_key){config, config, name, false})};
    keel_node node = keel_handle_at(world->tree, keel_sprout(world, &sprout));
    keel_release(sprout.blueprint);
    keel_grow(world);
    return node;
}

bool keel_node_recast(keel_world *world, keel_node node, const void *config) {
    if (!keel_node_check(world, node, __func__) || world->life.reshaping) return false;
    const keel_config *written = held_config(world, config, __func__);
    if (!written) return false;
    if (written == keel_node_at(world, node.slot)->blueprint->written) return true;
    keel_tree_hush(world->tree, true);
    world->life.reshaping = world->picks_hushed = true;
    keel_regrow(world, node.slot, written);
    keel_grow(world);
    return true;
}

keel_node keel_spawn(keel_world *world, const keel_spawn_desc *desc) {
    static const keel_spawn_desc plain = {0};
    if (!desc) desc = &plain;
    keel_node parent = desc->parent.slot ? desc->parent : world->scene;
    keel_prefetch_node(world, parent);
    if (!keel_node_check(world, parent, __func__) || !can_spawn(world, desc, __func__) ||
        !has_room(world, desc, parent.slot))
        return (keel_node){0};
    if (desc->config && !desc->actor) return spawn_held(world, desc, parent);
    uint32_t slot = sprout_spawn(world, desc, parent.slot);
    if (!slot) {
        keel_report(world->diag, KEEL_NOTE, KEEL_NOWHERE, "in %s of \"%s\"", __func__, desc->actor);
        return (keel_node){0};
    }
    keel_node node = keel_handle_at(world->tree, slot);
    keel_grow(world);
    return node;
}

bool keel_world_open_scene(keel_world *world, const char *name, keel_location where) {
    keel_diag said = {0};
    uint32_t slot = sprout_from(world, name ? begin_recipe("scene", name, 0) : NULL, KEEL_ROOT_SLOT,
                                keel_last_part(name ? name : "scene"), &said);
    for (size_t i = 0; i < said.count; i++) {
        if (!said.messages[i].file)
            keel_report(world->diag, said.messages[i].severity, where, "%s", said.messages[i].text);
    }
    if (said.count && said.messages[0].file) keel_diag_append(world->diag, &said);
    keel_diag_clear(&said);
    if (!slot) return false;
    keel_life_replace_scene(world, keel_handle_at(world->tree, slot));
    world->viewer.framed = false;
    keel_grow(world);
    return true;
}

void keel_world_try_scene(keel_world *world, const keel_config *scene) {
    const char *name = keel_last_part(scene->name);
    keel_sprout_desc desc = {
        KEEL_ROOT_SLOT, name,
        .blueprint = keel_blueprint_get(world, (keel_blueprint_key){scene, scene, name, false})};
    uint32_t node = keel_sprout(world, &desc);
    keel_release(desc.blueprint);
    keel_node running = world->scene;
    world->scene = keel_handle_at(world->tree, node);
    if (keel_grow(world)) keel_inspect_nodes(world);
    keel_tree_remove(world->tree, node);
    world->scene = running;
}

const char *keel_world_scene_name(const keel_world *world) {
    const keel_recipe *recipe = keel_node_at(world, world->scene.slot)->recipe;
    return recipe ? recipe->name : NULL;
}

bool keel_world_show_model(keel_world *world, const char *model) {
    keel_world_open_scene(world, NULL, KEEL_NOWHERE);
    keel_lighting_use_studio(&world->viewer.lighting);
    bool shown = sprout_from(world, begin_recipe("model", model, 0), world->scene.slot, "model",
                             world->diag) != 0;
    keel_grow(world);
    return shown;
}
