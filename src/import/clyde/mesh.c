/* A geometry's vertices, triangles and skin. */
#include "import/clyde/model.h"

/* One attribute within a buffer of floats. Sizes are in floats. */
typedef struct column {
    const keel_clyde_value *floats;
    size_t size, stride, offset, count;
} column;

typedef KEEL_ARRAY(uint32_t) index_list;

/* Anything that is not a plausible size gives one that no buffer has. */
static size_t size_of(double number) {
    return number >= 0 && number <= INT32_MAX ? (size_t)number : INT32_MAX;
}

static size_t get_size(const keel_clyde_value *value, const char *key) {
    return size_of(keel_clyde_get_number(value, key, 0));
}

static column column_of(const keel_clyde_value *array) {
    column made = {keel_clyde_get(array, "floatArray"), get_size(array, "size"),
                   get_size(array, "stride") / sizeof(float),
                   get_size(array, "offset") / sizeof(float), 0};
    size_t total = keel_clyde_cells(made.floats);
    if (!made.stride) made.stride = made.size;
    if (made.size && made.offset + made.size <= total)
        made.count = (total - made.offset - made.size) / made.stride + 1;
    return made;
}

static float at(column from, size_t vertex, size_t component) {
    if (vertex >= from.count || component >= from.size) return 0;
    return (float)keel_clyde_cell_at(from.floats, from.offset + vertex * from.stride + component);
}

static keel_vec3 vector_at(column from, size_t vertex) {
    return (keel_vec3){at(from, vertex, 0), at(from, vertex, 1), at(from, vertex, 2)};
}

/* Which of the listed vertices is a corner of the nth triangle. */
static size_t corner_of(const char *mode, size_t n, size_t corner) {
    if (keel_same(mode, "TRIANGLES")) return 3 * n + corner;
    if (keel_same(mode, "QUADS")) return n / 2 * 4 + (corner ? corner + n % 2 : 0);
    if (keel_same(mode, "TRIANGLE_FAN") || keel_same(mode, "POLYGON"))
        return corner ? n + corner : 0;
    if (keel_same(mode, "TRIANGLE_STRIP") || keel_same(mode, "QUAD_STRIP"))
        return n + (n % 2 && corner < 2 ? 1 - corner : corner);
    return SIZE_MAX;
}

static bool list_triangles(const keel_clyde_value *geometry, size_t vertex_count, index_list *out) {
    const keel_clyde_value *indices = keel_clyde_get(geometry, "indices");
    const char *mode = keel_clyde_get_text(geometry, "mode", "TRIANGLES");
    size_t count = indices ? keel_clyde_cells(indices) : get_size(geometry, "count");
    size_t first = get_size(geometry, "first");
    for (size_t n = 0; corner_of(mode, n, 2) < count; n++) {
        for (size_t corner = 0; corner < 3; corner++) {
            size_t listed = corner_of(mode, n, corner);
            double stored = keel_clyde_cell_at(indices, listed); /* A Java short has a sign. */
            size_t index = indices ? size_of(stored < 0 ? stored + 65536 : stored) : first + listed;
            if (index >= vertex_count) return false;
            KEEL_PUSH(*out, (uint32_t)index);
        }
    }
    return true;
}

static keel_span store_vertices(keel_builder *builder, const keel_clyde_value *geometry,
                                column positions) {
    column normals = column_of(keel_clyde_get(geometry, "normalArray"));
    column uvs = column_of(keel_clyde_item(keel_clyde_get(geometry, "texCoordArrays"), 0));
    keel_vertex *vertices = keel_alloc(positions.count, sizeof *vertices);
    for (size_t i = 0; i < positions.count; i++)
        vertices[i] =
            (keel_vertex){vector_at(positions, i),
                          i < normals.count ? vector_at(normals, i) : (keel_vec3){0, 0, 1},
                          {at(uvs, i, 0), 1 - at(uvs, i, 1)}};
    keel_span span = keel_builder_store(builder, vertices, positions.count, sizeof *vertices);
    free(vertices);
    return span;
}

