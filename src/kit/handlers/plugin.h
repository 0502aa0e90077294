/* Handlers in data: `on`, its actions, and events by word. */
#ifndef KEEL_KIT_HANDLERS_PLUGIN_H
#define KEEL_KIT_HANDLERS_PLUGIN_H

#include <keel/wire.h>

void keel_handlers_plugin(keel_context *context);

#endif
