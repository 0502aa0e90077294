/* Putting, removing and looking up symbols by name. */
#include "base/diag.h"
#include "reflect/value.h"
#include "scope/watcher.h"

keel_value keel_tree_read(const keel_tree *tree, uint32_t from, keel_read read) {
    read.name = keel_interned(tree, read.name);
    keel_link link = read.name ? keel_tree_look_up(tree, from, &read) : (keel_link){0};
    keel_value value = link.row.chunk ? keel_row_get(link.row, link.slot) : (keel_value){0};
    keel_value_convert(&value, read.want, false);
    return value;
}

void keel_guess_symbols(keel_guess *guess, const keel_tree *tree, uint32_t from) {
    if (tree->diag && !keel_diag_wants_guess(tree->diag)) return;
    for (; from; from = keel_record_at(tree, from)->parent) {
        const keel_layout *layout = keel_layout_at(tree, from);
        for (size_t i = 0; i < layout->slot_count; i++) {
            if (layout->slots[i].role == KEEL_ROLE_SYMBOL)
                keel_guess_offer(guess, layout->slots[i].name);
        }
    }
}

const char *keel_tree_likely(const keel_tree *tree, uint32_t from, const char *name) {
    keel_guess guess = {.word = name};
    keel_guess_symbols(&guess, tree, from);
    return guess.best;
}

keel_read keel_read_parse(keel_tree *tree, const char *text) {
    const char *colon = strchr(text, ':');
    if (!colon) return (keel_read){.name = keel_intern(tree, text)};
    keel_read read = {.scope = keel_names_put(&tree->names, text, (size_t)(colon - text))->text};
    read.name = keel_intern(tree, colon + 1);
    return read;
}

static int find_own(const keel_tree *tree, uint32_t scope, keel_role role, const char *name) {
    return keel_layout_find(keel_layout_at(tree, scope), role, keel_interned(tree, name));
}

static void change_layout(keel_tree *tree, uint32_t scope, keel_layout *layout) {
    keel_tree_fit(tree, scope, layout);
    keel_release(layout);
}

void keel_tree_write(keel_tree *tree, uint32_t scope, keel_slot slot, keel_value value) {
    slot.name = keel_intern(tree, slot.name);
    keel_tree_write_interned(tree, scope, slot, value);
    if (slot.role == KEEL_ROLE_SYMBOL) keel_tree_doubt_owners(tree, scope);
}

void keel_tree_write_interned(keel_tree *tree, uint32_t scope, keel_slot slot, keel_value value) {
    int index = keel_layout_find(keel_layout_at(tree, scope), slot.role, slot.name);
    char *own_text = NULL;
    if (index == KEEL_NO_SLOT ||
        keel_row_at(tree, scope).chunk->table->types[index] != value.type) {
        /* The text may be that of a cell in the row that is about to go. */
        if (value.type == KEEL_STRING) value.text = own_text = keel_copy_text(value.text);
        slot.type = value.type;
        const char *scope_name = keel_record_at(tree, scope)->name;
        change_layout(tree, scope, keel_layout_with(keel_layout_at(tree, scope), scope_name, slot));
        index = find_own(tree, scope, slot.role, slot.name);
    }
    keel_row row = keel_row_at(tree, scope);
    keel_row_set(row, (size_t)index, value);
    row.chunk->detached[index] |= keel_bit(row.index);
    free(own_text);
}

bool keel_tree_attach(keel_tree *tree, uint32_t scope, keel_role role, const char *name) {
    int index = find_own(tree, scope, role, name);
    if (index == KEEL_NO_SLOT || !keel_layout_at(tree, scope)->slots[index].formula) return false;
    keel_row row = keel_row_at(tree, scope);
    row.chunk->detached[index] &= ~keel_bit(row.index);
    keel_tree_doubt_owners(tree, scope);
    keel_chunk_refresh(row.chunk, keel_bit(row.index));
    return true;
}

static bool check_name(const keel_tree *tree, keel_scope scope, const char *name,
                       const char *call) {
    if (!keel_tree_check(tree, scope, call)) return false;
    return (name && *name) || KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s was given no name", call);
}

bool keel_scope_put(keel_tree *tree, keel_scope scope, const char *name, keel_value value) {
    if (!check_name(tree, scope, name, __func__)) return false;
    if (value.type == KEEL_NONE || !keel_value_is_sound(value) || !keel_value_is_finite(value)) {
        return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s was given no finite value for \"%s\"",
                         __func__, name);
    }
    if (!keel_tree_write_owner(tree, scope.slot, name, &value)) return false;
    keel_tree_write(tree, scope.slot, (keel_slot){.name = name}, value);
    keel_tree_changed(tree);
    return true;
}

bool keel_scope_attach(keel_tree *tree, keel_scope scope, const char *name) {
    if (!check_name(tree, scope, name, __func__)) return false;
    if (!keel_tree_attach(tree, scope.slot, KEEL_ROLE_SYMBOL, name)) {
        return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s: no expression computes \"%s\" here",
                         __func__, name);
    }
    keel_tree_changed(tree);
    return true;
}

bool keel_scope_remove(keel_tree *tree, keel_scope scope, const char *name) {
    if (!check_name(tree, scope, name, __func__)) return false;
    int index = find_own(tree, scope.slot, KEEL_ROLE_SYMBOL, name);
    if (index == KEEL_NO_SLOT) return false;
    const char *scope_name = keel_record_at(tree, scope.slot)->name;
    change_layout(tree, scope.slot,
                  keel_layout_without(keel_layout_at(tree, scope.slot), scope_name, index));
    keel_tree_doubt_owners(tree, scope.slot);
    keel_tree_changed(tree);
    return true;
}

keel_value keel_scope_get(const keel_tree *tree, keel_scope scope, const char *name,
                          keel_value fallback) {
    if (!check_name(tree, scope, name, __func__) ||
        !KEEL_GIVEN(tree->diag, (unsigned)fallback.type <= KEEL_NODE, "valid fallback"))
        return fallback;
    uint32_t from = keel_tree_qualify(tree, scope.slot, &name);
    keel_value value = keel_tree_read(tree, from, (keel_read){.name = name, .want = fallback.type});
    return value.type == KEEL_NONE ? fallback : value;
}

uint32_t keel_tree_qualify(const keel_tree *tree, uint32_t from, const char **name) {
    const char *scope = *name, *colon = strchr(scope, ':');
    if (!colon) return from;
    size_t size = (size_t)(colon - scope);
    *name = colon + 1;
    for (; from; from = keel_record_at(tree, from)->parent) {
        const char *own = keel_record_at(tree, from)->name;
        if (own && strncmp(own, scope, size) == 0 && !own[size]) break;
    }
    return from;
}

bool keel_scope_symbol(const keel_tree *tree, keel_scope scope, size_t index, const char **name,
                       keel_value *value) {
    if (!keel_tree_check(tree, scope, __func__)) return false;
    const keel_layout *layout = keel_layout_at(tree, scope.slot);
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        if (slot->role != KEEL_ROLE_SYMBOL || slot->unlisted || index-- > 0) continue;
        if (name) *name = slot->name;
        if (value) *value = keel_row_get(keel_row_at(tree, scope.slot), i);
        return true;
    }
    return false;
}
