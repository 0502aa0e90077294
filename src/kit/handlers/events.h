/* Events by their words: those that C binds, and those that YAML declares. */
#ifndef KEEL_KIT_HANDLERS_EVENTS_H
#define KEEL_KIT_HANDLERS_EVENTS_H

#include "kit/handlers/handlers.h"

/* Exactly one of these is set. */
typedef struct keel_event_form {
    const keel_type *type;
    const keel_config *config; /* The finder releases it. */
} keel_event_form;

typedef KEEL_ARRAY(keel_argument) keel_event_names;

/* Reports at `where`, to `diag`, if there is no such event. */
bool keel_event_find(keel_configs *configs, const char *word, keel_location where, keel_diag *diag,
                     keel_event_form *form);

/* NULL if the type has none. */
const char *keel_event_word(const keel_configs *configs, const keel_type *type);

/* Appends what handlers can read of an event; with a NULL `event`, its defaults. For a form with a
 * config, it is a keel_named_event. */
void keel_event_add_names(keel_event_form form, const void *event, keel_event_names *names);

/* NULL if there is none. */
keel_argument *keel_event_name(const keel_event_names *names, const char *name);

/* Whether the event has such a field, and the value suits it. If not, that is reported. */
bool keel_event_admits(const keel_event_names *names, const char *word, keel_argument given,
                       keel_location where, keel_diag *diag);

#endif
