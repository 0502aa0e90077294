/* The operations that run in vector instructions. A uniform value goes through the same code as a
 * column, as one register, which is why the two agree to the bit. */
#include "expr/lanes.h"
#include "expr/ops.h"

/* Steps through a column, or stays on a uniform value that has been spread over `held`. */
typedef struct {
    const lanes *at;
    size_t stride;
} cursor;

static inline cursor open_operand(const keel_work *work, unsigned index, lanes *held) {
    keel_operand operand = work->in[index];
    *held = spread_bits(operand.cells->bits);
    return (cursor){operand.stride ? (const lanes *)operand.cells : held, operand.stride};
}

static inline lanes next(cursor *operand) {
    lanes value = *operand->at;
    operand->at += operand->stride;
    return value;
}

#define OPEN(index)    \
    lanes held##index; \
    cursor in##index = open_operand(work, index, &held##index)

#define EACH_REGISTER(out)                                                        \
    _Pragma("GCC unroll 2") for (lanes * (out) = (lanes *)work->out,              \
                                 *end = (out) + (work->rows + LANES - 1) / LANES; \
                                 (out) < end; (out)++)

#define UNARY(name, value)                    \
    static void name(const keel_work *work) { \
        OPEN(0);                              \
        EACH_REGISTER(out) {                  \
            lanes a = next(&in0);             \
            *out = (value);                   \
        }                                     \
    }

#define BINARY(name, value)                       \
    static void name(const keel_work *work) {     \
        OPEN(0);                                  \
        OPEN(1);                                  \
        EACH_REGISTER(out) {                      \
            lanes a = next(&in0), b = next(&in1); \
            *out = (value);                       \
        }                                         \
    }

BINARY(run_add, (a + b))
BINARY(run_subtract, (a - b))
BINARY(run_multiply, (a * b))
BINARY(run_divide, (a / b))
BINARY(run_min, PICK(b < a, b, a))
BINARY(run_max, PICK(b > a, b, a))
BINARY(run_less, TRUTH(a < b))
BINARY(run_at_most, TRUTH(a <= b))
BINARY(run_equal, TRUTH(a == b))
BINARY(run_hash, lanes_hash(a, b))
UNARY(run_negate, -a)
UNARY(run_not, TRUTH(a == 0))
UNARY(run_abs, lanes_abs(a))
UNARY(run_sign, PICK(lanes_abs(a) > 0, with_sign_of(spread(1), a), a))
UNARY(run_floor, lanes_floor(a))
UNARY(run_ceil, -lanes_floor(-a))
UNARY(run_round, lanes_round(a))
UNARY(run_fract, lanes_fract(a))
UNARY(run_sqrt, lanes_sqrt(a))

static void run_select(const keel_work *work) {
    OPEN(0);
    OPEN(1);
    OPEN(2);
    EACH_REGISTER(out) *out = PICK(next(&in0) != 0, next(&in1), next(&in2));
}

/* Angles too large for the quick reduction are rare; the C library does those rows again. */
static void redo_large_angles(const keel_work *work, double (*exact)(double)) {
    KEEL_EACH_WANTED_ROW(work, row) {
        double angle = keel_work_cell(work, 0, row).number;
        if (fabs(angle) > LARGEST_QUICK_ANGLE) work->out[row].number = exact(angle);
    }
}

#define CIRCULAR(name, quick, exact)                                      \
    static void name(const keel_work *work) {                             \
        OPEN(0);                                                          \
        lane_bits large = {0};                                            \
        EACH_REGISTER(out) {                                              \
            lanes angle = next(&in0);                                     \
            large |= (lane_bits)(lanes_abs(angle) > LARGEST_QUICK_ANGLE); \
            *out = quick(angle);                                          \
        }                                                                 \
        if (any_lane(large)) redo_large_angles(work, exact);              \
    }

CIRCULAR(run_sin, lanes_sin, sin)
CIRCULAR(run_cos, lanes_cos, cos)

/* Where the dividend or the quotient has no fraction left, only long division is right. */
static inline lane_bits needs_long_division(lanes x, lanes divisor) {
    lanes size = lanes_abs(x), limit = lanes_abs(divisor) * ALL_WHOLE;
    return (lane_bits)((size >= ALL_WHOLE) | (size >= limit) | (limit == INFINITY));
}

static void redo_long_divisions(const keel_work *work) {
    KEEL_EACH_WANTED_ROW(work, row) {
        double x = keel_work_cell(work, 0, row).number;
        double divisor = keel_work_cell(work, 1, row).number;
        if (!any_lane(needs_long_division(spread(x), spread(divisor)))) continue;
        double rest = fmod(x, divisor);
        work->out[row].number = rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
    }
}

static void run_modulo(const keel_work *work) {
    OPEN(0);
    OPEN(1);
    lane_bits hard = {0};
    EACH_REGISTER(out) {
        lanes x = next(&in0), divisor = next(&in1);
        hard |= needs_long_division(x, divisor);
        *out = lanes_modulo(x, divisor);
    }
    if (any_lane(hard)) redo_long_divisions(work);
}

const keel_kernel_table KEEL_KERNELS(keel_expr_kernels) = {{
    [KEEL_OP_ADD] = run_add,           [KEEL_OP_SUBTRACT] = run_subtract,
    [KEEL_OP_MULTIPLY] = run_multiply, [KEEL_OP_DIVIDE] = run_divide,
    [KEEL_OP_MODULO] = run_modulo,     [KEEL_OP_NEGATE] = run_negate,
    [KEEL_OP_MIN] = run_min,           [KEEL_OP_MAX] = run_max,
    [KEEL_OP_ABS] = run_abs,           [KEEL_OP_SIGN] = run_sign,
    [KEEL_OP_FLOOR] = run_floor,       [KEEL_OP_CEIL] = run_ceil,
    [KEEL_OP_ROUND] = run_round,       [KEEL_OP_FRACT] = run_fract,
    [KEEL_OP_SQRT] = run_sqrt,         [KEEL_OP_SIN] = run_sin,
    [KEEL_OP_COS] = run_cos,           [KEEL_OP_LESS] = run_less,
    [KEEL_OP_AT_MOST] = run_at_most,   [KEEL_OP_EQUAL] = run_equal,
    [KEEL_OP_NOT] = run_not,           [KEEL_OP_SELECT] = run_select,
    [KEEL_OP_HASH] = run_hash,
}};
