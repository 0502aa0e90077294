#include "banner.h"

#include "asset/model.h"
#include "base/memory.h"

static const struct {
    float positions[9], normals[9], uvs[6], second_uvs[6], tangents[12], deltas[9];
    uint8_t joints[12], colors[12];
    uint16_t indices[4];
    float weights[12], times[2], steps[6], spline[18], morphing[2];
} data = {
    .positions = {0, 0, 0, 1, 0, 0, 0, 1, 0},
    .normals = {0, 0, 1, 0, 0, 1, 0, 0, 1},
    .uvs = {0, 0, 1, 0, 0, 0.25F},
    .second_uvs = {0, 0, 0, 0, 0.5F, 0.75F},
    .tangents = {1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, -1},
    .deltas = {0, 0, 0, 0, 0, 0, 0, 2, 0},
    .joints = {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},
    .colors = {0, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255},
    .indices = {2, 0, 1}, /* So that optimising moves the tip, vertex 2, to the front. */
    .weights = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    .times = {0, 2},
    .steps = {0, 0, 0, 0, 0, 3},
    .spline = {0, 0, 0, 1, 1, 1, 4, 0, 0, 0, 5, 0, 2, 2, 2, 0, 0, 0},
    .morphing = {0.25F, 1},
};

static const char document[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1]}],"
    "'extensionsUsed': ['KHR_texture_transform', 'KHR_materials_emissive_strength'],"
    "'extensionsRequired': ['KHR_texture_transform'],"
    "'nodes': [{'name': 'cloth', 'mesh': 0, 'skin': 0}, {'name': 'pole', 'children': [2]},"
    " {'name': 'tip', 'translation': [0, 0, 1]}], 'skins': [{'joints': [1, 2]}],"
    "'meshes': [{'weights': [0.5], 'extras': {'targetNames': ['stretch']}, 'primitives': [{"
    " 'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3, 'TANGENT': 4,"
    " 'JOINTS_0': 6, 'COLOR_0': 7, 'WEIGHTS_0': 9}, 'indices': 8, 'material': 0,"
    " 'targets': [{'POSITION': 5}]}]}],"
    "'materials': [{'name': 'silk', 'emissiveFactor': [1, 0, 0],"
    " 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 3}},"
    " 'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 4},"
    "  'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
    "   {'offset': [0.25, 0.5], 'scale': [2, 3], 'rotation': 1.5}}}},"
    " 'normalTexture': {'index': 1, 'scale': 0.5}, 'emissiveTexture': {'index': 3},"
    " 'occlusionTexture': {'index': 2, 'texCoord': 1, 'strength': 0.25}}],"
    "'textures': [{'source': 0}, {'source': 1}, {'source': 2}, {'source': 3}, {'source': 4}],"
    "'images': [{'uri': '0.png'}, {'uri': '1.png'}, {'uri': '2.png'}, {'uri': '3.png'},"
    " {'uri': '4.png'}],"
    "'animations': [{'name': 'wave', 'channels': ["
    " {'sampler': 0, 'target': {'node': 2, 'path': 'translation'}},"
    " {'sampler': 1, 'target': {'node': 2, 'path': 'scale'}},"
    " {'sampler': 2, 'target': {'node': 0, 'path': 'weights'}}], 'samplers': ["
    " {'input': 10, 'output': 11, 'interpolation': 'STEP'},"
    " {'input': 10, 'output': 12, 'interpolation': 'CUBICSPLINE'}, {'input': 10, 'output': 13}]}],"
    "'buffers': [{'uri': 'banner.bin', 'byteLength': 396}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 396}], 'accessors': [";

void banner_write(const project *in) {
    enum { BYTE = 5121, SHORT = 5123, FLOAT = 5126 };
    static const struct {
        const char *type;
        int component, count, size;
    } accessors[] = {
        {"VEC3", FLOAT, 3, 36}, {"VEC3", FLOAT, 3, 36},  {"VEC2", FLOAT, 3, 24},
        {"VEC2", FLOAT, 3, 24}, {"VEC4", FLOAT, 3, 48},  {"VEC3", FLOAT, 3, 36},
        {"VEC4", BYTE, 3, 12},  {"VEC4", BYTE, 3, 12},   {"SCALAR", SHORT, 3, 8},
        {"VEC4", FLOAT, 3, 48}, {"SCALAR", FLOAT, 2, 8}, {"VEC3", FLOAT, 2, 24},
        {"VEC3", FLOAT, 6, 72}, {"SCALAR", FLOAT, 2, 8},
    };
    const char *text = document;
    int offset = 0;
    for (size_t i = 0; i < KEEL_COUNT(accessors); offset += accessors[i++].size)
        text = test_format("%s%s{'bufferView': 0, 'byteOffset': %d, 'componentType': %d, 'count': "
                           "%d, 'type': '%s'}",
                           text, i ? "," : "", offset, accessors[i].component, accessors[i].count,
                           accessors[i].type);
    assert_int_equal(offset, sizeof data);
    test_write(in->folder, "banner.gltf", test_json_text(test_format("%s]}", text)));
    test_write_bytes(in->folder, "banner.bin", &data, sizeof data);
    for (int i = 0; i < KEEL_MAPS_PER_MATERIAL; i++)
        project_write_png(in, test_format("%d.png", i), (uint8_t)(10 + i));
}

