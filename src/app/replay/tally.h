/* The hash of all that the tree's columns hold. It is a sum, of each value times a key for its
 * scope's path and one for its name, so it is the same whatever handles the scopes have and however
 * rows fall into chunks, and only the columns that have changed are read again. */
#ifndef KEEL_APP_REPLAY_TALLY_H
#define KEEL_APP_REPLAY_TALLY_H

#include "base/simd.h"
#include "scope/tree.h"

/* The tree is settled. */
uint32_t keel_tally_tree(keel_tree *tree);

/* Gives each scope an odd key, from its path and its place among siblings of the same name, so that
 * a change to any one value changes the sum. Returns whether any can have changed. */
bool keel_tally_rekey(keel_tree *tree);

/* As of the last rekeying; 0 if there is no such scope. */
static inline uint32_t keel_tally_key(const keel_tree *tree, keel_scope scope) {
    bool has_key = scope.slot < tree->sums.keys.count && keel_scope_exists(tree, scope);
    return has_key ? tree->sums.keys.items[scope.slot] : 0;
}

/* What an expression gave a component counts in the component, where C may have overwritten it. */
static inline bool keel_tally_counts(const keel_slot *slot) {
    return !slot->unlisted &&
           (slot->role == KEEL_ROLE_SYMBOL ||
            (slot->role == KEEL_ROLE_FIELD && !keel_starts_with(slot->name, "components.")));
}

/* These are part of the file format, so they are not the hash table's. */
static inline uint64_t keel_tally_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9fb21c651e98df25U;
    return hash ^ hash >> 32;
}

static inline uint64_t keel_tally_text(const char *text) {
    uint64_t hash = 0;
    for (; text && *text; text++) hash = hash * 131 + (unsigned char)*text;
    return hash;
}

/* `rows` is a multiple of KEEL_BLOCK_ROWS. */
typedef struct keel_tally_kernels {
    uint32_t (*floats)(const void *column, const uint32_t *weights, size_t rows);
    uint32_t (*doubles)(const void *column, const uint32_t *weights, size_t rows);
} keel_tally_kernels;

KEEL_DECLARE_KERNELS(keel_tally_kernels, keel_tally);

#endif
