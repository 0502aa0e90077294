/* Every operator and function, written in terms of the few operations that have kernels. */
#include "expr/builtins.h"

#include "expr/syntax.h"
#include "reflect/value.h"

/* Shorthands for formulas; each uses the `graph` in scope. */
#define NUMBER(x) keel_graph_number(graph, (x))
#define TEXT(x) keel_graph_text(graph, (x))
#define UNARY(op, a) keel_graph_unary(graph, KEEL_OP_##op, (a))
#define BINARY(op, a, b) keel_graph_binary(graph, KEEL_OP_##op, (a), (b))
#define ADD(a, b) BINARY(ADD, a, b)
#define SUB(a, b) BINARY(SUBTRACT, a, b)
#define MUL(a, b) BINARY(MULTIPLY, a, b)
#define DIV(a, b) BINARY(DIVIDE, a, b)
#define SELECT(condition, yes, no) keel_graph_select(graph, (condition), (yes), (no))

static keel_typed single(keel_value_type type, keel_ref ref) {
    return (keel_typed){.type = type, .of = {ref}};
}

static keel_ref greater(keel_graph *graph, const keel_ref *x) { return BINARY(LESS, x[1], x[0]); }

static keel_ref at_least(keel_graph *graph, const keel_ref *x) {
    return BINARY(AT_MOST, x[1], x[0]);
}

static keel_ref degrees(keel_graph *graph, const keel_ref *x) {
    return MUL(*x, NUMBER(180 / KEEL_PI));
}

static keel_ref radians(keel_graph *graph, const keel_ref *x) {
    return MUL(*x, NUMBER(KEEL_PI / 180));
}

static keel_ref clamp(keel_graph *graph, const keel_ref *x) {
    return BINARY(MIN, BINARY(MAX, x[0], x[1]), x[2]);
}

static keel_ref saturate(keel_graph *graph, keel_ref x) {
    return clamp(graph, (keel_ref[]){x, NUMBER(0), NUMBER(1)});
}

/* This form is exact at both ends. */
static keel_ref blend(keel_graph *graph, keel_ref from, keel_ref to, keel_ref t) {
    return ADD(MUL(from, SUB(NUMBER(1), t)), MUL(to, t));
}

static keel_ref mix(keel_graph *graph, const keel_ref *x) { return blend(graph, x[0], x[1], x[2]); }

static keel_ref smoothstep(keel_graph *graph, const keel_ref *x) {
    keel_ref t = saturate(graph, DIV(SUB(x[2], x[0]), SUB(x[1], x[0])));
    keel_ref step = BINARY(AT_MOST, x[0], x[2]);
    return SELECT(BINARY(EQUAL, x[0], x[1]), step, MUL(MUL(t, t), SUB(NUMBER(3), ADD(t, t))));
}

/* How far through its period an angle is, from 0 to 1, after `shift` periods more. */
static keel_ref phase(keel_graph *graph, keel_ref angle, double shift) {
    return UNARY(FRACT, ADD(DIV(angle, NUMBER(2 * KEEL_PI)), NUMBER(shift)));
}

static keel_ref square(keel_graph *graph, const keel_ref *x) {
    return SELECT(BINARY(LESS, phase(graph, *x, 0), NUMBER(0.5)), NUMBER(1), NUMBER(-1));
}

static keel_ref triangle(keel_graph *graph, const keel_ref *x) {
    keel_ref from_peak = UNARY(ABS, SUB(phase(graph, *x, 0.25), NUMBER(0.5)));
    return SUB(NUMBER(1), MUL(from_peak, NUMBER(4)));
}

static keel_ref ramp(keel_graph *graph, const keel_ref *x) {
    return SUB(MUL(phase(graph, *x, 0.5), NUMBER(2)), NUMBER(1));
}

static keel_ref saw(keel_graph *graph, const keel_ref *x) {
    return SUB(NUMBER(1), MUL(phase(graph, *x, 0.5), NUMBER(2)));
}

