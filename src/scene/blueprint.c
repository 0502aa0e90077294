#include "base/diag.h"
#include "reflect/path.h"
#include "reflect/value.h"
#include "scene/world.h"

typedef struct {
    keel_sheet_draft draft;
    keel_blueprint *blueprint;
    keel_outfit *outfit;
    keel_text path;            /* Of the setting being read. */
    keel_blueprint_part *part; /* The component that it is in, unless that is a shared one. */
    size_t part_path_size;
    bool in_shared_config; /* One of a kind that nodes have no copy of. */
    size_t own_configs;
} builder;

/* Configs that hold several of their own kind can otherwise multiply without end. */
enum { MOST_OWN_CONFIGS = 256 };

static const keel_nesting actor_level = {.path = ""};

static void add_transform(builder *b, const keel_config *config) {
    const keel_field *fields = KEEL_TYPE_OF(keel_actor)->fields;
    for (int i = 0; i < KEEL_NODE_SLOTS; i++) {
        keel_slot slot = {.name = fields[i].name,
                          .role = KEEL_ROLE_FIELD,
                          .storage = i == KEEL_ROTATION ? KEEL_STORE_DEGREES : KEEL_STORE_FLOATS};
        const keel_setting *set = config ? keel_setting_find(&config->settings, slot.name) : NULL;
        keel_setting unset = {.field = &fields[i], .value = keel_field_initial(&fields[i])};
        bool usable = set && (set->term.expr || set->value.type != KEEL_NONE);
        keel_draft_add_setting(&b->draft, slot, usable ? set : &unset, &actor_level);
    }
}

static void add_leaf(builder *b, const keel_setting *leaf, const keel_nesting *nesting) {
    if (!keel_setting_varies(leaf) || leaf->field->file) return;
    bool in_component = b->part && !b->in_shared_config;
    bool in_scene = !b->part && !nesting->outer;
    if (!in_component && !in_scene && (b->part || !keel_is_per_node_field(leaf->field))) {
        /* A word, like a file, is picked when the node is made. */
        if (leaf->value.type != KEEL_NONE || leaf->type->form == KEEL_FORM_ENUM) return;
        keel_report(b->draft.world->diag, KEEL_ERROR, leaf->where,
                    "\"%s\" is shared by all the nodes that use it, so its expression may read "
                    "only parameters that are constant",
                    b->path.bytes);
        return;
    }
    bool is_untyped = leaf->field->type()->form == KEEL_FORM_VALUE;
    keel_slot slot = {.name = keel_intern(b->draft.world->tree, b->path.bytes),
                      .role = KEEL_ROLE_FIELD,
                      .storage = in_component || is_untyped ? KEEL_STORE_CELLS : KEEL_STORE_FLOATS};
    keel_draft_add_setting(&b->draft, slot, leaf, nesting);
    if (!in_component) return;
    KEEL_PUSH(b->outfit->bindings, (keel_binding){slot.name, b->part_path_size + 1, b->part->kind,
                                                  b->part->binding_count++});
}

static void add_fields(builder *b, const keel_setting *setting, const keel_nesting *nesting);

/* A path goes straight through a variant, unless its type's name is the key of a map. */
static bool is_variants_choice(const keel_setting *group, const keel_setting *item) {
    return group->type->form == KEEL_FORM_VARIANT && item->key &&
           item->field->container != KEEL_CONTAINER_MAP;
}

static void add_items(builder *b, const keel_setting *group, const keel_nesting *nesting) {
    size_t size = b->path.size;
    for (size_t i = 0; i < group->count; i++) {
        if (!is_variants_choice(group, &group->items[i]))
            keel_path_add(&b->path, (keel_step){group->items[i].key, i});
        add_fields(b, &group->items[i], nesting);
        keel_text_cut(&b->path, size);
    }
}

static void add_config(builder *b, const keel_setting *setting, const keel_nesting *nesting) {
    bool was_shared = b->in_shared_config;
    bool own = !was_shared && keel_catalog_copies(b->draft.world->catalog, setting->config);
    if (own && ++b->own_configs > MOST_OWN_CONFIGS) {
        if (b->own_configs == MOST_OWN_CONFIGS + 1)
            keel_report(b->draft.world->diag, KEEL_ERROR, setting->where,
                        "one node's components can hold at most %d configs; move some to a child",
                        MOST_OWN_CONFIGS);
        return;
    }
    keel_nesting inner = {nesting, keel_arena_text(&b->draft.arena, b->path.bytes)};
    b->in_shared_config = !own;
    keel_draft_add_parameters(&b->draft, setting->config, &inner);
    add_items(b, &setting->config->settings, &inner);
    b->in_shared_config = was_shared;
}

/* Adds a slot for each expression at or below `setting`, whose path is in the builder. */
static void add_fields(builder *b, const keel_setting *setting, const keel_nesting *nesting) {
    bool is_bare_config = !setting->field;
    if (!is_bare_config && setting->field->deferred) return;
    if (is_bare_config || setting->form == KEEL_SETTING_CONFIG) {
        if (setting->config && !keel_is_node_config(setting->config))
            add_config(b, setting, nesting);
    } else if (setting->form == KEEL_SETTING_VALUE) {
        add_leaf(b, setting, nesting);
    } else {
        add_items(b, setting, nesting);
    }
}

