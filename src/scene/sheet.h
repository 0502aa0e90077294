/* A sheet is what a config says one scope holds: its layout, and the values that it starts with. */
#ifndef KEEL_SCENE_SHEET_H
#define KEEL_SCENE_SHEET_H

#include <keel/scene.h>

#include "config/resolved.h"
#include "scope/tree.h"

typedef struct keel_sheet {
    keel_layout *layout;
    keel_value
        *values; /* For each slot; KEEL_NONE where there is none. The config owns any text. */
    struct keel_remote *remotes; /* What it reads from other nodes. */
    size_t remote_count;
    uint64_t zeros; /* Of the first 64 slots, those whose value a new row has already. */
} keel_sheet;

/* The configs from a node's actor down to the one whose settings are being read. */
typedef struct keel_nesting {
    const struct keel_nesting *outer;
    const char *path; /* Of this one in the actor; "" for the actor. */
} keel_nesting;

typedef struct keel_sheet_draft {
    keel_world *world;
    KEEL_ARRAY(keel_slot) slots;
    keel_map slot_index;
    KEEL_ARRAY(keel_value) values;
    KEEL_ARRAY(struct keel_remote) remotes;
    keel_arena arena;
} keel_sheet_draft;

/* The parameter that holds the time when a node was made. No expression can spell its name. */
#define KEEL_BORN "#born"

/* With a digit, the name of the parameter that stands for one of a field's `per_item` names. */
enum { KEEL_ITEM_MARK = '@' };

/* Adds a slot, or replaces the one with its name and role. Takes over its formula. */
void keel_draft_add(keel_sheet_draft *draft, keel_slot slot, keel_value value);

/* Adds the slot for a leaf setting, with its expression if it has one that can vary. */
void keel_draft_add_setting(keel_sheet_draft *draft, keel_slot slot, const keel_setting *setting,
                            const keel_nesting *nesting);

void keel_draft_add_symbols(keel_sheet_draft *draft, const keel_setting *symbols);
void keel_draft_add_parameters(keel_sheet_draft *draft, const keel_config *config,
                               const keel_nesting *nesting);

/* Adds `age`, if a formula reads it or `always`. */
void keel_draft_add_age(keel_sheet_draft *draft, bool always);

/* Ends the draft. `desc` gives all of the layout but its slots. */
keel_sheet keel_draft_finish(keel_sheet_draft *draft, keel_layout_desc desc);
void keel_sheet_free(keel_sheet *sheet);

/* Whether a setting's value can differ between nodes or over time. */
bool keel_setting_varies(const keel_setting *setting);

/* Where one of a term's names is found, from the node that the outermost of `nesting` is. */
keel_read keel_term_read(keel_term term, size_t index, const keel_nesting *nesting,
                         keel_arena *arena);

/* Gives new scopes the sheet's values. */
void keel_sheet_fill(const keel_sheet *sheet, keel_rows rows);

/* The slot with this name, if the sheet gives it no value or formula; or KEEL_NO_SLOT. */
int keel_sheet_find_blank(const keel_sheet *sheet, keel_role role, const char *name);

/* Whether a read by a scope surely gives the same with either sheet. */
bool keel_sheets_read_alike(const keel_sheet *one, const keel_sheet *other, keel_read read);

/* Takes a scope from one sheet to the next. What the two agree on stays as the scope has it, with
 * anything that was written or added since. */
void keel_sheet_change(keel_tree *tree, uint32_t scope, const keel_sheet *old,
                       const keel_sheet *next);

#endif
