/* Finds what a scope's imports mean where it stands, and keeps it in the row that suits. */
#include "base/order.h"
#include "reflect/value.h"
#include "scope/tree.h"

/* Below this many descendants, visiting them is cheaper than visiting a name's readers. */
enum { SMALL_SUBTREE = 64 };

keel_link keel_tree_look_up(const keel_tree *tree, uint32_t from, const keel_read *read) {
    for (unsigned hop = 0; from && hop < read->hops; hop++)
        from = keel_record_at(tree, from)->parent;
    while (from && read->scope && !keel_same(keel_record_at(tree, from)->name, read->scope)) {
        from = keel_record_at(tree, from)->parent;
    }
    for (; from; from = keel_record_at(tree, from)->parent) {
        keel_row row = keel_row_at(tree, from);
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), read->role, read->name);
        if (slot == KEEL_NO_SLOT) continue;
        keel_value_type type = keel_source_type(row.chunk->table, (size_t)slot);
        if (keel_value_accepts(read->want, type, false)) return (keel_link){row, (size_t)slot};
    }
    return (keel_link){0};
}

static keel_link parent_link(const keel_tree *tree, uint32_t parent) {
    if (!parent) return (keel_link){0};
    return (keel_link){keel_row_at(tree, parent), keel_layout_at(tree, parent)->slot_count};
}

/* Most imports, such as `time`, are of names that only the root has, and need no climb. */
static keel_link find_import(const keel_tree *tree, uint32_t parent, const keel_read *read) {
    if (!read->name) return parent_link(tree, parent);
    bool is_roots =
        parent && !read->scope && !read->hops && !keel_name_of(read->name)->is_below_root;
    return keel_tree_look_up(tree, is_roots ? KEEL_ROOT_SLOT : parent, read);
}

/* Leaves what each import finds in tree->links. */
static keel_table *resolve(keel_tree *tree, uint32_t parent, keel_layout *layout) {
    KEEL_RESERVE(tree->links, layout->imports.count);
    KEEL_RESERVE(tree->import_types, layout->imports.count);
    for (size_t i = 0; i < layout->imports.count; i++) {
        const keel_read *read = &layout->imports.items[i];
        keel_link link = find_import(tree, parent, read);
        bool has_value = read->name && link.row.chunk;
        tree->links.items[i] = link;
        tree->import_types.items[i] =
            has_value ? link.row.chunk->table->types[link.slot] : KEEL_NONE;
    }
    return keel_table_get(layout, tree->import_types.items, parent);
}

static void link_imports(keel_tree *tree, keel_row row) {
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    for (size_t i = 0; i < layout->imports.count; i++) {
        keel_link link = tree->links.items[i], old = {0};
        old.row = keel_row_provider(row, i, &old.slot);
        if (old.row.chunk == link.row.chunk && old.row.index == link.row.index &&
            old.slot == link.slot) {
            continue;
        }
        keel_chunk_link(row.chunk, i, keel_bit(row.index), link.row, link.slot);
        keel_chunk_mark(row.chunk, layout->slot_count + i, keel_bit(row.index));
    }
}

/* The slot of `to` that carries on a slot of `from`, or KEEL_NO_SLOT. */
static int counterpart(const keel_table *from, size_t slot, const keel_table *to) {
    const keel_layout *old = from->layout;
    if (slot == old->slot_count) return (int)to->layout->slot_count;
    int found = keel_layout_find(to->layout, old->slots[slot].role, old->slots[slot].name);
    return found != KEEL_NO_SLOT && to->types[found] == from->types[slot] ? found : KEEL_NO_SLOT;
}

static void add_misfits(keel_tree *tree, const keel_chunk *chunk, uint64_t rows) {
    KEEL_EACH_BIT (row, rows) {
        KEEL_PUSH(tree->misfits, (uint64_t)chunk->depth << 32 | keel_chunk_scopes(chunk)[row]);
    }
}

/* Readers of a slot that has gone, or changed its type, look their name up again. */
static void redirect_readers(keel_tree *tree, keel_row from, size_t slot, keel_row to, int kept) {
    /* From the end, since relinking takes an edge out and puts the last in its place. */
    keel_edges *const *readers = &from.chunk->readers[slot];
    for (uint32_t i = *readers ? (*readers)->count : 0; i-- > 0;) {
        const keel_edge *edge = &(*readers)->items[i];
        uint64_t rows = keel_reader_rows(edge, keel_bit(from.index));
        if (!rows) continue;
        if (kept == KEEL_NO_SLOT) add_misfits(tree, edge->reader, rows);
        keel_chunk_link(edge->reader, edge->import, rows, kept == KEEL_NO_SLOT ? (keel_row){0} : to,
                        (size_t)kept);
    }
}

static void carry_slot(keel_row from, size_t slot, keel_row to, size_t kept) {
    uint64_t from_bit = keel_bit(from.index), to_bit = keel_bit(to.index);
    keel_row_set(to, kept, keel_row_get(from, slot));
    /* Copying is not a change, but a change that has not settled yet still is. */
    to.chunk->changed[kept] &= ~to_bit;
    if (from.chunk->changed[slot] & from_bit) keel_chunk_mark(to.chunk, kept, to_bit);
    if (from.chunk->detached[slot] & from_bit) to.chunk->detached[kept] |= to_bit;
}

