#include "reflect/place.h"

#include "base/diag.h"
#include "reflect/path.h"
#include "reflect/value.h"

typedef struct {
    keel_place place;
    const keel_type *type;
    bool at_container; /* At the list or map itself, not yet at an item. */
    const char *path;
    keel_arena *own; /* May be NULL. */
    keel_diag *diag;
} walk;

static void *owned(const walk *w, const void *bytes, size_t size) {
    bool shared = bytes && w->own && !keel_arena_holds(w->own, bytes);
    return shared ? keel_arena_copy(w->own, bytes, size) : (void *)bytes;
}

/* Goes through the pointer or variant that stands between a field and its struct. */
static bool arrive(walk *w, void *at) {
    w->type = w->place.field->type();
    if (w->type->form == KEEL_FORM_VARIANT) {
        keel_variant *variant = at;
        w->type = variant->type;
        if (w->own && w->type) variant->data = owned(w, variant->data, w->type->size);
        at = (void *)variant->data;
    } else if (w->own && w->place.field->shared_) {
        return KEEL_FAIL(w->diag, KEEL_NOWHERE,
                         "\"%s\" is shared by all the nodes that use it, and cannot be set on one",
                         w->path);
    } else if (w->place.field->indirect) {
        if (w->own) *(void **)at = owned(w, *(void **)at, w->type->size);
        at = *(void **)at;
    }
    w->place.at = at;
    return at || KEEL_FAIL(w->diag, KEEL_NOWHERE, "\"%s\" goes through \"%s\", which is not set",
                           w->path, w->place.field->name);
}

static bool enter_item(walk *w, keel_step step) {
    const keel_field *field = w->place.field;
    keel_items items = keel_items_load(field, w->place.at);
    size_t index = step.key ? 0 : step.index;
    while (step.key && index < items.count &&
           !(items.keys && keel_same(items.keys[index], step.key))) {
        index++;
    }
    if (index >= items.count) {
        return KEEL_FAIL(w->diag, KEEL_NOWHERE, "\"%s\" names no item of \"%s\"", w->path,
                         field->name);
    }
    items.items = owned(w, items.items, items.count * keel_item_size(field));
    if (w->own) keel_items_store(field, w->place.at, items);
    w->at_container = false;
    return arrive(w, (char *)items.items + index * keel_item_size(field));
}

static bool enter_field(walk *w, keel_step step) {
    size_t offset = 0;
    keel_guess guess = {.word = step.key ? step.key : ""};
    const keel_field *field = keel_type_find(w->type, guess.word, &offset);
    if (!field) {
        keel_guess_field(&guess, w->type);
        return KEEL_FAIL(w->diag, KEEL_NOWHERE, "%s has no field \"%s\"%s", w->type->name,
                         step.key ? step.key : w->path, keel_guess_hint(&guess));
    }
    w->place.field = field;
    w->place.at = (char *)w->place.at + offset;
    w->at_container = field->container != KEEL_CONTAINER_NONE;
    return w->at_container || arrive(w, w->place.at);
}

static bool take_step(walk *w, keel_step step) {
    if (w->at_container) return enter_item(w, step);
    if (w->type->form == KEEL_FORM_STRUCT) return enter_field(w, step);
    keel_value whole = keel_leaf_load(w->type, w->place.at);
    unsigned width = w->place.component < 0 ? keel_value_width(whole.type) : 0;
    w->place.component = keel_step_component(step, width);
    return w->place.component >= 0 ||
           KEEL_FAIL(w->diag, KEEL_NOWHERE, "\"%s\" names no component of %s", w->path,
                     keel_value_type_name(whole.type));
}

bool keel_place_own(const keel_type *type, void *object, const char *path, keel_arena *own,
                    keel_place *place, keel_diag *diag) {
    walk w = {
        {.at = object, .component = -1}, .type = type, .path = path, .own = own, .diag = diag};
    keel_arena arena = {0};
    keel_path steps = {0};
    bool found = keel_path_parse(path, &arena, &steps, KEEL_NOWHERE, diag);
    for (size_t i = 0; found && i < steps.count; i++) found = take_step(&w, steps.steps[i]);
    keel_arena_free(&arena);
    if (!found) return false;
    if (!w.place.field || w.at_container || !keel_type_is_leaf(w.type)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "\"%s\" is not a single value", path);
    }
    *place = w.place;
    return true;
}

bool keel_place_find(const keel_type *type, const void *object, const char *path, keel_place *place,
                     keel_diag *diag) {
    return keel_place_own(type, (void *)object, path, NULL, place, diag);
}

keel_value keel_place_load(keel_place place) {
    keel_value whole = keel_leaf_load(place.field->type(), place.at);
    return place.component < 0 ? whole : keel_number(whole.v[place.component]);
}

bool keel_place_store(keel_place place, keel_value value, keel_diag *diag) {
    if (place.component >= 0) {
        if (value.type != KEEL_NUMBER) {
            return KEEL_FAIL(diag, KEEL_NOWHERE, "a component of \"%s\" takes a number, not %s",
                             place.field->name, keel_value_type_name(value.type));
        }
        double number = value.number;
        value = keel_leaf_load(place.field->type(), place.at);
        value.v[place.component] = number;
    }
    if (!keel_field_admit(place.field, &value, KEEL_NOWHERE, diag)) return false;
    keel_leaf_store(place.field->type(), place.at, value);
    return true;
}

bool keel_object_get(const keel_type *type, const void *object, const char *path, keel_value *value,
                     keel_diag *diag) {
    if (!KEEL_GIVEN(diag, type && object && path, "type, object or path")) return false;
    keel_place place;
    if (!keel_place_find(type, object, path, &place, diag)) return false;
    if (value) *value = keel_place_load(place);
    return true;
}

bool keel_object_set(const keel_type *type, void *object, const char *path, keel_value value,
                     keel_diag *diag) {
    if (!KEEL_GIVEN(diag, type && object && path, "type, object or path") ||
        !KEEL_GIVEN(diag, keel_value_is_sound(value), "valid value"))
        return false;
    keel_place place;
    return keel_place_find(type, object, path, &place, diag) &&
           keel_place_store(place, value, diag);
}
