/* What worlds are made from: a project's configs and assets, and the kinds of component. */
#ifndef KEEL_SCENE_CATALOG_H
#define KEEL_SCENE_CATALOG_H

#include <keel/scene.h>

#include "base/array.h"
#include "scene/kinds.h"

typedef struct keel_component_kind {
    const keel_type *type;
    const char *key; /* The actor key that it claims; NULL puts it under `components`. */
    const char *doc;
    keel_component_fn *tick, *late_tick, *added, *removed, *released, *restored;
    keel_component_draw_fn *draw;
    void (*inspect)(const keel_occasion *occasion, const void *component);
    bool shared;      /* Its type is a kind, and nodes hold the config itself and no copy of it. */
    bool joins_scope; /* It has scoped or bound fields. */
    KEEL_ARRAY(size_t) injected; /* The offsets of its KEEL_INJECT fields. */
} keel_component_kind;

typedef struct keel_catalog {
    keel_configs *configs;
    keel_assets *assets;
    keel_functions *functions;
    KEEL_ARRAY(keel_component_kind) components;
    KEEL_ARRAY(keel_plugin_desc) plugins;
    keel_type actor, scene; /* With the claimed keys. */
    keel_arena arena;

    /* Root symbols that the app writes, with their values at rest. It owns them. */
    const keel_argument *inputs;
    size_t input_count;
} keel_catalog;

/* The engine's own components, as indices. */
enum {
    KEEL_MODELS,
    KEEL_CAMERAS,
    KEEL_LIGHTS,
    KEEL_SKIES,
    KEEL_FOGS,
    KEEL_ANIMATIONS,
    KEEL_ATTACHMENTS
};

/* Registers the engine's components. The catalog must not move, and must outlive `configs`. */
void keel_catalog_init(keel_catalog *catalog, keel_configs *configs, keel_assets *assets,
                       keel_functions *functions);
void keel_catalog_free(keel_catalog *catalog);

bool keel_catalog_add_component(keel_catalog *catalog, const keel_component_desc *desc,
                                keel_diag *diag);

/* Ends registration, and adds the scene's kinds to the configs. */
bool keel_catalog_close(keel_catalog *catalog, keel_diag *diag);

/* The index of a component's kind, or -1. */
int keel_catalog_find(const keel_catalog *catalog, const keel_type *type);

/* Whether the config's kind is a component too, so that each node has its own copy of it. */
bool keel_catalog_copies(const keel_catalog *catalog, const keel_config *config);

/* Whether configs of this one's kind become nodes. */
bool keel_is_node_config(const keel_config *config);

#endif