/* Different streams of one seed are unrelated. */
enum { RANDOM_STREAM, NOISE_X_STREAM, NOISE_Y_STREAM };

static keel_ref hash_of(const keel_use *use, int stream, const keel_ref *numbers) {
    keel_graph *graph = use->graph;
    keel_ref hash = BINARY(HASH, NUMBER(stream), use->seed);
    hash = BINARY(HASH, hash, numbers[0]);
    return use->count == 1 ? hash : BINARY(HASH, hash, numbers[1]);
}

static keel_typed lower_random(const keel_use *use) {
    keel_ref numbers[] = {use->arguments[0].of[0], use->arguments[1].of[0]};
    return single(KEEL_NUMBER, hash_of(use, RANDOM_STREAM, numbers));
}

/* The height at the arguments of a random slope through one corner of their lattice cell. Bit i of
 * `corner` picks the far side along axis i. Each gradient is within a half of zero. */
static keel_ref corner_slope(const keel_use *use, unsigned corner) {
    keel_graph *graph = use->graph;
    keel_ref point[2] = {0}, height = 0;
    for (unsigned i = 0; i < use->count; i++) {
        point[i] = UNARY(FLOOR, use->arguments[i].of[0]);
        if (corner >> i & 1) point[i] = ADD(point[i], NUMBER(1));
    }
    for (unsigned i = 0; i < use->count; i++) {
        keel_ref gradient =
            SUB(hash_of(use, i ? NOISE_Y_STREAM : NOISE_X_STREAM, point), NUMBER(0.5));
        keel_ref rise = MUL(gradient, SUB(use->arguments[i].of[0], point[i]));
        height = i ? ADD(height, rise) : rise;
    }
    return height;
}

/* 6t^5 - 15t^4 + 10t^3 of the fraction, which joins cells with no crease. */
static keel_ref fade(keel_graph *graph, keel_ref x) {
    keel_ref t = UNARY(FRACT, x);
    return MUL(MUL(MUL(t, t), t), ADD(MUL(t, SUB(MUL(t, NUMBER(6)), NUMBER(15))), NUMBER(10)));
}

static keel_typed lower_noise(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_ref across = fade(graph, use->arguments[0].of[0]);
    keel_ref near = blend(graph, corner_slope(use, 0), corner_slope(use, 1), across);
    if (use->count == 1) return single(KEEL_NUMBER, MUL(near, NUMBER(4)));
    keel_ref far = blend(graph, corner_slope(use, 2), corner_slope(use, 3), across);
    keel_ref height = blend(graph, near, far, fade(graph, use->arguments[1].of[0]));
    return single(KEEL_NUMBER, MUL(height, NUMBER(2)));
}

static keel_typed lower_hsv(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_ref sixths = MUL(use->arguments[0].of[0], NUMBER(6)), value = use->arguments[2].of[0];
    keel_ref chroma = MUL(value, use->arguments[1].of[0]);
    keel_typed color = {.type = KEEL_COLOR, .of[3] = NUMBER(1)};
    for (int i = 0; i < 3; i++) {
        keel_ref k = BINARY(MODULO, ADD(sixths, NUMBER(5 - 2 * i)), NUMBER(6));
        color.of[i] = SUB(value, MUL(chroma, saturate(graph, BINARY(MIN, k, SUB(NUMBER(4), k)))));
    }
    return color;
}

static keel_typed lower_pieces(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_typed result = {.type = use->type, .of[3] = NUMBER(1)};
    unsigned filled = 0;
    for (unsigned i = 0; i < use->count; i++) {
        const keel_typed *piece = &use->arguments[i];
        for (unsigned k = 0; k < keel_value_width(piece->type); k++) {
            result.of[filled++] = piece->of[k];
        }
    }
    return result;
}

static keel_typed lower_if(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_ref condition = use->arguments[0].of[0];
    const keel_typed *yes = &use->arguments[1], *no = &use->arguments[2];
    keel_typed result = {.type = use->type};
    for (unsigned i = 0; i < keel_value_width(use->type); i++) {
        result.of[i] = SELECT(condition, yes->of[i], no->of[i]);
    }
    if (yes->spelt && no->spelt) result.spelling = SELECT(condition, yes->spelling, no->spelling);
    return result;
}

