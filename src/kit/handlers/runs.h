/* Taking handlers through their actions. */
#ifndef KEEL_KIT_HANDLERS_RUNS_H
#define KEEL_KIT_HANDLERS_RUNS_H

#include "kit/handlers/handlers.h"

/* Copies the key and the names. */
void keel_runs_queue(keel_handling *handling, keel_node node, const char *key,
                     const keel_argument *names, size_t count);

/* Takes each run from `first` on as far as it can go, with those that they queue. From inside an
 * action it does nothing, so a handler is never interrupted by another. */
void keel_runs_advance(keel_world *world, keel_handling *handling, size_t first);

void keel_runs_clear(keel_handling *handling);

/* The commands that come before and after each action's own. */
void keel_runs_claim_command(keel_context *context, void *self, const void *action);
void keel_runs_finish_command(keel_context *context, void *self, const void *action);

#endif
