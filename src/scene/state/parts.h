/* What the files of this folder share. Each saves and loads one part of a scope's state.
 *
 * The world is {tick, time, dt, seed, scene, records, free, doomed, next_scene, nodes}. `nodes`
 * lists every scope in tree order, the root first. A scope's group has only what its config cannot
 * give. */
#ifndef KEEL_SCENE_STATE_PARTS_H
#define KEEL_SCENE_STATE_PARTS_H

#include "scene/state.h"

/* A member that is added only when the first thing is put in it. */
static inline keel_datum *keel_group_in(keel_datum *parent, const char *name) {
    for (keel_datum *at = parent->first; at; at = at->next) {
        if (keel_same(at->name, name)) return at;
    }
    return keel_put_group(parent, name);
}

static inline const keel_sheet *keel_sheet_at(const keel_world *world, uint32_t scope) {
    if (scope == KEEL_ROOT_SLOT) return &world->root;
    return keel_is_node_at(world, scope) ? &keel_node_at(world, scope)->blueprint->sheet : NULL;
}

/* slots.c. `sheet` is NULL for a plain scope. */

void keel_slots_save(const keel_world *world, uint32_t scope, const keel_sheet *sheet,
                     keel_datum *group);

/* `base` with the slots that the scope had gained, lost or retyped; the caller releases it. */
keel_layout *keel_slots_shape(keel_layout *base, const char *name, const keel_config *config,
                              const keel_datum *saved);
void keel_slots_load(keel_world *world, uint32_t scope, const keel_sheet *sheet,
                     const keel_datum *saved, keel_diag *diag);

/* A scoped field's symbol may lag behind it, so this undoes what owners publish as they come. */
void keel_slots_load_scoped(keel_world *world, uint32_t scope, const keel_datum *saved);

/* Once the scope has all its owners: removes the symbols of scoped fields that are gone. */
void keel_slots_drop_orphans(keel_world *world, uint32_t scope, const keel_sheet *sheet,
                             const keel_datum *saved);

/* reads.c */

void keel_reads_save(const keel_world *world, uint32_t scope, keel_datum *group);
void keel_reads_load(keel_world *world, uint32_t scope, const keel_datum *saved);

/* components.c */

void keel_components_save(const keel_world *world, keel_saver *saver, uint32_t node,
                          keel_datum *group);
void keel_components_load(keel_world *world, const keel_loader *loader, uint32_t node,
                          const keel_datum *saved);

/* After all have been loaded: the order in which they tick. */
void keel_components_load_order(keel_world *world);

/* After the last evaluation: what C had written over expressions that have not noticed yet. */
void keel_components_load_overwritten(keel_world *world, uint32_t node, const keel_datum *saved);

/* hooks.c */

void keel_plugins_save(keel_world *world, keel_saver *saver, keel_datum *group);
void keel_plugins_load(keel_world *world, const keel_loader *loader, const keel_datum *saved);
void keel_tell_of_restoring(keel_world *world);

/* origin.c */

void keel_origin_save(keel_world *world, keel_saver *saver, uint32_t node, keel_datum *group);

/* NULL if the node had none. */
keel_recipe *keel_recipe_load(const keel_datum *saved);

/* `written` with the picks that the node had made, as far as they still apply; for the caller to
 * release. */
const keel_config *keel_picks_load(keel_world *world, const keel_config *written,
                                   const keel_datum *saved);

/* How many copies of a child a node is to have. False if that has to be evaluated. */
bool keel_copies_wanted(const keel_setting *child, const keel_datum *made, uint32_t *copies);

/* How many it has had, including any that have since been destroyed. */
uint32_t keel_copies_had(const keel_setting *child, const keel_datum *made);

#endif
