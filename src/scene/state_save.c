#include "scene/state.h"

void keel_world_save(keel_world *world, keel_saver *saver, keel_datum *group) {
    (void)saver;
    keel_put_unsigned(group, "tick", world->clock.tick);
    keel_put_text(group, "scene", keel_world_scene_name(world));
}

bool keel_world_load(keel_world *world, const keel_loader *loader, const keel_datum *group) {
    (void)world, (void)group;
    keel_report(loader->diag, KEEL_ERROR, (keel_location){0}, "a world cannot be restored yet");
    return false;
}

void keel_world_silence(keel_world *world) {
    world->hooks = (keel_world_hooks){0};
    for (size_t k = 0; k < world->pools.count; k++) {
        const keel_pool *pool = &world->pools.items[k];
        for (size_t i = 0; i < pool->live.count; i++) pool->live.items[i]->announced = false;
    }
}
