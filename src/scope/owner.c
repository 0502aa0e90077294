/* C objects in the tree: their scoped fields, bound fields and functions. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scope/watcher.h"

enum { POLL_AHEAD = 24 };

typedef void field_visitor(keel_tree *tree, uint32_t scope, keel_place place);

static void each_leaf(keel_tree *tree, uint32_t scope, const keel_type *type, void *object,
                      field_visitor *visit) {
    for (size_t i = 0; type && i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        void *at = (char *)object + field->offset;
        if (!field->name) {
            each_leaf(tree, scope, field->type(), at, visit);
        } else if ((field->scoped || field->bound) && field->container == KEEL_CONTAINER_NONE &&
                   keel_type_is_leaf(field->type())) {
            visit(tree, scope, (keel_place){field, at, -1});
        }
    }
}

static void list_scoped(keel_tree *tree, uint32_t scope, keel_place place) {
    if (!place.field->scoped) return;
    const keel_type *type = place.field->type();
    keel_scoped_field made = {.at = place.at,
                              .field = place.field,
                              .name = keel_intern(tree, place.field->name),
                              .scope = scope};
    made.is_text = type->form == KEEL_FORM_STRING;
    if (!made.is_text && type->size <= sizeof made.seen) made.size = (uint8_t)type->size;
    KEEL_PUSH(tree->scoped, made);
}

static bool is_as_seen(const keel_scoped_field *field) {
    if (!field->is_seen) return false;
    if (field->is_text) return keel_same(field->seen, *(const char *const *)field->at);
    /* The commonest sizes are spelt out, so that each is one comparison and not a call. */
    if (field->size == 4) return memcmp(field->seen, field->at, 4) == 0;
    if (field->size == 1) return memcmp(field->seen, field->at, 1) == 0;
    return memcmp(field->seen, field->at, field->size) == 0;
}

static void see(keel_scoped_field *field) {
    const char *bytes = field->is_text ? *(const char *const *)field->at : field->at;
    size_t size = field->is_text && bytes ? strlen(bytes) + 1 : field->size;
    field->is_seen = bytes && size > 0 && size <= sizeof field->seen;
    if (field->is_seen) memcpy(field->seen, bytes, size);
}

static void publish(keel_tree *tree, keel_scoped_field *field) {
    see(field);
    keel_value value = keel_leaf_load(field->field->type(), field->at);
    if (value.type == KEEL_NONE) return;
    if (keel_value_is_finite(value)) {
        keel_tree_write_interned(tree, field->scope, (keel_slot){.name = field->name}, value);
    } else {
        keel_report(
            tree->diag, KEEL_WARNING, KEEL_NOWHERE,
            "the scoped field \"%s\" is NaN or infinite, so its symbol keeps its last value",
            field->name);
    }
}

static void publish_owner(keel_tree *tree, const keel_watcher *watcher) {
    for (uint32_t i = 0; i < watcher->scoped_count; i++) {
        keel_scoped_field *field = &tree->scoped.items[watcher->first_scoped + i];
        if (!is_as_seen(field)) publish(tree, field);
    }
}

void keel_tree_doubt_owners(keel_tree *tree, uint32_t scope) {
    for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, scope, at));) {
        for (uint32_t i = 0; i < at->scoped_count; i++)
            tree->scoped.items[at->first_scoped + i].is_seen = false;
    }
}

static void bind(keel_tree *tree, uint32_t scope, keel_place place) {
    if (!place.field->bound) return;
    keel_read read = keel_read_parse(tree, place.field->bound);
    read.want = keel_type_holds(place.field->type());
    /* A field that is itself this symbol follows the one above it. */
    if (place.field->scoped && keel_same(place.field->name, place.field->bound)) read.hops = 2;
    keel_watcher *watcher = keel_watcher_add(tree, scope, &read, NULL);
    watcher->place = place;
    keel_watcher_update(tree, watcher);
}

static void close_gaps(keel_tree *tree) {
    uint32_t kept = 0;
    for (size_t i = 0; i < tree->scoped.count; i++) {
        keel_scoped_field field = tree->scoped.items[i];
        if (!field.watcher) continue;
        if (field.watcher->first_scoped == i) field.watcher->first_scoped = kept;
        tree->scoped.items[kept++] = field;
    }
    tree->scoped.count = kept;
    tree->scoped_gone = 0;
}

