/* Everything about a node that can change as it runs, as named, typed values. */
#ifndef KEEL_SCENE_STATE_H
#define KEEL_SCENE_STATE_H

#include "scene/world.h"

typedef struct keel_state_visitor {
    void *user;
    /* A field, parameter or symbol. `written` says that a write has taken over from the config. */
    void (*value)(void *user, const keel_slot *slot, keel_value value, bool written);
    void (*component)(void *user, const keel_type *type, void *component);
} keel_state_visitor;

/* Also takes the root and other plain scopes, which have only symbols. */
void keel_state_visit(const keel_world *world, keel_scope scope, const keel_state_visitor *visitor);

#endif
