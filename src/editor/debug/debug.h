/* Looking into the running game, and holding its clock. Looking changes nothing. */
#ifndef KEEL_EDITOR_DEBUG_DEBUG_H
#define KEEL_EDITOR_DEBUG_DEBUG_H

#include "editor/route.h"

enum { KEEL_TIMED_STAGES = 7, KEEL_FRAMES_KEPT = 512 };

typedef struct keel_frame_time {
    double real; /* Seconds since the frame before; and then those spent in each stage. */
    double stages[KEEL_TIMED_STAGES];
} keel_frame_time;

/* The latest frames, kept only for a while after someone has asked for them. */
typedef struct keel_timeline {
    keel_frame_time frames[KEEL_FRAMES_KEPT]; /* A ring. */
    uint64_t count;                           /* Of all that were ever noted. */
    keel_frame_time totals;                   /* The loop's, at the last of those. */
    double wanted_until;                      /* On the loop's real clock; 0 if it is not. */
} keel_timeline;

typedef struct keel_debug {
    bool paused; /* These two are what the editor has asked for, and not the game. */
    double time_scale;
    keel_timeline timeline;
} keel_debug;

json_t *keel_debug_list_nodes(keel_exchange *exchange);
json_t *keel_debug_get_node(keel_exchange *exchange);
json_t *keel_debug_get_times(keel_exchange *exchange);

/* After each frame. */
void keel_debug_note_frame(keel_editor *editor);

/* A component's key in an actor, or else its type's name. */
static inline const char *keel_debug_part_name(const keel_world *world,
                                               const keel_blueprint_part *part) {
    const keel_component_kind *kind = &world->catalog->components.items[part->kind];
    return kind->key ? kind->key : kind->type->name;
}

#endif
