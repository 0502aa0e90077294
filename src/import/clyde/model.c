/* A model's nodes, parts and materials. */
#include "import/clyde/model.h"

#include "vfs/path.h"

static void read_floats(const keel_clyde_value *numbers, float *out, size_t count) {
    if (keel_clyde_cells(numbers) != count) return;
    for (size_t i = 0; i < count; i++) out[i] = (float)keel_clyde_cell_at(numbers, i);
}

void keel_clyde_matrix(const keel_clyde_value *transform, mat4 matrix) {
    const keel_clyde_value *rows = keel_clyde_get(transform, "matrix");
    if (keel_clyde_cells(rows) == 16) {
        for (size_t i = 0; i < 16; i++) matrix[i % 4][i / 4] = (float)keel_clyde_cell_at(rows, i);
        return;
    }
    versor rotation = {0, 0, 0, 1};
    read_floats(keel_clyde_get(transform, "rotation"), rotation, 4);
    glm_quat_normalize(rotation);
    glm_quat_mat4(rotation, matrix);
    glm_scale_uni(matrix, (float)keel_clyde_get_number(transform, "scale", 1));
    read_floats(keel_clyde_get(transform, "translation"), matrix[3], 3);
}

static keel_affine affine_of(mat4 matrix) {
    keel_affine affine;
    for (int i = 0; i < 12; i++) affine.rows[i / 4][i % 4] = matrix[i % 4][i / 4];
    return affine;
}

/* The root is not recorded. It is a folder above the model, unless the model's own folder was
 * taken out of it, and then the path's first folders no longer apply. */
const char *keel_clyde_locate(keel_clyde_model *model, const char *resource) {
    keel_decoding *decoding = model->decoding;
    const char *path = resource;
    for (const char *above = decoding->path; above; above = strchr(above + 1, '/')) {
        if (keel_decoding_finds(decoding, path)) return path;
        path = keel_arena_format(&model->file.arena, "../%s", path);
    }
    for (const char *rest = strchr(resource, '/'); rest; rest = strchr(rest + 1, '/'))
        if (keel_decoding_finds(decoding, rest + 1)) return rest + 1;
    return keel_file_path_name(resource);
}

const char *keel_clyde_material_name(keel_arena *arena, const keel_clyde_value *mesh) {
    const char *texture = keel_clyde_get_text(mesh, "texture", "");
    const char *tag = keel_clyde_get_text(mesh, "tag", "default");
    if (!*texture) return tag;
    return keel_same(tag, "default") ? texture : keel_arena_format(arena, "%s:%s", texture, tag);
}

/* By Clyde's custom, a material's `Texture` is a reference whose `File` is the image. */
static const char *image_of(const keel_clyde_value *material) {
    const keel_clyde_value *arguments = keel_clyde_get(material, "arguments");
    const keel_clyde_value *texture = keel_clyde_get(arguments, "Texture");
    if (texture) arguments = keel_clyde_get(texture, "arguments");
    return keel_clyde_get_text(arguments, "File", "");
}

static uint32_t add_material(keel_clyde_model *model, const char *name,
                             const keel_clyde_value *mapping) {
    keel_builder *builder = &model->builder;
    const keel_clyde_value *reference = keel_clyde_get(mapping, "material");
    const char *image = image_of(reference), *base = keel_clyde_get_text(reference, "name", "");
    keel_block_material material = keel_builder_plain_material(builder, name);
    if (strstr(base, "/Masked")) material.alpha = KEEL_ALPHA_MASK;
    if (strstr(base, "/Translucent")) material.alpha = KEEL_ALPHA_BLEND;
    if (*image && strlen(image) <= KEEL_CLYDE_MAX_NAME) {
        material.texture.image = (uint32_t)builder->images.count;
        keel_span path = keel_builder_text(builder, keel_clyde_locate(model, image));
        KEEL_PUSH(builder->images, (keel_block_image){.name = path});
    }
    KEEL_PUSH(builder->materials, material);
    return (uint32_t)builder->materials.count - 1;
}

typedef struct material_slot {
    const keel_clyde_value *mapping;
    uint32_t index; /* None until a mesh uses it. */
} material_slot;

/* The first mapping of a name wins. */
static material_slot *slot_for(keel_clyde_model *model, const char *name,
                               const keel_clyde_value *mapping) {
    keel_map_entry *entry = keel_map_put_text(&model->materials, name);
    material_slot slot = {mapping, KEEL_BLOCK_NONE};
    if (!entry->value) entry->value = keel_arena_copy(&model->file.arena, &slot, sizeof slot);
    return entry->value;
}

static uint32_t material_of(keel_clyde_model *model, const keel_clyde_value *visible) {
    const char *name = keel_clyde_material_name(&model->file.arena, visible);
    material_slot *slot = slot_for(model, name, NULL);
    if (slot->index == KEEL_BLOCK_NONE) slot->index = add_material(model, name, slot->mapping);
    return slot->index;
}

static void add_part(keel_clyde_model *model, const keel_clyde_value *visible, uint32_t node) {
    const keel_clyde_value *geometry = keel_clyde_get(visible, "geometry");
    if (!geometry || *model->file.fault) return;
    uintptr_t address = (uintptr_t)geometry;
    keel_map_entry *entry = keel_map_put(&model->meshes, &address, sizeof address);
    if (!entry->value) {
        uint32_t index = (uint32_t)model->builder.meshes.count;
        if (!keel_clyde_add_mesh(model, geometry)) index = KEEL_BLOCK_NONE;
        entry->value = keel_arena_copy(&model->file.arena, &index, sizeof index);
    }
    uint32_t mesh = *(uint32_t *)entry->value;
    if (mesh == KEEL_BLOCK_NONE) return;
    keel_block_part part = {node, mesh, material_of(model, visible)};
    KEEL_PUSH(model->builder.parts, part);
}

