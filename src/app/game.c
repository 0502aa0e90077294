/* What a game's entry registers, and the check of its wiring. */
#include "app/game.h"

#include "app/input_names.h"
#include "base/diag.h"
#include "config/resolved.h"
#include "kit/behavior/plugin.h"
#include "kit/camera/plugin.h"
#include "kit/effect/plugin.h"
#include "kit/ground/plugin.h"
#include "kit/handlers/plugin.h"
#include "kit/interface/plugin.h"
#include "kit/physics/plugin.h"
#include "kit/sound/plugin.h"
#include "reflect/value.h"
#include "wire/host.h"

static keel_host *registry(keel_context *context, const void *given, const char *call) {
    keel_host *host = keel_context_host(context, call);
    if (!host) return NULL;
    if (host->registering && given) return host;
    keel_report(host->diag, KEEL_ERROR, KEEL_NOWHERE, "%s %s", call,
                given ? "can be called only while keel_game runs, before the configs are read"
                      : "was given NULL");
    return NULL;
}

bool keel_bind_component(keel_context *context, const keel_component_desc *desc) {
    keel_host *host = registry(context, desc ? desc->type : NULL, __func__);
    return host && (host->repeating || keel_catalog_add_component(host->catalog, desc, host->diag));
}

bool keel_bind_plugin(keel_context *context, const keel_plugin_desc *desc) {
    keel_host *host = registry(context, desc ? desc->type : NULL, __func__);
    return host && (host->repeating || keel_plugins_add(host->catalog, desc, host->diag));
}

bool keel_bind_kind(keel_context *context, const keel_kind_desc *desc) {
    keel_host *host = registry(context, desc, __func__);
    return host &&
           (host->repeating || keel_configs_add_kind(host->catalog->configs, desc, host->diag));
}

bool keel_bind_variant(keel_context *context, const char *family, const keel_type *type) {
    keel_host *host = registry(context, family ? type : NULL, __func__);
    return host && (host->repeating ||
                    keel_configs_add_variant(host->catalog->configs, family, type, host->diag));
}

bool keel_bind_variant_as(keel_context *context, const char *family, const char *word,
                          const keel_type *type) {
    keel_host *host = registry(context, family && word ? type : NULL, __func__);
    if (!host || host->repeating) return host != NULL;
    keel_type *renamed = keel_arena_copy(&host->catalog->arena, type, sizeof *type);
    renamed->name = word;
    return keel_configs_add_variant(host->catalog->configs, family, renamed, host->diag);
}

bool keel_bind_function(keel_context *context, const keel_function_desc *desc) {
    keel_host *host = registry(context, desc, __func__);
    return host &&
           (host->repeating || keel_functions_add(host->catalog->functions, desc, host->diag));
}

bool keel_bind_archive(keel_context *context, const keel_archive_factory *factory) {
    keel_host *host = registry(context, factory && factory->mount ? factory->type : NULL, __func__);
    if (host) KEEL_PUSH(host->archives, *factory);
    return host != NULL;
}

bool keel_bind_node_context(keel_context *context, const keel_type *component,
                            keel_game_fn *configure) {
    keel_host *host = registry(context, configure ? component : NULL, __func__);
    if (host) KEEL_PUSH(host->node_contexts, (keel_node_context){component, configure});
    return host != NULL;
}

static void add_view_type(void *user, const keel_type *type) {
    keel_host *host = user;
    if (keel_catalog_find(host->catalog, type) >= 0) return;
    keel_catalog_add_component(host->catalog, &(keel_component_desc){.type = type}, host->diag);
}

static void add_scoped_type(void *user, const keel_type *type) {
    keel_host *host = user;
    KEEL_PUSH(host->scoped, type);
}

/* Nodes' contexts do not exist yet, so one of each kind stands in, nested in the order bound. What
 * the innermost cannot give, no context could. */
