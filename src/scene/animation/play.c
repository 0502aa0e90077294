/* The tick of animation, and the calls that a game makes. */
#include "asset/rig/names.h"
#include "base/diag.h"
#include "scene/animation/puppet.h"

void keel_world_show_clip(keel_world *world, const char *clip) {
    keel_type_init(KEEL_TYPE_OF(keel_animation), &world->animator.shown);
    world->animator.shown.base.clip = clip;
}

static void advance(keel_world *world, const keel_performer *performer, uint32_t layer) {
    keel_player player = keel_player_of(performer, layer);
    keel_node node = performer->component->node;
    if (!player.head->voice_count) keel_player_follow(&player);
    if (performer->component->made_tick == world->clock.tick) return;
    keel_clip_ended ends[KEEL_MOST_ENDS];
    size_t count = keel_player_advance(&player, world->clock.dt, ends);
    for (size_t i = 0; i < count; i++)
        KEEL_PUSH(world->animator.ends,
                  (keel_clip_ended){node, ends[i].clip, layer, ends[i].finished});
    if (keel_player_follow(&player)) keel_check_performer(world, node.slot);
}

static void tell_ends(keel_world *world) {
    keel_animator *animator = &world->animator;
    world->life.busy++;
    for (size_t i = 0; i < animator->ends.count; i++) {
        const keel_clip_ended *end = &animator->ends.items[i];
        keel_node_send(world, end->node, KEEL_TYPE_OF(keel_clip_ended), end);
    }
    world->life.busy--;
    animator->ends.count = 0;
}

void keel_animator_tick(keel_world *world) {
    const keel_pool *pool = &world->pools.items[KEEL_ANIMATIONS];
    KEEL_RESERVE(world->animator.ends, pool->live.count * KEEL_MOST_LAYERS);
    for (size_t i = 0; i < pool->live.count; i++) {
        keel_performer performer = keel_performer_at(world, pool->live.items[i]->node.slot);
        if (!performer.puppet) continue;
        for (uint32_t layer = 0; layer < keel_layer_count(performer.animation); layer++)
            advance(world, &performer, layer);
    }
    keel_animator_move_attached(world);
    tell_ends(world);
}

static bool find_layer(keel_world *world, keel_node node, uint32_t layer, const char *call,
                       keel_performer *performer) {
    if (!keel_node_check(world, node, call)) return false;
    *performer = keel_performer_at(world, node.slot);
    if (!performer->puppet) {
        return KEEL_FAIL(world->diag, KEEL_NOWHERE,
                         "%s needs a node whose actor has a model and an animation; "
                         "\"animation: {}\" will do",
                         call);
    }
    size_t count = keel_layer_count(performer->animation);
    return layer < count ||
           KEEL_FAIL(
               world->diag, KEEL_NOWHERE,
               "%s was given layer %u, but the last is %zu; add to the animation's \"layers\"",
               call, layer, count - 1);
}

static bool set_field(keel_world *world, keel_node node, uint32_t layer, const char *field,
                      keel_value value) {
    char path[64];
    if (layer)
        snprintf(path, sizeof path, "animation.layers[%u].%s", layer - 1, field);
    else
        snprintf(path, sizeof path, "animation.%s", field);
    return keel_node_set(world, node, path, value);
}

bool keel_play(keel_world *world, keel_node node, const keel_play_desc *desc) {
    keel_play_desc asked = desc ? *desc : (keel_play_desc){0};
    keel_performer performer;
    if (!find_layer(world, node, asked.layer, __func__, &performer)) return false;
    if (keel_is_given(asked.clip) &&
        !keel_model_require(performer.puppet->rig.model, KEEL_NAMED_CLIP, asked.clip, KEEL_NOWHERE,
                            world->diag)) {
        keel_report(world->diag, KEEL_NOTE, KEEL_NOWHERE, "in %s", __func__);
        return false;
    }
    if (!set_field(world, node, asked.layer, "clip", keel_string(asked.clip ? asked.clip : "")) ||
        !set_field(world, node, asked.layer, "loop", keel_bool(!asked.once)))
        return false;
    keel_player player = keel_player_of(&performer, asked.layer);
    keel_player_restart(&player);
    return true;
}

keel_playing keel_node_playing(keel_world *world, keel_node node, uint32_t layer) {
    keel_performer performer;
    if (!find_layer(world, node, layer, __func__, &performer)) return (keel_playing){0};
    keel_player player = keel_player_of(&performer, layer);
    return keel_player_report(&player);
}
