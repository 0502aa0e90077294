/* The types that builtins accept and give. An argument of type KEEL_NONE fits anywhere. */
#include "base/diag.h"
#include "expr/builtins.h"
#include "expr/token.h"
#include "reflect/value.h"

bool keel_check_argument_count(const char *name, unsigned given, unsigned fewest, unsigned most,
                               keel_location where, keel_diag *diag) {
    if (given >= fewest && given <= most) return true;
    if (fewest == most) {
        return KEEL_FAIL(diag, where, "\"%s\" takes %u argument%s, not %u", name, most,
                         most == 1 ? "" : "s", given);
    }
    return KEEL_FAIL(diag, where, "\"%s\" takes %u %s %u arguments, not %u", name, fewest,
                     most == fewest + 1 ? "or" : "to", most, given);
}

static bool is_numeric(keel_value_type type) {
    return type != KEEL_BOOL && type != KEEL_STRING && type != KEEL_NODE;
}

static bool is_operator(const keel_use *use) { return !keel_name_size(use->builtin->name); }

static const char *advice_for(const keel_use *use, const keel_typed *given) {
    keel_signature takes = use->builtin->takes;
    if (takes == KEEL_TAKES_BOOLS || takes == KEEL_TAKES_BRANCHES) {
        return given->type == KEEL_NUMBER ? "; compare it, as in x != 0" : "";
    }
    if (given->type == KEEL_NODE) return "; read something of it, such as .world_position";
    if (given->type != KEEL_BOOL) return "";
    bool chained = takes == KEEL_TAKES_NUMBERS && is_operator(use);
    return chained ? "; write a < b < c as a < b && b < c" : "; write if(condition, 1, 0)";
}

static bool refuse(const keel_use *use, unsigned index, const char *wanted, keel_diag *diag) {
    const keel_typed *given = &use->arguments[index];
    return KEEL_FAIL(diag, is_operator(use) ? use->where : use->places[index],
                     "\"%s\" needs %s, not %s%s", use->builtin->name, wanted,
                     keel_value_type_name(given->type), advice_for(use, given));
}

static bool mismatch(const keel_use *use, keel_value_type a, keel_value_type b, keel_diag *diag) {
    bool joins =
        use->builtin->takes == KEEL_TAKES_SUMMANDS && (a == KEEL_STRING || b == KEEL_STRING);
    return KEEL_FAIL(diag, use->where, "\"%s\" cannot combine %s with %s%s", use->builtin->name,
                     keel_value_type_name(a), keel_value_type_name(b),
                     joins ? "; turn it into a string with str(...)" : "");
}

static bool check_each_is(const keel_use *use, unsigned count, keel_value_type type,
                          keel_diag *diag) {
    for (unsigned i = 0; i < count; i++) {
        if (keel_typed_fits(&use->arguments[i], type, false)) continue;
        return refuse(use, i, keel_value_type_name(type), diag);
    }
    return true;
}

/* Brings the last two arguments to one type. */
static bool check_pair(keel_use *use, keel_diag *diag) {
    keel_typed *a = &use->arguments[use->count - 2], *b = a + 1;
    if (a->type != KEEL_NONE && keel_typed_fits(b, a->type, false)) {
        use->type = a->type;
    } else if (keel_typed_fits(a, b->type, false)) {
        use->type = b->type;
    } else {
        return mismatch(use, a->type, b->type, diag);
    }
    /* Beside an unknown name, a colour in quotes may yet be a string. */
    if ((a->spelt && !b->type) || (b->spelt && !a->type)) use->type = KEEL_NONE;
    *a = keel_typed_convert(use->graph, *a, use->type);
    *b = keel_typed_convert(use->graph, *b, use->type);
    return true;
}

