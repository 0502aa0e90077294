/* Merging mappings into a sketch, and putting values at paths in it. */
#include "config/explain.h"
#include "config/sketch.h"

/* Comparing each new child with each inherited one is not worth it past this many. */
enum { MOST_NEAR_MISSES = 256 };

enum { FEW_KEYS = 16 }; /* More are found through an index. */

static void merge(keel_instance *instance, keel_sketch *sketch, keel_written value);

static void assign(keel_instance *instance, keel_sketch *group, keel_sketch *item,
                   keel_location where, keel_written value) {
    if (keel_yaml_is_null(value.node)) {
        keel_sketch_remove(instance, group, item);
        return;
    }
    item->where = item->form == KEEL_SKETCH_LEAF ? value.node->where : where;
    keel_sketch_remove_rivals(instance, group, item);
    size_t errors = instance->pass->errors;
    if (keel_is_usable(instance->pass, value, keel_sketch_name(item))) merge(instance, item, value);
    item->unread = instance->pass->errors != errors;
    instance->partial |=
        item->unread && item->form == KEEL_SKETCH_MAP && value.node->form != KEEL_YAML_MAP;
}

static void check_rivals(keel_instance *instance, const keel_sketch *group, const keel_sketch *item,
                         const keel_yaml_node *mapping, const keel_yaml_pair *pair) {
    if (!item->field->one_of || keel_yaml_is_null(&pair->value)) return;
    for (const keel_yaml_pair *earlier = mapping->pairs; earlier < pair; earlier++) {
        size_t offset = 0;
        const keel_field *field = keel_type_find(group->type, earlier->key.text, &offset);
        if (!field || !keel_same(field->one_of, item->field->one_of)) continue;
        if (keel_yaml_is_null(&earlier->value) || earlier->key.merged) continue;
        KEEL_REFUSE(instance->pass, pair->key.where, "write \"%s\" or \"%s\", not both",
                    field->name, item->field->name);
    }
}

static void merge_fields(keel_instance *instance, keel_sketch *group, keel_written value) {
    const keel_yaml_node *node = value.node;
    for (size_t n = 0; n < node->count; n++) {
        const keel_yaml_pair *pair = &node->pairs[n];
        if (group == &instance->root &&
            keel_is_body_word(instance->request->kind, value, pair->key.text)) {
            continue;
        }
        keel_sketch *item =
            keel_sketch_open_field(instance, group, pair->key.text, pair->key.where);
        if (!item) continue;
        check_rivals(instance, group, item, node, pair);
        assign(instance, group, item, pair->key.where, (keel_written){&pair->value, value.env});
    }
}

/* `wheel2` beside `wheel1`, or `leg_r` beside `leg_l`, is a sibling and not a slip. */
static bool are_siblings(const char *a, const char *b) {
    size_t same = 0;
    while (a[same] && a[same] == b[same]) same++;
    const char *digits = "0123456789_- ";
    if (!a[same + strspn(a + same, digits)] && !b[same + strspn(b + same, digits)]) return true;
    bool last_letter = a[same] && b[same] && !a[same + 1] && !b[same + 1];
    return last_letter && (same == 0 || strchr("_- ", a[same - 1]) || a[same] <= 'Z');
}

/* Offers the first `count` keys of a map. */
static const char *near_key(keel_guess *guess, const keel_sketch *group, size_t count) {
    const keel_sketch *item = count <= MOST_NEAR_MISSES ? group->items.first : NULL;
    for (size_t i = 0; item && i < count; i++, item = item->next) {
        if (!are_siblings(item->key, guess->word)) keel_guess_offer(guess, item->key);
    }
    return guess->best;
}

/* For a key that the first `inherited` items do not have. */
static void warn_if_idle(keel_instance *instance, const keel_sketch *group, size_t inherited,
                         const keel_yaml_pair *pair) {
    bool removes = keel_yaml_is_null(&pair->value);
    bool overrides = inherited && group->field->indirect && !keel_has_use(&pair->value);
    if (instance->blind || instance->request->trial || (!removes && !overrides)) return;
    keel_guess guess = {.word = pair->key.text};
    if (!near_key(&guess, group, inherited) && !removes) return;
    keel_report(instance->pass->diag, KEEL_WARNING, pair->key.where,
                "\"%s\" inherits no \"%s\", so this %s nothing%s", keel_sketch_name(group),
                guess.word, removes ? "removes" : "overrides", keel_guess_hint(&guess));
}

