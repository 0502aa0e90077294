/* Taking and giving back rows, and reading and writing one at a time. */
#include "reflect/value.h"
#include "scope/store.h"
#include "scope/tree.h"

static uint64_t all_rows(const keel_chunk *chunk) { return UINT64_MAX >> (64 - chunk->capacity); }

static void add_to_roomy(keel_chunk *chunk) {
    keel_chunk **first = &chunk->table->roomy.items[chunk->depth];
    chunk->previous_roomy = NULL;
    chunk->next_roomy = *first;
    if (*first) (*first)->previous_roomy = chunk;
    *first = chunk;
}

static void remove_from_roomy(keel_chunk *chunk) {
    if (chunk->next_roomy) chunk->next_roomy->previous_roomy = chunk->previous_roomy;
    if (chunk->previous_roomy) {
        chunk->previous_roomy->next_roomy = chunk->next_roomy;
    } else {
        chunk->table->roomy.items[chunk->depth] = chunk->next_roomy;
    }
}

/* Chunks start small, since many tables only ever have a row or two. */
static uint32_t next_capacity(const keel_table *table) {
    uint32_t capacity = KEEL_BLOCK_ROWS;
    while (capacity < KEEL_CHUNK_ROWS && (size_t)capacity * 2 <= table->row_count) capacity *= 2;
    return capacity;
}

static void *carve(char **at, size_t size) {
    void *piece = *at;
    *at += size;
    return piece;
}

/* A chunk and all its arrays are one block, so that settling it walks memory in order. */
static keel_chunk *open_chunk(keel_table *table, uint32_t depth) {
    const keel_layout *layout = table->layout;
    size_t slots = layout->slot_count, imports = layout->imports.count;
    size_t own = keel_round_up(layout->extension->chunk_size, sizeof(uint64_t));
    size_t masks = (2 * slots + imports) * sizeof(uint64_t);
    size_t edges = (imports + slots + 1) * sizeof(void *);
    uint32_t capacity = next_capacity(table);
    size_t head = keel_round_up(sizeof(keel_chunk) + own + masks + edges + imports * capacity,
                                KEEL_CACHE_LINE);
    size_t size = keel_round_up(head + (size_t)table->row_size * capacity, KEEL_CACHE_LINE);
    bool in_slab = capacity == KEEL_CHUNK_ROWS && size <= KEEL_LARGEST_IN_SLAB &&
                   table->row_count / capacity * size >= KEEL_SLAB_SIZE / 2;

    char *block = in_slab ? keel_slabs_take(&table->slabs, size) : keel_alloc_aligned(size),
         *at = block;
    keel_chunk *chunk = carve(&at, sizeof *chunk);
    *chunk = (keel_chunk){.table = table,
                          .data = block + head,
                          .capacity = (uint16_t)capacity,
                          .follows_parent = layout->extension->follows_parent,
                          .in_slab = in_slab,
                          .depth = depth,
                          .slot_count = (uint32_t)slots,
                          .index = (uint32_t)table->chunks.count};
    carve(&at, own);
    chunk->changed = carve(&at, (slots + imports) * sizeof(uint64_t));
    chunk->detached = carve(&at, slots * sizeof(uint64_t));
    chunk->inputs = carve(&at, imports * sizeof(void *));
    chunk->readers = (keel_edges **)at;
    for (size_t i = 0; depth && i < slots; i++)
        keel_name_of(layout->slots[i].name)->is_below_root = true;
    KEEL_PUSH(table->chunks, chunk);
    add_to_roomy(chunk);
    if (layout->extension->opened) layout->extension->opened(chunk);
    return chunk;
}

static void drop_sums(keel_tree_sums *all, const keel_chunk_sums *sums) {
    all->total -= sums->steady + sums->moving;
    if (!sums->stale_at) return;
    keel_chunk *last = all->stale.items[--all->stale.count];
    all->stale.items[sums->stale_at - 1] = last;
    last->sums.stale_at = sums->stale_at;
}

void keel_chunk_free(keel_chunk *chunk) {
    drop_sums(&keel_chunk_layout(chunk)->tree->sums, &chunk->sums);
    keel_table *table = chunk->table;
    if (table->layout->extension->closed) table->layout->extension->closed(chunk);
    keel_tree_unqueue(table->layout->tree, chunk);
    remove_from_roomy(chunk);
    KEEL_LAST(table->chunks)->index = chunk->index;
    KEEL_SWAP_REMOVE(table->chunks, chunk->index);
    if (chunk->in_slab) {
        keel_slabs_give_back(&table->slabs, chunk);
    } else {
        free(chunk);
    }
}

