#include "scope/layout.h"

#include "base/text.h"
#include "scope/tree.h"

enum { FEW_SLOTS = 64 };

void keel_slot_index_extend(keel_map *index, const keel_slot *slots, size_t count) {
    for (size_t i = index->count; count > FEW_SLOTS && i < count; i++) {
        uintptr_t key[] = {(uintptr_t)slots[i].name, slots[i].role};
        keel_map_put(index, key, sizeof key);
    }
}

int keel_slot_index_find(const keel_map *index, keel_role role, const char *name) {
    uintptr_t key[] = {(uintptr_t)name, role};
    const keel_map_entry *entry = keel_map_find(index, key, sizeof key);
    return entry ? (int)(entry - index->entries) : KEEL_NO_SLOT;
}

/* `row:index` stays inside a scope that is itself named `row`, so only then does its name count. */
static bool names_itself(const keel_layout_desc *desc) {
    for (size_t i = 0; desc->scope_name && i < desc->slot_count; i++) {
        const keel_formula *formula = desc->slots[i].formula;
        for (size_t r = 0; formula && r < formula->read_count; r++) {
            if (keel_same(formula->reads[r].scope, desc->scope_name)) return true;
        }
    }
    return false;
}

static uint64_t hash_of(const keel_layout_desc *desc) {
    uint64_t hash = keel_hash_text(0, names_itself(desc) ? desc->scope_name : NULL);
    hash = keel_hash_mix(keel_hash_mix(hash, (uintptr_t)desc->extension), (uintptr_t)desc->tag);
    for (size_t i = 0; i < desc->slot_count; i++) {
        const keel_slot *slot = &desc->slots[i];
        unsigned traits[] = {slot->role, slot->type, slot->storage, slot->fills, slot->unlisted};
        hash = keel_hash_bytes(keel_hash_text(hash, slot->name), traits, sizeof traits);
        hash = keel_hash_mix(hash, slot->formula ? slot->formula->hash : 0);
    }
    const keel_read *watched = desc->watched;
    if (!watched) return hash;
    hash = keel_hash_text(keel_hash_text(hash, watched->scope), watched->name);
    return keel_hash_mix(keel_hash_mix(hash, watched->hops), watched->want);
}

/* `imported` has an entry for each import so far, in their order. */
static uint32_t import_source(keel_layout *layout, keel_map *imported, keel_read read) {
    uintptr_t key[] = {(uintptr_t)read.name, (uintptr_t)read.scope, read.role, read.hops,
                       read.want};
    const keel_map_entry *entry = keel_map_put(imported, key, sizeof key);
    size_t index = (size_t)(entry - imported->entries);
    if (index == layout->imports.count) KEEL_PUSH(layout->imports, read);
    return (uint32_t)(layout->slot_count + index);
}

/* Where the formula of the slot `reader` gets a name. It does not see its own slot. */
static uint32_t source_of(keel_layout *layout, keel_map *imported, const char *scope_name,
                          int reader, keel_read read) {
    if (keel_same(read.scope, scope_name) && read.hops == 0) read.scope = NULL;
    read.name = keel_intern(layout->tree, read.name);
    read.scope = keel_intern(layout->tree, read.scope);
    if (!read.scope && read.hops == 0) {
        int own = keel_layout_find(layout, read.role, read.name);
        if (own != KEEL_NO_SLOT && own != reader) return (uint32_t)own;
    }
    if (read.hops) read.hops--;
    return import_source(layout, imported, read);
}

static keel_computed wire(keel_layout *layout, keel_map *imported, const char *scope_name,
                          size_t slot) {
    const keel_formula *formula = layout->slots[slot].formula;
    keel_computed computed = {.slot = (uint32_t)slot};
    if (!formula) return computed;
    computed.read_count = (uint32_t)formula->read_count;
    computed.sources = keel_arena_alloc(&layout->arena, formula->read_count, sizeof(uint32_t));
    for (size_t r = 0; r < formula->read_count; r++) {
        computed.sources[r] = source_of(layout, imported, scope_name, (int)slot, formula->reads[r]);
        computed.source_bits |= keel_source_bit(computed.sources[r]);
    }
    return computed;
}

typedef enum { UNSEEN, OPEN, PLACED } visit_state;

typedef struct {
    uint32_t slot, next_read;
} visit;

typedef struct {
    keel_layout *layout;
    const keel_computed *wired;
    visit_state *states;
    KEEL_ARRAY(visit) path;
} sorter;

static void report_ring(const sorter *s, uint32_t again) {
    const keel_slot *slots = s->layout->slots;
    keel_text chain = {0};
    for (size_t i = 0; i < s->path.count; i++) {
        uint32_t slot = s->path.items[i].slot;
        if (chain.size || slot == again) keel_text_format(&chain, "%s -> ", slots[slot].name);
    }
    keel_report(s->layout->tree->diag, KEEL_ERROR, slots[again].formula->where,
                "these expressions read each other in a cycle: %s%s", keel_text_get(&chain),
                slots[again].name);
    keel_text_free(&chain);
}

