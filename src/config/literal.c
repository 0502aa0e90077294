/* Reading plain values. The field's type decides how a scalar reads. */
#include "config/resolver.h"

keel_field keel_value_field(const char *name, keel_value_type type) {
    static const keel_type *(*const types[])(void) = {
        [KEEL_NONE] = keel_type_of_keel_value,  [KEEL_BOOL] = keel_type_of_bool,
        [KEEL_NUMBER] = keel_type_of_double,    [KEEL_VEC2] = keel_type_of_keel_vec2,
        [KEEL_VEC3] = keel_type_of_keel_vec3,   [KEEL_VEC4] = keel_type_of_keel_vec4,
        [KEEL_COLOR] = keel_type_of_keel_color, [KEEL_STRING] = keel_type_of_string,
        [KEEL_NODE] = keel_type_of_keel_node};
    return (keel_field){.name = name, .type = types[type], .min = -DBL_MAX, .max = DBL_MAX};
}

keel_field keel_component_field(const keel_field *field) {
    keel_field component = keel_value_field(field->name, KEEL_NUMBER);
    bool color = field->type()->form == KEEL_FORM_COLOR;
    component.min = KEEL_MAX(field->min, color ? 0 : -FLT_MAX);
    component.max = KEEL_MIN(field->max, color ? 1 : FLT_MAX);
    return component;
}

static bool scan_whole(const char *text, double *number) {
    size_t size = keel_number_scan(text, number);
    return size && !text[size];
}

/* How a scalar reads where no field gives a type. */
static keel_value read_untyped(const keel_yaml_node *scalar) {
    const char *text = keel_literal_text(scalar);
    keel_value value = {.type = KEEL_NUMBER};
    if (keel_yaml_is_plain(scalar)) {
        if (scan_whole(text, &value.number)) return value;
        if (keel_same_folded(text, "true")) return keel_bool(true);
        if (keel_same_folded(text, "false")) return keel_bool(false);
    }
    return keel_color_parse(text, &value) ? value : keel_string(text);
}

static const char *form_hint(keel_value_type holds) {
    switch (holds) {
    case KEEL_BOOL: return "; write true or false";
    case KEEL_VEC2: return "; write it as [x, y]";
    case KEEL_VEC3: return "; write it as [x, y, z]";
    case KEEL_VEC4: return "; write it as [x, y, z, w]";
    case KEEL_COLOR: return "; write \"#rrggbb\", \"#rrggbbaa\" or [r, g, b]";
    case KEEL_NODE: return "; write its path, such as ../switch";
    default: return "";
    }
}

static const char *text_hint(const keel_field *field, const keel_yaml_node *scalar) {
    keel_value_type holds = keel_type_holds(field->type());
    keel_yaml_node unquoted = *scalar;
    unquoted.style = KEEL_YAML_PLAIN;
    if (!scalar->made && keel_value_accepts(holds, read_untyped(&unquoted).type, field->fills)) {
        return "; take off the quotes";
    }
    if (keel_is_expression(scalar)) return "; it cannot be an expression";
    if (holds == KEEL_NUMBER && strchr(scalar->text, ',') && !strchr(scalar->text, '(')) {
        return "; the decimal mark is \".\"";
    }
    return strpbrk(scalar->text, "(*+/") ? "; an expression starts with \"=\"" : form_hint(holds);
}

static bool read_scalar(const keel_field *field, const keel_yaml_node *scalar, keel_value *value,
                        keel_diag *diag) {
    keel_value_type holds = keel_type_holds(field->type());
    *value = holds == KEEL_STRING ? keel_string(keel_literal_text(scalar)) : read_untyped(scalar);
    if (keel_value_accepts(holds, value->type, field->fills)) return true;
    return KEEL_FAIL(diag, scalar->where, "\"%s\" takes %s, not \"%s\"%s", field->name,
                     keel_value_type_name(holds), scalar->text, text_hint(field, scalar));
}

keel_value_type keel_list_type(const keel_field *field, const keel_yaml_node *list,
                               keel_diag *diag) {
    keel_value_type holds = keel_type_holds(field->type());
    unsigned width = keel_value_width(holds);
    if (holds == KEEL_NONE && list->count >= 2 && list->count <= 4) {
        return (keel_value_type)(KEEL_VEC2 + list->count - 2);
    }
    if (width > 1 && (list->count == width || (holds == KEEL_COLOR && list->count == 3))) {
        return holds;
    }
    keel_report(diag, KEEL_ERROR, list->where, "\"%s\" takes %s, not a list of %u%s", field->name,
                holds ? keel_value_type_name(holds) : "one value, or two to four numbers",
                list->count, form_hint(holds));
    return KEEL_NONE;
}

static bool read_vector(const keel_field *field, const keel_yaml_node *list, keel_value *value,
                        keel_diag *diag) {
    *value = (keel_value){.type = keel_list_type(field, list, diag)};
    if (value->type == KEEL_NONE) return false;
    if (value->type == KEEL_COLOR) value->v[3] = 1;
    for (uint32_t i = 0; i < list->count; i++) {
        const keel_yaml_node *item = &list->items[i];
        if (keel_yaml_is_plain(item) && scan_whole(item->text, &value->v[i])) continue;
        keel_field component = keel_value_field(field->name, KEEL_NUMBER);
        return KEEL_FAIL(diag, item->where, "each component of \"%s\" takes a number%s",
                         field->name,
                         item->form == KEEL_YAML_SCALAR ? text_hint(&component, item) : "");
    }
    return true;
}

bool keel_read_literal(const keel_field *field, const keel_yaml_node *node, keel_value *value,
                       keel_diag *diag) {
    if (node->form == KEEL_YAML_MAP) {
        keel_value_type holds = keel_type_holds(field->type());
        return KEEL_FAIL(diag, node->where, "\"%s\" takes %s, not a mapping%s", field->name,
                         holds ? keel_value_type_name(holds) : "one value", form_hint(holds));
    }
    bool read = node->form == KEEL_YAML_LIST ? read_vector(field, node, value, diag)
                                             : read_scalar(field, node, value, diag);
    return read && keel_field_admit(field, value, node->where, diag);
}
