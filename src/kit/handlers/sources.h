#ifndef KEEL_KIT_HANDLERS_SOURCES_H
#define KEEL_KIT_HANDLERS_SOURCES_H

#include <keel/scene.h>

/* Warns if the node is placed, and lacks what the kit raises this event on. */
void keel_require_event_source(const keel_occasion *occasion, const keel_type *event,
                               keel_location where);

#endif
