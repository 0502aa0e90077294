#include "base/diag.h"
#include "cli/cli.h"
#include "expr/program.h"
#include "reflect/value.h"

/* As a scene has them before its first tick. */
static const keel_argument clock_names[] = {
    {"time", {.type = KEEL_NUMBER}},
    {"tick", {.type = KEEL_NUMBER}},
    {"age", {.type = KEEL_NUMBER}},
    {"seed", {.type = KEEL_NUMBER}},
    {"dt", {.type = KEEL_NUMBER, .v = {1.0 / 60}}},
};

static keel_value find(const keel_argument *known, size_t count, keel_guess *guess) {
    for (size_t i = 0; i < count; i++) {
        if (keel_same(known[i].name, guess->word)) return known[i].value;
        keel_guess_offer(guess, known[i].name);
    }
    return (keel_value){0};
}

static bool evaluate(keel_call *call, const keel_expr *expr, const keel_argument *set,
                     size_t set_count, keel_value *result) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    keel_value values[KEEL_MOST_READS] = {0};
    keel_name_type types[KEEL_MOST_READS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (names[i].scope && !keel_same(names[i].scope, "app")) continue;
        keel_guess guess = {.word = names[i].name};
        values[i] = find(set, set_count, &guess);
        if (values[i].type == KEEL_NONE)
            values[i] = find(clock_names, KEEL_COUNT(clock_names), &guess);
        types[i] = (keel_name_type){.type = values[i].type, .likely = guess.best};
    }
    if (!keel_expr_evaluate(expr, &(keel_compile_desc){.names = types}, values, &call->arena,
                            result, &call->diag))
        return false;
    return keel_value_is_finite(*result) ||
           KEEL_FAIL(&call->diag, keel_expr_where(expr), "this comes out as NaN or infinity");
}

static int eval(keel_call *call) {
    keel_argument *set = NULL;
    size_t count = 0;
    if (!keel_call_arguments(call, "--set", &set, &count)) return KEEL_EXIT_WRONG_CALL;
    for (size_t i = 0; i < count; i++) {
        if (!keel_value_from_yaml(set[i].name, set[i].value.text, KEEL_NONE, &call->arena,
                                  &set[i].value, &call->diag))
            return KEEL_EXIT_MISTAKE;
    }
    const char *text = call->words.items[0];
    keel_source *source = keel_source_create("expression", text, strlen(text));
    /* It may be pasted from a file, with its `=`. */
    uint32_t skipped = text[0] == '=' && text[1] != '=';
    keel_expr *expr =
        keel_expr_parse_at(text + skipped, (keel_location){source, 1, 1 + skipped}, &call->diag);
    keel_value result = {0};
    bool good = expr && evaluate(call, expr, set, count, &result) &&
                keel_call_write_json(call, keel_json_value(result), "-");
    keel_release(expr);
    keel_release(source);
    return good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

const keel_command keel_eval_command = {
    .name = "eval",
    .usage = "EXPRESSION [--set NAME=VALUE]...",
    .summary = "Prints the value of an expression as JSON.",
    .least_words = 1,
    .most_words = 1,
    .options =
        (const keel_option[]){{"--set", "NAME=VALUE", "Gives a name a value; VALUE is YAML"}, {0}},
    .run = eval};
