/* The operations that programs are made of. Each makes one column from others. */
#ifndef KEEL_EXPR_OPS_H
#define KEEL_EXPR_OPS_H

#include <keel/expr.h>

#include "base/simd.h"
#include "scope/program.h"

enum {
    KEEL_MOST_OPERANDS = 4 * KEEL_MAX_FUNCTION_ARGUMENTS,
    KEEL_LONGEST_STRING = 16384, /* In bytes; a longer join is cut. */
};

typedef enum keel_op {
    KEEL_OP_CONSTANT, /* These two name values; they do no work. */
    KEEL_OP_INPUT,

    /* In vector instructions, for every row. */
    KEEL_OP_ADD,
    KEEL_OP_SUBTRACT,
    KEEL_OP_MULTIPLY,
    KEEL_OP_DIVIDE,
    KEEL_OP_MODULO,
    KEEL_OP_NEGATE,
    KEEL_OP_MIN,
    KEEL_OP_MAX,
    KEEL_OP_ABS,
    KEEL_OP_SIGN,
    KEEL_OP_FLOOR,
    KEEL_OP_CEIL,
    KEEL_OP_ROUND,
    KEEL_OP_FRACT,
    KEEL_OP_SQRT,
    KEEL_OP_SIN,
    KEEL_OP_COS,
    KEEL_OP_LESS,
    KEEL_OP_AT_MOST,
    KEEL_OP_EQUAL,
    KEEL_OP_NOT,
    KEEL_OP_SELECT,       /* The second operand where the first is true, else the third. */
    KEEL_OP_HASH,         /* Of two numbers, into [0, 1). */
    KEEL_OP_MULTIPLY_ADD, /* Two steps in one pass. It rounds twice, as they do. */

    /* One wanted row at a time. */
    KEEL_OP_TAN,
    KEEL_OP_ASIN,
    KEEL_OP_ACOS,
    KEEL_OP_ATAN2,
    KEEL_OP_POWER,
    KEEL_OP_EXP,
    KEEL_OP_LOG,
    KEEL_OP_JOIN,
    KEEL_OP_SAME_TEXT,
    KEEL_OP_NUMBER_TEXT,
    KEEL_OP_CALL, /* Fills one column, back to back, for each component of the result. */
    KEEL_OP_PART, /* Copies one of a call's columns. */

    KEEL_OP_COUNT,
    KEEL_FIRST_ROW_OP = KEEL_OP_TAN,
} keel_op;

/* What an operation needs besides its operands. */
typedef union keel_detail {
    keel_cell constant;
    uint64_t index; /* Of a part; or of an input, times four, plus its component. */
    const keel_function_desc *function;
} keel_detail;

typedef struct keel_operand {
    const keel_cell *cells;
    size_t stride; /* 1, or 0 if it is uniform. */
} keel_operand;

typedef struct keel_work {
    keel_cell *out; /* Whole blocks are written. It is never also an operand. */
    size_t rows;    /* 1 when every operand is uniform. */
    uint64_t wanted;
    keel_arena *strings;
    keel_errand *errand; /* May be NULL. */
    keel_detail detail;
    keel_operand in[KEEL_MOST_OPERANDS];
} keel_work;

typedef void keel_kernel(const keel_work *work);

typedef struct keel_kernel_table {
    keel_kernel *of[KEEL_FIRST_ROW_OP];
} keel_kernel_table;

KEEL_DECLARE_KERNELS(keel_kernel_table, keel_expr_kernels);

/* The kernel of any operation; vector ones come from `table`. */
keel_kernel *keel_kernel_for(const keel_kernel_table *table, keel_op op);

static inline keel_cell keel_work_cell(const keel_work *work, unsigned operand, size_t row) {
    return work->in[operand].cells[row * work->in[operand].stride];
}

#define KEEL_EACH_WANTED_ROW(work, row)              \
    for (uint64_t left_ = (work)->wanted, (row) = 0; \
         left_ && ((row) = (uint64_t)__builtin_ctzll(left_), true); left_ &= left_ - 1)

#endif
