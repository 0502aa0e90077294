#include "base/diag.h"
#include "scene/grow.h"

/* Callbacks that keep spawning are stopped here. Those that keep destroying or changing scene go on
 * in the next catching up. */
enum { DEEPEST_CALLBACK = 64, MOST_ROUNDS = 16 };

static const keel_component_kind *kind_of(const keel_world *world,
                                          const keel_component *component) {
    return &world->catalog->components.items[component->kind];
}

/* One that lacks something to be injected has been reported, and its functions would crash. */
static bool is_supplied(const keel_component_kind *kind, const keel_component *component) {
    for (size_t i = 0; i < kind->injected.count; i++) {
        void *object = NULL;
        memcpy(&object, (char *)keel_component_data(component) + kind->injected.items[i],
               sizeof object);
        if (!object) return false;
    }
    return true;
}

bool keel_life_is_active(const keel_world *world, const keel_component *component) {
    return component->added && is_supplied(kind_of(world, component), component);
}

void keel_life_free(keel_life *life) {
    KEEL_ARRAY_FREE(life->arrivals);
    KEEL_ARRAY_FREE(life->doomed);
    KEEL_ARRAY_FREE(life->leavers);
    KEEL_ARRAY_FREE(life->flickers);
    KEEL_ARRAY_FREE(life->carried);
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
    component->added = is_supplied(kind, component);
    if (component->added && kind->added) kind->added(world, arrival.node, data);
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

static void publish_arrivals(keel_world *world) {
    const keel_life *life = &world->life;
    bool published = false;
    for (size_t i = life->outer_arrivals; i < life->arrivals.count; i++)
        published |= keel_components_publish(world, life->arrivals.items[i].node);
    if (published) keel_world_settle(world);
}

void keel_life_announce(keel_world *world) {
    keel_life *life = &world->life;
    size_t outer = life->outer_arrivals;
    publish_arrivals(world);
    if (life->arrivals.count > outer && life->busy >= DEEPEST_CALLBACK) {
        keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "keel_spawn: components spawn each other as they are added, more than %d deep",
                    DEEPEST_CALLBACK);
        life->runaway = true;
    }
    if (life->runaway) life->arrivals.count = outer;
    if (life->arrivals.count > outer)
        reverse_levels(life->arrivals.items + outer, life->arrivals.count - outer);
    life->busy++;
    if (life->announcing++ == 0) life->nodes_before = world->node_count;
    while (life->arrivals.count > outer) {
        life->outer_arrivals = --life->arrivals.count;
        if (!life->runaway || !world->overrun)
            announce(world, life->arrivals.items[life->arrivals.count]);
    }
    life->outer_arrivals = outer;
    if (--life->announcing == 0) life->runaway = false;
    life->busy--;
}

