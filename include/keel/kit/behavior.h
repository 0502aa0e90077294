/* Adding a behaviour from C. See docs/behavior.md. Points are in the world.
 *
 * These calls are for the app's thread, and report to the world's messages. An agent is borrowed
 * for the call that is given it. */
#ifndef KEEL_KIT_BEHAVIOR_H
#define KEEL_KIT_BEHAVIOR_H

#include <keel/app.h>

/* `arrived`: the node has come to where a behaviour was taking it. */
typedef struct keel_arrived {
    keel_node node;
    keel_node other;   /* The node that it went to, if it was one. */
    int point;         /* Which of a patrol's it is, from 0. */
    const char *label; /* The behaviour's, or else that of the nearest one that holds it; or "". */
} keel_arrived;

KEEL_API const keel_type *keel_type_of_keel_arrived(void);

typedef enum keel_agent_status {
    KEEL_AGENT_RUNNING,
    KEEL_AGENT_DONE,
    KEEL_AGENT_FAILED /* It cannot act now, so another may. */
} keel_agent_status;

/* A node in one tick of one behaviour. It lasts for the call. */
typedef struct keel_agent {
    keel_world *world;
    keel_node node;
    keel_vec3 position;
    float speed;       /* It may be changed before going. */
    double elapsed;    /* The seconds that this behaviour has run; 0 at its start. */
    keel_vec4 *memory; /* Its own. It starts as zeros, and is saved. */
} keel_agent;

/* Takes it a tick's way towards `goal`, round what is in between. Done, with `arrived`, once it is
 * within `reach` metres; failed if there is no way. */
KEEL_API keel_agent_status keel_agent_go(keel_agent *agent, keel_vec3 goal, float reach);

/* Turns it a tick's way towards a point. Done once it faces that. */
KEEL_API keel_agent_status keel_agent_face(keel_agent *agent, keel_vec3 point);

/* The node's next seeded number in [0, 1). */
KEEL_API double keel_agent_random(keel_agent *agent);

/* `fields` is the struct that YAML wrote, with its expressions evaluated. */
typedef keel_agent_status keel_behavior_fn(keel_agent *agent, const void *fields);

/* For keel_game to call: `do: {word: {fields}}` then calls `run` in each tick. The word and the
 * type must outlive the app. */
KEEL_API bool keel_bind_behavior(keel_context *context, const char *word, const keel_type *type,
                                 keel_behavior_fn *run);

#endif
