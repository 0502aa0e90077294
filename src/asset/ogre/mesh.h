/* The chunks of an OGRE .mesh. */
#ifndef KEEL_ASSET_OGRE_MESH_H
#define KEEL_ASSET_OGRE_MESH_H

#include "asset/ogre/geometry.h"

typedef struct keel_ogre_submesh {
    const char *material;
    const uint8_t *indices; /* In the file; unchecked. */
    uint32_t index_count;   /* 0 draws the vertices in order. */
    size_t index_size;
    uint16_t operation;
    bool uses_shared;
    keel_ogre_geometry own;
} keel_ogre_submesh;

typedef struct keel_ogre_mesh {
    keel_ogre_reader reader;
    keel_ogre_version version;
    keel_ogre_geometry shared;
    KEEL_ARRAY(keel_ogre_submesh) submeshes;
    const char *skeleton; /* A file name, or NULL. */
    bool has_bounds;
    KEEL_ARRAY(keel_ogre_pose) poses;
    KEEL_ARRAY(keel_ogre_morph_clip) clips;
    double morph_cost; /* Of those stored so far. */
    bool lacks_morphs; /* Whether some cost too much to store. */
} keel_ogre_mesh;

/* The mesh points into `file` and `arena`. A failure is left in its reader; free it either way. */
void keel_ogre_read_mesh(keel_ogre_mesh *mesh, const keel_bytes *file, keel_arena *arena);
void keel_ogre_mesh_free(keel_ogre_mesh *mesh);

#endif
