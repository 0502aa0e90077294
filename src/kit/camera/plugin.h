/* `follow` and `orbit`, which move a camera's node. */
#ifndef KEEL_KIT_CAMERA_PLUGIN_H
#define KEEL_KIT_CAMERA_PLUGIN_H

#include <keel/wire.h>

void keel_camera_plugin(keel_context *context);

#endif
