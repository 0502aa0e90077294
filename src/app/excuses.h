/* One mistake gets one message. These are the places in a project's files about which nothing more
 * is to be said: each has its error already, or holds a name that another mistake took away. */
#ifndef KEEL_APP_EXCUSES_H
#define KEEL_APP_EXCUSES_H

#include "base/map.h"
#include "config/resolved.h"

/* Starts zeroed. */
typedef struct keel_excuses {
    keel_map places;
    keel_map covered; /* The configs all of whose names are excused. */
} keel_excuses;

void keel_excuses_free(keel_excuses *excuses);
bool keel_is_excused(const keel_excuses *excuses, keel_location where);

/* Excuses every name read in a config, and in those that it holds. */
void keel_excuse_config(keel_excuses *excuses, const keel_config *config);

/* Excuses the names that the mistakes in these configs may have taken away. */
void keel_excuse_lost_names(keel_excuses *excuses, const keel_config *const *configs, size_t count);

/* Appends the messages that are not excused, and excuses the place of each error. */
void keel_tell_unexcused(keel_excuses *excuses, const keel_diag *from, keel_diag *to);

#endif
