/* The operations that run in vector instructions. A uniform value goes through the same code as a
 * column, as one register, which is why the two agree to the bit. */
#include "expr/lanes.h"
#include "expr/ops.h"

_Static_assert(KEEL_BLOCK_ROWS % KEEL_DOUBLES == 0, "a block is whole registers");

typedef lanes operation(lanes a, lanes b, lanes c);

/* Bit i of `columns` is set if operand i is one. It is a constant here, so each mix of columns and
 * uniform values has a loop of its own. */
KEEL_INLINE void sweep(const keel_work *work, operation *op, unsigned count, unsigned columns) {
    const lanes *in[3] = {0};
    lanes held[3] = {{0}}, *out = (lanes *)work->out;
#pragma GCC unroll 3
    for (unsigned k = 0; k < count; k++) {
        in[k] = (const lanes *)work->in[k].cells;
        if (!(columns >> k & 1)) held[k] = keel_spread(work->in[k].cells->number);
    }
    size_t end = columns ? work->rows / KEEL_BLOCK_ROWS * (KEEL_BLOCK_ROWS / KEEL_DOUBLES) : 1;
#pragma GCC unroll 4
    for (size_t at = 0; at < end; at++) {
        out[at] = op(columns & 1 ? in[0][at] : held[0], columns & 2 ? in[1][at] : held[1],
                     columns & 4 ? in[2][at] : held[2]);
    }
}

KEEL_INLINE void apply_by_first(const keel_work *work, operation *op, unsigned count,
                                unsigned others) {
    if (work->in[0].stride) {
        sweep(work, op, count, others | 1);
    } else {
        sweep(work, op, count, others);
    }
}

KEEL_INLINE void apply_by_second(const keel_work *work, operation *op, unsigned count,
                                 unsigned others) {
    if (count > 1 && work->in[1].stride) {
        apply_by_first(work, op, count, others | 2);
    } else {
        apply_by_first(work, op, count, others);
    }
}

KEEL_INLINE void apply(const keel_work *work, operation *op, unsigned count) {
    if (count > 2 && work->in[2].stride) {
        apply_by_second(work, op, count, 4);
    } else {
        apply_by_second(work, op, count, 0);
    }
}

#define KERNEL(name, count, value)                           \
    KEEL_INLINE lanes name##_of(lanes a, lanes b, lanes c) { \
        (void)b, (void)c;                                    \
        return (value);                                      \
    }                                                        \
    static void name(const keel_work *work) { apply(work, name##_of, count); }

#define UNARY(name, value) KERNEL(name, 1, value)
#define BINARY(name, value) KERNEL(name, 2, value)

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
UNARY(run_abs, keel_doubles_abs(a))
UNARY(run_sign, PICK(keel_doubles_abs(a) > 0, keel_with_sign_of(keel_spread(1), a), a))
UNARY(run_floor, keel_doubles_floor(a))
UNARY(run_ceil, -keel_doubles_floor(-a))
UNARY(run_round, lanes_round(a))
UNARY(run_fract, lanes_fract(a))
UNARY(run_sqrt, keel_doubles_sqrt(a))

KERNEL(run_select, 3, PICK(a != 0, b, c))
KERNEL(run_multiply_add, 3, (a * b + c))

/* The registers of an operand: one, in `held`, if it is uniform. */
KEEL_INLINE const lanes *registers_of(const keel_work *work, unsigned index, lanes *held) {
    *held = keel_spread(work->in[index].cells->number);
    return work->in[index].stride ? (const lanes *)work->in[index].cells : held;
}

KEEL_INLINE size_t register_count(const keel_work *work) {
    return (work->rows + KEEL_DOUBLES - 1) / KEEL_DOUBLES;
}

/* Angles too large for the quick reduction are rare; the C library does those rows again. */
static void redo_large_angles(const keel_work *work, double (*exact)(double)) {
    KEEL_EACH_WANTED_ROW(work, row) {
        double angle = keel_work_cell(work, 0, row).number;
        if (fabs(angle) > LARGEST_QUICK_ANGLE) work->out[row].number = exact(angle);
    }
}

/* Returns where an angle is too large for this. */
KEEL_INLINE lane_bits reduce_some(const lanes *angles, lanes *out, size_t count,
                                  lanes (*reduce)(lanes)) {
    lane_bits large = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        large |= (lane_bits)(keel_doubles_abs(angles[i]) > LARGEST_QUICK_ANGLE);
        out[i] = reduce(angles[i]);
    }
    return large;
}

KEEL_INLINE void take_sines(lanes *angles, size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) angles[i] = sine_near_zero(angles[i]);
}

enum { RUN = 4 }; /* Of registers, between two steps of an errand. */

/* In two loops, since the processor overlaps short chains of arithmetic better than long ones. */
KEEL_INLINE void circular(const keel_work *work, lanes (*reduce)(lanes), double (*exact)(double)) {
    lanes held, *out = (lanes *)work->out;
    const lanes *angles = registers_of(work, 0, &held);
    lane_bits large = {0};
    size_t count = register_count(work), whole = count / RUN * RUN;
    for (size_t i = 0; i < whole; i += RUN) {
        keel_errand_step(work->errand);
        large |= reduce_some(angles + i, out + i, RUN, reduce);
    }
    large |= reduce_some(angles + whole, out + whole, count - whole, reduce);
    for (size_t i = 0; i < whole; i += RUN) {
        keel_errand_step(work->errand);
        take_sines(out + i, RUN);
    }
    take_sines(out + whole, count - whole);
    if (keel_doubles_any(large)) redo_large_angles(work, exact);
}

static void run_sin(const keel_work *work) { circular(work, angle_for_sin, sin); }
static void run_cos(const keel_work *work) { circular(work, angle_for_cos, cos); }

/* Where the dividend or the quotient has no fraction left, only long division is right. */
static inline lane_bits needs_long_division(lanes x, lanes divisor) {
    lanes size = keel_doubles_abs(x), limit = keel_doubles_abs(divisor) * ALL_WHOLE;
    return (lane_bits)((size >= ALL_WHOLE) | (size >= limit) | (limit == INFINITY));
}

static void redo_long_divisions(const keel_work *work) {
    KEEL_EACH_WANTED_ROW(work, row) {
        double x = keel_work_cell(work, 0, row).number;
        double divisor = keel_work_cell(work, 1, row).number;
        if (!keel_doubles_any(needs_long_division(keel_spread(x), keel_spread(divisor)))) continue;
        double rest = fmod(x, divisor);
        work->out[row].number = rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
    }
}

static void run_modulo(const keel_work *work) {
    lanes held[2], *out = (lanes *)work->out;
    const lanes *x = registers_of(work, 0, &held[0]), *divisor = registers_of(work, 1, &held[1]);
    size_t x_step = work->in[0].stride, divisor_step = work->in[1].stride;
    lane_bits hard = {0};
    for (size_t left = register_count(work); left--; x += x_step, divisor += divisor_step) {
        hard |= needs_long_division(*x, *divisor);
        *out++ = lanes_modulo(*x, *divisor);
    }
    if (keel_doubles_any(hard)) redo_long_divisions(work);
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
    [KEEL_OP_HASH] = run_hash,         [KEEL_OP_MULTIPLY_ADD] = run_multiply_add,
}};