static keel_typed lower_equal(const keel_use *use) {
    keel_graph *graph = use->graph;
    const keel_typed *a = &use->arguments[0], *b = &use->arguments[1];
    if (a->type == KEEL_STRING) return single(KEEL_BOOL, BINARY(SAME_TEXT, a->of[0], b->of[0]));
    keel_ref all = NUMBER(1);
    for (unsigned i = 0; i < keel_value_width(a->type); i++) {
        all = MUL(all, BINARY(EQUAL, a->of[i], b->of[i]));
    }
    return single(KEEL_BOOL, all);
}

static keel_typed lower_unequal(const keel_use *use) {
    keel_graph *graph = use->graph;
    return single(KEEL_BOOL, UNARY(NOT, lower_equal(use).of[0]));
}

static keel_ref dot(keel_graph *graph, const keel_typed *a, const keel_typed *b) {
    keel_ref sum = MUL(a->of[0], b->of[0]);
    for (unsigned i = 1; i < keel_value_width(a->type); i++)
        sum = ADD(sum, MUL(a->of[i], b->of[i]));
    return sum;
}

static keel_typed lower_dot(const keel_use *use) {
    return single(KEEL_NUMBER, dot(use->graph, &use->arguments[0], &use->arguments[1]));
}

/* Of one vector, or of the difference of two. */
static keel_typed lower_length(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_typed v = use->arguments[0];
    for (unsigned i = 0; use->count == 2 && i < keel_value_width(v.type); i++) {
        v.of[i] = SUB(v.of[i], use->arguments[1].of[i]);
    }
    return single(KEEL_NUMBER, UNARY(SQRT, dot(graph, &v, &v)));
}

static keel_typed lower_normalize(const keel_use *use) {
    keel_graph *graph = use->graph;
    keel_ref length = lower_length(use).of[0];
    keel_ref divisor = SELECT(length, length, NUMBER(1));
    keel_typed v = use->arguments[0];
    for (unsigned i = 0; i < keel_value_width(v.type); i++) v.of[i] = DIV(v.of[i], divisor);
    return v;
}

static keel_typed lower_cross(const keel_use *use) {
    keel_graph *graph = use->graph;
    const keel_ref *a = use->arguments[0].of, *b = use->arguments[1].of;
    keel_typed result = {.type = KEEL_VEC3};
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3, k = (i + 2) % 3;
        result.of[i] = SUB(MUL(a[j], b[k]), MUL(a[k], b[j]));
    }
    return result;
}

static keel_ref text_of(keel_graph *graph, const keel_typed *value) {
    if (value->spelt) return value->spelling;
    if (value->type == KEEL_STRING) return value->of[0];
    if (value->type == KEEL_BOOL) return SELECT(value->of[0], TEXT("true"), TEXT("false"));
    if (value->type == KEEL_NUMBER) return UNARY(NUMBER_TEXT, value->of[0]);
    keel_ref text = TEXT("[");
    for (unsigned i = 0; i < keel_value_width(value->type); i++) {
        if (i) text = BINARY(JOIN, text, TEXT(", "));
        text = BINARY(JOIN, text, UNARY(NUMBER_TEXT, value->of[i]));
    }
    return BINARY(JOIN, text, TEXT("]"));
}

static keel_typed lower_str(const keel_use *use) {
    return single(KEEL_STRING, text_of(use->graph, &use->arguments[0]));
}

#define BY_COMPONENT(spelling, count) .name = (spelling), .fewest = (count), .most = (count)
#define TYPED(spelling, least, greatest, signature, result)                                     \
    .name = (spelling), .fewest = (least), .most = (greatest), .takes = KEEL_TAKES_##signature, \
    .gives = KEEL_##result

