/* A node that reads others, as remote.c and remote_link.c share it. */
#ifndef KEEL_SCENE_REMOTE_READER_H
#define KEEL_SCENE_REMOTE_READER_H

#include "scene/world.h"

/* What one node has made of one remote read. */
typedef struct keel_reading {
    const char *slot;
    keel_node target; /* Where the path led, or whose member was last read. */
    bool had_value;
    bool unticked; /* It was made between ticks, and none has begun since. */
    bool early;    /* It was read while nodes were still being made. */
} keel_reading;

typedef struct keel_reader {
    keel_scope scope;
    bool is_unlinked;
    const keel_remote *remotes; /* Its sheet's, so they go when the scope does. */
    keel_reading *links;        /* One for each. */
    size_t count;
} keel_reader;

static inline void keel_reader_await_linking(keel_remotes *remotes, keel_reader *r) {
    if (!r->is_unlinked) KEEL_PUSH(remotes->unlinked, r->scope);
    r->is_unlinked = true;
}

/* NULL if the scope reads no other. It may be left over from a scope that is gone. */
keel_reader *keel_reader_at(const keel_remotes *remotes, uint32_t scope);

/* Follows those of its paths whose node has gone, and if `may_be_found` those that have none. */
void keel_reader_follow_paths(keel_world *world, const keel_reader *r, bool may_be_found);

/* What a member is read from: the value of the name before the dot, and the node if it is one that
 * exists. */
keel_value keel_reader_owner(const keel_tree *tree, const keel_reader *r,
                             const keel_remote *remote);
keel_node keel_reader_target(const keel_tree *tree, const keel_reader *r,
                             const keel_remote *remote);

/* Whether it reads what one of the node's own expressions gives. That expression runs as the node
 * is made, and if the first tick saw the result, `self.position + step` would be a step ahead. */
bool keel_reader_feeds_back(const keel_world *world, const keel_reader *r,
                            const keel_remote *remote, keel_node target);

keel_value_type keel_reader_held_type(const keel_tree *tree, const keel_reader *r, size_t index);

/* Sets a read's slot. A value of another type than it holds waits for the second call. */
void keel_reader_put(keel_world *world, const keel_reader *r, size_t index, keel_value value);
void keel_readers_deliver(keel_world *world);

/* Reports the scope's formulas that stand still for want of this read. */
void keel_reader_report_stalls(keel_world *world, uint32_t scope, const keel_remote *remote,
                               const char *why);

#endif
