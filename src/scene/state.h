/* The world's part of a snapshot: its clock, tree, nodes, symbols, components and plug-ins. */
#ifndef KEEL_SCENE_STATE_H
#define KEEL_SCENE_STATE_H

#include "scene/world.h"
#include "snapshot/object.h"

/* The world is between ticks, and settled. */
void keel_world_save(keel_world *world, keel_saver *saver, keel_datum *group);

/* Loading takes these four steps, on a world that has its root symbols and nothing more. The
 * snapshot must last until the end. After a step that is false, with a message, the world can only
 * be destroyed.
 *
 * The first sets the saved handles aside, so it comes before anything else joins the tree. */
bool keel_world_reserve(keel_world *world, const keel_datum *group, keel_diag *diag);

/* Makes the nodes. It calls no component's function and no hook: those that were saved come back
 * as `announced`. */
bool keel_world_load(keel_world *world, const keel_loader *loader, const keel_datum *group);

/* Once the wiring has put its owners in the tree: makes the world as it was when it was saved. */
void keel_world_resume(keel_world *world);

/* Once the game may run: calls each `restored`, and makes and announces the nodes and components
 * that are new in the files. */
void keel_world_grow_newcomers(keel_world *world);

/* Frees what loading holds, at whatever step it is. */
void keel_world_end_loading(keel_world *world);

/* Makes the world end with `released` in place of `removed`, and no hook, as one that a restore
 * replaces does. */
void keel_world_silence(keel_world *world);

#endif
