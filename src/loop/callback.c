#include "loop/callback.h"

#include "base/diag.h"

bool keel_callback_save(const keel_owners *owners, keel_any_fn *function, void *owner,
                        const char *what, keel_callback_record *record) {
    record->function = keel_code_name(owners->code, function, what, owners->diag);
    record->owner = owner ? owners->number_of(owners->user, owner) : 0;
    record->stray = owner && !record->owner;
    return record->function != NULL;
}

keel_any_fn *keel_callback_find(const keel_owners *owners, keel_callback_record record,
                                const char *what, void **owner) {
    keel_any_fn *function =
        record.function ? keel_code_function(owners->code, record.function) : NULL;
    *owner = record.owner ? owners->owner_of(owners->user, record.owner) : NULL;
    const char *reason = NULL;
    if (!function) {
        if (!keel_code_is_named(owners->code, owners->diag)) return NULL;
        reason = "the code no longer has that function";
    } else if (record.stray) {
        reason = "its owner is not a component, mediator, bound object or command state";
    } else if (record.owner && !*owner) {
        reason = "its owner is gone";
    } else {
        return function;
    }
    keel_report(owners->diag, KEEL_WARNING, KEEL_NOWHERE, "the %s %s is dropped, since %s", what,
                record.function ? record.function : "?", reason);
    return NULL;
}
