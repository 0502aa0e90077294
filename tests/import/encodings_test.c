#include "import/fixture.h"
#include "support/saving.h"

TEST(each_text_format_reads_the_same_however_it_was_saved) {
    for (test_saving saving = TEST_PLAIN; saving < TEST_SAVINGS; saving++) {
        project in = project_start();
        test_save(in.folder, "a.FBX", fixture_fbx, saving);
        test_save(in.folder, "a.DAE", fixture_collada, saving);
        assert_bounds(project_load(&in, "a.FBX"), (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
        assert_bounds(project_load(&in, "a.DAE"), (keel_vec3){0, 0, 0}, (keel_vec3){1, 2, 0});
        project_write_gltf(&in, "a.gltf",
                           "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],\n"
                           "'materials': [{'name': 'é 港 😀'}],\n"
                           "'meshes': [{'primitives': [{'material': 0, "
                           "'attributes': {'POSITION': 0}}]}]");
        test_save_again(in.folder, "a.gltf", saving);
        assert_string_equal(project_load(&in, "a.gltf")->materials[0].name, "é 港 😀");
        project_end(&in);
    }
}
