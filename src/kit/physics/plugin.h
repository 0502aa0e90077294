/* Physics: the actor keys `body`, `character` and `area`. See docs/physics.md. */
#ifndef KEEL_KIT_PHYSICS_PLUGIN_H
#define KEEL_KIT_PHYSICS_PLUGIN_H

#include <keel/wire.h>

/* Binds it, as a game's entry would. */
void keel_physics_plugin(keel_context *context);

#endif