void keel_tree_add_owner(keel_tree *tree, uint32_t scope, const keel_owner_desc *owner) {
    if (tree->scoped_gone > tree->scoped.count / 2) close_gaps(tree);
    keel_watcher *watcher = keel_watcher_add(tree, scope, NULL, NULL);
    watcher->owner = *owner;
    watcher->first_scoped = (uint32_t)tree->scoped.count;
    each_leaf(tree, scope, owner->type, owner->object, list_scoped);
    watcher->scoped_count = (uint32_t)tree->scoped.count - watcher->first_scoped;
    for (size_t i = watcher->first_scoped; i < tree->scoped.count; i++)
        tree->scoped.items[i].watcher = watcher;
    each_leaf(tree, scope, owner->type, owner->object, bind);
    publish_owner(tree, watcher);
}

static void withdraw(keel_tree *tree, uint32_t scope, keel_place place) {
    if (place.field->scoped)
        keel_scope_remove(tree, keel_handle_at(tree, scope), place.field->name);
}

void keel_tree_remove_owner(keel_tree *tree, uint32_t scope, const keel_owner_desc *owner) {
    keel_watcher *watcher = keel_watcher_next(tree, scope, NULL);
    while (watcher) {
        keel_watcher *next = keel_watcher_next(tree, scope, watcher);
        bool writes_it =
            (uintptr_t)watcher->place.at - (uintptr_t)owner->object < owner->type->size;
        if (watcher->owner.object == owner->object || writes_it)
            keel_tree_remove(tree, watcher->slot);
        watcher = next;
    }
    each_leaf(tree, scope, owner->type, owner->object, withdraw);
}

void keel_tree_poll_owners(keel_tree *tree) {
    if (tree->scoped_gone > tree->scoped.count / 8) close_gaps(tree);
    keel_scoped_field *fields = tree->scoped.items;
    for (size_t i = 0, count = tree->scoped.count; i < count; i++) {
        if (i + POLL_AHEAD < count) __builtin_prefetch(fields[i + POLL_AHEAD].at);
        if (fields[i].watcher && !is_as_seen(&fields[i])) publish(tree, &fields[i]);
    }
}

bool keel_scope_refresh(keel_tree *tree, keel_scope scope) {
    if (!keel_tree_check(tree, scope, __func__)) return false;
    for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, scope.slot, at));) {
        publish_owner(tree, at);
    }
    keel_tree_changed(tree);
    return true;
}

bool keel_tree_write_owner(keel_tree *tree, uint32_t scope, const char *name, keel_value *value) {
    for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, scope, at));) {
        size_t offset = 0;
        const keel_field *field =
            at->scoped_count ? keel_type_find(at->owner.type, name, &offset) : NULL;
        if (!field || !field->scoped || field->container != KEEL_CONTAINER_NONE) continue;
        /* The field cannot own a text, so it gets one that lasts as long as the tree. */
        if (value->type == KEEL_STRING) value->text = keel_intern(tree, value->text);
        keel_place place = {field, (char *)at->owner.object + offset, -1};
        if (!keel_place_store(place, *value, tree->diag)) return false;
        *value = keel_place_load(place);
    }
    return true;
}

void *keel_scope_owner(const keel_tree *tree, keel_scope scope, const keel_type *type) {
    if (!keel_tree_check(tree, scope, __func__) || !KEEL_GIVEN(tree->diag, type, "type"))
        return NULL;
    for (uint32_t from = scope.slot; from; from = keel_record_at(tree, from)->parent) {
        for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, from, at));) {
            if (at->owner.type == type) return at->owner.object;
        }
    }
    return NULL;
}

static const keel_scope_function *find_function(const keel_owner_desc *owner, keel_guess *guess) {
    for (size_t i = 0; i < owner->function_count; i++) {
        if (keel_same(owner->functions[i].name, guess->word)) return &owner->functions[i];
        keel_guess_offer(guess, owner->functions[i].name);
    }
    return NULL;
}

bool keel_scope_call(keel_tree *tree, keel_scope scope, const char *name,
                     const keel_value *arguments, size_t count, keel_value *result) {
    if (!keel_tree_check(tree, scope, __func__) || !KEEL_GIVEN(tree->diag, name, "name") ||
        !KEEL_GIVEN(tree->diag, arguments || !count, "arguments"))
        return false;
    keel_guess guess = {.word = name};
    uint32_t from = keel_tree_qualify(tree, scope.slot, &guess.word);
    for (; from; from = keel_record_at(tree, from)->parent) {
        for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, from, at));) {
            const keel_scope_function *function = find_function(&at->owner, &guess);
            if (!function) continue;
            keel_value returned = function->call(at->owner.object, arguments, count);
            if (result) *result = returned;
            return true;
        }
    }
    return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s found no function \"%s\"%s", __func__,
                     guess.word, keel_guess_hint(&guess));
}
