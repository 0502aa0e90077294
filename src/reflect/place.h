/* Following a path through a reflected struct in memory. */
#ifndef KEEL_REFLECT_PLACE_H
#define KEEL_REFLECT_PLACE_H

#include <keel/reflect.h>

#include "base/memory.h"

/* One leaf of a struct, or one component of it. */
typedef struct keel_place {
    const keel_field *field;
    void *at;
    int component; /* -1 for the whole leaf. */
} keel_place;

bool keel_place_find(const keel_type *type, const void *object, const char *path, keel_place *place,
                     keel_diag *diag);

/* The same, for writing to an object that is a shallow copy: each list, map, variant or struct on
 * the way that is not in `own` yet is replaced by a copy there. */
bool keel_place_own(const keel_type *type, void *object, const char *path, keel_arena *own,
                    keel_place *place, keel_diag *diag);

keel_value keel_place_load(keel_place place);

/* Checks the value as the field's description asks, then writes it. */
bool keel_place_store(keel_place place, keel_value value, keel_diag *diag);

#endif
