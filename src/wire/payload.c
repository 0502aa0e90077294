#include "wire/payload.h"

#include "reflect/value.h"

static void keep_items(keel_arena *arena, const keel_field *field, void *at) {
    keel_items list = keel_items_load(field, at);
    if (!list.count) return;
    size_t size = keel_item_size(field);
    list.items = keel_arena_copy(arena, list.items, list.count * size);
    if (list.keys) list.keys = keel_arena_copy(arena, list.keys, list.count * sizeof *list.keys);
    for (size_t i = 0; i < list.count; i++) {
        if (list.keys) list.keys[i] = keel_arena_text(arena, list.keys[i]);
        if (!field->indirect)
            keel_payload_keep(arena, field->type(), (char *)list.items + i * size);
    }
    keel_items_store(field, at, list);
}

void keel_payload_keep(keel_arena *arena, const keel_type *type, void *object) {
    if (type->form == KEEL_FORM_STRING) {
        const char **text = object;
        *text = keel_arena_text(arena, *text);
    } else if (type->form == KEEL_FORM_VALUE) {
        keel_value *value = object;
        if (value->type == KEEL_STRING) value->text = keel_arena_text(arena, value->text);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        void *at = (char *)object + field->offset;
        if (field->container != KEEL_CONTAINER_NONE) {
            keep_items(arena, field, at);
        } else if (!field->indirect) {
            keel_payload_keep(arena, field->type(), at);
        }
    }
}
