#include "scene/grow.h"

#include "base/diag.h"
#include "scene/forecast.h"
#include "scope/watcher.h"

/* Picks that keep making further levels are stopped here. */
enum { DEEPEST_GROWTH = 1000, MOST_RECURRING = 100000 };

enum { WORTH_A_FORECAST = 1000 }; /* Nodes. */

enum { MOST_ACTORS_COMPARED = 1000 };

static void supply_place(keel_world *world, uint32_t node, uint32_t copies) {
    keel_supply(world, node, KEEL_ROLE_SYMBOL, "index",
                keel_record_at(world->tree, node)->copy - 1);
    keel_supply(world, node, KEEL_ROLE_SYMBOL, "count", copies);
}

uint32_t *keel_copies_renew(keel_world *world, uint32_t slot) {
    keel_map_entry *entry = keel_map_put(&world->copies, &slot, sizeof slot);
    free(entry->value);
    entry->value = keel_alloc(keel_node_at(world, slot)->blueprint->child_count, sizeof(uint32_t));
    return entry->value;
}

static uint32_t copies_in(const uint32_t *copies, size_t child) {
    return copies ? copies[child] : 1;
}

/* Whether copies of an actor may differ in what they are made of, or it is too large to tell. */
static bool may_differ(const keel_config *actor, int *budget) {
    bool differs = actor->pick_count || --*budget < 0;
    const keel_setting *children = keel_setting_find(&actor->settings, "children");
    for (size_t i = 0; !differs && children && i < children->count; i++) {
        const keel_setting *child = &children->items[i];
        if (!child->config) continue;
        const keel_setting *repeat = keel_repeat_of(child);
        differs = (repeat && keel_setting_varies(repeat)) || may_differ(child->config, budget);
    }
    return differs;
}

/* How many of a child's copies this world makes. */
static uint32_t copies_made(const keel_world *world, const keel_setting *child, uint32_t copies) {
    if (world->purpose == KEEL_TO_RUN) return copies;
    int budget = MOST_ACTORS_COMPARED;
    return copies > 1 && (world->purpose == KEEL_TO_CHECK || may_differ(child->config, &budget))
               ? copies
               : 1;
}

typedef struct {
    size_t nodes;  /* That the world will have with this level. */
    size_t deeper; /* That later levels are sure to add. */
    keel_forecast *forecast;
} level_plan;

/* Evaluates a node's repeats, and adds to the plan the nodes that it does not have yet. */
static bool plan_children(keel_world *world, const keel_growth *growth, level_plan *plan) {
    const keel_blueprint *blueprint = keel_node_at(world, growth->node.slot)->blueprint;
    uint32_t *counts =
        blueprint->repeats_children ? keel_copies_renew(world, growth->node.slot) : NULL;
    size_t wanted = 0, had = 0;
    for (size_t i = 0; growth->old && i < growth->old->child_count; i++)
        had += copies_in(growth->old_copies, i);
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        if (!child->config) continue;
        const keel_setting *repeat = keel_repeat_of(child);
        if (counts) counts[i] = repeat ? keel_evaluate_repeat(world, growth->node.slot, child) : 1;
        uint32_t copies = copies_in(counts, i);
        wanted += KEEL_MAX(growth->stands_for * copies, copies_made(world, child, copies));
        if (!growth->old && world->growing.count + copies > WORTH_A_FORECAST) {
            plan->deeper += KEEL_MIN(growth->stands_for, (size_t)KEEL_MOST_NODES) *
                            keel_forecast_below(plan->forecast, growth->node.slot, child, copies);
        }
        if (plan->nodes + plan->deeper + wanted > KEEL_MOST_NODES + had)
            return keel_refuse_growth(world, repeat ? repeat->where : child->where);
    }
    plan->nodes += wanted > had ? wanted - had : 0;
    return true;
}

/* With no room for a level, its repeats are empty, so that a later reload makes them. */
static void plan_no_repeats(keel_world *world, const keel_growth *growth) {
    const keel_blueprint *blueprint = keel_node_at(world, growth->node.slot)->blueprint;
    uint32_t *counts = blueprint->child_count ? keel_copies_renew(world, growth->node.slot) : NULL;
    for (size_t i = 0; growth->old && i < blueprint->child_count; i++)
        counts[i] = blueprint->children[i].config && !keel_repeat_of(&blueprint->children[i]);
}

