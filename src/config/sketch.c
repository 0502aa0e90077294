/* Merging mappings into a sketch, and putting values at paths in it. */
#include "config/explain.h"
#include "config/resolver.h"

/* Comparing each new child with each inherited one is not worth it past this many. */
enum { MOST_NEAR_MISSES = 256 };

static void merge(keel_instance *instance, keel_sketch *sketch, keel_written value);

static const char *name_of(const keel_sketch *sketch) {
    return sketch->key ? sketch->key : sketch->field ? sketch->field->name : sketch->type->name;
}

/* A sketch of the field's own value, or of one item if it is a list or map. */
static keel_sketch *create_item(keel_instance *instance, const keel_field *field,
                                const keel_type *type, const char *key) {
    keel_sketch *sketch = KEEL_SCRATCH(instance->pass, keel_sketch);
    sketch->key = key;
    sketch->field = field;
    sketch->type = type;
    if (type->form == KEEL_FORM_VARIANT) sketch->form = KEEL_SKETCH_VARIANT;
    if (type->form != KEEL_FORM_STRUCT) return sketch;
    keel_kind *kind = field->indirect ? keel_kind_holding(instance->pass->configs, type) : NULL;
    sketch->form = kind ? KEEL_SKETCH_CONFIG : KEEL_SKETCH_STRUCT;
    if (kind) {
        sketch->layers.kind = kind;
        sketch->type = kind->desc.type;
    }
    return sketch;
}

static keel_sketch *create_field(keel_instance *instance, const keel_field *field) {
    if (field->container == KEEL_CONTAINER_NONE) {
        return create_item(instance, field, field->type(), field->name);
    }
    keel_sketch *sketch = KEEL_SCRATCH(instance->pass, keel_sketch);
    sketch->form = field->container == KEEL_CONTAINER_LIST ? KEEL_SKETCH_LIST : KEEL_SKETCH_MAP;
    sketch->key = field->name;
    sketch->field = field;
    sketch->type = field->type();
    return sketch;
}

static keel_sketch *insert(keel_sketch *group, keel_sketch *after, keel_sketch *item) {
    keel_sketch **link = after ? &after->next : &group->items.first;
    item->next = *link;
    *link = item;
    if (!item->next) group->items.last = item;
    group->items.count++;
    return item;
}

static void clear(keel_instance *instance, keel_sketch *sketch) {
    keel_try_replaced(instance, sketch);
    if (sketch->form == KEEL_SKETCH_CONFIG) {
        sketch->layers.first = sketch->layers.last = NULL;
    } else if (sketch->form == KEEL_SKETCH_LEAF) {
        sketch->leaf = (keel_leaf){0};
    } else {
        sketch->items.first = sketch->items.last = NULL;
        sketch->items.count = 0;
    }
}

static void remove_item(keel_instance *instance, keel_sketch *group, keel_sketch *item) {
    keel_sketch *before = NULL, **link = &group->items.first;
    for (; *link && *link != item; link = &before->next) before = *link;
    *link = item->next;
    if (!item->next) group->items.last = before;
    group->items.count--;
    keel_try_replaced(instance, item);
}

/* Whether expressions would miss names if this key of a body were misspelt. */
static bool brings_names(const char *key) {
    static const char *const keys[] = {"use", "params", "symbols", "repeat"};
    for (size_t i = 0; i < KEEL_COUNT(keys); i++) {
        if (keel_same(key, keys[i])) return true;
    }
    return false;
}

static void report_field(keel_instance *instance, const keel_sketch *group, const char *key,
                         keel_location where) {
    const keel_kind *kind = instance->request->kind;
    bool body = group == &instance->root && !kind->fields_only;
    keel_guess guess = {.word = key};
    keel_guess_field(&guess, group->type);
    if (body) {
        keel_guess_offer(&guess, "use");
        keel_guess_offer(&guess, "with");
        keel_guess_offer(&guess, "params");
        if (kind->desc.has_locals) keel_guess_offer(&guess, "local");
    }
    instance->partial |= body && brings_names(guess.best);
    const char *hint = keel_same(guess.best, key) ? "" : keel_guess_hint(&guess);
    if (body && keel_find_parameter(&instance->frame, 0, instance->frame.count, key)) {
        hint = "; that is a parameter, so give it under \"with\"";
    } else if (!*hint && strchr(key, ':')) {
        hint = "; YAML needs a space after the colon";
    } else if (!*hint && strchr(key, '.')) {
        hint = "; paths are for parameters, so write it as nested mappings";
    }
    if (body) {
        KEEL_REFUSE(instance->pass, where, "%s %s has no field \"%s\"%s",
                    keel_article(kind->desc.name), kind->desc.name, key, hint);
    } else {
        const char *quote = group->field ? "\"" : "";
        KEEL_REFUSE(instance->pass, where, "%s%s%s has no field \"%s\"%s", quote,
                    group->field ? name_of(group) : kind->desc.name, quote, key, hint);
    }
}

