/* The operations that take one wanted row at a time: the C library's, strings and calls. */
#include "base/letters.h"
#include "expr/ops.h"
#include "reflect/value.h"

#include <math.h>

static double number_at(const keel_work *work, unsigned operand, size_t row) {
    return keel_work_cell(work, operand, row).number;
}

static const char *text_at(const keel_work *work, unsigned operand, size_t row) {
    const char *text = keel_work_cell(work, operand, row).text;
    return text ? text : "";
}

/* The other rows are zeroed, since stale bits there could slow the vector operations after. */
#define ROW_KERNEL(name, member, value)                                  \
    static void name(const keel_work *work) {                            \
        memset(work->out, 0, work->rows * sizeof *work->out);            \
        KEEL_EACH_WANTED_ROW(work, row) work->out[row].member = (value); \
    }

/* A square is a product here as it is when the compiler knows the exponent. */
static double power(double base, double exponent) {
    return exponent == 2 ? base * base : pow(base, exponent);
}

static const char *join(keel_arena *strings, const char *left, const char *right) {
    size_t left_size = strlen(left);
    if (!*right || left_size >= KEEL_LONGEST_STRING) return left;
    size_t right_size = strnlen(right, KEEL_LONGEST_STRING - left_size);
    while (right_size && keel_continues_letter(right[right_size])) right_size--;
    char *joined = keel_arena_alloc(strings, left_size + right_size + 1, 1);
    memcpy(joined, left, left_size + 1);
    memcpy(joined + left_size, right, right_size);
    return joined;
}

static const char *number_text(keel_arena *strings, double number) {
    bool whole = number != 0 && fabs(number) < 1e21 && number == floor(number);
    if (whole) return keel_arena_format(strings, "%.0f", number);
    return keel_arena_text(strings, keel_number_text(number).text);
}

ROW_KERNEL(run_tan, number, tan(number_at(work, 0, row)))
ROW_KERNEL(run_asin, number, asin(number_at(work, 0, row)))
ROW_KERNEL(run_acos, number, acos(number_at(work, 0, row)))
ROW_KERNEL(run_atan2, number, atan2(number_at(work, 0, row), number_at(work, 1, row)))
ROW_KERNEL(run_power, number, power(number_at(work, 0, row), number_at(work, 1, row)))
ROW_KERNEL(run_exp, number, exp(number_at(work, 0, row)))
ROW_KERNEL(run_log, number, log(number_at(work, 0, row)))
ROW_KERNEL(run_join, text, join(work->strings, text_at(work, 0, row), text_at(work, 1, row)))
ROW_KERNEL(run_same_text, number, keel_same(text_at(work, 0, row), text_at(work, 1, row)))
ROW_KERNEL(run_number_text, text, number_text(work->strings, number_at(work, 0, row)))
ROW_KERNEL(run_part, bits, work->in[0].cells[work->detail.index * KEEL_CHUNK_ROWS + row].bits)

static keel_value call_for_row(const keel_work *work, size_t row) {
    const keel_function_desc *function = work->detail.function;
    keel_value arguments[KEEL_MAX_FUNCTION_ARGUMENTS] = {{0}};
    unsigned operand = 0;
    for (unsigned i = 0; i < KEEL_MAX_FUNCTION_ARGUMENTS && function->arguments[i]; i++) {
        arguments[i].type = function->arguments[i];
        if (arguments[i].type == KEEL_STRING) {
            arguments[i].text = text_at(work, operand++, row);
            continue;
        }
        for (unsigned k = 0; k < keel_value_width(arguments[i].type); k++) {
            arguments[i].v[k] = number_at(work, operand++, row);
        }
    }
    keel_value result = function->call(function->user, arguments);
    if (keel_value_convert(&result, function->result, false)) return result;
    if (function->result == KEEL_STRING) return keel_string("");
    if (function->result == KEEL_BOOL) return keel_bool(false);
    return (keel_value){.type = function->result, .v = {NAN, NAN, NAN, NAN}};
}

static void run_call(const keel_work *work) {
    KEEL_EACH_WANTED_ROW(work, row) {
        keel_value result = call_for_row(work, row);
        if (result.type == KEEL_STRING) {
            work->out[row].text = keel_arena_text(work->strings, result.text);
            continue;
        }
        if (result.type == KEEL_BOOL) result.number = result.number != 0;
        for (size_t k = 0; k < keel_value_width(result.type); k++) {
            work->out[k * KEEL_CHUNK_ROWS + row].number = result.v[k];
        }
    }
}

keel_kernel *keel_kernel_for(const keel_kernel_table *table, keel_op op) {
    static keel_kernel *const by_row[KEEL_OP_COUNT] = {
        [KEEL_OP_TAN] = run_tan,
        [KEEL_OP_ASIN] = run_asin,
        [KEEL_OP_ACOS] = run_acos,
        [KEEL_OP_ATAN2] = run_atan2,
        [KEEL_OP_POWER] = run_power,
        [KEEL_OP_EXP] = run_exp,
        [KEEL_OP_LOG] = run_log,
        [KEEL_OP_JOIN] = run_join,
        [KEEL_OP_SAME_TEXT] = run_same_text,
        [KEEL_OP_NUMBER_TEXT] = run_number_text,
        [KEEL_OP_CALL] = run_call,
        [KEEL_OP_PART] = run_part,
    };
    return op < KEEL_FIRST_ROW_OP ? table->of[op] : by_row[op];
}