/* Makes the copies of one of a node's children from `first` on. */
static void sprout_child(keel_world *world, const keel_growth *growth, size_t index,
                         uint32_t first) {
    keel_node parent = growth->node;
    const keel_node_data *data = keel_node_at(world, parent.slot);
    const keel_setting *child = &data->blueprint->children[index];
    if (!child->config) return;
    uint32_t copies = copies_in(keel_copies_of(world, parent.slot), index),
             made = copies_made(world, child, copies);
    if (first >= made) return;
    if (keel_life_was_carried(world, parent, child)) return;
    bool repeated = keel_repeat_of(child);
    keel_sprout_desc desc = {parent.slot, child->key, .copies = KEEL_MAX(copies, 1)};
    desc.stands_for = growth->stands_for * copies / made;
    desc.stands_for_none = !desc.stands_for && world->purpose == KEEL_TO_SAMPLE;
    desc.blueprint = keel_blueprint_get(
        world, (keel_blueprint_key){child->config, child->config, child->key, repeated});
    desc.copy = repeated ? first + 1 : 0;
    desc.count = made - first;
    desc.maker = parent;
    keel_sprout(world, &desc);
    keel_release(desc.blueprint);
}

static bool was_made_by(const keel_world *world, uint32_t node, keel_node maker) {
    if (!keel_is_node_at(world, node)) return false;
    return keel_node_equal(keel_node_at(world, node)->maker, maker);
}

static keel_map index_children(const keel_blueprint *blueprint) {
    keel_map by_name = {0};
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        if (child->config) keel_map_put_text(&by_name, child->key)->value = (void *)child;
    }
    return by_name;
}

/* What the files now say of a node, wherever it has been moved; NULL if they no longer have it. */
static const keel_config *written_now(keel_world *world, uint32_t node) {
    const keel_node_data *data = keel_node_at(world, node);
    if (data->recipe) return keel_recipe_resolve(world, data->recipe, NULL);
    if (!keel_scope_exists(world->tree, data->maker)) return NULL;
    const keel_config *open = written_now(world, data->maker.slot);
    const keel_config *maker = keel_foresee_picks(world, data->maker.slot, open);
    const keel_setting *children = maker ? keel_setting_find(&maker->settings, "children") : NULL;
    const keel_setting *child =
        children ? keel_setting_find(children, keel_record_at(world->tree, node)->name) : NULL;
    const keel_config *written = child ? keel_retain(child->config) : NULL;
    keel_release(maker);
    keel_release(open);
    return written;
}

/* A node that C made or moved here is no business of its parent's config. */
static void regrow_guest(keel_world *world, uint32_t node) {
    const keel_node_data *data = keel_node_at(world, node);
    const keel_config *config = written_now(world, node);
    keel_regrow(world, node, config ? config : data->blueprint->written);
    keel_release(config);
}

static void regrow_or_remove(keel_world *world, keel_node parent, uint32_t node,
                             const keel_map *wanted) {
    const keel_node_data *above = keel_node_at(world, parent.slot);
    const keel_record *record = keel_record_at(world->tree, node);
    const keel_setting *child = keel_map_get_text(wanted, record->name);
    uint32_t copies = child ? copies_in(keel_copies_of(world, parent.slot),
                                        (size_t)(child - above->blueprint->children))
                            : 0;
    if (!child || (record->copy != 0) != (keel_repeat_of(child) != NULL) || record->copy > copies) {
        keel_destroy(world, keel_handle_at(world->tree, node));
        return;
    }
    bool repeated = record->copy != 0;
    keel_regrow(world, node, child->config);
    if (repeated) supply_place(world, node, copies);
}

typedef struct {
    size_t child, place;
    uint32_t node;
} sibling;

