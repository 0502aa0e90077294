/* The pairs of a YAML map: keys that are repeated, and `<<`. */
#ifndef KEEL_CONFIG_YAML_PAIRS_H
#define KEEL_CONFIG_YAML_PAIRS_H

#include "config/yaml.h"

/* Reports an error that does not stop the parse. `reader` has the members `yaml` and `diag`. */
#define KEEL_YAML_FLAW(reader, where, ...) \
    ((reader)->yaml->flawed = true, keel_report((reader)->diag, KEEL_ERROR, (where), __VA_ARGS__))

/* Gives `map` its pairs, from `children`, which are its keys and values by turns. */
void keel_yaml_gather_pairs(keel_yaml *yaml, keel_yaml_node *map, const keel_yaml_node *children,
                            size_t child_count, keel_diag *diag);

#endif
