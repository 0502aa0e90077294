/* Gives remote reads their first values, as nodes are made or reloaded. */
#include "scene/remote_reader.h"

/* Reads that wait on each other for more rounds than this are taken to be a long chain. */
enum { ROUNDS_TOGETHER = 4 };

static keel_reader *live_reader(const keel_world *world, keel_scope scope) {
    return keel_scope_exists(world->tree, scope) ? keel_reader_at(&world->remotes, scope.slot)
                                                 : NULL;
}

/* Gives a member its first value. One that has a value keeps it, since a reload is not a tick. */
static bool link_member(keel_world *world, const keel_reader *r, size_t index, bool early) {
    const keel_remote *remote = &r->remotes[index];
    keel_reading *link = &r->links[index];
    keel_node target = keel_reader_target(world->tree, r, remote);
    keel_value value =
        target.slot ? keel_remote_member(world, target.slot, remote) : (keel_value){0};
    if (value.type == KEEL_NONE) return false;
    keel_value_type held = keel_reader_held_type(world->tree, r, index);
    bool is_own = keel_reader_feeds_back(world, r, remote, target);
    /* Then the fallback is the value to start from. A check goes on, to see the types. */
    if (is_own && remote->name->optional && !link->had_value && world->purpose == KEEL_TO_RUN)
        return true;
    if (held == value.type && keel_node_equal(target, link->target) && (is_own || !link->early))
        return true;
    link->target = target;
    link->early = early;
    keel_reader_put(world, r, index, value);
    return true;
}

static bool link_members(keel_world *world, const keel_reader *r, bool early, size_t *linked) {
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
    const keel_reader *reader;
    size_t linked;
} waiter;

typedef KEEL_ARRAY(waiter) waiters;

static void take_effect(keel_world *world) {
    keel_readers_deliver(world);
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
        const keel_reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (!r) continue;
        keel_reader_follow_paths(world, r, true);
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
    keel_reader *root = keel_reader_at(remotes, KEEL_ROOT_SLOT);
    if (root && !keel_node_equal(remotes->scene, world->scene))
        keel_reader_await_linking(remotes, root);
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

static void report_paths(keel_world *world, const keel_reader *r) {
    for (size_t i = 0; i < r->count; i++) {
        const keel_expr_name *name = r->remotes[i].name;
        const keel_reading *link = &r->links[i];
        bool lost = link->had_value && r->scope.slot != KEEL_ROOT_SLOT;
        if (!name->path || link->target.slot || lost || name->optional) continue;
        keel_remote_report_path(world, r->scope.slot, name, severity_in(world));
    }
}

/* Whether a name holds an empty handle for a reason that has had no message. */
static bool is_unexplained(const keel_world *world, const keel_reader *r,
                           const keel_remote *remote) {
    if (remote->owner_path >= 0 || world->purpose == KEEL_TO_SAMPLE) return false;
    if (world->diag && world->diag->errors) return false;
    return keel_reader_owner(world->tree, r, remote).type == KEEL_NODE;
}

static void report_members(keel_world *world, const keel_reader *r) {
    for (size_t i = 0; i < r->count; i++) {
        const keel_remote *remote = &r->remotes[i];
        if (!remote->member || remote->name->optional) continue;
        keel_node target = keel_reader_target(world->tree, r, remote);
        if (target.slot && keel_remote_member(world, target.slot, remote).type == KEEL_NONE) {
            keel_remote_report_member(world, target, remote, severity_in(world));
        } else if (!target.slot && is_unexplained(world, r, remote)) {
            keel_reader_report_stalls(world, r->scope.slot, remote, "there is no such node");
        }
    }
}

/* The empty scene that shows a model is not one that the root's paths were written for. */
static bool is_answerable(const keel_world *world, const keel_reader *r) {
    return r->scope.slot != KEEL_ROOT_SLOT || keel_world_scene_name(world);
}

void keel_remotes_link(keel_world *world) {
    keel_remotes *remotes = &world->remotes;
    follow_scene(world);
    if (!remotes->unlinked.count) return;
    link_from(world, 0, false);
    for (size_t i = 0; i < remotes->unlinked.count; i++) {
        keel_reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (!r) continue;
        r->is_unlinked = false;
        for (size_t k = 0; k < r->count; k++) r->links[k].early = false;
        if (is_answerable(world, r)) report_paths(world, r);
    }
    for (size_t i = 0; i < remotes->unlinked.count; i++) {
        const keel_reader *r = live_reader(world, remotes->unlinked.items[i]);
        if (r && is_answerable(world, r)) report_members(world, r);
    }
    remotes->unlinked.count = remotes->linked_early = 0;
}
