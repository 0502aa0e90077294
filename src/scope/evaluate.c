/* Runs a chunk's formulas, for just the rows and components whose inputs changed. */
#include "reflect/value.h"
#include "scope/store.h"
#include "scope/tree.h"

#include <stdalign.h>

/* One formula over the blocks of a chunk from the row `first`. */
typedef struct {
    keel_tree *tree;
    keel_chunk *chunk;
    const keel_computed *computed;
    const keel_program *program;
    size_t first;
    keel_run run;
} job;

static const keel_cell *cells_of(const keel_chunk *chunk, size_t slot, size_t component) {
    return (const keel_cell *)keel_chunk_column(chunk, slot) + component * chunk->capacity;
}

static void gather(const job *j, size_t import, size_t component, keel_cell *into) {
    const uint8_t *sources = keel_chunk_sources(j->chunk, import) + j->first;
    memset(into, 0, j->run.rows * sizeof *into);
    for (const keel_edge *edge = j->chunk->inputs[import]; edge; edge = edge->next_of_import) {
        const keel_cell *from = cells_of(edge->provider, edge->slot, component);
        KEEL_EACH_BIT (row, edge->rows >> j->first & j->run.wanted) into[row] = from[sources[row]];
    }
}

/* Whether the rows read consecutive rows of one chunk, from the start of a block. */
static bool reads_in_step(const job *j, const keel_edge *edge) {
    const uint8_t *sources = keel_chunk_sources(j->chunk, edge->import) + j->first;
    if (edge->next_of_import || sources[0] % KEEL_BLOCK_ROWS ||
        sources[0] + j->run.rows > edge->provider->capacity)
        return false;
    const uint64_t ones = 0x0101010101010101U;
    uint64_t block = 0, expected = 0, differences = 0;
    memcpy(&expected, (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7}, sizeof expected);
    for (size_t row = 0; row < j->run.rows; row += KEEL_BLOCK_ROWS) {
        memcpy(&block, sources + row, sizeof block);
        differences |= block ^ (expected + (sources[0] + row) * ones);
    }
    return !differences;
}

static void find_input(const job *j, size_t read, keel_columns *input) {
    size_t source = j->computed->sources[read], slots = keel_chunk_layout(j->chunk)->slot_count;
    unsigned width = keel_value_width(keel_source_type(j->chunk->table, source));
    const keel_edge *edge = source < slots ? NULL : j->chunk->inputs[source - slots];
    if (!edge && source < 64) j->chunk->table->lately_read |= keel_bit(source);
    input->uniform = 0;
    for (unsigned c = 0; c < width; c++) {
        if (!edge) {
            input->of[c] = cells_of(j->chunk, source, c) + j->first;
        } else if (!edge->next_of_import && keel_is_single(edge->sources)) {
            input->of[c] = cells_of(edge->provider, edge->slot, c) + keel_lowest(edge->sources);
            input->uniform |= 1U << c;
        } else if (reads_in_step(j, edge)) {
            input->of[c] = cells_of(edge->provider, edge->slot, c) +
                           keel_chunk_sources(j->chunk, edge->import)[j->first];
        } else {
            keel_cell *gathered = j->tree->gathered + (read * 4 + c) * KEEL_CHUNK_ROWS;
            gather(j, source - slots, c, gathered);
            input->of[c] = gathered;
        }
    }
}

static void report_not_finite(const job *j, uint64_t rows) {
    keel_column *column = &j->chunk->table->columns[j->computed->slot];
    if (column->reported) return;
    column->reported = true;
    const keel_slot *slot = &keel_chunk_layout(j->chunk)->slots[j->computed->slot];
    keel_text path = {0};
    keel_tree_write_path(j->tree, 0, keel_chunk_scopes(j->chunk)[j->first + keel_lowest(rows)],
                         &path);
    keel_report(j->tree->diag, KEEL_WARNING, slot->formula->where,
                "\"%s\" came out as NaN or infinity in %s, so it keeps its last value", slot->name,
                keel_text_get(&path));
    keel_text_free(&path);
}

/* The wanted rows in which every component is a number that the column can hold. */
static uint64_t finite_rows(const job *j, const keel_columns *result, keel_storage storage) {
    double limit = storage == KEEL_STORE_CELLS ? DBL_MAX : FLT_MAX;
    uint64_t bad = 0;
    KEEL_EACH_BIT (c, j->run.components) {
        if (!(result->uniform >> c & 1)) {
            bad |= j->tree->store->beyond(result->of[c], j->run.rows, limit);
        } else if (!(__builtin_fabs(result->of[c]->number) <= limit)) {
            bad = UINT64_MAX;
        }
    }
    if (bad & j->run.wanted) report_not_finite(j, bad & j->run.wanted);
    return j->run.wanted & ~bad;
}

static uint64_t store_numbers(const job *j, const keel_columns *result) {
    keel_storage storage = keel_chunk_layout(j->chunk)->slots[j->computed->slot].storage;
    size_t size = storage == KEEL_STORE_CELLS ? sizeof(keel_cell) : sizeof(float);
    char *column = keel_chunk_column(j->chunk, j->computed->slot);
    uint64_t wanted = finite_rows(j, result, storage), changed = 0;
    KEEL_EACH_BIT (c, j->run.components) {
        bool uniform = result->uniform >> c & 1;
        alignas(32) keel_cell spread[4];
        for (int i = 0; uniform && i < 4; i++) spread[i] = *result->of[c];
        changed |= j->tree->store->store[storage](
            column + ((size_t)c * j->chunk->capacity + j->first) * size,
            uniform ? spread : result->of[c], uniform ? 0 : 4, j->run.rows, wanted);
    }
    return changed;
}

