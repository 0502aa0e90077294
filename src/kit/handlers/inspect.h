/* What `keel check` finds in handlers. */
#ifndef KEEL_KIT_HANDLERS_INSPECT_H
#define KEEL_KIT_HANDLERS_INSPECT_H

#include <keel/scene.h>

void keel_handlers_inspect(const keel_occasion *occasion, const void *component);

#endif
