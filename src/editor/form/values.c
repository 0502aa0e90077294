#include "editor/form/values.h"

#include "config/edit_patch.h"
#include "editor/route.h"

#include <math.h>

const keel_yaml_node keel_empty_mapping = {.form = KEEL_YAML_MAP, .style = KEEL_YAML_FLOW};
const keel_yaml_node keel_null_node = {.text = "null"};

static json_t *json_of_number(double number) {
    bool whole = number == floor(number) && fabs(number) < ldexp(1, DBL_MANT_DIG);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *keel_json_known(keel_value value) {
    if (value.type == KEEL_NONE || value.type == KEEL_NODE) return NULL;
    if (value.type == KEEL_STRING) return keel_json_text(value.text ? value.text : "");
    if (!keel_value_is_finite(value)) return NULL;
    if (value.type == KEEL_BOOL) return json_boolean(value.number != 0);
    if (value.type == KEEL_NUMBER) return json_of_number(value.number);
    json_t *numbers = json_array();
    for (unsigned i = 0; i < keel_value_width(value.type); i++)
        json_array_append_new(numbers, json_of_number(value.v[i]));
    return numbers;
}

static json_t *json_of_scalar(const keel_yaml_node *node) {
    double number = 0;
    if (!keel_yaml_is_literal(node)) return keel_json_text(node->text);
    if (keel_number_scan(node->text, &number)) return json_of_number(number);
    bool truth = keel_same_folded(node->text, "true");
    return truth || keel_same_folded(node->text, "false") ? json_boolean(truth) : json_null();
}

json_t *keel_json_yaml(const keel_yaml_node *node) {
    if (node->form == KEEL_YAML_SCALAR) return json_of_scalar(node);
    json_t *json = node->form == KEEL_YAML_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->count; i++) {
        json_t *entry = keel_json_yaml(keel_yaml_value_at(node, i));
        if (node->form == KEEL_YAML_MAP) {
            json_object_set_new(json, node->pairs[i].key.text, entry);
        } else {
            json_array_append_new(json, entry);
        }
    }
    return json;
}

static const keel_yaml_node *keep(keel_arena *arena, keel_yaml_node node) {
    return keel_arena_copy(arena, &node, sizeof node);
}

static const keel_yaml_node *bare(keel_arena *arena, const char *text) {
    return keep(arena, (keel_yaml_node){.text = keel_arena_text(arena, text)});
}

/* Text loses these quotes as it is written, unless it needs them. */
const keel_yaml_node *keel_node_of_text(keel_arena *arena, const char *text) {
    return keep(arena, (keel_yaml_node){.style = KEEL_YAML_DOUBLE_QUOTED,
                                        .text = keel_arena_text(arena, text)});
}

static const keel_yaml_node *mapping(keel_arena *arena, const keel_yaml_pair *pairs, size_t count) {
    return keep(arena, (keel_yaml_node){KEEL_YAML_MAP, KEEL_YAML_FLOW, .count = (uint32_t)count,
                                        .pairs = pairs});
}

const keel_yaml_node *keel_node_of_pair(keel_arena *arena, const char *key,
                                        const keel_yaml_node *value) {
    keel_yaml_pair pair = {{.text = key}, *value};
    return mapping(arena, keel_arena_copy(arena, &pair, sizeof pair), 1);
}

const keel_yaml_node *keel_node_of_items(keel_arena *arena, const keel_yaml_node *items,
                                         size_t count) {
    return keep(arena, (keel_yaml_node){KEEL_YAML_LIST, KEEL_YAML_FLOW, .count = (uint32_t)count,
                                        .items = items});
}

static const keel_yaml_node *node_of_object(keel_arena *arena, const json_t *json) {
    keel_yaml_pair *pairs = keel_arena_alloc(arena, json_object_size(json), sizeof *pairs);
    size_t count = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)json, key, value) {
        pairs[count++] = (keel_yaml_pair){{.text = key}, *keel_node_of_json(arena, value)};
    }
    return mapping(arena, pairs, count);
}

const keel_yaml_node *keel_node_of_json(keel_arena *arena, const json_t *json) {
    if (json_is_object(json)) return node_of_object(arena, json);
    if (json_is_string(json)) return keel_node_of_text(arena, json_string_value(json));
    if (json_is_number(json)) return bare(arena, keel_number_text(json_number_value(json)).text);
    if (json_is_boolean(json)) return bare(arena, json_is_true(json) ? "true" : "false");
    if (!json_is_array(json)) return &keel_null_node;
    keel_yaml_node *items = keel_arena_alloc(arena, json_array_size(json), sizeof *items);
    for (size_t i = 0; i < json_array_size(json); i++)
        items[i] = *keel_node_of_json(arena, json_array_get(json, i));
    return keel_node_of_items(arena, items, json_array_size(json));
}

const keel_yaml_node *keel_node_of_numbers(keel_arena *arena, keel_value value) {
    unsigned width = keel_value_width(value.type) - (value.type == KEEL_COLOR && value.v[3] == 1);
    keel_yaml_node *items = keel_arena_alloc(arena, width, sizeof *items);
    for (unsigned i = 0; i < width; i++) items[i] = *bare(arena, keel_number_text(value.v[i]).text);
    return keel_node_of_items(arena, items, width);
}

const keel_yaml_node *keel_node_of_value(keel_arena *arena, keel_value value) {
    keel_text text = {0};
    if (value.type == KEEL_STRING && *value.text == '=') keel_text_add(&text, "=");
    keel_value_write(&text, value);
    const char *written = keel_text_get(&text);
    const keel_yaml_node *node = NULL;
    if (value.type == KEEL_STRING || *written == '#') {
        node = keel_node_of_text(arena, written);
    } else {
        node = *written == '[' ? keel_node_of_numbers(arena, value) : bare(arena, written);
    }
    keel_text_free(&text);
    return node;
}
