/* Listeners, bound fields and owners. Each is a hidden child of the scope it serves, so it hears
 * of changes along the same edges as any reader, moves with that scope and ends with it. */
#ifndef KEEL_SCOPE_WATCHER_H
#define KEEL_SCOPE_WATCHER_H

#include "reflect/place.h"
#include "scope/tree.h"

/* With the bytes that it had when its symbol was last written, so that a poll only compares. */
typedef struct keel_scoped_field {
    void *at;
    const keel_field *field;
    const char *name;             /* Interned. */
    struct keel_watcher *watcher; /* NULL once its owner has gone. */
    uint32_t scope;
    uint8_t size; /* 0 if its bytes do not tell, as with a text, which can change in place. */
    bool is_text, is_seen; /* A text is seen if it is short enough to keep. */
    char seen[16];
} keel_scoped_field;

typedef struct keel_watcher {
    uint32_t slot; /* Its own, hidden scope. */

    /* What it follows: the first slot or else the first import of its layout. */
    const char *name;
    keel_value last; /* It owns the text. */
    keel_symbol_fn *listener;
    void *user;
    const char *written; /* The name as a listener gave it, with any `scope:`. */
    keel_place place;    /* A field that it writes, if `place.at` is set. */

    keel_owner_desc owner;
    uint32_t first_scoped, scoped_count; /* Its run of the tree's scoped fields. */
} keel_watcher;

/* Adds a watcher of `read`, of `slot`, or with neither of nothing. */
keel_watcher *keel_watcher_add(keel_tree *tree, uint32_t scope, const keel_read *read,
                               const keel_slot *slot);

/* The scope's watchers: pass NULL for the first. */
keel_watcher *keel_watcher_next(const keel_tree *tree, uint32_t scope, const keel_watcher *after);

/* Brings a watcher's field up to date now. */
void keel_watcher_update(keel_tree *tree, keel_watcher *watcher);

void keel_tree_deliver(keel_tree *tree, keel_notice notice);

/* Makes the owner's scoped fields symbols of the scope, and binds its bound ones. */
void keel_tree_add_owner(keel_tree *tree, uint32_t scope, const keel_owner_desc *owner);

/* Undoes that, for an object that is about to go while the scope stays. */
void keel_tree_remove_owner(keel_tree *tree, uint32_t scope, const keel_owner_desc *owner);

/* If `name` is a scoped field of one of the scope's owners, writes the field and leaves in `value`
 * what it then holds. False, with a message, if the field refuses it. */
bool keel_tree_write_owner(keel_tree *tree, uint32_t scope, const char *name, keel_value *value);

/* Has the next poll write all of a scope's scoped fields, since its symbols were changed. */
void keel_tree_doubt_owners(keel_tree *tree, uint32_t scope);

/* Takes up every scoped field that has changed. */
void keel_tree_poll_owners(keel_tree *tree);

#endif