static void open_slot(sorter *s, uint32_t slot) {
    if (slot >= s->layout->slot_count || !s->layout->slots[slot].formula) return;
    if (s->states[slot] == OPEN) report_ring(s, slot);
    if (s->states[slot] != UNSEEN) return;
    s->states[slot] = OPEN;
    KEEL_PUSH(s->path, (visit){.slot = slot});
}

/* A slot of a ring ends up before one it reads, which leaves it uncompiled. */
static void sort_formulas(keel_layout *layout, const keel_computed *wired) {
    sorter s = {layout, wired, .states = keel_alloc(layout->slot_count, sizeof(visit_state))};
    for (uint32_t first = 0; first < layout->slot_count; first++) {
        for (open_slot(&s, first); s.path.count;) {
            visit *top = &KEEL_LAST(s.path);
            if (top->next_read < layout->slots[top->slot].formula->read_count) {
                open_slot(&s, wired[top->slot].sources[top->next_read++]);
                continue;
            }
            s.states[top->slot] = PLACED;
            KEEL_PUSH(layout->order, wired[top->slot]);
            s.path.count--;
        }
    }
    free(s.states);
    KEEL_ARRAY_FREE(s.path);
}

static void finish_layout(void *object) {
    keel_layout *layout = object;
    keel_map_remove(&layout->tree->layouts, &layout->hash, sizeof layout->hash);
    for (size_t i = 0; i < layout->tables.count; i++) keel_table_free(layout->tables.items[i]);
    for (size_t i = 0; i < layout->slot_count; i++) keel_release(layout->slots[i].formula);
    keel_release(layout->tag);
    keel_map_free(&layout->slot_index);
    KEEL_ARRAY_FREE(layout->tables);
    KEEL_ARRAY_FREE(layout->imports);
    KEEL_ARRAY_FREE(layout->order);
    keel_arena_free(&layout->arena);
}

static keel_layout *build(keel_tree *tree, const keel_layout_desc *desc, uint64_t hash) {
    static const keel_extension no_extension = {0};
    keel_layout *layout = keel_counted_create(sizeof *layout, finish_layout);
    *layout = (keel_layout){.tree = tree,
                            .hash = hash,
                            .slot_count = desc->slot_count,
                            .extension = desc->extension ? desc->extension : &no_extension,
                            .tag = keel_retain(desc->tag)};
    layout->slots = keel_arena_alloc(&layout->arena, desc->slot_count, sizeof(keel_slot));
    for (size_t i = 0; i < desc->slot_count; i++) {
        layout->slots[i] = desc->slots[i];
        layout->slots[i].name = keel_intern(tree, desc->slots[i].name);
        keel_retain(desc->slots[i].formula);
    }
    keel_slot_index_extend(&layout->slot_index, layout->slots, layout->slot_count);
    keel_map imported = {0};
    if (layout->extension->follows_parent) import_source(layout, &imported, (keel_read){0});
    if (desc->watched) source_of(layout, &imported, NULL, KEEL_NO_SLOT, *desc->watched);

    keel_computed *wired = keel_alloc(desc->slot_count, sizeof *wired);
    for (size_t i = 0; i < desc->slot_count; i++)
        wired[i] = wire(layout, &imported, desc->scope_name, i);
    keel_map_free(&imported);
    sort_formulas(layout, wired);
    free(wired);
    return layout;
}

keel_layout *keel_layout_get(keel_tree *tree, const keel_layout_desc *desc) {
    uint64_t hash = hash_of(desc);
    keel_layout *layout = keel_map_get(&tree->layouts, &hash, sizeof hash);
    if (layout) return keel_retain(layout);
    layout = build(tree, desc, hash);
    keel_map_put(&tree->layouts, &hash, sizeof hash)->value = layout;
    return layout;
}

/* `layout` with `removed` slots at `index` replaced by `added`, which may be NULL. */
static keel_layout *splice(const keel_layout *layout, const char *scope_name, size_t index,
                           size_t removed, const keel_slot *added) {
    keel_slot *slots = keel_alloc(layout->slot_count + 1, sizeof *slots);
    size_t count = 0;
    for (size_t i = 0; i < index; i++) slots[count++] = layout->slots[i];
    if (added) slots[count++] = *added;
    for (size_t i = index + removed; i < layout->slot_count; i++) slots[count++] = layout->slots[i];
    keel_layout_desc desc = {.scope_name = scope_name,
                             .slots = slots,
                             .slot_count = count,
                             .extension = layout->extension,
                             .tag = layout->tag};
    keel_layout *changed = keel_layout_get(layout->tree, &desc);
    free(slots);
    return changed;
}

keel_layout *keel_layout_with(const keel_layout *layout, const char *scope_name, keel_slot slot) {
    int old = keel_layout_find(layout, slot.role, keel_intern(layout->tree, slot.name));
    bool is_new = old == KEEL_NO_SLOT;
    return splice(layout, scope_name, is_new ? layout->slot_count : (size_t)old, !is_new, &slot);
}

keel_layout *keel_layout_without(const keel_layout *layout, const char *scope_name, int slot) {
    return splice(layout, scope_name, (size_t)slot, 1, NULL);
}