static int by_file_order(const void *left, const void *right) {
    const sibling *a = left, *b = right;
    if (a->child != b->child) return a->child < b->child ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

/* Puts the children in their file's order, with those that C made after them. */
static void order_children(keel_world *world, keel_node parent, const keel_map *wanted) {
    const keel_setting *children = keel_node_at(world, parent.slot)->blueprint->children;
    keel_tree *tree = world->tree;
    KEEL_ARRAY(sibling) all = {0};
    for (uint32_t at = keel_tree_skip_hidden(tree, keel_record_at(tree, parent.slot)->first); at;
         at = keel_record_at(tree, at)->next) {
        const keel_record *record = keel_record_at(tree, at);
        const keel_setting *child =
            was_made_by(world, at, parent) ? keel_map_get_text(wanted, record->name) : NULL;
        KEEL_PUSH(all, child ? (sibling){(size_t)(child - children), record->copy, at}
                             : (sibling){SIZE_MAX, all.count, at});
    }
    if (all.count) qsort(all.items, all.count, sizeof *all.items, by_file_order);
    for (size_t i = 0; i < all.count; i++) keel_tree_make_last(tree, all.items[i].node);
    KEEL_ARRAY_FREE(all);
}

/* Only what the old config did not have is made, so no destroyed node comes back. */
static void regrow_children(keel_world *world, keel_growth growth) {
    const keel_blueprint *blueprint = keel_node_at(world, growth.node.slot)->blueprint;
    keel_map wanted = index_children(blueprint), had = index_children(growth.old);
    for (uint32_t at = keel_record_at(world->tree, growth.node.slot)->first, next = 0; at;
         at = next) {
        next = keel_record_at(world->tree, at)->next;
        if (was_made_by(world, at, growth.node)) {
            regrow_or_remove(world, growth.node, at, &wanted);
        } else if (keel_is_node_at(world, at)) {
            regrow_guest(world, at);
        }
    }
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i],
                           *old = keel_map_get_text(&had, child->key);
        bool same_form = old && child->config && !keel_repeat_of(old) == !keel_repeat_of(child);
        sprout_child(world, &growth, i,
                     same_form ? copies_in(growth.old_copies, (size_t)(old - growth.old->children))
                               : 0);
    }
    order_children(world, growth.node, &wanted);
    keel_map_free(&wanted);
    keel_map_free(&had);
}

void keel_recount_children(keel_world *world, keel_node node, const uint32_t *had) {
    const keel_blueprint *blueprint = keel_node_at(world, node.slot)->blueprint;
    const uint32_t *copies = keel_copies_of(world, node.slot);
    keel_map wanted = index_children(blueprint);
    for (uint32_t at = keel_record_at(world->tree, node.slot)->first; at;
         at = keel_record_at(world->tree, at)->next) {
        const keel_record *record = keel_record_at(world->tree, at);
        if (!record->copy || !was_made_by(world, at, node)) continue;
        const keel_setting *child = keel_map_get_text(&wanted, record->name);
        uint32_t count = child ? copies_in(copies, (size_t)(child - blueprint->children)) : 0;
        supply_place(world, at, count);
        if (record->copy > count) keel_destroy(world, keel_handle_at(world->tree, at));
    }
    for (size_t i = 0; i < blueprint->child_count; i++) {
        if (world->node_count + copies_in(copies, i) <= KEEL_MOST_NODES + (size_t)had[i])
            sprout_child(world, &(keel_growth){node, .stands_for = 1}, i, had[i]);
    }
    order_children(world, node, &wanted);
    keel_map_free(&wanted);
}

static void grow_children(keel_world *world, keel_growth growth) {
    if (growth.old) {
        regrow_children(world, growth);
        return;
    }
    size_t count = keel_node_at(world, growth.node.slot)->blueprint->child_count;
    for (size_t i = 0; i < count; i++) sprout_child(world, &growth, i, 0);
}

/* In one step, so that no outgrown copies of the arrays are left in the heap. */
static void make_room(keel_world *world, size_t nodes) {
    size_t slots = world->tree->records.count + (nodes - world->node_count);
    if (world->purpose != KEEL_TO_RUN) return;
    KEEL_RESERVE(world->tree->records, slots);
    KEEL_RESERVE(world->tree->seats, slots);
    KEEL_RESERVE(world->nodes, slots);
}

