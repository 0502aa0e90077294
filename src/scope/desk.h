/* What one thread needs to run formulas. */
#ifndef KEEL_SCOPE_DESK_H
#define KEEL_SCOPE_DESK_H

#include "base/trace.h"
#include "scope/chunk.h"

#include <stdalign.h>

/* A result that was NaN or infinity, to be reported once all threads are done. */
typedef struct keel_refusal {
    const keel_chunk *chunk;
    uint32_t order; /* The formula's, in its layout. */
    unsigned row;
} keel_refusal;

typedef struct keel_desk {
    alignas(KEEL_CACHE_LINE) const struct keel_store_kernels *store;
    keel_trace *trace; /* May be NULL. */
    unsigned thread;
    void *scratch;
    size_t scratch_size;
    keel_cell *gathered; /* A column for each component of each read. */
    size_t gathered_reads;
    keel_arena strings;
    KEEL_ARRAY(keel_refusal) refusals;
} keel_desk;

/* Makes room for a program with this much scratch and this many reads. */
void keel_desk_reserve(keel_desk *desk, size_t scratch_size, size_t reads);

/* Stacks the refusals of all the desks on the first, with the queue's first chunk on top. */
void keel_desks_gather(keel_tree *tree);

/* Reports this chunk's refusals, from the top of that stack. */
void keel_desks_report(keel_tree *tree, const keel_chunk *chunk);

void keel_desk_free(keel_desk *desk);

#endif