static void dismiss(keel_world *world, keel_component *component) {
    if (!component->announced) return;
    component->announced = false;
    const keel_component_kind *kind = kind_of(world, component);
    void *data = keel_component_data(component);
    world->life.busy++;
    bool owed = component->added && is_supplied(kind, component);
    if (owed && kind->removed) kind->removed(world, component->node, data);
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

static bool is_persistent(const keel_world *world, uint32_t node) {
    const keel_actor *actor = keel_is_node_at(world, node) ? keel_actor_at(world, node) : NULL;
    return actor && actor->persistent;
}

void keel_life_dismiss_others(keel_world *world, uint32_t node, const keel_blueprint *next) {
    const keel_world_hooks *hooks = &world->hooks;
    for (int pass = 0; pass < 2; pass++) {
        for (keel_component *at = keel_node_at(world, node)->components; at; at = at->next) {
            bool waits = pass == 0 && hooks->leaves_last &&
                         hooks->leaves_last(hooks->user, keel_component_data(at));
            if (!waits && !keel_part_of_kind(next, at->kind)) dismiss(world, at);
        }
    }
}

/* Returns whether any was dismissed. Those may have spawned more below the node. */
static bool dismiss_below(keel_world *world, uint32_t top, bool spares_persistent) {
    keel_life *life = &world->life;
    for (uint32_t at = top; at;) {
        bool spared = spares_persistent && at != top && is_persistent(world, at);
        if (!spared && has_announced(world, at))
            KEEL_PUSH(life->leavers, keel_handle_at(world->tree, at));
        at = spared ? keel_tree_after(world->tree, top, at) : keel_tree_next(world->tree, top, at);
    }
    bool any = life->leavers.count > 0;
    while (life->leavers.count) {
        uint32_t node = life->leavers.items[--life->leavers.count].slot;
        if (keel_tree_is_within(world->tree, node, top))
            keel_life_dismiss_others(world, node, NULL);
    }
    return any;
}

void keel_life_remove(keel_world *world, keel_node node) {
    if (!keel_scope_exists(world->tree, node)) return;
    bool reshaping = world->life.reshaping;
    /* In the end nothing more can be spawned, so that every component is dismissed. */
    for (int round = 1; dismiss_below(world, node.slot, false); round++)
        world->life.reshaping |= round == MOST_ROUNDS;
    world->life.reshaping = reshaping;
    if (node.slot != KEEL_ROOT_SLOT) keel_tree_remove(world->tree, node.slot);
}

/* Removes those that are doomed now, and leaves those that their callbacks doom. */
static void remove_doomed(keel_world *world) {
    keel_life *life = &world->life;
    size_t count = life->doomed.count;
    if (!count) return;
    for (size_t i = 0; i < count; i++) keel_life_remove(world, life->doomed.items[i]);
    life->doomed.count -= count;
    memmove(life->doomed.items, life->doomed.items + count, life->doomed.count * sizeof(keel_node));
}

void keel_life_catch_up(keel_world *world) {
    keel_life *life = &world->life;
    if (life->busy || life->reshaping || !(life->doomed.count || life->next_scene)) return;
    if (world->hooks.is_calling && world->hooks.is_calling(world->hooks.user)) return;
    life->busy++;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (int wave = 0; life->doomed.count && wave < DEEPEST_CALLBACK; wave++)
            remove_doomed(world);
        char *name = life->next_scene;
        if (!name) break;
        life->next_scene = NULL;
        keel_world_open_scene(world, name, KEEL_NOWHERE);
        free(name);
    }
    life->busy--;
}

bool keel_life_doom(keel_world *world, keel_scope scope, const char *call) {
    if (keel_scope_exists(world->tree, world->scene) &&
        keel_tree_is_within(world->tree, world->scene.slot, scope.slot))
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given the scene itself", call);
    KEEL_PUSH(world->life.doomed, scope);
    if (!world->in_tick) keel_life_catch_up(world);
    return true;
}

bool keel_destroy(keel_world *world, keel_node node) {
    keel_prefetch_node(world, node);
    return keel_node_check(world, node, __func__) && keel_life_doom(world, node, __func__);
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

static void carry_over(keel_world *world, uint32_t from) {
    keel_tree *tree = world->tree;
    for (uint32_t at = keel_tree_next(tree, from, from); at;) {
        if (!is_persistent(world, at)) {
            at = keel_tree_next(tree, from, at);
            continue;
        }
        uint32_t node = at;
        at = keel_tree_after(tree, from, node);
        keel_recipe_keep(world, node);
        KEEL_PUSH(world->life.carried, keel_record_at(tree, node)->name);
        keel_scope_move(tree, keel_handle_at(tree, node), world->scene);
    }
}

void keel_life_replace_scene(keel_world *world, keel_node next) {
    keel_node old = world->scene;
    bool carries = world->purpose == KEEL_TO_RUN && keel_scope_exists(world->tree, old);
    world->life.reshaping = true;
    /* Its components leave while they can still find each other. */
    if (carries) dismiss_below(world, old.slot, true);
    world->scene = next;
    if (carries) carry_over(world, old.slot);
    keel_life_remove(world, old);
}

bool keel_life_was_carried(const keel_world *world, keel_node parent, const keel_setting *child) {
    const keel_life *life = &world->life;
    if (!life->carried.count) return false;
    const keel_actor *actor = keel_is_node_config(child->config) ? child->config->data : NULL;
    if (parent.slot != world->scene.slot && !(actor && actor->persistent)) return false;
    for (size_t i = 0; i < life->carried.count; i++) {
        if (keel_same(life->carried.items[i], child->key)) return true;
    }
    return false;
}
