/* Triangles, vertex attributes, morph targets and skins. */
#include "import/convert.h"

#include "asset/srgb.h"
#include "base/diag.h"

/* A mesh's triangles, and for each of its vertices the one of Assimp's that it copies. */
typedef struct topology {
    KEEL_ARRAY(uint32_t) indices;
    KEEL_ARRAY(uint32_t) origins;
} topology;

static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face) {
    return face->mNumIndices == 3 && face->mIndices[0] < mesh->mNumVertices &&
           face->mIndices[1] < mesh->mNumVertices && face->mIndices[2] < mesh->mNumVertices;
}

/* Leaves out the vertices that no triangle uses. A mesh with no normals is shaded flat, so its
 * triangles share none. */
static topology find_triangles(const struct aiMesh *mesh) {
    topology found = {0};
    uint32_t *places = keel_alloc(mesh->mNumVertices, sizeof *places); /* An index plus one. */
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        if (!is_triangle(mesh, &mesh->mFaces[f])) continue;
        for (int corner = 0; corner < 3; corner++) {
            unsigned origin = mesh->mFaces[f].mIndices[corner];
            if (places[origin] == 0 || !mesh->mNormals) {
                KEEL_PUSH(found.origins, origin);
                places[origin] = (uint32_t)found.origins.count;
            }
            KEEL_PUSH(found.indices, places[origin] - 1);
        }
    }
    free(places);
    return found;
}

