/* One walk over an expression checks it and, when given a graph, builds it. A mistake gives its
 * term the type that fits anywhere, so the walk goes on and finds the others. */
#include "base/diag.h"
#include "expr/builtins.h"
#include "expr/syntax.h"
#include "reflect/value.h"

typedef struct {
    const keel_compile_desc *desc;
    const keel_expr *expr;
    size_t first_name; /* Where the names of `expr` start among the composition's. */
    keel_graph *graph; /* NULL while only checking, and after a mistake. */
    bool failed;
    bool unused; /* It is in a fallback that is not needed. */
    keel_diag *diag;
} walker;

static keel_typed walk_term(walker *w, const keel_term *term);

static keel_typed give_up(walker *w) {
    w->failed = true;
    w->graph = NULL;
    return (keel_typed){0};
}

#define MISTAKE(w, where, ...) \
    (keel_report((w)->diag, KEEL_ERROR, (where), __VA_ARGS__), give_up(w))

static keel_location place_of(const walker *w, const keel_term *term) {
    return (keel_location){w->expr->where.source, w->expr->where.line, term->column};
}

static const keel_term *argument_of(const walker *w, const keel_term *term, unsigned index) {
    return &w->expr->terms.items[term->arguments[index]];
}

static const keel_name_type *name_type(const walker *w, unsigned index) {
    return &w->desc->names[w->first_name + index];
}

static keel_ref read_input(walker *w, unsigned name, unsigned component) {
    keel_vertex input = {.op = KEEL_OP_INPUT,
                         .detail.index = (w->first_name + name) * 4 + component};
    return keel_graph_add(w->graph, &input);
}

static keel_typed walk_value(walker *w, const keel_term *term) {
    keel_value value = term->value;
    keel_typed typed = {.type = value.type, .spelt = term->text != NULL};
    if (value.type == KEEL_NONE) return MISTAKE(w, place_of(w, term), "this has no value");
    if (!w->graph) return typed;
    if (typed.spelt) typed.spelling = keel_graph_text(w->graph, term->text);
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        typed.of[i] = value.type == KEEL_STRING ? keel_graph_text(w->graph, value.text)
                                                : keel_graph_number(w->graph, value.v[i]);
    }
    return typed;
}

static keel_typed unknown_name(walker *w, const keel_term *term) {
    const keel_expr_name *name = &w->expr->names.items[term->index];
    if (keel_name_is_remote(name)) {
        return MISTAKE(w, place_of(w, term),
                       "%s can be read only by the expressions of a project's files", name->name);
    }
    keel_guess guess = {.word = name->name, .best = name_type(w, term->index)->likely};
    if (!name->scope && !guess.best) {
        if (keel_builtin_find(name->name) || keel_functions_find(w->desc->functions, name->name)) {
            return MISTAKE(w, place_of(w, term), "\"%s\" is a function; call it as %s(...)",
                           name->name, name->name);
        }
        static const char *const constants[] = {"pi", "tau", "true", "false"};
        for (size_t i = 0; i < KEEL_COUNT(constants); i++) {
            if (keel_same_folded(name->name, constants[i])) guess.best = constants[i];
        }
    }
    return MISTAKE(w, place_of(w, term), "unknown name \"%s%s%s\"%s",
                   name->scope ? name->scope : "", name->scope ? ":" : "", name->name,
                   keel_guess_hint(&guess));
}

static keel_typed walk_name(walker *w, const keel_term *term) {
    const keel_name_type *name = name_type(w, term->index);
    if (name->unknown && !w->graph)
        return (keel_typed){.type = w->expr->names.items[term->index].path ? KEEL_NODE : KEEL_NONE};
    if (name->type == KEEL_NONE && name->absent) return w->unused ? (keel_typed){0} : give_up(w);
    if (name->type == KEEL_NONE) return unknown_name(w, term);
    keel_typed typed = {.type = name->type};
    for (unsigned i = 0; w->graph && i < keel_value_width(name->type); i++) {
        typed.of[i] = read_input(w, term->index, i);
    }
    return typed;
}

