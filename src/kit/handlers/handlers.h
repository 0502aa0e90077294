/* The `on` component, and what a world keeps of the handlers that are under way. */
#ifndef KEEL_KIT_HANDLERS_HANDLERS_H
#define KEEL_KIT_HANDLERS_HANDLERS_H

#include <keel/kit/handlers.h>

#include "base/array.h"
#include "base/text.h"
#include "kit/handlers/trail.h"

typedef enum keel_again { KEEL_AGAIN_OVERLAP, KEEL_AGAIN_IGNORE, KEEL_AGAIN_RESTART } keel_again;

typedef struct keel_handler {
    bool condition, once, while_paused;
    bool unwritten; /* No file can set it, so its origin is that of the whole. */
    keel_again again;
    KEEL_LIST_OF(keel_variant) actions, otherwise;
} keel_handler;

/* When the handler with this key last ran. Only timers and those that run once have one. */
typedef struct keel_handler_mark {
    const char *key;
    double time;
} keel_handler_mark;

typedef struct keel_handlers_past {
    double born;
    KEEL_ARRAY(keel_handler_mark) marks;
} keel_handlers_past;

typedef struct keel_handlers {
    KEEL_MAP_OF(keel_handler) events;
    keel_handlers_past past;
} keel_handlers;

/* The kind `event`. */
typedef struct keel_event_config {
    KEEL_MAP_OF(keel_value) fields;
} keel_event_config;

typedef keel_argument keel_handler_name;

/* A handler that is under way. It holds no address, so it outlasts saves and reloads. */
typedef struct keel_handler_run {
    keel_node node; /* {0} once it has ended. */
    const char *key;
    KEEL_LIST_OF(keel_handler_name) names;
    uint32_t step;  /* The next action. */
    uint32_t depth; /* How many handlers led to it with no time passing. */
    bool begun, otherwise;
    double until;            /* It waits for this time, */
    keel_command_id command; /* and for this. */
} keel_handler_run;

typedef enum keel_ease {
    KEEL_EASE_SMOOTH,
    KEEL_EASE_LINEAR,
    KEEL_EASE_IN,
    KEEL_EASE_OUT,
    KEEL_EASE_BACK,
    KEEL_EASE_BOUNCE
} keel_ease;

typedef struct keel_tween {
    keel_node node;
    const char *name;
    keel_value from, to;
    double start, seconds;
    keel_ease ease;
} keel_tween;

/* The action that is being dispatched. */
typedef struct keel_acting {
    keel_occasion occasion;
    keel_variant written; /* As the component has it, for finding places in files. */
    size_t run;
    bool unclaimed; /* Its command has yet to begin. */
} keel_acting;

typedef struct keel_handling {
    KEEL_ARRAY(keel_handler_run) runs;
    KEEL_ARRAY(keel_tween) tweens;

    /* The rest is not saved. */
    KEEL_ARRAY(keel_node) watched;     /* The nodes with timers or input handlers, by slot. */
    keel_trail run_trail, tween_trail; /* Brought up to date when they are read. */
    keel_acting *acting;
    bool advancing;
    uint32_t depth;               /* For a run that is queued now. */
    size_t spawns, spawned_nodes; /* Since the runs began to advance. */
} keel_handling;

KEEL_DECLARE_TYPE(keel_ease);
KEEL_DECLARE_TYPE(keel_handlers);
KEEL_DECLARE_TYPE(keel_event_config);
KEEL_DECLARE_TYPE(keel_handling);

/* Times are sums of ticks, so one that falls on a tick may seem to come just after it. */
#define KEEL_HANDLERS_SLACK 1e-9

/* A handler's key is a word, and may go on after a space: `enter player`, `every 2`. */
static inline bool keel_key_has_word(const char *key, const char *word) {
    return keel_starts_with(key, word) && (!key[strlen(word)] || key[strlen(word)] == ' ');
}

/* What follows the word, or NULL. */
static inline const char *keel_key_detail(const char *key) {
    key += strcspn(key, " ");
    key += strspn(key, " ");
    return *key ? key : NULL;
}

static inline bool keel_key_is_timer(const char *key) {
    return keel_key_has_word(key, "every") || keel_key_has_word(key, "after");
}

static inline bool keel_key_is_input(const char *key) {
    return keel_key_has_word(key, "pressed") || keel_key_has_word(key, "released");
}

/* NULL if the node has gone, or has none. */
keel_handlers *keel_handlers_on(const keel_world *world, keel_node node);

/* NULL if there is none. */
keel_handler_mark *keel_handlers_mark(const keel_handlers *handlers, const char *key);
void keel_handlers_set_mark(keel_handlers *handlers, const char *key, double time);

/* A copy that owns its text, and the end of one. */
keel_value keel_value_own(keel_value value);
void keel_value_disown(keel_value value);

/* Whether a struct has a field `node` that takes a node, and where. */
bool keel_type_node_field(const keel_type *type, size_t *offset);

#endif
