/* Writing a leaf field whole or by component, and joining the pieces. */
#include "config/resolver.h"

#include "expr/program.h"

static bool read_file(keel_instance *instance, const keel_field *field, keel_written path,
                      keel_operand *operand) {
    if (!keel_is_text(instance->pass, path, field->name)) return false;
    keel_written picked = keel_decide(instance, path, field->name);
    if (!picked.node) return keel_read_term(instance, field, path, operand);
    const char *normal = keel_follow_file(instance->pass, picked);
    *operand = (keel_operand){.value = keel_string(normal), .type = KEEL_STRING};
    return normal != NULL;
}

/* Nodes share a config such as a model, so one that computes a word in it gets another config. */
static bool picks_a_word(const keel_instance *instance, const keel_field *field,
                         const keel_operand *operand) {
    const keel_kind *kind = instance->request->kind;
    return field->type()->form == KEEL_FORM_ENUM && operand->value.type == KEEL_NONE &&
           !kind->placed && !kind->fields_only;
}

static bool read_operand(keel_instance *instance, const keel_field *field, keel_written value,
                         keel_operand *operand) {
    if (field->file && field->type()->form == KEEL_FORM_STRING) {
        return read_file(instance, field, value, operand);
    }
    bool is_path = field->type()->form == KEEL_FORM_NODE && value.node->form == KEEL_YAML_SCALAR;
    if (is_path) return keel_read_term(instance, field, value, operand);
    if (keel_is_expression(value.node)) {
        if (!keel_read_term(instance, field, value, operand)) return false;
        if (!picks_a_word(instance, field, operand)) return true;
        value = keel_decide(instance, value, field->name);
        if (!value.node) return true;
    }
    *operand = (keel_operand){.origin = value};
    if (!keel_read_literal(field, value.node, &operand->value, instance->pass->diag)) {
        instance->pass->errors++;
        return false;
    }
    operand->type = operand->value.type;
    return true;
}

static void write_part(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                       unsigned index, keel_written value) {
    keel_field component = keel_component_field(field);
    /* A colour that is computed may be brighter than one that is written. */
    if (value.node->computed && field->type()->form == KEEL_FORM_COLOR) {
        component = keel_value_field(field->name, KEEL_NUMBER);
    }
    keel_operand *part = KEEL_SCRATCH(instance->pass, keel_operand);
    if (keel_is_usable(instance->pass, value, field->name) &&
        read_operand(instance, &component, value, part)) {
        leaf->parts[index] = part;
    }
}

static void write_list(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                       keel_written list) {
    for (uint32_t i = 0; i < list.node->count; i++) {
        keel_written item = {&list.node->items[i], list.env};
        if (!keel_is_usable(instance->pass, item, field->name)) return;
    }
    keel_value_type type = keel_list_type(field, list.node, instance->pass->diag);
    if (type == KEEL_NONE) {
        instance->pass->errors++;
        return;
    }
    *leaf =
        (keel_leaf){.whole = {.value = {type, .v = {0, 0, 0, type == KEEL_COLOR}}, .type = type}};
    for (uint32_t i = 0; i < list.node->count; i++) {
        write_part(instance, field, leaf, i, (keel_written){&list.node->items[i], list.env});
    }
}

static keel_value_type type_of(const keel_field *field, const keel_leaf *leaf) {
    keel_value_type holds = keel_type_holds(field->type());
    return holds != KEEL_NONE ? holds : leaf->whole.type;
}

void keel_leaf_write_component(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                               keel_step step, keel_location where, keel_written value) {
    keel_value_type type = type_of(field, leaf);
    int index = keel_step_component(step, keel_value_width(type));
    if (index >= 0) {
        if (value.node) write_part(instance, field, leaf, (unsigned)index, value);
    } else if (type == KEEL_NONE) {
        if (instance->blind) return;
        KEEL_REFUSE(instance->pass, where,
                    "\"%s\" is not known to be a vector or colour, so it has no components",
                    field->name);
    } else {
        const char *name =
            step.key ? step.key : keel_arena_format(&instance->pass->scratch, "[%zu]", step.index);
        KEEL_REFUSE(instance->pass, where, "\"%s\" is %s, which has no component \"%s\"",
                    field->name, keel_value_type_name(type), name);
    }
}

