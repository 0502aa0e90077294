/* Moving values in and out of the leaves of reflected structs, and checking that they fit. */
#include "reflect/value.h"

#include "base/diag.h"
#include "reflect/integer.h"

#include <math.h>

enum { MOST_WORDS_BESIDE_A_GUESS = 10 };

keel_value_type keel_type_holds(const keel_type *type) {
    switch (type->form) {
    case KEEL_FORM_BOOL: return KEEL_BOOL;
    case KEEL_FORM_SIGNED:
    case KEEL_FORM_UNSIGNED:
    case KEEL_FORM_REAL: return KEEL_NUMBER;
    case KEEL_FORM_STRING:
    case KEEL_FORM_ENUM: return KEEL_STRING;
    case KEEL_FORM_COLOR: return KEEL_COLOR;
    case KEEL_FORM_NODE: return KEEL_NODE;
    case KEEL_FORM_VECTOR: return (keel_value_type)(KEEL_VEC2 + type->size / sizeof(float) - 2);
    default: return KEEL_NONE;
    }
}

/* The largest number that the C type holds and a double counts up to exactly. */
static double largest(const keel_type *type) {
    if (!keel_type_is_integer(type)) {
        return type->form == KEEL_FORM_REAL && type->size == sizeof(double) ? DBL_MAX : FLT_MAX;
    }
    int bits = (int)type->size * 8 - (type->form == KEEL_FORM_SIGNED);
    return ldexp(1, bits < DBL_MANT_DIG ? bits : DBL_MANT_DIG) - 1;
}

static double smallest(const keel_type *type) {
    return type->form == KEEL_FORM_UNSIGNED ? 0 : -largest(type) - keel_type_is_integer(type);
}

static double load_integer(const keel_type *type, const void *at) {
    bool plain = type->form == KEEL_FORM_UNSIGNED;
    switch (type->size) {
    case 1: return plain ? (double)*(const uint8_t *)at : (double)*(const int8_t *)at;
    case 2: return plain ? (double)*(const uint16_t *)at : (double)*(const int16_t *)at;
    case 4: return plain ? (double)*(const uint32_t *)at : (double)*(const int32_t *)at;
    default: return plain ? (double)*(const uint64_t *)at : (double)*(const int64_t *)at;
    }
}

static int find_word(const keel_type *type, const char *word) {
    for (size_t i = 0; i < type->word_count; i++) {
        if (keel_same_folded(type->words[i], word)) return (int)i;
    }
    return -1;
}

static keel_value load_word(const keel_type *type, const void *at) {
    double index = load_integer(type, at);
    bool named = index >= 0 && index < (double)type->word_count;
    return keel_string(named ? type->words[(size_t)index] : NULL);
}

keel_value keel_leaf_load(const keel_type *type, const void *at) {
    keel_value value = {.type = keel_type_holds(type)};
    if (type->form == KEEL_FORM_BOOL) return keel_bool(*(const bool *)at);
    if (type->form == KEEL_FORM_STRING) return keel_string(*(const char *const *)at);
    if (type->form == KEEL_FORM_ENUM) return load_word(type, at);
    if (type->form == KEEL_FORM_NODE) return keel_node_value(*(const keel_scope *)at);
    if (type->form == KEEL_FORM_VALUE) return *(const keel_value *)at;
    if (keel_type_is_integer(type)) return keel_number(load_integer(type, at));
    if (type == keel_type_of_double()) return keel_number(*(const double *)at);
    for (unsigned i = 0; i < keel_value_width(value.type); i++) value.v[i] = ((const float *)at)[i];
    return value;
}

