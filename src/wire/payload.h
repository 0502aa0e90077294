/* Events that outlast their dispatch. */
#ifndef KEEL_WIRE_PAYLOAD_H
#define KEEL_WIRE_PAYLOAD_H

#include "base/memory.h"

#include <keel/reflect.h>

/* Points the object's texts, lists and maps at copies in `arena`. References stay as they are. */
void keel_payload_keep(keel_arena *arena, const keel_type *type, void *object);

#endif
