/* Sound: the kind, actor key and action `sound`. See docs/sound.md. */
#ifndef KEEL_KIT_SOUND_PLUGIN_H
#define KEEL_KIT_SOUND_PLUGIN_H

#include <keel/wire.h>

/* Binds it, as a game's entry would. */
void keel_sound_plugin(keel_context *context);

#endif
