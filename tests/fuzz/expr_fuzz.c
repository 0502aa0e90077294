/* An input is an expression. The first letter of a name gives its type. */
#include "fuzz/text.h"

#include "base/map.h"
#include "expr/program.h"
#include "reflect/value.h"

#include <stdalign.h>

enum { ROWS = KEEL_BLOCK_ROWS, EVERY_COMPONENT = 0xf };

typedef struct {
    const keel_expr *expr;
    const keel_expr_name *names;
    size_t count;
    uint64_t salt; /* Of the text, so that other expressions meet other numbers. */
    keel_name_type types[KEEL_MOST_READS];
    keel_compile_desc desc;
    keel_arena strings;
    keel_value results[ROWS]; /* Of evaluating each row alone. */
} trial;

static void seed_expressions(const char *yaml) {
    for (const char *at = yaml; (at = strstr(at, ": = ")); at++)
        fuzz_seed(at + 4, strcspn(at + 4, "\n"));
}

void fuzz_seeds(void) {
    fuzz_each_yaml_sample(seed_expressions);
    fuzz_seed_text("if(b && x >= 1 || !b2, text + str(v), 'a\\n' + twice(text))");
    fuzz_seed_text("mix(c, '#ff8000', x % 2) * hsv(x, y, 1).g + rgba(v, w.a)");
    fuzz_seed_text("(missing ?? -x) ^ 2 / blend(v, x).y - noise(u.x, row:x) * random(x)");
    fuzz_seed_text("if((n.next ?? node('../a[1]')) == self, cross(v, vec3(u, 1)), normalize(v))");
}

static keel_value_type type_named(const keel_expr_name *name) {
    static const char letters[] = "mbxuvwctn"; /* In the order of keel_value_type. */
    if (name->path) return KEEL_NODE;
    const char *letter = strchr(letters, *(name->member ? name->member : name->name));
    return letter ? (keel_value_type)(letter - letters) : KEEL_NUMBER;
}

/* Every third name is the same in all rows. */
static bool is_uniform(const trial *t, size_t name) { return (t->salt + name) % 3 == 0; }

static keel_value value_at(const trial *t, size_t name, size_t row) {
    static const double numbers[] = {0,   -0.0, 1,   2,      -1,    0.5,    -2.5,     0.3,
                                     7.1, 4e9,  NAN, 0x1p52, 1e-99, -1e300, INFINITY, -INFINITY};
    static const char *const texts[] = {"", "a", "größe", "#ff0000"};
    uint64_t dice = keel_hash_mix(t->salt, name * ROWS + (is_uniform(t, name) ? 0 : row));
    keel_value value = {.type = t->types[name].type};
    if (value.type == KEEL_BOOL) return keel_bool(dice & 1);
    if (value.type == KEEL_STRING) return keel_string(texts[dice % KEEL_COUNT(texts)]);
    if (value.type == KEEL_NODE) return keel_node_value((keel_scope){dice % 3, dice % 3 != 0});
    for (unsigned i = 0; i < keel_value_width(value.type); i++, dice /= KEEL_COUNT(numbers))
        value.v[i] = numbers[dice % KEEL_COUNT(numbers)];
    return value;
}

static void evaluate_rows(trial *t, const keel_program *program) {
    for (size_t row = 0; row < ROWS; row++) {
        keel_value values[KEEL_MOST_READS];
        for (size_t i = 0; i < t->count; i++) values[i] = value_at(t, i, row);
        t->results[row] = keel_program_evaluate(program, values, &t->strings);
    }
}

static void compare_columns(const trial *t, keel_value_type type, const keel_columns *columns) {
    for (size_t row = 0; row < ROWS; row++) {
        keel_value value = {.type = type};
        for (unsigned i = 0; i < keel_value_width(type); i++)
            memcpy(&value.v[i], &columns->of[i][columns->uniform >> i & 1 ? 0 : row],
                   sizeof *value.v);
        if (type == KEEL_STRING && !value.text) value.text = "";
        fuzz_require_same(t->results[row], value);
    }
}

