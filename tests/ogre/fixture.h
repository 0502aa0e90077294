/* Small OGRE files, written from the format's description and not by Keel's writer. */
#ifndef KEEL_TESTS_OGRE_FIXTURE_H
#define KEEL_TESTS_OGRE_FIXTURE_H

#include "asset/model.h"
#include "base/memory.h"
#include "support/test.h"

typedef enum mesh_version {
    V1_10,
    V1_20,
    V1_30,
    V1_40,
    V1_41,
    V1_8,
    V1_100,
    VERSION_COUNT
} mesh_version;

typedef struct fixture {
    bool big_endian;
    mesh_version version;
    size_t size;
    size_t drawn_size; /* Up to the end of the last submesh's vertices. */
    uint8_t bytes[4096];
} fixture;

/* Adds a value for each letter of `layout`: `1`, `2` or `4` for an int of that many bytes, `f` for
 * a double to store as a float, `s` for a line, and `c` for a chunk's id. A chunk's stated length
 * is wrong, as it often is in real files. Spaces are skipped. */
void put(fixture *file, const char *layout, ...);

/* The header, and the start of the mesh's chunk. */
fixture mesh_start(mesh_version version, bool big_endian);

/* A submesh with no indices: (0, 0, 0), (1, 0, 0) and (0, 1, 0), with nothing but positions. */
void put_triangle(fixture *file, const char *material);
void put_bounds(fixture *file);

/* Two parts: a skinned, coloured strip of four shared vertices, and a fan of four of its own. It
 * has every chunk that its version can have, and names "a.skeleton". */
fixture full_mesh(mesh_version version, bool big_endian);

/* "hip" at (1, 0, 0), a quarter turn about Z; "knee" 2 along its X; and a clip "kick". */
fixture full_skeleton(bool is_1_80, bool big_endian);

void save(const char *folder, const char *path, const fixture *file);

/* Loads `path` from the project `folder`, with `mount` over it unless that is NULL. */
const keel_model *load_mounted(const char *folder, const char *mount, const char *path,
                               keel_diag *diag);

/* Loads a.mesh. It must load in silence. */
const keel_model *load(const char *folder);

/* Loading a.mesh must say `part`. Returns whether it loaded all the same. */
bool loads_saying(const char *folder, const char *part);

const keel_block_mesh *stored_mesh(const keel_model *model, size_t part);
const keel_block_clip *clip_named(const keel_model *model, const char *name);

/* Where a node is in the model, at a time in a clip. */
keel_vec3 node_position(const keel_model *model, const char *clip, float time, const char *node);

/* How far a clip's morph targets move one of a part's vertices at a key. */
keel_vec3 morph_offset(const keel_model *model, const char *clip, size_t key, size_t part,
                       size_t vertex);

#define assert_at(point, want_x, want_y, want_z)                                 \
    (assert_near((point).x, want_x, 1e-4), assert_near((point).y, want_y, 1e-4), \
     assert_near((point).z, want_z, 1e-4))

#endif
