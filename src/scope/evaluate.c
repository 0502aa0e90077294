/* Runs a chunk's formulas, for just the rows and components whose inputs changed. */
#include "reflect/value.h"
#include "scope/routine.h"
#include "scope/store.h"
#include "scope/tree.h"

#include <stdalign.h>

/* One formula over the blocks of a chunk from the row `first`. */
typedef struct {
    keel_desk *desk;
    keel_chunk *chunk;
    const keel_computed *computed;
    const keel_column *column;
    keel_routine *routine;
    bool next_is_alike;
    size_t first;
    keel_run run;
} job;

static const keel_cell *cells_of(const keel_chunk *chunk, size_t slot, size_t component) {
    return (const keel_cell *)keel_chunk_column(chunk, slot) + component * chunk->capacity;
}

static void gather(const job *j, size_t import, size_t component, keel_cell *into) {
    const uint8_t *sources = keel_chunk_sources(j->chunk, import) + j->first;
    memset(into, 0, j->run.rows * sizeof *into);
    KEEL_EACH_EDGE (edge, j->chunk->inputs[import]) {
        const keel_cell *from = cells_of(edge->provider, edge->slot, component);
        KEEL_EACH_BIT (row, edge->rows >> j->first & j->run.wanted) into[row] = from[sources[row]];
    }
}