static bool check_components(keel_use *use, keel_diag *diag) {
    keel_value_type widest = KEEL_NUMBER;
    bool unknown = false;
    for (unsigned i = 0; i < use->count; i++) {
        keel_value_type type = use->arguments[i].type;
        if (!is_numeric(type)) return refuse(use, i, "a number, a vector or a colour", diag);
        unknown |= type == KEEL_NONE;
        if (keel_value_width(type) < 2 || keel_value_accepts(widest, type, false)) continue;
        if (widest != KEEL_NUMBER && !keel_value_accepts(type, widest, false)) {
            return mismatch(use, widest, type, diag);
        }
        widest = type;
    }
    use->type = unknown && widest == KEEL_NUMBER ? KEEL_NONE : widest;
    return true;
}

static bool check_summands(keel_use *use, keel_diag *diag) {
    const keel_typed *a = &use->arguments[0], *b = a + 1;
    bool may_join = a->type == KEEL_STRING || b->type == KEEL_STRING || (a->spelt && !b->type) ||
                    (b->spelt && !a->type);
    return may_join ? check_pair(use, diag) : check_components(use, diag);
}

static bool check_vectors(keel_use *use, keel_diag *diag) {
    for (unsigned i = 0; i < use->count; i++) {
        keel_value_type type = use->arguments[i].type;
        if (!is_numeric(type) || type == KEEL_COLOR) return refuse(use, i, "a vector", diag);
    }
    use->type = use->arguments[0].type;
    return use->count == 1 || check_pair(use, diag);
}

static bool check_pieces(keel_use *use, keel_diag *diag) {
    keel_value_type result = use->builtin->gives;
    keel_typed *first = &use->arguments[0];
    if (use->count == 1 && keel_typed_fits(first, result, true)) {
        *first = keel_typed_convert(use->graph, *first, result);
        return true;
    }
    /* rgba(colour, alpha) replaces the alpha, and vec3(colour) drops it. */
    if (first->type == KEEL_COLOR && (result == KEEL_VEC3 || use->count == 2))
        first->type = KEEL_VEC3;
    unsigned given = 0, wanted = keel_value_width(result);
    bool unknown = false;
    for (unsigned i = 0; i < use->count; i++) {
        keel_value_type type = use->arguments[i].type;
        if (!is_numeric(type)) return refuse(use, i, "a number", diag);
        unknown |= type == KEEL_NONE;
        given += KEEL_MAX(keel_value_width(type), 1);
    }
    if (given == wanted || (unknown && given < wanted)) return true;
    return KEEL_FAIL(diag, use->where, "\"%s\" needs %u components, not %u", use->builtin->name,
                     wanted, given);
}

static bool check_arguments(keel_use *use, keel_diag *diag) {
    switch (use->builtin->takes) {
    case KEEL_TAKES_COMPONENTS: return check_components(use, diag);
    case KEEL_TAKES_SUMMANDS: return check_summands(use, diag);
    case KEEL_TAKES_NUMBERS: return check_each_is(use, use->count, KEEL_NUMBER, diag);
    case KEEL_TAKES_BOOLS: return check_each_is(use, use->count, KEEL_BOOL, diag);
    case KEEL_TAKES_PAIR: return check_pair(use, diag);
    case KEEL_TAKES_BRANCHES:
        return check_each_is(use, 1, KEEL_BOOL, diag) && check_pair(use, diag);
    case KEEL_TAKES_VECTORS: return check_vectors(use, diag);
    case KEEL_TAKES_VEC3S: return check_each_is(use, use->count, KEEL_VEC3, diag);
    case KEEL_TAKES_PIECES: return check_pieces(use, diag);
    default: return use->arguments[0].type != KEEL_NODE || refuse(use, 0, "a plain value", diag);
    }
}

bool keel_use_check(keel_use *use, keel_diag *diag) {
    const keel_builtin *builtin = use->builtin;
    if (!keel_check_argument_count(builtin->name, use->count, builtin->fewest, builtin->most,
                                   use->where, diag) ||
        !check_arguments(use, diag)) {
        return false;
    }
    if (builtin->gives != KEEL_NONE) use->type = builtin->gives;
    return true;
}
