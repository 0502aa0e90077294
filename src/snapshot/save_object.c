/* A reflected object, into a snapshot.
 *
 * A struct is a group of its fields, a list a list, and a map a list of {key, value}. A variant is
 * a group of one struct, named after its type. A struct that a pointer leads to has its number as
 * the member "#", and that number alone stands for it when it is met again, so rings are kept. */
#include "base/diag.h"
#include "config/resolved.h"
#include "reflect/value.h"
#include "snapshot/object.h"

/* Each step goes down at most four levels of the tree. */
enum { DEEPEST_STRUCT = KEEL_DEEPEST_DATUM / 4 - 8 };

typedef struct {
    const void *object;
    const keel_type *type;
} target;

typedef struct {
    keel_saver *saver;
    target top;
    keel_map met; /* The targets after the top one, in the order of their numbers. */
    unsigned depth;
} walk;

static void put_fields(walk *w, keel_datum *group, const keel_type *type, const char *object,
                       const char *base);

static keel_datum *put_target(walk *w, keel_datum *parent, const char *name, target to) {
    if (to.object == w->top.object && to.type == w->top.type)
        return keel_put_unsigned(parent, name, 0);
    size_t known = w->met.count;
    const keel_map_entry *entry = keel_map_put(&w->met, &to, sizeof to);
    size_t number = (size_t)(entry - w->met.entries) + 1;
    if (number <= known) return keel_put_unsigned(parent, name, number);
    keel_datum *group = keel_put_group(parent, name);
    keel_put_unsigned(group, "#", number);
    put_fields(w, group, to.type, to.object, NULL);
    return group;
}

static keel_datum *put_pointer(walk *w, keel_datum *parent, const char *name, target to) {
    if (!to.object) return keel_put_text(parent, name, NULL);
    bool is_copy = w->saver->copies && keel_arena_holds(w->saver->copies, to.object);
    if (!is_copy && w->saver->configs && keel_configs_kind_of(w->saver->configs, to.type))
        return keel_put_config(w->saver, parent, name, keel_config_of(to.object));
    if (keel_type_is_leaf(to.type)) return keel_put_leaf(parent, name, to.type, to.object);
    return put_target(w, parent, name, to);
}

static keel_datum *put_direct(walk *w, keel_datum *parent, const char *name, const keel_type *type,
                              const void *at, const void *base) {
    if (keel_type_is_leaf(type)) return keel_put_leaf(parent, name, type, at);
    const keel_variant *variant = type->form == KEEL_FORM_VARIANT ? at : NULL;
    if (variant && !variant->type) return keel_put_text(parent, name, NULL);
    keel_datum *group = keel_put_group(parent, name);
    if (!variant) {
        put_fields(w, group, type, at, base);
    } else if (variant->data) {
        put_direct(w, group, variant->type->name, variant->type, variant->data, NULL);
    } else {
        keel_put_text(group, variant->type->name, NULL);
    }
    return group;
}

static void put_item(walk *w, keel_datum *parent, const char *name, const keel_field *field,
                     const void *at) {
    if (field->indirect) {
        put_pointer(w, parent, name, (target){*(const void *const *)at, field->type()});
    } else {
        put_direct(w, parent, name, field->type(), at, NULL);
    }
}

static void put_items(walk *w, keel_datum *group, const keel_field *field, keel_items items) {
    keel_datum *list = keel_put_list(group, field->name);
    for (size_t i = 0; items.items && i < items.count; i++) {
        keel_datum *parent = list;
        if (field->container == KEEL_CONTAINER_MAP) {
            parent = keel_put_group(list, NULL);
            keel_put_text(parent, "key", items.keys ? items.keys[i] : NULL);
        }
        put_item(w, parent, "value", field, (const char *)items.items + i * keel_item_size(field));
    }
}

/* Lists and pointers are the same only if they lead to the same place. */
static bool is_unchanged(const keel_field *field, const void *at, const void *base) {
    if (field->container != KEEL_CONTAINER_NONE) {
        keel_items now = keel_items_load(field, at), was = keel_items_load(field, base);
        return now.count == was.count &&
               (!now.count || (now.items == was.items && now.keys == was.keys));
    }
    const keel_type *type = field->type();
    if (!field->indirect && !field->owned && type->form == KEEL_FORM_STRING)
        return keel_same(*(const char *const *)at, *(const char *const *)base);
    if (!field->indirect && type->form == KEEL_FORM_VALUE)
        return keel_value_identical(*(const keel_value *)at, *(const keel_value *)base);
    return memcmp(at, base, keel_item_size(field)) == 0;
}

static void put_field(walk *w, keel_datum *group, const keel_field *field, const char *at,
                      const char *base) {
    const keel_type *type = field->type();
    if (!at || field->injected || !type->size || (base && is_unchanged(field, at, base))) return;
    if (field->container != KEEL_CONTAINER_NONE) {
        put_items(w, group, field, keel_items_load(field, at));
    } else if (!field->name) {
        put_fields(w, group, type, at, base);
    } else if (base && !field->indirect && type->form == KEEL_FORM_STRUCT) {
        put_direct(w, group, field->name, type, at, base);
        keel_drop_if_empty(group);
    } else {
        put_item(w, group, field->name, field, at);
    }
}

static void put_fields(walk *w, keel_datum *group, const keel_type *type, const char *object,
                       const char *base) {
    if (w->depth == DEEPEST_STRUCT) {
        keel_report(w->saver->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "%s has structs nested more than %d deep, and those below are not kept; put "
                    "them in a list",
                    w->top.type->name, DEEPEST_STRUCT);
        return;
    }
    w->depth++;
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        put_field(w, group, field, object + field->offset, base ? base + field->offset : NULL);
    }
    w->depth--;
}

keel_datum *keel_put_object(keel_saver *saver, keel_datum *parent, const char *name,
                            const keel_type *type, const void *object, const void *base) {
    walk w = {.saver = saver, .top = {object, type}};
    keel_datum *datum = put_direct(&w, parent, name, type, object, base);
    keel_map_free(&w.met);
    return datum;
}