/* Whether the rows read consecutive rows of one chunk, from the start of a block. */
static bool reads_in_step(const job *j, const keel_edge *edge, size_t import) {
    const uint8_t *sources = keel_chunk_sources(j->chunk, import) + j->first;
    if (sources[0] % KEEL_BLOCK_ROWS || sources[0] + j->run.rows > edge->provider->capacity)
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

static void point_at(keel_columns *input, const keel_chunk *chunk, size_t slot, size_t row) {
    const keel_cell *cells = cells_of(chunk, slot, 0) + row;
    input->of[0] = cells;
    for (size_t c = 1; c < chunk->table->columns[slot].width; c++)
        input->of[c] = cells + c * chunk->capacity;
}

static void find_import(const job *j, size_t read, size_t import, keel_columns *input) {
    const keel_edge *edge = j->chunk->inputs[import]->items;
    bool alone = j->chunk->inputs[import]->count == 1;
    if (alone && keel_is_single(edge->sources)) {
        point_at(input, edge->provider, edge->slot, keel_lowest(edge->sources));
        input->uniform = 0xf;
    } else if (alone && reads_in_step(j, edge, import)) {
        point_at(input, edge->provider, edge->slot, keel_chunk_sources(j->chunk, import)[j->first]);
    } else {
        for (size_t c = 0; c < edge->provider->table->columns[edge->slot].width; c++) {
            keel_cell *gathered = j->desk->gathered + (read * 4 + c) * KEEL_CHUNK_ROWS;
            gather(j, import, c, gathered);
            input->of[c] = gathered;
        }
    }
}

static void find_inputs(const job *j, uint64_t reads, keel_columns *inputs) {
    size_t slots = j->chunk->slot_count;
    KEEL_EACH_BIT (read, reads) {
        size_t source = j->computed->sources[read];
        inputs[read].uniform = 0;
        if (source < slots) {
            point_at(&inputs[read], j->chunk, source, j->first);
        } else if (j->chunk->inputs[source - slots]) {
            find_import(j, read, source - slots, &inputs[read]);
        }
    }
}

static void refuse(const job *j, uint64_t rows) {
    if (j->column->reported) return;
    uint32_t order = (uint32_t)(j->computed - keel_chunk_layout(j->chunk)->order.items);
    KEEL_PUSH(j->desk->refusals,
              (keel_refusal){j->chunk, order, (unsigned)j->first + keel_lowest(rows)});
}

/* The wanted rows in which every component is a number that the column can hold. */
static uint64_t finite_rows(const job *j, const keel_columns *result) {
    double limit = j->column->storage == KEEL_STORE_CELLS ? DBL_MAX : FLT_MAX;
    uint64_t bad = 0;
    KEEL_EACH_BIT (c, j->run.components) {
        if (!(result->uniform >> c & 1)) {
            bad |= j->desk->store->beyond(result->of[c], j->run.rows, limit);
        } else if (!(__builtin_fabs(result->of[c]->number) <= limit)) {
            bad = UINT64_MAX;
        }
    }
    if (bad & j->run.wanted) refuse(j, bad & j->run.wanted);
    return j->run.wanted & ~bad;
}

static uint64_t store_numbers(const job *j, const keel_columns *result) {
    keel_chunk *chunk = j->chunk;
    size_t size = j->column->storage == KEEL_STORE_CELLS ? sizeof(keel_cell) : sizeof(float);
    char *column = keel_chunk_at(chunk, j->column->offset);
    uint64_t wanted = finite_rows(j, result), changed = 0;
    KEEL_EACH_BIT (c, j->run.components) {
        keel_errand_step(j->run.errand);
        bool uniform = result->uniform >> c & 1;
        alignas(32) keel_cell spread[4];
        for (int i = 0; uniform && i < 4; i++) spread[i] = *result->of[c];
        uint64_t rows = j->desk->store->store[j->column->storage](
            column + ((size_t)c * chunk->capacity + j->first) * size,
            uniform ? spread : result->of[c], uniform ? 0 : 4, j->run.rows, wanted);
        if (rows) chunk->written |= keel_part_bit(j->computed->slot, c);
        changed |= rows;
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

static inline void store(const job *j, const keel_columns *result) {
    bool is_text = j->column->program->type == KEEL_STRING;
    uint64_t changed = is_text ? store_texts(j, result) : store_numbers(j, result);
    if (changed) keel_chunk_mark(j->chunk, j->computed->slot, changed << j->first);
    if (j->desk->strings.used) keel_arena_reset(&j->desk->strings);
}

static void run_job(job *j, uint64_t rows, uint64_t reads) {
    const keel_program *program = j->column->program;
    j->first = keel_lowest(rows) / KEEL_BLOCK_ROWS * (size_t)KEEL_BLOCK_ROWS;
    j->run.rows = (keel_highest(rows) | (KEEL_BLOCK_ROWS - 1)) + 1 - j->first;
    j->run.wanted = rows >> j->first;
    keel_routine *routine = j->routine;
    bool records = rows == UINT64_MAX && j->next_is_alike &&
                   keel_routine_begin(routine, j->chunk, j->computed, reads, j->run.components);
    keel_columns inputs[KEEL_MOST_READS], passing, *result = records ? &routine->result : &passing;
    find_inputs(j, reads, inputs);
    j->run.inputs = inputs;
    j->run.tape = records ? routine->tape : NULL;
    program->run(program, &j->run, result);
    j->run.inputs = NULL;
    if (records)
        routine->gives_column =
            keel_is_single(j->run.components) && !result->uniform && program->type != KEEL_STRING;
    store(j, result);
}

/* What store_numbers does for a whole column of finite numbers. False if the result is not one. */
static inline bool store_whole_column(const job *j, const keel_routine *routine) {
    unsigned c = keel_lowest(routine->components);
    const keel_cell *cells = routine->result.of[c];
    const keel_store_kernels *kernels = j->desk->store;
    if (!routine->gives_column || kernels->beyond(cells, KEEL_CHUNK_ROWS, FLT_MAX)) return false;
    keel_chunk *chunk = j->chunk;
    size_t size = j->column->storage == KEEL_STORE_CELLS ? sizeof(keel_cell) : sizeof(float);
    uint64_t rows = kernels->store[j->column->storage](
        chunk->data + (j->column->offset + c * size) * KEEL_CHUNK_ROWS, cells, 4, KEEL_CHUNK_ROWS,
        UINT64_MAX);
    if (!rows) return true;
    chunk->written |= keel_part_bit(j->computed->slot, c);
    keel_chunk_mark(chunk, j->computed->slot, rows);
    return true;
}

static inline void repeat_job(job *j) {
    keel_routine_repeat(j->routine, j->chunk);
    if (!j->desk->strings.used && store_whole_column(j, j->routine)) return;
    j->first = 0;
    j->run.rows = KEEL_CHUNK_ROWS;
    j->run.wanted = UINT64_MAX;
    j->run.components = j->routine->components;
    store(j, &j->routine->result);
}

static void tell_trace(const job *j, uint64_t rows, uint64_t began) {
    const keel_slot *slot = &keel_chunk_layout(j->chunk)->slots[j->computed->slot];
    keel_trace *trace = j->desk->trace;
    trace->expression(trace, j->desk->thread, slot->formula->where, slot->name,
                      keel_count_bits(rows), keel_trace_now(trace) - began);
}

/* Returns the rows that it ran on. */
__attribute__((noinline)) static uint64_t evaluate(job *j) {
    const keel_chunk *chunk = j->chunk;
    uint64_t rows = chunk->fresh, changed_reads = 0, reads = 0;
    for (size_t r = j->computed->read_count; r-- > 0;) {
        uint32_t source = j->computed->sources[r];
        rows |= chunk->changed[source];
        changed_reads = changed_reads * 2 + ((chunk->changed_bits & keel_source_bit(source)) != 0);
    }
    rows &= chunk->live & ~chunk->detached[j->computed->slot];

    /* After a refused result, components that did not change this time may be out of date. */
    bool whole = chunk->fresh || j->column->reported;
    unsigned components = 0;
    for (unsigned c = 0; c < j->column->width; c++) {
        uint64_t own = j->column->program->reads[c];
        if (!whole && !(own & changed_reads)) continue;
        components |= 1U << c;
        reads |= own;
    }
    if (!rows || !components) return 0;
    j->run.components = components;
    run_job(j, rows, reads);
    return rows;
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

void keel_chunk_foresee(const keel_chunk *chunk, keel_errand *errand) {
    uint64_t words = 0;
    KEEL_EACH_BIT (source, chunk->changed_bits) words |= chunk->table->wakes[source].words;
    const char *data = chunk->data;
    size_t size = chunk->capacity * sizeof(float);
    keel_errand_add_columns(errand, data, size, words);
    const keel_extension *extension = keel_chunk_layout(chunk)->extension;
    if (extension->coming) extension->coming(chunk, words, errand);
}

static inline void run_formula(job *j, size_t place) {
    keel_chunk *chunk = j->chunk;
    j->computed = &keel_chunk_layout(chunk)->order.items[place];
    j->column = &chunk->table->columns[j->computed->slot];
    j->routine = &j->desk->routines[place % KEEL_ROUTINES];
    keel_trace *trace = j->desk->trace;
    uint64_t began = keel_trace_now(trace), rows = UINT64_MAX;
    if (keel_routine_suits(j->routine, chunk, j->computed, j->column)) {
        repeat_job(j);
    } else {
        bool due = chunk->fresh || chunk->changed_bits & j->computed->source_bits;
        rows = due && j->column->evaluated ? evaluate(j) : 0;
    }
    if (trace && rows) tell_trace(j, rows, began);
}

void keel_chunk_evaluate(keel_chunk *chunk, keel_desk *desk, const keel_chunk *next) {
    uint64_t formulas = chunk->fresh ? UINT64_MAX : 0;
    KEEL_EACH_BIT (source, chunk->changed_bits) formulas |= chunk->table->wakes[source].formulas;
    job j; /* Not zeroed, since this is the hottest of paths. */
    j.desk = desk;
    j.chunk = chunk;
    j.next_is_alike = next != chunk && next->table == chunk->table;
    j.run.scratch = desk->scratch;
    j.run.errand = &desk->errand;
    j.run.strings = &desk->strings;
    for (size_t first = 0, count = keel_chunk_layout(chunk)->order.count; first < count;
         first += 64) {
        if (count - first < 64) formulas &= keel_bit(count - first) - 1;
        KEEL_EACH_BIT (place, formulas) run_formula(&j, first + place);
    }
}
