/* Values: their types, conversions and text, and how they go in and out of reflected memory. */
#ifndef KEEL_REFLECT_VALUE_H
#define KEEL_REFLECT_VALUE_H

#include <keel/reflect.h>

#include "base/text.h"

/* How many components a value of this type has: 0 for none, 1 for a bool, number, string or
 * node. Columns carry the bits of a node's handle as they do a number's. */
static inline unsigned keel_value_width(keel_value_type type) {
    static const unsigned char widths[] = {
        [KEEL_NONE] = 0, [KEEL_BOOL] = 1,  [KEEL_NUMBER] = 1, [KEEL_VEC2] = 2, [KEEL_VEC3] = 3,
        [KEEL_VEC4] = 4, [KEEL_COLOR] = 4, [KEEL_STRING] = 1, [KEEL_NODE] = 1};
    return widths[type];
}

/* Whether a value from a caller can be read at all: its type is one, and a string has text. */
static inline bool keel_value_is_sound(keel_value value) {
    return (unsigned)value.type <= KEEL_NODE && (value.type != KEEL_STRING || value.text);
}

/* As a message says it: "a number", "a vec3". */
const char *keel_value_type_name(keel_value_type type);

/* Whether `from` is accepted as `to`: the same type, a vec3 or vec4 as a colour, or with `fills`
 * a number as a vector. KEEL_NONE as `to` accepts any. */
bool keel_value_accepts(keel_value_type to, keel_value_type from, bool fills);

/* Converts in place, or returns false and changes nothing. */
bool keel_value_convert(keel_value *value, keel_value_type to, bool fills);

bool keel_value_is_finite(keel_value value);
uint64_t keel_value_hash(uint64_t hash, keel_value value);

/* Reads "#rrggbb" or "#rrggbbaa". */
bool keel_color_parse(const char *text, keel_value *color);

/* For people: `2.5`, `true`, `[0, 1, 0]`, `#ff8000`, and a string as it is. */
void keel_value_write(keel_text *text, keel_value value);

/* The type of value that a reflected type holds; an enum holds its word. KEEL_NONE for
 * keel_value, which holds any, and for structs and variants, which hold none. */
keel_value_type keel_type_holds(const keel_type *type);

static inline bool keel_type_is_leaf(const keel_type *type) {
    return type->form != KEEL_FORM_STRUCT && type->form != KEEL_FORM_VARIANT;
}

/* Checks that `value` suits a leaf of `field`: its type, its range, a whole number, an enum's
 * word. Converts it (an enum's word to the described spelling), or reports at `where`. */
bool keel_field_admit(const keel_field *field, keel_value *value, keel_location where,
                      keel_diag *diag);

/* The default of a leaf field. A string or keel_value with no default gives KEEL_NONE. */
keel_value keel_field_initial(const keel_field *field);

/* `at` is one leaf of `type`. A stored value has the type that the leaf holds; a number is
 * rounded and clamped to fit an integer, and a string is not copied. */
keel_value keel_leaf_load(const keel_type *type, const void *at);
void keel_leaf_store(const keel_type *type, void *at, keel_value value);

/* Finds a field, one of an embedded base too, and gives its offset from the start of `type`. */
const keel_field *keel_type_find(const keel_type *type, const char *name, size_t *offset);

/* Offers each of the type's field names. */
void keel_guess_field(keel_guess *guess, const keel_type *type);

/* The layout that every KEEL_LIST_OF (without `keys`) and KEEL_MAP_OF shares. */
typedef struct keel_items {
    void *items;
    size_t count;
    const char **keys;
} keel_items;

/* The size of one item of a list or map field. */
static inline size_t keel_item_size(const keel_field *field) {
    return field->indirect ? sizeof(void *) : field->type()->size;
}

/* Copies the list or map field at `at` out, or in. */
keel_items keel_items_load(const keel_field *field, const void *at);
void keel_items_store(const keel_field *field, void *at, keel_items items);

/* Whether it is a struct whose only field is a list of plain values. Such a struct may be written
 * as that list, which is how a map holds lists. */
static inline bool keel_type_is_one_list(const keel_type *type) {
    return type->field_count == 1 && type->fields[0].container == KEEL_CONTAINER_LIST &&
           keel_type_is_leaf(type->fields[0].type());
}

/* Finds the field that one value sets, where it is written in place of a struct. */
static inline bool keel_type_shorthand(const keel_type *type, keel_field *field) {
    for (size_t i = 0; keel_type_field(type, i, field); i++) {
        if (field->shorthand) return true;
    }
    return false;
}

#endif
