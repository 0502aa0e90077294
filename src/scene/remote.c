/* Keeps the hidden slots of remote reads filled from tick to tick. */
#include "scene/remote_reader.h"

/* A value that changes the type of its slot. That moves the row and may change the types of its
 * symbols, so it waits until all the reading is done. */
typedef struct keel_delivery {
    uint32_t scope;
    const keel_remote *remote;
    keel_value value;
    const char *lost; /* With no value: why, if that is to be reported. */
} delivery;

keel_reader *keel_reader_at(const keel_remotes *remotes, uint32_t scope) {
    uint32_t at = scope < remotes->reader_at.count ? remotes->reader_at.items[scope] : 0;
    return at ? &remotes->readers.items[at - 1] : NULL;
}

static void remove_reader(keel_remotes *remotes, keel_reader *gone) {
    size_t index = (size_t)(gone - remotes->readers.items);
    free(gone->links);
    remotes->reader_at.items[KEEL_LAST(remotes->readers).scope.slot] = (uint32_t)index + 1;
    remotes->reader_at.items[gone->scope.slot] = 0;
    KEEL_SWAP_REMOVE(remotes->readers, index);
}

static keel_reader *add_reader(keel_remotes *remotes, keel_scope scope) {
    while (remotes->reader_at.count <= scope.slot) KEEL_PUSH(remotes->reader_at, 0);
    KEEL_PUSH(remotes->readers, (keel_reader){.scope = scope});
    remotes->reader_at.items[scope.slot] = (uint32_t)remotes->readers.count;
    return &KEEL_LAST(remotes->readers);
}

/* A read that it had before keeps its node. */
static void take_sheet(const keel_world *world, keel_reader *r, const keel_sheet *sheet) {
    keel_reading *links = keel_alloc(sheet->remote_count, sizeof *links);
    for (size_t i = 0; i < sheet->remote_count; i++) {
        links[i] = (keel_reading){.slot = sheet->remotes[i].slot, .unticked = !world->in_tick};
        for (size_t k = 0; k < r->count; k++) {
            if (r->links[k].slot == links[i].slot) links[i] = r->links[k];
        }
    }
    free(r->links);
    *r = (keel_reader){r->scope, r->is_unlinked, sheet->remotes, links, sheet->remote_count};
}

void keel_remotes_enter(keel_world *world, uint32_t scope, const keel_sheet *sheet) {
    keel_remotes *remotes = &world->remotes;
    if (!sheet->remote_count && !remotes->reader_at.count && !remotes->children.count) return;
    remotes->has_grown = true;
    keel_remote_index(world, scope);
    keel_scope handle = keel_handle_at(world->tree, scope);
    keel_reader *r = keel_reader_at(remotes, scope);
    if (r && (!sheet->remote_count || !keel_node_equal(r->scope, handle))) {
        remove_reader(remotes, r);
        r = NULL;
    }
    if (!sheet->remote_count) return;
    if (!r) r = add_reader(remotes, handle);
    take_sheet(world, r, sheet);
    keel_reader_await_linking(remotes, r);
}

static keel_link hidden_slot(const keel_tree *tree, uint32_t scope, const keel_remote *remote) {
    keel_row row = keel_row_at(tree, scope);
    int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_REMOTE, remote->slot);
    return (keel_link){row, (size_t)slot};
}

static keel_value_type type_in(keel_link link) {
    return keel_source_type(link.row.chunk->table, link.slot);
}

keel_value_type keel_reader_held_type(const keel_tree *tree, const keel_reader *r, size_t index) {
    return type_in(hidden_slot(tree, r->scope.slot, &r->remotes[index]));
}

static bool needs(const keel_slot *slot, const keel_remote *remote) {
    for (size_t r = 0; slot->formula && r < slot->formula->read_count; r++) {
        const keel_read *read = &slot->formula->reads[r];
        if (read->needed && keel_same(read->name, remote->slot)) return true;
    }
    return false;
}

/* A symbol whose formula decides its type would lose both type and value along with the formula. */
static void pin_types(keel_tree *tree, uint32_t scope, const keel_remote *remote) {
    for (size_t i = 0; i < keel_layout_at(tree, scope)->slot_count; i++) {
        keel_slot slot = keel_layout_at(tree, scope)->slots[i];
        if (slot.type != KEEL_NONE || !needs(&slot, remote)) continue;
        slot.type = keel_source_type(keel_row_at(tree, scope).chunk->table, i);
        keel_layout *pinned =
            keel_layout_with(keel_layout_at(tree, scope), keel_record_at(tree, scope)->name, slot);
        keel_tree_fit(tree, scope, pinned);
        keel_release(pinned);
    }
}

void keel_reader_report_stalls(keel_world *world, uint32_t scope, const keel_remote *remote,
                               const char *why) {
    keel_row row = keel_row_at(world->tree, scope);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    for (size_t i = 0; i < layout->slot_count; i++) {
        bool stalled = !row.chunk->table->columns[i].program &&
                       !(row.chunk->detached[i] & keel_bit(row.index));
        if (stalled && needs(&layout->slots[i], remote))
            keel_remote_report_stall(world, scope, layout->slots[i].name, remote->name, why);
    }
}

void keel_readers_deliver(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    keel_tree *tree = world->tree;
    for (size_t i = 0; i < remotes->deliveries.count; i++) {
        delivery d = remotes->deliveries.items[i];
        if (d.value.type == KEEL_NONE) pin_types(tree, d.scope, d.remote);
        keel_tree_write(tree, d.scope,
                        (keel_slot){.name = d.remote->slot, .role = KEEL_ROLE_REMOTE}, d.value);
    }
    for (size_t i = 0; i < remotes->deliveries.count; i++) {
        delivery d = remotes->deliveries.items[i];
        if (d.lost) keel_reader_report_stalls(world, d.scope, d.remote, d.lost);
    }
    if (remotes->deliveries.count) keel_arena_reset(&remotes->texts);
    remotes->deliveries.count = 0;
}