void keel_leaf_write(keel_instance *instance, const keel_field *field, keel_leaf *leaf,
                     keel_written value) {
    const keel_yaml_node *node = value.node;
    keel_operand whole;
    if (node->form == KEEL_YAML_LIST && node->computed) {
        write_list(instance, field, leaf, value);
    } else if (node->form == KEEL_YAML_MAP && keel_value_width(type_of(field, leaf)) > 1) {
        for (size_t n = 0; n < node->count; n++) {
            const keel_yaml_pair *pair = &node->pairs[n];
            keel_leaf_write_component(instance, field, leaf, (keel_step){.key = pair->key.text},
                                      pair->key.where, (keel_written){&pair->value, value.env});
        }
    } else if (read_operand(instance, field, value, &whole)) {
        *leaf = (keel_leaf){.whole = whole};
    }
}

static const keel_expr *as_expression(keel_pass *pass, const keel_operand *operand,
                                      keel_location where) {
    if (!operand || operand->term.expr) return operand ? operand->term.expr : NULL;
    const keel_expr *constant = keel_expr_constant(operand->value, where);
    keel_hold(pass, constant);
    return constant;
}

/* `pieces` are the whole and then the four components; each may be NULL. */
static void compose(keel_instance *instance, const keel_field *field,
                    const keel_operand *const pieces[5], keel_location where,
                    keel_operand *joined) {
    keel_pass *pass = instance->pass;
    const keel_expr *expressions[5];
    size_t count = 0;
    for (size_t i = 0; i < 5; i++) {
        expressions[i] = as_expression(pass, pieces[i], where);
        count += pieces[i] ? keel_term_name_count(pieces[i]->term) : 0;
    }
    int *hops = keel_arena_alloc(&pass->scratch, count, sizeof *hops), *next = hops;
    for (size_t i = 0; i < 5; i++) {
        size_t names = pieces[i] ? keel_term_name_count(pieces[i]->term) : 0;
        for (size_t k = 0; k < names; k++) *next++ = pieces[i]->term.hops[k];
        joined->meaning =
            keel_hash_mix(joined->meaning, pieces[i] ? keel_operand_meaning(pieces[i]) : 0);
    }
    joined->term.hops = hops;
    joined->term.expr =
        keel_expr_compose(joined->type, expressions[0], field->fills, expressions + 1, where);
    keel_hold(pass, joined->term.expr);
}

keel_operand keel_leaf_join(keel_instance *instance, const keel_field *field, const keel_leaf *leaf,
                            keel_location where) {
    const keel_operand *const *parts = leaf->parts;
    if (!parts[0] && !parts[1] && !parts[2] && !parts[3]) return leaf->whole;
    keel_operand whole = leaf->whole, joined = {.type = type_of(field, leaf)};
    if (!whole.term.expr && whole.value.type == KEEL_NONE) whole.value = keel_field_initial(field);

    const keel_operand *pieces[5] = {NULL, parts[0], parts[1], parts[2], parts[3]};
    bool known = true, computed = false;
    for (unsigned i = 0; i < keel_value_width(joined.type); i++) {
        const keel_operand *from = parts[i] ? parts[i] : (pieces[0] = &whole);
        joined.value.v[i] = from->value.v[parts[i] ? 0 : i];
        known &= from->value.type != KEEL_NONE;
        computed |= from->term.expr != NULL;
    }
    joined.value = known ? joined.value : (keel_value){0};
    joined.value.type = known ? joined.type : KEEL_NONE;
    if (computed) compose(instance, field, pieces, where, &joined);
    return joined;
}
