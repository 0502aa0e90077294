#include "fixture.h"

/* A project whose `path` is a triangle of the material "M". */
static const char *project(const char *path) {
    fixture file = mesh_start(V1_100, false);
    put_triangle(&file, "M");
    put_bounds(&file);
    const char *folder = test_folder();
    save(folder, path, &file);
    return folder;
}

static void save_image(const char *folder, const char *path, uint32_t width) {
    test_write(folder, path, ""); /* Makes its folder. */
    keel_image *image = keel_image_create(width, 1, NULL);
    require(keel_image_save(image, test_format("%s/%s", folder, path), NULL));
    keel_release(image);
}

static const char *script_of(const char *pass) {
    return test_format("material M { technique { pass {\n%s\n} } }\n", pass);
}

/* Its name and images are no longer there. */
static keel_model_material material_of(const char *pass) {
    const char *folder = project("a.mesh");
    test_write(folder, "a.material", script_of(pass));
    save_image(folder, "t.png", 1);
    const keel_model *model = load(folder);
    keel_model_material material = *model->parts[0].material;
    keel_release(model);
    return material;
}

TEST(a_pass_gives_the_look) {
    keel_model_material got =
        material_of("diffuse 1 0.5 0 .25 // Orange\n/* diffuse 0 0 0 */\n"
                    "unknown 1\nprogram_ref x { diffuse 0 0 0 }\nemissive 0 .5 0");
    assert_memory_equal(&got.color, (&(keel_color){1, 0.5F, 0, 0.25F}), sizeof got.color);
    assert_near(got.emissive.g, 0.5, 0);
    assert_int_equal(got.surface.alpha, KEEL_ALPHA_OPAQUE);
    assert_false(got.surface.double_sided);
    assert_true(material_of("specular 1 1 1 100").roughness <
                material_of("specular 1 1 1 1 2").roughness);
    assert_true(material_of("cull_hardware none").surface.double_sided);
    assert_int_equal(material_of("lighting off").surface.shading, KEEL_SHADING_UNLIT);
    assert_int_equal(material_of("scene_blend alpha_blend").surface.alpha, KEEL_ALPHA_BLEND);
    assert_int_equal(material_of("scene_blend one zero").surface.alpha, KEEL_ALPHA_OPAQUE);

    got = material_of(
        "alpha_rejection greater_equal 51\n"
        "texture_unit {\ntexture t.png 2d\ntex_address_mode clamp mirror\nfiltering none\n}");
    assert_int_equal(got.surface.alpha, KEEL_ALPHA_MASK);
    assert_near(got.surface.alpha_cutoff, 0.2, 1e-6);
    assert_int_equal(got.surface.texture.wrap_u, KEEL_WRAP_CLAMP);
    assert_int_equal(got.surface.texture.wrap_v, KEEL_WRAP_MIRROR);
    assert_int_equal(got.surface.texture.filter, KEEL_FILTER_NEAREST);
}

static const char base_script[] =
    "abstract pass Tinted\n{\n diffuse $tint\n}\n"
    "material \"The Base\" {\n technique { pass : Tinted {\n"
    "  cull_hardware none\n"
    "  texture_unit skin {\n texture old.png\n tex_address_mode clamp\n}\n"
    "} } }\n";
static const char derived_script[] =
    "import * from \"base.material\"\n"
    "material M : \"The Base\" {\n set $tint \"0 1 0\"\n"
    " technique { pass { texture_unit sk* { texture Skin.PNG } } }\n}\n";

TEST(a_material_inherits_from_imports_and_its_files_are_found_in_any_folder) {
    const char *folder = project("a.mesh");
    test_write(folder, "scripts/base.material", base_script);
    test_write(folder, "scripts/more/derived.material", derived_script);
    save_image(folder, "textures/skin.png", 3);
    const keel_model *model = load(folder);
    const keel_model_material *got = model->parts[0].material;
    assert_memory_equal(&got->color, (&(keel_color){0, 1, 0, 1}), sizeof got->color);
    assert_true(got->surface.double_sided);
    require(got->surface.texture.image);
    assert_int_equal(got->surface.texture.image->width, 3);
    assert_int_equal(got->surface.texture.wrap_u, KEEL_WRAP_CLAMP);
    keel_release(model);
}

TEST(a_mistake_in_a_script_is_a_warning_with_its_line) {
    const char *const cases[][2] = {
        {"", "drawn without the material \"M\""},
        {"\nmaterial M {", "a.material:2: this { is never closed"},
        {"material M : N {}", "a.material:1: there is no material \"N\" to inherit from"},
        {"material M : M {}", "a.material:1: it inherits from itself"},
        {script_of("diffuse 1 O 1"), "a.material:2: \"O\" is not a number"},
        {script_of("texture_unit { texture gone.png }"), "drawn without a texture"},
    };
    const char *folder = project("a.mesh");
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        test_write(folder, "a.material", cases[i][0]);
        assert_true(loads_saying(folder, cases[i][1]));
    }
}

TEST(a_damaged_script_never_costs_the_mesh) {
    static const char marks[] = "{}\"\n:*/$ ";
    const char *folder = project("a.mesh");
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        char *script = (char *)test_format("%s%s", derived_script, base_script);
        for (int hits = 0; hits < 4; hits++)
            script[test_below(&seed, strlen(script))] = marks[test_below(&seed, sizeof marks - 1)];
        test_write(folder, "base.material", script);
        const keel_model *model = load_mounted(folder, NULL, "a.mesh", NULL);
        assert_non_null(model);
        keel_release(model);
    }
}

TEST(a_resources_cfg_mounts_its_locations_and_the_first_wins) {
    const char *folder = project("media/models/a.mesh");
    test_write(folder, "media/first/x.material", script_of("diffuse 1 0 0"));
    test_write(folder, "media/second/x.material", script_of("diffuse 0 1 0"));
    test_write(
        folder, "media/resources.cfg",
        "# Ours\r\n[General]\r\nFileSystem = ./first\r\nFileSystem:./second\nZip=./gone.zip\n\n"
        "[Models]\nFileSystem\tmodels\nFileSystem=../../outside\n");
    keel_diag diag = {0};
    const keel_model *model = load_mounted(folder, "media/resources.cfg", "a.mesh", &diag);
    require(model);
    assert_near(model->parts[0].material->color.g, 0, 0);
    assert_said(&diag, "media/resources.cfg:5:1: warning: \"./gone.zip\" is skipped");
    assert_said(&diag, "\"../../outside\" is skipped: it is outside the project");
    keel_release(model);
    keel_diag_clear(&diag);

    test_write(folder, "resources.cfg", "[General]\nFolder=media\n");
    assert_null(load_mounted(folder, "resources.cfg", "a.mesh", &diag));
    assert_said(&diag, "resources.cfg:2:1: error: expected [Group], FileSystem=FOLDER or Zip=FILE");
    keel_diag_clear(&diag);
}
