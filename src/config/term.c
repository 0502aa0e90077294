/* Expressions in configs: parsed once, bound to parameters, checked, and folded if they can be. */
#include "config/resolver.h"

#include "expr/program.h"

size_t keel_term_name_count(keel_term term) {
    size_t count = 0;
    if (term.expr) keel_expr_names(term.expr, &count);
    return count;
}

uint64_t keel_operand_meaning(const keel_operand *operand) {
    return keel_value_hash(keel_hash_mix(operand->meaning, operand->type), operand->value);
}

/* What is not written as an expression is the path of a node. */
const keel_expr *keel_parse_term(keel_pass *pass, keel_written text) {
    const keel_yaml_node *node = text.node;
    keel_map *parsed = &text.env->sheet->expressions;
    keel_expr *expr = keel_map_get(parsed, &node->text, sizeof node->text);
    if (expr) return expr;
    keel_location where = node->where;
    if (!node->alias) where.column += node->style == KEEL_YAML_PLAIN ? 1 : 2;
    expr = keel_is_expression(node)
               ? keel_expr_parse_at(node->text + 1, where, pass->diag)
               : keel_expr_path(keel_literal_text(node), node->where, pass->diag);
    if (expr) return keel_map_put(parsed, &node->text, sizeof node->text)->value = expr;
    pass->errors++;
    if (node->commented) {
        keel_report(pass->diag, KEEL_NOTE, node->where,
                    "YAML reads \" #\" as a comment; if that is part of the expression, put quotes "
                    "round it");
    }
    return NULL;
}

/* An expression's names, as its place decides them. */
typedef struct {
    keel_name_type *types;
    keel_value *values;
    bool constant;
    keel_location
        argument; /* Where the last of its parameters that has an argument was given it. */
} binding;

static bool is_only(const char *text, const char *name) {
    text += strspn(text, "= ");
    return keel_starts_with(text, name) && !text[strlen(name) + strspn(text + strlen(name), " \n")];
}

static binding bind_names(keel_instance *instance, keel_written text, keel_operand *operand) {
    keel_arena *scratch = &instance->pass->scratch;
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(operand->term.expr, &count);
    int *hops = keel_arena_alloc(scratch, count, sizeof *hops);
    binding bound = {keel_arena_alloc(scratch, count, sizeof *bound.types),
                     keel_arena_alloc(scratch, count, sizeof *bound.values), .constant = true};
    operand->term.hops = hops;
    operand->meaning = keel_expr_hash(operand->term.expr);
    for (size_t i = 0; i < count; i++) {
        const keel_frame *frame = NULL;
        bool is_plain = !names[i].scope && !keel_name_is_remote(&names[i]);
        keel_parameter *parameter =
            is_plain ? keel_find_visible(text.env, names[i].name, &frame) : NULL;
        if (is_plain) keel_record_name(instance->pass, text, names[i].name);
        keel_operand value = {0};
        if (parameter) value = *keel_parameter_value(instance, parameter);
        if (parameter && parameter->argument.node != parameter->fallback.node)
            bound.argument = parameter->argument.node->where;
        hops[i] = parameter ? (int)(instance->frame.depth - frame->depth) : KEEL_NOT_A_PARAMETER;
        bound.types[i] = (keel_name_type){.type = value.type, .unknown = value.type == KEEL_NONE};
        bound.values[i] = value.value;
        bound.constant &= value.value.type != KEEL_NONE;
        operand->meaning = keel_hash_mix(operand->meaning, keel_operand_meaning(&value));
        if (is_only(text.node->text, names[i].name)) operand->origin = value.origin;
    }
    return bound;
}

/* NaN and infinity are left for the scene to report, and a computed colour may pass 1. */
static bool fold(keel_pass *pass, const keel_field *field, const keel_compile_desc *desc,
                 const binding *bound, keel_location where, keel_operand *operand) {
    keel_value value = {0};
    if (!keel_expr_evaluate(operand->term.expr, desc, bound->values, &pass->scratch, &value,
                            pass->diag)) {
        return false;
    }
    if (!keel_value_is_finite(value)) return true;
    if (value.type != KEEL_COLOR && !keel_field_admit(field, &value, where, pass->diag)) {
        if (bound->argument.source)
            keel_report(pass->diag, KEEL_NOTE, bound->argument, "with this argument");
        return false;
    }
    operand->value = value;
    return true;
}

bool keel_read_term(keel_instance *instance, const keel_field *field, keel_written text,
                    keel_operand *operand) {
    keel_pass *pass = instance->pass;
    *operand = (keel_operand){.term.expr = keel_parse_term(pass, text)};
    if (!operand->term.expr) return false;
    binding bound = bind_names(instance, text, operand);
    keel_compile_desc desc = {.names = bound.types,
                              .want = keel_type_holds(field->type()),
                              .fills = field->fills,
                              .what = field->name,
                              .functions = pass->configs->functions};
    bool fits = keel_expr_check(operand->term.expr, &desc, &operand->type, pass->diag) &&
                (!bound.constant || fold(pass, field, &desc, &bound, text.node->where, operand));
    if (desc.want != KEEL_NONE) operand->type = desc.want;
    pass->errors += !fits;
    return fits;
}
