#include "scope/watcher.h"

#include "base/diag.h"
#include "reflect/value.h"

static keel_watcher **watcher_in(const keel_chunk *chunk, unsigned row) {
    return (keel_watcher **)keel_chunk_extra(chunk) + row;
}

static keel_watcher *watcher_at(const keel_tree *tree, uint32_t slot) {
    keel_row row = keel_row_at(tree, slot);
    return slot && keel_record_at(tree, slot)->hidden ? *watcher_in(row.chunk, row.index) : NULL;
}

keel_watcher *keel_watcher_next(const keel_tree *tree, uint32_t scope, const keel_watcher *after) {
    return watcher_at(tree, after ? keel_record_at(tree, after->slot)->next
                                  : keel_record_at(tree, scope)->first);
}

static void write_place(const keel_watcher *watcher, keel_diag *diag) {
    keel_place place = watcher->place;
    const keel_type *type = place.field->type();
    if (watcher->last.type != KEEL_NONE && keel_place_store(place, watcher->last, diag)) return;
    /* A text that was refused still replaces the copy that the field pointed to. */
    bool points_to_text = type->form == KEEL_FORM_STRING || type->form == KEEL_FORM_VALUE;
    if (place.component < 0 && (watcher->last.type == KEEL_NONE || points_to_text)) {
        keel_leaf_store(type, place.at, keel_field_initial(place.field));
    }
}

/* Returns whether the value differs from the last. */
static bool remember(keel_watcher *watcher, keel_value value, keel_diag *diag) {
    keel_value old = watcher->last;
    if (keel_value_equal(old, value)) return false;
    if (value.type == KEEL_STRING) value.text = keel_copy_text(value.text);
    watcher->last = value;
    if (watcher->place.at) write_place(watcher, diag);
    if (old.type == KEEL_STRING) free((void *)old.text);
    return true;
}

static void on_entered(keel_chunk *chunk, unsigned row, const keel_chunk *from, unsigned from_row) {
    *watcher_in(chunk, row) =
        from ? *watcher_in(from, from_row) : keel_alloc(1, sizeof(keel_watcher));
}

static void on_left(keel_chunk *chunk, unsigned row, bool moved) {
    if (moved) return;
    keel_tree *tree = keel_chunk_layout(chunk)->tree;
    keel_watcher *watcher = *watcher_in(chunk, row);
    remember(watcher, (keel_value){0}, NULL);
    for (uint32_t i = 0; i < watcher->scoped_count; i++)
        tree->scoped.items[watcher->first_scoped + i].watcher = NULL;
    tree->scoped_gone += watcher->scoped_count;
    free(watcher);
}

static void on_settled(keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    if (!layout->slot_count && !layout->imports.count) return;
    KEEL_EACH_BIT (row, (chunk->fresh | chunk->changed[0]) & chunk->live) {
        keel_scope scope = keel_handle_at(layout->tree, keel_chunk_scopes(chunk)[row]);
        KEEL_PUSH(layout->tree->notices, (keel_notice){.scope = scope});
    }
}

keel_watcher *keel_watcher_add(keel_tree *tree, uint32_t scope, const keel_read *read,
                               const keel_slot *slot) {
    static const keel_extension watching = {.row_size = sizeof(uint64_t),
                                            .entered = on_entered,
                                            .left = on_left,
                                            .settled = on_settled};
    keel_layout *layout = keel_layout_get(tree, &(keel_layout_desc){.slots = slot,
                                                                    .slot_count = slot != NULL,
                                                                    .watched = read,
                                                                    .extension = &watching});
    uint32_t own =
        keel_tree_add(tree, &(keel_place_desc){.parent = scope, .hidden = true, .layout = layout});
    keel_release(layout);
    keel_row row = keel_row_at(tree, own);
    keel_watcher *watcher = *watcher_in(row.chunk, row.index);
    watcher->slot = own;
    watcher->name = read ? read->name : NULL;
    return watcher;
}

static keel_value followed_value(const keel_tree *tree, const keel_watcher *watcher) {
    keel_link link = {keel_row_at(tree, watcher->slot), 0};
    if (!keel_chunk_layout(link.row.chunk)->slot_count) {
        link.row = keel_row_provider(link.row, 0, &link.slot);
    } else if (!link.row.chunk->table->columns[0].program) {
        return (keel_value){0};
    }
    return link.row.chunk ? keel_row_get(link.row, link.slot) : (keel_value){0};
}

void keel_watcher_update(keel_tree *tree, keel_watcher *watcher) {
    remember(watcher, followed_value(tree, watcher), tree->diag);
}

/* The listener gets its own copy of a text, since it may change the symbol or end its watcher. */
static void call(const keel_watcher *watcher, const char *name, keel_value value) {
    char *copy = value.type == KEEL_STRING ? keel_copy_text(value.text) : NULL;
    if (copy) value.text = copy;
    watcher->listener(watcher->user, name, value);
    free(copy);
}

static void tell_listeners_to_all(keel_tree *tree, keel_notice notice) {
    KEEL_ARRAY(keel_scope) listeners = {0};
    for (const keel_watcher *at = NULL; (at = keel_watcher_next(tree, notice.scope.slot, at));) {
        if (at->listener && !at->name) KEEL_PUSH(listeners, keel_handle_at(tree, at->slot));
    }
    for (size_t i = listeners.count; i-- > 0;) {
        if (!keel_scope_exists(tree, listeners.items[i])) continue;
        keel_row row = keel_row_at(tree, notice.scope.slot);
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_SYMBOL, notice.name);
        call(watcher_at(tree, listeners.items[i].slot), notice.name,
             slot == KEEL_NO_SLOT ? (keel_value){0} : keel_row_get(row, (size_t)slot));
    }
    KEEL_ARRAY_FREE(listeners);
}

void keel_tree_deliver(keel_tree *tree, keel_notice notice) {
    if (!keel_scope_exists(tree, notice.scope)) return;
    if (notice.name) {
        tell_listeners_to_all(tree, notice);
        return;
    }
    keel_watcher *watcher = watcher_at(tree, notice.scope.slot);
    if (watcher && remember(watcher, followed_value(tree, watcher), tree->diag) &&
        watcher->listener) {
        call(watcher, watcher->name, watcher->last);
    }
}

keel_scope keel_scope_listen(keel_tree *tree, keel_scope scope, const char *name,
                             keel_symbol_fn *listener, void *user) {
    if (!keel_tree_check(tree, scope, __func__)) return (keel_scope){0};
    if (!listener) {
        keel_report(tree->diag, KEEL_ERROR, KEEL_NOWHERE, "%s was given no listener", __func__);
        return (keel_scope){0};
    }
    keel_read read = name ? keel_read_parse(tree, name) : (keel_read){0};
    keel_watcher *watcher = keel_watcher_add(tree, scope.slot, name ? &read : NULL, NULL);
    watcher->listener = listener;
    watcher->user = user;
    watcher->written = name ? keel_intern(tree, name) : NULL;
    keel_row row = keel_row_at(tree, scope.slot);
    if (name) {
        keel_watcher_update(tree, watcher);
    } else {
        row.chunk->listened |= keel_bit(row.index);
    }
    return keel_handle_at(tree, watcher->slot);
}
