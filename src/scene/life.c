#include "base/diag.h"
#include "scene/world.h"

/* Callbacks that keep spawning, or scenes that keep changing, are stopped here. */
enum { DEEPEST_CALLBACK = 64, MOST_SCENE_CHANGES = 16 };

static const keel_component_kind *kind_of(const keel_world *world,
                                          const keel_component *component) {
    return &world->catalog->components.items[component->kind];
}

void keel_life_free(keel_life *life) {
    KEEL_ARRAY_FREE(life->arrivals);
    KEEL_ARRAY_FREE(life->doomed);
    KEEL_ARRAY_FREE(life->leavers);
    KEEL_ARRAY_FREE(life->flickers);
    free(life->next_scene);
}

void keel_life_expect(keel_world *world, const keel_component *component) {
    if (world->purpose != KEEL_TO_RUN) return;
    uint32_t depth = keel_row_at(world->tree, component->node.slot).chunk->depth;
    KEEL_PUSH(world->life.arrivals, (keel_arrival){component->node, component->kind, depth});
}

static void tell_if_shown(keel_world *world, keel_component *component) {
    keel_row row = keel_row_at(world->tree, component->node.slot);
    bool hidden = !(keel_nodes_of(row.chunk)->shown & keel_bit(row.index));
    if (!component->announced || hidden == component->hidden || !world->hooks.shown) return;
    component->hidden = hidden;
    world->hooks.shown(world->hooks.user, component->node, kind_of(world, component)->type,
                       keel_component_data(component), !hidden);
}

static void announce(keel_world *world, keel_arrival arrival) {
    if (!keel_scope_exists(world->tree, arrival.node)) return;
    keel_component *component = keel_component_on(world, arrival.node.slot, arrival.kind);
    if (!component || component->announced) return;
    component->announced = true;
    const keel_component_kind *kind = kind_of(world, component);
    void *data = keel_component_data(component);
    if (world->hooks.entered)
        world->hooks.entered(world->hooks.user, arrival.node, kind->type, data);
    if (kind->added) kind->added(world, arrival.node, data);
    tell_if_shown(world, component);
}

/* Nodes arrive a level at a time and are announced from the end, so turning each level round gives
 * the deepest first, and siblings in their order. */
static void reverse_levels(keel_arrival *arrivals, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && arrivals[end].depth == arrivals[first].depth) end++;
        for (size_t low = first, high = end - 1; low < high; low++, high--) {
            keel_arrival kept = arrivals[low];
            arrivals[low] = arrivals[high];
            arrivals[high] = kept;
        }
    }
}

void keel_life_announce(keel_world *world) {
    keel_life *life = &world->life;
    size_t outer = life->outer_arrivals;
    if (life->arrivals.count > outer && life->busy >= DEEPEST_CALLBACK) {
        keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "keel_spawn: components spawn each other as they are added, more than %d deep",
                    DEEPEST_CALLBACK);
        life->arrivals.count = outer;
    }
    if (life->arrivals.count > outer)
        reverse_levels(life->arrivals.items + outer, life->arrivals.count - outer);
    life->busy++;
    while (life->arrivals.count > outer) {
        life->outer_arrivals = --life->arrivals.count;
        announce(world, life->arrivals.items[life->arrivals.count]);
    }
    life->outer_arrivals = outer;
    life->busy--;
}

void keel_life_dismiss(keel_world *world, keel_component *component) {
    if (!component->announced) return;
    component->announced = false;
    const keel_component_kind *kind = kind_of(world, component);
    void *data = keel_component_data(component);
    world->life.busy++;
    if (kind->removed) kind->removed(world, component->node, data);
    if (world->hooks.leaving)
        world->hooks.leaving(world->hooks.user, component->node, kind->type, data);
    world->life.busy--;
}

void keel_life_note_flicker(keel_world *world, const keel_chunk *chunk, uint64_t rows) {
    KEEL_EACH_BIT (row, world->hooks.shown ? rows : 0) {
        uint32_t node = keel_chunk_scopes(chunk)[row];
        if (keel_node_at(world, node)->components)
            KEEL_PUSH(world->life.flickers, keel_handle_at(world->tree, node));
    }
}

void keel_life_tell_flickers(keel_world *world) {
    keel_life *life = &world->life;
    life->busy++;
    while (life->flickers.count) {
        keel_node node = life->flickers.items[--life->flickers.count];
        if (!keel_scope_exists(world->tree, node)) continue;
        for (keel_component *at = keel_node_at(world, node.slot)->components; at; at = at->next)
            tell_if_shown(world, at);
    }
    life->busy--;
}

static bool has_announced(const keel_world *world, uint32_t node) {
    if (!keel_is_node_at(world, node)) return false;
    const keel_component *component = keel_node_at(world, node)->components;
    while (component && !component->announced) component = component->next;
    return component != NULL;
}

