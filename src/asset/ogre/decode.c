/* Turning an OGRE mesh into a model block, with a part for each submesh. */
#include "asset/ogre/material.h"
#include "asset/ogre/mesh.h"
#include "asset/ogre/ogre.h"
#include "asset/ogre/skeleton.h"
#include "asset/srgb.h"
#include "base/diag.h"

#include <cglm/vec3.h>

typedef struct conversion {
    keel_ogre_mesh mesh;
    keel_ogre_resources resources;
    keel_builder builder;
    keel_map materials; /* From a name to its keel_ogre_material. */
    keel_span joints;
    keel_block_influence *shared_influences;
    uint32_t *shared_slots; /* For each shared vertex, its place in the piece plus one, or 0. */
} conversion;

/* One submesh's triangles. */
typedef struct piece {
    const keel_ogre_geometry *geometry;
    uint32_t *indices;
    size_t index_count;
    uint32_t *sources; /* Each vertex's place in the geometry; NULL if it has them all. */
    uint32_t vertex_count;
} piece;

static uint32_t source_of(const piece *part, uint32_t vertex) {
    return part->sources ? part->sources[vertex] : vertex;
}

static void add_skeleton(conversion *job) {
    keel_decoding *decoding = job->resources.decoding;
    const char *path = keel_ogre_locate(&job->resources, job->mesh.skeleton);
    keel_diag causes = {0};
    keel_bytes *file = keel_decoding_read(decoding, path, &causes);
    const char *fault =
        file ? keel_ogre_add_skeleton(&job->builder, file, job->resources.arena, &job->joints)
             : NULL;
    if (fault)
        keel_report(&causes, KEEL_ERROR, KEEL_NOWHERE, "cannot load \"%s\": %s", path, fault);
    keel_decoding_go_without(decoding, "its skeleton", &causes);
    keel_release(file);
}

static const keel_ogre_material *material_named(conversion *job, const char *name) {
    keel_map_entry *entry = keel_map_put_text(&job->materials, name);
    if (!entry->value) {
        keel_ogre_material added = keel_ogre_add_material(&job->builder, &job->resources, name);
        entry->value = keel_arena_copy(job->resources.arena, &added, sizeof added);
    }
    return entry->value;
}

static uint32_t index_at(keel_ogre_reader *reader, const keel_ogre_submesh *submesh, size_t place,
                         uint32_t vertex_count) {
    if (submesh->index_count == 0) return (uint32_t)place;
    const uint8_t *at = submesh->indices + place * submesh->index_size;
    uint32_t index = (uint32_t)(submesh->index_size == 2 ? keel_ogre_bits(reader, at, 2)
                                                         : keel_ogre_bits(reader, at, 4));
    if (index >= vertex_count)
        keel_ogre_fail(reader, at, "a triangle uses vertex %u, and there are %u", index,
                       vertex_count);
    return index;
}

/* Points, lines and patches give no triangles. */
static void triangulate(keel_ogre_reader *reader, const keel_ogre_submesh *submesh, piece *part) {
    size_t count = submesh->index_count ? submesh->index_count : part->vertex_count;
    if (count < 3 || submesh->operation < OGRE_TRIANGLE_LIST ||
        submesh->operation > OGRE_TRIANGLE_FAN)
        return;
    size_t triangles = submesh->operation == OGRE_TRIANGLE_LIST ? count / 3 : count - 2;
    part->indices = keel_alloc(triangles, 3 * sizeof *part->indices);
    for (size_t t = 0; t < triangles; t++) {
        size_t corners[3] = {3 * t, 3 * t + 1, 3 * t + 2};
        if (submesh->operation != OGRE_TRIANGLE_LIST) {
            bool fan = submesh->operation == OGRE_TRIANGLE_FAN;
            corners[0] = fan ? 0 : t + t % 2; /* Every other triangle of a strip is reversed. */
            corners[1] = fan ? t + 1 : t + 1 - t % 2;
            corners[2] = t + 2;
        }
        for (int k = 0; k < 3; k++)
            part->indices[part->index_count++] =
                index_at(reader, submesh, corners[k], part->vertex_count);
    }
}

/* Leaves a piece with only those of the shared vertices that it uses, and fills `shared_slots`. */
static void keep_used_vertices(conversion *job, piece *part) {
    if (!job->shared_slots) job->shared_slots = keel_alloc(part->vertex_count, sizeof(uint32_t));
    part->sources = keel_alloc(KEEL_MIN(part->vertex_count, part->index_count), sizeof(uint32_t));
    part->vertex_count = 0;
    for (size_t i = 0; i < part->index_count; i++) {
        uint32_t *slot = &job->shared_slots[part->indices[i]];
        if (!*slot) {
            part->sources[part->vertex_count] = part->indices[i];
            *slot = ++part->vertex_count;
        }
        part->indices[i] = *slot - 1;
    }
}

