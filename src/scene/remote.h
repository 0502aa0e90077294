/* What expressions read from other nodes: `node("../switch").pressed`, `self.position`.
 *
 * Each such read is a hidden slot of the node that reads, which is filled from outside the tree's
 * own evaluation: as the node is made, and then at the start of each tick. So formulas still read
 * only their own row and those above it, and run in columns with no cycles. */
#ifndef KEEL_SCENE_REMOTE_H
#define KEEL_SCENE_REMOTE_H

#include "expr/program.h"
#include "scene/sheet.h"
#include "scene/transform.h"

/* What a member is if it is not one of the slots that every node starts with. */
enum { KEEL_WORLD_POSITION = KEEL_NODE_SLOTS, KEEL_SOME_SYMBOL };

/* One read: a node by its path, or a member of the node that a name gives. Names are interned. */
typedef struct keel_remote {
    const char *slot;
    const keel_expr_name *name; /* As it is first written. The config owns it. */
    keel_read owner;            /* These four are for a member. */
    const char *member;
    int field;
    int owner_path; /* If a path gives the owner, its index among the sheet's reads; or -1. */
} keel_remote;

/* A world's. It allocates nothing until some node has a remote read. */
typedef struct keel_remotes {
    KEEL_ARRAY(struct keel_reader) readers;
    KEEL_ARRAY(uint32_t) reader_at; /* By the tree's slots: an index in `readers` plus one, or 0. */
    KEEL_ARRAY(keel_scope) unlinked; /* Those that the growth under way has made or changed. */
    size_t linked_early;             /* How many of those keel_remotes_link_early has seen. */
    KEEL_ARRAY(struct keel_delivery) deliveries;
    keel_arena texts;                        /* Of the deliveries. */
    keel_map reported;                       /* The places that have had their message. */
    KEEL_ARRAY(const keel_source *) sources; /* Theirs, held so that no address is used again. */
    keel_node scene;                         /* The one that the root's paths lead into. */

    /* The children of crowded nodes by name, and what tells that a path may now lead somewhere. */
    keel_map children;
    uint64_t indexed_reorders, searched_reorders;
    bool has_grown;
} keel_remotes;

/* `reads` are those of `expr`, the formula of `reader`. Points each that is remote at its hidden
 * slot. The second call adds those slots, after all the others. */
void keel_draft_add_remotes(keel_sheet_draft *draft, const keel_slot *reader, const keel_expr *expr,
                            keel_read *reads);
void keel_draft_add_remote_slots(keel_sheet_draft *draft);

/* Says that a node, or the root, now has this sheet, whose reads must last while it does. */
void keel_remotes_enter(keel_world *world, uint32_t scope, const keel_sheet *sheet);

/* Fills the slots of the nodes that have entered, and reports what they miss. It ends a growth. */
void keel_remotes_link(keel_world *world);

/* Fills those that can be filled part of the way through one, for a repeat or a pick to read. */
void keel_remotes_link_early(keel_world *world);

/* Copies every value that is read, before a tick changes any. */
void keel_remotes_copy(keel_world *world);

void keel_remotes_free(keel_remotes *remotes);

/* Reads now, for an expression that is evaluated once. `owner` is for a member. Reports what is
 * needed and missing. */
keel_value keel_remote_read_once(keel_world *world, uint32_t from, const keel_expr_name *name,
                                 keel_value owner);

/* The rest serves the above. */

/* Where a path leads from a scope; from the root, it starts at the scene. */
keel_node keel_remote_find(keel_world *world, uint32_t from, const char *path);

/* Lets keel_remote_find know of a new node. */
void keel_remote_index(keel_world *world, uint32_t node);

/* A member's index among the slots that every node starts with, or one of the two above. */
int keel_remote_field(const char *member);

/* The slot that holds the member, or for world_position the position; or KEEL_NO_SLOT. */
int keel_remote_slot(const keel_world *world, uint32_t node, const keel_remote *remote);

/* KEEL_NONE if the node has no such member, or it has no value. */
keel_value keel_remote_member(const keel_world *world, uint32_t node, const keel_remote *remote);

/* Say why a path leads nowhere, and why a node does not give a member; once for each place. */
void keel_remote_report_path(keel_world *world, uint32_t from, const keel_expr_name *name,
                             keel_severity severity);
void keel_remote_report_member(keel_world *world, keel_node node, const keel_remote *remote,
                               keel_severity severity);

/* Says that the slot `stalled` of a reader stands still, for want of a node or a member. */
void keel_remote_report_stall(keel_world *world, uint32_t reader, const char *stalled,
                              const keel_expr_name *name, const char *why);

#endif
