/* Nodes that go by themselves: the kind and actor key `behavior`. See docs/behavior.md. */
#ifndef KEEL_KIT_BEHAVIOR_PLUGIN_H
#define KEEL_KIT_BEHAVIOR_PLUGIN_H

#include <keel/wire.h>

/* Binds it, as a game's entry would. */
void keel_behavior_plugin(keel_context *context);

#endif