/* Zero if it has no direction. */
static keel_vec3 unit(float x, float y, float z) {
    float length = sqrtf(x * x + y * y + z * z);
    return isnormal(length) ? (keel_vec3){x / length, y / length, z / length} : (keel_vec3){0};
}

static bool is_zero(keel_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

/* Gives each vertex that has no normal the mean of its triangles'. */
static void mend_normals(const piece *part, keel_vertex *vertices) {
    vec3 *sums = keel_alloc(part->vertex_count, sizeof *sums);
    for (size_t i = 0; i < part->index_count; i += 3) {
        const uint32_t *corner = part->indices + i;
        keel_vec3 a = vertices[corner[0]].position, b = vertices[corner[1]].position,
                  c = vertices[corner[2]].position;
        vec3 across;
        glm_vec3_cross((vec3){b.x - a.x, b.y - a.y, b.z - a.z},
                       (vec3){c.x - a.x, c.y - a.y, c.z - a.z}, across);
        for (int k = 0; k < 3; k++) glm_vec3_add(sums[corner[k]], across, sums[corner[k]]);
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        keel_vec3 *normal = &vertices[i].normal;
        if (is_zero(*normal)) *normal = unit(sums[i][0], sums[i][1], sums[i][2]);
        if (is_zero(*normal)) normal->y = 1;
    }
    free((void *)sums);
}

/* The caller frees them. */
static keel_vertex *read_vertices(conversion *job, const piece *part, unsigned uv_set) {
    keel_ogre_reader *reader = &job->mesh.reader;
    const keel_ogre_element *positions = keel_ogre_find_element(part->geometry, OGRE_POSITION, 0);
    const keel_ogre_element *normals = keel_ogre_find_element(part->geometry, OGRE_NORMAL, 0);
    const keel_ogre_element *uvs = keel_ogre_find_element(part->geometry, OGRE_UV, uv_set);
    bool flips = part->geometry->flips_v && uvs && uvs->type == OGRE_FLOAT2, lacks_normals = false;
    keel_vertex *vertices = keel_alloc(part->vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        uint32_t source = source_of(part, i);
        keel_vec4 p = keel_ogre_element_value(reader, positions, source);
        keel_vec4 n = keel_ogre_element_value(reader, normals, source);
        keel_vec4 uv = keel_ogre_element_value(reader, uvs, source);
        if (!isfinite(p.x + p.y + p.z))
            keel_ogre_fail(reader, positions->data + source * positions->stride,
                           "a position is not finite");
        if (!isfinite(uv.x + uv.y)) uv = (keel_vec4){0};
        vertices[i] =
            (keel_vertex){{p.x, p.y, p.z}, unit(n.x, n.y, n.z), {uv.x, flips ? 1 - uv.y : uv.y}};
        lacks_normals |= is_zero(vertices[i].normal);
    }
    if (lacks_normals) mend_normals(part, vertices);
    return vertices;
}

static keel_span store_colors(conversion *job, const piece *part) {
    const keel_ogre_element *element = keel_ogre_find_element(part->geometry, OGRE_COLOR, 0);
    if (!element) return (keel_span){0};
    uint8_t *colors = keel_alloc(part->vertex_count, 4);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        keel_vec4 c = keel_ogre_element_value(&job->mesh.reader, element, source_of(part, i));
        float linear[4] = {keel_srgb_decode(c.x), keel_srgb_decode(c.y), keel_srgb_decode(c.z),
                           keel_saturate(c.w)};
        for (size_t k = 0; k < 4; k++)
            colors[4 * (size_t)i + k] = (uint8_t)lroundf(255 * linear[k]);
    }
    keel_span stored = keel_builder_store(&job->builder, colors, part->vertex_count, 4);
    free(colors);
    return stored;
}

static void keep_if_stronger(keel_block_influence *influence, const keel_ogre_weight *weight) {
    int weakest = 0;
    for (int k = 1; k < KEEL_JOINTS_PER_VERTEX; k++)
        if (influence->weights[k] < influence->weights[weakest]) weakest = k;
    if (weight->weight <= influence->weights[weakest]) return;
    influence->joints[weakest] = weight->bone;
    influence->weights[weakest] = weight->weight;
}

/* One for each of the geometry's vertices. The caller frees them. */
static keel_block_influence *gather_influences(conversion *job,
                                               const keel_ogre_geometry *geometry) {
    keel_block_influence *influences = keel_alloc(geometry->count, sizeof *influences);
    for (size_t i = 0; i < geometry->weights.count; i++) {
        const keel_ogre_weight *weight = &geometry->weights.items[i];
        if (weight->vertex >= geometry->count)
            keel_ogre_fail(&job->mesh.reader, weight->at,
                           "a weight is for vertex %u, and there are %u", weight->vertex,
                           geometry->count);
        else if (weight->bone < job->joints.count)
            keep_if_stronger(&influences[weight->vertex], weight);
    }
    for (uint32_t i = 0; i < geometry->count; i++) {
        float *weights = influences[i].weights,
              total = weights[0] + weights[1] + weights[2] + weights[3];
        for (int k = 0; total > 0 && k < KEEL_JOINTS_PER_VERTEX; k++) weights[k] /= total;
    }
    return influences;
}