static keel_sketch *open_field(keel_instance *instance, keel_sketch *group, const char *key,
                               keel_location where) {
    size_t offset = 0;
    const keel_field *field = keel_type_find(group->type, key, &offset);
    if (!field) {
        report_field(instance, group, key, where);
        return NULL;
    }
    keel_sketch *before = NULL;
    for (keel_sketch *item = group->items.first; item && item->offset <= offset;
         item = item->next) {
        if (item->field == field) return item;
        before = item;
    }
    keel_sketch *item = create_field(instance, field);
    item->offset = offset;
    return insert(group, before, item);
}

static keel_sketch *find_key(const keel_sketch *group, const char *key) {
    keel_sketch *item = group->items.first;
    while (item && !keel_same(item->key, key)) item = item->next;
    return item;
}

static const keel_type *find_variant(keel_pass *pass, const keel_field *field, const char *name,
                                     keel_location where) {
    keel_guess guess = {.word = name};
    const keel_type *type = NULL;
    for (size_t i = 0; (type = keel_configs_variant(pass->configs, field->family, i)); i++) {
        if (keel_same(type->name, name)) return type;
    }
    for (size_t i = 0; (type = keel_configs_variant(pass->configs, field->family, i)); i++) {
        keel_guess_offer(&guess, type->name);
    }
    KEEL_REFUSE(pass, where, "there is no %s \"%s\"%s", field->family ? field->family : "type",
                name, keel_guess_hint(&guess));
    return NULL;
}

/* Adds a key that a map or variant does not have. */
static keel_sketch *add_key(keel_instance *instance, keel_sketch *group, const char *key,
                            keel_location where) {
    const keel_type *type = group->type;
    if (type->form == KEEL_FORM_VARIANT) {
        type = find_variant(instance->pass, group->field, key, where);
        if (!type) return NULL;
    }
    if (group->form == KEEL_SKETCH_VARIANT) clear(instance, group);
    return insert(group, group->items.last, create_item(instance, group->field, type, key));
}

/* The item that a step names, made if it is a field or key that is not set yet. */
static keel_sketch *open_item(keel_instance *instance, keel_sketch *group, keel_step step,
                              keel_location where) {
    if (step.key && group->form == KEEL_SKETCH_STRUCT) {
        return open_field(instance, group, step.key, where);
    }
    if (step.key && group->form != KEEL_SKETCH_LIST) {
        keel_sketch *item = find_key(group, step.key);
        return item ? item : add_key(instance, group, step.key, where);
    }
    if (step.key || group->form != KEEL_SKETCH_LIST) {
        KEEL_REFUSE(instance->pass, where, "\"%s\" is %s", name_of(group),
                    step.key ? "a list, so name an item as in [0]" : "not a list");
        return NULL;
    }
    keel_sketch *item = group->items.first;
    for (size_t i = 0; item && i < step.index; i++) item = item->next;
    if (!item && !instance->blind) {
        KEEL_REFUSE(instance->pass, where, "\"%s\" has %zu items, so there is no [%zu]",
                    name_of(group), group->items.count, step.index);
    }
    return item;
}

static void remove_rivals(keel_instance *instance, keel_sketch *group, const keel_sketch *item) {
    if (group->form != KEEL_SKETCH_STRUCT || !item->field->one_of) return;
    for (keel_sketch *other = group->items.first; other; other = other->next) {
        if (other != item && keel_same(other->field->one_of, item->field->one_of)) {
            remove_item(instance, group, other);
        }
    }
}

static void assign(keel_instance *instance, keel_sketch *group, keel_sketch *item,
                   keel_location where, keel_written value) {
    if (keel_yaml_is_null(value.node)) {
        remove_item(instance, group, item);
        return;
    }
    item->where = item->form == KEEL_SKETCH_LEAF ? value.node->where : where;
    remove_rivals(instance, group, item);
    size_t errors = instance->pass->errors;
    if (keel_is_usable(instance->pass, value, name_of(item))) merge(instance, item, value);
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
    for (const keel_yaml_pair *pair = node->pairs; pair < node->pairs + node->count; pair++) {
        if (group == &instance->root &&
            keel_is_body_word(instance->request->kind, value, pair->key.text)) {
            continue;
        }
        keel_sketch *item = open_field(instance, group, pair->key.text, pair->key.where);
        if (!item) continue;
        check_rivals(instance, group, item, node, pair);
        assign(instance, group, item, pair->key.where, (keel_written){&pair->value, value.env});
    }
}

static bool has_use(const keel_yaml_node *body) {
    return body->form == KEEL_YAML_SCALAR || keel_yaml_get(body, "use");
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
    bool overrides = inherited && group->field->indirect && !has_use(&pair->value);
    if (instance->blind || instance->request->trial || (!removes && !overrides)) return;
    keel_guess guess = {.word = pair->key.text};
    if (!near_key(&guess, group, inherited) && !removes) return;
    keel_report(instance->pass->diag, KEEL_WARNING, pair->key.where,
                "\"%s\" inherits no \"%s\", so this %s nothing%s", name_of(group), guess.word,
                removes ? "removes" : "overrides", keel_guess_hint(&guess));
}