static void add_component(builder *b, int kind, const void *data, const keel_setting *setting) {
    keel_world *world = b->draft.world;
    if (kind < 0 || !data) return;
    KEEL_PUSH(b->blueprint->parts,
              (keel_blueprint_part){.kind = kind, .data = data, .settings = setting});
    b->part =
        world->catalog->components.items[kind].shared ? NULL : &KEEL_LAST(b->blueprint->parts);
    b->part_path_size = b->path.size;
    add_fields(b, setting, &actor_level);
    b->part = NULL;
    if (kind == KEEL_SKIES) b->blueprint->panorama = keel_sky_load(world, data, setting);
    if (kind == KEEL_MODELS)
        b->outfit->look = keel_look_get(world, setting->config, b->outfit->animated);
    b->outfit->on_bone |= kind == KEEL_ATTACHMENTS;
}

/* A model that is shown by itself stands for an actor that has nothing else. */
static void add_bare_model(builder *b, const keel_config *model) {
    keel_text_add(&b->path, "model");
    add_fields(b, &(keel_setting){.form = KEEL_SETTING_CONFIG, .config = model}, &actor_level);
    const keel_animation *shown = &b->draft.world->animator.shown;
    b->outfit->animated = shown->base.clip != NULL;
    b->outfit->look = keel_look_get(b->draft.world, model, b->outfit->animated);
    if (!b->outfit->animated) return;
    KEEL_PUSH(b->blueprint->parts, (keel_blueprint_part){.kind = KEEL_ANIMATIONS, .data = shown});
}

/* So does a config that is a component, such as an effect. */
static void add_bare_component(builder *b, const keel_config *config) {
    b->blueprint->bare =
        (keel_setting){.form = KEEL_SETTING_CONFIG, .where = config->where, .config = config};
    keel_text_add(&b->path, config->kind->name);
    add_component(b, keel_catalog_find(b->draft.world->catalog, config->kind->type), config->data,
                  &b->blueprint->bare);
}

static void add_listed_components(builder *b, const keel_actor *actor, const keel_setting *listed) {
    for (size_t i = 0; i < actor->components.count; i++) {
        const keel_variant *component = &actor->components.items[i];
        const keel_setting *setting = keel_setting_find(listed, actor->components.keys[i]);
        keel_text_cut(&b->path, strlen(listed->key));
        keel_path_add(&b->path, (keel_step){.key = setting->key});
        add_component(b, keel_catalog_find(b->draft.world->catalog, component->type),
                      component->data, setting);
    }
}

/* A scene's word is read from its config, and has no slot. */
static void add_scene_field(builder *b, const keel_setting *setting) {
    if (setting->field->type()->form != KEEL_FORM_ENUM) {
        add_leaf(b, setting, &actor_level);
    } else if (setting->term.expr && setting->value.type == KEEL_NONE) {
        keel_report(b->draft.world->diag, KEEL_ERROR, setting->where,
                    "\"%s\" is fixed when the scene is loaded, so its expression may read only "
                    "parameters that are constant",
                    setting->key);
    }
}

static void add_key(builder *b, const keel_config *config, const keel_setting *setting) {
    const keel_field *field = setting->field;
    keel_text_cut(&b->path, 0);
    keel_text_add(&b->path, setting->key);
    if (field->offset >= offsetof(keel_actor, claimed)) {
        const void *data = *(const void *const *)((const char *)config->data + field->offset);
        add_component(b, keel_catalog_find(b->draft.world->catalog, field->type()), data, setting);
    } else if (field->offset == offsetof(keel_actor, components)) {
        add_listed_components(b, config->data, setting);
    } else if (field->offset == offsetof(keel_actor, children)) {
        b->blueprint->children = setting->items;
        b->blueprint->child_count = setting->count;
    } else if (field->offset >= offsetof(keel_actor, background)) {
        add_scene_field(b, setting);
    }
}

bool keel_can_name_a_node(const char *name) {
    return *name && !strpbrk(name, "/[]") && !keel_same(name, "..") && !keel_same(name, ".");
}

static void check_children(keel_world *world, keel_blueprint *blueprint) {
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        blueprint->repeats_children |= child->config && keel_repeat_of(child);
        if (keel_can_name_a_node(child->key)) continue;
        keel_report(
            world->diag, KEEL_ERROR, child->where,
            "\"%s\" cannot name a child, because paths to nodes are written with / . [ and ]",
            child->key);
    }
}

static void finish_outfit(void *object) {
    keel_outfit *outfit = object;
    if (outfit->hash) keel_map_remove(&outfit->world->outfits, &outfit->hash, sizeof outfit->hash);
    keel_release(outfit->look);
    KEEL_ARRAY_FREE(outfit->bindings);
}