static bool is_missing(const walker *w, const keel_term *term);

static keel_typed walk_member(walker *w, const keel_term *term) {
    const keel_term *owner = argument_of(w, term, 0);
    const keel_expr_name *name = &w->expr->names.items[owner->index];
    if (is_missing(w, owner) && !keel_name_is_remote(name) && !name_type(w, owner->index)->likely) {
        return MISTAKE(w, place_of(w, owner),
                       "unknown name \"%s\"; another node is written node('path'), and a scope's "
                       "symbol is written scope:name",
                       name->name);
    }
    keel_value_type type = walk_term(w, owner).type;
    if (is_missing(w, owner)) return (keel_typed){0};
    if (type == KEEL_NODE || type == KEEL_NONE) return walk_name(w, term);
    if (keel_value_width(type) > 1) {
        keel_refuse_component(term->text, place_of(w, term), w->diag);
        return give_up(w);
    }
    return MISTAKE(w, place_of(w, term), "\"%s\" is %s, not a node, so it has no \"%s\"%s",
                   name->name, keel_value_type_name(type), term->text,
                   type == KEEL_STRING ? "; write its value as = node('path')" : "");
}

static keel_typed walk_component(walker *w, const keel_term *term) {
    keel_typed whole = walk_term(w, argument_of(w, term, 0));
    unsigned width = keel_value_width(whole.type);
    if (whole.type == KEEL_NONE || (width > 1 && term->index < width)) {
        return (keel_typed){.type = KEEL_NUMBER, .of = {whole.of[term->index]}};
    }
    const char *has = width == 2 ? "; it has x and y" : width == 3 ? "; it has x, y and z" : "";
    if (whole.type == KEEL_NODE) has = "; its position has x, y and z";
    return MISTAKE(w, place_of(w, term), "%s has no component \"%s\"%s",
                   keel_value_type_name(whole.type), term->text, has);
}

/* Whether a term needs a name that does not exist. */
static bool is_missing(const walker *w, const keel_term *term) {
    if (term->kind == KEEL_TERM_MEMBER) {
        /* What is no node has no members, which is a mistake that no fallback should hide. */
        const keel_term *owner = argument_of(w, term, 0);
        keel_value_type type = name_type(w, owner->index)->type;
        if (is_missing(w, owner)) return true;
        if (type != KEEL_NODE && type != KEEL_NONE) return false;
    }
    if (term->kind == KEEL_TERM_NAME || term->kind == KEEL_TERM_MEMBER) {
        const keel_name_type *name = name_type(w, term->index);
        return name->type == KEEL_NONE && !name->unknown;
    }
    unsigned missing = 0;
    for (unsigned i = 0; i < term->argument_count; i++) {
        missing += is_missing(w, argument_of(w, term, i));
    }
    return missing >= (term->kind == KEEL_TERM_FALLBACK ? 2U : 1U);
}

/* A node that is gone is a handle of zero, which only the running program sees. */
static keel_typed either_node(walker *w, keel_typed node, const keel_term *fallback) {
    keel_typed other = walk_term(w, fallback);
    if (!keel_typed_fits(&other, KEEL_NODE, false)) {
        return MISTAKE(w, place_of(w, fallback), "the fallback for a node is a node, not %s",
                       keel_value_type_name(other.type));
    }
    if (w->graph) node.of[0] = keel_graph_select(w->graph, node.of[0], node.of[0], other.of[0]);
    return node;
}

/* An unused fallback is checked too, unless an outer `??` allows its names to be missing. */
static keel_typed walk_fallback(walker *w, const keel_term *term) {
    const keel_term *wanted = argument_of(w, term, 0), *fallback = argument_of(w, term, 1);
    if (is_missing(w, wanted)) return walk_term(w, fallback);
    keel_typed typed = walk_term(w, wanted);
    if (typed.type == KEEL_NODE && !is_missing(w, fallback)) return either_node(w, typed, fallback);
    if (term->guarded && is_missing(w, fallback)) return typed;
    walker aside = *w;
    aside.graph = NULL;
    aside.unused = true;
    walk_term(&aside, fallback);
    if (aside.failed) give_up(w);
    return typed;
}

