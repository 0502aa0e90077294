/* keel import, on a small resource folder. */
#include "fixture.h"

static const char *resources(int form) {
    const char *folder = test_folder(), *extension = form == XML_FORM ? "xml" : "dat";
    test_write(folder, "config/manager.properties",
               "global.classes = a.TextureConfig, \\\n  a.MaterialConfig, a.RenderQueueConfig\n");
    write_export(folder, test_format("config/texture.%s", extension), texture_group, form);
    write_export(folder, test_format("config/material.%s", extension), material_group, form);
    write_export(folder, "config/render_queue.dat", "[{'$': 'a.Queue', 'name': 'Late'}]", 0);
    write_export(folder, "hero/model.dat", skinned_model, form);
    write_export(folder, "moves/wave.dat", animation, form);
    write_png(folder, "art/skin.png");
    test_write(folder, "broken.dat", "\xFA\xCE");
    return folder;
}

static const char *imported(int form) {
    const char *project = test_folder();
    assert_contains(assert_status(test_keel("import", resources(form), "-o", project), 0).out,
                    "textures: 2\nmaterials: 1\nmodels: 1\n");
    return project;
}

TEST(the_project_checks_and_keeps_parameters_and_derived_configs) {
    static const int forms[] = {0, VERSIONS + 2, XML_FORM};
    for (size_t i = 0; i < KEEL_COUNT(forms); i++) {
        const char *project = imported(forms[i]);
        assert_status(test_keel("check", project), 0);
        const char *group = test_read(project, "config/textures.yaml");
        assert_contains(group, "wrap: \"clamp\"");
        assert_contains(group, "use: \"Base\"\n    with:\n      Edges: \"Clamp\"");
        assert_contains(test_read(project, "hero/model.dat.yaml"), "File: \"art/skin.png\"");
        const keel_model *model = load_model(project, "hero/model.dat", NULL);
        require(model && model->clip_count == 1 && model->materials[0].surface.texture.image);
        assert_memory_equal(model->materials[0].surface.texture.image->pixels,
                            ((uint8_t[]){200, 0, 0, 255}), 4);
        keel_release(model);
    }
}

TEST(the_report_lists_what_was_left_behind) {
    const char *report = test_read(imported(0), "import-report.txt");
    assert_contains(report, "render_queue \"Late\": the whole config");
    assert_contains(report, "material \"Plain\": the field sheen");
    assert_contains(report, "texture \"Base\": the parameter \"Blur\"");
    assert_contains(report, "broken.dat: the whole file: at offset 0");
}

TEST(a_folder_in_use_is_left_alone) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", "mine");
    assert_contains(assert_status(test_keel("import", resources(0), "-o", folder), 1).err,
                    "not empty");
    assert_string_equal(test_read(folder, "keel.yaml"), "mine");
}

TEST(a_folder_with_no_manager_is_refused) {
    assert_contains(assert_status(test_keel("import", test_folder(), "-o", test_folder()), 1).err,
                    "config/manager.properties");
}

TEST(a_derived_model_uses_its_base) {
    const char *source = resources(0), *project = test_folder();
    write_export(source, "twin/model.dat",
                 "{'$': 'a.ModelConfig', 'implementation': {'$': 'a.ModelConfig$Derived',"
                 "'model': {'$': 'a.Reference', 'name': 'hero/model.dat'}}}",
                 0);
    assert_status(test_keel("import", source, "-o", project), 0);
    assert_contains(test_read(project, "twin/model.dat.yaml"), "use: \"hero/model.dat.yaml\"");
    assert_status(test_keel("check", project), 0);
}
