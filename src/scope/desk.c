#include "scope/tree.h"

static void *with_room(void *block, size_t *room, size_t needed, size_t unit) {
    if (block && needed <= *room) return block;
    free(block);
    *room = needed;
    return keel_alloc_aligned(needed * unit);
}

void keel_desk_reserve(keel_desk *desk, keel_desk_room room) {
    desk->scratch = with_room(desk->scratch, &desk->room.scratch, room.scratch, 1);
    desk->gathered = with_room(desk->gathered, &desk->room.reads, room.reads,
                               4 * sizeof(keel_cell) * KEEL_CHUNK_ROWS);
    desk->tapes = with_room(desk->tapes, &desk->room.tape, room.tape, KEEL_ROUTINES);
    for (size_t i = 0; i < KEEL_ROUTINES; i++)
        desk->routines[i] = (keel_routine){.tape = desk->tapes + i * desk->room.tape};
}

void keel_desk_free(keel_desk *desk) {
    free(desk->scratch);
    free(desk->gathered);
    free(desk->tapes);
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