static bool find_seed(walker *w, const keel_term *term, keel_ref *seed) {
    const keel_name_type *name = name_type(w, term->index);
    if (name->type != KEEL_NONE && name->type != KEEL_NUMBER) {
        return KEEL_FAIL(w->diag, place_of(w, term), "\"%s\" needs \"seed\" to be a number, not %s",
                         term->text, keel_value_type_name(name->type));
    }
    if (w->graph)
        *seed = name->type ? read_input(w, term->index, 0) : keel_graph_number(w->graph, 0);
    return true;
}

static keel_typed walk_builtin(walker *w, const keel_term *term) {
    keel_use use = {
        .builtin = term->builtin, .count = term->argument_count, .where = place_of(w, term)};
    for (unsigned i = 0; i < use.count; i++) {
        use.arguments[i] = walk_term(w, argument_of(w, term, i));
        use.places[i] = place_of(w, argument_of(w, term, i));
    }
    use.graph = w->graph;
    if (!keel_use_check(&use, w->diag)) return give_up(w);
    if (use.builtin->seeded && !find_seed(w, term, &use.seed)) return give_up(w);
    keel_typed typed = w->graph ? keel_use_lower(&use) : (keel_typed){.type = use.type};
    typed.spelt = use.builtin->takes == KEEL_TAKES_BRANCHES && use.arguments[1].spelt &&
                  use.arguments[2].spelt;
    return typed;
}

static keel_typed unknown_function(walker *w, const keel_term *term) {
    static const char *const elsewhere[][2] = {
        {"lerp", "mix"},   {"rand", "random"}, {"ln", "log"},
        {"atan", "atan2"}, {"int", "floor"},   {"frac", "fract"},
        {"string", "str"}, {"color", "rgb"},   {"noise1", "noise"}};
    keel_guess guess = {.word = term->text};
    keel_guess_builtin(&guess);
    keel_guess_function(&guess, w->desc->functions);
    for (size_t i = 0; i < KEEL_COUNT(elsewhere); i++) {
        if (keel_same(term->text, elsewhere[i][0])) guess.best = elsewhere[i][1];
    }
    return MISTAKE(w, place_of(w, term), "unknown function \"%s\"%s", term->text,
                   keel_guess_hint(&guess));
}

static keel_typed walk_call(walker *w, const keel_term *term) {
    const keel_function_desc *function = keel_functions_find(w->desc->functions, term->text);
    if (!function) return unknown_function(w, term);
    unsigned count = 0;
    while (count < KEEL_MAX_FUNCTION_ARGUMENTS && function->arguments[count]) count++;
    if (!keel_check_argument_count(term->text, term->argument_count, count, count,
                                   place_of(w, term), w->diag)) {
        return give_up(w);
    }
    keel_vertex call = {.op = KEEL_OP_CALL, .detail.function = function};
    for (unsigned i = 0; i < count; i++) {
        keel_value_type type = function->arguments[i];
        keel_typed given = walk_term(w, argument_of(w, term, i));
        if (!keel_typed_fits(&given, type, false)) {
            given =
                MISTAKE(w, place_of(w, argument_of(w, term, i)), "\"%s\" needs %s, not %s",
                        term->text, keel_value_type_name(type), keel_value_type_name(given.type));
        }
        given = keel_typed_convert(w->graph, given, type);
        for (unsigned k = 0; k < keel_value_width(type); k++) {
            call.operands[call.operand_count++] = given.of[k];
        }
    }
    keel_typed result = {.type = function->result};
    for (unsigned i = 0; w->graph && i < keel_value_width(result.type); i++) {
        keel_vertex part = {.op = KEEL_OP_PART,
                            .detail.index = i,
                            .operand_count = 1,
                            .operands = {keel_graph_add(w->graph, &call)}};
        result.of[i] = keel_graph_add(w->graph, &part);
    }
    return result;
}

