/* Programs over whole columns. The names a, b and seed are numbers. */
#include "world.h"

#include <stdalign.h>

enum { ROWS = KEEL_CHUNK_ROWS };

/* A column for each of a, b and seed. */
typedef struct {
    alignas(KEEL_CACHE_LINE) keel_cell of[3][ROWS];
} table;

/* Bit i of `uniform` makes the first cell of column i stand for all. */
static void run_over(const char *text, const table *in, unsigned uniform, double *out) {
    keel_expr *expr = keel_expr_parse(text, NULL);
    require(expr);
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    keel_name_type types[3] = {{.type = KEEL_NUMBER}, {.type = KEEL_NUMBER}, {.type = KEEL_NUMBER}};
    keel_columns inputs[3], result;
    for (size_t i = 0; i < count; i++) {
        int column = KEEL_MIN(*names[i].name - 'a', 2);
        inputs[i] = (keel_columns){{in->of[column]}, uniform >> column & 1};
    }
    keel_program *program = keel_expr_compile(expr, &(keel_compile_desc){.names = types}, NULL);
    require(program);
    keel_run run = {inputs, 1, ROWS, UINT64_MAX,
                    .scratch = keel_alloc_aligned(program->scratch_size)};
    program->run(program, &run, &result);
    for (size_t row = 0; row < ROWS; row++)
        out[row] = result.of[0][result.uniform ? 0 : row].number;
    free(run.scratch);
    keel_release(program);
    keel_release(expr);
}

static double any_number(uint64_t *seed) {
    static const double edges[] = {0,    -0.0,   1,      2,   -1,     0.5,
                                   -2.5, 1e-300, -1e-20, 4e9, 0x1p52, -1e300};
    if (test_below(seed, 3) == 0) return edges[test_below(seed, KEEL_COUNT(edges))];
    return (test_fraction(seed) - 0.5) * 40;
}

/* Writes one random expression twice: with names, and with the first row's numbers. */
static void invent(uint64_t *seed, int depth, const table *in, keel_text texts[2]) {
    static const char *const forms[] = {"(@ + @)",
                                        "(@ - @)",
                                        "(@ * @)",
                                        "(@ / @)",
                                        "(@ % @)",
                                        "(@ ^ @)",
                                        "(-@)",
                                        "sin(@)",
                                        "cos(@)",
                                        "tan(@)",
                                        "sqrt(@)",
                                        "abs(@)",
                                        "sign(@)",
                                        "floor(@)",
                                        "ceil(@)",
                                        "round(@)",
                                        "fract(@)",
                                        "min(@, @)",
                                        "max(@, @)",
                                        "mix(@, @, @)",
                                        "smoothstep(@, @, @)",
                                        "if(@ < @, @, @)",
                                        "if(@ != @ || @ >= 1, 1, 2)",
                                        "triangle(@)",
                                        "square(@)",
                                        "noise(@)",
                                        "noise(@, @)",
                                        "random(@, @)",
                                        "hsv(@, @, 1).g",
                                        "normalize(vec2(@, @)).y"};
    if (depth == 0) {
        size_t name = test_below(seed, 2);
        double number = in->of[name][0].number;
        keel_text_add(&texts[0], name ? "b" : "a");
        keel_text_format(&texts[1], "(%s%s)", signbit(number) ? "-" : "",
                         keel_number_text(fabs(number)).text);
        return;
    }
    for (const char *at = forms[test_below(seed, KEEL_COUNT(forms))]; *at; at++) {
        if (*at == '@') invent(seed, (int)test_below(seed, (size_t)depth), in, texts);
        for (int i = 0; *at != '@' && i < 2; i++) keel_text_add_bytes(&texts[i], at, 1);
    }
}

static void require_same(const char *text, double a, double b) {
    if ((isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b))) return;
    test_fail(__FILE__, __LINE__, "%s gave both %a and %a", text, a, b);
}

