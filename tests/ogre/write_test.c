#include "fixture.h"

#include "asset/builder.h"
#include "support/command.h"

/* Converts `in` to a.mesh in a new folder. */
static const char *converted(const char *folder, const char *in) {
    const char *out = test_folder();
    assert_status(
        test_keel("convert", test_format("%s/%s", folder, in), test_format("%s/a.mesh", out)), 0);
    return out;
}

static const char *rewritten_fixture(void) {
    const char *folder = test_folder();
    fixture mesh = full_mesh(V1_40, true), skeleton = full_skeleton(false, true);
    save(folder, "old.mesh", &mesh);
    save(folder, "a.skeleton", &skeleton);
    return converted(folder, "old.mesh");
}

static void assert_as_the_fixture(const char *folder) {
    const keel_model *model = load(folder);
    assert_int_equal(model->part_count, 2);
    assert_int_equal(model->bone_count, 2);
    assert_int_equal(model->clip_count, 2);
    assert_at(model->bounds.max, 3, 1, 0);
    assert_int_equal(model->parts[1].material->surface.shading, KEEL_SHADING_UNLIT);
    assert_memory_equal(model->parts[0].mesh->colors, "\xFF\0\0\xFF", 4);
    assert_at(node_position(model, "kick", 0, "knee"), 1, 2, 0);
    assert_at(node_position(model, "kick", 2, "knee"), -1, 0, 0);
    assert_at(morph_offset(model, "kick", 1, 0, 2), 0, 0, 1);
    assert_at(morph_offset(model, "slide", 1, 1, 1), 0, 0, 5);
    keel_release(model);
}

TEST(a_written_mesh_keeps_its_skeleton_poses_and_clips) {
    const char *folder = rewritten_fixture();
    assert_contains(test_read(folder, "a.mesh") + 2, "[MeshSerializer_v1.100]");
    assert_as_the_fixture(folder);
}

TEST(ogres_own_converter_loses_nothing_of_what_is_written) {
    if (test_finish(test_start(TEST_WORDS("sh", "-c", "command -v OgreXMLConverter"), NULL)).status)
        skip();
    const char *folder = rewritten_fixture();
    const char *there_and_back =
        "cd \"$0\" && for file in a.mesh a.mesh.skeleton; do"
        " OgreXMLConverter $file && rm $file && OgreXMLConverter $file.xml || exit; done";
    assert_status(test_finish(test_start(TEST_WORDS("sh", "-c", there_and_back, folder), NULL)), 0);
    assert_contains(test_read(folder, "a.mesh.xml"), "<faces count=\"2\">");
    assert_as_the_fixture(folder);
}

TEST(a_written_mesh_keeps_its_texture_and_colour) {
    const char *folder = test_folder();
    test_write(folder, "b.obj",
               "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
               "usemtl skin\nf 1/1 2/1 3/1\nusemtl paint\nf 3 2 1\n");
    test_write(folder, "b.mtl", "newmtl skin\nmap_Kd t.png\nnewmtl paint\nKd 1 0.5 0\n");
    keel_image *image = keel_image_create(5, 1, NULL);
    require(keel_image_save(image, test_format("%s/t.png", folder), NULL));
    keel_release(image);
    const keel_model *model = load(converted(folder, "b.obj"));
    require(model->part_count == 2 && model->parts[0].material->surface.texture.image);
    assert_int_equal(model->parts[0].material->surface.texture.image->width, 5);
    assert_string_equal(model->parts[1].material->name, "paint");
    assert_near(model->parts[1].material->color.g, 0.5, 1e-3);
    assert_int_equal(model->bone_count, 0);
    keel_release(model);
}

/* A clip that takes node 0 from the origin to x = 1 in a second. */
static void add_clip(keel_builder *out, const char *name, keel_interpolation interpolation) {
    keel_block_key keys[] = {{.time = 0}, {.time = 1, .value.x = 1}};
    keel_block_track track = {.positions = keel_builder_store(out, keys, 2, sizeof *keys),
                              .position_curve.interpolation = interpolation};
    if (interpolation == KEEL_INTERPOLATION_CUBIC)
        track.position_curve.slopes =
            keel_builder_store(out, (float[16]){[4] = 2}, 16, sizeof(float));
    keel_span text = keel_builder_text(out, name);
    KEEL_PUSH(out->clips,
              (keel_block_clip){text, 1, keel_builder_store(out, &track, 1, sizeof track)});
}

TEST(steps_and_curves_are_written_as_more_keys) {
    static const keel_vertex vertices[3] = {
        {.position.x = 1}, {.position.y = 1}, {.position.z = 1}};
    keel_builder out = {0};
    keel_block_mesh mesh = {.vertices = keel_builder_store(&out, vertices, 3, sizeof *vertices)};
    mesh.indices = keel_builder_store(&out, (uint32_t[]){0, 1, 2}, 3, sizeof(uint32_t));
    KEEL_PUSH(out.meshes, mesh);
    KEEL_PUSH(out.nodes, (keel_block_node){keel_builder_text(&out, "lid"), KEEL_BLOCK_NONE,
                                           KEEL_IDENTITY_AFFINE});
    KEEL_PUSH(out.materials, keel_builder_plain_material(&out, "plain"));
    KEEL_PUSH(out.parts, (keel_block_part){0});
    add_clip(&out, "step", KEEL_INTERPOLATION_STEP);
    add_clip(&out, "curve", KEEL_INTERPOLATION_CUBIC);
    keel_bytes *block = keel_builder_finish(&out);
    const char *folder = test_folder();
    test_write_bytes(folder, "b.kmesh", block->data, block->size);
    keel_release(block);

    const keel_model *model = load(converted(folder, "b.kmesh"));
    assert_at(node_position(model, "step", 0.99F, "lid"), 0, 0, 0);
    assert_at(node_position(model, "step", 1, "lid"), 1, 0, 0);
    assert_at(node_position(model, "curve", 0.5F, "lid"), 0.75, 0, 0);
    keel_release(model);
}