static keel_typed walk_term(walker *w, const keel_term *term) {
    static keel_typed (*const walks[])(walker *, const keel_term *) = {
        [KEEL_TERM_VALUE] = walk_value,         [KEEL_TERM_NAME] = walk_name,
        [KEEL_TERM_COMPONENT] = walk_component, [KEEL_TERM_FALLBACK] = walk_fallback,
        [KEEL_TERM_BUILTIN] = walk_builtin,     [KEEL_TERM_CALL] = walk_call,
        [KEEL_TERM_MEMBER] = walk_member};
    return walks[term->kind](w, term);
}

static keel_typed walk_expr(walker *w, const keel_expr *expr, keel_value_type want, bool fills);

static keel_typed walk_composition(walker *w, const keel_expr *expr) {
    keel_typed typed = {0};
    if (expr->whole) typed = walk_expr(w, expr->whole, expr->composed, expr->fills);
    for (unsigned i = 0; i < 4; i++) {
        if (expr->parts[i]) typed.of[i] = walk_expr(w, expr->parts[i], KEEL_NUMBER, false).of[0];
    }
    typed.type = expr->composed;
    typed.spelt = false;
    return typed;
}

static keel_typed wrong_result(walker *w, const keel_expr *expr, keel_value_type want,
                               keel_value_type given) {
    const char *what = w->desc->what, *advice = "";
    if (want == KEEL_STRING) advice = "; turn it into one with str(...)";
    if (want == KEEL_BOOL && given == KEEL_NUMBER) advice = "; compare it, as in x != 0";
    if (want == KEEL_VEC3 && given == KEEL_NUMBER) advice = "; write vec3(x, y, z)";
    if (want == KEEL_NODE && given == KEEL_STRING) advice = "; write node('path')";
    if (want == KEEL_VEC3 && given == KEEL_NODE) advice = "; add .world_position";
    bool part = want == KEEL_NUMBER && keel_value_width(w->desc->want) > 1;
    if (!what) {
        return MISTAKE(w, expr->where, "expected %s, but this expression gives %s%s",
                       keel_value_type_name(want), keel_value_type_name(given), advice);
    }
    return MISTAKE(w, expr->where, "%s\"%s\" needs %s, but this expression gives %s%s",
                   part ? "a component of " : "", what, keel_value_type_name(want),
                   keel_value_type_name(given), advice);
}

static keel_typed walk_expr(walker *w, const keel_expr *expr, keel_value_type want, bool fills) {
    keel_typed typed;
    if (expr->composed) {
        typed = walk_composition(w, expr);
    } else {
        w->expr = expr;
        typed = walk_term(w, &KEEL_LAST(expr->terms));
        w->first_name += expr->names.count;
    }
    if (!keel_typed_fits(&typed, want, fills)) return wrong_result(w, expr, want, typed.type);
    return keel_typed_convert(w->graph, typed, want);
}

static bool walk(const keel_expr *expr, const keel_compile_desc *desc, keel_graph *graph,
                 keel_typed *result, keel_diag *diag) {
    if (expr->names.count > KEEL_MOST_READS) {
        return KEEL_FAIL(diag, expr->where,
                         "the components of a value may read %d names at most; move some into "
                         "symbols",
                         KEEL_MOST_READS);
    }
    walker w = {.desc = desc, .graph = graph, .diag = diag};
    *result = walk_expr(&w, expr, desc->want, desc->fills);
    return !w.failed;
}

bool keel_expr_check(const keel_expr *expr, const keel_compile_desc *desc, keel_value_type *type,
                     keel_diag *diag) {
    keel_typed result = {0};
    bool sound = walk(expr, desc, NULL, &result, diag);
    if (type) *type = sound ? result.type : KEEL_NONE;
    return sound;
}

keel_program *keel_expr_compile(const keel_expr *expr, const keel_compile_desc *desc,
                                keel_diag *diag) {
    keel_graph graph = {.kernels = KEEL_PICK_KERNELS(keel_expr_kernels)};
    keel_typed result = {0};
    bool sound = walk(expr, desc, &graph, &result, diag);
    keel_program *program = sound ? keel_graph_schedule(&graph, &result, desc->functions) : NULL;
    keel_graph_free(&graph);
    return program;
}
