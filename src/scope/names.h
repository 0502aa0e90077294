/* The tree keeps one copy of each name, with what it knows of the name just before the text. */
#ifndef KEEL_SCOPE_NAMES_H
#define KEEL_SCOPE_NAMES_H

#include "base/map.h"

typedef struct keel_name {
    size_t holders;     /* Of a scope's name: how many scopes have it. */
    bool is_below_root; /* Of a slot's: some scope other than the root has had it. */
    char text[];
} keel_name;

/* Start from {0}. */
typedef struct keel_names {
    keel_map all; /* To a keel_name. */
    size_t sweep_at;
} keel_names;

/* `text` is a keel_name's own. */
static inline keel_name *keel_name_of(const char *text) {
    return (keel_name *)(text - offsetof(keel_name, text));
}

/* Adds it if it is new. */
keel_name *keel_names_put(keel_names *names, const char *text, size_t size);

/* Adds a holder, and gives the text. Names that have none left are freed from time to time. */
const char *keel_names_hold(keel_names *names, const char *text);

void keel_names_free(keel_names *names);

#endif
