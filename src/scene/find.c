/* Finding nodes by tag and by component. */
#include "base/diag.h"
#include "scene/world.h"

static bool has_tag(const keel_world *world, uint32_t node, const char *tag) {
    const keel_actor *actor = keel_is_node_at(world, node) ? keel_actor_at(world, node) : NULL;
    for (size_t i = 0; actor && i < actor->tags.count; i++) {
        if (keel_same(actor->tags.items[i], tag)) return true;
    }
    return false;
}

static bool was_given(const keel_world *world, const char *tag, const char *call) {
    return tag || KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given no tag", call);
}

bool keel_node_has_tag(const keel_world *world, keel_node node, const char *tag) {
    return keel_node_check(world, node, __func__) && was_given(world, tag, __func__) &&
           has_tag(world, node.slot, tag);
}

/* Both searches go by the tree's slots, which do not shift when `after` is destroyed on the way. */

keel_node keel_find_tagged(const keel_world *world, const char *tag, keel_node after) {
    if (!was_given(world, tag, __func__)) return (keel_node){0};
    for (size_t at = (size_t)after.slot + 1; at < world->nodes.count; at++) {
        if (has_tag(world, (uint32_t)at, tag)) return keel_handle_at(world->tree, (uint32_t)at);
    }
    return (keel_node){0};
}

keel_node keel_find_with(const keel_world *world, const keel_type *type, keel_node after) {
    enum { FEW = 64 };
    int kind = keel_catalog_find(world->catalog, type);
    if (kind < 0) {
        keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "%s was given %s, which is not a component", __func__,
                    type ? type->name : "no type");
        return (keel_node){0};
    }
    const keel_pool *pool = &world->pools.items[kind];
    keel_node found = {0};
    if (pool->live.count <= FEW) {
        for (size_t i = 0; i < pool->live.count; i++) {
            keel_node node = pool->live.items[i]->node;
            if (node.slot > after.slot && (!found.slot || node.slot < found.slot)) found = node;
        }
        return found;
    }
    for (size_t at = (size_t)after.slot + 1; !found.slot && at < world->nodes.count; at++) {
        if (keel_component_on(world, (uint32_t)at, kind))
            found = keel_handle_at(world->tree, (uint32_t)at);
    }
    return found;
}
