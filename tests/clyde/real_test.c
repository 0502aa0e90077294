/* Files that Clyde wrote, against what an independent reader finds in them. */
#include "fixture.h"
#include "support/image.h"

#include <unistd.h>

#define FILES KEEL_CHECKOUT "/../shared/data/clyde"

static void need_files(void) {
    if (access(FILES, R_OK) != 0) skip();
}

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void assert_point(keel_vec3 got, const json_t *want) {
    assert_near(got.x, json_number_value(json_array_get(want, 0)), 1e-5);
    assert_near(got.y, json_number_value(json_array_get(want, 1)), 1e-5);
    assert_near(got.z, json_number_value(json_array_get(want, 2)), 1e-5);
}

static void assert_has_mesh(const keel_model *model, const json_t *want) {
    for (size_t i = 0; i < model->part_count; i++) {
        const keel_mesh *mesh = model->parts[i].mesh;
        if (mesh->vertex_count != number(want, "vertices")) continue;
        const json_t *uv = json_object_get(want, "first_uv");
        assert_near(mesh->index_count, 3 * number(want, "triangles"), 0);
        assert_near(mesh->vertices[0].uv.x, json_number_value(json_array_get(uv, 0)), 1e-5);
        assert_near(mesh->vertices[0].uv.y, 1 - json_number_value(json_array_get(uv, 1)), 1e-5);
        require(test_is_real_image(model->parts[i].material->surface.texture.image));
        /* A skin's vertices are given in the rest pose of the whole model. */
        if (!json_object_get(want, "bone_count"))
            assert_point(mesh->vertices[0].position, json_object_get(want, "first_position"));
        return;
    }
    test_fail(__FILE__, __LINE__, "no mesh has %g vertices", number(want, "vertices"));
}

TEST(models_have_the_expected_meshes_and_bones) {
    need_files();
    json_t *all = json_load_file(FILES "/expected.json", JSON_ALLOW_NUL, NULL), *want = NULL;
    require(all);
    const char *path = NULL;
    json_object_foreach(all, path, want) {
        const json_t *meshes = json_object_get(want, "meshes");
        if (!meshes) continue;
        const keel_model *model = load_model(FILES, path, NULL);
        require(model && model->part_count == json_array_size(meshes));
        assert_near((double)model->bone_count, number(want, "bone_count"), 0);
        for (size_t i = 0; i < model->part_count; i++)
            assert_has_mesh(model, json_array_get(meshes, i));
        keel_release(model);
    }
    json_decref(all);
}

TEST(the_knight_has_his_standing_loop) {
    need_files();
    const keel_model *knight = load_model(FILES, "model/knight/model.dat", NULL);
    require(knight && knight->clip_count == 1);
    assert_string_equal(knight->clips[0].name, "standing");
    assert_near(knight->clips[0].length, 76.0 / 17, 1e-5);
    keel_release(knight);
}

TEST(every_version_of_a_file_gives_the_same_data) {
    need_files();
    static const char *const twins[][2] = {{"types_v1000_raw", "types_v1002"},
                                           {"types_v1001_raw", "types_v1002_raw"},
                                           {"strings_v1000_raw", "strings_v1002_raw"},
                                           {"block_v1001", "block_v1002"}};
    for (size_t i = 0; i < KEEL_COUNT(twins); i++) {
        json_t *older = converted(test_format(FILES "/generated/%s.dat", twins[i][0]));
        json_t *newer = converted(test_format(FILES "/generated/%s.dat", twins[i][1]));
        require(json_equal(older, newer));
        json_decref(older);
        json_decref(newer);
    }
}

TEST(the_resource_folder_imports_as_a_project_that_checks) {
    need_files();
    const char *project = test_folder(), *source = FILES;
    assert_contains(assert_status(test_keel("import", source, "-o", project), 0).out,
                    "textures: 1\nmaterials: 2\n");
    assert_status(test_keel("check", project), 0);
}
