/* A function and its owner, at rest. */
#ifndef KEEL_LOOP_CALLBACK_H
#define KEEL_LOOP_CALLBACK_H

#include "reflect/code.h"

/* An owner is a number that the caller gives it. 0 is NULL. */
typedef struct keel_callback_record {
    const char *function;
    uint32_t owner;
    bool stray; /* Its owner has no number. */
} keel_callback_record;

typedef struct keel_owners {
    keel_code *code;
    keel_diag *diag;
    void *user;
    uint32_t (*number_of)(void *user, const void *owner); /* 0 if it has none. */
    void *(*owner_of)(void *user, uint32_t number);       /* NULL if it is gone. */

    /* Whether a listener is the host program's, and so is not stored, but stays through a restore.
     */
    bool (*is_hosts)(void *user, keel_any_fn *function, const void *owner);
} keel_owners;

/* Messages call it `what`. False, with an error, if the function has no name. */
bool keel_callback_save(const keel_owners *owners, keel_any_fn *function, void *owner,
                        const char *what, keel_callback_record *record);

/* NULL, with a warning, if it has lost its function or its owner. */
keel_any_fn *keel_callback_find(const keel_owners *owners, keel_callback_record record,
                                const char *what, void **owner);

#endif