TEST(every_path_gives_the_same_bits) {
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        table in = {0};
        for (int i = 0; i < 2 * ROWS; i++) in.of[i % 2][i / 2].number = any_number(&seed);
        keel_text texts[2] = {{0}};
        invent(&seed, 4, &in, texts);
        const char *text = keel_text_get(&texts[0]);
        double columns[ROWS], other[ROWS];
        setenv("KEEL_SIMD", "portable", 1);
        run_over(text, &in, 0, other);
        unsetenv("KEEL_SIMD");
        run_over(text, &in, 0, columns);
        for (int row = 0; row < ROWS; row++) require_same(text, columns[row], other[row]);
        for (unsigned uniform = 5; uniform < 8; uniform++) {
            run_over(text, &in, uniform, other);
            require_same(text, columns[0], other[0]);
        }
        run_over(keel_text_get(&texts[1]), &in, 7, other);
        require_same(text, columns[0], other[0]);
        keel_text_free(&texts[0]);
        keel_text_free(&texts[1]);
    }
}

TEST(sine_and_cosine_are_accurate_at_any_size) {
    uint64_t seed = 2;
    for (int round = 0; round < 600; round++) {
        table in = {0};
        for (int row = 0; row < ROWS; row++) {
            in.of[0][row].number = ldexp(test_fraction(&seed) - 0.5, round % 60);
        }
        double sines[ROWS], cosines[ROWS];
        run_over("sin(a)", &in, 0, sines);
        run_over("cos(a)", &in, 0, cosines);
        for (int row = 0; row < ROWS; row++) {
            assert_near(sines[row], sin(in.of[0][row].number), 1e-15);
            assert_near(cosines[row], cos(in.of[0][row].number), 1e-15);
        }
    }
}

TEST(noise_and_random_depend_only_on_their_arguments_and_the_seed) {
    const char *texts[] = {"random(a)", "random(1, a)", "noise(a) / 2 + 0.5",
                           "noise(a, b) / 2 + 0.5"};
    for (size_t i = 0; i < KEEL_COUNT(texts); i++) {
        table in = {0};
        for (int row = 0; row < ROWS; row++)
            in.of[0][row].number = in.of[1][row].number = row + 0.3;
        double first[ROWS], again[ROWS], reseeded[ROWS], sum = 0;
        run_over(texts[i], &in, 4, first);
        run_over(texts[i], &in, 4, again);
        in.of[2][0].number = 1;
        run_over(texts[i], &in, 4, reseeded);
        for (int row = 0; row < ROWS; row++) {
            require(first[row] >= 0 && first[row] < 1);
            require(first[row] == again[row] && first[row] != reseeded[row]);
            sum += first[row];
        }
        assert_near(sum / ROWS, 0.5, 0.12);
    }
}

TEST(only_wanted_components_and_rows_are_touched) {
    keel_expr *expr = keel_expr_parse("vec3(a, if(who + '!' == 'Ann!', 1, 2), 7)", NULL);
    keel_name_type types[] = {{.type = KEEL_NUMBER}, {.type = KEEL_STRING}};
    keel_program *program = keel_expr_compile(expr, &(keel_compile_desc){.names = types}, NULL);
    require(program->reads[0] == 1 && program->reads[1] == 2 && program->reads[2] == 0);
    table in;
    memset(&in, 0x55, sizeof in);
    in.of[1][3].text = "Ann";
    in.of[1][5].text = NULL;
    keel_arena strings = {0};
    keel_columns inputs[2] = {{.of = {in.of[0]}}}, result;
    keel_run run = {inputs,
                    5,
                    8,
                    1 << 3 | 1 << 5,
                    keel_alloc_aligned(program->scratch_size),
                    .strings = &strings};
    program->run(program, &run, &result);
    require(result.of[0] == in.of[0] && result.uniform == 4 && result.of[2]->number == 7);
    inputs[1].of[0] = in.of[1];
    run.components = 2;
    program->run(program, &run, &result);
    require(result.of[1][3].number == 1 && result.of[1][5].number == 2);
    keel_arena_free(&strings);
    free(run.scratch);
    keel_release(program);
    keel_release(expr);
}