static void grow_level(keel_world *world, size_t first, size_t end, keel_forecast *forecast) {
    bool picked = true;
    for (int round = 0; picked && round < KEEL_MOST_PICK_ROUNDS; round++) {
        keel_tree_evaluate(world->tree);
        bool published = false;
        for (size_t i = first; i < end; i++)
            published |= keel_components_publish(world, world->growing.items[i].node);
        if (published) keel_tree_evaluate(world->tree);
        picked = false;
        for (size_t i = first; i < end; i++)
            picked |= keel_make_picks(world, &world->growing.items[i]);
    }
    level_plan plan = {.nodes = world->node_count, .forecast = forecast};
    bool fits = true;
    for (size_t i = first; fits && i < end; i++)
        fits = plan_children(world, &world->growing.items[i], &plan);
    keel_forecast_clear(forecast);
    if (fits) make_room(world, plan.nodes);
    for (size_t i = first; i < end; i++) {
        if (!fits) plan_no_repeats(world, &world->growing.items[i]);
        if (fits || world->growing.items[i].old) grow_children(world, world->growing.items[i]);
    }
}

/* `recurring` counts the nodes of earlier levels that were picked inside themselves. */
static bool is_endless(keel_world *world, size_t first, int level, size_t *recurring) {
    for (size_t i = first; i < world->growing.count; i++) {
        const keel_growth *growth = &world->growing.items[i];
        const keel_config *config = keel_node_at(world, growth->node.slot)->blueprint->config;
        keel_location where = config ? config->where : KEEL_NOWHERE;
        if (level == DEEPEST_GROWTH) {
            return !KEEL_FAIL(world->diag, where, "children are nested more than %d deep",
                              DEEPEST_GROWTH);
        }
        if (growth->old || !keel_forecast_recurs(world, growth->node.slot)) continue;
        if (++*recurring <= MOST_RECURRING) continue;
        return !KEEL_FAIL(world->diag, where,
                          "actors pick themselves as children more than %d times, counting this",
                          MOST_RECURRING);
    }
    return false;
}

bool keel_grow(keel_world *world) {
    world->life.reshaping = true;
    size_t first = 0, recurring = 0;
    keel_forecast forecast = keel_forecast_begin(world);
    for (int level = 0; first < world->growing.count; level++) {
        size_t end = world->growing.count;
        if (is_endless(world, first, level, &recurring)) break;
        grow_level(world, first, end, &forecast);
        first = end;
    }
    bool ended = first == world->growing.count;
    for (size_t i = 0; i < world->growing.count; i++) {
        keel_release(world->growing.items[i].old);
        free(world->growing.items[i].old_copies);
    }
    world->growing.count = 0;
    world->life.reshaping = false;
    world->life.carried.count = 0;
    keel_remotes_link(world);
    if (world->picks_hushed) keel_tree_hush(world->tree, false);
    world->picks_hushed = false;
    keel_world_settle(world);
    keel_animator_check_nodes(world);
    keel_life_announce(world);
    if (!world->in_tick) keel_life_catch_up(world);
    return ended;
}

void keel_world_reload(keel_world *world, const keel_reload_desc *desc) {
    /* The new configs have been checked. On the way to them, old expressions may briefly meet new
     * symbols, which is no mistake. */
    keel_tree_hush(world->tree, true);
    world->life.reshaping = true;
    keel_world_set_symbols(world, desc->settings, desc->overrides, desc->override_count);
    if (desc->assets_changed) keel_blueprints_forget(world, true);
    for (uint32_t at = keel_record_at(world->tree, KEEL_ROOT_SLOT)->first; at;
         at = keel_record_at(world->tree, at)->next) {
        if (keel_is_node_at(world, at)) regrow_guest(world, at);
    }
    keel_grow(world);
    keel_tree_poll_owners(world->tree);
    keel_world_settle(world);
    keel_tree_hush(world->tree, false);
    keel_blueprints_forget(world, false);
    world->viewer.framed = false;
    keel_plugins_tell_reload(world);
}
