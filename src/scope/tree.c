/* The records of the tree: handles, names and who is whose child. */
#include "scope/tree.h"

#include "base/diag.h"
#include "scope/plan.h"
#include "scope/store.h"
#include "scope/watcher.h"

const char *keel_intern(keel_tree *tree, const char *name) {
    return name ? keel_names_put(&tree->names, name, strlen(name))->text : NULL;
}

const char *keel_interned(const keel_tree *tree, const char *name) {
    const keel_name *known = name ? keel_map_get_text(&tree->names.all, name) : NULL;
    return known ? known->text : NULL;
}

static void note_reshaping(keel_tree *tree, const keel_record *child) {
    if (child->hidden) return;
    for (uint32_t at = child->parent; at && !keel_record_at(tree, at)->reshaped;
         at = keel_record_at(tree, at)->parent)
        keel_record_at(tree, at)->reshaped = true;
}

static void join_siblings(keel_tree *tree, uint32_t slot) {
    keel_record *record = keel_record_at(tree, slot),
                *parent = keel_record_at(tree, record->parent);
    if (!record->parent) return;
    note_reshaping(tree, record);
    record->previous = record->hidden ? 0 : parent->last;
    record->next = record->hidden ? parent->first : 0;
    *(record->previous ? &keel_record_at(tree, record->previous)->next : &parent->first) = slot;
    *(record->next ? &keel_record_at(tree, record->next)->previous : &parent->last) = slot;
}

static void leave_siblings(keel_tree *tree, uint32_t slot) {
    keel_record *record = keel_record_at(tree, slot),
                *parent = keel_record_at(tree, record->parent);
    uint32_t previous = record->previous, next = record->next;
    note_reshaping(tree, record);
    *(previous ? &keel_record_at(tree, previous)->next : &parent->first) = next;
    *(next ? &keel_record_at(tree, next)->previous : &parent->last) = previous;
}

void keel_tree_make_last(keel_tree *tree, uint32_t slot) {
    leave_siblings(tree, slot);
    join_siblings(tree, slot);
    tree->reorders++;
}

void keel_tree_add_record(keel_tree *tree, uint32_t generation) {
    KEEL_PUSH(tree->records, (keel_record){0});
    KEEL_PUSH(tree->seats, (keel_seat){.generation = generation});
}

static uint32_t take_record(keel_tree *tree) {
    uint32_t slot = tree->free_records;
    if (slot) {
        tree->free_records = keel_record_at(tree, slot)->next;
        return slot;
    }
    keel_tree_add_record(tree, 1);
    return (uint32_t)tree->records.count - 1;
}

keel_rows keel_tree_add_some(keel_tree *tree, const keel_place_desc *desc, uint32_t most) {
    keel_record record = {
        .parent = desc->parent, .copy = desc->copy & KEEL_MOST_COPIES, .hidden = desc->hidden};
    __builtin_prefetch(keel_record_at(tree, keel_record_at(tree, desc->parent)->last));
    if (desc->name) record.name = keel_names_hold(&tree->scope_names, desc->name);
    keel_rows rows = keel_tree_take_rows(tree, desc->parent, desc->layout, most);
    if (record.name) keel_name_of(record.name)->holders += keel_count_bits(rows.set) - 1;
    const keel_extension *extension = desc->layout->extension;
    KEEL_EACH_BIT (row, rows.set) {
        uint32_t slot = tree->plan ? keel_plan_take(tree, desc) : 0;
        if (!slot) slot = take_record(tree);
        *keel_record_at(tree, slot) = record;
        if (record.copy) record.copy++;
        join_siblings(tree, slot);
        keel_tree_seat(tree, slot, (keel_row){rows.chunk, row});
        if (extension->entered) extension->entered(rows.chunk, row, NULL, 0);
    }
    return rows;
}

uint32_t keel_tree_add(keel_tree *tree, const keel_place_desc *desc) {
    keel_rows rows = keel_tree_add_some(tree, desc, 1);
    return keel_chunk_scopes(rows.chunk)[keel_lowest(rows.set)];
}

static void remove_leaf(keel_tree *tree, uint32_t slot) {
    keel_row row = keel_row_at(tree, slot);
    keel_record *record = keel_record_at(tree, slot);
    __builtin_prefetch(keel_record_at(tree, record->parent));
    __builtin_prefetch(keel_record_at(tree, record->previous));
    __builtin_prefetch(keel_record_at(tree, record->next));
    const keel_extension *extension = keel_chunk_layout(row.chunk)->extension;
    if (extension->left) extension->left(row.chunk, row.index, false);
    keel_row_give_back(row);
    leave_siblings(tree, slot);
    if (record->name) keel_name_of(record->name)->holders--;
    *record = (keel_record){.next = tree->free_records};
    keel_seat *seat = keel_seat_at(tree, slot);
    *seat = (keel_seat){.generation = seat->generation + 1};
    /* A record whose generations have run out is retired, so no old handle comes back to life. */
    if (seat->generation < KEEL_GENERATIONS) tree->free_records = slot;
}

