/* The leaves of reflected structs, with all their bits, and what becomes of one whose type has
 * changed. */
#include "reflect/integer.h"
#include "reflect/value.h"
#include "snapshot/object.h"

#include <math.h>

static uint64_t load_bits(const void *at, size_t size) {
    switch (size) {
    case 1: return *(const uint8_t *)at;
    case 2: return *(const uint16_t *)at;
    case 4: return *(const uint32_t *)at;
    default: return *(const uint64_t *)at;
    }
}

static keel_datum *put_whole(keel_datum *parent, const char *name, const keel_type *type,
                             const void *at) {
    uint64_t bits = load_bits(at, type->size), sign = (uint64_t)1 << (8 * type->size - 1);
    if (type->form == KEEL_FORM_UNSIGNED) return keel_put_unsigned(parent, name, bits);
    if (type->form == KEEL_FORM_ENUM && bits < type->word_count)
        return keel_put_text(parent, name, type->words[bits]);
    return keel_put_signed(parent, name, (int64_t)((bits ^ sign) - sign));
}

keel_datum *keel_put_leaf(keel_datum *parent, const char *name, const keel_type *type,
                          const void *at) {
    keel_datum *datum = NULL;
    if (keel_type_is_integer(type) || type->form == KEEL_FORM_ENUM) {
        datum = put_whole(parent, name, type, at);
    } else if (type->form == KEEL_FORM_STRING) {
        datum = keel_put_text(parent, name, *(const char *const *)at);
    } else {
        datum = keel_put_value(parent, name, keel_leaf_load(type, at));
    }
    datum->c_type = keel_c_type(type);
    return datum;
}

static keel_value as_value(const keel_datum *datum) {
    if (datum->form == KEEL_DATUM_UNSIGNED) return keel_number((double)datum->whole);
    if (datum->form == KEEL_DATUM_NEGATIVE) return keel_number((double)(int64_t)datum->whole);
    return datum->value;
}

static bool is_scalar(keel_value value) {
    return value.type == KEEL_NUMBER || value.type == KEEL_BOOL;
}

/* One that is out of range becomes the nearest that is not. */
static bool get_whole(const keel_datum *datum, const keel_type *type, void *at) {
    bool is_signed = type->form != KEEL_FORM_UNSIGNED;
    uint64_t most = UINT64_MAX >> (64 - 8 * type->size + is_signed), least = is_signed ? ~most : 0;
    if (datum->form == KEEL_DATUM_UNSIGNED) {
        keel_integer_store(at, type->size, KEEL_MIN(datum->whole, most));
    } else if (datum->form == KEEL_DATUM_NEGATIVE) {
        keel_integer_store(at, type->size, is_signed ? KEEL_MAX(datum->whole, least) : 0);
    } else if (type->form != KEEL_FORM_ENUM && is_scalar(datum->value) &&
               !isnan(datum->value.number)) {
        keel_leaf_store(type, at, datum->value);
    } else {
        return false;
    }
    return true;
}

static bool get_word(const char *word, const keel_type *type, void *at) {
    for (size_t i = 0; i < type->word_count; i++) {
        if (!keel_same_folded(type->words[i], word)) continue;
        keel_integer_store(at, type->size, i);
        return true;
    }
    return false;
}

/* A number fills a vector, and a vector keeps the components that it still has. */
static bool get_numbers(keel_value value, const keel_type *type, void *at) {
    keel_value result = keel_leaf_load(type, at);
    unsigned had = keel_value_width(value.type), has = keel_value_width(result.type);
    if (!is_scalar(value) && (had < 2 || has < 2)) return false;
    if (had == 1 && result.type == KEEL_COLOR) return false;
    for (unsigned i = 0; i < has; i++) {
        if (had == 1 || i < had) result.v[i] = value.v[had == 1 ? 0 : i];
    }
    keel_leaf_store(type, at, result);
    return true;
}

static bool get_leaf(const keel_datum *datum, const keel_type *type, void *at) {
    keel_value value = as_value(datum);
    if (type->form == KEEL_FORM_ENUM && value.type == KEEL_STRING)
        return get_word(value.text, type, at);
    if (keel_type_is_integer(type) || type->form == KEEL_FORM_ENUM)
        return get_whole(datum, type, at);
    bool fits = type->form == KEEL_FORM_VALUE;
    if (type->form == KEEL_FORM_STRING) {
        fits = value.type == KEEL_STRING || value.type == KEEL_NONE;
    } else if (type->form == KEEL_FORM_NODE) {
        fits = value.type == KEEL_NODE;
    } else if (!fits) {
        return get_numbers(value, type, at);
    }
    if (fits) keel_leaf_store(type, at, value);
    return fits;
}

keel_fit keel_get_leaf(const keel_datum *datum, const keel_type *type, void *at) {
    if (keel_has_members(datum) || datum->form == KEEL_DATUM_BYTES || !get_leaf(datum, type, at))
        return KEEL_UNFIT;
    return !datum->c_type || datum->c_type == keel_c_type(type) ? KEEL_FITS : KEEL_CONVERTED;
}

static bool is_within(const keel_field *field, const keel_type *type, double number) {
    bool narrow = !keel_type_is_integer(type) && type != keel_type_of_double();
    double least = narrow ? (float)fmax(field->min, -FLT_MAX) : field->min;
    double most = narrow ? (float)fmin(field->max, FLT_MAX) : field->max;
    return number >= least && number <= most;
}

bool keel_leaf_is_allowed(const keel_datum *datum, const keel_field *field, const keel_type *type,
                          const void *at) {
    bool is_enum = type->form == KEEL_FORM_ENUM;
    bool has_range = (field->min > -DBL_MAX || field->max < DBL_MAX) &&
                     (keel_type_is_integer(type) || type->form == KEEL_FORM_REAL ||
                      type->form == KEEL_FORM_VECTOR || type->form == KEEL_FORM_COLOR);
    if (!is_enum && !has_range) return true;
    union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
        uint64_t whole;
        double real;
        float floats[4];
    } tried = {0};
    memcpy(&tried, at, type->size);
    if (keel_get_leaf(datum, type, &tried) == KEEL_UNFIT || !memcmp(&tried, at, type->size))
        return true;
    if (is_enum) return load_bits(&tried, type->size) < type->word_count;
    keel_value value = keel_leaf_load(type, &tried);
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        if (!is_within(field, type, value.v[i])) return false;
    }
    return true;
}
