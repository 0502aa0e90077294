/* What plug-ins and components are told of a snapshot, and the plug-ins' own state. */
#include "scene/state/parts.h"

void keel_plugins_save(keel_world *world, keel_saver *saver, keel_datum *group) {
    const keel_plugin_desc *plugins = world->catalog->plugins.items;
    world->life.busy++;
    for (size_t i = 0; i < world->plugins.count; i++) {
        if (plugins[i].save) plugins[i].save(world, world->plugins.items[i]);
        keel_put_object(saver, group, plugins[i].type->name, plugins[i].type,
                        world->plugins.items[i], NULL);
    }
    world->life.busy--;
}

void keel_plugins_load(keel_world *world, const keel_loader *loader, const keel_datum *saved) {
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_type *type = world->catalog->plugins.items[i].type;
        keel_get_object(loader, keel_get_member(saved, type->name), type, world->plugins.items[i]);
    }
}

void keel_tell_of_restoring(keel_world *world) {
    for (size_t i = 0; i < world->plugins.count; i++) {
        keel_plugin_fn *restored = world->catalog->plugins.items[i].restored;
        if (restored) restored(world, world->plugins.items[i]);
    }
    for (size_t k = 0; k < world->pools.count; k++) {
        const keel_component_kind *kind = &world->catalog->components.items[k];
        const keel_pool *pool = &world->pools.items[k];
        for (size_t i = 0; kind->restored && i < pool->live.count; i++) {
            keel_component *component = pool->live.items[i];
            if (keel_life_is_active(world, component))
                kind->restored(world, component->node, keel_component_data(component));
        }
    }
}

/* The components of a world that never finished loading have rebuilt nothing. */
static void release(keel_world *world, keel_component *component) {
    const keel_component_kind *kind = &world->catalog->components.items[component->kind];
    if (kind->released && !world->loading && keel_life_is_active(world, component)) {
        kind->released(world, component->node, keel_component_data(component));
    } else {
        keel_free_owned(kind->type, keel_component_data(component), component->part->data);
    }
    component->announced = component->added = false;
    world->pools.items[component->kind].tickers.items[component->index] = (keel_ticker){0};
}

void keel_world_silence(keel_world *world) {
    world->hooks = (keel_world_hooks){0};
    world->life.reshaping = true;
    world->life.busy++;
    for (size_t k = 0; k < world->pools.count; k++) {
        const keel_pool *pool = &world->pools.items[k];
        for (size_t i = 0; i < pool->live.count; i++) release(world, pool->live.items[i]);
    }
    world->life.busy--;
}
