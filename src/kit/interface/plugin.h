#ifndef KEEL_KIT_INTERFACE_PLUGIN_H
#define KEEL_KIT_INTERFACE_PLUGIN_H

#include <keel/wire.h>

/* Binds the kinds `interface`, `style`, `font` and `cursor`. */
void keel_interface_plugin(keel_context *context);

#endif
