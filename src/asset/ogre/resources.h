/* Finding the files that a mesh uses. OGRE names them without their folders. */
#ifndef KEEL_ASSET_OGRE_RESOURCES_H
#define KEEL_ASSET_OGRE_RESOURCES_H

#include "asset/decoder.h"
#include "base/map.h"

/* Start with the first two set. The paths that are given start at the model's folder, and they
 * live in the arena. */
typedef struct keel_ogre_resources {
    keel_decoding *decoding;
    keel_arena *arena;
    bool listed;
    KEEL_ARRAY(const char *) files; /* The project's, nearest first. */
    keel_map scripts;               /* From a path to its keel_ogre_script. */
} keel_ogre_resources;

/* Fills `files`, the first time. */
void keel_ogre_list(keel_ogre_resources *resources);

/* The nearest file of that name, or else the name itself. */
const char *keel_ogre_locate(keel_ogre_resources *resources, const char *name);

void keel_ogre_resources_free(keel_ogre_resources *resources);

#endif
