/* What C adds to the handlers that YAML writes under `on`. See docs/handlers.md.
 *
 * These calls are for the app's thread, and report to the world's messages. An event and its
 * text last for the call that is given them. */
#ifndef KEEL_KIT_HANDLERS_H
#define KEEL_KIT_HANDLERS_H

#include <keel/app.h>

/* An event that YAML declares under `event`. C listens for this type, and sends one with
 * keel_node_send; the fields that it leaves out have their defaults. */
typedef struct keel_named_event {
    keel_node node;  /* The one that it was sent to; {0} for all. */
    keel_node other; /* The one that sent it. */
    const char *name;
    KEEL_MAP_OF(keel_value) fields;
} keel_named_event;

KEEL_API const keel_type *keel_type_of_keel_named_event(void);

/* KEEL_NONE if it has no such field. */
KEEL_API keel_value keel_event_field(const keel_named_event *event, const char *name);

/* These two are for keel_game to call. Their strings and types must outlive the app. */

/* Gives an event type the word that YAML handles and sends it by. Handlers hear those that go
 * through keel_node_send, and their expressions read its plain fields by name. */
KEEL_API bool keel_bind_event(keel_context *context, const char *word, const keel_type *type);

/* An action is a command, and what YAML writes after its word is the command's event:
 *
 *     typedef struct { keel_node node; float force; } Shake;
 *     KEEL_TYPE(Shake, KEEL_FIELD(node), KEEL_FIELD(force, .initial = 1, .shorthand = true));
 *     keel_bind_action(context, &(keel_action_desc){"shake", KEEL_TYPE_OF(Shake), shake});
 *
 * Its expressions have been evaluated, and a field `node` that was not written is the node that has
 * the handler. If the command is retained, the handler waits until it is released. */
typedef struct keel_action_desc {
    const char *word;
    const keel_type *type; /* A struct, which has no other commands. */
    keel_event_fn *run;
    const keel_type *state;   /* Optional, as in keel_commands_desc. */
    keel_event_fn *on_cancel; /* Optional: the handler ended while it waited for this. */
} keel_action_desc;

KEEL_API bool keel_bind_action(keel_context *context, const keel_action_desc *desc);

#endif
