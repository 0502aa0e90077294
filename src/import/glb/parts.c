/* Meshes, morph targets and skins. Parts that draw one mesh share its accessors. */
#include "asset/builder.h"
#include "asset/pose.h"
#include "base/map.h"
#include "import/glb/writer.h"

#include <cglm/vec3.h>

typedef struct written_mesh {
    json_t *primitive; /* Without a material. NULL until a part draws it. */
    const keel_block_mesh *source;
    int skin;
} written_mesh;

static void add_attribute(keel_glb *glb, json_t *attributes, const char *name, const void *items,
                          size_t count, size_t width, keel_glb_component component) {
    int accessor = keel_glb_add_accessor(glb, items, count, width, component, KEEL_GLB_VERTICES);
    json_object_set_new(attributes, name, json_integer(accessor));
}

static keel_vec3 unit(keel_vec3 normal) {
    float length = glm_vec3_norm((vec3){normal.x, normal.y, normal.z});
    if (!isnormal(length)) return (keel_vec3){0, 1, 0};
    return (keel_vec3){normal.x / length, normal.y / length, normal.z / length};
}

static void add_tangents(keel_glb *glb, keel_span span, json_t *attributes) {
    keel_vec4 *tangents = keel_copy(keel_block_at(glb->block, span), span.count * sizeof *tangents);
    for (size_t i = 0; i < span.count; i++) {
        keel_vec3 along = unit((keel_vec3){tangents[i].x, tangents[i].y, tangents[i].z});
        tangents[i] = (keel_vec4){along.x, along.y, along.z, copysignf(1, tangents[i].w)};
    }
    add_attribute(glb, attributes, "TANGENT", tangents, span.count, 4, KEEL_GLB_FLOAT);
    free(tangents);
}

/* A morph target's steps are written as a mesh's own positions and normals are. */
static json_t *add_positions(keel_glb *glb, const keel_vertex *vertices, size_t count,
                             bool are_steps) {
    keel_vec3 *vectors = keel_alloc(count, sizeof *vectors);
    for (size_t i = 0; i < count; i++) vectors[i] = vertices[i].position;
    int positions =
        keel_glb_add_accessor(glb, vectors, count, 3, KEEL_GLB_FLOAT, KEEL_GLB_VERTICES);
    keel_bounds box = keel_bounds_of_vertices(vertices, count);
    keel_glb_set_range(glb, positions, (vec3){box.min.x, box.min.y, box.min.z},
                       (vec3){box.max.x, box.max.y, box.max.z}, 3);
    json_t *attributes = json_pack("{si}", "POSITION", positions);
    for (size_t i = 0; i < count; i++)
        vectors[i] = are_steps ? vertices[i].normal : unit(vertices[i].normal);
    add_attribute(glb, attributes, "NORMAL", vectors, count, 3, KEEL_GLB_FLOAT);
    free(vectors);
    return attributes;
}

static void add_morphs(keel_glb *glb, const keel_block_mesh *mesh, json_t *primitive) {
    const keel_block_morph *morphs = keel_block_at(glb->block, mesh->morphs);
    keel_vertex *steps = keel_alloc(mesh->vertices.count, sizeof *steps);
    for (uint32_t m = 0; m < mesh->morphs.count; m++) {
        const keel_block_delta *deltas = keel_block_at(glb->block, morphs[m].deltas);
        for (uint32_t i = 0; i < mesh->vertices.count; i++)
            steps[i] = (keel_vertex){.position = deltas[i].position, .normal = deltas[i].normal};
        keel_glb_append(primitive, "targets",
                        add_positions(glb, steps, mesh->vertices.count, true));
    }
    free(steps);
}

static json_t *add_vertices(keel_glb *glb, const keel_block_mesh *mesh) {
    const keel_vertex *vertices = keel_block_at(glb->block, mesh->vertices);
    size_t count = mesh->vertices.count;
    json_t *attributes = add_positions(glb, vertices, count, false);
    keel_vec2 *uvs = keel_alloc(count, sizeof *uvs);
    for (size_t i = 0; i < count; i++) uvs[i] = vertices[i].uv;
    add_attribute(glb, attributes, "TEXCOORD_0", uvs, count, 2, KEEL_GLB_FLOAT);
    if (mesh->colors.count)
        add_attribute(glb, attributes, "COLOR_0", keel_block_at(glb->block, mesh->colors), count, 4,
                      KEEL_GLB_BYTE);
    if (mesh->second_uvs.count)
        add_attribute(glb, attributes, "TEXCOORD_1", keel_block_at(glb->block, mesh->second_uvs),
                      count, 2, KEEL_GLB_FLOAT);
    if (mesh->tangents.count) add_tangents(glb, mesh->tangents, attributes);
    free(uvs);
    return attributes;
}

