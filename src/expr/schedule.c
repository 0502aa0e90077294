/* Turns a graph into a list of steps over a few reused columns, and runs them. */
#include "base/bits.h"
#include "expr/graph.h"
#include "reflect/value.h"

/* Each value has a place while the program runs: an index into a table of where its cells are. */
typedef uint32_t place;

/* An input, or a constant, that the steps read. */
typedef struct {
    keel_cell constant;
    uint32_t input, component;
    place place;
    unsigned feeds; /* The components of the result that need it. */
} given;

/* Nearly every step has at most this many operands. One with fewer repeats its first. */
enum { USUAL_OPERANDS = 3 };

typedef struct {
    keel_kernel *kernel;
    keel_detail detail;
    const place *operands;
    uint32_t operand_count;
    uint32_t column;
    place place;
    unsigned feeds;
} step;

/* The scratch holds the columns, then each place's cells, and then each place's stride. */
typedef struct {
    keel_program program;
    KEEL_ARRAY(given) inputs, constants;
    KEEL_ARRAY(step) steps;
    place results[4];
    unsigned all_components;
    uint32_t column_count, place_count;
    keel_arena memory;
    const keel_functions *functions;
} scheduled;

typedef struct {
    const keel_cell **cells;
    uint32_t *strides;
} places;

/* A tape is a list of these, which ends with one that has no kernel. */
typedef struct {
    keel_kernel *kernel;
    keel_work work;
} recorded;

enum { MOST_RECORDED = 128 };

static inline places place_givens(const scheduled *self, const keel_run *run) {
    keel_cell *end = (keel_cell *)run->scratch + (size_t)self->column_count * KEEL_CHUNK_ROWS;
    places all = {(const keel_cell **)end, (uint32_t *)(end + self->place_count)};
    for (size_t i = 0, count = self->inputs.count; i < count; i++) {
        const given *at = &self->inputs.items[i];
        if (!(at->feeds & run->components)) continue;
        const keel_columns *input = &run->inputs[at->input];
        all.cells[at->place] = input->of[at->component];
        all.strides[at->place] = ~input->uniform >> at->component & 1;
    }
    for (size_t i = 0, count = self->constants.count; i < count; i++) {
        const given *at = &self->constants.items[i];
        all.cells[at->place] = &at->constant;
        all.strides[at->place] = 0;
    }
    return all;
}

static inline uint32_t take_operand(keel_work *work, const step *next, uint32_t k, places all) {
    work->in[k] = (keel_operand){all.cells[next->operands[k]], all.strides[next->operands[k]]};
    return all.strides[next->operands[k]];
}

static void run_steps(const keel_program *program, const keel_run *run, keel_columns *result) {
    const scheduled *self = (const scheduled *)program;
    const places all = place_givens(self, run);
    const unsigned components = run->components & self->all_components;
    uint64_t wanted = run->wanted & UINT64_MAX >> (KEEL_CHUNK_ROWS - run->rows);
    recorded passing; /* Not zeroed: it is large, and a kernel reads only its own operands. */
    recorded *at = run->tape ? run->tape : &passing;
    for (size_t i = 0, count = self->steps.count; i < count; i++) {
        const step *next = &self->steps.items[i];
        if (!(next->feeds & components)) continue;
        keel_work *work = &at->work;
        uint32_t varies = take_operand(work, next, 0, all) | take_operand(work, next, 1, all) |
                          take_operand(work, next, 2, all);
        for (uint32_t k = USUAL_OPERANDS; k < next->operand_count; k++)
            varies |= take_operand(work, next, k, all);
        all.cells[next->place] = work->out =
            (keel_cell *)run->scratch + (size_t)next->column * KEEL_CHUNK_ROWS;
        all.strides[next->place] = varies;
        work->rows = varies ? run->rows : 1;
        work->wanted = varies ? wanted : 1;
        work->strings = run->strings;
        work->errand = run->errand;
        work->detail = next->detail;
        at->kernel = next->kernel;
        keel_errand_step(run->errand);
        at->kernel(work);
        at += run->tape != NULL;
    }
    at->kernel = NULL;
    *result = (keel_columns){0};
    KEEL_EACH_BIT (c, components) {
        result->of[c] = all.cells[self->results[c]];
        result->uniform |= (all.strides[self->results[c]] ^ 1) << c;
    }
}

static void repeat_steps(void *tape, const keel_move *move) {
    for (recorded *at = tape; at->kernel; at++) {
#pragma GCC unroll 3
        for (int k = 0; k < USUAL_OPERANDS; k++)
            at->work.in[k].cells = keel_moved(at->work.in[k].cells, *move);
        keel_errand_step(at->work.errand);
        at->kernel(&at->work);
    }
}

