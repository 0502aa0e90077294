/* Decoding Clyde's static and skinned models. */
#ifndef KEEL_IMPORT_CLYDE_MODEL_H
#define KEEL_IMPORT_CLYDE_MODEL_H

#include "asset/decoder.h"
#include "base/map.h"
#include "import/clyde/data.h"

#include <cglm/cglm.h>

void keel_clyde_register(keel_assets *assets);
keel_bytes *keel_clyde_decode(keel_decoding *decoding);

/* What the model calls the material of a mesh or a mapping: "body.png", or "body.png:skinned". */
const char *keel_clyde_material_name(keel_arena *arena, const keel_clyde_value *mesh);

/* The rest is shared by the decoder's files. */
typedef struct keel_clyde_node {
    uint32_t index;
    keel_affine inverse_bind;
} keel_clyde_node;

typedef struct keel_clyde_model {
    keel_decoding *decoding;
    keel_clyde_file file; /* Holds the first fault. */
    const keel_clyde_value *implementation;
    keel_builder builder;
    keel_map nodes, materials; /* By name: a keel_clyde_node, and an index. */
    keel_map visited, meshes;  /* By a value's address. */
} keel_clyde_model;

/* Adds a geometry as the next mesh. False if it has no triangles, or after a fault. */
bool keel_clyde_add_mesh(keel_clyde_model *model, const keel_clyde_value *geometry);
void keel_clyde_add_clips(keel_clyde_model *model);

void keel_clyde_matrix(const keel_clyde_value *transform, mat4 matrix);

/* The way from the model's folder to a file named from the resource root. */
const char *keel_clyde_locate(keel_clyde_model *model, const char *resource);

#endif
