/* The items of a sketch: finding, making and removing them. */
#ifndef KEEL_CONFIG_SKETCH_H
#define KEEL_CONFIG_SKETCH_H

#include "config/resolver.h"

static inline bool keel_has_use(const keel_yaml_node *body) {
    return body->form == KEEL_YAML_SCALAR || keel_yaml_get(body, "use");
}

const char *keel_sketch_name(const keel_sketch *sketch);

void keel_sketch_clear(keel_instance *instance, keel_sketch *sketch);

void keel_sketch_remove(keel_instance *instance, keel_sketch *group, keel_sketch *item);

keel_sketch *keel_sketch_open_field(keel_instance *instance, keel_sketch *group, const char *key,
                                    keel_location where);

keel_sketch *keel_sketch_find_key(const keel_sketch *group, const char *key);

/* Adds a key that a map or variant does not have. */
keel_sketch *keel_sketch_add_key(keel_instance *instance, keel_sketch *group, const char *key,
                                 keel_location where);

/* The item that a step names, made if it is a field or key that is not set yet. */
keel_sketch *keel_sketch_open_item(keel_instance *instance, keel_sketch *group, keel_step step,
                                   keel_location where);

void keel_sketch_remove_rivals(keel_instance *instance, keel_sketch *group,
                               const keel_sketch *item);

keel_sketch *keel_sketch_append(keel_instance *instance, keel_sketch *list);

#endif
