/* Writing a v1.100 .mesh. It has no nodes, so each part becomes a submesh in the model's space. */
#include "asset/ogre/write.h"

#include "asset/model.h"
#include "asset/ogre/ogre.h"
#include "asset/srgb.h"
#include "base/diag.h"
#include "vfs/bytes.h"
#include "vfs/changes.h"
#include "vfs/path.h"
#include "vfs/replace.h"

static void put_indices(keel_text *out, const keel_mesh *mesh, bool mirrored) {
    bool wide = mesh->vertex_count > UINT16_MAX;
    keel_ogre_put_u32(out, mesh->index_count);
    keel_ogre_put_bool(out, wide);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t index = mesh->indices[mirrored ? i - i % 3 + (2 - i % 3) : i];
        keel_text_add_bytes(out, &index, wide ? 4 : 2);
    }
}

static void put_declaration(keel_text *out, bool colored) {
    static const struct {
        uint16_t buffer, type, meaning, offset, set;
    } elements[] = {
        {0, OGRE_FLOAT3, OGRE_POSITION, offsetof(keel_vertex, position), 0},
        {0, OGRE_FLOAT3, OGRE_NORMAL, offsetof(keel_vertex, normal), 0},
        {0, OGRE_FLOAT2, OGRE_UV, offsetof(keel_vertex, uv), 0},
        {0, OGRE_ABGR, OGRE_COLOR, sizeof(keel_vertex), 0},
    };
    size_t declaration = keel_ogre_begin(out, OGRE_DECLARATION);
    for (size_t i = 0; i < KEEL_COUNT(elements) - !colored; i++) {
        size_t chunk = keel_ogre_begin(out, OGRE_ELEMENT);
        keel_text_add_bytes(out, &elements[i], sizeof elements[i]);
        keel_ogre_end(out, chunk);
    }
    keel_ogre_end(out, declaration);
}

/* OGRE takes a colour from the vertex or from the material, so this is their product. */
static void put_color(keel_text *out, const keel_model_part *part, size_t vertex) {
    keel_color color = part->material->color;
    float tint[4] = {keel_srgb_decode(color.r), keel_srgb_decode(color.g),
                     keel_srgb_decode(color.b), keel_saturate(color.a)};
    uint8_t bytes[4];
    for (size_t k = 0; k < 4; k++) {
        float linear =
            tint[k] * (part->mesh->colors ? (float)part->mesh->colors[4 * vertex + k] / 255 : 1);
        bytes[k] = (uint8_t)lroundf(255 * (k < 3 ? keel_srgb_encode(linear) : linear));
    }
    keel_text_add_bytes(out, bytes, sizeof bytes);
}

static void put_geometry(keel_text *out, const keel_model_part *part, mat4 place, bool colored) {
    size_t geometry = keel_ogre_begin(out, OGRE_GEOMETRY);
    keel_ogre_put_u32(out, part->mesh->vertex_count);
    put_declaration(out, colored);
    size_t buffer = keel_ogre_begin(out, OGRE_BUFFER);
    keel_ogre_put_u16(out, 0);
    keel_ogre_put_u16(out, (uint32_t)sizeof(keel_vertex) + (colored ? 4 : 0));
    size_t data = keel_ogre_begin(out, OGRE_BUFFER_DATA);
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    if (isnormal(glm_mat4_det(place))) glm_mat4_inv(place, turn);
    glm_mat4_transpose(turn);
    for (uint32_t i = 0; i < part->mesh->vertex_count; i++) {
        keel_vertex v = part->mesh->vertices[i];
        float moved[8] = {[6] = v.uv.x, v.uv.y};
        glm_mat4_mulv3(place, (vec3){v.position.x, v.position.y, v.position.z}, 1, moved);
        glm_mat4_mulv3(turn, (vec3){v.normal.x, v.normal.y, v.normal.z}, 0, moved + 3);
        glm_vec3_normalize(moved + 3);
        keel_ogre_put_floats(out, moved, KEEL_COUNT(moved));
        if (colored) put_color(out, part, i);
    }
    keel_ogre_end(out, data);
    keel_ogre_end(out, buffer);
    keel_ogre_end(out, geometry);
}

static void put_weight(keel_text *out, uint32_t vertex, uint32_t bone, float weight) {
    size_t chunk = keel_ogre_begin(out, OGRE_WEIGHT);
    keel_ogre_put_u32(out, vertex);
    keel_ogre_put_u16(out, bone);
    keel_ogre_put_floats(out, &weight, 1);
    keel_ogre_end(out, chunk);
}

static void put_weights(const keel_ogre_export *job, const keel_block_part *part, keel_text *out) {
    const keel_block_mesh *mesh =
        (const keel_block_mesh *)keel_block_at(job->block, job->block->meshes) + part->mesh;
    const keel_block_joint *joints = keel_block_at(job->block, mesh->joints);
    const keel_block_influence *influences = keel_block_at(job->block, mesh->influences);
    uint32_t carrier = job->bone_of[part->node];
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        size_t before = out->size;
        for (int k = 0; mesh->joints.count && k < KEEL_JOINTS_PER_VERTEX; k++)
            if (influences[i].weights[k] > 0)
                put_weight(out, i, job->bone_of[joints[influences[i].joints[k]].node],
                           influences[i].weights[k]);
        if (out->size == before && carrier != KEEL_BLOCK_NONE) put_weight(out, i, carrier, 1);
    }
}

