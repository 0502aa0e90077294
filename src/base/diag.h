/* Shorthands for reporting. */
#ifndef KEEL_BASE_DIAG_H
#define KEEL_BASE_DIAG_H

#include <keel/base.h>

#define KEEL_NOWHERE ((keel_location){0})

/* A whole file, for a message that has no line. Valid to the end of the enclosing block. */
#define KEEL_IN_FILE(file) ((keel_location){.source = &(keel_source){.path = (file)}})

/* Reports an error and is false, for `return KEEL_FAIL(diag, where, "...")`. */
#define KEEL_FAIL(diag, where, ...) (keel_report((diag), KEEL_ERROR, (where), __VA_ARGS__), false)

/* Whether `thing` is there. If not, reports that the calling function was given no `what`. */
#define KEEL_GIVEN(diag, thing, what) \
    ((thing) || KEEL_FAIL(diag, KEEL_NOWHERE, "%s was given no %s", __func__, what))

/* `diag`, or in place of NULL a list that prints each message to standard error and keeps none. */
keel_diag *keel_diag_or_stderr(keel_diag *diag);

/* For the misuse of a call that has no list to report to. */
#define KEEL_STDERR keel_diag_or_stderr(NULL)
/* Whether to look for the likely fix of the next mistake. That reads every name there is, so only
 * the first mistakes get it, or a project full of them would take quadratic time. */
bool keel_diag_wants_guess(const keel_diag *diag);

/* Appends copies of `from`'s messages, leaving out those that `diag` has. */
void keel_diag_append(keel_diag *diag, const keel_diag *from);

/* Orders the messages by file, line and column. Notes stay with their message. */
void keel_diag_sort(keel_diag *diag);

#endif
