/* Keeps the hidden slots of remote reads filled. */
#include "scene/world.h"

/* Reads that wait on each other for more rounds than this are taken to be a long chain. */
enum { ROUNDS_TOGETHER = 4 };

/* What one node has made of one remote read. */
typedef struct {
    const char *slot;
    keel_node target; /* Where the path led, or whose member was last read. */
    bool had_value;
    bool unticked; /* It was made between ticks, and none has begun since. */
    bool early;    /* It was read while nodes were still being made. */
} remote_link;

typedef struct keel_reader {
    keel_scope scope;
    bool is_unlinked;
    const keel_remote *remotes; /* Its sheet's, so they go when the scope does. */
    remote_link *links;         /* One for each. */
    size_t count;
} reader;

/* A value that changes the type of its slot. That moves the row and may change the types of its
 * symbols, so it waits until all the reading is done. */
typedef struct keel_delivery {
    uint32_t scope;
    const keel_remote *remote;
    keel_value value;
    const char *lost; /* With no value: why, if that is to be reported. */
} delivery;

static bool same_node(keel_node a, keel_node b) {
    return a.slot == b.slot && a.generation == b.generation;
}

static reader *reader_at(const keel_remotes *remotes, uint32_t scope) {
    uint32_t at = scope < remotes->reader_at.count ? remotes->reader_at.items[scope] : 0;
    return at ? &remotes->readers.items[at - 1] : NULL;
}

static reader *live_reader(const keel_world *world, keel_scope scope) {
    return keel_scope_exists(world->tree, scope) ? reader_at(&world->remotes, scope.slot) : NULL;
}

static void remove_reader(keel_remotes *remotes, reader *gone) {
    size_t index = (size_t)(gone - remotes->readers.items);
    free(gone->links);
    remotes->reader_at.items[KEEL_LAST(remotes->readers).scope.slot] = (uint32_t)index + 1;
    remotes->reader_at.items[gone->scope.slot] = 0;
    KEEL_SWAP_REMOVE(remotes->readers, index);
}

static reader *add_reader(keel_remotes *remotes, keel_scope scope) {
    while (remotes->reader_at.count <= scope.slot) KEEL_PUSH(remotes->reader_at, 0);
    KEEL_PUSH(remotes->readers, (reader){.scope = scope});
    remotes->reader_at.items[scope.slot] = (uint32_t)remotes->readers.count;
    return &KEEL_LAST(remotes->readers);
}

/* A read that it had before keeps its node. */
static void take_sheet(const keel_world *world, reader *r, const keel_sheet *sheet) {
    remote_link *links = keel_alloc(sheet->remote_count, sizeof *links);
    for (size_t i = 0; i < sheet->remote_count; i++) {
        links[i] = (remote_link){.slot = sheet->remotes[i].slot, .unticked = !world->in_tick};
        for (size_t k = 0; k < r->count; k++) {
            if (r->links[k].slot == links[i].slot) links[i] = r->links[k];
        }
    }
    free(r->links);
    *r = (reader){r->scope, r->is_unlinked, sheet->remotes, links, sheet->remote_count};
}

static void await_linking(keel_remotes *remotes, reader *r) {
    if (!r->is_unlinked) KEEL_PUSH(remotes->unlinked, r->scope);
    r->is_unlinked = true;
}

void keel_remotes_enter(keel_world *world, uint32_t scope, const keel_sheet *sheet) {
    keel_remotes *remotes = &world->remotes;
    if (!sheet->remote_count && !remotes->reader_at.count && !remotes->children.count) return;
    remotes->has_grown = true;
    keel_remote_index(world, scope);
    keel_scope handle = keel_handle_at(world->tree, scope);
    reader *r = reader_at(remotes, scope);
    if (r && (!sheet->remote_count || !same_node(r->scope, handle))) {
        remove_reader(remotes, r);
        r = NULL;
    }
    if (!sheet->remote_count) return;
    if (!r) r = add_reader(remotes, handle);
    take_sheet(world, r, sheet);
    await_linking(remotes, r);
}

static keel_link hidden_slot(const keel_tree *tree, uint32_t scope, const keel_remote *remote) {
    keel_row row = keel_row_at(tree, scope);
    int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_REMOTE, remote->slot);
    return (keel_link){row, (size_t)slot};
}

