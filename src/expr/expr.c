/* Expression objects, and those that are made without parsing. */
#include "base/map.h"
#include "expr/syntax.h"
#include "reflect/value.h"

#include <math.h>

static void finish_expr(void *object) {
    keel_expr *expr = object;
    keel_release(expr->where.source);
    keel_release(expr->whole);
    for (unsigned i = 0; i < 4; i++) keel_release(expr->parts[i]);
    KEEL_ARRAY_FREE(expr->names);
    KEEL_ARRAY_FREE(expr->terms);
    keel_arena_free(&expr->strings);
}

keel_expr *keel_expr_create(keel_location where) {
    keel_expr *expr = keel_counted_create(sizeof *expr, finish_expr);
    expr->where = where;
    keel_retain(where.source);
    return expr;
}

/* The terms are in postfix order, so their arguments' counts give the tree's shape. */
void keel_expr_hash_terms(keel_expr *expr) {
    uint64_t hash = 0;
    for (size_t i = 0; i < expr->terms.count; i++) {
        const keel_term *term = &expr->terms.items[i];
        hash = keel_hash_mix(hash, term->index << 16 | term->argument_count << 8 | term->kind);
        if (term->kind == KEEL_TERM_VALUE) hash = keel_value_hash(hash, term->value);
        if (term->kind != KEEL_TERM_COMPONENT) hash = keel_hash_text(hash, term->text);
    }
    for (size_t i = 0; i < expr->names.count; i++) {
        hash = keel_hash_text(hash, expr->names.items[i].scope);
        hash = keel_hash_text(hash, expr->names.items[i].name);
    }
    expr->hash = hash;
}

keel_value keel_constant_named(const char *word) {
    if (keel_same(word, "pi")) return keel_number(KEEL_PI);
    if (keel_same(word, "tau")) return keel_number(2 * KEEL_PI);
    if (keel_same(word, "true")) return keel_bool(true);
    if (keel_same(word, "false")) return keel_bool(false);
    return (keel_value){0};
}

static const char *constructor_of(keel_value_type type) {
    if (type == KEEL_COLOR) return "rgba";
    return type == KEEL_VEC2 ? "vec2" : type == KEEL_VEC3 ? "vec3" : "vec4";
}

static void write_number(keel_text *text, double number) {
    if (isfinite(number)) {
        keel_text_add(text, keel_number_text(number).text);
    } else {
        keel_text_format(text, "%d / 0", (number > 0) - (number < 0));
    }
}

static void write_quoted(keel_text *text, const char *string) {
    keel_text_add(text, "'");
    for (const char *at = string; *at; at++) {
        if (strchr("\\'\n", *at)) keel_text_add(text, "\\");
        keel_text_add_bytes(text, *at == '\n' ? "n" : at, 1);
    }
    keel_text_add(text, "'");
}

static void write_literal(keel_text *text, keel_value value) {
    if (value.type == KEEL_STRING) {
        write_quoted(text, value.text);
    } else if (value.type == KEEL_NUMBER) {
        write_number(text, value.number);
    } else if (keel_value_width(value.type) < 2) {
        keel_value_write(text, value);
    } else {
        keel_text_add(text, constructor_of(value.type));
        for (unsigned i = 0; i < keel_value_width(value.type); i++) {
            keel_text_add(text, i ? ", " : "(");
            write_number(text, value.v[i]);
        }
        keel_text_add(text, ")");
    }
}

static void keep_text(keel_expr *expr, keel_text *text) {
    expr->text = keel_arena_text(&expr->strings, keel_text_get(text));
    keel_text_free(text);
}

keel_expr *keel_expr_constant(keel_value value, keel_location where) {
    keel_expr *expr = keel_expr_create(where);
    if (value.type == KEEL_STRING) value = keel_string(keel_arena_text(&expr->strings, value.text));
    KEEL_PUSH(expr->terms,
              (keel_term){.kind = KEEL_TERM_VALUE, .column = where.column, .value = value});
    keel_expr_hash_terms(expr);
    keel_text text = {0};
    write_literal(&text, value);
    keep_text(expr, &text);
    return expr;
}

keel_expr *keel_expr_path(const char *path, keel_location where, keel_diag *diag) {
    keel_text text = {0};
    keel_text_add(&text, "node(");
    write_quoted(&text, path);
    keel_text_add(&text, ")");
    keel_expr *expr = keel_expr_parse_at(keel_text_get(&text), where, diag);
    keel_text_free(&text);
    return expr;
}

/* Writes what gives one component of a composition, from however deep it is inherited. */
static void write_component(keel_text *text, const keel_expr *expr, unsigned component) {
    while (!expr->parts[component] && expr->whole->composed == expr->composed) expr = expr->whole;
    if (expr->parts[component]) {
        keel_text_add(text, expr->parts[component]->text);
        return;
    }
    const keel_expr *whole = expr->whole;
    bool single = whole->terms.count == 1, color = expr->composed == KEEL_COLOR;
    keel_value value = single ? whole->terms.items[0].value : (keel_value){0};
    if (keel_value_convert(&value, expr->composed, expr->fills)) {
        write_number(text, value.v[component]);
        return;
    }
    /* The whole may be a number that fills a vector, or a vec3 that stands for a colour. */
    bool converts = expr->fills || (color && component == 3), brackets = converts || !single;
    keel_text_format(text, "%s%s%s%s.%c", converts ? constructor_of(expr->composed) : "",
                     brackets ? "(" : "", whole->text, brackets ? ")" : "",
                     (color ? "rgba" : "xyzw")[component]);
}

static const keel_expr *take_in(keel_expr *expr, const keel_expr *piece) {
    expr->hash = keel_hash_mix(expr->hash, piece ? piece->hash : 0);
    for (size_t i = 0; piece && i < piece->names.count; i++) {
        KEEL_PUSH(expr->names, piece->names.items[i]);
    }
    return keel_retain(piece);
}

keel_expr *keel_expr_compose(keel_value_type type, const keel_expr *whole, bool fills,
                             const keel_expr *const parts[4], keel_location where) {
    keel_expr *expr = keel_expr_create(where);
    expr->composed = type;
    expr->fills = fills;
    expr->hash = keel_hash_mix(type, fills);
    expr->whole = take_in(expr, whole);
    keel_text text = {0};
    keel_text_add(&text, constructor_of(type));
    for (unsigned i = 0; i < keel_value_width(type); i++) {
        expr->parts[i] = take_in(expr, parts[i]);
        keel_text_add(&text, i ? ", " : "(");
        write_component(&text, expr, i);
    }
    keel_text_add(&text, ")");
    keep_text(expr, &text);
    return expr;
}

const char *keel_expr_text(const keel_expr *expr) { return expr->text; }

keel_location keel_expr_where(const keel_expr *expr) { return expr->where; }

uint64_t keel_expr_hash(const keel_expr *expr) { return expr->hash; }

const keel_expr_name *keel_expr_names(const keel_expr *expr, size_t *count) {
    *count = KEEL_MIN(expr->names.count, KEEL_MOST_READS);
    return expr->names.items;
}
