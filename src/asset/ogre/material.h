/* An OGRE material's first pass, as a block's material. */
#ifndef KEEL_ASSET_OGRE_MATERIAL_H
#define KEEL_ASSET_OGRE_MATERIAL_H

#include "asset/ogre/resources.h"

typedef struct keel_ogre_material {
    uint32_t index; /* In the builder. */
    unsigned uv_set;
    bool uses_vertex_colors;
} keel_ogre_material;

/* One that no script defines is white, with a warning. */
keel_ogre_material keel_ogre_add_material(keel_builder *builder, keel_ogre_resources *resources,
                                          const char *name);

#endif
