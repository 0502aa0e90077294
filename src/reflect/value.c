#include "reflect/value.h"

#include "base/map.h"

#include <math.h>
#include <stdlib.h>

keel_value keel_bool(bool truth) { return (keel_value){.type = KEEL_BOOL, .v = {truth}}; }

keel_value keel_number(double number) { return (keel_value){.type = KEEL_NUMBER, .v = {number}}; }

keel_value keel_vector(double x, double y, double z) {
    return (keel_value){.type = KEEL_VEC3, .v = {x, y, z}};
}

keel_value keel_rgba(double r, double g, double b, double a) {
    return (keel_value){.type = KEEL_COLOR, .v = {r, g, b, a}};
}

keel_value keel_string(const char *text) {
    return (keel_value){.type = KEEL_STRING, .text = text ? text : ""};
}

keel_value keel_node_value(keel_scope node) {
    keel_value value = {.type = KEEL_NODE, .v = {0}};
    value.node = node;
    return value;
}

bool keel_value_equal(keel_value a, keel_value b) {
    if (a.type != b.type || (unsigned)a.type > KEEL_NODE) return false;
    if (a.type == KEEL_STRING) return keel_same(a.text, b.text);
    if (a.type == KEEL_NODE)
        return a.node.slot == b.node.slot && a.node.generation == b.node.generation;
    for (unsigned i = 0; i < keel_value_width(a.type); i++) {
        if (a.v[i] != b.v[i]) return false;
    }
    return true;
}

const char *keel_value_type_name(keel_value_type type) {
    static const char *const names[] = {
        [KEEL_NONE] = "nothing",   [KEEL_BOOL] = "a bool",     [KEEL_NUMBER] = "a number",
        [KEEL_VEC2] = "a vec2",    [KEEL_VEC3] = "a vec3",     [KEEL_VEC4] = "a vec4",
        [KEEL_COLOR] = "a colour", [KEEL_STRING] = "a string", [KEEL_NODE] = "a node"};
    return names[type];
}

bool keel_value_accepts(keel_value_type to, keel_value_type from, bool fills) {
    if (to == from || to == KEEL_NONE) return true;
    if (to == KEEL_COLOR) return from == KEEL_VEC3 || from == KEEL_VEC4;
    return fills && from == KEEL_NUMBER && keel_value_width(to) > 1;
}

bool keel_value_convert(keel_value *value, keel_value_type to, bool fills) {
    if (!keel_value_accepts(to, value->type, fills)) return false;
    if (to == KEEL_NONE || to == value->type) return true;
    if (value->type == KEEL_VEC3) value->v[3] = 1;
    if (value->type == KEEL_NUMBER) {
        for (unsigned i = 1; i < keel_value_width(to); i++) value->v[i] = value->v[0];
    }
    value->type = to;
    return true;
}

bool keel_value_is_finite(keel_value value) {
    for (unsigned i = 0; value.type != KEEL_STRING && i < keel_value_width(value.type); i++) {
        if (!isfinite(value.v[i])) return false;
    }
    return true;
}

uint64_t keel_value_hash(uint64_t hash, keel_value value) {
    hash = keel_hash_mix(hash, value.type);
    if (value.type == KEEL_STRING) return keel_hash_text(hash, value.text);
    return keel_hash_bytes(hash, value.v, keel_value_width(value.type) * sizeof *value.v);
}

bool keel_color_parse(const char *text, keel_value *color) {
    if (*text != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 6 && digits != 8)) return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 6) bits = bits << 8 | 0xff;
    *color = (keel_value){.type = KEEL_COLOR};
    for (unsigned i = 0; i < 4; i++) color->v[i] = (double)(bits >> (24 - 8 * i) & 0xff) / 255;
    return true;
}

static bool is_exact_in_hex(keel_value color) {
    for (unsigned i = 0; i < 4; i++) {
        double level = color.v[i] * 255;
        if (!(level >= 0 && level <= 255 && fabs(level - round(level)) < 1e-4)) return false;
    }
    return true;
}

static void write_components(keel_text *text, keel_value value) {
    if (value.type == KEEL_COLOR && is_exact_in_hex(value)) {
        keel_text_add(text, "#");
        for (unsigned i = 0; i < (value.v[3] == 1 ? 3U : 4U); i++) {
            keel_text_format(text, "%02x", (unsigned)lround(value.v[i] * 255));
        }
        return;
    }
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        keel_text_add(text, i ? ", " : "[");
        keel_text_add(text, keel_number_text(value.v[i]).text);
    }
    keel_text_add(text, "]");
}

void keel_value_write(keel_text *text, keel_value value) {
    switch (value.type) {
    case KEEL_NONE: keel_text_add(text, "null"); break;
    case KEEL_BOOL: keel_text_add(text, value.number != 0 ? "true" : "false"); break;
    case KEEL_NUMBER: keel_text_add(text, keel_number_text(value.number).text); break;
    case KEEL_STRING: keel_text_add(text, value.text); break;
    case KEEL_NODE: keel_text_add(text, value.node.slot ? "(a node)" : "null"); break;
    default: write_components(text, value); break;
    }
}
