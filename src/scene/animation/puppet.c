#include "scene/animation/puppet.h"

void keel_animator_free(keel_animator *animator) {
    keel_map_free(&animator->puppets);
    KEEL_ARRAY_FREE(animator->memos);
    KEEL_ARRAY_FREE(animator->unchecked);
    KEEL_ARRAY_FREE(animator->ends);
    KEEL_ARRAY_FREE(animator->placings);
    KEEL_ARRAY_FREE(animator->placed);
    KEEL_ARRAY_FREE(animator->table);
    KEEL_ARRAY_FREE(animator->spare);
    KEEL_ARRAY_FREE(animator->busy);
}

static void finish_puppet(void *object) {
    keel_puppet *puppet = object;
    uintptr_t key = (uintptr_t)puppet->rig.model;
    keel_map_remove(&puppet->world->animator.puppets, &key, sizeof key);
    keel_release(puppet->rig.model);
    keel_rig_free(&puppet->rig);
}

static keel_puppet *puppet_for(keel_world *world, const keel_model *model) {
    uintptr_t key = (uintptr_t)model;
    keel_map_entry *entry = keel_map_put(&world->animator.puppets, &key, sizeof key);
    if (entry->value) return keel_retain(entry->value);
    keel_puppet *puppet = entry->value = keel_counted_create(sizeof *puppet, finish_puppet);
    puppet->world = world;
    puppet->serial = ++world->stamp;
    keel_rig_init(&puppet->rig, keel_retain(model));
    keel_troupe_init(&puppet->troupe, &puppet->rig);
    return puppet;
}

void keel_look_animate(keel_look *look) {
    look->puppet = puppet_for(look->world, look->model);
    for (size_t i = 0; i < look->part_count; i++)
        look->parts[i].mesh = look->puppet->rig.parts[i].mesh;
}

keel_performer keel_performer_at(const keel_world *world, uint32_t node) {
    const keel_look *look = keel_node_at(world, node)->blueprint->outfit->look;
    keel_component *component = keel_component_on(world, node, KEEL_ANIMATIONS);
    if (!component) return (keel_performer){0};
    return (keel_performer){look ? look->puppet : NULL, component, keel_component_data(component)};
}

static uint64_t mix_pair(uint64_t hash, uint32_t whole, float real) {
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return keel_hash_mix(hash, (uint64_t)whole << 32 | bits);
}

void keel_mix_find(keel_mix *mix, const keel_performer *performer, float fraction) {
    const keel_animation *animation = mix->animation = performer->animation;
    uint64_t hash = performer->puppet->serial;
    mix->layer_count = 0;
    for (size_t i = 0; i < keel_layer_count(animation); i++) {
        keel_player player = keel_player_of(performer, i);
        keel_rig_layer *layer = &mix->layers[mix->layer_count];
        *layer = keel_player_sample(&player, fraction);
        if (!(layer->weight > 0)) continue;
        mix->layer_count++;
        hash = mix_pair(hash, layer->mask, layer->weight);
        for (uint32_t v = 0; v < layer->voice_count; v++) {
            hash = mix_pair(hash, layer->voices[v].clip, layer->voices[v].time);
            if (v) hash = mix_pair(hash, v, layer->voices[v].share);
        }
    }
    for (size_t i = 0; i < animation->morphs.count; i++)
        hash = mix_pair(keel_hash_text(hash, animation->morphs.keys[i]), 0,
                        animation->morphs.items[i]);
    mix->hash = hash | 1;
}

void keel_puppet_mix(keel_puppet *puppet, const keel_mix *mix) {
    puppet->held = 0;
    keel_rig *rig = &puppet->rig;
    keel_rig_reset(rig);
    for (size_t i = 0; i < mix->layer_count; i++) keel_rig_lay(rig, &mix->layers[i]);
    for (size_t i = 0; i < mix->animation->morphs.count; i++)
        keel_rig_set_morph(rig, mix->animation->morphs.keys[i], mix->animation->morphs.items[i]);
}

void keel_puppet_pose(keel_puppet *puppet, const keel_mix *mix) {
    if (puppet->held == mix->hash) return;
    keel_puppet_mix(puppet, mix);
    keel_rig_finish(&puppet->rig);
    puppet->held = mix->hash;
}

keel_bounds keel_node_swept_bounds(keel_world *world, uint32_t node) {
    enum { MOMENTS = 16 };
    const keel_model *model = keel_node_at(world, node)->blueprint->outfit->look->model;
    keel_performer performer = keel_performer_at(world, node);
    if (!performer.puppet || !model->part_count) return model->bounds;
    keel_rig *rig = &performer.puppet->rig;
    keel_player player = keel_player_of(&performer, 0);
    keel_rig_layer layer = keel_player_sample(&player, 1);
    float length = (float)keel_player_report(&player).length;
    keel_extent all = KEEL_NO_EXTENT;
    performer.puppet->held = 0;
    for (int moment = 0; moment <= MOMENTS; moment++) {
        layer.voices[layer.voice_count - 1].time = length * (float)moment / MOMENTS;
        keel_rig_reset(rig);
        keel_rig_lay(rig, &layer);
        keel_rig_finish(rig);
        for (size_t i = 0; i < model->part_count; i++)
            keel_extent_add(&all, keel_rig_bound(rig, &rig->parts[i]));
    }
    return (keel_bounds){{all.min[0], all.min[1], all.min[2]},
                         {all.max[0], all.max[1], all.max[2]}};
}
