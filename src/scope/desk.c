#include "scope/tree.h"

void keel_desk_reserve(keel_desk *desk, size_t scratch_size, size_t reads) {
    if (!desk->scratch || scratch_size > desk->scratch_size) {
        free(desk->scratch);
        desk->scratch_size = scratch_size;
        desk->scratch = keel_alloc_aligned(scratch_size);
    }
    if (reads > desk->gathered_reads) {
        free(desk->gathered);
        desk->gathered_reads = reads;
        desk->gathered = keel_alloc_aligned(reads * 4 * KEEL_CHUNK_ROWS * sizeof(keel_cell));
    }
}

void keel_desk_free(keel_desk *desk) {
    free(desk->scratch);
    free(desk->gathered);
    keel_arena_free(&desk->strings);
    KEEL_ARRAY_FREE(desk->refusals);
}

static int by_turn(const void *left, const void *right) {
    const keel_refusal *a = left, *b = right;
    if (a->chunk != b->chunk) return a->chunk->queue_at > b->chunk->queue_at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void report(const keel_tree *tree, const keel_refusal *refusal) {
    const keel_layout *layout = keel_chunk_layout(refusal->chunk);
    uint32_t index = layout->order.items[refusal->order].slot;
    keel_column *column = &refusal->chunk->table->columns[index];
    if (column->reported) return;
    column->reported = true;
    const keel_slot *slot = &layout->slots[index];
    keel_text path = {0};
    keel_tree_write_path(tree, 0, keel_chunk_scopes(refusal->chunk)[refusal->row], &path);
    keel_report(tree->diag, KEEL_WARNING, slot->formula->where,
                "\"%s\" came out as NaN or infinity in %s, so it keeps its last value", slot->name,
                keel_text_get(&path));
    keel_text_free(&path);
}

void keel_desks_gather(keel_tree *tree) {
    keel_desk *own = tree->desks;
    for (keel_desk *other = own + 1; other < own + tree->desk_count; other++) {
        for (size_t i = 0; i < other->refusals.count; i++)
            KEEL_PUSH(own->refusals, other->refusals.items[i]);
        other->refusals.count = 0;
    }
    if (!own->refusals.count) return;
    qsort(own->refusals.items, own->refusals.count, sizeof(keel_refusal), by_turn);
}

void keel_desks_report(keel_tree *tree, const keel_chunk *chunk) {
    keel_desk *own = tree->desks;
    size_t first = own->refusals.count;
    while (first && own->refusals.items[first - 1].chunk == chunk) first--;
    for (size_t i = first; i < own->refusals.count; i++) report(tree, &own->refusals.items[i]);
    own->refusals.count = first;
}
