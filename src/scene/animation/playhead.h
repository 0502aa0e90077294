/* One layer's way through its clips. */
#ifndef KEEL_SCENE_ANIMATION_PLAYHEAD_H
#define KEEL_SCENE_ANIMATION_PLAYHEAD_H

#include "asset/rig/rig.h"
#include "scene/animation/types.h"

/* A playhead, with what it plays. */
typedef struct keel_player {
    keel_playhead *head;
    const keel_animation_layer *layer;
    const keel_model *model;
    keel_tree *names; /* Interns those of clips. NULL borrows them, for a copy that is not kept. */
} keel_player;

/* Cross-fades to the start of the layer's clip or sequence. */
void keel_player_restart(const keel_player *player);

/* Takes in the layer's fields. Returns whether that began another clip. */
bool keel_player_follow(const keel_player *player);

/* At most this many ends are told of in a tick, however short the clips. */
enum { KEEL_MOST_ENDS = 8 };

/* Moves on by a tick. Fills in `clip` and `finished` of each end that it passes, and counts them.
 */
size_t keel_player_advance(const keel_player *player, double dt, keel_clip_ended *ends);

/* What to lay over a rig, `fraction` of the way through the last tick. It changes nothing, but
 * allows for fields that have changed since. */
keel_rig_layer keel_player_sample(const keel_player *player, float fraction);

keel_playing keel_player_report(const keel_player *player);

#endif