/* What scheduling knows of a vertex. */
typedef struct {
    unsigned feeds; /* 0 for dead code. */
    uint32_t uses;  /* Those still to come. Being a result is one that never comes. */
    place place;
    uint32_t column; /* Plus one, if a step makes it. */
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
static void add_step(scheduler *s, const keel_vertex *vertex, usage *use) {
    bool call = vertex->op == KEEL_OP_CALL;
    s->made->program.calls_out |= call;
    uint32_t column = take_columns(s, call ? keel_value_width(vertex->detail.function->result) : 1);
    uint32_t room = KEEL_MAX(vertex->operand_count, (uint32_t)USUAL_OPERANDS);
    place *operands = keel_arena_alloc(&s->made->memory, room, sizeof *operands);
    for (uint32_t k = 0; k < vertex->operand_count; k++) {
        usage *operand = &s->usages[vertex->operands[k]];
        operands[k] = operand->place;
        if (--operand->uses == 0 && operand->column)
            KEEL_PUSH(s->free_columns, operand->column - 1);
    }
    for (uint32_t k = vertex->operand_count; k < room; k++) operands[k] = operands[0];
    KEEL_PUSH(s->made->steps, (step){.kernel = keel_kernel_for(s->graph->kernels, vertex->op),
                                     .detail = vertex->detail,
                                     .operands = operands,
                                     .operand_count = vertex->operand_count,
                                     .column = column,
                                     .place = use->place,
                                     .feeds = use->feeds});
    use->column = column + 1;
}

static void place_vertex(scheduler *s, const keel_vertex *vertex, usage *use) {
    scheduled *made = s->made;
    use->place = made->place_count++;
    if (vertex->op == KEEL_OP_CONSTANT) {
        KEEL_PUSH(made->constants, (given){vertex->detail.constant, .place = use->place});
    } else if (vertex->op == KEEL_OP_INPUT) {
        uint32_t input = (uint32_t)vertex->detail.index / 4;
        KEEL_PUSH(made->inputs, (given){.input = input,
                                        .component = vertex->detail.index % 4,
                                        .place = use->place,
                                        .feeds = use->feeds});
        KEEL_EACH_BIT (c, use->feeds) made->program.reads[c] |= keel_bit(input);
    } else {
        add_step(s, vertex, use);
    }
}

static void finish_program(void *object) {
    scheduled *self = object;
    KEEL_ARRAY_FREE(self->inputs);
    KEEL_ARRAY_FREE(self->constants);
    KEEL_ARRAY_FREE(self->steps);
    keel_arena_free(&self->memory);
    keel_release(self->functions);
}

keel_program *keel_graph_schedule(keel_graph *graph, const keel_typed *result,
                                  const keel_functions *functions) {
    scheduled *made = keel_counted_create(sizeof *made, finish_program);
    *made = (scheduled){.program = {.type = result->type, .run = run_steps, .repeat = repeat_steps},
                        .all_components = (1U << keel_value_width(result->type)) - 1,
                        .memory = graph->strings,
                        .functions = keel_retain(functions)};
    graph->strings = (keel_arena){0};

    /* Place 0 is a constant, for a call with no operands to repeat. */
    KEEL_PUSH(made->constants, (given){.place = made->place_count++});
    scheduler s = {.graph = graph, .made = made};
    s.usages = keel_alloc(graph->vertices.count, sizeof *s.usages);
    trace_uses(&s, result);
    fuse_products(&s);
    for (size_t ref = 0; ref < graph->vertices.count; ref++) {
        usage *use = &s.usages[ref];
        if (use->feeds) place_vertex(&s, &graph->vertices.items[ref], use);
    }
    for (unsigned i = 0; i < keel_value_width(result->type); i++) {
        made->results[i] = s.usages[result->of[i]].place;
    }
    size_t size = (size_t)made->column_count * KEEL_CHUNK_ROWS * sizeof(keel_cell) +
                  made->place_count * (sizeof(keel_cell) + sizeof(uint32_t));
    made->program.scratch_size = keel_round_up(size, KEEL_CACHE_LINE);
    if (!made->program.calls_out && made->steps.count <= MOST_RECORDED)
        made->program.tape_size = (made->steps.count + 1) * sizeof(recorded);
    free(s.usages);
    KEEL_ARRAY_FREE(s.free_columns);
    return &made->program;
}