void keel_tree_remove(keel_tree *tree, uint32_t slot) {
    for (uint32_t at = slot;;) {
        while (keel_record_at(tree, at)->last) at = keel_record_at(tree, at)->last;
        uint32_t parent = keel_record_at(tree, at)->parent;
        remove_leaf(tree, at);
        if (at == slot) return;
        at = parent;
    }
}

uint32_t keel_tree_after(const keel_tree *tree, uint32_t top, uint32_t at) {
    while (at != top && !keel_record_at(tree, at)->next) at = keel_record_at(tree, at)->parent;
    return at == top ? 0 : keel_record_at(tree, at)->next;
}

uint32_t keel_tree_next(const keel_tree *tree, uint32_t top, uint32_t at) {
    uint32_t first = keel_record_at(tree, at)->first;
    return first ? first : keel_tree_after(tree, top, at);
}

uint32_t keel_tree_skip_hidden(const keel_tree *tree, uint32_t slot) {
    while (slot && keel_record_at(tree, slot)->hidden) slot = keel_record_at(tree, slot)->next;
    return slot;
}

bool keel_tree_is_within(const keel_tree *tree, uint32_t slot, uint32_t top) {
    while (slot && slot != top) slot = keel_record_at(tree, slot)->parent;
    return slot != 0;
}

void keel_tree_write_path(const keel_tree *tree, uint32_t top, uint32_t slot, keel_text *path) {
    KEEL_ARRAY(const keel_record *) steps = {0};
    for (; slot && slot != top; slot = keel_record_at(tree, slot)->parent) {
        if (slot == KEEL_ROOT_SLOT && steps.count) break;
        if (!keel_record_at(tree, slot)->hidden) KEEL_PUSH(steps, keel_record_at(tree, slot));
    }
    for (size_t i = steps.count; i-- > 0;) {
        keel_text_add(path, steps.items[i]->name ? steps.items[i]->name : "");
        if (steps.items[i]->copy) keel_text_format(path, "[%u]", steps.items[i]->copy - 1);
        if (i) keel_text_add(path, "/");
    }
    KEEL_ARRAY_FREE(steps);
}

static void free_desks(keel_tree *tree) {
    for (unsigned i = 0; i < tree->desk_count; i++) keel_desk_free(&tree->desks[i]);
    free(tree->desks);
}

void keel_tree_use(keel_tree *tree, keel_jobs *jobs, keel_trace *trace) {
    free_desks(tree);
    tree->jobs = jobs;
    tree->desk_count = keel_jobs_threads(jobs);
    tree->desks = keel_alloc_aligned(tree->desk_count * sizeof(keel_desk));
    for (unsigned i = 0; i < tree->desk_count; i++)
        tree->desks[i] = (keel_desk){KEEL_PICK_KERNELS(keel_store), trace, .thread = i};
}

keel_tree *keel_tree_create(keel_diag *diag) {
    keel_tree *tree = keel_alloc(1, sizeof *tree);
    tree->diag = keel_diag_or_stderr(diag);
    keel_tree_use(tree, NULL, NULL);
    keel_tree_add_record(tree, 0);
    keel_layout *empty = keel_layout_get(tree, &(keel_layout_desc){0});
    keel_tree_add(tree, &(keel_place_desc){.name = "app", .layout = empty});
    keel_release(empty);
    return tree;
}

void keel_tree_destroy(keel_tree *tree) {
    if (!tree) return;
    keel_tree_remove(tree, KEEL_ROOT_SLOT);
    for (size_t i = 0; i < tree->queues.count; i++) KEEL_ARRAY_FREE(tree->queues.items[i]);
    KEEL_ARRAY_FREE(tree->queues);
    KEEL_ARRAY_FREE(tree->records);
    KEEL_ARRAY_FREE(tree->seats);
    KEEL_ARRAY_FREE(tree->misfits);
    KEEL_ARRAY_FREE(tree->notices);
    KEEL_ARRAY_FREE(tree->scoped);
    KEEL_ARRAY_FREE(tree->sums.stale);
    KEEL_ARRAY_FREE(tree->sums.keys);
    KEEL_ARRAY_FREE(tree->links);
    KEEL_ARRAY_FREE(tree->import_types);
    keel_names_free(&tree->names);
    keel_names_free(&tree->scope_names);
    keel_map_free(&tree->layouts);
    keel_arena_free(&tree->edges);
    keel_arena_free(&tree->answers);
    free_desks(tree);
    free(tree);
}