/* False if the vector has no direction. */
static bool set_normal(keel_vertex *vertex, double x, double y, double z) {
    double length = sqrt(x * x + y * y + z * z);
    if (!isnormal(length)) return false;
    vertex->normal = (keel_vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
    return true;
}

/* A vertex whose normal is absent or unusable takes its triangle's. */
static void mend_normals(keel_vertex *vertices, const uint32_t triangle[3]) {
    keel_vec3 a = vertices[triangle[0]].position, b = vertices[triangle[1]].position,
              c = vertices[triangle[2]].position;
    double u[] = {b.x - a.x, b.y - a.y, b.z - a.z}, v[] = {c.x - a.x, c.y - a.y, c.z - a.z};
    for (int corner = 0; corner < 3; corner++) {
        keel_vertex *vertex = &vertices[triangle[corner]];
        if (!set_normal(vertex, vertex->normal.x, vertex->normal.y, vertex->normal.z) &&
            !set_normal(vertex, u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                        u[0] * v[1] - u[1] * v[0]))
            vertex->normal = (keel_vec3){0, 1, 0};
    }
}

static const struct aiVector3D *uvs_in(const struct aiMesh *mesh, unsigned set) {
    return set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[set] : NULL;
}

/* Assimp's V runs upward in every format. */
static keel_vec2 uv_of(struct aiVector3D uv) {
    return isfinite(uv.x) && isfinite(uv.y) ? (keel_vec2){uv.x, 1 - uv.y} : (keel_vec2){0, 0};
}

static keel_span store_vertices(keel_conversion *conversion, const struct aiMesh *mesh,
                                const topology *shape, unsigned set) {
    const struct aiVector3D *uvs = uvs_in(mesh, uvs_in(mesh, set) ? set : 0),
                            *normals = mesh->mNormals;
    keel_vertex *vertices = keel_alloc(shape->origins.count, sizeof *vertices);
    for (size_t i = 0; i < shape->origins.count; i++) {
        uint32_t origin = shape->origins.items[i];
        struct aiVector3D position = mesh->mVertices[origin];
        vertices[i].position = (keel_vec3){position.x, position.y, position.z};
        if (normals)
            vertices[i].normal =
                (keel_vec3){normals[origin].x, normals[origin].y, normals[origin].z};
        if (uvs) vertices[i].uv = uv_of(uvs[origin]);
    }
    for (size_t i = 0; i < shape->indices.count; i += 3)
        mend_normals(vertices, &shape->indices.items[i]);
    keel_span span =
        keel_builder_store(&conversion->builder, vertices, shape->origins.count, sizeof *vertices);
    free(vertices);
    return span;
}

static keel_span store_second_uvs(keel_conversion *conversion, const struct aiVector3D *from,
                                  const topology *shape) {
    if (!from) return (keel_span){0};
    keel_vec2 *uvs = keel_alloc(shape->origins.count, sizeof *uvs);
    for (size_t i = 0; i < shape->origins.count; i++) uvs[i] = uv_of(from[shape->origins.items[i]]);
    keel_span span =
        keel_builder_store(&conversion->builder, uvs, shape->origins.count, sizeof *uvs);
    free(uvs);
    return span;
}

/* A tangent with no direction, as exporters write where a triangle has no area, becomes +X. */
static keel_vec4 tangent_of(struct aiVector3D n, struct aiVector3D t, struct aiVector3D b) {
    float length = sqrtf(t.x * t.x + t.y * t.y + t.z * t.z);
    if (!isnormal(length)) return (keel_vec4){1, 0, 0, 1};
    float hand = (n.y * t.z - n.z * t.y) * b.x + (n.z * t.x - n.x * t.z) * b.y +
                 (n.x * t.y - n.y * t.x) * b.z;
    return (keel_vec4){t.x / length, t.y / length, t.z / length, hand < 0 ? -1.0F : 1.0F};
}

static keel_span store_tangents(keel_conversion *conversion, const struct aiMesh *mesh,
                                const topology *shape) {
    if (!mesh->mNormals || !mesh->mTangents || !mesh->mBitangents) return (keel_span){0};
    keel_vec4 *tangents = keel_alloc(shape->origins.count, sizeof *tangents);
    for (size_t i = 0; i < shape->origins.count; i++) {
        uint32_t at = shape->origins.items[i];
        tangents[i] = tangent_of(mesh->mNormals[at], mesh->mTangents[at], mesh->mBitangents[at]);
    }
    keel_span span =
        keel_builder_store(&conversion->builder, tangents, shape->origins.count, sizeof *tangents);
    free(tangents);
    return span;
}

static keel_vec3 step_to(const struct aiVector3D *from, const struct aiVector3D *to, uint32_t at) {
    if (!from || !to) return (keel_vec3){0, 0, 0};
    return (keel_vec3){to[at].x - from[at].x, to[at].y - from[at].y, to[at].z - from[at].z};
}

/* Assimp holds a target as the whole mesh, moved. */
static keel_span store_deltas(keel_conversion *conversion, const struct aiMesh *mesh,
                              const struct aiAnimMesh *target, const topology *shape) {
    keel_block_delta *deltas = keel_alloc(shape->origins.count, sizeof *deltas);
    for (size_t i = 0; i < shape->origins.count; i++) {
        uint32_t at = shape->origins.items[i];
        if (at < target->mNumVertices)
            deltas[i] = (keel_block_delta){step_to(mesh->mVertices, target->mVertices, at),
                                           step_to(mesh->mNormals, target->mNormals, at)};
    }
    keel_span span =
        keel_builder_store(&conversion->builder, deltas, shape->origins.count, sizeof *deltas);
    free(deltas);
    return span;
}

/* Only glTF has default weights: for other formats Assimp's stand for something else. */
static keel_span store_morphs(keel_conversion *conversion, const struct aiMesh *mesh,
                              const struct aiNode *node, const topology *shape) {
    const json_t *own =
        conversion->gltf
            ? json_object_get(keel_gltf_labelled(conversion->gltf, "nodes", node->mName.data),
                              "weights")
            : NULL;
    keel_block_morph *morphs =
        keel_arena_alloc(&conversion->scratch, mesh->mNumAnimMeshes, sizeof *morphs);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
        morphs[i].name = keel_builder_text(&conversion->builder, target->mName.data);
        morphs[i].deltas = store_deltas(conversion, mesh, target, shape);
        if (conversion->gltf)
            morphs[i].weight =
                own ? (float)json_number_value(json_array_get(own, i)) : target->mWeight;
    }
    return keel_builder_store(&conversion->builder, morphs, mesh->mNumAnimMeshes, sizeof *morphs);
}

static uint8_t to_byte(float value, bool is_linear) {
    return (uint8_t)lroundf(255 * (is_linear ? keel_saturate(value) : keel_srgb_decode(value)));
}

static keel_span store_colors(keel_conversion *conversion, const struct aiMesh *mesh,
                              const topology *shape) {
    const struct aiColor4D *colors = mesh->mColors[0];
    if (!colors) return (keel_span){0};
    /* Assimp gives a colour that was written without alpha an alpha of 0. */
    bool has_alpha = false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) has_alpha |= colors[i].a > 0;

    uint8_t(*bytes)[4] = keel_alloc(shape->origins.count, sizeof *bytes);
    for (size_t i = 0; i < shape->origins.count; i++) {
        struct aiColor4D color = colors[shape->origins.items[i]];
        bytes[i][0] = to_byte(color.r, conversion->gltf != NULL);
        bytes[i][1] = to_byte(color.g, conversion->gltf != NULL);
        bytes[i][2] = to_byte(color.b, conversion->gltf != NULL);
        bytes[i][3] = to_byte(has_alpha ? color.a : 1, true);
    }
    keel_span span =
        keel_builder_store(&conversion->builder, bytes, shape->origins.count, sizeof *bytes);
    free(bytes);
    return span;
}

