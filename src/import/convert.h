/* Turning Assimp's scene into a model block. */
#ifndef KEEL_IMPORT_CONVERT_H
#define KEEL_IMPORT_CONVERT_H

#include "asset/decoder.h"
#include "base/map.h"
#include "import/gltf/document.h"

#include <assimp/scene.h>

typedef struct keel_conversion {
    keel_decoding *decoding;
    const struct aiScene *scene;
    keel_gltf *gltf; /* NULL for other formats. */
    keel_builder builder;
    keel_arena scratch;
    keel_map nodes, images; /* From a name to its index, a uint32_t in `scratch`. */
} keel_conversion;

/* NULL, with a message, if there is nothing to draw or too much. */
keel_bytes *keel_convert_scene(keel_decoding *decoding, const struct aiScene *scene,
                               keel_gltf *gltf);

/* Each adds to the builder and returns the new index. A mesh with no triangles gives none.
 * `node` is the one that draws it, which may have morph weights of its own. */
uint32_t keel_convert_mesh(keel_conversion *conversion, const struct aiMesh *mesh,
                           const struct aiNode *node);
uint32_t keel_convert_material(keel_conversion *conversion, const struct aiMaterial *material);

void keel_convert_clip(keel_conversion *conversion, const struct aiAnimation *animation);

/* Which of a mesh's sets of texture coordinates become the block's two. The first is the one that
 * the colour texture uses. */
typedef struct keel_uv_sets {
    unsigned first, second;
} keel_uv_sets;

keel_uv_sets keel_material_uv_sets(const keel_conversion *conversion,
                                   const struct aiMaterial *material);

/* What is read from a glTF file's own JSON. A `source` is one of its materials, or NULL. */
keel_uv_sets keel_gltf_uv_sets(const json_t *source);
uint32_t keel_convert_gltf_material(keel_conversion *conversion, const json_t *source);
bool keel_convert_gltf_clips(keel_conversion *conversion); /* False with a message. */

static inline uint32_t keel_index_named(const keel_map *indices, const char *name) {
    const uint32_t *index = keel_map_get_text(indices, name);
    return index ? *index : KEEL_BLOCK_NONE;
}

/* The first index to be given a name keeps it. */
static inline void keel_name_index(keel_conversion *conversion, keel_map *indices, const char *name,
                                   uint32_t index) {
    keel_map_entry *entry = keel_map_put_text(indices, name);
    if (!entry->value) entry->value = keel_arena_copy(&conversion->scratch, &index, sizeof index);
}

static inline keel_affine keel_affine_from(const struct aiMatrix4x4 *m) {
    return (keel_affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

#endif
