#include "asset/decoder.h"
#include "support/test.h"

/* A skinned, textured and animated triangle: something in every table. */
static keel_bytes *full_block(void) {
    static const keel_vertex vertices[3] = {
        {.position.x = 1}, {.position.y = 1}, {.position.z = 1}};
    static const keel_block_influence influences[3] = {{.weights = {1}}, {.weights = {1}}};
    keel_builder out = {0};
    keel_span name = keel_builder_text(&out, "name");
    keel_span keys = keel_builder_store(&out, (keel_block_key[]){{.time = 0}, {.time = 1}}, 2,
                                        sizeof(keel_block_key));
    keel_block_mesh mesh = {0};
    mesh.vertices = keel_builder_store(&out, vertices, 3, sizeof *vertices);
    mesh.indices = keel_builder_store(&out, (uint32_t[]){0, 1, 2}, 3, sizeof(uint32_t));
    mesh.colors = keel_builder_store(&out, (uint32_t[3]){0}, 3, 4);
    mesh.influences = keel_builder_store(&out, influences, 3, sizeof *influences);
    mesh.joints = keel_builder_store(&out, &(keel_block_joint){1, KEEL_IDENTITY_AFFINE}, 1,
                                     sizeof(keel_block_joint));
    static const float zeros[3 * 6] = {0};
    keel_block_morph morph = {name, 0.5F,
                              keel_builder_store(&out, zeros, 3, sizeof(keel_block_delta))};
    mesh.morphs = keel_builder_store(&out, &morph, 1, sizeof morph);
    mesh.second_uvs = keel_builder_store(&out, zeros, 3, sizeof(keel_vec2));
    mesh.tangents = keel_builder_store(&out, zeros, 3, sizeof(keel_vec4));
    keel_span two = keel_builder_store(&out, zeros, 2, sizeof(float));
    keel_block_track track = {.node = 1,
                              .positions = keys,
                              .rotations = keys,
                              .scales = keys,
                              .weight_times = two,
                              .weights = two,
                              .scale_curve = {KEEL_INTERPOLATION_CUBIC,
                                              keel_builder_store(&out, zeros, 16, sizeof(float))}};
    KEEL_PUSH(out.clips,
              (keel_block_clip){name, 1, keel_builder_store(&out, &track, 1, sizeof track)});
    KEEL_PUSH(out.nodes, (keel_block_node){name, KEEL_BLOCK_NONE, KEEL_IDENTITY_AFFINE});
    KEEL_PUSH(out.nodes, (keel_block_node){name, 0, KEEL_IDENTITY_AFFINE});
    KEEL_PUSH(out.meshes, mesh);
    KEEL_PUSH(out.images, (keel_block_image){name, name});
    KEEL_PUSH(out.materials, keel_builder_plain_material(&out, "plain"));
    out.materials.items[0].texture.image = 0;
    KEEL_PUSH(out.parts, (keel_block_part){0});
    return keel_builder_finish(&out);
}

static keel_bytes *use_in_place(keel_decoding *decoding) { return keel_retain(decoding->file); }

/* Whether the bytes load as a model; if so, all that it points at is read. */
static bool loads(const char *folder, const void *bytes, size_t size) {
    test_write_bytes(folder, "a.block", bytes, size);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_assets_add_decoder(assets, &(keel_decoder){".block", "block", use_in_place, NULL});
    const keel_model *model = keel_assets_model(assets, "a.block", (keel_location){0}, NULL);
    keel_assets_destroy(assets);
    keel_release(vfs);
    for (size_t p = 0; model && p < model->part_count; p++) {
        const keel_mesh *mesh = model->parts[p].mesh;
        assert_true(strlen(model->parts[p].material->name) < size);
        for (uint32_t i = 0; i < mesh->index_count; i++)
            assert_in_range(mesh->indices[i], 0, mesh->vertex_count - 1);
    }
    bool loaded = model != NULL;
    keel_release(model);
    return loaded;
}

TEST(a_block_written_to_a_file_is_a_model_and_no_part_of_one_is) {
    const char *folder = test_folder();
    keel_bytes *block = full_block();
    assert_true(loads(folder, block->data, block->size));
    for (size_t size = 0; size < block->size; size += 7)
        assert_false(loads(folder, block->data, size));
    keel_release(block);
}

TEST(no_field_of_a_block_is_trusted) {
    const char *folder = test_folder();
    keel_bytes *block = full_block();
    uint32_t *words = (uint32_t *)block->data;
    for (size_t i = 0; i < block->size / sizeof *words; i++) {
        uint32_t kept = words[i];
        const uint32_t wrong[] = {kept + 1, kept + 4, 0, (uint32_t)block->size - 4, UINT32_MAX - 3};
        for (size_t w = 0; w < KEEL_COUNT(wrong); w++) {
            words[i] = wrong[w];
            bool loaded = loads(folder, words, block->size);
            /* The last is both a huge index and a NaN, so no field of the header can hold it. */
            if (w == 4 && i < sizeof(keel_block) / sizeof *words) assert_false(loaded);
        }
        words[i] = kept;
    }
    keel_release(block);
}
