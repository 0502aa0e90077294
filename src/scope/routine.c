#include "scope/routine.h"

static bool note_import(keel_routine *routine, const keel_chunk *chunk, uint32_t import) {
    const keel_edges *edges = chunk->inputs[import];
    if (!edges || edges->count != 1 || !keel_is_single(edges->items->sources) ||
        routine->import_count == KEEL_ROUTINE_IMPORTS)
        return false;
    routine->imports[routine->import_count++] = (struct keel_shared_read){
        edges->items->provider, edges->items->sources, edges->items->slot, import};
    return true;
}

bool keel_routine_begin(keel_routine *routine, const keel_chunk *chunk,
                        const keel_computed *computed, uint64_t reads, unsigned components) {
    const keel_column *column = &chunk->table->columns[computed->slot];
    routine->column = NULL;
    if (chunk->fresh || column->reported || !column->program->tape_size) return false;
    routine->import_count = 0;
    bool has_cause = false;
    KEEL_EACH_BIT (read, reads) {
        uint32_t source = computed->sources[read];
        if (source >= chunk->slot_count && !note_import(routine, chunk, source - chunk->slot_count))
            return false;
        if (chunk->changed[source] != UINT64_MAX) continue;
        routine->cause = source;
        has_cause = true;
    }
    if (!has_cause) return false;
    routine->column = column;
    routine->chunk = chunk;
    routine->changed_bits = chunk->changed_bits & computed->source_bits;
    routine->components = components;
    return true;
}
