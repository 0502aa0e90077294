/* What sets handlers off: events, a node's start, timers and input. */
#ifndef KEEL_KIT_HANDLERS_TRIGGERS_H
#define KEEL_KIT_HANDLERS_TRIGGERS_H

#include "kit/handlers/handlers.h"

void keel_handlers_added(keel_world *world, keel_node node, void *component);
void keel_handlers_removed(keel_world *world, keel_node node, void *component);

/* These take a keel_handling. */
void keel_handlers_hear(keel_world *world, void *state, keel_node node, const keel_type *type,
                        const void *event);
void keel_handlers_take_input(keel_world *world, void *state);
void keel_handlers_tick(keel_world *world, void *state);
void keel_handlers_watch_afresh(keel_world *world, void *state);
void keel_handlers_restored(keel_world *world, void *state);

/* The seconds that a timer's key gives: a number, or the name of one. Reports if it gives none. In
 * an inspection, a name gives 0. */
bool keel_timer_seconds(const keel_occasion *occasion, const char *key, const keel_handler *handler,
                        double *seconds);

/* Where a handler's key is written. */
keel_location keel_handler_where(const keel_occasion *occasion, const keel_handler *handler);

#endif
