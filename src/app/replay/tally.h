/* The hash of all that the tree's columns hold. It is a sum, of each value times a weight for its
 * scope and a key for its name, so it is the same however rows fall into chunks, and only the
 * columns that have changed are read again. */
#ifndef KEEL_APP_REPLAY_TALLY_H
#define KEEL_APP_REPLAY_TALLY_H

#include "base/simd.h"
#include "scope/tree.h"

/* The tree is settled. */
uint32_t keel_tally_tree(const keel_tree *tree);

static inline bool keel_tally_counts(const keel_slot *slot) {
    return !slot->unlisted && (slot->role == KEEL_ROLE_SYMBOL || slot->role == KEEL_ROLE_FIELD);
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
    /* A live row's weight is odd, so a change to any one value changes the sum. The rest get 0. */
    void (*weigh)(const uint32_t *scopes, uint64_t live, size_t rows, uint32_t *weights);
    uint32_t (*floats)(const void *column, const uint32_t *weights, size_t rows);
    uint32_t (*doubles)(const void *column, const uint32_t *weights, size_t rows);
} keel_tally_kernels;

KEEL_DECLARE_KERNELS(keel_tally_kernels, keel_tally);

#endif
