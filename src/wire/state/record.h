/* The wiring at rest, as described structs with no pointer into code: functions and types are
 * names. Contexts, members and objects are numbered from 1 in their lists, and 0 is none.
 *
 * What a context was founded with is not here, since new code founds it again. */
#ifndef KEEL_WIRE_STATE_RECORD_H
#define KEEL_WIRE_STATE_RECORD_H

#include "base/map.h"
#include "base/memory.h"
#include "reflect/code.h"

#include <keel/wire.h>

typedef KEEL_LIST_OF(const char *) keel_name_list;

typedef struct keel_key_record {
    const char *type, *named;
} keel_key_record;

typedef struct keel_bond_record {
    keel_key_record key, same_as;
    const char *to;
    bool factory, is_value, not_injected;
    uint32_t lies_in; /* The member whose object a value is. */
    const char *construct, *on_destroy, *on_restore;
    KEEL_LIST_OF(keel_key_record) arguments;
    keel_name_list post_construct; /* In the order that they run. */
} keel_bond_record;

typedef struct keel_mediation_record {
    const char *view, *type;
    const char *pre_register, *on_register, *on_enable, *on_disable, *on_remove;
    const char *on_release, *on_restore;
} keel_mediation_record;

typedef struct keel_commands_record {
    const char *event, *state;
    keel_name_list commands;
    bool in_sequence, once;
    const char *on_fail, *on_cancel;
} keel_commands_record;

typedef struct keel_context_record {
    uint32_t parent;
    keel_scope scope;
    bool of_host;    /* The host founded it, for its scope. */
    bool of_founder; /* Its parent's founder made it. */
    bool started;
    keel_name_list gone; /* What it was founded with, and has lost. */
    KEEL_LIST_OF(keel_bond_record) bonds;
    KEEL_LIST_OF(keel_mediation_record) mediations;
    KEEL_LIST_OF(keel_commands_record) commands;
    keel_name_list bridges;
} keel_context_record;

/* As keel_member_role. */
typedef enum keel_stored_role {
    KEEL_STORED_CONTEXT,
    KEEL_STORED_SHARED,
    KEEL_STORED_PRODUCT,
    KEEL_STORED_VIEW,
    KEEL_STORED_MEDIATOR,
    KEEL_STORED_RUN,
} keel_stored_role;

typedef struct keel_member_record {
    keel_stored_role role;
    const char *type;
    uint32_t context;
    uint32_t holder;     /* What it ends with, which comes before it. */
    uint32_t object;     /* A view's is its host's to keep. */
    keel_key_record key; /* Of the binding that made it, unless that has let it go. */
    bool unused;         /* A value that nothing has asked for yet. */
    keel_scope scope;    /* The rest are a view's. */
    uint64_t serial;
    bool disabled;
} keel_member_record;

typedef struct keel_listener_record {
    const char *event, *function;
    uint32_t hears; /* A member: a context's, or a view. */
    uint32_t context, owner;
    bool once;
} keel_listener_record;

typedef struct keel_run_record {
    keel_commands_record list;
    uint32_t member, event;
    uint32_t index, next, open, retained;
    uint64_t serial;
    bool founding; /* Its list is the founder's. */
} keel_run_record;

typedef struct keel_wiring_record {
    uint64_t serial;
    KEEL_LIST_OF(keel_context_record) contexts; /* Parents first. */
    KEEL_LIST_OF(keel_member_record) members;   /* The first are the contexts' own, in order. */
    KEEL_LIST_OF(keel_listener_record) listeners;
    KEEL_LIST_OF(keel_run_record) runs;
    KEEL_LIST_OF(uint32_t) spare_runs;
} keel_wiring_record;

KEEL_DECLARE_TYPE(keel_wiring_record);

typedef struct keel_wire_saver {
    keel_code *code;
    keel_arena *arena; /* Takes the record's lists. */
    keel_diag *diag;
    void *user;
    uint32_t (*keep)(void *user, const keel_type *type, const void *object); /* Numbers it. */

    keel_map numbers; /* For keel_wire_number_of. The caller frees it. */
} keel_wire_saver;

/* Takes the record of a root that is in none of its callbacks. False, with a message, if a
 * function has no name. */
bool keel_wire_save(keel_context *root, keel_wire_saver *saver, keel_wiring_record *record);

/* The number of the member or context at this address, or 0. */
uint32_t keel_wire_number_of(const keel_wire_saver *saver, const void *owner);

#endif
