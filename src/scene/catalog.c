#include "scene/catalog.h"

#include "base/diag.h"
#include "config/resolved.h"
#include "reflect/value.h"
#include "scene/animation/types.h"
#include "scene/lighting.h"

void keel_catalog_init(keel_catalog *catalog, keel_configs *configs, keel_assets *assets,
                       keel_functions *functions) {
    *catalog = (keel_catalog){.configs = configs, .assets = assets, .functions = functions};
    const keel_component_kind own[] = {
        [KEEL_MODELS] = {KEEL_TYPE_OF(keel_model_config), "model", "What is drawn here.",
                         .shared = true},
        [KEEL_CAMERAS] = {KEEL_TYPE_OF(keel_camera), "camera", "The first one in tree order draws.",
                          .shared = false},
        [KEEL_LIGHTS] = {KEEL_TYPE_OF(keel_light), "light", "A scene with none has a default one.",
                         .shared = false},
        [KEEL_SKIES] = {KEEL_TYPE_OF(keel_sky), "sky",
                        "Surrounds and lights the scene. The first that is visible counts.",
                        .shared = false},
        [KEEL_FOGS] = {KEEL_TYPE_OF(keel_fog), "fog",
                       "Veils what is far. The first that is visible counts.", .shared = false},
        [KEEL_ANIMATIONS] = {KEEL_TYPE_OF(keel_animation), "animation", "Plays its model's clips.",
                             .shared = false},
        [KEEL_ATTACHMENTS] = {KEEL_TYPE_OF(keel_attachment), "bone",
                              "A bone of its parent's model, which it hangs from.",
                              .shared = false},
    };
    for (size_t i = 0; i < KEEL_COUNT(own); i++) KEEL_PUSH(catalog->components, own[i]);
}

void keel_catalog_free(keel_catalog *catalog) {
    for (size_t i = 0; i < catalog->components.count; i++)
        KEEL_ARRAY_FREE(catalog->components.items[i].injected);
    KEEL_ARRAY_FREE(catalog->components);
    KEEL_ARRAY_FREE(catalog->plugins);
    keel_arena_free(&catalog->arena);
}

int keel_catalog_find(const keel_catalog *catalog, const keel_type *type) {
    for (size_t i = 0; i < catalog->components.count; i++) {
        if (catalog->components.items[i].type == type) return (int)i;
    }
    return -1;
}

bool keel_catalog_copies(const keel_catalog *catalog, const keel_config *config) {
    int kind = keel_catalog_find(catalog, config->kind->type);
    return kind >= 0 && !catalog->components.items[kind].shared;
}

static bool can_claim(const keel_catalog *catalog, const keel_component_kind *kind,
                      keel_diag *diag) {
    size_t offset = 0, claimed = 0;
    bool taken = keel_type_find(KEEL_TYPE_OF(keel_actor), kind->key, &offset) ||
                 keel_type_find(KEEL_TYPE_OF(keel_scene_config), kind->key, &offset);
    for (size_t i = 0; i < catalog->components.count; i++) {
        claimed += catalog->components.items[i].key != NULL;
        taken |= keel_same(catalog->components.items[i].key, kind->key);
    }
    if (taken) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s cannot claim the actor key \"%s\", which is taken",
                         kind->type->name, kind->key);
    }
    return claimed < KEEL_MOST_CLAIMED_KEYS ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "%s cannot claim an actor key: at most %d components can",
                     kind->type->name, KEEL_MOST_CLAIMED_KEYS);
}

static bool joins_scope(const keel_type *type) {
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        if (field.scoped || field.bound) return true;
    }
    return false;
}

static void list_injected(keel_component_kind *kind, const keel_type *type, size_t offset) {
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->injected) KEEL_PUSH(kind->injected, offset + field->offset);
        if (field->container == KEEL_CONTAINER_NONE && !field->indirect)
            list_injected(kind, field->type(), offset + field->offset);
    }
}