static void merge_keys(keel_instance *instance, keel_sketch *group, keel_written value) {
    const keel_yaml_node *node = value.node;
    size_t inherited = group->items.count;
    keel_map index = {0};
    if (inherited > FEW_KEYS && node->count > FEW_KEYS) {
        for (keel_sketch *item = group->items.first; item; item = item->next)
            keel_map_put_text(&index, item->key)->value = item;
    }
    for (size_t n = 0; n < node->count; n++) {
        const keel_yaml_pair *pair = &node->pairs[n];
        keel_sketch *item = inherited && !index.count ? keel_sketch_find_key(group, pair->key.text)
                                                      : keel_map_get_text(&index, pair->key.text);
        if (!item) {
            warn_if_idle(instance, group, inherited, pair);
            item = keel_sketch_add_key(instance, group, pair->key.text, pair->key.where);
        }
        if (!item) continue;
        assign(instance, group, item, pair->key.where, (keel_written){&pair->value, value.env});
    }
    keel_map_free(&index);
}

static void merge_variant(keel_instance *instance, keel_sketch *variant, keel_written value) {
    const keel_yaml_node *node = value.node;
    if (node->form == KEEL_YAML_MAP && node->count == 1) {
        merge_keys(instance, variant, value);
    } else if (node->form == KEEL_YAML_SCALAR) {
        keel_sketch *item = keel_sketch_add_key(instance, variant, node->text, node->where);
        if (item) item->where = node->where;
    } else {
        KEEL_REFUSE(instance->pass, node->where, "\"%s\" takes one type, as in {Type: {fields}}",
                    keel_sketch_name(variant));
    }
}

static bool is_list(keel_instance *instance, const keel_sketch *sketch, keel_written value) {
    return value.node->form == KEEL_YAML_LIST ||
           KEEL_MISTAKE(instance->pass, value.node->where,
                        "\"%s\" takes a list, as in [first, second]", keel_sketch_name(sketch));
}

static void replace_list(keel_instance *instance, keel_sketch *list, keel_written value) {
    const keel_yaml_node *node = value.node;
    bool lone = list->field->or_one && node->form != KEEL_YAML_LIST;
    if (!lone && !is_list(instance, list, value)) return;
    keel_sketch_clear(instance, list);
    const keel_yaml_node *first = lone ? node : node->items;
    for (const keel_yaml_node *at = first; at < first + (lone ? 1 : node->count); at++) {
        if (keel_yaml_is_null(at)) {
            KEEL_REFUSE(instance->pass, at->where, "an item of \"%s\" cannot be null",
                        keel_sketch_name(list));
            continue;
        }
        keel_sketch *item = keel_sketch_append(instance, list);
        assign(instance, list, item, at->where, (keel_written){at, value.env});
    }
}

static void add_layer(keel_instance *instance, keel_sketch *config, keel_layer layer) {
    keel_layer *added = KEEL_SCRATCH(instance->pass, keel_layer);
    *added = layer;
    added->next = NULL;
    *(config->layers.last ? &config->layers.last->next : &config->layers.first) = added;
    config->layers.last = added;
}

/* An item's messages name its key, and not the map that it is in. */
static keel_field leaf_field(const keel_sketch *leaf) {
    keel_field field = *leaf->field;
    field.name = keel_sketch_name(leaf);
    return field;
}

/* For a struct that is written as the one list it has. */
static void replace_sole_list(keel_instance *instance, keel_sketch *group, keel_written value) {
    keel_location where = value.node->where;
    keel_sketch *list = keel_sketch_open_field(instance, group, group->type->fields[0].name, where);
    if (list && is_list(instance, group, value)) assign(instance, group, list, where, value);
}

bool keel_is_shorthand(const keel_type *type, const keel_field *field, const keel_yaml_node *node) {
    if (field->container == KEEL_CONTAINER_MAP) return true;
    if (node->form == KEEL_YAML_LIST)
        return field->container == KEEL_CONTAINER_LIST || field->type()->form == KEEL_FORM_VECTOR;
    if (node->form != KEEL_YAML_MAP) return true;
    size_t offset = 0;
    return field->or_one && field->type()->form == KEEL_FORM_VARIANT && node->count == 1 &&
           !keel_type_find(type, node->pairs[0].key.text, &offset);
}

/* For a struct that may be written as the value of one of its fields. */
static bool merge_shorthand(keel_instance *instance, keel_sketch *group, keel_written value) {
    keel_field field;
    if (!keel_type_shorthand(group->type, &field) ||
        !keel_is_shorthand(group->type, &field, value.node))
        return false;
    keel_sketch *item = keel_sketch_open_field(instance, group, field.name, value.node->where);
    if (item && field.container == KEEL_CONTAINER_MAP) item->key = keel_sketch_name(group);
    if (item) assign(instance, group, item, value.node->where, value);
    if (item) item->key = field.name;
    return true;
}

