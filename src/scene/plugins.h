/* The plug-ins of a catalog, and their state in a world. */
#ifndef KEEL_SCENE_PLUGINS_H
#define KEEL_SCENE_PLUGINS_H

#include "scene/catalog.h"

bool keel_plugins_add(keel_catalog *catalog, const keel_plugin_desc *desc, keel_diag *diag);
void keel_plugins_check(const keel_catalog *catalog, const keel_config *config, keel_diag *diag);

void keel_plugins_open(keel_world *world);
void keel_plugins_close(keel_world *world);
void keel_plugins_tick(keel_world *world);
void keel_plugins_take_input(keel_world *world);
void keel_plugins_tell_reload(keel_world *world);
void keel_plugins_draw(const keel_world *world, const keel_frame *frame);

#endif
