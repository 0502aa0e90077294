#include "fixture.h"

#include "import/isolate.h"

#include <signal.h>
#include <unistd.h>

static const char triangle[] = "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
                               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]";
static const char textured_obj[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";

static const char *failure_of(project *in, const char *path, const char *text) {
    if (text) test_write(in->folder, path, text);
    assert_null(project_try(in, path));
    assert_said(&in->diag, "main.yaml:1:8: error: ");
    return test_said(&in->diag);
}

static void assert_placeholder(const keel_model *model) {
    const keel_image *image = model->materials[0].surface.texture.image;
    require(image && image->width > 1);
    assert_memory_equal(image->pixels, "\xff\x00\xff\xff\x00\x00\x00\xff", 8);
}

TEST(a_file_that_is_not_a_model_is_an_error_that_names_the_cause) {
    project in = project_start();
    assert_contains(failure_of(&in, "a.glb", ""), "\"a.glb\": the file is empty");
    assert_contains(failure_of(&in, "A.glb", NULL), "did you mean \"a.glb\"?");
    assert_contains(failure_of(&in, "a.blend", "x"),
                    "none of .kmesh, .mesh, .gltf, .glb, .obj, .fbx, .dae");
    assert_contains(failure_of(&in, "b.glb", "<html>Not found</html>"), "damaged");
    assert_contains(failure_of(&in, "c.glb", "version https://git-lfs.github.com/spec/v1\n"),
                    "LFS");
    assert_contains(failure_of(&in, "b.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), "no triangles");
    assert_contains(failure_of(&in, "c.obj", "v 0 0 0\nv 1 0 0\nv nan 0 0\nf 1 2 3\n"),
                    "not finite");
    project_end(&in);
}

TEST(a_missing_or_short_buffer_is_an_error_until_it_is_mended) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf", triangle);
    require(unlink(test_format("%s/the data.bin", in.folder)) == 0);
    assert_contains(failure_of(&in, "a.gltf", NULL), "there is no file \"the data.bin\"");

    test_write(in.folder, "the data.bin", "short");
    assert_true(keel_assets_forget(in.assets, "the data.bin"));
    assert_contains(failure_of(&in, "a.gltf", NULL), "damaged");

    project_write_gltf(&in, "a.gltf", triangle);
    assert_true(keel_assets_forget(in.assets, "the data.bin"));
    assert_int_equal(triangles_of(project_load(&in, "a.gltf")), 1);
    project_end(&in);
}

TEST(a_missing_material_or_texture_is_a_warning_until_it_appears) {
    project in = project_start();
    test_write(in.folder, "a.obj", textured_obj);
    project_load(&in, "a.obj");
    assert_said(&in.diag, "a.obj: warning: ");
    assert_said(&in.diag, "there is no file \"a.mtl\"");

    test_write(in.folder, "a.mtl", "newmtl m\nmap_Kd red.png\n");
    assert_true(keel_assets_forget(in.assets, "a.mtl"));
    assert_placeholder(project_load(&in, "a.obj"));
    assert_said(&in.diag, "warning: drawn without a texture: there is no file \"red.png\"");

    for (uint8_t red = 1; red <= 2; red++) {
        project_write_png(&in, "red.png", red);
        assert_true(keel_assets_forget(in.assets, "red.png"));
        assert_int_equal(project_load(&in, "a.obj")->materials[0].surface.texture.image->pixels[0],
                         red);
        assert_silent(&in.diag);
    }
    const keel_model *before = in.model;
    assert_false(keel_assets_forget(in.assets, "other.png"));
    assert_ptr_equal(project_load(&in, "./a.obj"), before);
    project_end(&in);
}

TEST(a_model_cannot_read_outside_the_project) {
    project outer = project_start();
    project_write_png(&outer, "private.png", 1);
    test_write(outer.folder, "game/a.obj", textured_obj);
    test_write(outer.folder, "game/a.mtl", "newmtl m\nmap_Kd ../private.png\n");
    keel_vfs *vfs = keel_vfs_open(test_format("%s/game", outer.folder), NULL);
    project game = {.assets = keel_assets_create(vfs)};
    keel_import_register(game.assets);
    assert_placeholder(project_load(&game, "a.obj"));
    assert_said(&game.diag, "outside the project");
    keel_release(vfs);
    project_end(&game);
    project_end(&outer);
}

TEST(a_damaged_file_gives_a_sound_model_or_one_error) {
    project in = project_start();
    project_write_gltf(&in, "a.gltf", triangle);
    const char *texts[] = {test_read(in.folder, "a.gltf"), fixture_fbx, fixture_collada,
                           textured_obj};
    const char *names[] = {"a.gltf", "a.fbx", "a.dae", "a.obj"};
    uint64_t seed = 5;
    size_t refused = 0;
    for (size_t round = 0; round < 120; round++) {
        char *text = (char *)test_format("%s", texts[round % 4]);
        size_t size = strlen(text);
        text[test_below(&seed, size)] = "0129-e \n"[test_below(&seed, 8)];
        if (round % 3 == 0) size = test_below(&seed, size);
        test_write_bytes(in.folder, names[round % 4], text, size);
        keel_assets_forget(in.assets, names[round % 4]);
        const keel_model *model = project_try(&in, names[round % 4]);
        refused += !model;
        if (model) assert_true(triangles_of(model) > 0 && isfinite(model->bounds.max.x));
    }
    assert_in_range(refused, 30, 119);
    project_end(&in);
}

static keel_bytes *crash(keel_decoding *decoding) {
    keel_decoding_finds(decoding, "cause.bin");
    raise(SIGSEGV);
    return NULL;
}

static keel_bytes *crash_in_isolation(keel_decoding *decoding) {
    return keel_decode_isolated(decoding, crash);
}

TEST(a_crash_in_the_importer_is_only_an_error) {
    project in = project_start();
    keel_assets_add_decoder(in.assets, &(keel_decoder){".bad", "bad", crash_in_isolation, NULL});
    assert_contains(failure_of(&in, "a.bad", "x"), "stopped the importer");
    assert_true(keel_assets_forget(in.assets, "cause.bin"));
    project_end(&in);
}
