/* Turns a graph into a list of steps over a few reused columns, and runs them. */
#include "expr/graph.h"
#include "reflect/value.h"

typedef enum { IN_CONSTANT, IN_INPUT, IN_COLUMN } storage;

/* Where a value is while the program runs. */
typedef struct {
    storage storage;
    uint32_t index; /* Of a column; or of an input, times four, plus its component. */
    keel_cell constant;
} place;

typedef struct {
    keel_kernel *kernel;
    keel_detail detail;
    const place *operands;
    uint32_t operand_count;
    uint32_t column;
    unsigned feeds; /* The components of the result that need it. */
} step;

/* The scratch holds the columns, and then a byte for each: its stride in this run. */
typedef struct {
    keel_program program;
    KEEL_ARRAY(step) steps;
    place results[4];
    unsigned all_components;
    uint32_t column_count;
    keel_arena memory;
    const keel_functions *functions;
} scheduled;

static inline keel_operand locate(const place *at, const keel_run *run, const uint8_t *strides) {
    if (at->storage == IN_CONSTANT) return (keel_operand){&at->constant, 0};
    if (at->storage == IN_COLUMN) {
        const keel_cell *columns = run->scratch;
        return (keel_operand){columns + (size_t)at->index * KEEL_CHUNK_ROWS, strides[at->index]};
    }
    const keel_columns *input = &run->inputs[at->index / 4];
    return (keel_operand){input->of[at->index % 4], ~input->uniform >> at->index % 4 & 1};
}

static void run_steps(const keel_program *program, const keel_run *run, keel_columns *result) {
    const scheduled *self = (const scheduled *)program;
    keel_cell *columns = run->scratch;
    uint8_t *strides = (uint8_t *)(columns + (size_t)self->column_count * KEEL_CHUNK_ROWS);
    uint64_t wanted = run->wanted;
    if (run->rows < KEEL_CHUNK_ROWS) wanted &= ((uint64_t)1 << run->rows) - 1;
    keel_work work; /* Not zeroed: it is large, and a kernel reads only its own operands. */
    work.strings = run->strings;
    for (size_t i = 0; i < self->steps.count; i++) {
        const step *next = &self->steps.items[i];
        if (!(next->feeds & run->components)) continue;
        size_t varies = 0;
        for (uint32_t k = 0; k < next->operand_count; k++) {
            work.in[k] = locate(&next->operands[k], run, strides);
            varies |= work.in[k].stride;
        }
        strides[next->column] = (uint8_t)varies;
        work.out = columns + (size_t)next->column * KEEL_CHUNK_ROWS;
        work.rows = varies ? run->rows : 1;
        work.wanted = varies ? wanted : 1;
        work.detail = next->detail;
        next->kernel(&work);
    }
    *result = (keel_columns){0};
    for (unsigned left = run->components & self->all_components; left; left &= left - 1) {
        int component = __builtin_ctz(left);
        keel_operand value = locate(&self->results[component], run, strides);
        result->of[component] = value.cells;
        result->uniform |= (unsigned)!value.stride << component;
    }
}

/* What scheduling knows of a vertex. */
typedef struct {
    unsigned feeds; /* 0 for dead code. */
    uint32_t uses;  /* Those still to come. Being a result is one that never comes. */
    place place;
} usage;

typedef struct {
    keel_graph *graph;
    scheduled *made;
    usage *usages;
    KEEL_ARRAY(uint32_t) free_columns;
} scheduler;

static void trace_uses(scheduler *s, const keel_typed *result) {
    for (unsigned i = 0; i < keel_value_width(result->type); i++) {
        s->usages[result->of[i]].feeds |= 1U << i;
        s->usages[result->of[i]].uses++;
    }
    for (size_t ref = s->graph->vertices.count; ref-- > 0;) {
        const keel_vertex *vertex = &s->graph->vertices.items[ref];
        for (uint32_t k = 0; s->usages[ref].feeds && k < vertex->operand_count; k++) {
            s->usages[vertex->operands[k]].feeds |= s->usages[ref].feeds;
            s->usages[vertex->operands[k]].uses++;
        }
    }
}

