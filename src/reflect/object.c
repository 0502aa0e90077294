#include "reflect/object.h"

#include "reflect/value.h"

static void rebase_leaf(const keel_type *type, void *at, const void *old, const void *next) {
    keel_value was = keel_leaf_load(type, old), own = keel_leaf_load(type, at);
    bool borrows = own.type == KEEL_STRING && was.type == KEEL_STRING && own.text == was.text;
    if (borrows || !keel_value_equal(was, keel_leaf_load(type, next))) memcpy(at, next, type->size);
}

void keel_object_rebase(const keel_type *type, void *object, const void *old, const void *next) {
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->injected || field->state) continue;
        const keel_type *inner = field->type();
        void *at = (char *)object + field->offset;
        const void *was = (const char *)old + field->offset,
                   *now = (const char *)next + field->offset;
        if (field->container != KEEL_CONTAINER_NONE) {
            keel_items_store(field, at, keel_items_load(field, now));
        } else if (field->indirect || inner->form == KEEL_FORM_VARIANT) {
            memcpy(at, now, keel_item_size(field));
        } else if (inner->form == KEEL_FORM_STRUCT) {
            keel_object_rebase(inner, at, was, now);
        } else {
            rebase_leaf(inner, at, was, now);
        }
    }
}