keel_scope keel_tree_root(const keel_tree *tree) { return keel_handle_at(tree, KEEL_ROOT_SLOT); }

bool keel_scope_exists(const keel_tree *tree, keel_scope scope) {
    return keel_row_of(tree, scope).chunk != NULL;
}

bool keel_tree_check(const keel_tree *tree, keel_scope scope, const char *call) {
    return keel_scope_exists(tree, scope) ||
           KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s was given %s", call,
                     scope.slot ? "a handle to something that has been destroyed"
                                : "an empty handle");
}

static const char *lack_in(const keel_owner_desc *owner) {
    for (size_t i = 0; i < owner->function_count; i++) {
        if (!owner->functions || !owner->functions[i].name || !owner->functions[i].call)
            return "`name` or `call` for a function";
    }
    return owner->type && !owner->object ? "object for its type" : NULL;
}

keel_scope keel_scope_create(keel_tree *tree, const keel_scope_desc *desc) {
    static const keel_scope_desc plain = {0};
    if (!desc) desc = &plain;
    keel_scope parent = desc->parent.slot ? desc->parent : keel_tree_root(tree);
    if (!keel_tree_check(tree, parent, __func__)) return (keel_scope){0};
    const char *lack = lack_in(&desc->owner);
    if (!KEEL_GIVEN(tree->diag, !lack, lack)) return (keel_scope){0};
    keel_layout *empty = keel_layout_get(tree, &(keel_layout_desc){0});
    keel_place_desc place = {.parent = parent.slot, .name = desc->name, .layout = empty};
    keel_scope scope = keel_handle_at(tree, keel_tree_add(tree, &place));
    keel_release(empty);
    if (desc->owner.type || desc->owner.function_count)
        keel_tree_add_owner(tree, scope.slot, &desc->owner);
    keel_tree_changed(tree);
    return scope;
}

bool keel_scope_destroy(keel_tree *tree, keel_scope scope) {
    if (!keel_tree_check(tree, scope, __func__)) return false;
    if (scope.slot == KEEL_ROOT_SLOT) {
        return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s was given the root scope", __func__);
    }
    for (uint32_t at = scope.slot; tree->destroy_node && at;
         at = keel_tree_next(tree, scope.slot, at)) {
        if (keel_layout_at(tree, at)->extension->follows_parent)
            return tree->destroy_node(tree, scope, at);
    }
    keel_tree_remove(tree, scope.slot);
    return true;
}

bool keel_scope_move(keel_tree *tree, keel_scope scope, keel_scope parent) {
    if (!keel_tree_check(tree, scope, __func__) || !keel_tree_check(tree, parent, __func__))
        return false;
    if (keel_tree_is_within(tree, parent.slot, scope.slot)) {
        return KEEL_FAIL(tree->diag, KEEL_NOWHERE, "%s cannot put a scope below itself", __func__);
    }
    bool stays = keel_record_at(tree, scope.slot)->parent == parent.slot;
    if (stays && !keel_scope_next_sibling(tree, scope).slot) return true;
    leave_siblings(tree, scope.slot);
    keel_record_at(tree, scope.slot)->parent = parent.slot;
    join_siblings(tree, scope.slot);
    tree->reorders++;
    for (uint32_t at = scope.slot; at; at = keel_tree_next(tree, scope.slot, at)) {
        keel_tree_fit(tree, at, keel_layout_at(tree, at));
    }
    keel_tree_changed(tree);
    return true;
}

const char *keel_scope_name(const keel_tree *tree, keel_scope scope) {
    return keel_tree_check(tree, scope, __func__) ? keel_record_at(tree, scope.slot)->name : NULL;
}

keel_scope keel_scope_parent(const keel_tree *tree, keel_scope scope) {
    if (!keel_tree_check(tree, scope, __func__)) return (keel_scope){0};
    return keel_handle_at(tree, keel_record_at(tree, scope.slot)->parent);
}

keel_scope keel_scope_first_child(const keel_tree *tree, keel_scope scope) {
    if (!keel_tree_check(tree, scope, __func__)) return (keel_scope){0};
    return keel_handle_at(tree,
                          keel_tree_skip_hidden(tree, keel_record_at(tree, scope.slot)->first));
}

keel_scope keel_scope_next_sibling(const keel_tree *tree, keel_scope scope) {
    if (!keel_tree_check(tree, scope, __func__)) return (keel_scope){0};
    return keel_handle_at(tree,
                          keel_tree_skip_hidden(tree, keel_record_at(tree, scope.slot)->next));
}
