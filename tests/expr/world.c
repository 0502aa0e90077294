#include "world.h"

static keel_value value_named(const keel_expr_name *name) {
    if (name->scope) return keel_same(name->scope, "row") ? keel_number(4) : (keel_value){0};
    if (keel_same(name->name, "f")) return keel_number(9);
    if (keel_same(name->name, "größe")) return keel_number(2);
    if (keel_same(name->name, "v")) return keel_vector(1, 2, 3);
    if (keel_same(name->name, "tint")) return keel_rgba(1, 0.5, 0, 0.5);
    if (keel_same(name->name, "on")) return keel_bool(true);
    return keel_same(name->name, "who") ? keel_string("Ann") : (keel_value){0};
}

static void look_up(const keel_expr *expr, keel_name_type *types, keel_value *values) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    for (size_t i = 0; i < count; i++) {
        values[i] = value_named(&names[i]);
        types[i] = (keel_name_type){.type = values[i].type,
                                    .unknown = keel_same(names[i].name, "any"),
                                    .likely = keel_same(names[i].name, "tnit") ? "tint" : NULL};
    }
}

static const char *take_messages(keel_diag *diag) {
    const char *said = test_said(diag);
    keel_diag_clear(diag);
    return said;
}

const char *outcome_of(const keel_expr *expr, keel_compile_desc desc) {
    keel_name_type types[KEEL_MOST_READS];
    keel_value values[KEEL_MOST_READS], result;
    look_up(expr, types, values);
    desc.names = types;
    keel_diag diag = {0};
    keel_arena strings = {0};
    keel_value_type type = KEEL_NONE;
    bool sound = keel_expr_check(expr, &desc, &type, NULL);
    require(keel_expr_evaluate(expr, &desc, values, &strings, &result, &diag) == sound);
    if (!sound) return take_messages(&diag);
    require(type == result.type);
    keel_text text = {0};
    keel_value_write(&text, result);
    const char *shown = test_format("%s", keel_text_get(&text));
    keel_text_free(&text);
    keel_arena_free(&strings);
    return shown;
}

const char *outcome_as(const char *text, keel_compile_desc desc) {
    keel_diag diag = {0};
    keel_expr *expr = keel_expr_parse(text, &diag);
    const char *shown = expr ? outcome_of(expr, desc) : take_messages(&diag);
    keel_release(expr);
    return shown;
}

const char *outcome(const char *text) { return outcome_as(text, (keel_compile_desc){0}); }

const char *checked(const char *text) {
    keel_expr *expr = keel_expr_parse(text, NULL);
    require(expr);
    keel_name_type types[KEEL_MOST_READS];
    keel_value values[KEEL_MOST_READS];
    look_up(expr, types, values);
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(expr, &count);
    for (size_t i = 0; i < count; i++) {
        if (keel_name_is_remote(&names[i])) types[i].unknown = true;
    }
    keel_diag diag = {0};
    keel_value_type type = KEEL_NONE;
    bool sound = keel_expr_check(expr, &(keel_compile_desc){.names = types}, &type, &diag);
    keel_release(expr);
    return sound ? keel_value_type_name(type) : take_messages(&diag);
}