static void carry_over(keel_tree *tree, uint32_t scope, keel_row from, keel_row to) {
    const keel_layout *old = keel_chunk_layout(from.chunk);
    bool listened = from.chunk->listened & keel_bit(from.index);
    if (listened) to.chunk->listened |= keel_bit(to.index);
    for (size_t slot = 0; slot <= old->slot_count; slot++) {
        int kept = counterpart(from.chunk->table, slot, to.chunk->table);
        redirect_readers(tree, from, slot, to, kept);
        if (slot == old->slot_count) break;
        const keel_slot *was = &old->slots[slot];
        if (kept != KEEL_NO_SLOT) {
            carry_slot(from, slot, to, (size_t)kept);
        } else if (listened && was->role == KEEL_ROLE_SYMBOL &&
                   keel_layout_find(keel_chunk_layout(to.chunk), was->role, was->name) ==
                       KEEL_NO_SLOT) {
            KEEL_PUSH(tree->notices, (keel_notice){keel_handle_at(tree, scope), was->name});
        }
    }
}

static bool imports_name(const keel_layout *layout, const char *name) {
    for (size_t i = 0; i < layout->imports.count; i++) {
        if (layout->imports.items[i].name == name) return true;
    }
    return false;
}

static void refit_table_below(keel_tree *tree, uint32_t top, const keel_table *table) {
    for (size_t i = 0; i < table->chunks.count; i++) {
        const keel_chunk *chunk = table->chunks.items[i];
        if (chunk->depth <= keel_seat_at(tree, top)->chunk->depth) continue;
        KEEL_EACH_BIT (row, chunk->live) {
            if (keel_tree_is_within(tree, keel_chunk_scopes(chunk)[row], top)) {
                add_misfits(tree, chunk, keel_bit(row));
            }
        }
    }
}

/* A new name on `top` may hide the one that scopes below it read, or be one that they missed. */
static void refit_readers_below(keel_tree *tree, uint32_t top, const char *name) {
    uint32_t at = keel_tree_next(tree, top, top);
    for (size_t seen = 0; at && seen < SMALL_SUBTREE; seen++, at = keel_tree_next(tree, top, at)) {
        keel_row row = keel_row_at(tree, at);
        if (imports_name(keel_chunk_layout(row.chunk), name))
            add_misfits(tree, row.chunk, keel_bit(row.index));
    }
    for (size_t i = 0; at && i < tree->layouts.count; i++) {
        const keel_layout *layout = tree->layouts.entries[i].value;
        if (!imports_name(layout, name)) continue;
        for (size_t t = 0; t < layout->tables.count; t++)
            refit_table_below(tree, top, layout->tables.items[t]);
    }
}

static void announce_new_slots(keel_tree *tree, uint32_t scope, keel_row from, keel_row to) {
    const keel_layout *layout = keel_chunk_layout(to.chunk);
    for (size_t slot = 0; slot < layout->slot_count; slot++) {
        if (counterpart(to.chunk->table, slot, from.chunk->table) != KEEL_NO_SLOT) continue;
        keel_chunk_mark(to.chunk, slot, keel_bit(to.index));
        if (keel_role_is_inherited(layout->slots[slot].role))
            refit_readers_below(tree, scope, layout->slots[slot].name);
    }
}

static void leave_row(keel_tree *tree, uint32_t scope, keel_row from, keel_row to) {
    carry_over(tree, scope, from, to);
    announce_new_slots(tree, scope, from, to);
    const keel_extension *extension = keel_chunk_layout(from.chunk)->extension;
    if (extension->left) extension->left(from.chunk, from.index, true);
    keel_row_give_back(from);
}

static uint32_t depth_under(const keel_tree *tree, uint32_t parent) {
    return parent ? keel_seat_at(tree, parent)->chunk->depth + 1 : 0;
}

keel_rows keel_tree_take_rows(keel_tree *tree, uint32_t parent, keel_layout *layout,
                              uint32_t most) {
    keel_table *table = resolve(tree, parent, layout);
    keel_prefetch(table->columns, layout->slot_count * sizeof *table->columns);
    keel_rows rows = keel_rows_take(table, depth_under(tree, parent), most);
    for (size_t i = 0; i < layout->imports.count; i++) {
        keel_link link = tree->links.items[i];
        if (!link.row.chunk) continue;
        keel_chunk_link(rows.chunk, i, rows.set, link.row, link.slot);
        keel_chunk_mark(rows.chunk, layout->slot_count + i, rows.set);
    }
    return rows;
}

static void fit_one(keel_tree *tree, uint32_t scope, keel_layout *layout) {
    uint32_t parent = keel_record_at(tree, scope)->parent, depth = depth_under(tree, parent);
    keel_table *table = resolve(tree, parent, layout);
    keel_row from = keel_row_at(tree, scope);
    if (from.chunk->table == table && from.chunk->depth == depth) {
        link_imports(tree, from);
        return;
    }
    keel_rows taken = keel_rows_take(table, depth, 1);
    keel_row to = {taken.chunk, keel_lowest(taken.set)};
    keel_tree_seat(tree, scope, to);
    link_imports(tree, to);
    if (layout->extension->entered)
        layout->extension->entered(to.chunk, to.index, from.chunk, from.index);
    leave_row(tree, scope, from, to);
}

void keel_tree_fit(keel_tree *tree, uint32_t slot, keel_layout *layout) {
    fit_one(tree, slot, layout);
    /* From the top down, so that none is compiled against types that are about to change. */
    for (size_t done = 0; done < tree->misfits.count;) {
        size_t round = tree->misfits.count;
        qsort(tree->misfits.items + done, round - done, sizeof(uint64_t), keel_by_uint64);
        for (; done < round; done++) {
            uint32_t misfit = (uint32_t)tree->misfits.items[done];
            fit_one(tree, misfit, keel_layout_at(tree, misfit));
        }
    }
    tree->misfits.count = 0;
}