/* Runs all the rows at once, and then again from the tape. */
static void require_columns_agree(trial *t, const keel_program *program) {
    static alignas(KEEL_CACHE_LINE) keel_cell cells[KEEL_MOST_READS][4][ROWS];
    keel_columns inputs[KEEL_MOST_READS], columns;
    for (size_t i = 0; i < t->count; i++) {
        inputs[i] = (keel_columns){{cells[i][0], cells[i][1], cells[i][2], cells[i][3]},
                                   is_uniform(t, i) ? EVERY_COMPONENT : 0};
        for (size_t row = 0; row < ROWS; row++) {
            keel_value value = value_at(t, i, row);
            for (size_t k = 0; k < 4; k++) memcpy(&cells[i][k][row], &value.v[k], sizeof *value.v);
        }
    }
    keel_run run = {.inputs = inputs,
                    .components = EVERY_COMPONENT,
                    .rows = ROWS,
                    .wanted = UINT64_MAX,
                    .scratch = keel_alloc_aligned(program->scratch_size),
                    .strings = &t->strings,
                    .tape = program->tape_size ? keel_alloc_aligned(program->tape_size) : NULL};
    program->run(program, &run, &columns);
    compare_columns(t, program->type, &columns);
    if (run.tape) {
        program->repeat(run.tape, &(keel_move){0});
        compare_columns(t, program->type, &columns);
    }
    free(run.tape);
    free(run.scratch);
}

static void require_portable_agrees(trial *t) {
    setenv("KEEL_SIMD", "portable", 1);
    keel_program *program = keel_expr_compile(t->expr, &t->desc, NULL);
    unsetenv("KEEL_SIMD");
    require(program);
    require_columns_agree(t, program);
    keel_release(program);
}

/* The public way, with the first row's values as symbols. */
static void require_tree_agrees(const trial *t) {
    for (size_t i = 0; i < t->count; i++) {
        if (keel_name_is_remote(&t->names[i]) || t->names[i].scope) return;
        if (!keel_value_is_finite(value_at(t, i, 0))) return;
    }
    keel_tree *tree = keel_tree_create(NULL);
    keel_expr_place place = {tree, keel_tree_root(tree), t->desc.functions};
    for (size_t i = 0; i < t->count; i++) {
        if (t->types[i].type)
            require(keel_scope_put(tree, place.scope, t->names[i].name, value_at(t, i, 0)));
    }
    fuzz_require_same(t->results[0], keel_expr_value(t->expr, place));
    keel_tree_destroy(tree);
}

static void compile_and_run(trial *t) {
    keel_diag diag = {0};
    keel_value_type type = KEEL_NONE;
    bool sound = fuzz_explained(keel_expr_check(t->expr, &t->desc, &type, &diag), &diag);
    keel_program *program = keel_expr_compile(t->expr, &t->desc, &diag);
    require(fuzz_explained(program, &diag) == sound);
    if (!program) return;
    require(program->type == type);
    evaluate_rows(t, program);
    require_columns_agree(t, program);
    if (!t->desc.want) {
        require_portable_agrees(t);
        require_tree_agrees(t);
    }
    keel_release(program);
}

static keel_value first_argument(void *user, const keel_value *arguments) {
    (void)user;
    return arguments[0];
}

static const keel_functions *game_functions(void) {
    static const keel_function_desc descs[] = {
        {"twice", KEEL_STRING, {KEEL_STRING}, .call = first_argument},
        {"blend", KEEL_COLOR, {KEEL_VEC3, KEEL_NUMBER}, .call = first_argument},
        {"wrong", KEEL_VEC2, {KEEL_BOOL}, .call = first_argument}};
    static keel_functions *functions;
    if (functions) return functions;
    functions = keel_functions_create();
    for (size_t i = 0; i < KEEL_COUNT(descs); i++)
        require(keel_functions_add(functions, &descs[i], NULL));
    return functions;
}

static void try_expr(const keel_expr *expr) {
    trial t = {.expr = expr, .salt = keel_expr_hash(expr)};
    t.names = keel_expr_names(expr, &t.count);
    require(t.count <= KEEL_MOST_READS);
    for (size_t i = 0; i < t.count; i++) t.types[i].type = type_named(&t.names[i]);
    t.desc = (keel_compile_desc){.names = t.types, .functions = game_functions()};
    compile_and_run(&t);

    t.desc.want = (keel_value_type)(KEEL_BOOL + t.salt % KEEL_NODE);
    t.desc.fills = t.salt & 0x100;
    compile_and_run(&t);
    keel_arena_free(&t.strings);

    keel_diag diag = {0};
    for (size_t i = 0; i < t.count; i++) t.types[i] = (keel_name_type){.unknown = true};
    fuzz_explained(keel_expr_check(expr, &t.desc, NULL, &diag), &diag);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = keel_copy(bytes, size);
    keel_diag diag = {0};
    keel_expr *expr = keel_expr_parse(text, &diag);
    if (fuzz_explained(expr, &diag)) try_expr(expr);
    keel_release(expr);
    free(text);
    return 0;
}
