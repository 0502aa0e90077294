/* Between a running node, the path that the page knows it by, and the config that defines it. */
#ifndef KEEL_EDITOR_DEBUG_LOCATE_H
#define KEEL_EDITOR_DEBUG_LOCATE_H

#include "scene/world.h"

#include <jansson.h>

/* Appends a node's path below the scene: `cart/axle[0]`, or nothing for the scene itself. Spawned
 * nodes may share a name, so a step may end with the node's handle: `bullet#17.2`. */
void keel_locate_path(const keel_world *world, keel_node node, keel_text *path);

/* The node at such a path, or {0}. Unlike keel_find, it knows those handles. */
keel_node keel_locate_node(const keel_world *world, const char *path);

typedef struct keel_node_source {
    const char *kind, *name; /* The subject. They last until the world next changes. */
    keel_text path;          /* Of the node's body in it: `children.cart.children.axle`. */
    bool repeated;           /* It, or a node above it, is one copy of a repeat. */
    bool spawned;            /* The subject is what was spawned, and not the scene. */
} keel_node_source;

/* Where a node is defined; the caller frees `path`. False, with nothing to free, for one that no
 * named config describes. */
bool keel_locate_source(const keel_world *world, keel_node node, keel_node_source *source);

/* What the page selects for a node: `{node, subject, path, repeated, spawned}`, or only `{node}`
 * if it has no source. */
json_t *keel_locate_selection(const keel_world *world, keel_node node);

#endif
