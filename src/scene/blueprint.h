/* A blueprint is an actor's config, worked out once into what making a node of it takes. */
#ifndef KEEL_SCENE_BLUEPRINT_H
#define KEEL_SCENE_BLUEPRINT_H

#include "scene/look.h"
#include "scene/sheet.h"

/* A field of a component that an expression computes. */
typedef struct keel_binding {
    const char *slot; /* Interned: the field's path in the actor. */
    size_t path_at;   /* Where in that its path in the component starts. */
    int kind;         /* The component's, in the catalog. */
    size_t index;     /* Among that component's bindings. */
} keel_binding;

/* The tag of a node's layout: what its rows need beyond their slots. Counted and shared. */
typedef struct keel_outfit {
    keel_world *world;
    uint64_t hash;
    keel_look *look; /* May be NULL. */
    bool animated, on_bone;
    KEEL_ARRAY(keel_binding) bindings;
} keel_outfit;

static inline const keel_outfit *keel_outfit_of(const keel_chunk *chunk) {
    return keel_chunk_layout(chunk)->tag;
}

typedef struct keel_blueprint_part {
    int kind;
    const void *data; /* The component's struct, in the config. */
    const keel_setting *settings;
    size_t binding_count;
} keel_blueprint_part;

typedef struct keel_blueprint_key {
    const keel_config *written; /* As the file has it; NULL for a plain node. */
    const keel_config *config;  /* With its picks made. */
    const char *name;
    bool repeated;
} keel_blueprint_key;

/* Counted. */
typedef struct keel_blueprint {
    const keel_config *written, *config;
    keel_sheet sheet;
    const keel_outfit *outfit; /* Its layout's. */
    KEEL_ARRAY(keel_blueprint_part) parts;
    const keel_setting *children; /* Each holds an actor. */
    size_t child_count;
    bool repeats_children;
    int born_slot, index_slot, count_slot; /* As keel_sheet_find_blank gives them. */
    keel_setting bare;             /* Holds its config, if that is a component's and no actor. */
    const keel_panorama *panorama; /* Its sky's, or NULL. */
} keel_blueprint;

/* The caller releases it. Mistakes are reported, and leave a blueprint without the faulty part. */
keel_blueprint *keel_blueprint_get(keel_world *world, keel_blueprint_key key);

/* Drops the cached blueprints that no node has, or all of them. */
void keel_blueprints_forget(keel_world *world, bool all);

/* Whether a path could find a node of this name. */
bool keel_can_name_a_node(const char *name);

static inline const keel_setting *keel_repeat_of(const keel_setting *child) {
    return keel_setting_find(&child->config->settings, "repeat");
}

#endif