/* Returns whether any was dismissed. Those may have spawned more below the node. */
static bool dismiss_below(keel_world *world, uint32_t top) {
    keel_life *life = &world->life;
    for (uint32_t at = top; at; at = keel_tree_next(world->tree, top, at)) {
        if (has_announced(world, at)) KEEL_PUSH(life->leavers, keel_handle_at(world->tree, at));
    }
    bool any = life->leavers.count > 0;
    while (life->leavers.count) {
        uint32_t node = life->leavers.items[--life->leavers.count].slot;
        if (!keel_tree_is_within(world->tree, node, top)) continue;
        for (keel_component *at = keel_node_at(world, node)->components; at; at = at->next)
            keel_life_dismiss(world, at);
    }
    return any;
}

void keel_life_remove(keel_world *world, keel_node node) {
    if (!keel_scope_exists(world->tree, node)) return;
    for (int round = 0; round < DEEPEST_CALLBACK && dismiss_below(world, node.slot); round++)
        continue;
    keel_tree_remove(world->tree, node.slot);
}

void keel_life_tick(keel_world *world) {
    world->life.busy++;
    for (size_t kind = 0; kind < world->pools.count; kind++) {
        keel_component_fn *tick = world->catalog->components.items[kind].tick;
        const keel_pool *pool = &world->pools.items[kind];
        /* Nothing is removed meanwhile, and one that is spawned waits for the next tick. */
        for (size_t i = 0, count = tick ? pool->live.count : 0; i < count; i++) {
            keel_component *component = pool->live.items[i];
            if (component->made_tick != world->clock.tick)
                tick(world, component->node, keel_component_data(component));
        }
    }
    world->life.busy--;
}

static void remove_doomed(keel_world *world) {
    keel_life *life = &world->life;
    for (size_t i = 0; i < life->doomed.count; i++) keel_life_remove(world, life->doomed.items[i]);
    life->doomed.count = 0;
}

void keel_life_catch_up(keel_world *world) {
    keel_life *life = &world->life;
    if (life->busy || life->reshaping) return;
    life->busy++;
    remove_doomed(world);
    for (int changes = 0; life->next_scene && changes < MOST_SCENE_CHANGES; changes++) {
        char *name = life->next_scene;
        life->next_scene = NULL;
        keel_world_open_scene(world, name, KEEL_NOWHERE);
        free(name);
        remove_doomed(world);
    }
    life->busy--;
}

bool keel_destroy(keel_world *world, keel_node node) {
    if (!keel_node_check(world, node, __func__)) return false;
    if (node.slot == world->scene.slot)
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given the scene itself", __func__);
    KEEL_PUSH(world->life.doomed, node);
    if (!world->in_tick) keel_life_catch_up(world);
    return true;
}

bool keel_change_scene(keel_world *world, const char *name) {
    const keel_config *scene =
        keel_configs_get(world->catalog->configs, "scene", name ? name : "", NULL, 0, world->diag);
    if (!scene) {
        keel_report(world->diag, KEEL_NOTE, KEEL_NOWHERE, "in %s", __func__);
        return false;
    }
    keel_release(scene);
    free(world->life.next_scene);
    world->life.next_scene = keel_copy_text(name);
    if (!world->in_tick) keel_life_catch_up(world);
    return true;
}

static bool is_persistent(const keel_world *world, uint32_t node) {
    const keel_actor *actor = keel_is_node_at(world, node) ? keel_actor_at(world, node) : NULL;
    return actor && actor->persistent;
}

void keel_life_carry_over(keel_world *world, keel_node from) {
    if (world->purpose != KEEL_TO_RUN || !keel_scope_exists(world->tree, from)) return;
    KEEL_ARRAY(keel_node) kept = {0};
    for (uint32_t at = from.slot; (at = keel_tree_next(world->tree, from.slot, at));) {
        bool goes_with_another =
            kept.count && keel_tree_is_within(world->tree, at, KEEL_LAST(kept).slot);
        if (is_persistent(world, at) && !goes_with_another)
            KEEL_PUSH(kept, keel_handle_at(world->tree, at));
    }
    for (size_t i = 0; i < kept.count; i++)
        keel_scope_move(world->tree, kept.items[i], world->scene);
    KEEL_ARRAY_FREE(kept);
}

bool keel_life_was_carried(const keel_world *world, const char *name) {
    const keel_tree *tree = world->tree;
    /* They were moved in before the scene had children of its own, so they come first. */
    uint32_t at = keel_tree_skip_hidden(tree, keel_record_at(tree, world->scene.slot)->first);
    for (; is_persistent(world, at); at = keel_record_at(tree, at)->next) {
        if (keel_node_at(world, at)->maker.slot == world->scene.slot &&
            keel_scope_exists(tree, keel_node_at(world, at)->maker))
            break;
        if (keel_same(keel_record_at(tree, at)->name, name)) return true;
    }
    return false;
}