static void put_submesh(const keel_ogre_export *job, const keel_model_part *part,
                        const keel_block_part *stored, keel_text *out) {
    mat4 place;
    keel_ogre_matrix(&part->transform, place);
    size_t chunk = keel_ogre_begin(out, OGRE_SUBMESH);
    keel_ogre_put_string(out, job->materials[stored->material]);
    keel_ogre_put_bool(out, false); /* It shares no vertices. */
    put_indices(out, part->mesh, glm_mat4_det(place) < 0);
    put_geometry(out, part, place, job->colored[stored->material]);
    size_t operation = keel_ogre_begin(out, OGRE_OPERATION);
    keel_ogre_put_u16(out, OGRE_TRIANGLE_LIST);
    keel_ogre_end(out, operation);
    if (job->bone_count) put_weights(job, stored, out);
    keel_ogre_end(out, chunk);
}

static void put_bounds(keel_text *out, keel_bounds box) {
    vec3 min = {box.min.x, box.min.y, box.min.z}, max = {box.max.x, box.max.y, box.max.z}, reach;
    for (int i = 0; i < 3; i++) reach[i] = fmaxf(-min[i], max[i]);
    size_t chunk = keel_ogre_begin(out, OGRE_BOUNDS);
    keel_ogre_put_floats(out, min, 3);
    keel_ogre_put_floats(out, max, 3);
    keel_ogre_put_floats(out, &(float){glm_vec3_norm(reach)}, 1);
    keel_ogre_end(out, chunk);
}

static void put_mesh(keel_ogre_export *job, const keel_model *model, keel_text *out) {
    keel_ogre_put_u16(out, OGRE_HEADER);
    keel_ogre_put_string(out, "[MeshSerializer_v1.100]");
    size_t mesh = keel_ogre_begin(out, OGRE_MESH);
    keel_ogre_put_bool(out, job->bone_count > 0);
    const keel_block_part *stored = keel_block_at(job->block, job->block->parts);
    for (size_t i = 0; i < model->part_count && keel_ogre_has_room(out); i++)
        put_submesh(job, &model->parts[i], &stored[i], out);
    if (job->bone_count) {
        size_t link = keel_ogre_begin(out, OGRE_SKELETON_NAME);
        keel_ogre_put_string(out, keel_arena_format(&job->arena, "%s.skeleton", job->name));
        keel_ogre_end(out, link);
    }
    put_bounds(out, model->bounds);
    if (keel_ogre_count_poses(job->block)) keel_ogre_write_morphs(job, model, out);
    keel_ogre_end(out, mesh);
}

static void add_companion(keel_ogre_export *job,
                          void (*write)(const keel_ogre_export *, keel_text *), const char *path,
                          keel_changes *changes) {
    keel_text file = {0};
    write(job, &file);
    keel_changes_write(changes, path, keel_text_get(&file), file.size, 0);
    keel_text_free(&file);
}

/* The mesh comes last, so that it never names a file that is not there yet. */
static bool save(keel_ogre_export *job, const keel_text *mesh, const char *out, keel_diag *diag) {
    keel_arena *arena = &job->arena;
    if (!keel_file_can_replace(out, diag)) return false;
    keel_changes changes;
    keel_changes_begin(&changes, keel_arena_format(arena, "%.*s.", (int)(job->name - out), out),
                       diag);
    const keel_block_image *images = keel_block_at(job->block, job->block->images);
    for (uint32_t i = 0; i < job->block->images.count; i++) {
        if (!job->images[i]) continue;
        const char *path =
            keel_arena_format(arena, "%s%s", out, job->images[i] + strlen(job->name));
        keel_changes_write(&changes, path, keel_block_at(job->block, images[i].encoded),
                           images[i].encoded.count, 0);
    }
    add_companion(job, keel_ogre_write_script, keel_arena_format(arena, "%s.material", out),
                  &changes);
    if (job->bone_count)
        add_companion(job, keel_ogre_write_skeleton, keel_arena_format(arena, "%s.skeleton", out),
                      &changes);
    keel_changes_write(&changes, out, mesh->bytes, mesh->size, 0);
    return keel_changes_end(&changes);
}

bool keel_ogre_write(const keel_bytes *baked, const char *out, keel_diag *diag) {
    keel_ogre_export job = {.block = baked->data, .name = keel_file_path_name(out)};
    if (!keel_ogre_choose_bones(&job))
        keel_report(diag, KEEL_WARNING, KEEL_IN_FILE(out),
                    "written without a skeleton: OGRE loads at most %d bones",
                    KEEL_OGRE_MAX_WRITTEN_BONES);
    keel_ogre_name_materials(&job);
    keel_ogre_name_clips(&job);
    keel_model *model = keel_model_create(
        baked, keel_arena_alloc(&job.arena, job.block->images.count, sizeof(keel_image *)), "ogre");
    keel_text file = {0};
    put_mesh(&job, model, &file);

    bool saved = false;
    if (!keel_ogre_has_room(&file) || model->part_count > KEEL_OGRE_MAX_SUBMESHES ||
        keel_ogre_count_poses(job.block) > KEEL_OGRE_MAX_WRITTEN_POSES) {
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(out),
                    "it would be over the limit of 1 GiB, of %d submeshes or of %d poses",
                    KEEL_OGRE_MAX_SUBMESHES, KEEL_OGRE_MAX_WRITTEN_POSES);
    } else {
        saved = save(&job, &file, out, diag);
    }
    keel_text_free(&file);
    keel_release(model);
    keel_arena_free(&job.arena);
    return saved;
}
