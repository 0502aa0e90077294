/* The record of an object that the wiring knows. It can own listeners and other objects, which end
 * with it. */
#ifndef KEEL_WIRE_MEMBER_H
#define KEEL_WIRE_MEMBER_H

#include "wire/ring.h"
#include "wire/wiring.h"

typedef enum keel_member_role {
    KEEL_MEMBER_CONTEXT,
    KEEL_MEMBER_SHARED,  /* A singleton or a value. */
    KEEL_MEMBER_PRODUCT, /* Of a factory. */
    KEEL_MEMBER_VIEW,
    KEEL_MEMBER_MEDIATOR,
    KEEL_MEMBER_RUN,
} keel_member_role;

typedef struct keel_member {
    keel_member_role role;
    bool ended;
    bool discardable;    /* keel_get had it from a factory. */
    uint32_t resumed;    /* Its number in the record that it was restored from, or 0. */
    keel_dependency key; /* Of the binding that made it. */
    keel_context *context;
    const keel_type *type;
    void *object;
    keel_hook_fn *on_end;
    struct keel_bond *bond;       /* The binding that gives it out, if it is shared. */
    struct keel_member *shadowed; /* An older member at the same address. */
    keel_ring link;               /* Among the parts of what it ends with. */
    keel_ring parts, subscriptions;
} keel_member;

void keel_member_init(keel_member *member, keel_member_role role, keel_context *context);

/* A record of `size` bytes that starts with a member, which can be found by its object. With a NULL
 * `object` it holds one of its own, set to the type's defaults. */
void *keel_member_create(keel_context *context, keel_member_role role, size_t size,
                         const keel_type *type, void *object) __attribute__((returns_nonnull));

/* The newest member at this address, or NULL. */
keel_member *keel_member_find(const keel_wiring *wiring, const void *object);

/* The same, for an owner that a call was given: NULL is the context, and one that is unknown is
 * reported. */
keel_member *keel_member_as_owner(keel_context *context, const void *object, keel_site site);

/* Ends its parts, the last first. */
void keel_member_end_parts(keel_wiring *wiring, keel_member *member);

/* Ends what it owns: listeners, the host's timers and parts. */
void keel_member_clear(keel_wiring *wiring, keel_member *member);

/* Ends one that keel_member_create made, unless it has ended. */
void keel_member_end(keel_wiring *wiring, keel_member *member);

#endif