bool keel_catalog_add_component(keel_catalog *catalog, const keel_component_desc *desc,
                                keel_diag *diag) {
    if (!desc || !desc->type || desc->type->form != KEEL_FORM_STRUCT || !desc->type->size) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "a component needs the type of a struct, from KEEL_TYPE");
    }
    const keel_component_kind *kind =
        &(keel_component_kind){desc->type,
                               desc->key,
                               desc->doc,
                               .tick = desc->tick,
                               .added = desc->added,
                               .removed = desc->removed,
                               .draw = desc->draw,
                               .inspect = desc->inspect,
                               .late_tick = desc->late_tick,
                               .released = desc->released,
                               .restored = desc->restored,
                               .joins_scope = joins_scope(desc->type)};
    if (keel_catalog_find(catalog, kind->type) >= 0) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s is a component already", kind->type->name);
    }
    bool added = kind->key
                     ? can_claim(catalog, kind, diag)
                     : keel_configs_add_variant(catalog->configs, "component", kind->type, diag);
    if (!added) return false;
    KEEL_PUSH(catalog->components, *kind);
    list_injected(&KEEL_LAST(catalog->components), kind->type, 0);
    return true;
}

static keel_type with_claimed_keys(keel_catalog *catalog, const keel_type *base) {
    keel_type type = *base;
    keel_field *fields = keel_arena_alloc(
        &catalog->arena, base->field_count + catalog->components.count, sizeof *fields);
    memcpy(fields, base->fields, base->field_count * sizeof *fields);
    size_t offset = offsetof(keel_actor, claimed);
    for (size_t i = 0; i < catalog->components.count; i++) {
        const keel_component_kind *kind = &catalog->components.items[i];
        if (!kind->key) continue;
        fields[type.field_count++] = (keel_field){.name = kind->key,
                                                  .offset = offset,
                                                  .type = kind->type->self,
                                                  .indirect = true,
                                                  .min = -DBL_MAX,
                                                  .max = DBL_MAX,
                                                  .doc = kind->doc};
        offset += sizeof(void *);
    }
    type.fields = fields;
    return type;
}

bool keel_catalog_close(keel_catalog *catalog, keel_diag *diag) {
    catalog->actor = with_claimed_keys(catalog, KEEL_TYPE_OF(keel_actor));
    catalog->scene = with_claimed_keys(catalog, KEEL_TYPE_OF(keel_scene_config));
    const keel_kind_desc kinds[] = {
        {"scene", &catalog->scene, "A world to run: a tree of nodes.", .has_locals = true},
        {"actor", &catalog->actor, "What a node is made from.", .has_locals = false},
        {"model", KEEL_TYPE_OF(keel_model_config), "A shape or a model file, with its materials.",
         .asset_field = "file", .has_locals = true},
        {"material", KEEL_TYPE_OF(keel_material_config), "How a surface looks.",
         .has_locals = false},
        {"shader", KEEL_TYPE_OF(keel_shader_config), "A GLSL file, and the values of its uniforms.",
         .asset_field = "file"},
        {"texture", KEEL_TYPE_OF(keel_texture_config), "An image, and how it is sampled.",
         .asset_field = "file"},
        {"animation", KEEL_TYPE_OF(keel_animation), "How a model's clips are played.",
         .has_locals = false},
        {"sky", KEEL_TYPE_OF(keel_sky), "What surrounds and lights a scene.",
         .asset_field = "panorama"},
        {"fog", KEEL_TYPE_OF(keel_fog), "What veils the distance.", .has_locals = false},
    };
    for (size_t i = 0; i < KEEL_COUNT(kinds); i++) {
        if (!keel_configs_add_kind(catalog->configs, &kinds[i], diag)) return false;
    }
    keel_configs_place_kind(catalog->configs, "scene");
    keel_configs_place_kind(catalog->configs, "actor");
    return true;
}

bool keel_is_node_config(const keel_config *config) {
    const keel_type *(*self)(void) = config->kind->type->self;
    return self == keel_type_of_keel_actor || self == keel_type_of_keel_scene_config;
}
