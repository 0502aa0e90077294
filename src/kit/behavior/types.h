/* A behaviour's config, and what a node remembers as it follows one. */
#ifndef KEEL_KIT_BEHAVIOR_TYPES_H
#define KEEL_KIT_BEHAVIOR_TYPES_H

#include <keel/kit/behavior.h>

typedef struct keel_wander {
    float range, pause;
} keel_wander;

typedef enum keel_patrol_order {
    KEEL_PATROL_LOOP,
    KEEL_PATROL_BOUNCE,
    KEEL_PATROL_ONCE
} keel_patrol_order;

typedef struct keel_patrol {
    KEEL_LIST_OF(keel_vec3) points;
    KEEL_LIST_OF(keel_node) nodes;
    keel_patrol_order order;
    float pause;
} keel_patrol;

typedef struct keel_pursuit {
    keel_node target;
    float distance, within, give_up;
    bool sight;
} keel_pursuit;

typedef struct keel_destination {
    keel_vec3 point;
    keel_node node;
    float distance;
} keel_destination;

typedef struct keel_stay {
    float seconds;
} keel_stay;

/* The straight piece of a way that a node is on. */
typedef struct keel_route {
    keel_vec3 goal, next;
    float good_for; /* Seconds until the way is asked for again. */
    float stalled;  /* Seconds for which something has held it back. */
    bool found, last;
} keel_route;

/* Of one behaviour, from its start until it is done. */
typedef struct keel_memory {
    uint64_t place;         /* A hash of the indices that lead to it. */
    double elapsed, looped; /* Seconds of this time round, and of those before. */
    double ran_at;          /* The world's time. */
    uint32_t step;          /* Its next point, or its step or choice. */
    bool engaged;           /* It has a goal, a choice or its quarry. */
    bool moved;             /* Since it last arrived. */
    float rest;             /* Seconds still to stand. */
    keel_route route;
    keel_vec4 own;
} keel_memory;

typedef struct keel_mind {
    bool begun, finished;
    uint64_t random;
    keel_vec3 home; /* In its parent's space. */
    keel_vec3 was_at;
    bool steering; /* It has given its body or its character a velocity. */
    keel_memory outermost;
    KEEL_LIST_OF(keel_memory) inner;
} keel_mind;

typedef struct keel_behavior keel_behavior;
typedef KEEL_LIST_OF(const keel_behavior *) keel_behavior_list;

struct keel_behavior {
    const keel_wander *wander;
    const keel_patrol *patrol;
    const keel_pursuit *follow;
    const keel_destination *go_to, *face;
    const keel_stay *wait;
    keel_behavior_list steps, first, random;
    keel_variant custom;

    bool condition, until, loop;
    float duration, weight, speed;
    const char *label;

    /* These count only in the outermost. */
    float turn_speed, forward, radius;
    uint32_t seed;
    float pace;
    const char *doing;
    bool stuck;
    keel_mind state;
};

KEEL_DECLARE_TYPE(keel_behavior);

#endif
