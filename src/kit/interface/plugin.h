#ifndef KEEL_KIT_INTERFACE_PLUGIN_H
#define KEEL_KIT_INTERFACE_PLUGIN_H

#include <keel/scene.h>
#include <keel/wire.h>

/* Binds the kinds `interface`, `style`, `font` and `cursor`. */
void keel_interface_plugin(keel_context *context);

/* Whether a text field has the focus, and so the keyboard. */
bool keel_interface_is_typing(const keel_world *world);

#endif
