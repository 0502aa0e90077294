/* The world's insides, for this room and the app. */
#ifndef KEEL_SCENE_WORLD_H
#define KEEL_SCENE_WORLD_H

#include "base/simd.h"
#include "scene/animation/animator.h"
#include "scene/blueprint.h"
#include "scene/catalog.h"
#include "scene/component.h"
#include "scene/cull.h"
#include "scene/life.h"
#include "scene/mould.h"
#include "scene/painter.h"
#include "scene/plugins.h"
#include "scene/remote.h"
#include "scene/values.h"
#include "scene/view.h"

enum { KEEL_MOST_NODES = 4000000 };

typedef enum keel_purpose {
    KEEL_TO_RUN,
    KEEL_TO_CHECK,  /* Every child is made, even with `repeat: 0`, and every mistake reported. */
    KEEL_TO_SAMPLE, /* The same, quickly: one copy stands for those that are made alike. */
} keel_purpose;

typedef struct keel_world_clock {
    uint64_t tick;
    double time, dt;
} keel_world_clock;

/* How a node was asked for from C, so that it can be resolved again after a reload. Counted. */
typedef struct keel_recipe {
    const char *kind, *name;
    const struct keel_recipe *maker; /* If set, `name` is one of its children. */
    keel_argument *arguments;
    size_t argument_count;
    keel_arena arena;
} keel_recipe;

/* What a node has beside its row. */
typedef struct keel_node_data {
    keel_blueprint *blueprint; /* NULL if the scope is not a node. */
    keel_component *components;
    keel_recipe *recipe;
    keel_node maker; /* The node whose config has it as a child. */
    double born;
    uint64_t born_tick;
} keel_node_data;

struct keel_world {
    keel_catalog *catalog;
    keel_purpose purpose;
    keel_diag *diag;
    keel_tree *tree;
    keel_trace *trace; /* May be NULL. */
    keel_world_clock clock;
    const struct keel_input *input;  /* The app's; NULL in a world that is only checked. */
    struct keel_app *app;            /* Likewise. */
    struct keel_cursor_desc *cursor; /* Counted; NULL until one is set. */

    keel_sheet root;
    const keel_config *settings; /* Where the root's symbols were read from. */
    const keel_formula *age;
    keel_node scene;
    KEEL_ARRAY(keel_node_data) nodes; /* By the tree's slots. */
    keel_map copies;                  /* By the slots of the nodes that repeat a child. */
    size_t node_count;
    keel_life life;
    keel_world_hooks hooks;
    KEEL_ARRAY(keel_pool) pools; /* By the catalog's kinds. */
    KEEL_ARRAY(void *) plugins;  /* The state of each of the catalog's, in a world that runs. */
    KEEL_ARRAY(struct keel_growth) growing;
    keel_remotes remotes;
    struct keel_loading *loading; /* While a snapshot is being restored into it. */

    keel_map blueprints, outfits, looks, groups;
    size_t blueprint_budget;
    keel_moulds moulds;
    KEEL_ARRAY(uint32_t) spare_group_numbers;

    uint64_t frame, stamp;
    keel_viewer viewer;
    keel_values values;
    keel_animator animator;
    keel_painter painter;
    const keel_transform_kernels *transform;
    const keel_cull_kernels *cull;
    KEEL_ARRAY(keel_prospect) prospects; /* Working space, for filling one batch. */

    bool in_tick;
    bool refused_growth; /* It has said that a config makes too many nodes. */
    bool overrun;        /* Spawns have passed a limit, so the game cannot usefully go on. */
    bool reads_gestures;
    bool draws_between_ticks; /* It has been asked to, so it keeps the last tick's transforms. */
    bool picks_hushed; /* A node that is still growing has expressions that did not compile. */
};

KEEL_DECLARE_KERNELS(keel_transform_kernels, keel_transform);
KEEL_DECLARE_KERNELS(keel_cull_kernels, keel_cull);
extern const keel_extension keel_node_extension;

