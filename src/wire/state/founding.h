/* What a context had when its founder, such as keel_game, returned. After a restore that comes
 * from the founder as it is then, less what the run had removed. */
#ifndef KEEL_WIRE_STATE_FOUNDING_H
#define KEEL_WIRE_STATE_FOUNDING_H

#include "wire/context.h"
#include "wire/state/record.h"

/* Describes each binding, listener and list of commands that it has lost since. */
keel_name_list keel_founding_lost(keel_context *context, keel_arena *arena);

/* Removes those that are so described. */
void keel_founding_forgo(keel_context *context, keel_name_list lost);

#endif
