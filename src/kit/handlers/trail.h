/* Finds one node's items in an array of everyone's, the latest first, without reading the rest. An
 * item is named by its position plus one, and 0 is none. Other nodes' items may be among them. */
#ifndef KEEL_KIT_HANDLERS_TRAIL_H
#define KEEL_KIT_HANDLERS_TRAIL_H

#include <keel/scene.h>

#include "base/array.h"

typedef struct keel_trail_step {
    uint32_t bucket, before;
} keel_trail_step;

/* Start from {0}. */
typedef struct keel_trail {
    uint32_t *latest; /* For each bucket of nodes. */
    KEEL_ARRAY(keel_trail_step) steps;
} keel_trail;

/* Takes in the next item. */
void keel_trail_add(keel_trail *trail, keel_node node);

/* Forgets all but the first `count` items. Call it when later ones have moved. */
void keel_trail_cut(keel_trail *trail, size_t count);

size_t keel_trail_latest(const keel_trail *trail, keel_node node);
size_t keel_trail_before(const keel_trail *trail, size_t item);
void keel_trail_free(keel_trail *trail);

#endif