/* A row that comes or goes is seldom in the cache, and waiting for each part in turn would be most
 * of its cost. No import has more edges than the chunk has rows. */
static void prefetch_inputs(const keel_chunk *chunk) {
    for (size_t i = 0, count = keel_chunk_layout(chunk)->imports.count; i < count; i++) {
        bool is_parent = chunk->follows_parent && i == KEEL_PARENT_IMPORT;
        size_t edges = is_parent ? keel_count_bits(chunk->live) : 1;
        if (chunk->inputs[i])
            keel_prefetch(chunk->inputs[i], sizeof(keel_edges) + edges * sizeof(keel_edge));
    }
}

static void prefetch_row(keel_row row) {
    const keel_chunk *chunk = row.chunk;
    for (size_t slot = 0; slot < chunk->slot_count; slot++) {
        const keel_column *column = &chunk->table->columns[slot];
        if (column->program) __builtin_prefetch(column->program);
        size_t size = column->storage == KEEL_STORE_CELLS ? sizeof(keel_cell) : sizeof(float);
        for (size_t c = 0; c < column->width; c++)
            __builtin_prefetch((char *)keel_chunk_at(chunk, column->offset + c * size) +
                               row.index * size);
    }
    __builtin_prefetch(keel_chunk_scopes(chunk) + row.index);
    __builtin_prefetch(keel_chunk_sources(chunk, 0));
}

keel_rows keel_rows_take(keel_table *table, uint32_t depth, uint32_t most) {
    while (table->roomy.count <= depth) KEEL_PUSH(table->roomy, NULL);
    keel_chunk *chunk = table->roomy.items[depth];
    if (!chunk) chunk = open_chunk(table, depth);
    keel_prefetch(chunk, KEEL_CHUNK_HEAD);
    prefetch_inputs(chunk);
    prefetch_row((keel_row){chunk, keel_lowest(~chunk->live)});
    if (!table->row_count) keel_retain(table->layout);
    uint64_t room = all_rows(chunk) & ~chunk->live, left = room;
    for (; left && most; most--, table->row_count++) left &= left - 1;
    chunk->live |= room ^ left;
    if (!left) remove_from_roomy(chunk);
    keel_chunk_refresh(chunk, room ^ left);
    return (keel_rows){chunk, room ^ left};
}

static bool holds_cells(keel_row row, size_t slot) {
    return row.chunk->table->columns[slot].storage == KEEL_STORE_CELLS;
}

static keel_cell *cell_at(keel_row row, size_t slot, size_t component) {
    return (keel_cell *)keel_chunk_column(row.chunk, slot) + component * row.chunk->capacity +
           row.index;
}

static float *float_at(keel_row row, size_t slot, size_t component) {
    return (float *)keel_chunk_column(row.chunk, slot) + component * row.chunk->capacity +
           row.index;
}

static void clear_slots(keel_row row) {
    const keel_table *table = row.chunk->table;
    size_t stride = row.chunk->capacity;
    uint64_t *detached = row.chunk->detached;
    for (size_t slot = 0, count = table->layout->slot_count; slot < count; slot++) {
        size_t end = table->columns[slot].width * stride;
        if (holds_cells(row, slot)) {
            keel_cell *cells = cell_at(row, slot, 0);
            if (table->types[slot] == KEEL_STRING) free((void *)cells->text);
            for (size_t at = 0; at < end; at += stride) cells[at].bits = 0;
        } else {
            float *floats = float_at(row, slot, 0);
            for (size_t at = 0; at < end; at += stride) floats[at] = 0;
        }
        detached[slot] &= ~keel_bit(row.index);
    }
}

void keel_chunk_outdate(keel_tree *tree, keel_chunk *chunk, uint64_t sources) {
    chunk->sums.changed |= sources;
    if (chunk->sums.stale_at) return;
    KEEL_PUSH(tree->sums.stale, chunk);
    chunk->sums.stale_at = (uint32_t)tree->sums.stale.count;
}

