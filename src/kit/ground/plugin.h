/* Tile maps: the kind and actor key `ground`. See docs/ground.md. */
#ifndef KEEL_KIT_GROUND_PLUGIN_H
#define KEEL_KIT_GROUND_PLUGIN_H

#include <keel/wire.h>

/* Binds it, as a game's entry would. */
void keel_ground_plugin(keel_context *context);

#endif