void keel_leaf_store(const keel_type *type, void *at, keel_value value) {
    if (type->form == KEEL_FORM_BOOL) {
        *(bool *)at = value.number != 0;
    } else if (type->form == KEEL_FORM_STRING) {
        *(const char **)at = value.type == KEEL_STRING ? value.text : NULL;
    } else if (type->form == KEEL_FORM_ENUM) {
        int index = find_word(type, value.text);
        if (index >= 0) keel_integer_store(at, type->size, (uint64_t)index);
    } else if (type->form == KEEL_FORM_NODE) {
        *(keel_scope *)at = value.node;
    } else if (type->form == KEEL_FORM_VALUE) {
        *(keel_value *)at = value;
    } else if (keel_type_is_integer(type)) {
        keel_integer_store(
            at, type->size,
            (uint64_t)llround(fmin(fmax(value.number, smallest(type)), largest(type))));
    } else if (type == keel_type_of_double()) {
        *(double *)at = value.number;
    } else {
        for (size_t i = 0; i < type->size / sizeof(float); i++)
            ((float *)at)[i] = (float)value.v[i];
    }
}

static bool admit_word(const keel_field *field, keel_value *value, keel_location where,
                       keel_diag *diag) {
    const keel_type *type = field->type();
    int index = find_word(type, value->text);
    if (index >= 0) {
        value->text = type->words[index];
        return true;
    }
    keel_guess guess = {.word = value->text};
    keel_text words = {0};
    for (size_t i = 0; i < type->word_count; i++) {
        keel_guess_offer(&guess, type->words[i]);
        const char *joint = i + 1 == type->word_count ? " or " : ", ";
        keel_text_format(&words, "%s%s", i ? joint : "", type->words[i]);
    }
    bool many = type->word_count > MOST_WORDS_BESIDE_A_GUESS;
    for (size_t i = 0; many && !guess.best && *value->text && i < type->word_count; i++) {
        if (strstr(type->words[i], value->text)) guess.best = type->words[i];
    }
    if (many && guess.best) {
        keel_report(diag, KEEL_ERROR, where, "\"%s\" cannot be \"%s\"%s", field->name, value->text,
                    keel_guess_hint(&guess));
    } else {
        keel_report(diag, KEEL_ERROR, where, "\"%s\" is %s, not \"%s\"%s", field->name,
                    keel_text_get(&words), value->text, keel_guess_hint(&guess));
    }
    keel_text_free(&words);
    return false;
}

static bool admit_number(const keel_field *field, double number, keel_location where,
                         keel_diag *diag) {
    const keel_type *type = field->type();
    bool color = type->form == KEEL_FORM_COLOR;
    double low = fmax(field->min, color ? 0 : smallest(type));
    double high = fmin(field->max, color ? 1 : largest(type));
    if (!(number >= low && number <= high)) {
        return KEEL_FAIL(
            diag, where, "\"%s\" must be at %s %s, not %s%s", field->name,
            number < low ? "least" : "most", keel_number_text(number < low ? low : high).text,
            keel_number_text(number).text, color ? "; a colour's numbers go from 0 to 1" : "");
    }
    if (keel_type_is_integer(type) && number != floor(number)) {
        return KEEL_FAIL(diag, where, "\"%s\" must be a whole number, not %s", field->name,
                         keel_number_text(number).text);
    }
    return true;
}

bool keel_field_admit(const keel_field *field, keel_value *value, keel_location where,
                      keel_diag *diag) {
    const keel_type *type = field->type();
    keel_value_type holds = keel_type_holds(type);
    if (!keel_value_convert(value, holds, field->fills)) {
        return KEEL_FAIL(diag, where, "\"%s\" takes %s, not %s", field->name,
                         keel_value_type_name(holds), keel_value_type_name(value->type));
    }
    if (!keel_value_is_finite(*value)) {
        return KEEL_FAIL(diag, where, "\"%s\" cannot be NaN or infinite", field->name);
    }
    if (type->form == KEEL_FORM_ENUM) return admit_word(field, value, where, diag);
    if (holds == KEEL_STRING || holds == KEEL_BOOL || holds == KEEL_NODE) return true;
    for (unsigned i = 0; i < keel_value_width(holds); i++) {
        if (!admit_number(field, value->v[i], where, diag)) return false;
    }
    return true;
}