/* The strongest weights are the ones kept. */
static void add_weight(keel_block_influence *influence, uint32_t joint, float weight) {
    int weakest = 0;
    for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) {
        if (influence->joints[k] == joint && influence->weights[k] > 0) return;
        if (influence->weights[k] < influence->weights[weakest]) weakest = k;
    }
    if (!(weight > influence->weights[weakest])) return;
    influence->joints[weakest] = joint;
    influence->weights[weakest] = weight;
}

static keel_block_influence summing_to_one(keel_block_influence influence) {
    float total = 0;
    for (int k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) total += influence.weights[k];
    for (int k = 0; k < KEEL_JOINTS_PER_VERTEX && total > 0; k++) influence.weights[k] /= total;
    return influence;
}

static keel_span store_influences(keel_conversion *conversion, const struct aiMesh *mesh,
                                  const topology *shape) {
    keel_block_influence *by_origin = keel_alloc(mesh->mNumVertices, sizeof *by_origin);
    for (unsigned joint = 0; joint < mesh->mNumBones; joint++)
        for (unsigned i = 0; i < mesh->mBones[joint]->mNumWeights; i++) {
            struct aiVertexWeight weight = mesh->mBones[joint]->mWeights[i];
            if (weight.mVertexId < mesh->mNumVertices)
                add_weight(&by_origin[weight.mVertexId], joint, weight.mWeight);
        }
    keel_block_influence *influences = keel_alloc(shape->origins.count, sizeof *influences);
    for (size_t i = 0; i < shape->origins.count; i++)
        influences[i] = summing_to_one(by_origin[shape->origins.items[i]]);
    keel_span span = keel_builder_store(&conversion->builder, influences, shape->origins.count,
                                        sizeof *influences);
    free(influences);
    free(by_origin);
    return span;
}

/* Empty if the mesh has no skin, or its skeleton is not in the file. */
static keel_span store_joints(keel_conversion *conversion, const struct aiMesh *mesh) {
    keel_block_joint *joints =
        keel_arena_alloc(&conversion->scratch, mesh->mNumBones, sizeof *joints);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        joints[i] = (keel_block_joint){keel_index_named(&conversion->nodes, bone->mName.data),
                                       keel_affine_from(&bone->mOffsetMatrix)};
        if (joints[i].node != KEEL_BLOCK_NONE) continue;
        const char *name = bone->mName.data;
        if (conversion->gltf)
            name = keel_gltf_text(keel_gltf_labelled(conversion->gltf, "nodes", name), "name");
        keel_report(conversion->decoding->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "drawn without a skeleton: its scene has no bone \"%s\"", name);
        return (keel_span){0};
    }
    return keel_builder_store(&conversion->builder, joints, mesh->mNumBones, sizeof *joints);
}

uint32_t keel_convert_mesh(keel_conversion *conversion, const struct aiMesh *mesh,
                           const struct aiNode *node) {
    keel_builder *builder = &conversion->builder;
    topology shape = find_triangles(mesh);
    uint32_t index = KEEL_BLOCK_NONE;
    if (shape.indices.count > 0) {
        keel_block_mesh stored = {0};
        keel_uv_sets sets =
            keel_material_uv_sets(conversion, conversion->scene->mMaterials[mesh->mMaterialIndex]);
        stored.vertices = store_vertices(conversion, mesh, &shape, sets.first);
        stored.second_uvs = store_second_uvs(conversion, uvs_in(mesh, sets.second), &shape);
        stored.tangents = store_tangents(conversion, mesh, &shape);
        stored.morphs = store_morphs(conversion, mesh, node, &shape);
        stored.colors = store_colors(conversion, mesh, &shape);
        stored.indices =
            keel_builder_store(builder, shape.indices.items, shape.indices.count, sizeof(uint32_t));
        stored.joints = store_joints(conversion, mesh);
        if (stored.joints.count > 0) stored.influences = store_influences(conversion, mesh, &shape);
        index = (uint32_t)builder->meshes.count;
        KEEL_PUSH(builder->meshes, stored);
    }
    KEEL_ARRAY_FREE(shape.indices);
    KEEL_ARRAY_FREE(shape.origins);
    return index;
}