void keel_row_give_back(keel_row row) {
    prefetch_inputs(row.chunk);
    keel_chunk_outdate(keel_chunk_layout(row.chunk)->tree, row.chunk, UINT64_MAX);
    keel_chunk *chunk = row.chunk;
    keel_table *table = chunk->table;
    uint64_t bit = keel_bit(row.index);
    clear_slots(row);
    for (size_t i = 0; i < table->layout->imports.count; i++) {
        keel_chunk_link(chunk, i, bit, (keel_row){0}, 0);
    }
    if (chunk->live == all_rows(chunk)) add_to_roomy(chunk);
    chunk->live &= ~bit;
    chunk->listened &= ~bit;
    /* The last one with room stays, so that steady spawning and destroying allocates nothing. */
    if (!chunk->live && (chunk->next_roomy || chunk->previous_roomy)) keel_chunk_free(chunk);
    if (--table->row_count == 0) keel_release(table->layout);
}

keel_value keel_row_get(keel_row row, size_t slot) {
    keel_value value = {.type = keel_source_type(row.chunk->table, slot)};
    if (value.type == KEEL_STRING) return keel_string(cell_at(row, slot, 0)->text);
    for (unsigned c = 0; c < keel_value_width(value.type); c++) {
        value.v[c] =
            holds_cells(row, slot) ? cell_at(row, slot, c)->number : *float_at(row, slot, c);
    }
    return value;
}

bool keel_store_text(keel_cell *cell, const char *text) {
    if (!text) text = "";
    if (strcmp(cell->text ? cell->text : "", text) == 0) return false;
    const char *old = cell->text;
    cell->text = keel_copy_text(text);
    free((void *)old);
    return true;
}

static bool store_number(keel_row row, size_t slot, unsigned component, double number) {
    keel_storage storage = row.chunk->table->columns[slot].storage;
    if (storage == KEEL_STORE_CELLS) {
        keel_cell *cell = cell_at(row, slot, component), old = *cell;
        cell->number = number;
        return cell->bits != old.bits;
    }
    float *at = float_at(row, slot, component), old = *at;
    *at = (float)(storage == KEEL_STORE_DEGREES ? KEEL_WRAP_DEGREES(number) : number);
    return *at != old;
}

void keel_row_set(keel_row row, size_t slot, keel_value value) {
    bool changed = false;
    if (value.type == KEEL_STRING) {
        changed = keel_store_text(cell_at(row, slot, 0), value.text);
    } else {
        for (unsigned c = 0; c < keel_value_width(value.type); c++) {
            if (!store_number(row, slot, c, value.v[c])) continue;
            row.chunk->written |= keel_part_bit(slot, c);
            changed = true;
        }
    }
    if (changed) keel_chunk_mark(row.chunk, slot, keel_bit(row.index));
}

/* Writes a component of these rows without reading it. Returns whether it is other than 0. */
static bool fill_number(keel_rows rows, size_t slot, unsigned component, keel_cell cell) {
    keel_row first = {rows.chunk, 0};
    keel_storage storage = rows.chunk->table->columns[slot].storage;
    if (storage == KEEL_STORE_CELLS) {
        keel_cell *cells = cell_at(first, slot, component);
        KEEL_EACH_BIT (row, rows.set) cells[row] = cell;
        return true;
    }
    float *floats = float_at(first, slot, component);
    float number =
        (float)(storage == KEEL_STORE_DEGREES ? KEEL_WRAP_DEGREES(cell.number) : cell.number);
    KEEL_EACH_BIT (row, rows.set) floats[row] = number;
    return number != 0;
}

void keel_rows_fill(keel_rows rows, size_t slot, const keel_value *value) {
    if (value->type == KEEL_STRING) {
        KEEL_EACH_BIT (row, rows.set) keel_row_set((keel_row){rows.chunk, row}, slot, *value);
        return;
    }
    uint64_t written = 0;
    for (unsigned c = 0, width = keel_value_width(value->type); c < width; c++) {
        keel_cell cell = {.number = value->v[c]};
        if (cell.bits && fill_number(rows, slot, c, cell)) written |= keel_part_bit(slot, c);
    }
    rows.chunk->written |= written;
    if (written) keel_chunk_mark(rows.chunk, slot, rows.set);
}

void keel_chunk_refresh(keel_chunk *chunk, uint64_t rows) {
    chunk->fresh |= rows;
    if (!chunk->queue_at) keel_chunk_queue(chunk);
}
