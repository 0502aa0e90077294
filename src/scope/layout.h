/* A layout says what values a scope holds and what computes them. Scopes with equal layouts are
 * rows of the same columns, wherever they are in the tree, and are evaluated together. */
#ifndef KEEL_SCOPE_LAYOUT_H
#define KEEL_SCOPE_LAYOUT_H

#include <keel/scope.h>

#include "base/array.h"
#include "base/map.h"
#include "scope/program.h"

typedef struct keel_chunk keel_chunk;
typedef struct keel_slot keel_slot;

typedef enum keel_role {
    KEEL_ROLE_SYMBOL,    /* Found by looking up the tree. */
    KEEL_ROLE_PARAMETER, /* Read only by the formulas that were written under it. */
    KEEL_ROLE_FIELD,     /* Read only by the layout's extension. */
    KEEL_ROLE_REMOTE,    /* A copy from elsewhere. Its type is KEEL_NONE while there is none. */
} keel_role;

/* Whether the scopes below one can read a slot of it. */
static inline bool keel_role_is_inherited(keel_role role) {
    return role == KEEL_ROLE_SYMBOL || role == KEEL_ROLE_PARAMETER;
}

/* A name that a formula reads. */
typedef struct keel_read {
    const char *scope, *name;
    keel_role role;
    unsigned hops;        /* The search starts this many scopes up. */
    keel_value_type want; /* If set, the search passes over other types. */
    bool needed;          /* Of a remote slot: some use of it has no fallback. */
} keel_read;

/* What a read found. */
typedef struct keel_found {
    keel_value_type type; /* KEEL_NONE if nothing. */
    const char *likely;   /* Then, what was probably meant; or NULL. */
} keel_found;

/* What computes a slot. Counted. */
typedef struct keel_formula keel_formula;
struct keel_formula {
    uint64_t hash; /* Formulas with equal hashes are interchangeable. */
    keel_location where;
    const keel_read *reads;
    size_t read_count;
    keel_program *(*compile)(const keel_formula *formula, const keel_slot *slot,
                             const keel_found *found, keel_diag *diag);
};

typedef enum keel_storage {
    KEEL_STORE_CELLS,
    KEEL_STORE_FLOATS,
    KEEL_STORE_DEGREES, /* Floats, wrapped into two turns first so that no precision is lost. */
} keel_storage;

struct keel_slot {
    const char *name;
    keel_role role;
    keel_value_type type; /* KEEL_NONE lets the formula decide. */
    keel_storage storage;
    bool fills;    /* A number may stand for the whole vector. */
    bool per_item; /* Its formula is compiled, but left to a component to run. */
    bool unlisted; /* Not among the symbols that keel_scope_symbol gives. */
    const keel_formula *formula;
};

/* Lets a later room keep its own data beside the rows, and hear when they change. */
typedef struct keel_extension {
    size_t row_size, chunk_size; /* Zeroed bytes; row_size is a multiple of 8. */
    bool follows_parent;         /* Its rows have KEEL_PARENT_IMPORT. */

    /* Any may be NULL. When a scope moves to another row, the new one is entered first. */
    void (*opened)(keel_chunk *chunk);
    void (*closed)(keel_chunk *chunk);
    void (*entered)(keel_chunk *chunk, unsigned row, const keel_chunk *from, unsigned from_row);
    void (*left)(keel_chunk *chunk, unsigned row, bool moved);

    /* These two may be called on any thread. The first adds what the second will use to an errand,
     * which has the `words` of its rows already. The second follows the formulas; it writes only to
     * the chunk, and reads only shallower ones. It returns true if `settled` would have nothing to
     * do. */
    void (*coming)(const keel_chunk *chunk, uint64_t words, keel_errand *errand);
    bool (*computed)(keel_chunk *chunk, keel_errand *errand);
    void (*settled)(keel_chunk *chunk); /* Then this, on the tree's; `changed` is still set. */
} keel_extension;

typedef struct keel_layout_desc {
    const char *scope_name;
    const keel_slot *slots;
    size_t slot_count;
    const keel_read *watched; /* An import that no formula reads; may be NULL. */
    const keel_extension *extension;
    const void *tag; /* Counted, and the extension's own. Layouts differ if their tags do. */
} keel_layout_desc;

/* With `follows_parent`, import 0 leads to the parent's row and carries no value. */
enum { KEEL_PARENT_IMPORT = 0, KEEL_NO_SLOT = -1 };

/* A slot with a formula. A source is a slot's index, or slot_count plus an import's index. */
typedef struct keel_computed {
    uint32_t slot, read_count;
    uint32_t *sources;    /* One for each read. */
    uint64_t source_bits; /* keel_source_bit of each. */
} keel_computed;

static inline uint64_t keel_source_bit(size_t source) { return (uint64_t)1 << source % 64; }

/* Counted. Its names are interned, so they compare by address. */
typedef struct keel_layout {
    keel_tree *tree;
    uint64_t hash;
    keel_slot *slots;
    size_t slot_count;
    keel_map slot_index;
    KEEL_ARRAY(keel_read) imports;   /* The reads that leave the scope, from its parent up. */
    KEEL_ARRAY(keel_computed) order; /* Each comes after what it reads. */
    KEEL_ARRAY(struct keel_table *) tables;
    const keel_extension *extension;
    const void *tag;
    keel_arena arena;
} keel_layout;

/* The one layout that matches `desc`; the caller releases it, before the tree ends. Symbols that
 * read each other in a ring are reported and left uncomputed. */
keel_layout *keel_layout_get(keel_tree *tree, const keel_layout_desc *desc);

/* `layout` with `slot` added, or put in place of the one with its name and role. */
keel_layout *keel_layout_with(const keel_layout *layout, const char *scope_name, keel_slot slot);
keel_layout *keel_layout_without(const keel_layout *layout, const char *scope_name, int slot);

/* Adds to `index` the slots that are new since the last call. It stays empty while they are few. */
void keel_slot_index_extend(keel_map *index, const keel_slot *slots, size_t count);
int keel_slot_index_find(const keel_map *index, keel_role role, const char *name);

/* The slot with this interned name, or KEEL_NO_SLOT. */
static inline int keel_slot_find(const keel_slot *slots, size_t count, const keel_map *index,
                                 keel_role role, const char *name) {
    if (index->count) return keel_slot_index_find(index, role, name);
    for (size_t i = 0; i < count; i++) {
        if (slots[i].name == name && slots[i].role == role) return (int)i;
    }
    return KEEL_NO_SLOT;
}

static inline int keel_layout_find(const keel_layout *layout, keel_role role, const char *name) {
    return keel_slot_find(layout->slots, layout->slot_count, &layout->slot_index, role, name);
}

#endif
