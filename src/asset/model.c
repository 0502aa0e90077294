#include "asset/model.h"

#include "asset/pose.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct model_view {
    keel_model model;
    const keel_bytes *bytes;
    const keel_block *block;
    const keel_mesh **unposed; /* For each of the block's meshes; NULL if it is rigid. */
    bool overflowed;           /* Bounds would not show it, since they pass over a NaN. */
    keel_arena arena;
} model_view;

typedef struct mesh_view {
    keel_mesh mesh;
    keel_affine skin_to_model;
} mesh_view;

static void finish(void *object) {
    model_view *view = object;
    for (size_t i = 0; i < view->model.material_count; i++) {
        const keel_model_material *material = &view->model.materials[i];
        keel_release(material->surface.texture.image);
        keel_release(material->normal_map.sampler.image);
        keel_release(material->occlusion_map.sampler.image);
        keel_release(material->emissive_map.sampler.image);
        keel_release(material->metallic_roughness_map.sampler.image);
    }
    keel_arena_free(&view->arena);
    keel_release(view->bytes);
}

static keel_sampler view_sampler(const keel_block_sampler *stored,
                                 const keel_image *const *images) {
    return (keel_sampler){
        .image = stored->image == KEEL_BLOCK_NONE ? NULL : keel_retain(images[stored->image]),
        .filter = (keel_filter)stored->filter,
        .wrap_u = (keel_wrap)stored->wrap_u,
        .wrap_v = (keel_wrap)stored->wrap_v,
    };
}

/* Magenta and black checks stand in for a picture that could not be loaded. As normals or roughness
 * they would only mislead, so those maps are left out. */
static keel_sampler view_picture(const keel_block_sampler *stored,
                                 const keel_image *const *images) {
    enum { SIDE = 8 };
    if (stored->image == KEEL_BLOCK_NONE || images[stored->image])
        return view_sampler(stored, images);
    uint8_t pixels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t level = (i / SIDE + i) % 2 ? 0 : UINT8_MAX;
        memcpy(pixels[i], (uint8_t[]){level, 0, level, UINT8_MAX}, sizeof pixels[i]);
    }
    return (keel_sampler){.image = keel_image_create(SIDE, SIDE, (const uint8_t *)pixels),
                          .filter = KEEL_FILTER_NEAREST};
}

static keel_uv_mapping view_uv(const keel_block_sampler *stored) {
    return (keel_uv_mapping){(uint8_t)stored->uv_set, stored->transformed != 0, stored->transform};
}

static keel_material_map view_map(const keel_block_sampler *stored,
                                  const keel_image *const *images) {
    return (keel_material_map){view_sampler(stored, images), view_uv(stored)};
}

static void view_materials(model_view *view, const keel_image *const *images) {
    const keel_block *block = view->block;
    const keel_block_material *stored = keel_block_at(block, block->materials);
    keel_model_material *materials =
        keel_arena_alloc(&view->arena, block->materials.count, sizeof *materials);
    for (uint32_t i = 0; i < block->materials.count; i++)
        materials[i] = (keel_model_material){
            .name = keel_block_at(block, stored[i].name),
            .surface = {.texture = view_picture(&stored[i].texture, images),
                        .shading = (keel_shading)stored[i].shading,
                        .alpha = (keel_alpha)stored[i].alpha,
                        .alpha_cutoff = stored[i].alpha_cutoff,
                        .double_sided = stored[i].double_sided != 0,
                        .texture_uv = view_uv(&stored[i].texture)},
            .color = stored[i].color,
            .roughness = stored[i].roughness,
            .metallic = stored[i].metallic,
            .normal_map = view_map(&stored[i].normal_map, images),
            .occlusion_map = view_map(&stored[i].occlusion_map, images),
            .emissive_map = {view_picture(&stored[i].emissive_map, images),
                             view_uv(&stored[i].emissive_map)},
            .metallic_roughness_map = view_map(&stored[i].metallic_roughness_map, images),
            .normal_scale = stored[i].normal_scale,
            .occlusion_strength = stored[i].occlusion_strength,
            .emissive_strength = stored[i].emissive_strength,
            .emissive = stored[i].emissive,
        };
    view->model.materials = materials;
    view->model.material_count = block->materials.count;
}

/* A rigid mesh is used where it lies in the block. A skinned or morphed one gets a posed copy. */
static mesh_view view_mesh(model_view *view, const keel_block_mesh *stored,
                           const keel_affine *worlds, uint32_t node) {
    const keel_block *block = view->block;
    mesh_view made = {
        .mesh = {
            .vertices = keel_block_at(block, stored->vertices),
            .colors = stored->colors.count ? keel_block_at(block, stored->colors) : NULL,
            .indices = keel_block_at(block, stored->indices),
            .vertex_count = stored->vertices.count,
            .index_count = stored->indices.count,
            .second_uvs =
                stored->second_uvs.count ? keel_block_at(block, stored->second_uvs) : NULL,
            .tangents = stored->tangents.count ? keel_block_at(block, stored->tangents) : NULL,
        }};
    if (stored->joints.count > 0 || stored->morphs.count > 0) {
        keel_vertex *posed = keel_arena_alloc(&view->arena, stored->vertices.count, sizeof *posed);
        if (stored->joints.count > 0)
            made.skin_to_model = keel_pose_skin(block, stored, worlds, node, posed);
        else
            keel_pose_morphs(block, stored, posed);
        made.mesh.vertices = posed;
        view->overflowed |= !keel_all_finite(posed, stored->vertices.count * sizeof *posed);
    }
    made.mesh.bounds = keel_bounds_of_vertices(made.mesh.vertices, made.mesh.vertex_count);
    return made;
}

