#include "banner.h"
#include "support/command.h"

static test_outcome convert(const project *from, const char *in, const project *to,
                            const char *out) {
    return test_keel("convert", test_format("%s/%s", from->folder, in),
                     test_format("%s/%s", to->folder, out));
}

TEST(an_import_keeps_maps_morphs_and_curves) {
    project in = project_start();
    banner_write(&in);
    assert_is_banner(project_load(&in, "banner.gltf"));
    assert_silent(&in.diag);
    project_end(&in);
}

TEST(a_converted_model_loses_nothing_and_needs_no_other_file) {
    project in = project_start(), out = project_start();
    banner_write(&in);
    assert_string_equal(assert_status(convert(&in, "banner.gltf", &out, "a.kmesh"), 0).err, "");
    assert_string_equal(assert_status(convert(&out, "a.kmesh", &out, "a.GLB"), 0).err, "");
    assert_is_banner(project_load(&out, "a.kmesh"));
    assert_is_banner(project_load(&out, "a.GLB"));
    assert_silent(&out.diag);
    project_end(&in);
    project_end(&out);
}

TEST(fbx_and_collada_are_converted_to_upright_metres) {
    project in = project_start();
    test_write(in.folder, "a.fbx", fixture_fbx);
    test_write(in.folder, "a.dae", fixture_collada);
    assert_status(convert(&in, "a.fbx", &in, "a.glb"), 0);
    assert_status(convert(&in, "a.dae", &in, "a.kmesh"), 0);
    assert_bounds(project_load(&in, "a.glb"), (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
    assert_bounds(project_load(&in, "a.kmesh"), (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
    project_end(&in);
}

TEST(a_failed_conversion_leaves_the_earlier_output_and_nothing_else) {
    project in = project_start(), out = project_start();
    test_write(in.folder, "bad.kmesh", "KEELMESH");
    test_write(in.folder, "a.fbx", fixture_fbx);
    test_write(out.folder, "a.glb", "earlier");
    test_write(out.folder, "folder.kmesh/kept", "earlier");
    assert_contains(assert_status(convert(&in, "bad.kmesh", &out, "a.glb"), 1).err, "cut short");
    assert_contains(assert_status(convert(&in, "a.fbx", &out, "folder.kmesh"), 1).err,
                    "cannot write it");
    assert_contains(assert_status(convert(&in, "a.fbx", &out, "a.stl"), 2).err, ".kmesh");
    assert_string_equal(test_read(out.folder, "a.glb"), "earlier");
    assert_string_equal(test_read(out.folder, "folder.kmesh/kept"), "earlier");
    assert_int_equal(test_count_entries(out.folder), 2);
    project_end(&in);
    project_end(&out);
}

#define TRIANGLE                                          \
    "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}]," \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"

TEST(an_unknown_extension_is_refused_only_if_it_is_required) {
    project in = project_start();
    project_write_gltf(&in, "used.gltf", TRIANGLE "'extensionsUsed': ['ACME_fur']");
    project_write_gltf(&in, "needed.gltf", TRIANGLE "'extensionsRequired': ['ACME_fur']");
    assert_int_equal(triangles_of(project_load(&in, "used.gltf")), 1);
    assert_null(project_try(&in, "needed.gltf"));
    assert_said(&in.diag, "it requires ACME_fur");
    project_end(&in);
}
