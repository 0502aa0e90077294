/* Everything about a node that can change as it runs, as named, typed values. */
#ifndef KEEL_SCENE_STATE_H
#define KEEL_SCENE_STATE_H

#include "scene/world.h"
#include "snapshot/object.h"

typedef struct keel_state_visitor {
    void *user;
    /* A field, parameter or symbol. `written` says that a write has taken over from the config. */
    void (*value)(void *user, const keel_slot *slot, keel_value value, bool written);
    void (*component)(void *user, const keel_type *type, void *component);
} keel_state_visitor;

/* Also takes the root and other plain scopes, which have only symbols. */
void keel_state_visit(const keel_world *world, keel_scope scope, const keel_state_visitor *visitor);

/* The world's part of a snapshot: its clock, tree, nodes, symbols and components. */
void keel_world_save(keel_world *world, keel_saver *saver, keel_datum *group);

/* Fills a world that has its root symbols and nothing more. It calls none of the game's functions
 * and no hook: components come back as already announced. False, with a message, if the snapshot
 * makes no sense or its scene is gone; the world can then only be destroyed. */
bool keel_world_load(keel_world *world, const keel_loader *loader, const keel_datum *group);

/* Makes the world end with no `removed` and no hook, as one that a restore replaces does. */
void keel_world_silence(keel_world *world);

#endif