/* glTF wants each joint once, and weights that sum to 1. False if no joint has any weight. */
static bool tidy_influence(const keel_block_influence *from, uint16_t *joints, float *weights) {
    float total = 0;
    for (int k = 0, used = 0; k < KEEL_JOINTS_PER_VERTEX; k++) {
        if (from->weights[k] <= 0) continue;
        int slot = 0;
        while (slot < used && joints[slot] != from->joints[k]) slot++;
        used += slot == used;
        joints[slot] = (uint16_t)from->joints[k];
        weights[slot] += fminf(from->weights[k], 1);
        total += fminf(from->weights[k], 1);
    }
    for (int k = 0; total > 0 && k < KEEL_JOINTS_PER_VERTEX; k++) weights[k] /= total;
    return total > 0;
}

/* Vertices that no joint moves are given one more, after the mesh's. Returns whether any was. */
static bool add_influences(keel_glb *glb, const keel_block_mesh *mesh, json_t *attributes) {
    const keel_block_influence *influences = keel_block_at(glb->block, mesh->influences);
    size_t count = mesh->influences.count;
    uint16_t(*joints)[KEEL_JOINTS_PER_VERTEX] = keel_alloc(count, sizeof *joints);
    float(*weights)[KEEL_JOINTS_PER_VERTEX] = keel_alloc(count, sizeof *weights);
    bool has_loose = false;
    for (size_t i = 0; i < count; i++) {
        if (tidy_influence(&influences[i], joints[i], weights[i])) continue;
        joints[i][0] = (uint16_t)mesh->joints.count;
        weights[i][0] = 1;
        has_loose = true;
    }
    add_attribute(glb, attributes, "JOINTS_0", joints, count, 4, KEEL_GLB_SHORT);
    add_attribute(glb, attributes, "WEIGHTS_0", weights, count, 4, KEEL_GLB_FLOAT);
    free(joints);
    free(weights);
    return has_loose;
}

static int add_skin(keel_glb *glb, const keel_block_mesh *mesh, uint32_t node, json_t *attributes) {
    const keel_block_joint *joints = keel_block_at(glb->block, mesh->joints);
    size_t count = (size_t)mesh->joints.count + add_influences(glb, mesh, attributes);
    float(*columns)[4][4] = keel_alloc(count, sizeof *columns);
    json_t *skin = json_object();
    keel_map listed = {0};
    for (size_t i = 0; i < count; i++) {
        keel_block_joint joint =
            i < mesh->joints.count ? joints[i] : (keel_block_joint){node, KEEL_IDENTITY_AFFINE};
        for (int r = 0; r < 3; r++)
            for (int c = 0; c < 4; c++) columns[i][c][r] = joint.inverse_bind.rows[r][c];
        columns[i][3][3] = 1;
        /* A skin lists a node once, so a child stands in for it the second time. */
        keel_map_entry *entry = keel_map_put(&listed, &joint.node, sizeof joint.node);
        int index = entry->value ? keel_glb_add_child(glb, (int)joint.node) : (int)joint.node;
        entry->value = skin;
        keel_glb_append(skin, "joints", json_integer(index));
    }
    int matrices =
        keel_glb_add_accessor(glb, columns, count, 16, KEEL_GLB_FLOAT, KEEL_GLB_NO_TARGET);
    json_object_set_new(skin, "inverseBindMatrices", json_integer(matrices));
    keel_map_free(&listed);
    free(columns);
    return keel_glb_append(glb->root, "skins", skin);
}

static written_mesh add_mesh(keel_glb *glb, const keel_block_mesh *mesh, uint32_t node) {
    json_t *attributes = add_vertices(glb, mesh);
    int skin = mesh->joints.count ? add_skin(glb, mesh, node, attributes) : 0;
    int indices = keel_glb_add_accessor(glb, keel_block_at(glb->block, mesh->indices),
                                        mesh->indices.count, 1, KEEL_GLB_INT, KEEL_GLB_INDICES);
    json_t *primitive = json_pack("{so si}", "attributes", attributes, "indices", indices);
    if (mesh->morphs.count) add_morphs(glb, mesh, primitive);
    return (written_mesh){primitive, mesh, skin};
}

