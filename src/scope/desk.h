/* What one thread needs to run formulas. */
#ifndef KEEL_SCOPE_DESK_H
#define KEEL_SCOPE_DESK_H

#include "base/trace.h"
#include "scope/routine.h"

#include <stdalign.h>

/* A result that was NaN or infinity, to be reported once all threads are done. */
typedef struct keel_refusal {
    const keel_chunk *chunk;
    uint32_t order; /* The formula's, in its layout. */
    unsigned row;
} keel_refusal;

/* What the largest program needs. */
typedef struct keel_desk_room {
    size_t scratch, tape, reads;
} keel_desk_room;

typedef struct keel_desk {
    alignas(KEEL_CACHE_LINE) const struct keel_store_kernels *store;
    keel_trace *trace; /* May be NULL. */
    unsigned thread;
    keel_desk_room room;
    void *scratch;
    keel_cell *gathered; /* A column for each component of each read. */
    char *tapes;
    keel_routine routines[KEEL_ROUTINES]; /* By the formula's place in its layout's order. */
    keel_arena strings;
    keel_errand errand; /* For the chunk that comes next. */
    KEEL_ARRAY(keel_refusal) refusals;
} keel_desk;

void keel_desk_reserve(keel_desk *desk, keel_desk_room room);

/* Routines hold for one queue of chunks, while none of those can come or go. */
static inline void keel_desk_forget(keel_desk *desk) {
    for (size_t i = 0; i < KEEL_ROUTINES; i++) desk->routines[i].column = NULL;
}

/* Stacks the refusals of all the desks on the first, with the queue's first chunk on top. */
void keel_desks_gather(keel_tree *tree);

/* Reports this chunk's refusals, from the top of that stack. */
void keel_desks_report(keel_tree *tree, const keel_chunk *chunk);

void keel_desk_free(keel_desk *desk);

#endif
