#include "config/sketch.h"

const char *keel_sketch_name(const keel_sketch *sketch) {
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
    item->previous = after;
    *link = item;
    *(item->next ? &item->next->previous : &group->items.last) = item;
    group->items.count++;
    return item;
}

void keel_sketch_clear(keel_instance *instance, keel_sketch *sketch) {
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

void keel_sketch_remove(keel_instance *instance, keel_sketch *group, keel_sketch *item) {
    *(item->previous ? &item->previous->next : &group->items.first) = item->next;
    *(item->next ? &item->next->previous : &group->items.last) = item->previous;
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
                    group->field ? keel_sketch_name(group) : kind->desc.name, quote, key, hint);
    }
}

keel_sketch *keel_sketch_open_field(keel_instance *instance, keel_sketch *group, const char *key,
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

keel_sketch *keel_sketch_find_key(const keel_sketch *group, const char *key) {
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

keel_sketch *keel_sketch_add_key(keel_instance *instance, keel_sketch *group, const char *key,
                                 keel_location where) {
    const keel_type *type = group->type;
    if (type->form == KEEL_FORM_VARIANT) {
        type = find_variant(instance->pass, group->field, key, where);
        if (!type) return NULL;
    }
    if (group->form == KEEL_SKETCH_VARIANT) keel_sketch_clear(instance, group);
    return insert(group, group->items.last, create_item(instance, group->field, type, key));
}

keel_sketch *keel_sketch_open_item(keel_instance *instance, keel_sketch *group, keel_step step,
                                   keel_location where) {
    if (step.key && group->form == KEEL_SKETCH_STRUCT) {
        return keel_sketch_open_field(instance, group, step.key, where);
    }
    if (step.key && group->form != KEEL_SKETCH_LIST) {
        keel_sketch *item = keel_sketch_find_key(group, step.key);
        return item ? item : keel_sketch_add_key(instance, group, step.key, where);
    }
    if (step.key || group->form != KEEL_SKETCH_LIST) {
        KEEL_REFUSE(instance->pass, where, "\"%s\" is %s", keel_sketch_name(group),
                    step.key ? "a list, so name an item as in [0]" : "not a list");
        return NULL;
    }
    keel_sketch *item = group->items.first;
    for (size_t i = 0; item && i < step.index; i++) item = item->next;
    if (!item && !instance->blind) {
        KEEL_REFUSE(instance->pass, where, "\"%s\" has %zu items, so there is no [%zu]",
                    keel_sketch_name(group), group->items.count, step.index);
    }
    return item;
}

void keel_sketch_remove_rivals(keel_instance *instance, keel_sketch *group,
                               const keel_sketch *item) {
    if (group->form != KEEL_SKETCH_STRUCT || !item->field->one_of) return;
    for (keel_sketch *other = group->items.first; other; other = other->next) {
        if (other != item && keel_same(other->field->one_of, item->field->one_of)) {
            keel_sketch_remove(instance, group, other);
        }
    }
}

keel_sketch *keel_sketch_append(keel_instance *instance, keel_sketch *list) {
    return insert(list, list->items.last, create_item(instance, list->field, list->type, NULL));
}

keel_request keel_sketch_request(const keel_instance *instance, const keel_sketch *sketch) {
    const keel_layer *first = sketch->layers.first;
    bool starts_afresh = first && !first->path.count && keel_has_use(first->value.node);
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