static void view_parts(model_view *view) {
    const keel_block *block = view->block;
    const keel_block_part *stored = keel_block_at(block, block->parts);
    const keel_block_mesh *stored_meshes = keel_block_at(block, block->meshes);
    mesh_view *meshes = keel_arena_alloc(&view->arena, block->meshes.count, sizeof *meshes);
    keel_model_part *parts = keel_arena_alloc(&view->arena, block->parts.count, sizeof *parts);
    keel_affine *worlds = keel_pose_nodes(block);
    for (uint32_t i = 0; i < block->parts.count; i++) {
        const keel_block_mesh *source = &stored_meshes[stored[i].mesh];
        mesh_view *mesh = &meshes[stored[i].mesh];
        if (!mesh->mesh.vertices) *mesh = view_mesh(view, source, worlds, stored[i].node);
        parts[i] = (keel_model_part){
            .mesh = &mesh->mesh,
            .material = &view->model.materials[stored[i].material],
            .transform = source->joints.count > 0 ? mesh->skin_to_model : worlds[stored[i].node],
        };
        view->overflowed |= !keel_all_finite(&parts[i].transform, sizeof parts[i].transform);
    }
    free(worlds);
    view->model.parts = parts;
    view->model.part_count = block->parts.count;
    view->model.bounds = keel_bounds_of_parts(parts, block->parts.count);
}

static const keel_deformer *view_deformer(model_view *view, const keel_block_mesh *stored) {
    const keel_block *block = view->block;
    const keel_block_morph *targets = keel_block_at(block, stored->morphs);
    keel_morph *morphs = keel_arena_alloc(&view->arena, stored->morphs.count, sizeof *morphs);
    for (uint32_t i = 0; i < stored->morphs.count; i++)
        morphs[i] = (keel_morph){keel_block_at(block, targets[i].name), targets[i].weight,
                                 keel_block_at(block, targets[i].deltas)};
    keel_deformer deformer = {keel_block_at(block, stored->influences), morphs,
                              stored->joints.count, stored->morphs.count};
    return keel_arena_copy(&view->arena, &deformer, sizeof deformer);
}

/* They keep the bounds of their rest poses. */
static void view_unposed(model_view *view) {
    const keel_block *block = view->block;
    const keel_block_part *parts = keel_block_at(block, block->parts);
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    view->unposed = keel_arena_alloc(&view->arena, block->meshes.count, sizeof(keel_mesh *));
    for (uint32_t i = 0; i < block->parts.count; i++) {
        const keel_block_mesh *stored = &meshes[parts[i].mesh];
        if (view->unposed[parts[i].mesh] || !(stored->joints.count || stored->morphs.count))
            continue;
        keel_mesh mesh = *view->model.parts[i].mesh;
        mesh.vertices = keel_block_at(block, stored->vertices);
        mesh.deformer = view_deformer(view, stored);
        view->unposed[parts[i].mesh] = keel_arena_copy(&view->arena, &mesh, sizeof mesh);
    }
}

const keel_mesh *keel_model_unposed(const keel_model *model, size_t part) {
    const model_view *view = (const model_view *)model;
    const keel_block_part *parts = keel_block_at(view->block, view->block->parts);
    const keel_mesh *unposed = view->unposed[parts[part].mesh];
    return unposed ? unposed : model->parts[part].mesh;
}

static void view_clips(model_view *view) {
    const keel_block *block = view->block;
    const keel_block_clip *stored = keel_block_at(block, block->clips);
    keel_model_clip *clips = keel_arena_alloc(&view->arena, block->clips.count, sizeof *clips);
    for (uint32_t i = 0; i < block->clips.count; i++)
        clips[i] = (keel_model_clip){keel_block_at(block, stored[i].name), stored[i].length};
    view->model.clips = clips;
    view->model.clip_count = block->clips.count;
}

/* A node that is a joint of several meshes is one bone. */
static size_t count_bones(const keel_block *block) {
    const keel_block_mesh *meshes = keel_block_at(block, block->meshes);
    bool *is_bone = keel_alloc(block->nodes.count, sizeof *is_bone);
    size_t count = 0;
    for (uint32_t m = 0; m < block->meshes.count; m++) {
        const keel_block_joint *joints = keel_block_at(block, meshes[m].joints);
        for (uint32_t j = 0; j < meshes[m].joints.count; j++) {
            count += !is_bone[joints[j].node];
            is_bone[joints[j].node] = true;
        }
    }
    free(is_bone);
    return count;
}

keel_model *keel_model_create(const keel_bytes *bytes, const keel_image *const *images,
                              const char *format) {
    model_view *view = keel_counted_create(sizeof *view, finish);
    view->bytes = keel_retain(bytes);
    view->block = bytes->data;
    view->model.format = keel_arena_text(&view->arena, format);
    view->model.bone_count = count_bones(view->block);
    view_materials(view, images);
    view_parts(view);
    view_unposed(view);
    view_clips(view);
    return &view->model;
}

bool keel_model_is_finite(const keel_model *model) {
    keel_vec3 min = model->bounds.min, max = model->bounds.max;
    keel_vec3 size = {max.x - min.x, max.y - min.y, max.z - min.z};
    return !((const model_view *)model)->overflowed && keel_all_finite(&size, sizeof size);
}

const keel_block *keel_model_block(const keel_model *model) {
    return ((const model_view *)model)->block;
}