/* Where a kind has a shorthand, a bare value sets that field and is not a `use`. */
static void merge_config(keel_instance *instance, keel_sketch *config, keel_written value) {
    keel_layer layer = {.value = value};
    keel_field field;
    if (value.node->form == KEEL_YAML_SCALAR && keel_type_shorthand(config->type, &field)) {
        keel_step *step = KEEL_SCRATCH(instance->pass, keel_step);
        step->key = field.name;
        layer.path = (keel_path){step, 1};
        layer.path_at = value;
    } else if (config->layers.first && keel_has_use(value.node)) {
        keel_sketch_clear(instance, config);
    }
    add_layer(instance, config, layer);
}

static void merge(keel_instance *instance, keel_sketch *sketch, keel_written value) {
    if (sketch->form == KEEL_SKETCH_LEAF) {
        keel_field field = leaf_field(sketch);
        keel_leaf_write(instance, &field, &sketch->leaf, value);
    } else if (sketch->form == KEEL_SKETCH_CONFIG) {
        merge_config(instance, sketch, value);
    } else if (sketch->form == KEEL_SKETCH_LIST) {
        replace_list(instance, sketch, value);
    } else if (sketch->form == KEEL_SKETCH_VARIANT) {
        merge_variant(instance, sketch, value);
    } else if (sketch->form == KEEL_SKETCH_MAP) {
        if (!keel_is_mapping(instance->pass, value, keel_sketch_name(sketch), "{name: ...}"))
            return;
        merge_keys(instance, sketch, value);
    } else if (value.node->form != KEEL_YAML_MAP && keel_type_is_one_list(sketch->type)) {
        replace_sole_list(instance, sketch, value);
    } else if (!merge_shorthand(instance, sketch, value) &&
               keel_is_mapping(instance->pass, value, keel_sketch_name(sketch),
                               "{} for the defaults")) {
        merge_fields(instance, sketch, value);
    }
}

void keel_sketch_merge_body(keel_instance *instance, keel_written body) {
    merge_fields(instance, &instance->root, body);
}

/* A path may go through a key that is not set yet, unless that makes a node or looks like a slip.
 */
static bool may_pass(keel_instance *instance, const keel_sketch *group, const char *key,
                     keel_location where) {
    if (group->form != KEEL_SKETCH_MAP || !key || keel_sketch_find_key(group, key)) return true;
    const keel_kind *kind = keel_kind_holding(instance->pass->configs, group->type);
    keel_guess guess = {.word = key};
    if (!near_key(&guess, group, group->items.count) && !(kind && kind->placed)) return true;
    return !instance->blind && KEEL_MISTAKE(instance->pass, where, "\"%s\" has no \"%s\"%s",
                                            keel_sketch_name(group), key, keel_guess_hint(&guess));
}

static void put_in_leaf(keel_instance *instance, keel_sketch *leaf, const keel_layer *rest) {
    keel_location where = rest->path_at.node->where;
    keel_field field = leaf_field(leaf);
    if (rest->path.count > 1) {
        KEEL_REFUSE(instance->pass, where, "the path goes on past \"%s\", which is one value",
                    field.name);
        return;
    }
    keel_leaf_write_component(instance, &field, &leaf->leaf, rest->path.steps[0], where,
                              rest->value);
    if (rest->value.node) leaf->where = rest->value.node->where;
}

void keel_sketch_put(keel_instance *instance, const keel_layer *layer) {
    keel_location where = layer->path_at.node->where;
    keel_layer rest = *layer;
    keel_sketch *group = &instance->root;
    while (group->form != KEEL_SKETCH_CONFIG && group->form != KEEL_SKETCH_LEAF) {
        keel_step step = *rest.path.steps++;
        bool last = --rest.path.count == 0;
        if (!last && !may_pass(instance, group, step.key, where)) return;
        keel_sketch *item = keel_sketch_open_item(instance, group, step, where);
        if (!item) return;
        if (!item->where.source) item->where = where;
        if (last && !rest.value.node) return;
        if (last) {
            keel_sketch_clear(instance, item);
            assign(instance, group, item, where, rest.value);
            return;
        }
        if (rest.value.node) keel_sketch_remove_rivals(instance, group, item);
        group = item;
    }
    if (group->form == KEEL_SKETCH_LEAF) {
        put_in_leaf(instance, group, &rest);
    } else {
        add_layer(instance, group, rest);
    }
}
