/* The node tree, and the parts that hang from it. */
#include "import/convert.h"

#include "base/text.h"

#include <assimp/metadata.h>
#include <math.h>

typedef KEEL_ARRAY(const struct aiNode *) node_list;

static double metadata_number(const struct aiMetadata *metadata, const char *key, double absent) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (!keel_same(metadata->mKeys[i].data, key)) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return absent;
}

/* From an FBX file's axes and unit to Y-up metres. Assimp does this itself for other formats. */
static keel_affine to_keel_space(const struct aiMetadata *metadata) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = metadata_number(metadata, "UnitScaleFactor", 0);
    if (!(centimetres > 0)) return KEEL_IDENTITY_AFFINE;

    keel_affine space = {0};
    unsigned axes_used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = metadata_number(metadata, keys[row][0], row);
        int column = axis == 0 ? 0 : axis == 1 ? 1 : 2;
        axes_used |= 1U << column;
        space.rows[row][column] =
            (float)copysign(centimetres / 100, metadata_number(metadata, keys[row][1], 1));
    }
    return axes_used == 7 ? space : KEEL_IDENTITY_AFFINE;
}

static void add_node(keel_conversion *conversion, node_list *sources, const struct aiNode *source,
                     uint32_t parent) {
    keel_builder *builder = &conversion->builder;
    keel_name_index(conversion, &conversion->nodes, source->mName.data, (uint32_t)sources->count);
    KEEL_PUSH(*sources, source);
    const char *name = source->mName.data;
    if (conversion->gltf)
        name = keel_gltf_text(keel_gltf_labelled(conversion->gltf, "nodes", name), "name");
    KEEL_PUSH(builder->nodes, (keel_block_node){keel_builder_text(builder, name), parent,
                                                keel_affine_from(&source->mTransformation)});
}

/* Breadth first, which puts parents before children and needs no stack. Node 0 is Keel's own. */
static node_list add_nodes(keel_conversion *conversion) {
    keel_builder *builder = &conversion->builder;
    node_list sources = {0};
    KEEL_PUSH(sources, NULL);
    KEEL_PUSH(builder->nodes, (keel_block_node){keel_builder_text(builder, ""), KEEL_BLOCK_NONE,
                                                to_keel_space(conversion->scene->mMetaData)});
    add_node(conversion, &sources, conversion->scene->mRootNode, 0);
    for (uint32_t i = 1; i < sources.count; i++)
        for (unsigned c = 0; c < sources.items[i]->mNumChildren; c++)
            add_node(conversion, &sources, sources.items[i]->mChildren[c], i);
    return sources;
}

static uint32_t *no_indices(keel_conversion *conversion, size_t count) {
    uint32_t *indices = keel_arena_alloc(&conversion->scratch, count, sizeof *indices);
    for (size_t i = 0; i < count; i++) indices[i] = KEEL_BLOCK_NONE;
    return indices;
}

static bool has_own_weights(const keel_conversion *conversion, const struct aiNode *node) {
    return conversion->gltf &&
           json_object_get(keel_gltf_labelled(conversion->gltf, "nodes", node->mName.data),
                           "weights");
}

/* Only the meshes that the tree uses are kept, and only their materials, in the file's order. */
static void add_parts(keel_conversion *conversion, const node_list *sources) {
    const struct aiScene *scene = conversion->scene;
    keel_builder *builder = &conversion->builder;
    uint32_t *meshes = no_indices(conversion, scene->mNumMeshes);
    uint32_t *materials = no_indices(conversion, scene->mNumMaterials);
    for (uint32_t node = 1; node < sources->count; node++)
        for (unsigned i = 0; i < sources->items[node]->mNumMeshes; i++) {
            unsigned m = sources->items[node]->mMeshes[i];
            bool is_shared = !has_own_weights(conversion, sources->items[node]);
            uint32_t mesh = is_shared ? meshes[m] : KEEL_BLOCK_NONE;
            if (mesh == KEEL_BLOCK_NONE)
                mesh = keel_convert_mesh(conversion, scene->mMeshes[m], sources->items[node]);
            if (is_shared) meshes[m] = mesh;
            if (mesh == KEEL_BLOCK_NONE) continue;
            unsigned material = scene->mMeshes[m]->mMaterialIndex;
            materials[material] = 0;
            KEEL_PUSH(builder->parts, (keel_block_part){node, mesh, material});
        }

    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        if (materials[i] != KEEL_BLOCK_NONE)
            materials[i] = keel_convert_material(conversion, scene->mMaterials[i]);
    for (size_t i = 0; i < builder->parts.count; i++)
        builder->parts.items[i].material = materials[builder->parts.items[i].material];
}

static bool refers_only_to_what_it_has(const struct aiScene *scene, const node_list *sources) {
    for (size_t node = 1; node < sources->count; node++)
        for (unsigned i = 0; i < sources->items[node]->mNumMeshes; i++) {
            unsigned mesh = sources->items[node]->mMeshes[i];
            if (mesh >= scene->mNumMeshes ||
                scene->mMeshes[mesh]->mMaterialIndex >= scene->mNumMaterials)
                return false;
        }
    return true;
}

static bool fill(keel_conversion *conversion) {
    const struct aiScene *scene = conversion->scene;
    keel_decoding *decoding = conversion->decoding;
    if (!scene->mRootNode) return keel_decoding_fail(decoding, "it has no scene");
    node_list sources = add_nodes(conversion);
    bool whole = refers_only_to_what_it_has(scene, &sources);
    if (whole) add_parts(conversion, &sources);
    KEEL_ARRAY_FREE(sources);
    if (!whole)
        return keel_decoding_fail(decoding, "it uses a mesh or material that it does not have");

    if (conversion->gltf && !keel_convert_gltf_clips(conversion)) return false;
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        keel_convert_clip(conversion, scene->mAnimations[i]);
    return conversion->builder.parts.count > 0 || conversion->builder.clips.count > 0 ||
           keel_decoding_fail(decoding, "it has no triangles (points and lines are not drawn)");
}

keel_bytes *keel_convert_scene(keel_decoding *decoding, const struct aiScene *scene,
                               keel_gltf *gltf) {
    keel_conversion conversion = {.decoding = decoding, .scene = scene, .gltf = gltf};
    bool filled = fill(&conversion);
    keel_bytes *block = filled ? keel_builder_finish(&conversion.builder) : NULL;
    if (filled && !block) keel_decoding_fail(decoding, "it would take over 2 GiB");
    keel_builder_free(&conversion.builder);
    keel_map_free(&conversion.nodes);
    keel_map_free(&conversion.images);
    keel_arena_free(&conversion.scratch);
    return block;
}