/* Gives the equal outfit that there is already, or else makes this one known. */
static keel_outfit *share_outfit(keel_outfit *outfit) {
    uint64_t hash = keel_hash_mix(outfit->animated * 2U + outfit->on_bone, (uintptr_t)outfit->look);
    for (size_t i = 0; i < outfit->bindings.count; i++)
        hash = keel_hash_mix(hash, (uintptr_t)outfit->bindings.items[i].slot);
    hash |= 1;
    keel_outfit *known = keel_map_get(&outfit->world->outfits, &hash, sizeof hash);
    if (known) {
        keel_release(outfit);
        return keel_retain(known);
    }
    outfit->hash = hash;
    keel_map_put(&outfit->world->outfits, &hash, sizeof hash)->value = outfit;
    return outfit;
}

static void finish_blueprint(void *object) {
    keel_blueprint *blueprint = object;
    keel_sheet_free(&blueprint->sheet);
    KEEL_ARRAY_FREE(blueprint->parts);
    keel_release(blueprint->panorama);
    keel_release(blueprint->written);
    keel_release(blueprint->config);
}

static void find_supplied(keel_blueprint *blueprint) {
    const keel_sheet *sheet = &blueprint->sheet;
    blueprint->born_slot = keel_sheet_find_blank(sheet, KEEL_ROLE_PARAMETER, KEEL_BORN);
    blueprint->index_slot = keel_sheet_find_blank(sheet, KEEL_ROLE_SYMBOL, "index");
    blueprint->count_slot = keel_sheet_find_blank(sheet, KEEL_ROLE_SYMBOL, "count");
}

static keel_blueprint *build(keel_world *world, keel_blueprint_key key) {
    builder b = {.draft = {.world = world},
                 .blueprint = keel_counted_create(sizeof(keel_blueprint), finish_blueprint),
                 .outfit = keel_counted_create(sizeof(keel_outfit), finish_outfit)};
    const keel_config *config = key.config;
    b.outfit->world = world;
    b.blueprint->written = keel_retain(key.written);
    b.blueprint->config = keel_retain(config);
    add_transform(&b, config);
    if (key.repeated) {
        keel_draft_add(&b.draft, (keel_slot){.name = "index", .type = KEEL_NUMBER},
                       (keel_value){0});
        keel_draft_add(&b.draft, (keel_slot){.name = "count", .type = KEEL_NUMBER},
                       (keel_value){0});
    }
    if (config && keel_catalog_copies(world->catalog, config)) {
        add_bare_component(&b, config);
    } else if (config && !keel_is_node_config(config)) {
        add_bare_model(&b, config);
    } else if (config) {
        b.outfit->animated = keel_setting_find(&config->settings, "animation") != NULL;
        keel_draft_add_parameters(&b.draft, config, &actor_level);
        keel_draft_add_symbols(&b.draft, keel_setting_find(&config->settings, "symbols"));
        for (size_t i = 0; i < config->settings.count; i++)
            add_key(&b, config, &config->settings.items[i]);
    }
    keel_draft_add_age(&b.draft, false);
    check_children(world, b.blueprint);
    keel_text_free(&b.path);

    keel_outfit *outfit = share_outfit(b.outfit);
    keel_layout_desc desc = {
        .scope_name = key.name, .extension = &keel_node_extension, .tag = outfit};
    b.blueprint->sheet = keel_draft_finish(&b.draft, desc);
    b.blueprint->outfit = outfit;
    find_supplied(b.blueprint);
    keel_release(outfit);
    keel_animator_check_blueprint(world, b.blueprint);
    return b.blueprint;
}

static keel_blueprint *cached(keel_world *world, keel_blueprint_key key) {
    uint64_t id[] = {(uintptr_t)key.written, (uintptr_t)key.config,
                     keel_hash_text(key.repeated, key.name)};
    keel_blueprint *blueprint = keel_map_get(&world->blueprints, id, sizeof id);
    if (blueprint) return blueprint;
    if (world->blueprints.count >= world->blueprint_budget) keel_blueprints_forget(world, false);
    blueprint = build(world, key);
    keel_map_put(&world->blueprints, id, sizeof id)->value = blueprint;
    return blueprint;
}

keel_blueprint *keel_blueprint_get(keel_world *world, keel_blueprint_key key) {
    /* A node's name matters only to `name:symbol`, so nodes of any other names share one. */
    const char *name = key.name;
    key.name = NULL;
    keel_blueprint *blueprint = cached(world, key);
    const keel_layout *layout = blueprint->sheet.layout;
    for (size_t i = 0; name && i < layout->imports.count; i++) {
        if (keel_same(layout->imports.items[i].scope, name)) key.name = name;
    }
    return keel_retain(key.name ? cached(world, key) : blueprint);
}

void keel_blueprints_forget(keel_world *world, bool all) {
    enum { SPARE_BLUEPRINTS = 256 };
    keel_moulds_forget(&world->moulds);
    for (size_t i = world->blueprints.count; i-- > 0;) {
        const keel_map_entry *entry = &world->blueprints.entries[i];
        if (!all && keel_reference_count(entry->value) > 1) continue;
        keel_release(keel_map_remove(&world->blueprints, entry->key, entry->key_size));
    }
    world->blueprint_budget = world->blueprints.count * 2 + SPARE_BLUEPRINTS;
}
