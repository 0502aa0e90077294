/* The tree's insides, for this room and for those that add columns to it. A `slot` of the tree is
 * an index into its records; 0 is no scope. */
#ifndef KEEL_SCOPE_TREE_H
#define KEEL_SCOPE_TREE_H

#include "base/jobs.h"
#include "base/map.h"
#include "base/text.h"
#include "scope/desk.h"
#include "scope/names.h"

enum { KEEL_ROOT_SLOT = 1, KEEL_MOST_COPIES = (1 << 30) - 1 };

/* With a higher one, a handle in a column would have the bits of NaN or infinity. */
enum { KEEL_GENERATIONS = 0x7ff00000 };

/* Where a scope's values are. It is apart from the record, since most calls need only this. */
typedef struct keel_seat {
    keel_chunk *chunk; /* NULL while the slot is free. */
    uint32_t generation;
    uint8_t row;
} keel_seat;

typedef struct keel_record {
    const char *name;
    uint32_t parent, first, last, next, previous;
    unsigned copy : 30; /* For `name[3]`, 4; 0 if it is not one of a repeat. */
    bool hidden : 1;    /* A listener or an owner. These come first among their siblings. */
    bool reshaped : 1;  /* Scopes have come, gone or moved below it since the tree was hashed. */
} keel_record;

/* A listener's news. With a name, it is for the scope's listeners to all symbols. */
typedef struct keel_notice {
    keel_scope scope;
    const char *name;
} keel_notice;

typedef KEEL_ARRAY(keel_chunk *) keel_chunk_list;

/* What a hash of the tree keeps, so as to read only what has changed. */
typedef struct keel_tree_sums {
    uint32_t total;            /* Of all chunks' sums, stale ones too. */
    keel_chunk_list stale;     /* In no order. */
    KEEL_ARRAY(uint32_t) keys; /* For each record, a hash of its path. */
} keel_tree_sums;

struct keel_tree {
    keel_diag *diag;
    KEEL_ARRAY(keel_record) records;
    KEEL_ARRAY(keel_seat) seats; /* As many. */
    uint32_t free_records;
    struct keel_plan *plan; /* While it is being rebuilt. */
    uint64_t reorders;      /* Counts the times that a scope has changed its place. */
    keel_names names;       /* Of symbols; kept for the tree's life. */
    keel_names scope_names;
    keel_map layouts;
    keel_arena edges;
    keel_edges *spare_edges[32]; /* By the logarithm of their capacity. */

    KEEL_ARRAY(keel_chunk_list) queues; /* The chunks to settle, by depth. */
    size_t queued, shallowest_queued;
    uint64_t settlings;           /* Counts the queues that have been settled. */
    KEEL_ARRAY(uint64_t) misfits; /* Scopes to look up imports for again, as depth << 32 | slot. */
    KEEL_ARRAY(keel_notice) notices;
    KEEL_ARRAY(struct keel_scoped_field) scoped; /* Side by side, since every tick reads all. */
    size_t scoped_gone;
    /* Destroys `top`, if `node`, at or below it, is a scope that follows its parent. */
    bool (*destroy_node)(keel_tree *tree, keel_scope top, uint32_t node);
    unsigned open_batches;
    bool notifying, hushed;
    keel_tree_sums sums;

    /* Working space. */
    KEEL_ARRAY(struct keel_link) links;
    KEEL_ARRAY(uint8_t) import_types;
    keel_jobs *jobs;  /* May be NULL. */
    keel_desk *desks; /* One for each of its threads. */
    unsigned desk_count;
    keel_arena answers; /* The text of the last value that C asked an expression for. */
};

/* A slot of a row, or with a NULL chunk nothing. */
typedef struct keel_link {
    keel_row row;
    size_t slot;
} keel_link;

const char *keel_intern(keel_tree *tree, const char *name);

/* NULL if no layout has ever had the name. */
const char *keel_interned(const keel_tree *tree, const char *name);

static inline keel_record *keel_record_at(const keel_tree *tree, uint32_t slot) {
    return &tree->records.items[slot];
}

static inline keel_seat *keel_seat_at(const keel_tree *tree, uint32_t slot) {
    return &tree->seats.items[slot];
}

static inline keel_scope keel_handle_at(const keel_tree *tree, uint32_t slot) {
    return slot ? (keel_scope){slot, keel_seat_at(tree, slot)->generation} : (keel_scope){0};
}

static inline keel_row keel_row_at(const keel_tree *tree, uint32_t slot) {
    return (keel_row){keel_seat_at(tree, slot)->chunk, keel_seat_at(tree, slot)->row};
}

/* With a NULL chunk if there is no such scope. */
static inline keel_row keel_row_of(const keel_tree *tree, keel_scope scope) {
    bool known = scope.slot < tree->seats.count &&
                 keel_seat_at(tree, scope.slot)->generation == scope.generation;
    return known ? keel_row_at(tree, scope.slot) : (keel_row){0};
}