static keel_span store_colors(keel_builder *builder, column colors, size_t count) {
    if (colors.count < count) return (keel_span){0};
    uint8_t *bytes = keel_alloc(count, 4);
    for (size_t i = 0; i < 4 * count; i++) {
        float channel = i % 4 < colors.size ? at(colors, i / 4, i % 4) : 1;
        bytes[i] = (uint8_t)lroundf(fminf(fmaxf(channel, 0), 1) * 255);
    }
    keel_span span = keel_builder_store(builder, bytes, count, 4);
    free(bytes);
    return span;
}

static column attribute_of(const keel_clyde_value *geometry, const char *name) {
    const keel_clyde_value *arrays = keel_clyde_get(geometry, "vertexAttribArrays");
    for (size_t i = 0; i < keel_clyde_length(arrays); i++)
        if (keel_same(keel_clyde_get_text(keel_clyde_item(arrays, i), "name", NULL), name))
            return column_of(keel_clyde_item(arrays, i));
    return (column){0};
}

static keel_block_influence influence_at(column bones, column weights, size_t vertex) {
    keel_block_influence influence = {0};
    float total = 0;
    for (size_t k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) total += fmaxf(at(weights, vertex, k), 0);
    for (size_t k = 0; k < KEEL_JOINTS_PER_VERTEX; k++) {
        if (!(at(weights, vertex, k) > 0)) continue;
        influence.joints[k] = (uint32_t)size_of(at(bones, vertex, k));
        influence.weights[k] = at(weights, vertex, k) / total;
    }
    return influence;
}

/* A bone that names no node stays still. */
static void store_skin(keel_clyde_model *model, const keel_clyde_value *geometry, size_t count,
                       keel_block_mesh *mesh) {
    keel_arena *arena = &model->file.arena;
    const keel_clyde_value *names = keel_clyde_strings(arena, keel_clyde_get(geometry, "bones"));
    size_t joint_count = keel_clyde_length(names);
    if (!joint_count || !model->nodes.count) return;
    keel_block_joint *joints = keel_arena_alloc(arena, joint_count, sizeof *joints);
    for (size_t i = 0; i < joint_count; i++) {
        const keel_clyde_node *node =
            keel_map_get_text(&model->nodes, keel_clyde_text(keel_clyde_item(names, i), ""));
        joints[i] = node ? (keel_block_joint){node->index, node->inverse_bind}
                         : (keel_block_joint){0, KEEL_IDENTITY_AFFINE};
    }
    column bones = attribute_of(geometry, "boneIndices");
    column weights = attribute_of(geometry, "boneWeights");
    keel_block_influence *influences = keel_alloc(count, sizeof *influences);
    for (size_t i = 0; i < count; i++) influences[i] = influence_at(bones, weights, i);
    mesh->joints = keel_builder_store(&model->builder, joints, joint_count, sizeof *joints);
    mesh->influences = keel_builder_store(&model->builder, influences, count, sizeof *influences);
    free(influences);
}

bool keel_clyde_add_mesh(keel_clyde_model *model, const keel_clyde_value *geometry) {
    keel_builder *builder = &model->builder;
    column positions = column_of(keel_clyde_get(geometry, "vertexArray"));
    index_list indices = {0};
    if (builder->too_large) keel_clyde_fail(&model->file, geometry->offset, "it is too large");
    if (!list_triangles(geometry, positions.count, &indices))
        keel_clyde_fail(&model->file, geometry->offset, "a triangle's vertex is missing");
    bool usable = indices.count && !*model->file.fault;
    if (usable) {
        keel_block_mesh mesh = {.vertices = store_vertices(builder, geometry, positions)};
        mesh.colors = store_colors(builder, column_of(keel_clyde_get(geometry, "colorArray")),
                                   positions.count);
        mesh.indices = keel_builder_store(builder, indices.items, indices.count, sizeof(uint32_t));
        store_skin(model, geometry, positions.count, &mesh);
        KEEL_PUSH(builder->meshes, mesh);
    }
    KEEL_ARRAY_FREE(indices);
    return usable;
}
