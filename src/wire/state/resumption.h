/* A restore in progress. Objects are made the usual way, each as it is needed; one that the record
 * has is claimed, and then gets its stored fields in place of its first hooks. */
#ifndef KEEL_WIRE_STATE_RESUMPTION_H
#define KEEL_WIRE_STATE_RESUMPTION_H

#include "wire/context.h"
#include "wire/state/restore.h"

#define KEEL_RESTORING ((keel_site){.call = "restoring"})

/* For each member of the record. */
typedef struct keel_resumed {
    keel_member *member; /* NULL until it is claimed. */
    keel_hook_fn *on_restore;
    uint32_t first_part, next_part;
    bool loads_last; /* A value that the replaced root has too, and must keep if this fails. */
} keel_resumed;

/* A value that waits for the member that it lies in. */
typedef struct keel_lodger {
    keel_context *context;
    const keel_bond_record *record;
} keel_lodger;

struct keel_resumption {
    keel_wiring *wiring;
    const keel_wiring_record *record;
    const keel_wire_restorer *host;
    keel_resumed *resumed; /* By number. */
    KEEL_ARRAY(keel_lodger) lodgers;
    const char *missing; /* The first name not found since it was last cleared. */
};

/* Numbers a new member, if the record has one like it among the holder's parts. */
bool keel_resumption_claim(keel_member *member, const keel_member *holder);
void keel_resumption_adopt(keel_resumption *r, keel_member *member, uint32_t number);

void keel_resumption_load(keel_member *member, keel_hook_fn *on_restore);
void keel_resumption_hush(keel_wiring *wiring, bool hushed);

/* NULL if the number is no living member's, or no context's. */
keel_member *keel_resumed_member(const keel_resumption *r, uint32_t number);
keel_context *keel_resumed_context(const keel_resumption *r, uint32_t number);

/* A NULL name gives NULL. So does one that is not found, which is noted in `missing`. */
const keel_type *keel_resumed_type(keel_resumption *r, const char *name);
keel_any_fn *keel_resumed_any(keel_resumption *r, const char *name);
#define KEEL_RESUMED_HOOK(r, name) ((keel_hook_fn *)keel_resumed_any(r, name))
#define KEEL_RESUMED_CALL(r, name) ((keel_event_fn *)keel_resumed_any(r, name))

/* Warns that `what` of `whose` is dropped: for `reason`, or with NULL for what is missing. */
void keel_resumption_drop(keel_resumption *r, const char *what, const char *whose,
                          const char *reason);

/* Whether all names were found; if not, drops it. */
bool keel_resumption_found_all(keel_resumption *r, const char *what, const char *whose);

/* The steps, in order. */
void keel_resume_run_pool(keel_resumption *r);
void keel_resume_contexts(keel_resumption *r, keel_context *root);
void keel_resume_members(keel_resumption *r);
void keel_resume_runs(keel_resumption *r);

/* Binds the values that lie in this member. */
void keel_resume_lodgers(keel_resumption *r, const keel_member *member);

keel_commands_desc keel_resumed_commands(keel_resumption *r, const keel_commands_record *record,
                                         uint32_t first_needed);

/* Gives each restored view the mediators that only the new code binds. */
void keel_resume_new_mediators(keel_resumption *r);

#endif