typedef struct keel_world_desc {
    keel_catalog *catalog;
    keel_purpose purpose;
    keel_diag *diag; /* Takes its messages for as long as it lives. */
    double seed, dt;
    keel_jobs *jobs; /* These two are as for keel_tree_use. */
    keel_trace *trace;
} keel_world_desc;

keel_world *keel_world_create(const keel_world_desc *desc);
void keel_world_destroy(keel_world *world);

/* The same in the caller's memory. A world works only at the address where it began. */
void keel_world_begin(keel_world *world, const keel_world_desc *desc);
void keel_world_finish(keel_world *world);

/* The first part of destroying it: every node goes, and no more can come. */
void keel_world_end_scene(keel_world *world);

/* Makes the `symbols` of `settings` the root scope's, with `overrides` in place of some. Called
 * again, it rewrites only those that changed. The overrides must outlive the world. */
void keel_world_set_symbols(keel_world *world, const keel_config *settings,
                            const keel_argument *overrides, size_t override_count);

/* Replaces the running scene. `name` is a scene config's; NULL makes an empty scene. */
bool keel_world_open_scene(keel_world *world, const char *name, keel_location where);

/* Builds a scene from a config that may have mistakes, to find the rest, and removes it again. */
void keel_world_try_scene(keel_world *world, const keel_config *scene);

/* The name of the running scene's config, or NULL. */
const char *keel_world_scene_name(const keel_world *world);

/* Replaces it with an empty one that holds a model: a file or a config. */
bool keel_world_show_model(keel_world *world, const char *model);

void keel_world_set_clock(keel_world *world, keel_world_clock clock);
void keel_world_set_seed(keel_world *world, double seed);

typedef struct keel_reload_desc {
    const keel_config *settings; /* These three are as for keel_world_set_symbols. */
    const keel_argument *overrides;
    size_t override_count;
    bool assets_changed;
} keel_reload_desc;

/* Brings every node in line with the configs as they now are. Nodes keep their identity, and
 * whatever the files did not change. */
void keel_world_reload(keel_world *world, const keel_reload_desc *desc);

void keel_world_tick(keel_world *world, keel_world_clock clock);

static inline keel_node_data *keel_node_at(const keel_world *world, uint32_t slot) {
    return &world->nodes.items[slot];
}

static inline bool keel_is_node_at(const keel_world *world, uint32_t slot) {
    return slot < world->nodes.count && world->nodes.items[slot].blueprint;
}

/* Asks at once for all that is kept of a node, which may be any handle. */
static inline void keel_prefetch_node(const keel_world *world, keel_node node) {
    if (node.slot >= world->nodes.count) return;
    __builtin_prefetch(keel_node_at(world, node.slot));
    __builtin_prefetch(keel_record_at(world->tree, node.slot));
    const keel_chunk *chunk = keel_seat_at(world->tree, node.slot)->chunk;
    if (chunk) keel_prefetch(chunk, KEEL_CHUNK_HEAD);
}

/* For each of the children of a node's blueprint, how many it has; NULL if none is repeated. */
static inline uint32_t *keel_copies_of(const keel_world *world, uint32_t slot) {
    return keel_map_get(&world->copies, &slot, sizeof slot);
}

/* Takes those from it, for the caller to free. */
static inline uint32_t *keel_copies_take(keel_world *world, uint32_t slot) {
    return keel_map_remove(&world->copies, &slot, sizeof slot);
}

/* Gives it new ones, all 0. */
uint32_t *keel_copies_renew(keel_world *world, uint32_t slot);

/* NULL for a node that was not made from an actor or a scene. */
static inline const keel_actor *keel_actor_at(const keel_world *world, uint32_t slot) {
    const keel_config *config = keel_node_at(world, slot)->blueprint->config;
    return config && keel_is_node_config(config) ? config->data : NULL;
}

/* One step of a path, such as `..` or `axle[0]`: whether it names a child, and where it leads. */
bool keel_is_named(const keel_record *record, const char *step, size_t size);
uint32_t keel_take_step(const keel_tree *tree, uint32_t from, const char *step, size_t size);

/* Whether the handle is a node's; if not, reports that the function `call` was given it. */
bool keel_node_check(const keel_world *world, keel_node node, const char *call);

#endif