/* A product that only one sum uses needs no column of its own. */
static void fuse_products(scheduler *s) {
    keel_vertex *vertices = s->graph->vertices.items;
    for (size_t ref = 0; ref < s->graph->vertices.count; ref++) {
        keel_vertex *sum = &vertices[ref];
        for (int k = 0; k < 2 && sum->op == KEEL_OP_ADD && s->usages[ref].feeds; k++) {
            const keel_vertex *product = &vertices[sum->operands[k]];
            usage *use = &s->usages[sum->operands[k]];
            if (product->op != KEEL_OP_MULTIPLY || use->uses != 1) continue;
            use->feeds = 0;
            *sum = (keel_vertex){
                .op = KEEL_OP_MULTIPLY_ADD,
                .operand_count = 3,
                .operands = {product->operands[0], product->operands[1], sum->operands[1 - k]}};
        }
    }
}

static uint32_t take_columns(scheduler *s, unsigned count) {
    if (count == 1 && s->free_columns.count) return s->free_columns.items[--s->free_columns.count];
    s->made->column_count += count;
    return s->made->column_count - count;
}

/* The step's column is taken before its operands' are freed, so it is none of them. */
static place add_step(scheduler *s, const keel_vertex *vertex, unsigned feeds) {
    bool call = vertex->op == KEEL_OP_CALL;
    s->made->program.calls_out |= call;
    uint32_t column = take_columns(s, call ? keel_value_width(vertex->detail.function->result) : 1);
    place *operands = keel_arena_alloc(&s->made->memory, vertex->operand_count, sizeof *operands);
    for (uint32_t k = 0; k < vertex->operand_count; k++) {
        usage *operand = &s->usages[vertex->operands[k]];
        operands[k] = operand->place;
        if (--operand->uses == 0 && operand->place.storage == IN_COLUMN) {
            KEEL_PUSH(s->free_columns, operand->place.index);
        }
    }
    KEEL_PUSH(s->made->steps, (step){.kernel = keel_kernel_for(s->graph->kernels, vertex->op),
                                     .detail = vertex->detail,
                                     .operands = operands,
                                     .operand_count = vertex->operand_count,
                                     .column = column,
                                     .feeds = feeds});
    return (place){.storage = IN_COLUMN, .index = column};
}

static place place_vertex(scheduler *s, const keel_vertex *vertex, unsigned feeds) {
    if (vertex->op == KEEL_OP_CONSTANT) {
        return (place){.storage = IN_CONSTANT, .constant = vertex->detail.constant};
    }
    if (vertex->op != KEEL_OP_INPUT) return add_step(s, vertex, feeds);
    for (unsigned i = 0; i < 4; i++) {
        s->made->program.reads[i] |= (uint64_t)(feeds >> i & 1) << vertex->detail.index / 4;
    }
    return (place){.storage = IN_INPUT, .index = (uint32_t)vertex->detail.index};
}

static void finish_program(void *object) {
    scheduled *self = object;
    KEEL_ARRAY_FREE(self->steps);
    keel_arena_free(&self->memory);
    keel_release(self->functions);
}

keel_program *keel_graph_schedule(keel_graph *graph, const keel_typed *result,
                                  const keel_functions *functions) {
    scheduled *made = keel_counted_create(sizeof *made, finish_program);
    *made = (scheduled){.program = {.type = result->type, .run = run_steps},
                        .all_components = (1U << keel_value_width(result->type)) - 1,
                        .memory = graph->strings,
                        .functions = keel_retain(functions)};
    graph->strings = (keel_arena){0};

    scheduler s = {.graph = graph, .made = made};
    s.usages = keel_alloc(graph->vertices.count, sizeof *s.usages);
    trace_uses(&s, result);
    fuse_products(&s);
    for (size_t ref = 0; ref < graph->vertices.count; ref++) {
        usage *use = &s.usages[ref];
        if (use->feeds) use->place = place_vertex(&s, &graph->vertices.items[ref], use->feeds);
    }
    for (unsigned i = 0; i < keel_value_width(result->type); i++) {
        made->results[i] = s.usages[result->of[i]].place;
    }
    size_t column_size = KEEL_CHUNK_ROWS * sizeof(keel_cell) + 1;
    made->program.scratch_size = keel_round_up(made->column_count * column_size, KEEL_CACHE_LINE);
    free(s.usages);
    KEEL_ARRAY_FREE(s.free_columns);
    return &made->program;
}