static inline keel_layout *keel_layout_at(const keel_tree *tree, uint32_t slot) {
    return keel_chunk_layout(keel_seat_at(tree, slot)->chunk);
}

static inline void keel_tree_seat(const keel_tree *tree, uint32_t slot, keel_row row) {
    keel_chunk_scopes(row.chunk)[row.index] = slot;
    keel_seat_at(tree, slot)->chunk = row.chunk;
    keel_seat_at(tree, slot)->row = (uint8_t)row.index;
}

/* Adds a free record that is on no list. */
void keel_tree_add_record(keel_tree *tree, uint32_t generation);

/* Whether the scope exists; if not, reports that the function `call` was given it. */
bool keel_tree_check(const keel_tree *tree, keel_scope scope, const char *call);

typedef struct keel_place_desc {
    uint32_t parent;
    const char *name;
    uint32_t copy;
    bool hidden;
    keel_layout *layout;
} keel_place_desc;

/* Adds a scope, whose slots start as zero. Nothing is evaluated until the tree settles. */
uint32_t keel_tree_add(keel_tree *tree, const keel_place_desc *desc);

/* Adds up to `most` such scopes, and at least one, in one chunk. Their `copy` counts up. */
keel_rows keel_tree_add_some(keel_tree *tree, const keel_place_desc *desc, uint32_t most);

/* Rows for them, with their imports found. */
keel_rows keel_tree_take_rows(keel_tree *tree, uint32_t parent, keel_layout *layout, uint32_t most);

/* Removes a scope and everything below it. */
void keel_tree_remove(keel_tree *tree, uint32_t slot);

/* Makes it its parent's last child. */
void keel_tree_make_last(keel_tree *tree, uint32_t slot);

/* The next scope after `at` in tree order that is below `top`, hidden ones too; or 0. */
uint32_t keel_tree_next(const keel_tree *tree, uint32_t top, uint32_t at);

/* The same, but not one below `at`. */
uint32_t keel_tree_after(const keel_tree *tree, uint32_t top, uint32_t at);

/* The first of `slot` and its later siblings that is not hidden, or 0. */
uint32_t keel_tree_skip_hidden(const keel_tree *tree, uint32_t slot);

bool keel_tree_is_within(const keel_tree *tree, uint32_t slot, uint32_t top);

/* Appends the names from below `top` down to `slot`: `cart/axle[0]/wheel`. */
void keel_tree_write_path(const keel_tree *tree, uint32_t top, uint32_t slot, keel_text *path);

/* What a read with an interned name gives from a scope upward. */
keel_link keel_tree_look_up(const keel_tree *tree, uint32_t from, const keel_read *read);

/* The same for names that are not interned. KEEL_NONE if there is nothing. */
keel_value keel_tree_read(const keel_tree *tree, uint32_t from, keel_read read);

/* The symbol seen from a scope that `name` is probably a misspelling of, or NULL. */
const char *keel_tree_likely(const keel_tree *tree, uint32_t from, const char *name);
void keel_guess_symbols(keel_guess *guess, const keel_tree *tree, uint32_t from);

/* For `scope:name`, moves `*name` past the colon and gives the nearest scope so named, or 0. */
uint32_t keel_tree_qualify(const keel_tree *tree, uint32_t from, const char **name);

/* Splits `scope:name` into a read of a symbol, whose strings are interned. */
keel_read keel_read_parse(keel_tree *tree, const char *text);

/* Gives a scope the row that `layout` and its place in the tree call for. Slots that it already
 * had, by role, name and type, keep their values and stay detached. Readers follow. */
void keel_tree_fit(keel_tree *tree, uint32_t slot, keel_layout *layout);

/* Writes a slot as C does, adding it or changing its type if need be, and detaches its formula. */
void keel_tree_write(keel_tree *tree, uint32_t scope, keel_slot slot, keel_value value);

/* The same with an interned name, for an owner that is writing its own field's symbol. */
void keel_tree_write_interned(keel_tree *tree, uint32_t scope, keel_slot slot, keel_value value);

/* Hands a slot back to its formula. Returns whether it has one. */
bool keel_tree_attach(keel_tree *tree, uint32_t scope, keel_role role, const char *name);

/* While hushed, formulas that do not compile are not reported. When it ends, those that some scope
 * still has are. */
void keel_tree_hush(keel_tree *tree, bool hushed);

void keel_tree_unqueue(keel_tree *tree, keel_chunk *chunk);

/* Lets a tree that has no formulas yet share large settlings among a pool's threads, and time its
 * formulas. Either may be NULL, and both must outlive it. */
void keel_tree_use(keel_tree *tree, keel_jobs *jobs, keel_trace *trace);

/* Evaluates what is due, from the root down. It calls no listener. */
void keel_tree_evaluate(keel_tree *tree);

/* Evaluates and tells listeners until nothing more changes, inside a batch too. */
void keel_tree_settle(keel_tree *tree);

/* Settles, unless a batch is open. */
void keel_tree_changed(keel_tree *tree);

#endif
