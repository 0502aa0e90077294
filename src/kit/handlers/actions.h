/* Keel's own actions. */
#ifndef KEEL_KIT_HANDLERS_ACTIONS_H
#define KEEL_KIT_HANDLERS_ACTIONS_H

#include "kit/handlers/handlers.h"

/* An action is performed, or only checked, by one function: so a check finds what a run would. */
typedef struct keel_deed {
    const keel_occasion *occasion;
    const void *action;      /* With its expressions evaluated. */
    const void *written;     /* The same as the component has it. */
    keel_handling *handling; /* These two are NULL in an inspection. */
    keel_context *context;
} keel_deed;

/* Returning false ends the handler. */
typedef bool keel_deed_fn(const keel_deed *deed);

keel_deed_fn keel_do_set, keel_do_tween, keel_do_wait, keel_do_send, keel_do_spawn, keel_do_effect;

typedef struct keel_set_action {
    KEEL_MAP_OF(keel_value) values;
} keel_set_action;

typedef struct keel_tween_action {
    KEEL_MAP_OF(keel_value) to;
    double seconds;
    keel_ease ease;
    bool wait;
} keel_tween_action;

typedef struct keel_wait_action {
    double seconds;
} keel_wait_action;

typedef struct keel_send_action {
    const char *event;
    keel_node to;
    KEEL_MAP_OF(keel_value) with;
} keel_send_action;

typedef struct keel_spawn_action {
    const char *name;
    KEEL_MAP_OF(keel_value) with;
    keel_vec3 at, rotation;
    keel_node parent;
} keel_spawn_action;

typedef keel_spawn_action keel_effect_action;

void keel_actions_bind(keel_context *context);

/* Checks an action, if it is one of these. */
void keel_action_inspect(const keel_occasion *occasion, keel_variant written, const void *computed);

bool keel_action_may_end_a_pause(const keel_type *type);

/* `field` is one of `deed->written`. */
static inline keel_origin keel_deed_origin(const keel_deed *deed, const void *field) {
    return keel_occasion_origin(deed->occasion, field);
}

/* Whether a name is written, and the project has such a thing. If not, that is reported. */
bool keel_deed_names(const keel_deed *deed, const char *const *written, const char *name,
                     const char *kind);

#endif