static keel_span store_influences(conversion *job, const piece *part) {
    keel_block_influence *influences;
    if (part->sources) {
        if (!job->shared_influences)
            job->shared_influences = gather_influences(job, part->geometry);
        influences = keel_alloc(part->vertex_count, sizeof *influences);
        for (uint32_t i = 0; i < part->vertex_count; i++)
            influences[i] = job->shared_influences[part->sources[i]];
    } else {
        influences = gather_influences(job, part->geometry);
    }
    keel_span stored =
        keel_builder_store(&job->builder, influences, part->vertex_count, sizeof *influences);
    free(influences);
    return stored;
}

static void add_submesh(conversion *job, const keel_ogre_submesh *submesh) {
    keel_builder *builder = &job->builder;
    piece part = {.geometry = submesh->uses_shared ? &job->mesh.shared : &submesh->own};
    part.vertex_count = part.geometry->count;
    triangulate(&job->mesh.reader, submesh, &part);
    if (part.index_count > 0 && !job->mesh.reader.fault) {
        if (submesh->uses_shared) keep_used_vertices(job, &part);
        const keel_ogre_material *material = material_named(job, submesh->material);
        keel_vertex *vertices = read_vertices(job, &part, material->uv_set);
        keel_block_mesh mesh = {.joints = job->joints};
        mesh.vertices = keel_builder_store(builder, vertices, part.vertex_count, sizeof *vertices);
        mesh.indices =
            keel_builder_store(builder, part.indices, part.index_count, sizeof *part.indices);
        if (material->uses_vertex_colors) mesh.colors = store_colors(job, &part);
        if (job->joints.count > 0) mesh.influences = store_influences(job, &part);
        keel_ogre_morphed morphed = {part.geometry, vertices, part.vertex_count,
                                     part.sources ? job->shared_slots : NULL};
        uint32_t node = keel_ogre_store_morphs(&job->mesh, &morphed, builder, &mesh.morphs);
        free(vertices);
        KEEL_PUSH(builder->parts,
                  (keel_block_part){node, (uint32_t)builder->meshes.count, material->index});
        KEEL_PUSH(builder->meshes, mesh);
    }
    for (uint32_t i = 0; part.sources && i < part.vertex_count; i++)
        job->shared_slots[part.sources[i]] = 0;
    free(part.indices);
    free(part.sources);
}

static keel_bytes *convert(conversion *job) {
    keel_ogre_reader *reader = &job->mesh.reader;
    keel_builder *builder = &job->builder;
    KEEL_PUSH(builder->nodes, (keel_block_node){keel_builder_text(builder, ""), KEEL_BLOCK_NONE,
                                                KEEL_IDENTITY_AFFINE});
    if (!reader->fault && job->mesh.skeleton && *job->mesh.skeleton) add_skeleton(job);
    for (size_t i = 0; i < job->mesh.submeshes.count && !reader->fault && !builder->too_large; i++)
        add_submesh(job, &job->mesh.submeshes.items[i]);
    keel_ogre_store_morph_clips(&job->mesh, builder);
    if (job->mesh.lacks_morphs)
        keel_report(job->resources.decoding->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "drawn without some of its poses: they would take more than 512 MiB");
    if (builder->parts.count == 0)
        keel_ogre_fail(reader, reader->at, "it has ended without any triangles");

    keel_bytes *block = reader->fault ? NULL : keel_builder_finish(builder);
    if (!block)
        keel_decoding_fail(job->resources.decoding, "%s",
                           reader->fault ? reader->fault : "it would take more than 2 GiB");
    return block;
}

static keel_bytes *decode(keel_decoding *decoding) {
    keel_arena arena = {0};
    conversion job = {.resources = {.decoding = decoding, .arena = &arena}};
    keel_ogre_read_mesh(&job.mesh, decoding->file, &arena);
    keel_bytes *block = convert(&job);
    free(job.shared_influences);
    free(job.shared_slots);
    keel_map_free(&job.materials);
    keel_builder_free(&job.builder);
    keel_ogre_resources_free(&job.resources);
    keel_ogre_mesh_free(&job.mesh);
    keel_arena_free(&arena);
    return block;
}

static bool recognizes(const keel_bytes *file) {
    return file->size > 2 && keel_starts_with((const char *)file->data + 2, "[MeshSerializer_");
}

const keel_decoder keel_ogre_decoder = {".mesh", "ogre", decode, recognizes};