static void assert_material(const keel_model_material *silk) {
    assert_string_equal(silk->name, "silk");
    const keel_image *images[] = {silk->surface.texture.image, silk->normal_map.sampler.image,
                                  silk->occlusion_map.sampler.image,
                                  silk->emissive_map.sampler.image,
                                  silk->metallic_roughness_map.sampler.image};
    for (size_t i = 0; i < KEEL_COUNT(images); i++) {
        require(images[i]);
        assert_int_equal(images[i]->pixels[0], 10 + i);
    }
    keel_uv_mapping uv = silk->surface.texture_uv;
    assert_true(uv.transformed && !silk->normal_map.uv.transformed);
    assert_memory_equal(&uv.transform, ((float[]){0.25F, 0.5F, 2, 3, 1.5F}), sizeof uv.transform);
    assert_true(uv.set == 0 && silk->occlusion_map.uv.set == 1);
    assert_near(silk->normal_scale, 0.5, 0);
    assert_near(silk->occlusion_strength, 0.25, 0);
    assert_near(silk->emissive_strength, 3, 0);
    assert_near(silk->emissive.r, 1, 1e-6);
    assert_near(silk->emissive.g, 0, 0);
}

/* `count` floats at the start of `span`. */
static void assert_floats(const keel_block *block, keel_span span, const float *want,
                          size_t count) {
    require(span.count > 0);
    const float *got = keel_block_at(block, span);
    for (size_t i = 0; i < count; i++) assert_near(got[i], want[i], 1e-6);
}

#define assert_starts(block, span, ...)                \
    assert_floats(block, span, (float[]){__VA_ARGS__}, \
                  sizeof((float[]){__VA_ARGS__}) / sizeof(float))

static void assert_tip(const keel_block *block) {
    const keel_block_mesh *mesh = keel_block_at(block, block->meshes);
    assert_starts(block, mesh->vertices, 0, 1, 0, 0, 0, 1, 0, 0.25F);
    assert_starts(block, mesh->second_uvs, 0.5F, 0.75F);
    assert_starts(block, mesh->tangents, 0, 1, 0, -1);
    assert_memory_equal(keel_block_at(block, mesh->colors), "\xFF\0\0\xFF", 4);
    assert_int_equal(mesh->morphs.count, 1);
    const keel_block_morph *morph = keel_block_at(block, mesh->morphs);
    assert_string_equal(keel_block_at(block, morph->name), "stretch");
    assert_near(morph->weight, 0.5, 0);
    assert_starts(block, morph->deltas, 0, 2, 0);
}

static void assert_tracks(const keel_block *block) {
    const keel_block_clip *wave = keel_block_at(block, block->clips);
    const keel_block_node *nodes = keel_block_at(block, block->nodes);
    assert_int_equal(wave->tracks.count, 2);
    const keel_block_track *tip = keel_block_at(block, wave->tracks), *cloth = tip + 1;
    assert_string_equal(keel_block_at(block, nodes[tip->node].name), "tip");
    assert_int_equal(tip->position_curve.interpolation, KEEL_INTERPOLATION_STEP);
    assert_starts(block, tip->positions, 0, 0, 0, 0, 0, 2, 0, 0, 3);
    assert_int_equal(tip->scale_curve.interpolation, KEEL_INTERPOLATION_CUBIC);
    assert_starts(block, tip->scales, 0, 1, 1, 1, 0, 2, 2, 2, 2);
    assert_starts(block, tip->scale_curve.slopes, 0, 0, 0, 0, 4, 0, 0, 0, 0, 5, 0);
    assert_int_equal(tip->rotations.count, 0);
    assert_int_equal(cloth->node,
                     ((const keel_block_part *)keel_block_at(block, block->parts))->node);
    assert_int_equal(cloth->weight_curve.interpolation, KEEL_INTERPOLATION_LINEAR);
    assert_starts(block, cloth->weight_times, 0, 2);
    assert_starts(block, cloth->weights, 0.25F, 1);
}

void assert_is_banner(const keel_model *model) {
    require(model->part_count == 1 && model->clip_count == 1);
    assert_int_equal(model->bone_count, 2);
    assert_string_equal(model->clips[0].name, "wave");
    assert_near(model->clips[0].length, 2, 0);
    /* The morph target lifts the tip by 1, and its joint brings it forward by 1. */
    assert_bounds(model, (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 1});
    assert_material(model->parts[0].material);
    assert_tip(keel_model_block(model));
    assert_tracks(keel_model_block(model));
}