static keel_value_type type_in(keel_link link) {
    return keel_source_type(link.row.chunk->table, link.slot);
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

static void report_stall(keel_world *world, uint32_t scope, const keel_remote *remote,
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

static void deliver(keel_world *world) {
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
        if (d.lost) report_stall(world, d.scope, d.remote, d.lost);
    }
    if (remotes->deliveries.count) keel_arena_reset(&remotes->texts);
    remotes->deliveries.count = 0;
}

static void put(keel_world *world, const reader *r, size_t index, keel_value value) {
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
static void follow_path(keel_world *world, const reader *r, size_t index, bool may_be_found) {
    remote_link *link = &r->links[index];
    if (link->target.slot ? keel_scope_exists(world->tree, link->target) : !may_be_found) return;
    const keel_remote *remote = &r->remotes[index];
    link->target = keel_remote_find(world, r->scope.slot, remote->name->path);
    link->had_value |= link->target.slot != 0;
    keel_link slot = hidden_slot(world->tree, r->scope.slot, remote);
    keel_row_set(slot.row, slot.slot, keel_node_value(link->target));
}

static keel_value owner_of(const keel_tree *tree, const reader *r, const keel_remote *remote) {
    keel_link link = keel_tree_look_up(tree, r->scope.slot, &remote->owner);
    return link.row.chunk ? keel_row_get(link.row, link.slot) : (keel_value){0};
}

/* The node whose member is read, if it exists. */
static keel_node target_of(const keel_tree *tree, const reader *r, const keel_remote *remote) {
    keel_value owner = owner_of(tree, r, remote);
    return owner.type == KEEL_NODE && keel_scope_exists(tree, owner.node) ? owner.node
                                                                          : (keel_node){0};
}

/* Whether it reads what one of the node's own expressions gives. That expression runs as the node
 * is made, and if the first tick saw the result, `self.position + step` would be a step ahead. */
static bool feeds_back(const keel_world *world, const reader *r, const keel_remote *remote,
                       keel_node target) {
    int slot =
        same_node(target, r->scope) ? keel_remote_slot(world, target.slot, remote) : KEEL_NO_SLOT;
    if (slot == KEEL_NO_SLOT) return false;
    keel_row row = keel_row_at(world->tree, target.slot);
    return keel_chunk_layout(row.chunk)->slots[slot].formula &&
           !(row.chunk->detached[slot] & keel_bit(row.index));
}

static void copy_member(keel_world *world, const reader *r, size_t index) {
    const keel_remote *remote = &r->remotes[index];
    remote_link *link = &r->links[index];
    link->target = target_of(world->tree, r, remote);
    bool waits = link->unticked && feeds_back(world, r, remote, link->target);
    link->unticked = false;
    if (waits) return;
    put(world, r, index,
        link->target.slot ? keel_remote_member(world, link->target.slot, remote) : (keel_value){0});
}

static void follow_paths(keel_world *world, const reader *r, bool may_be_found) {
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
        reader *r = &remotes->readers.items[i];
        if (keel_scope_exists(world->tree, r->scope)) {
            follow_paths(world, r, rearranged);
        } else {
            remove_reader(remotes, r);
        }
    }
    /* Symbols take the nodes that paths now give, before anything is read through them. */
    keel_tree_evaluate(world->tree);
    for (size_t i = 0; i < remotes->readers.count; i++) {
        const reader *r = &remotes->readers.items[i];
        for (size_t k = 0; k < r->count; k++) {
            if (r->remotes[k].member) copy_member(world, r, k);
        }
    }
    deliver(world);
}

/* Gives a member its first value. One that has a value keeps it, since a reload is not a tick. */
static bool link_member(keel_world *world, const reader *r, size_t index, bool early) {
    const keel_remote *remote = &r->remotes[index];
    remote_link *link = &r->links[index];
    keel_node target = target_of(world->tree, r, remote);
    keel_value value =
        target.slot ? keel_remote_member(world, target.slot, remote) : (keel_value){0};
    if (value.type == KEEL_NONE) return false;
    keel_value_type held = type_in(hidden_slot(world->tree, r->scope.slot, remote));
    bool is_own = feeds_back(world, r, remote, target);
    /* Then the fallback is the value to start from. A check goes on, to see the types. */
    if (is_own && remote->name->optional && !link->had_value && world->purpose == KEEL_TO_RUN)
        return true;
    if (held == value.type && same_node(target, link->target) && (is_own || !link->early))
        return true;
    link->target = target;
    link->early = early;
    put(world, r, index, value);
    return true;
}

static bool link_members(keel_world *world, const reader *r, bool early, size_t *linked) {
    bool all = true;
    for (size_t i = 0; i < r->count; i++) {
        if (!r->remotes[i].member) continue;
        bool found = link_member(world, r, i, early);
        *linked += found;
        all &= found;
    }
    return all;
}

typedef struct {
    const reader *reader;
    size_t linked;
} waiter;

typedef KEEL_ARRAY(waiter) waiters;

static void take_effect(keel_world *world) {
    deliver(world);
    keel_tree_evaluate(world->tree);
}

/* Keeps those that still miss something, in reverse. Returns whether any found something. */
static bool link_round(keel_world *world, waiters *waiting, bool early, bool one_by_one) {
    waiters left = {0};
    bool progressed = false;
    for (size_t i = waiting->count; i-- > 0;) {
        waiter now = {.reader = waiting->items[i].reader};
        if (!link_members(world, now.reader, early, &now.linked)) KEEL_PUSH(left, now);
        progressed |= now.linked > waiting->items[i].linked;
        if (one_by_one) take_effect(world);
    }
    take_effect(world);
    KEEL_ARRAY_FREE(*waiting);
    *waiting = left;
    return progressed;
}

/* A symbol that one node reads may itself wait for a read. Rounds that evaluate after each node,
 * going both ways in turn, undo a chain of those in linear time. */
static void link_from(keel_world *world, size_t first, bool early) {
    const keel_remotes *remotes = &world->remotes;
    waiters waiting = {0};
    for (size_t i = remotes->unlinked.count; i-- > first;) {
        const reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (!r) continue;
        follow_paths(world, r, true);
        KEEL_PUSH(waiting, (waiter){.reader = r});
    }
    keel_tree_evaluate(world->tree);
    /* A path may have gone into a component's scoped field, to be read as a symbol. */
    for (size_t i = 0; i < waiting.count; i++)
        keel_scope_refresh(world->tree, waiting.items[i].reader->scope);
    keel_tree_evaluate(world->tree);
    for (int round = 0; link_round(world, &waiting, early, round >= ROUNDS_TOGETHER); round++) {
    }
    KEEL_ARRAY_FREE(waiting);
}

/* The root's paths lead into whichever scene is open. */
static void follow_scene(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    reader *root = reader_at(remotes, KEEL_ROOT_SLOT);
    if (root && !same_node(remotes->scene, world->scene)) await_linking(remotes, root);
    remotes->scene = world->scene;
}

void keel_remotes_link_early(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    follow_scene(world);
    if (remotes->linked_early == remotes->unlinked.count) return;
    link_from(world, remotes->linked_early, true);
    remotes->linked_early = remotes->unlinked.count;
}

/* Once the game runs, a node that is not there may be one that it has destroyed. */
static keel_severity severity_in(const keel_world *world) {
    return world->clock.tick ? KEEL_WARNING : KEEL_ERROR;
}

static void report_paths(keel_world *world, const reader *r) {
    for (size_t i = 0; i < r->count; i++) {
        const keel_expr_name *name = r->remotes[i].name;
        const remote_link *link = &r->links[i];
        bool lost = link->had_value && r->scope.slot != KEEL_ROOT_SLOT;
        if (!name->path || link->target.slot || lost || name->optional) continue;
        keel_remote_report_path(world, r->scope.slot, name, severity_in(world));
    }
}

static void report_members(keel_world *world, const reader *r) {
    for (size_t i = 0; i < r->count; i++) {
        const keel_remote *remote = &r->remotes[i];
        r->links[i].early = false;
        if (!remote->member || remote->name->optional) continue;
        keel_node target = target_of(world->tree, r, remote);
        if (target.slot && keel_remote_member(world, target.slot, remote).type == KEEL_NONE) {
            keel_remote_report_member(world, target, remote, severity_in(world));
        } else if (!target.slot && owner_of(world->tree, r, remote).type == KEEL_NODE &&
                   world->purpose != KEEL_TO_SAMPLE && !(world->diag && world->diag->errors)) {
            report_stall(world, r->scope.slot, remote, "there is no such node");
        }
    }
}

/* The empty scene that shows a model is not one that the root's paths were written for. */
static bool is_answerable(const keel_world *world, const reader *r) {
    return r->scope.slot != KEEL_ROOT_SLOT || keel_world_scene_name(world);
}

void keel_remotes_link(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    follow_scene(world);
    if (!remotes->unlinked.count) return;
    link_from(world, 0, false);
    for (size_t i = 0; i < remotes->unlinked.count; i++) {
        reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (!r) continue;
        r->is_unlinked = false;
        if (is_answerable(world, r)) report_paths(world, r);
    }
    for (size_t i = 0; i < remotes->unlinked.count; i++) {
        const reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (r && is_answerable(world, r)) report_members(world, r);
    }
    remotes->unlinked.count = remotes->linked_early = 0;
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
