/* Runs a field's expression over the items of a component, such as an effect's particles. The tree
 * has compiled it, and holds all its other inputs. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scene/world.h"

#include <math.h>

typedef struct {
    keel_row row;
    size_t slot;
    const keel_field *field;
    const keel_formula *formula;
    keel_column *column;
} item_formula;

static bool find_formula(const keel_world *world, keel_node node, const void *field,
                         const char *call, item_formula *found) {
    if (!keel_node_check(world, node, call)) return false;
    if (!field) return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given no field", call);
    int slot = keel_component_slot_of(world, node.slot, field, &found->field);
    if (slot == KEEL_NO_SLOT) return false;
    found->row = keel_row_at(world->tree, node.slot);
    found->slot = (size_t)slot;
    found->column = &found->row.chunk->table->columns[slot];
    const keel_slot *described = &keel_chunk_layout(found->row.chunk)->slots[slot];
    found->formula = described->formula;
    const keel_type *type = found->field->type();
    return described->per_item && found->column->program &&
           type->size == keel_value_width(keel_type_holds(type)) * sizeof(float);
}

/* Which `per_item` name a read is, or -1. */
static int input_of(const keel_read *read) {
    return read->role == KEEL_ROLE_PARAMETER && read->name[0] == KEEL_ITEM_MARK
               ? read->name[1] - '0'
               : -1;
}

static bool has_inputs(const keel_formula *formula, const double *const *inputs) {
    for (size_t i = 0; i < formula->read_count; i++) {
        int input = input_of(&formula->reads[i]);
        if (input >= 0 && !(inputs && inputs[input])) return false;
    }
    return true;
}

unsigned keel_node_item_inputs(const keel_world *world, keel_node node, const void *field) {
    item_formula found;
    if (!find_formula(world, node, field, __func__, &found)) return 0;
    unsigned inputs = 0;
    for (size_t i = 0; i < found.formula->read_count; i++) {
        int input = input_of(&found.formula->reads[i]);
        if (input >= 0) inputs |= 1U << input;
    }
    return inputs;
}

/* Returns whether every number was finite. */
static bool store(const keel_field *field, const keel_columns *result, unsigned width, size_t rows,
                  float *out) {
    bool finite = true;
    for (unsigned c = 0; c < width; c++) {
        size_t step = result->uniform >> c & 1 ? 0 : 1;
        const keel_cell *cells = result->of[c];
        double least = field->min, most = field->max;
        for (size_t row = 0; row < rows; row++) {
            double number = cells[row * step].number;
            if (!(fabs(number) <= FLT_MAX)) {
                number = keel_field_initial(field).v[c];
                finite = false;
            }
            out[row * width + c] = (float)KEEL_MIN(KEEL_MAX(number, least), most);
        }
    }
    return finite;
}

static void report_not_finite(const keel_world *world, const item_formula *found) {
    if (found->column->reported) return;
    found->column->reported = true;
    keel_report(world->diag, KEEL_WARNING, found->formula->where,
                "\"%s\" came out as NaN or infinity for some items, which take its default",
                found->field->name);
}

bool keel_node_evaluate(const keel_world *world, keel_node node, const void *field,
                        const double *const *inputs, size_t count, void *results) {
    item_formula found;
    if (!find_formula(world, node, field, __func__, &found)) return false;
    if (count &&
        !KEEL_GIVEN(world->diag, results && has_inputs(found.formula, inputs), "inputs or results"))
        return false;
    const keel_program *program = found.column->program;
    unsigned width = keel_value_width(program->type);
    keel_columns columns[KEEL_MOST_READS], result;
    keel_row_inputs(found.row, found.slot, columns);
    keel_desk *desk = world->tree->desks;
    keel_run run = {columns, (1U << width) - 1, .scratch = desk->scratch,
                    .strings = &desk->strings};
    uint64_t began = keel_trace_now(world->trace);
    for (size_t first = 0; first < count; first += KEEL_CHUNK_ROWS) {
        size_t rows = KEEL_MIN(count - first, (size_t)KEEL_CHUNK_ROWS);
        run.rows = keel_round_up(rows, KEEL_BLOCK_ROWS);
        run.wanted = UINT64_MAX >> (KEEL_CHUNK_ROWS - rows);
        for (size_t i = 0; i < found.formula->read_count; i++) {
            int input = input_of(&found.formula->reads[i]);
            if (input < 0) continue;
            keel_cell *cells = desk->gathered + i * KEEL_CHUNK_ROWS;
            memcpy(cells, inputs[input] + first, rows * sizeof *cells);
            columns[i] = (keel_columns){.of = {cells}};
        }
        program->run(program, &run, &result);
        if (!store(found.field, &result, width, rows, (float *)results + first * width))
            report_not_finite(world, &found);
        if (desk->strings.used) keel_arena_reset(&desk->strings);
    }
    if (world->trace)
        world->trace->expression(world->trace, 0, found.formula->where,
                                 keel_chunk_layout(found.row.chunk)->slots[found.slot].name, count,
                                 keel_nanoseconds() - began);
    return true;
}
