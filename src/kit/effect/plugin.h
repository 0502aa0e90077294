/* Particles: the kind and actor key `effect`. See docs/effects.md. */
#ifndef KEEL_KIT_EFFECT_PLUGIN_H
#define KEEL_KIT_EFFECT_PLUGIN_H

#include <keel/wire.h>

/* Binds it, as a game's entry would. */
void keel_effect_plugin(keel_context *context);

#endif