static const keel_builtin operators[] = {
    {BY_COMPONENT("*", 2), .op = KEEL_OP_MULTIPLY},
    {TYPED("+", 2, 2, SUMMANDS, NONE), .op = KEEL_OP_ADD},
    {BY_COMPONENT("-", 2), .op = KEEL_OP_SUBTRACT},
    {BY_COMPONENT("/", 2), .op = KEEL_OP_DIVIDE},
    {BY_COMPONENT("%", 2), .op = KEEL_OP_MODULO},
    {BY_COMPONENT("^", 2), .op = KEEL_OP_POWER},
    {BY_COMPONENT("-", 1), .op = KEEL_OP_NEGATE},
    {TYPED("<", 2, 2, NUMBERS, BOOL), .op = KEEL_OP_LESS},
    {TYPED("<=", 2, 2, NUMBERS, BOOL), .op = KEEL_OP_AT_MOST},
    {TYPED(">", 2, 2, NUMBERS, BOOL), .each = greater},
    {TYPED(">=", 2, 2, NUMBERS, BOOL), .each = at_least},
    {TYPED("==", 2, 2, PAIR, BOOL), .whole = lower_equal},
    {TYPED("!=", 2, 2, PAIR, BOOL), .whole = lower_unequal},
    {TYPED("&&", 2, 2, BOOLS, BOOL), .op = KEEL_OP_MULTIPLY},
    {TYPED("||", 2, 2, BOOLS, BOOL), .op = KEEL_OP_MAX},
    {TYPED("!", 1, 1, BOOLS, BOOL), .op = KEEL_OP_NOT},
};

static const keel_builtin functions[] = {
    {BY_COMPONENT("sin", 1), .op = KEEL_OP_SIN},
    {BY_COMPONENT("cos", 1), .op = KEEL_OP_COS},
    {BY_COMPONENT("tan", 1), .op = KEEL_OP_TAN},
    {BY_COMPONENT("asin", 1), .op = KEEL_OP_ASIN},
    {BY_COMPONENT("acos", 1), .op = KEEL_OP_ACOS},
    {BY_COMPONENT("atan2", 2), .op = KEEL_OP_ATAN2},
    {BY_COMPONENT("degrees", 1), .each = degrees},
    {BY_COMPONENT("radians", 1), .each = radians},
    {BY_COMPONENT("sqrt", 1), .op = KEEL_OP_SQRT},
    {BY_COMPONENT("pow", 2), .op = KEEL_OP_POWER},
    {BY_COMPONENT("exp", 1), .op = KEEL_OP_EXP},
    {BY_COMPONENT("log", 1), .op = KEEL_OP_LOG},
    {BY_COMPONENT("abs", 1), .op = KEEL_OP_ABS},
    {BY_COMPONENT("sign", 1), .op = KEEL_OP_SIGN},
    {BY_COMPONENT("floor", 1), .op = KEEL_OP_FLOOR},
    {BY_COMPONENT("ceil", 1), .op = KEEL_OP_CEIL},
    {BY_COMPONENT("round", 1), .op = KEEL_OP_ROUND},
    {BY_COMPONENT("fract", 1), .op = KEEL_OP_FRACT},
    {TYPED("min", 2, KEEL_MAX_FUNCTION_ARGUMENTS, COMPONENTS, NONE), .op = KEEL_OP_MIN},
    {TYPED("max", 2, KEEL_MAX_FUNCTION_ARGUMENTS, COMPONENTS, NONE), .op = KEEL_OP_MAX},
    {BY_COMPONENT("clamp", 3), .each = clamp},
    {BY_COMPONENT("mix", 3), .each = mix},
    {BY_COMPONENT("smoothstep", 3), .each = smoothstep},
    {BY_COMPONENT("square", 1), .each = square},
    {BY_COMPONENT("triangle", 1), .each = triangle},
    {BY_COMPONENT("ramp", 1), .each = ramp},
    {BY_COMPONENT("saw", 1), .each = saw},
    {TYPED("if", 3, 3, BRANCHES, NONE), .whole = lower_if},
    {TYPED("vec2", 1, 2, PIECES, VEC2), .whole = lower_pieces},
    {TYPED("vec3", 1, 3, PIECES, VEC3), .whole = lower_pieces},
    {TYPED("vec4", 1, 4, PIECES, VEC4), .whole = lower_pieces},
    {TYPED("rgb", 3, 3, NUMBERS, COLOR), .whole = lower_pieces},
    {TYPED("rgba", 1, 4, PIECES, COLOR), .whole = lower_pieces},
    {TYPED("hsv", 3, 3, NUMBERS, COLOR), .whole = lower_hsv},
    {TYPED("length", 1, 1, VECTORS, NUMBER), .whole = lower_length},
    {TYPED("distance", 2, 2, VECTORS, NUMBER), .whole = lower_length},
    {TYPED("normalize", 1, 1, VECTORS, NONE), .whole = lower_normalize},
    {TYPED("dot", 2, 2, VECTORS, NUMBER), .whole = lower_dot},
    {TYPED("cross", 2, 2, VEC3S, VEC3), .whole = lower_cross},
    {TYPED("str", 1, 1, ANY, STRING), .whole = lower_str},
    {TYPED("noise", 1, 2, NUMBERS, NUMBER), .whole = lower_noise, .seeded = true},
    {TYPED("random", 1, 2, NUMBERS, NUMBER), .whole = lower_random, .seeded = true},
};

