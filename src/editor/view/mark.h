/* What is under a pixel, and what the page needs to mark a node and to move it. */
#ifndef KEEL_EDITOR_VIEW_MARK_H
#define KEEL_EDITOR_VIEW_MARK_H

#include "scene/world.h"

#include <jansson.h>

/* JSON has no infinity, so what is not finite is 0. */
json_t *keel_json_float(float number);
json_t *keel_json_point(keel_vec3 point);

/* The node to select for a click on `hit`: the outermost instance of an actor that it is part of,
 * or else itself. If that or a part of it is `selected`, it goes one step further in. */
keel_node keel_node_to_select(const keel_world *world, keel_node hit, keel_node selected);

/* See docs/editor-api.md. */
json_t *keel_node_mark(keel_world *world, keel_node node);

#endif
