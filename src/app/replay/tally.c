#include "app/replay/tally.h"

#include "reflect/value.h"

typedef struct {
    const keel_tree *tree;
    const keel_tally_kernels *kernels;
    keel_chunk *chunk;
    uint32_t weights[KEEL_CHUNK_ROWS]; /* Each live row's key, and 0 for the rest. */
} tally;

static uint32_t sum_texts(const tally *t, size_t slot) {
    uint32_t sum = 0;
    const keel_cell *cells = keel_chunk_column(t->chunk, slot);
    KEEL_EACH_BIT (row, t->chunk->live)
        sum += t->weights[row] * (uint32_t)keel_tally_mix(0, keel_tally_text(cells[row].text));
    return sum;
}

static uint32_t sum_nodes(const tally *t, size_t slot) {
    uint32_t sum = 0;
    t->chunk->sums.nodes |= keel_source_bit(slot);
    KEEL_EACH_BIT (row, t->chunk->live) {
        keel_scope node = keel_row_get((keel_row){t->chunk, row}, slot).node;
        sum += t->weights[row] * (uint32_t)keel_tally_mix(0, keel_tally_key(t->tree, node));
    }
    return sum;
}

enum { UNCOUNTED = 2 };

/* Odd, unless it is UNCOUNTED. */
static uint32_t key_of(const keel_slot *slot) {
    if (!keel_tally_counts(slot)) return UNCOUNTED;
    return (uint32_t)keel_tally_mix(0, keel_tally_text(slot->name)) | 1;
}

static uint32_t sum_slot(const tally *t, size_t index) {
    const keel_slot *slot = &keel_chunk_layout(t->chunk)->slots[index];
    uint32_t *known = &t->chunk->table->columns[index].key;
    if (!*known) *known = key_of(slot);
    if (*known == UNCOUNTED) return 0;
    uint32_t key = *known, sum = 0;
    keel_value_type type = keel_source_type(t->chunk->table, index);
    if (type == KEEL_STRING) return key * sum_texts(t, index);
    if (type == KEEL_NODE) return key * sum_nodes(t, index);
    bool holds_cells = slot->storage == KEEL_STORE_CELLS;
    size_t rows = t->chunk->capacity, size = rows * (holds_cells ? sizeof(double) : sizeof(float));
    const char *column = keel_chunk_column(t->chunk, index);
    for (unsigned i = 0; i < keel_value_width(type); i++) {
        sum += key * (holds_cells ? t->kernels->doubles : t->kernels->floats)(column + i * size,
                                                                              t->weights, rows);
        key = (uint32_t)keel_tally_mix(key, i) | 1;
    }
    return sum;
}

static uint32_t sum_slots(const tally *t, uint64_t sources) {
    size_t count = keel_chunk_layout(t->chunk)->slot_count;
    uint32_t sum = 0;
    KEEL_EACH_BIT (bit, sources) {
        for (size_t i = bit; i < count; i += 64) sum += sum_slot(t, i);
    }
    return sum;
}

/* Returns the sum of the weights, so that a scope with no values counts too. */
static uint32_t weigh(tally *t) {
    const uint32_t *scopes = keel_chunk_scopes(t->chunk), *keys = t->tree->sums.keys.items;
    uint32_t sum = 0;
    memset(t->weights, 0, sizeof t->weights);
    KEEL_EACH_BIT (row, t->chunk->live) sum += t->weights[row] = keys[scopes[row]];
    return sum;
}

static bool is_hidden(const keel_tree *tree, const keel_chunk *chunk) {
    return keel_record_at(tree, keel_chunk_scopes(chunk)[keel_lowest(chunk->live)])->hidden;
}

static void sum_chunk(tally *t) {
    keel_chunk_sums *sums = &t->chunk->sums;
    uint64_t changed = sums->changed;
    sums->changed = 0;
    bool has_other_rows = changed == UINT64_MAX;
    if (has_other_rows) {
        *sums = (keel_chunk_sums){.ignored = !t->chunk->live || is_hidden(t->tree, t->chunk)};
        changed = 0;
    }
    if (sums->ignored) return;
    uint32_t presence = weigh(t);
    if (has_other_rows || changed & ~sums->lively) {
        sums->lively |= changed;
        sums->steady = sum_slots(t, ~sums->lively) + presence;
    }
    sums->moving = sum_slots(t, sums->lively);
}

uint32_t keel_tally_tree(keel_tree *tree) {
    bool rekeyed = keel_tally_rekey(tree);
    tally t = {tree, KEEL_PICK_KERNELS(keel_tally), NULL, {0}};
    keel_tree_sums *all = &tree->sums;
    uint32_t kept = 0;
    for (size_t i = 0; i < all->stale.count; i++) {
        t.chunk = all->stale.items[i];
        keel_chunk_sums *sums = &t.chunk->sums;
        if (rekeyed) sums->changed |= sums->nodes;
        all->total -= sums->steady + sums->moving;
        if (sums->changed) sum_chunk(&t);
        all->total += sums->steady + sums->moving;
        /* Nothing tells a chunk that a node which it holds has moved or gone, so it stays. */
        if (sums->nodes) all->stale.items[kept++] = t.chunk;
        sums->stale_at = sums->nodes ? kept : 0;
    }
    all->stale.count = kept;
    return all->total;
}
