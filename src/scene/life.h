/* When the game hears of its components coming and going, and when what it asks for is done. A
 * callback never finds the world half changed: destroying and changing scene wait until nothing
 * that could be holding a node is running. */
#ifndef KEEL_SCENE_LIFE_H
#define KEEL_SCENE_LIFE_H

#include "scene/component.h"

/* How the app hears of every component. Any may be NULL. */
typedef struct keel_world_hooks {
    void *user;
    /* Before the component's own `added`, and children before their parents. */
    void (*entered)(void *user, keel_node node, const keel_type *type, void *component);
    /* Once for each that entered, after its own `removed` and while its node is still there. */
    void (*leaving)(void *user, keel_node node, const keel_type *type, void *component);
    /* It enters as visible; this says when that is otherwise. */
    void (*shown)(void *user, keel_node node, const keel_type *type, void *component, bool visible);
    /* Whether the other components of its node have to leave before this one. */
    bool (*leaves_last)(void *user, const void *component);
    /* Whether the game is in a callback that the world did not make. */
    bool (*is_calling)(void *user);
    /* Dispatches an event that is about a node. */
    void (*send)(void *user, keel_node node, const keel_type *type, const void *event);
} keel_world_hooks;

typedef struct keel_arrival {
    keel_node node;
    int kind;
    uint32_t depth;
} keel_arrival;

typedef struct keel_life {
    unsigned busy;  /* Ticks and callbacks in progress. */
    bool reshaping; /* Nodes are being made or brought in line, so none can be spawned. */
    KEEL_ARRAY(keel_arrival) arrivals;
    size_t outer_arrivals; /* Those that a spawn further out has yet to announce. */
    uint32_t announcing;   /* How many spawns are doing so, one inside another. */
    size_t nodes_before;   /* How many the world had when the outermost began. */
    bool runaway; /* Spawns went too deep, so none is announced until the outermost ends. */
    KEEL_ARRAY(keel_node) doomed;
    KEEL_ARRAY(keel_node) leavers;
    KEEL_ARRAY(keel_node) flickers;   /* Nodes that may have been hidden or shown. */
    KEEL_ARRAY(const char *) carried; /* The names of those carried into the scene being made. */
    char *next_scene;
} keel_life;

void keel_life_free(keel_life *life);

/* Whether it has been added, and has all that it needs injected. */
bool keel_life_is_active(const keel_world *world, const keel_component *component);

/* Notes a new component, which is announced once its spawn has been evaluated. */
void keel_life_expect(keel_world *world, const keel_component *component);
void keel_life_announce(keel_world *world);

/* Says that a node's components are about to go, but for those that `next` has. It may be NULL. */
void keel_life_dismiss_others(keel_world *world, uint32_t node, const keel_blueprint *next);

/* Notes rows whose `shown` bits have changed, and tells of those noted. */
void keel_life_note_flicker(keel_world *world, const keel_chunk *chunk, uint64_t rows);
void keel_life_tell_flickers(keel_world *world);

/* Dismisses the components on and below a node, and removes it. */
void keel_life_remove(keel_world *world, keel_node node);

/* Removes a scope of the world's tree that has nodes at or below it, as keel_destroy does. */
bool keel_life_doom(keel_world *world, keel_scope scope, const char *call);

/* Calls each component's `tick`, or its `late_tick`. */
void keel_life_tick(keel_world *world, bool late);

/* Destroys what is doomed and changes scene, unless the world is busy. */
void keel_life_catch_up(keel_world *world);

/* Ends the running scene and makes `next` the scene, with the `persistent` nodes in it. */
void keel_life_replace_scene(keel_world *world, keel_node next);

/* Whether a node that was carried over stands in for this child of `parent`. */
bool keel_life_was_carried(const keel_world *world, keel_node parent, const keel_setting *child);

#endif
