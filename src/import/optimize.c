#include "import/optimize.h"

#include "asset/block.h"
#include "base/memory.h"

#include <meshoptimizer.h>
#include <stdlib.h>

static void reorder(const keel_block *block, keel_span span, size_t size, const unsigned *places) {
    void *items = (void *)keel_block_at(block, span);
    if (span.count > 0) meshopt_remapVertexBuffer(items, items, span.count, size, places);
}

static void optimize_mesh(const keel_block *block, const keel_block_mesh *mesh, bool keep_order) {
    unsigned *indices = (unsigned *)keel_block_at(block, mesh->indices);
    size_t count = mesh->indices.count, vertex_count = mesh->vertices.count;
    if (!keep_order) meshopt_optimizeVertexCache(indices, indices, count, vertex_count);

    unsigned *places = keel_alloc(vertex_count, sizeof *places);
    size_t used = meshopt_optimizeVertexFetchRemap(places, indices, count, vertex_count);
    for (size_t i = 0; i < vertex_count; i++)
        if (places[i] == ~0U) places[i] = (unsigned)used++;
    meshopt_remapIndexBuffer(indices, indices, count, places);
    reorder(block, mesh->vertices, sizeof(keel_vertex), places);
    reorder(block, mesh->colors, sizeof(uint32_t), places);
    reorder(block, mesh->influences, sizeof(keel_block_influence), places);
    reorder(block, mesh->second_uvs, sizeof(keel_vec2), places);
    reorder(block, mesh->tangents, sizeof(keel_vec4), places);
    const keel_block_morph *morphs = keel_block_at(block, mesh->morphs);
    for (uint32_t i = 0; i < mesh->morphs.count; i++)
        reorder(block, morphs[i].deltas, sizeof(keel_block_delta), places);
    free(places);
}

void keel_optimize_block(keel_bytes *bytes) {
    if (keel_block_check(bytes)) return;
    const keel_block *block = bytes->data;
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    const keel_block_part *parts = keel_block_at(block, block->parts);
    const keel_block_material *materials = keel_block_at(block, block->materials);

    /* The order of blended triangles is the artist's: it shows in the picture. */
    bool *is_blended = keel_alloc(block->meshes.count, sizeof *is_blended);
    for (uint32_t i = 0; i < block->parts.count; i++)
        is_blended[parts[i].mesh] |= materials[parts[i].material].alpha == KEEL_ALPHA_BLEND;
    for (uint32_t i = 0; i < block->meshes.count; i++)
        optimize_mesh(block, &meshes[i], is_blended[i]);
    free(is_blended);
}
