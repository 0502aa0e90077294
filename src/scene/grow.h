/* Making nodes, and bringing live ones in line with new configs. Both go a level of the tree at a
 * time, so that each level is evaluated in columns before the next is decided from it. */
#ifndef KEEL_SCENE_GROW_H
#define KEEL_SCENE_GROW_H

#include "scene/world.h"

/* Picks that keep opening further picks are stopped here. */
enum { KEEL_MOST_PICK_ROUNDS = 32 };

/* A node whose children are still to be made or brought in line. */
typedef struct keel_growth {
    keel_node node;
    keel_blueprint *old;  /* What it had before, retained; NULL for a new node. */
    uint32_t *old_copies; /* Owned. */
    size_t stands_for;    /* How many nodes of a real run, if the world is a sample of one. */
    bool may_pick;
    bool foreseen; /* Its picks were made before its new parameters and symbols were evaluated. */
} keel_growth;

typedef struct keel_sprout_desc {
    uint32_t parent;
    const char *name;
    keel_blueprint *blueprint;
    uint32_t copy, copies; /* As in a record; 0 if it is not repeated. */
    size_t stands_for;     /* As in a growth; 0 means 1. */
    uint32_t count;        /* How many copies to make, from `copy` on; 0 means 1. */
    keel_node maker;
    bool stands_for_none; /* It is in a sample only, as a child with `repeat: 0` is. */
} keel_sprout_desc;

/* Adds nodes, and returns the first. Their children follow in keel_grow. */
uint32_t keel_sprout(keel_world *world, const keel_sprout_desc *desc);

/* Gives a live node the config `written`; its children follow in keel_grow. */
void keel_regrow(keel_world *world, uint32_t node, const keel_config *written);

/* Brings a node that has had `had[i]` copies of each child in line with its `copies`, and leaves
 * the children that stay as they are. The children of new ones follow in keel_grow. */
void keel_recount_children(keel_world *world, keel_node node, const uint32_t *had);

/* False, with a message, if the children had no end and were cut short. */
bool keel_grow(keel_world *world);

/* Sets a slot that the scene, and not the config, has the value for. */
void keel_supply(keel_world *world, uint32_t node, keel_role role, const char *name, double number);

/* Makes a round of the node's picks. Returns whether its config changed, and needs evaluating. */
bool keel_make_picks(keel_world *world, keel_growth *growth);

/* `written` with all its picks made from what the node holds now, for the caller to release; NULL,
 * with no message, if that is not enough. */
const keel_config *keel_foresee_picks(keel_world *world, uint32_t node, const keel_config *written);

/* `kind` is not copied. */
keel_recipe *keel_recipe_create(const char *kind, const char *name, const keel_argument *arguments,
                                size_t count);

/* The config that a recipe gives now; the caller releases it. */
const keel_config *keel_recipe_resolve(keel_world *world, const keel_recipe *recipe,
                                       keel_diag *diag);

/* How many copies of a child its parent has: `repeat`, evaluated in the parent's scope. */
uint32_t keel_evaluate_repeat(keel_world *world, uint32_t parent, const keel_setting *child);

/* `config` with its open picks made on a node, for the caller to release; or NULL with a message.
 */
const keel_config *keel_evaluate_picks(keel_world *world, uint32_t node, const keel_config *config,
                                       keel_diag *diag);

/* Whether the open picks of `open` read nothing that making them, as `made` has, changes. */
bool keel_picks_read_alike(const keel_blueprint *open, const keel_blueprint *made);

/* Gives a node a recipe, so that reloads still reach it when its maker is gone. */
void keel_recipe_keep(keel_world *world, uint32_t node);

#endif
