/* A node's components: the fields that differ from their config's, and what the game was told. */
#include "reflect/value.h"
#include "scene/state/parts.h"
#include "scope/watcher.h"

static const keel_type *type_of(const keel_world *world, const keel_component *component) {
    return world->catalog->components.items[component->kind].type;
}

/* The component as it would be if the game had written nothing; the caller frees it. */
static void *following_symbols(const keel_world *world, const keel_component *component) {
    size_t size = type_of(world, component)->size;
    char *base = keel_copy(component->part->data, size);
    const keel_watcher *at = NULL;
    while ((at = keel_watcher_next(world->tree, component->node.slot, at))) {
        keel_place place = at->place;
        size_t offset = (uintptr_t)place.at - (uintptr_t)keel_component_data(component);
        if (offset >= size || at->last.type == KEEL_NONE) continue;
        place.at = base + offset;
        keel_place_store(place, at->last, NULL);
    }
    return base;
}

static void save_overwritten(const keel_world *world, uint32_t node, keel_datum *group) {
    keel_row row = keel_row_at(world->tree, node);
    const keel_outfit *outfit = keel_outfit_of(row.chunk);
    for (size_t i = 0; i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        const keel_bound_field *bound = keel_bound_field_of(world, node, binding);
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_FIELD, binding->slot);
        if (row.chunk->detached[slot] & keel_bit(row.index) || !keel_was_overwritten(bound))
            continue;
        keel_put_leaf(keel_group_in(group, "overwritten"), binding->slot,
                      bound->place.field->type(), bound->place.at);
    }
}

void keel_components_save(const keel_world *world, keel_saver *saver, uint32_t node,
                          keel_datum *group) {
    const keel_component *first = keel_node_at(world, node)->components;
    if (!first) return;
    keel_datum *values = keel_put_group(group, "components"),
               *lives = keel_put_group(group, "lives");
    for (const keel_component *at = first; at; at = at->next) {
        const keel_type *type = type_of(world, at);
        void *base = world->catalog->components.items[at->kind].joins_scope
                         ? following_symbols(world, at)
                         : NULL;
        saver->copies = &at->own;
        keel_put_object(saver, values, type->name, type, keel_component_data(at),
                        base ? base : at->part->data);
        saver->copies = NULL;
        free(base);
        keel_datum *life = keel_put_group(lives, type->name);
        keel_put_unsigned(life, "order", at->index);
        if (at->made_tick) keel_put_unsigned(life, "made_tick", at->made_tick);
        if (!at->added) keel_put_bool(life, "never_added", true);
        if (at->hidden) keel_put_bool(life, "hidden", true);
    }
    save_overwritten(world, node, group);
}

void keel_components_load(keel_world *world, const keel_loader *loader, uint32_t node,
                          const keel_datum *saved) {
    for (keel_watcher *at = NULL; (at = keel_watcher_next(world->tree, node, at));) {
        if (at->place.at) keel_watcher_update(world->tree, at);
    }
    keel_loader over_config = *loader;
    over_config.is_borrowed = true;
    for (keel_component *at = keel_node_at(world, node)->components; at; at = at->next) {
        const keel_type *type = type_of(world, at);
        const keel_datum *life = keel_get_member(keel_get_member(saved, "lives"), type->name);
        at->index = life ? (uint32_t)keel_get_unsigned(life, "order") : UINT32_MAX;
        if (!life) continue;
        at->made_tick = keel_get_unsigned(life, "made_tick");
        at->announced = true;
        at->added = !keel_get_bool(life, "never_added");
        at->hidden = keel_get_bool(life, "hidden");
        over_config.copies = &at->own;
        keel_get_object(&over_config,
                        keel_get_member(keel_get_member(saved, "components"), type->name), type,
                        keel_component_data(at));
        keel_component_rebind(world, at);
    }
}

static int by_order(const void *left, const void *right) {
    const keel_component *a = *(keel_component *const *)left, *b = *(keel_component *const *)right;
    if (a->index != b->index) return a->index < b->index ? -1 : 1;
    return (a->node.slot > b->node.slot) - (a->node.slot < b->node.slot);
}

void keel_components_load_order(keel_world *world) {
    for (size_t n = 0; n < world->pools.count; n++) {
        keel_pool *pool = &world->pools.items[n];
        if (pool->live.count)
            qsort((void *)pool->live.items, pool->live.count, sizeof *pool->live.items, by_order);
        for (size_t i = 0; i < pool->live.count; i++) pool->live.items[i]->index = (uint32_t)i;
    }
}

void keel_components_load_overwritten(keel_world *world, uint32_t node, const keel_datum *saved) {
    const keel_datum *overwritten = keel_get_member(saved, "overwritten");
    const keel_outfit *outfit = keel_node_at(world, node)->blueprint->outfit;
    for (size_t i = 0; overwritten && i < outfit->bindings.count; i++) {
        const keel_binding *binding = &outfit->bindings.items[i];
        const keel_datum *leaf = keel_get_member(overwritten, binding->slot);
        keel_place place = keel_bound_field_of(world, node, binding)->place;
        if (!leaf || !place.field) continue;
        keel_datum lasting = *leaf;
        if (keel_get_text(leaf, NULL))
            lasting.value.text = keel_intern(world->tree, leaf->value.text);
        keel_get_leaf(&lasting, place.field->type(), place.at);
    }
}