static void add_mesh_set(keel_clyde_model *model, const keel_clyde_value *set) {
    const keel_clyde_value *visible = keel_clyde_get(set, "visible");
    for (size_t i = 0; i < keel_clyde_length(visible); i++)
        add_part(model, keel_clyde_item(visible, i), 0);
}

static void add_node(keel_clyde_model *model, const keel_clyde_value *node, uint32_t parent,
                     mat4 parent_bind, unsigned depth) {
    if (!node || *model->file.fault) return;
    uintptr_t address = (uintptr_t)node;
    keel_map_entry *visit = keel_map_put(&model->visited, &address, sizeof address);
    if (visit->value || depth > KEEL_CLYDE_MAX_DEPTH) {
        keel_clyde_fail(&model->file, node->offset, "its nodes do not form a tree");
        return;
    }
    visit->value = model;

    mat4 local, bind, inverse;
    keel_clyde_matrix(keel_clyde_get(node, "transform"), local);
    glm_mat4_mul(parent_bind, local, bind);
    glm_mat4_inv(bind, inverse);
    const char *name = keel_clyde_get_text(node, "name", "");
    keel_clyde_node known = {(uint32_t)model->builder.nodes.count, affine_of(inverse)};
    keel_map_put_text(&model->nodes, name)->value =
        keel_arena_copy(&model->file.arena, &known, sizeof known);
    keel_block_node stored = {keel_builder_text(&model->builder, name), parent, affine_of(local)};
    KEEL_PUSH(model->builder.nodes, stored);

    add_part(model, keel_clyde_get(node, "visible"), known.index);
    const keel_clyde_value *children = keel_clyde_get(node, "children");
    for (size_t i = 0; i < keel_clyde_length(children); i++)
        add_node(model, keel_clyde_item(children, i), known.index, bind, depth + 1);
}

static void add_contents(keel_clyde_model *model) {
    const keel_clyde_value *kind = model->implementation, *meshes = keel_clyde_get(kind, "meshes");
    if (keel_clyde_is(kind, "ArticulatedConfig")) {
        mat4 identity = GLM_MAT4_IDENTITY_INIT;
        add_node(model, keel_clyde_get(kind, "root"), 0, identity, 0);
        add_mesh_set(model, keel_clyde_get(kind, "skin"));
        if (!*model->file.fault) keel_clyde_add_clips(model);
    } else if (keel_clyde_is(kind, "StaticSetConfig")) {
        const keel_clyde_value *set =
            keel_clyde_get(meshes, keel_clyde_get_text(kind, "model", ""));
        add_mesh_set(model, set || !keel_clyde_pairs(meshes) ? set : meshes->items[1]);
    } else if (!kind || keel_clyde_is(kind, "StaticConfig")) {
        add_mesh_set(model, meshes);
    } else if (keel_clyde_is(kind, "ModelConfig$Derived")) {
        keel_clyde_fail(&model->file, kind->offset,
                        "it derives from another model; `keel import` makes a config of it");
    } else {
        keel_clyde_fail(&model->file, kind->offset,
                        "it is a %.200s; Keel reads static and articulated models",
                        kind->class_name ? kind->class_name : "model of no class");
    }
}

static void add_model(keel_clyde_model *model) {
    const keel_clyde_value *root = model->file.root;
    if (!keel_clyde_is(root, "ModelConfig")) {
        keel_clyde_fail(&model->file, root ? root->offset : 0, "%s",
                        keel_clyde_is(root, "AnimationConfig")
                            ? "it is an animation; load the model that it moves"
                            : "it holds no model; `keel convert` to .json shows what it holds");
        return;
    }
    model->implementation = keel_clyde_get(root, "implementation");
    const keel_clyde_value *mappings = keel_clyde_get(model->implementation, "materialMappings");
    for (size_t i = 0; i < keel_clyde_length(mappings); i++) {
        const keel_clyde_value *mapping = keel_clyde_item(mappings, i);
        slot_for(model, keel_clyde_material_name(&model->file.arena, mapping), mapping);
    }
    /* Node 0 turns Clyde's Z-up into Y-up. */
    keel_block_node upright = {keel_builder_text(&model->builder, ""),
                               KEEL_BLOCK_NONE,
                               {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}}};
    KEEL_PUSH(model->builder.nodes, upright);
    add_contents(model);
    if (!model->builder.parts.count)
        keel_clyde_fail(&model->file, root->offset, "it has no triangles");
}

keel_bytes *keel_clyde_decode(keel_decoding *decoding) {
    keel_clyde_model model = {.decoding = decoding};
    if (keel_clyde_read(&model.file, decoding->file)) add_model(&model);
    keel_bytes *block = NULL;
    if (*model.file.fault) {
        keel_builder_free(&model.builder);
    } else {
        block = keel_builder_finish(&model.builder);
        const char *fault = block ? keel_block_check(block) : "it is too large";
        if (fault) keel_clyde_fail(&model.file, model.file.root->offset, "%s", fault);
    }
    if (*model.file.fault) {
        keel_decoding_fail(decoding, "%s", model.file.fault);
        keel_release(block);
        block = NULL;
    }
    keel_map_free(&model.nodes);
    keel_map_free(&model.materials);
    keel_map_free(&model.visited);
    keel_map_free(&model.meshes);
    keel_clyde_free(&model.file);
    return block;
}

void keel_clyde_register(keel_assets *assets) {
    keel_decoder decoder = {.extension = ".dat", .format = "clyde", .decode = keel_clyde_decode};
    keel_assets_add_decoder(assets, &decoder);
    decoder.extension = ".xml";
    keel_assets_add_decoder(assets, &decoder);
}
