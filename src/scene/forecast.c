#include "scene/forecast.h"

static size_t fewest_copies(const keel_setting *child) {
    const keel_setting *repeat = keel_repeat_of(child);
    if (!repeat) return 1;
    return keel_setting_varies(repeat) ? 0 : (size_t)repeat->value.number;
}

size_t keel_forecast_descendants(const keel_config *actor, keel_map *known, keel_arena *arena) {
    const keel_setting *children = keel_setting_find(&actor->settings, "children");
    if (!children || actor->pick_count) return 0;
    const size_t *found = keel_map_get(known, &actor, sizeof actor);
    if (found) return *found;
    size_t count = 0;
    for (const keel_setting *at = children->items; at < children->items + children->count; at++) {
        if (!at->config) continue;
        count += fewest_copies(at) * (1 + keel_forecast_descendants(at->config, known, arena));
        count = KEEL_MIN(count, (size_t)KEEL_MOST_NODES);
    }
    keel_map_put(known, &actor, sizeof actor)->value = keel_arena_copy(arena, &count, sizeof count);
    return count;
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
