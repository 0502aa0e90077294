/* Evaluating once is running a program on uniform inputs, so there is no second evaluator whose
 * bits could differ. */
#include "expr/program.h"
#include "reflect/value.h"

#include <stdlib.h>

typedef struct {
    keel_cell cells[KEEL_MOST_READS][4];
    keel_columns columns[KEEL_MOST_READS];
} uniform_inputs;

static void set_inputs(uniform_inputs *inputs, const keel_program *program,
                       const keel_value *values) {
    uint64_t reads = program->reads[0] | program->reads[1] | program->reads[2] | program->reads[3];
    for (; reads; reads &= reads - 1) {
        int name = __builtin_ctzll(reads);
        inputs->columns[name].uniform = 0xf;
        for (unsigned i = 0; i < 4; i++) {
            inputs->cells[name][i].number = values[name].v[i];
            inputs->columns[name].of[i] = &inputs->cells[name][i];
        }
        if (values[name].type == KEEL_STRING) inputs->cells[name][0].text = values[name].text;
    }
}

static keel_value first_row(keel_value_type type, const keel_columns *columns,
                            keel_arena *strings) {
    if (type == KEEL_STRING) return keel_string(keel_arena_text(strings, columns->of[0]->text));
    keel_value value = {.type = type};
    for (unsigned i = 0; i < keel_value_width(type); i++) value.v[i] = columns->of[i]->number;
    return value;
}

keel_value keel_program_evaluate(const keel_program *program, const keel_value *values,
                                 keel_arena *strings) {
    uniform_inputs inputs;
    set_inputs(&inputs, program, values);
    keel_arena passing = {0};
    keel_run run = {.inputs = inputs.columns,
                    .components = 0xf,
                    .rows = KEEL_BLOCK_ROWS,
                    .wanted = 1,
                    .scratch = keel_alloc_aligned(program->scratch_size),
                    .strings = &passing};
    keel_columns columns;
    program->run(program, &run, &columns);
    keel_value result = first_row(program->type, &columns, strings);
    keel_arena_free(&passing);
    free(run.scratch);
    return result;
}

bool keel_expr_evaluate(const keel_expr *expr, const keel_compile_desc *desc,
                        const keel_value *values, keel_arena *strings, keel_value *result,
                        keel_diag *diag) {
    keel_program *program = keel_expr_compile(expr, desc, diag);
    if (!program) return false;
    *result = keel_program_evaluate(program, values, strings);
    keel_release(program);
    return true;
}
