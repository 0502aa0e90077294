/* One node's turn: what its behaviours see, and what they decide. */
#ifndef KEEL_KIT_BEHAVIOR_AGENT_H
#define KEEL_KIT_BEHAVIOR_AGENT_H

#include "kit/behavior/types.h"

#include <math.h>

typedef struct keel_agent_turn {
    keel_agent agent; /* First, so that the public calls can find the rest. */
    keel_behavior *self;
    keel_memory *memory; /* Of the behaviour that is running. */
    const char *label;
    keel_affine parent;
    float dt;
    bool pushed;   /* Physics moves it, so it stops less exactly and may be held back. */
    float covered; /* Metres since the last tick. */

    keel_vec3 step; /* How far it wants to go in this tick. */
    bool turns;
    float yaw; /* That it wants, in degrees about its parent's Y. */
    const char *doing;
    bool no_way, arrives;
    keel_arrived arrival;
} keel_agent_turn;

/* Over the ground: height never counts. */
static inline float keel_apart(keel_vec3 a, keel_vec3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

void keel_behavior_tick(keel_world *world, keel_node node, void *component);

/* After physics. A character has the symbol `pace` too, and the two must agree. */
void keel_behaviors_take_paces(keel_world *world, void *state);

/* Stops the body or character that it was steering. */
void keel_behavior_let_go(keel_world *world, keel_node node, keel_behavior *behavior);

/* Runs the outermost behaviour, and through it the rest. */
keel_agent_status keel_think(keel_agent_turn *turn);

keel_agent_status keel_run_wander(keel_agent_turn *turn, const keel_wander *wander);
keel_agent_status keel_run_patrol(keel_agent_turn *turn, const keel_patrol *patrol);
keel_agent_status keel_run_follow(keel_agent_turn *turn, const keel_pursuit *follow);
keel_agent_status keel_run_go_to(keel_agent_turn *turn, const keel_destination *destination);
keel_agent_status keel_run_face(keel_agent_turn *turn, const keel_destination *destination);
keel_agent_status keel_run_custom(keel_agent_turn *turn, const keel_variant *custom);

/* The degrees, from -180 to 180, that it has yet to turn to have the yaw that it wants. */
float keel_yaw_left(const keel_agent_turn *turn);

#endif
