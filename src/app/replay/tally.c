#include "app/replay/tally.h"

#include "reflect/value.h"

typedef struct {
    const keel_tree *tree;
    const keel_tally_kernels *kernels;
    keel_chunk *chunk;
    uint32_t weights[KEEL_CHUNK_ROWS];
} tally;

static uint32_t sum_texts(const tally *t, size_t slot) {
    uint32_t sum = 0;
    const keel_cell *cells = keel_chunk_column(t->chunk, slot);
    KEEL_EACH_BIT (row, t->chunk->live)
        sum += t->weights[row] * (uint32_t)keel_tally_mix(0, keel_tally_text(cells[row].text));
    return sum;
}

static uint32_t sum_slot(const tally *t, size_t index) {
    const keel_slot *slot = &keel_chunk_layout(t->chunk)->slots[index];
    keel_value_type type = keel_source_type(t->chunk->table, index);
    uint64_t key = keel_tally_mix(0, keel_tally_text(slot->name));
    if (type == KEEL_STRING) return ((uint32_t)key | 1) * sum_texts(t, index);
    bool holds_cells = slot->storage == KEEL_STORE_CELLS;
    size_t rows = t->chunk->capacity, size = rows * (holds_cells ? sizeof(double) : sizeof(float));
    const char *column = keel_chunk_column(t->chunk, index);
    uint32_t sum = 0;
    for (unsigned i = 0; i < keel_value_width(type); i++, key = keel_tally_mix(key, i)) {
        sum += ((uint32_t)key | 1) * (holds_cells ? t->kernels->doubles : t->kernels->floats)(
                                         column + i * size, t->weights, rows);
    }
    return sum;
}

static uint32_t sum_slots(const tally *t, uint64_t sources) {
    const keel_layout *layout = keel_chunk_layout(t->chunk);
    uint32_t sum = 0;
    for (size_t i = 0; i < layout->slot_count; i++) {
        if (sources & keel_source_bit(i) && keel_tally_counts(&layout->slots[i]))
            sum += sum_slot(t, i);
    }
    return sum;
}

static uint32_t sum_parents(const tally *t) {
    uint32_t sum = 0;
    KEEL_EACH_BIT (row, t->chunk->live)
        sum += t->weights[row] * keel_record_at(t->tree, keel_chunk_scopes(t->chunk)[row])->parent;
    return sum;
}

static bool is_hidden(const keel_tree *tree, const keel_chunk *chunk) {
    return keel_record_at(tree, keel_chunk_scopes(chunk)[keel_lowest(chunk->live)])->hidden;
}

static uint32_t sum_chunk(tally *t, keel_chunk *chunk) {
    keel_chunk_sums *sums = &chunk->sums;
    bool is_rearranged = sums->live != chunk->live || sums->reorders != t->tree->reorders ||
                         sums->changed == UINT64_MAX;
    if (is_rearranged) {
        *sums = (keel_chunk_sums){.live = chunk->live, .reorders = t->tree->reorders};
        sums->ignored = !chunk->live || is_hidden(t->tree, chunk);
    }
    if (sums->ignored || (!is_rearranged && !sums->changed)) return sums->steady + sums->moving;
    t->chunk = chunk;
    t->kernels->weigh(keel_chunk_scopes(chunk), chunk->live, chunk->capacity, t->weights);
    if (is_rearranged || sums->changed & ~sums->lively) {
        sums->lively |= sums->changed;
        sums->steady = sum_slots(t, ~sums->lively) + sum_parents(t);
    }
    sums->moving = sum_slots(t, sums->lively);
    sums->changed = 0;
    return sums->steady + sums->moving;
}

uint32_t keel_tally_tree(const keel_tree *tree) {
    tally t = {tree, KEEL_PICK_KERNELS(keel_tally), NULL, {0}};
    uint32_t sum = 0;
    for (size_t l = 0; l < tree->layouts.count; l++) {
        const keel_layout *layout = tree->layouts.entries[l].value;
        for (size_t i = 0; i < layout->tables.count; i++) {
            const keel_table *table = layout->tables.items[i];
            for (size_t c = 0; c < table->chunks.count; c++)
                sum += sum_chunk(&t, table->chunks.items[c]);
        }
    }
    return sum;
}
