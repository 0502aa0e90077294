/* Saves working out a formula's steps again for each chunk of a large table. */
#ifndef KEEL_SCOPE_ROUTINE_H
#define KEEL_SCOPE_ROUTINE_H

#include "scope/chunk.h"

enum { KEEL_ROUTINES = 8, KEEL_ROUTINE_IMPORTS = 4 };

/* A formula's run over a whole chunk. The next chunk of its table mostly needs the very same steps,
 * on its own columns. */
typedef struct keel_routine {
    const keel_column *column; /* NULL if it holds nothing. */
    const keel_chunk *chunk;   /* The last that it ran on. */
    uint64_t changed_bits;     /* Of the formula's sources. */
    uint32_t cause;            /* A source that had changed in every row. */
    unsigned components;
    bool gives_column; /* Of numbers, and just one. */
    keel_columns result;
    void *tape;

    /* What it read from other chunks: one value from each. */
    struct keel_shared_read {
        const keel_chunk *provider;
        uint64_t source;
        uint32_t slot, import;
    } imports[KEEL_ROUTINE_IMPORTS];
    unsigned import_count;
} keel_routine;

/* Notes what a run over all of a chunk's rows depends on. Returns false, and holds nothing, if it
 * could not be repeated; otherwise the caller runs it with the routine's `tape` and `result`. */
bool keel_routine_begin(keel_routine *routine, const keel_chunk *chunk,
                        const keel_computed *computed, uint64_t reads, unsigned components);

/* Whether the chunk needs just what the routine does. */
static inline bool keel_routine_suits(const keel_routine *routine, const keel_chunk *chunk,
                                      const keel_computed *computed, const keel_column *column) {
    if (routine->column != column || chunk->fresh || column->reported ||
        routine->changed_bits != (chunk->changed_bits & computed->source_bits) ||
        (chunk->changed[routine->cause] & chunk->live & ~chunk->detached[computed->slot]) !=
            UINT64_MAX)
        return false;
    for (unsigned i = 0; i < routine->import_count; i++) {
        const struct keel_shared_read *read = &routine->imports[i];
        const keel_edges *edges = chunk->inputs[read->import];
        if (!edges || edges->count != 1 || edges->items->provider != read->provider ||
            edges->items->sources != read->source || edges->items->slot != read->slot)
            return false;
    }
    return true;
}

/* Runs it on such a chunk, which leaves that chunk's `result`. */
static inline void keel_routine_repeat(keel_routine *routine, const keel_chunk *chunk) {
    uintptr_t from = (uintptr_t)routine->chunk->data;
    keel_move move = {from, (uintptr_t)chunk->table->row_size * KEEL_CHUNK_ROWS,
                      (uintptr_t)chunk->data - from};
    routine->column->program->repeat(routine->tape, &move);
    KEEL_EACH_BIT (c, routine->components)
        routine->result.of[c] = keel_moved(routine->result.of[c], move);
    routine->chunk = chunk;
}

#endif