/* A skinned part ignores its node's transform, so glTF prefers it at the top of the scene. */
static int add_skinned_node(keel_glb *glb, int skin) {
    int index = keel_glb_append(glb->root, "nodes", json_pack("{si}", "skin", skin));
    keel_glb_append(keel_glb_item(glb, "scenes", 0), "nodes", json_integer(index));
    return index;
}

/* A node holds one mesh, so its later parts go in children. */
static int vacant_node(keel_glb *glb, int index) {
    bool is_taken = json_object_get(keel_glb_item(glb, "nodes", index), "mesh");
    return is_taken ? keel_glb_add_child(glb, index) : index;
}

/* glTF requires each set of coordinates that the material names. */
static void supply_second_uvs(const keel_glb *glb, uint32_t material, json_t *attributes) {
    const keel_block_material *materials = keel_block_at(glb->block, glb->block->materials);
    const keel_block_sampler *maps[] = KEEL_BLOCK_MAPS(&materials[material]);
    for (int i = 0; i < KEEL_MAPS_PER_MATERIAL; i++)
        if (maps[i]->uv_set && !json_object_get(attributes, "TEXCOORD_1"))
            json_object_set(attributes, "TEXCOORD_1", json_object_get(attributes, "TEXCOORD_0"));
}

static void describe_morphs(const keel_glb *glb, const keel_block_mesh *source, json_t *mesh) {
    const keel_block_morph *morphs = keel_block_at(glb->block, source->morphs);
    json_t *extras = json_object();
    for (uint32_t i = 0; i < source->morphs.count; i++) {
        json_t *name = keel_glb_name(glb, morphs[i].name);
        keel_glb_append(extras, "targetNames", name ? name : json_string(""));
        keel_glb_append(mesh, "weights", json_real(morphs[i].weight));
    }
    json_object_set_new(mesh, "extras", extras);
}

/* `made` maps a mesh and a material to the index of the glTF mesh that pairs them. */
static json_t *mesh_index(keel_glb *glb, const keel_block_part *part, const written_mesh *written,
                          keel_map *made) {
    uint32_t pair[] = {part->mesh, part->material};
    keel_map_entry *entry = keel_map_put(made, pair, sizeof pair);
    if (entry->value) return json_incref(entry->value);
    json_t *own = json_copy(written->primitive);
    json_object_set_new(own, "material", json_integer(part->material));
    supply_second_uvs(glb, part->material, json_object_get(own, "attributes"));
    json_t *mesh = json_pack("{s[o]}", "primitives", own);
    if (written->source->morphs.count) describe_morphs(glb, written->source, mesh);
    entry->value = json_integer(keel_glb_append(glb->root, "meshes", mesh));
    return entry->value;
}

bool keel_glb_write_parts(keel_glb *glb) {
    const keel_block *block = glb->block;
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    const keel_block_part *parts = keel_block_at(block, block->parts);
    for (uint32_t i = 0; i < block->meshes.count; i++)
        if (meshes[i].joints.count > UINT16_MAX)
            return KEEL_FAIL(glb->diag, glb->where, "a mesh has %u joints, and glTF allows %d",
                             meshes[i].joints.count, UINT16_MAX);

    written_mesh *written = keel_alloc(block->meshes.count, sizeof *written);
    keel_map made = {0};
    for (uint32_t i = 0; i < block->parts.count; i++) {
        const keel_block_mesh *stored = &meshes[parts[i].mesh];
        written_mesh *mesh = &written[parts[i].mesh];
        if (!mesh->primitive) *mesh = add_mesh(glb, stored, parts[i].node);
        glb->part_nodes[i] = stored->joints.count ? add_skinned_node(glb, mesh->skin)
                                                  : vacant_node(glb, (int)parts[i].node);
        json_object_set_new(keel_glb_item(glb, "nodes", glb->part_nodes[i]), "mesh",
                            mesh_index(glb, &parts[i], mesh, &made));
    }
    for (uint32_t i = 0; i < block->meshes.count; i++) json_decref(written[i].primitive);
    keel_map_free(&made);
    free(written);
    return true;
}
