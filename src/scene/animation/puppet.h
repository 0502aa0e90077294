/* A puppet is the one rig that all the animated nodes of a model share. */
#ifndef KEEL_SCENE_ANIMATION_PUPPET_H
#define KEEL_SCENE_ANIMATION_PUPPET_H

#include "asset/rig/troupe.h"
#include "scene/animation/playhead.h"
#include "scene/world.h"

/* Counted. */
typedef struct keel_puppet {
    keel_rig rig;
    keel_world *world;
    uint64_t serial; /* Unlike its address, never used twice. */
    uint64_t held;   /* The hash of the mix that the rig is posed in. */

    keel_troupe troupe;
    uint32_t cast[KEEL_TROUPE_LANES]; /* The placing that each of the troupe's lanes is for. */
    bool is_busy;
    uint32_t last_placing; /* For the next node, if that is in step. It may be stale. */
} keel_puppet;

/* A node that is animated. */
typedef struct keel_performer {
    keel_puppet *puppet; /* NULL if it is not, or has no model. */
    keel_component *component;
    keel_animation *animation;
} keel_performer;

keel_performer keel_performer_at(const keel_world *world, uint32_t node);

static inline keel_player keel_player_of(const keel_performer *performer, size_t layer) {
    return (keel_player){keel_playhead_at(&performer->animation->playback, layer),
                         keel_layer_at(performer->animation, layer), performer->puppet->rig.model,
                         performer->puppet->world->tree};
}

/* All that decides a pose. */
typedef struct keel_mix {
    keel_rig_layer layers[KEEL_MOST_LAYERS];
    size_t layer_count;
    const keel_animation *animation; /* For its morphs. */
    uint64_t hash;                   /* With the puppet's serial; never 0. */
} keel_mix;

void keel_mix_find(keel_mix *mix, const keel_performer *performer, float fraction);

/* Mixing leaves the rig unfinished. */
void keel_puppet_mix(keel_puppet *puppet, const keel_mix *mix);
void keel_puppet_pose(keel_puppet *puppet, const keel_mix *mix);

/* What is remembered of a node, so as not to work it out again. */
typedef struct keel_memo {
    uint64_t hung; /* A hash of where the bone that it hangs from was. */

    /* The rest is as of this frame of the animator. */
    uint64_t frame;
    keel_puppet *puppet;
    uint64_t serial;     /* The puppet's. */
    uint64_t hash;       /* Of its mix. */
    keel_rig_voice solo; /* All of its mix, unless the clip is none. */
    uint32_t placing;    /* KEEL_RIG_NONE until a view may see it. */
} keel_memo;

static inline keel_memo *keel_memo_at(keel_animator *animator, uint32_t node) {
    while (animator->memos.count <= node) KEEL_PUSH(animator->memos, (keel_memo){0});
    return &animator->memos.items[node];
}

/* Report what the node asks for and its model, or for a bone its parent's, does not have. */
void keel_check_performer(keel_world *world, uint32_t node);
void keel_check_attachment(keel_world *world, uint32_t node);

#endif