static void survey(keel_host *host) {
    keel_context *outermost = NULL, *innermost = host->root;
    for (size_t i = 0; i < host->node_contexts.count; i++) {
        innermost = keel_context_create(&(keel_context_desc){.parent = innermost});
        if (!outermost) outermost = innermost;
        host->node_contexts.items[i].configure(innermost);
        add_view_type(host, host->node_contexts.items[i].component);
    }
    keel_context_each_view_type(host->root, add_view_type, host);
    keel_context_each_scoped_type(host->root, add_scoped_type, host);

    keel_host_bind_services(host, NULL);
    keel_context_check(host->root);
    for (size_t i = 0; i < host->catalog->components.count; i++)
        keel_context_check_view(innermost, host->catalog->components.items[i].type);
    keel_context_destroy(outermost);
}

/* A first game often asks for the world in its entry, and is told only that it is not bound. */
static void call_entry(keel_host *host, keel_game_fn *game) {
    size_t said = host->diag ? host->diag->count : 0;
    game(host->root);
    for (; host->diag && said < host->diag->count; said++) {
        if (!keel_starts_with(host->diag->messages[said].text, "keel_get: keel_")) continue;
        keel_report(host->diag, KEEL_NOTE, KEEL_NOWHERE,
                    "the engine's services do not exist yet in keel_game; inject them, or get them "
                    "in a listener to keel_started");
        return;
    }
}

static void open_host(keel_host *host, keel_game_fn *game) {
    host->root = keel_context_create(&(keel_context_desc){.diag = host->diag});
    host->registering = true;
    keel_context_set_host(host->root, host);
    keel_effect_plugin(host->root);
    keel_handlers_plugin(host->root); /* Before physics, which then sees what tweens have moved. */
    keel_physics_plugin(host->root);
    keel_camera_plugin(host->root);
    keel_interface_plugin(host->root);
    keel_ground_plugin(host->root);
    keel_behavior_plugin(host->root);
    keel_sound_plugin(host->root);
    if (game) call_entry(host, game);
    host->registering = false;
    survey(host);
}

void keel_host_open(keel_host *host, keel_catalog *catalog, keel_game_fn *game, keel_diag *diag) {
    *host = (keel_host){.catalog = catalog, .diag = diag};
    open_host(host, game);
}

void keel_host_reopen(keel_host *host, keel_catalog *catalog, keel_game_fn *game, keel_diag *diag) {
    *host = (keel_host){.catalog = catalog, .diag = diag, .repeating = true};
    open_host(host, game);
}

void keel_host_close(keel_host *host) {
    keel_context_destroy(host->root);
    host->root = NULL;
    KEEL_ARRAY_FREE(host->node_contexts);
    KEEL_ARRAY_FREE(host->archives);
    KEEL_ARRAY_FREE(host->scoped);
    keel_map_free(&host->attached);
}

void keel_host_declare_symbols(const keel_host *host, keel_world *world,
                               const keel_config *settings) {
    const keel_setting *own = settings ? keel_setting_find(&settings->settings, "symbols") : NULL;
    for (size_t i = 0; i < host->scoped.count; i++) {
        keel_field field;
        for (size_t f = 0; keel_type_field(host->scoped.items[i], f, &field); f++) {
            if (!field.scoped || field.container != KEEL_CONTAINER_NONE ||
                !keel_type_is_leaf(field.type()))
                continue;
            const keel_setting *rival = own ? keel_setting_find(own, field.name) : NULL;
            if (!rival) rival = keel_input_maker_of(settings, field.name);
            if (rival) {
                keel_report(world->diag, KEEL_ERROR, rival->where,
                            "\"%s\" is also a scoped field of %s; remove it here, or rename one",
                            field.name, host->scoped.items[i]->name);
            }
            keel_value value = keel_field_initial(&field);
            if (value.type != KEEL_NONE)
                keel_tree_write(world->tree, KEEL_ROOT_SLOT, (keel_slot){.name = field.name},
                                value);
        }
    }
}