static void merge_keys(keel_instance *instance, keel_sketch *group, keel_written value) {
    const keel_yaml_node *node = value.node;
    size_t inherited = group->items.count;
    for (const keel_yaml_pair *pair = node->pairs; pair < node->pairs + node->count; pair++) {
        keel_sketch *item = inherited ? find_key(group, pair->key.text) : NULL;
        if (!item) {
            warn_if_idle(instance, group, inherited, pair);
            item = add_key(instance, group, pair->key.text, pair->key.where);
        }
        if (!item) continue;
        assign(instance, group, item, pair->key.where, (keel_written){&pair->value, value.env});
    }
}

static void merge_variant(keel_instance *instance, keel_sketch *variant, keel_written value) {
    const keel_yaml_node *node = value.node;
    if (node->form == KEEL_YAML_MAP && node->count == 1) {
        merge_keys(instance, variant, value);
    } else if (node->form == KEEL_YAML_SCALAR) {
        keel_sketch *item = add_key(instance, variant, node->text, node->where);
        if (item) item->where = node->where;
    } else {
        KEEL_REFUSE(instance->pass, node->where, "\"%s\" takes one type, as in {Type: {fields}}",
                    name_of(variant));
    }
}

static bool is_list(keel_instance *instance, const keel_sketch *sketch, keel_written value) {
    return value.node->form == KEEL_YAML_LIST ||
           KEEL_MISTAKE(instance->pass, value.node->where,
                        "\"%s\" takes a list, as in [first, second]", name_of(sketch));
}

static void replace_list(keel_instance *instance, keel_sketch *list, keel_written value) {
    const keel_yaml_node *node = value.node;
    bool lone = list->field->or_one && node->form != KEEL_YAML_LIST;
    if (!lone && !is_list(instance, list, value)) return;
    clear(instance, list);
    const keel_yaml_node *first = lone ? node : node->items;
    for (const keel_yaml_node *at = first; at < first + (lone ? 1 : node->count); at++) {
        if (keel_yaml_is_null(at)) {
            KEEL_REFUSE(instance->pass, at->where, "an item of \"%s\" cannot be null",
                        name_of(list));
            continue;
        }
        keel_sketch *item =
            insert(list, list->items.last, create_item(instance, list->field, list->type, NULL));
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
    field.name = name_of(leaf);
    return field;
}

/* For a struct that is written as the one list it has. */
static void replace_sole_list(keel_instance *instance, keel_sketch *group, keel_written value) {
    keel_location where = value.node->where;
    keel_sketch *list = open_field(instance, group, group->type->fields[0].name, where);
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
    keel_sketch *item = open_field(instance, group, field.name, value.node->where);
    if (item && field.container == KEEL_CONTAINER_MAP) item->key = name_of(group);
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
    } else if (config->layers.first && has_use(value.node)) {
        clear(instance, config);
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
        if (!keel_is_mapping(instance->pass, value, name_of(sketch), "{name: ...}")) return;
        merge_keys(instance, sketch, value);
    } else if (value.node->form != KEEL_YAML_MAP && keel_type_is_one_list(sketch->type)) {
        replace_sole_list(instance, sketch, value);
    } else if (!merge_shorthand(instance, sketch, value) &&
               keel_is_mapping(instance->pass, value, name_of(sketch), "{} for the defaults")) {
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
    if (group->form != KEEL_SKETCH_MAP || !key || find_key(group, key)) return true;
    const keel_kind *kind = keel_kind_holding(instance->pass->configs, group->type);
    keel_guess guess = {.word = key};
    if (!near_key(&guess, group, group->items.count) && !(kind && kind->placed)) return true;
    return !instance->blind && KEEL_MISTAKE(instance->pass, where, "\"%s\" has no \"%s\"%s",
                                            name_of(group), key, keel_guess_hint(&guess));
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
        keel_sketch *item = open_item(instance, group, step, where);
        if (!item) return;
        if (!item->where.source) item->where = where;
        if (last && !rest.value.node) return;
        if (last) {
            clear(instance, item);
            assign(instance, group, item, where, rest.value);
            return;
        }
        if (rest.value.node) remove_rivals(instance, group, item);
        group = item;
    }
    if (group->form == KEEL_SKETCH_LEAF) {
        put_in_leaf(instance, group, &rest);
    } else {
        add_layer(instance, group, rest);
    }
}

keel_request keel_sketch_request(const keel_instance *instance, const keel_sketch *sketch) {
    const keel_layer *first = sketch->layers.first;
    bool starts_afresh = first && !first->path.count && has_use(first->value.node);
    keel_request request = {.kind = sketch->layers.kind,
                            .layers = first,
                            .depth = instance->frame.depth + 1,
                            .blind = instance->blind && !starts_afresh};
    /* The config will hold the sheets of its layers, and no others. */
    for (const keel_layer *layer = first; layer; layer = layer->next) {
        bool own_key =
            !layer->path.count && layer->value.node->where.source == sketch->where.source;
        if (layer != first && layer->path.count) continue;
        request.where = own_key ? sketch->where
                                : (layer->path.count ? layer->path_at : layer->value).node->where;
    }
    if (!request.kind->placed) {
        request.answers = instance->request->answers;
        request.answer_count = instance->request->answer_count;
    }
    return request;
}