static uint64_t store_texts(const job *j, const keel_columns *result) {
    keel_cell *column = (keel_cell *)keel_chunk_column(j->chunk, j->computed->slot) + j->first;
    uint64_t changed = 0;
    KEEL_EACH_BIT (row, j->run.wanted) {
        const char *text = result->of[0][result->uniform & 1 ? 0 : row].text;
        if (keel_store_text(&column[row], text)) changed |= keel_bit(row);
    }
    return changed;
}

static void run_job(job *j, uint64_t rows) {
    j->first = keel_lowest(rows) / KEEL_BLOCK_ROWS * (size_t)KEEL_BLOCK_ROWS;
    j->run.rows = keel_round_up(keel_highest(rows) + 1, KEEL_BLOCK_ROWS) - j->first;
    j->run.wanted = rows >> j->first;
    uint64_t needed = 0;
    KEEL_EACH_BIT (c, j->run.components) needed |= j->program->reads[c];
    keel_columns inputs[KEEL_MOST_READS], result;
    KEEL_EACH_BIT (read, needed) find_input(j, read, &inputs[read]);
    j->run.inputs = inputs;
    j->program->run(j->program, &j->run, &result);
    j->run.inputs = NULL;

    bool is_text = j->program->type == KEEL_STRING;
    uint64_t changed = is_text ? store_texts(j, &result) : store_numbers(j, &result);
    if (changed) keel_chunk_mark(j->chunk, j->computed->slot, changed << j->first);
    if (j->tree->strings.used) keel_arena_reset(&j->tree->strings);
}

static void evaluate(keel_chunk *chunk, const keel_computed *computed) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    const keel_column *column = &chunk->table->columns[computed->slot];
    const keel_program *program = column->program;
    if (!program || layout->slots[computed->slot].per_item) return;
    uint64_t rows = chunk->fresh, changed_reads = 0;
    for (size_t r = 0; r < layout->slots[computed->slot].formula->read_count; r++) {
        uint64_t changed = chunk->changed[computed->sources[r]];
        rows |= changed;
        changed_reads |= (uint64_t)(changed != 0) << r;
    }
    rows &= chunk->live & ~chunk->detached[computed->slot];

    /* After a refused result, components that did not change this time may be out of date. */
    bool whole = chunk->fresh || column->reported;
    keel_tree *tree = layout->tree;
    job j = {tree, chunk, computed, program,
             .run = {.scratch = tree->scratch, .strings = &tree->strings}};
    for (unsigned c = 0; c < keel_value_width(program->type); c++) {
        if (whole || program->reads[c] & changed_reads) j.run.components |= 1U << c;
    }
    if (rows && j.run.components) run_job(&j, rows);
}

void keel_row_inputs(keel_row row, size_t slot, keel_columns *inputs) {
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    const keel_computed *computed = layout->order.items;
    while (computed->slot != slot) computed++;
    for (size_t read = 0; read < layout->slots[slot].formula->read_count; read++) {
        size_t source = computed->sources[read];
        unsigned width = keel_value_width(keel_source_type(row.chunk->table, source));
        keel_row from = row;
        if (width && source >= layout->slot_count)
            from = keel_row_provider(row, source - layout->slot_count, &source);
        inputs[read].uniform = 0xf;
        for (unsigned c = 0; c < width; c++)
            inputs[read].of[c] = cells_of(from.chunk, source, c) + from.index;
    }
}

void keel_chunk_prefetch(const keel_chunk *chunk) {
    const keel_table *table = chunk->table;
    KEEL_EACH_BIT (slot, table->lately_read) {
        keel_prefetch(keel_chunk_column(chunk, slot), chunk->capacity * sizeof(keel_cell));
    }
    for (size_t i = 0; i < table->layout->imports.count; i++) __builtin_prefetch(chunk->inputs[i]);
    if (table->layout->extension->coming) table->layout->extension->coming(chunk);
}

void keel_chunk_evaluate(keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    chunk->table->lately_read = 0;
    for (size_t i = 0; i < layout->order.count; i++) {
        const keel_computed *computed = &layout->order.items[i];
        if (chunk->fresh || chunk->changed_bits & computed->source_bits) evaluate(chunk, computed);
    }
}

void keel_tree_reserve_scratch(keel_tree *tree, const keel_program *program,
                               const keel_formula *formula) {
    if (!tree->scratch || program->scratch_size > tree->scratch_size) {
        free(tree->scratch);
        tree->scratch_size = program->scratch_size;
        tree->scratch = keel_alloc_aligned(program->scratch_size);
    }
    if (formula->read_count > tree->gathered_reads) {
        free(tree->gathered);
        tree->gathered_reads = formula->read_count;
        tree->gathered =
            keel_alloc_aligned(formula->read_count * 4 * KEEL_CHUNK_ROWS * sizeof(keel_cell));
    }
}
