/* The built-in types, and finding a struct's fields and defaults. */
#include "base/diag.h"
#include "reflect/value.h"

#define BUILT_IN(suffix, T, type_form)                                 \
    const keel_type *keel_type_of_##suffix(void) {                     \
        static const keel_type type = {.name = #suffix,                \
                                       .form = (type_form),            \
                                       .size = sizeof(T),              \
                                       .alignment = _Alignof(T),       \
                                       .self = keel_type_of_##suffix}; \
        return &type;                                                  \
    }                                                                  \
    struct keel_type

BUILT_IN(bool, bool, KEEL_FORM_BOOL);
BUILT_IN(int8_t, int8_t, KEEL_FORM_SIGNED);
BUILT_IN(uint8_t, uint8_t, KEEL_FORM_UNSIGNED);
BUILT_IN(int16_t, int16_t, KEEL_FORM_SIGNED);
BUILT_IN(uint16_t, uint16_t, KEEL_FORM_UNSIGNED);
BUILT_IN(int32_t, int32_t, KEEL_FORM_SIGNED);
BUILT_IN(uint32_t, uint32_t, KEEL_FORM_UNSIGNED);
BUILT_IN(long, long, KEEL_FORM_SIGNED);
BUILT_IN(ulong, unsigned long, KEEL_FORM_UNSIGNED);
BUILT_IN(int64_t, int64_t, KEEL_FORM_SIGNED);
BUILT_IN(uint64_t, uint64_t, KEEL_FORM_UNSIGNED);
BUILT_IN(float, float, KEEL_FORM_REAL);
BUILT_IN(double, double, KEEL_FORM_REAL);
BUILT_IN(string, const char *, KEEL_FORM_STRING);
BUILT_IN(keel_vec2, keel_vec2, KEEL_FORM_VECTOR);
BUILT_IN(keel_vec3, keel_vec3, KEEL_FORM_VECTOR);
BUILT_IN(keel_vec4, keel_vec4, KEEL_FORM_VECTOR);
BUILT_IN(keel_color, keel_color, KEEL_FORM_COLOR);
BUILT_IN(keel_node, keel_scope, KEEL_FORM_NODE);
BUILT_IN(keel_value, keel_value, KEEL_FORM_VALUE);
BUILT_IN(keel_variant, keel_variant, KEEL_FORM_VARIANT);

/* Counts `index` down past the fields it skips. */
static const keel_field *nth_field(const keel_type *type, size_t *index, size_t *offset) {
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i], *found = NULL;
        if (!field->name) {
            found = nth_field(field->type(), index, offset);
        } else if (!field->injected && !field->state && (*index)-- == 0) {
            found = field;
        }
        if (!found) continue;
        *offset += field->offset;
        return found;
    }
    return NULL;
}

bool keel_type_field(const keel_type *type, size_t index, keel_field *field) {
    if (!KEEL_GIVEN(KEEL_STDERR, type, "type")) return false;
    size_t offset = 0;
    const keel_field *found = nth_field(type, &index, &offset);
    if (!found || !field) return found != NULL;
    *field = *found;
    field->offset = offset;
    return true;
}

const keel_field *keel_type_find(const keel_type *type, const char *name, size_t *offset) {
    /* A struct's own field hides one of its base. */
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (!field->name || *field->name != *name || strcmp(field->name, name) != 0) continue;
        if (field->injected || field->state) return NULL;
        *offset = field->offset;
        return field;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *base = &type->fields[i];
        const keel_field *found = base->name ? NULL : keel_type_find(base->type(), name, offset);
        if (!found) continue;
        *offset += base->offset;
        return found;
    }
    return NULL;
}

void keel_guess_field(keel_guess *guess, const keel_type *type) {
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) keel_guess_offer(guess, field.name);
}

static keel_value parse_initial(const char *text, keel_value_type holds) {
    keel_value value = {.type = holds, .v = {0, 0, 0, holds == KEEL_COLOR}};
    if (holds == KEEL_STRING || holds == KEEL_NONE) return keel_string(text);
    if (holds == KEEL_BOOL) return keel_bool(keel_same_folded(text, "true"));
    if (holds == KEEL_COLOR && keel_color_parse(text, &value)) return value;
    for (unsigned i = 0; i < keel_value_width(holds); i++) {
        text += strspn(text, "[, ");
        text += keel_number_scan(text, &value.v[i]);
    }
    return value;
}

keel_value keel_field_initial(const keel_field *field) {
    const keel_type *type = field->type();
    keel_value value = {.type = keel_type_holds(type)};
    if (value.type == KEEL_NODE) return value;
    if (field->initial_text) return parse_initial(field->initial_text, value.type);
    if (type->form == KEEL_FORM_ENUM) {
        bool named = field->initial >= 0 && field->initial < (double)type->word_count;
        return keel_string(type->words[named ? (size_t)field->initial : 0]);
    }
    if (value.type == KEEL_STRING) return (keel_value){0};
    for (unsigned i = 0; i < keel_value_width(value.type); i++) value.v[i] = field->initial;
    if (value.type == KEEL_COLOR) value.v[3] = 1;
    return value;
}

void keel_type_init(const keel_type *type, void *object) {
    if (!KEEL_GIVEN(KEEL_STDERR, type && object, "type or object")) return;
    memset(object, 0, type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->container != KEEL_CONTAINER_NONE || field->indirect) continue;
        const keel_type *inner = field->type();
        void *at = (char *)object + field->offset;
        if (inner->form == KEEL_FORM_STRUCT) {
            keel_type_init(inner, at);
        } else if (keel_type_is_leaf(inner)) {
            keel_leaf_store(inner, at, keel_field_initial(field));
        }
    }
}

static size_t holder_size(const keel_field *field) {
    return field->container == KEEL_CONTAINER_MAP ? sizeof(keel_items) : offsetof(keel_items, keys);
}

keel_items keel_items_load(const keel_field *field, const void *at) {
    keel_items items = {0};
    memcpy(&items, at, holder_size(field));
    return items;
}

void keel_items_store(const keel_field *field, void *at, keel_items items) {
    memcpy(at, &items, holder_size(field));
}