const keel_builtin *keel_builtin_find(const char *name) {
    for (size_t i = 0; i < KEEL_COUNT(functions); i++) {
        if (*functions[i].name == *name && keel_same(functions[i].name, name)) return &functions[i];
    }
    return NULL;
}

const keel_builtin *keel_operator_find(const char *spelling, unsigned operands) {
    for (size_t i = 0; i < KEEL_COUNT(operators); i++) {
        const keel_builtin *sign = &operators[i];
        if (sign->most == operands && keel_same(sign->name, spelling)) return sign;
    }
    return NULL;
}

void keel_guess_builtin(keel_guess *guess) {
    for (size_t i = 0; i < KEEL_COUNT(functions); i++) keel_guess_offer(guess, functions[i].name);
}

static keel_ref lower_component(const keel_use *use, unsigned component) {
    keel_ref x[KEEL_MAX_FUNCTION_ARGUMENTS] = {0};
    for (unsigned i = 0; i < use->count; i++) {
        const keel_typed *argument = &use->arguments[i];
        x[i] = argument->of[argument->type == KEEL_NUMBER ? 0 : component];
    }
    if (use->builtin->each) return use->builtin->each(use->graph, x);
    keel_op op = use->type == KEEL_STRING ? KEEL_OP_JOIN : use->builtin->op;
    if (use->count == 1) return keel_graph_unary(use->graph, op, x[0]);
    for (unsigned i = 1; i < use->count; i++) x[0] = keel_graph_binary(use->graph, op, x[0], x[i]);
    return x[0];
}

/* An argument with no alpha of its own leaves the first colour's alone. The amount of a mix is
 * not mixed, so it does not count. */
static keel_ref lower_alpha(const keel_use *use) {
    const keel_typed *color = use->arguments;
    while (color->type != KEEL_COLOR) color++;
    for (unsigned i = 0; i < use->count; i++) {
        bool amount =
            i == 2 && keel_same(use->builtin->name, "mix") && use->arguments[i].type == KEEL_NUMBER;
        if (!amount && keel_value_width(use->arguments[i].type) < 4) return color->of[3];
    }
    return lower_component(use, 3);
}

keel_typed keel_use_lower(const keel_use *use) {
    if (use->builtin->whole) return use->builtin->whole(use);
    keel_typed result = {.type = use->type};
    for (unsigned i = 0; i < keel_value_width(use->type); i++) {
        bool alpha = use->type == KEEL_COLOR && i == 3;
        result.of[i] = alpha ? lower_alpha(use) : lower_component(use, i);
    }
    return result;
}