void keel_reader_put(keel_world *world, const keel_reader *r, size_t index, keel_value value) {
    const keel_remote *remote = &r->remotes[index];
    keel_link slot = hidden_slot(world->tree, r->scope.slot, remote);
    r->links[index].had_value |= value.type != KEEL_NONE;
    if (type_in(slot) == value.type) {
        keel_row_set(slot.row, slot.slot, value);
        return;
    }
    delivery d = {r->scope.slot, remote, .value = value};
    if (value.type == KEEL_STRING)
        d.value.text = keel_arena_text(&world->remotes.texts, value.text);
    if (value.type == KEEL_NONE) {
        d.lost = keel_scope_exists(world->tree, r->links[index].target) ? "that symbol is gone"
                                                                        : "that node is gone";
    }
    KEEL_PUSH(world->remotes.deliveries, d);
}

/* A path keeps its node wherever either moves. Only once that is gone is it followed again. */
static void follow_path(keel_world *world, const keel_reader *r, size_t index, bool may_be_found) {
    keel_reading *link = &r->links[index];
    if (link->target.slot ? keel_scope_exists(world->tree, link->target) : !may_be_found) return;
    const keel_remote *remote = &r->remotes[index];
    link->target = keel_remote_find(world, r->scope.slot, remote->name->path);
    link->had_value |= link->target.slot != 0;
    keel_link slot = hidden_slot(world->tree, r->scope.slot, remote);
    keel_row_set(slot.row, slot.slot, keel_node_value(link->target));
}

keel_value keel_reader_owner(const keel_tree *tree, const keel_reader *r,
                             const keel_remote *remote) {
    keel_link link = keel_tree_look_up(tree, r->scope.slot, &remote->owner);
    return link.row.chunk ? keel_row_get(link.row, link.slot) : (keel_value){0};
}

keel_node keel_reader_target(const keel_tree *tree, const keel_reader *r,
                             const keel_remote *remote) {
    keel_value owner = remote->owner_path < 0
                           ? keel_reader_owner(tree, r, remote)
                           : keel_node_value(r->links[remote->owner_path].target);
    return owner.type == KEEL_NODE && keel_scope_exists(tree, owner.node) ? owner.node
                                                                          : (keel_node){0};
}

bool keel_reader_feeds_back(const keel_world *world, const keel_reader *r,
                            const keel_remote *remote, keel_node target) {
    int slot = keel_node_equal(target, r->scope) ? keel_remote_slot(world, target.slot, remote)
                                                 : KEEL_NO_SLOT;
    if (slot == KEEL_NO_SLOT) return false;
    keel_row row = keel_row_at(world->tree, target.slot);
    return keel_chunk_layout(row.chunk)->slots[slot].formula &&
           !(row.chunk->detached[slot] & keel_bit(row.index));
}

static void copy_member(keel_world *world, const keel_reader *r, size_t index) {
    const keel_remote *remote = &r->remotes[index];
    keel_reading *link = &r->links[index];
    link->target = keel_reader_target(world->tree, r, remote);
    bool waits = link->unticked && keel_reader_feeds_back(world, r, remote, link->target);
    link->unticked = false;
    if (waits) return;
    keel_reader_put(world, r, index,
                    link->target.slot ? keel_remote_member(world, link->target.slot, remote)
                                      : (keel_value){0});
}

void keel_reader_follow_paths(keel_world *world, const keel_reader *r, bool may_be_found) {
    for (size_t i = 0; i < r->count; i++) {
        if (!r->remotes[i].member) follow_path(world, r, i, may_be_found);
    }
}

void keel_remotes_copy(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    if (!remotes->readers.count) return;
    bool rearranged = remotes->has_grown || remotes->searched_reorders != world->tree->reorders;
    remotes->has_grown = false;
    remotes->searched_reorders = world->tree->reorders;
    for (size_t i = remotes->readers.count; i-- > 0;) {
        keel_reader *r = &remotes->readers.items[i];
        if (keel_scope_exists(world->tree, r->scope)) {
            keel_reader_follow_paths(world, r, rearranged);
        } else {
            remove_reader(remotes, r);
        }
    }
    /* Symbols take the nodes that paths now give, before anything is read through them. */
    keel_tree_evaluate(world->tree);
    for (size_t i = 0; i < remotes->readers.count; i++) {
        const keel_reader *r = &remotes->readers.items[i];
        for (size_t k = 0; k < r->count; k++) {
            if (r->remotes[k].member) copy_member(world, r, k);
        }
    }
    keel_readers_deliver(world);
}

void keel_remotes_free(keel_remotes *remotes) {
    for (size_t i = 0; i < remotes->readers.count; i++) free(remotes->readers.items[i].links);
    for (size_t i = 0; i < remotes->sources.count; i++) keel_release(remotes->sources.items[i]);
    KEEL_ARRAY_FREE(remotes->readers);
    KEEL_ARRAY_FREE(remotes->reader_at);
    KEEL_ARRAY_FREE(remotes->unlinked);
    KEEL_ARRAY_FREE(remotes->deliveries);
    KEEL_ARRAY_FREE(remotes->sources);
    keel_arena_free(&remotes->texts);
    keel_map_free(&remotes->reported);
    keel_map_free(&remotes->children);
}
