/* Between the page's JSON, the engine's values and YAML. Nodes that are made live in the arena. */
#ifndef KEEL_EDITOR_FORM_VALUES_H
#define KEEL_EDITOR_FORM_VALUES_H

#include "config/yaml.h"
#include "reflect/value.h"

#include <jansson.h>

/* NULL for what JSON cannot hold: nothing, a node, NaN. */
json_t *keel_json_known(keel_value value);

/* A bare number, truth value or null keeps its type. */
json_t *keel_json_yaml(const keel_yaml_node *node);

const keel_yaml_node *keel_node_of_json(keel_arena *arena, const json_t *json);

/* A colour is written as text if that is exact, and a string so that it is no expression. */
const keel_yaml_node *keel_node_of_value(keel_arena *arena, keel_value value);

/* A vector or colour as a list of numbers. */
const keel_yaml_node *keel_node_of_numbers(keel_arena *arena, keel_value value);

const keel_yaml_node *keel_node_of_text(keel_arena *arena, const char *text);
const keel_yaml_node *keel_node_of_pair(keel_arena *arena, const char *key,
                                        const keel_yaml_node *value);

/* `items` is not copied. */
const keel_yaml_node *keel_node_of_items(keel_arena *arena, const keel_yaml_node *items,
                                         size_t count);

extern const keel_yaml_node keel_empty_mapping, keel_null_node;

#endif
