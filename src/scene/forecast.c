#include "scene/forecast.h"

#include "base/diag.h"
#include "scene/unborn.h"

#include <limits.h>

enum { BUDGET = 100000 };

/* Surroundings are numbered: below one number, each symbol's name means one thing. */
enum { ANY_SURROUNDINGS = 0 };

typedef struct {
    keel_forecast *forecast;
    keel_unborn_reader reader;
    bool computed; /* What is being counted has a count that is not constant. */
} census;

keel_forecast keel_forecast_begin(keel_world *world) {
    return (keel_forecast){world, .budget = BUDGET};
}

void keel_forecast_clear(keel_forecast *forecast) {
    keel_map_free(&forecast->known);
    keel_arena_free(&forecast->arena);
}

static size_t capped(size_t nodes) { return KEEL_MIN(nodes, (size_t)KEEL_MOST_NODES); }

static const keel_setting *sure_children(const keel_config *actor) {
    return actor->pick_count ? NULL : keel_setting_find(&actor->settings, "children");
}

static size_t count_child(census *c, keel_unborn *outer, const keel_setting *child,
                          uint64_t surroundings);

static size_t count_children(census *c, keel_unborn *node, const keel_setting *children,
                             uint64_t surroundings) {
    if (keel_setting_find(&node->config->settings, "symbols"))
        surroundings = ++c->forecast->surroundings;
    size_t count = 0;
    for (size_t i = 0; i < children->count && count < KEEL_MOST_NODES; i++) {
        if (children->items[i].config)
            count += count_child(c, node, &children->items[i], surroundings);
    }
    return capped(count);
}

/* Copies are alike, unless a count below them reads their `index`. */
static size_t count_below(census *c, keel_unborn *node, uint64_t surroundings) {
    const keel_setting *children = sure_children(node->config);
    size_t count = 0;
    node->has_scope = true;
    for (; children && node->index < node->count && count < KEEL_MOST_NODES; node->index++) {
        node->index_was_read = false;
        size_t each = count_children(c, node, children, surroundings);
        if (!node->index_was_read) return capped(count + each * (node->count - node->index));
        count += each;
    }
    return capped(count);
}

static const size_t *recall(const keel_forecast *forecast, const keel_config *actor,
                            uint64_t surroundings) {
    const uint64_t key[] = {(uintptr_t)actor, surroundings};
    return keel_map_get(&forecast->known, key, sizeof key);
}

static void remember(keel_forecast *forecast, const keel_config *actor, uint64_t surroundings,
                     size_t count) {
    const uint64_t key[] = {(uintptr_t)actor, surroundings};
    keel_map_put(&forecast->known, key, sizeof key)->value =
        keel_arena_copy(&forecast->arena, &count, sizeof count);
}

static size_t count_afresh(census *c, keel_unborn *node, const keel_setting *repeat,
                           uint64_t surroundings) {
    node->repeated = repeat != NULL;
    c->computed |= repeat && keel_setting_varies(repeat) && c->forecast->budget;
    node->count = repeat ? keel_unborn_copies(&c->reader, node, repeat) : 1;
    return capped(node->count + count_below(c, node, surroundings));
}

/* A child's copies, and all that is below them. */
static size_t count_child(census *c, keel_unborn *outer, const keel_setting *child,
                          uint64_t surroundings) {
    keel_forecast *forecast = c->forecast;
    const size_t *known = recall(forecast, child->config, ANY_SURROUNDINGS);
    if (known) return *known;
    if (forecast->budget) {
        forecast->budget--;
        known = recall(forecast, child->config, surroundings);
    }
    c->computed |= known != NULL;
    if (known) return *known;

    census own = {forecast, .reader = c->reader};
    own.reader.reach = UINT_MAX;
    keel_unborn node = {outer, child->config, child->key, .depth = outer->depth + 1};
    size_t count = count_afresh(&own, &node, keel_repeat_of(child), surroundings);
    if (own.reader.reach >= node.depth)
        remember(forecast, child->config, own.computed ? surroundings : ANY_SURROUNDINGS, count);
    c->computed |= own.computed;
    c->reader.reach = KEEL_MIN(c->reader.reach, own.reader.reach);
    return count;
}

static size_t count_from(keel_forecast *forecast, uint32_t parent, keel_unborn first) {
    census c = {forecast, .reader = {forecast->world, parent, .budget = &forecast->budget}};
    first.depth = 1;
    return count_below(&c, &first, ++forecast->surroundings);
}

size_t keel_forecast_below(keel_forecast *forecast, uint32_t parent, const keel_setting *child,
                           uint32_t copies) {
    return count_from(forecast, parent,
                      (keel_unborn){.config = child->config,
                                    .name = child->key,
                                    .repeated = keel_repeat_of(child) != NULL,
                                    .count = copies});
}

void keel_forecast_check(keel_forecast *forecast, const keel_config *actor) {
    if (!forecast->world->refused_growth &&
        count_from(forecast, 0, (keel_unborn){.config = actor, .count = 1}) == KEEL_MOST_NODES)
        keel_refuse_growth(forecast->world, actor->where);
}

bool keel_refuse_growth(keel_world *world, keel_location where) {
    world->refused_growth = true;
    return KEEL_FAIL(world->diag, where,
                     "this would make more than %d nodes, which is the most that a world holds",
                     KEEL_MOST_NODES);
}

bool keel_forecast_recurs(const keel_world *world, uint32_t node) {
    const keel_config *own = keel_node_at(world, node)->blueprint->config;
    if (!own || !own->pick_count) return false;
    for (uint32_t at = keel_record_at(world->tree, node)->parent; keel_is_node_at(world, at);
         at = keel_record_at(world->tree, at)->parent) {
        const keel_config *above = keel_node_at(world, at)->blueprint->written;
        if (above && above->where.source == own->where.source &&
            above->where.line == own->where.line && above->where.column == own->where.column)
            return true;
    }
    return false;
}
