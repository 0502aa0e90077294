/* Brings a record back, into a root that its founder has just filled. */
#ifndef KEEL_WIRE_STATE_RESTORE_H
#define KEEL_WIRE_STATE_RESTORE_H

#include "wire/state/record.h"

typedef struct keel_wire_restorer {
    keel_code *code;
    keel_diag *diag;              /* Is warned of what is dropped. */
    const keel_context *replaced; /* The root that it is to replace, or NULL. */
    void *user;

    /* Writes a stored object's fields. */
    void (*load)(void *user, uint32_t number, const keel_type *type, void *object);

    /* Founds the context of a scope again. False if the scope no longer has one. */
    bool (*found)(void *user, keel_context *context, keel_scope scope);

    /* Fills in the view's type and object. False if its scope has no such view. */
    bool (*find_view)(void *user, const char *type, keel_context_view_desc *view);

    /* While it is true, timers and the like that the game asks for are not to be made: the
     * snapshot has them as they were. */
    void (*hush)(void *user, bool hushed);
} keel_wire_restorer;

typedef struct keel_resumption keel_resumption;

/* Makes the contexts, objects, runs and listeners, and calls no hook of theirs but `construct`. The
 * root must be attached and not started. What goes wrong is an error in the root's own messages.
 * Both arguments must last until keel_wire_finish, which must follow. */
keel_resumption *keel_wire_restore(keel_context *root, const keel_wiring_record *record,
                                   const keel_wire_restorer *restorer);

/* What a member's number now means as an owner, or NULL if it was dropped. */
void *keel_wire_owner(const keel_resumption *resumption, uint32_t number);

/* Puts the objects with scoped or bound fields in their scopes, and makes any that are new. */
void keel_wire_publish(keel_resumption *r);

/* If `kept`, calls each `on_restore`, and makes the mediators that are new. */
void keel_wire_finish(keel_resumption *resumption, bool kept);

/* Destroys one of two roots after a restore: the old, or the new if it was `refused`. Mediators
 * hear `on_release`, and the objects that it constructed `on_destroy`. Nothing else is called. */
void keel_wire_abandon(keel_context *root, keel_context *survivor, bool refused);

#endif
