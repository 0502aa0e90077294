#include "banner.h"

#include <glob.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static long faults_of_children(void) {
    struct rusage usage;
    require(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    return usage.ru_minflt;
}

/* Loads as a new run of the game would. Assimp only ever runs in a child process. */
static bool start_runs_assimp(project *in, const char *path) {
    keel_assets_destroy(in->assets);
    keel_vfs *vfs = keel_vfs_open(in->folder, NULL);
    in->assets = keel_assets_create(vfs);
    keel_import_register(in->assets);
    keel_release(vfs);
    long before = faults_of_children();
    project_load(in, path);
    return faults_of_children() != before;
}

static project banner_project(void) {
    project in = project_start();
    test_write(in.folder, "keel.yaml", "");
    banner_write(&in);
    return in;
}

static const char *only_entry(const project *in) {
    glob_t found;
    require(glob(test_format("%s/.keel/models/*", in->folder), 0, NULL, &found) == 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *path = test_format("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

TEST(a_second_start_runs_no_importer_even_if_the_files_were_saved_again) {
    project in = banner_project();
    assert_true(start_runs_assimp(&in, "banner.gltf"));
    banner_write(&in);
    assert_false(start_runs_assimp(&in, "banner.gltf"));
    assert_is_banner(in.model);
    assert_true(keel_assets_forget(in.assets, "banner.bin"));
    project_end(&in);
}

TEST(a_warning_is_repeated_until_a_file_that_the_model_names_is_mended) {
    project in = banner_project();
    test_write(in.folder, "a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_true(start_runs_assimp(&in, "a.obj"));
    assert_false(start_runs_assimp(&in, "a.obj"));
    assert_said(&in.diag, "a.mtl");
    for (int red = 0; red <= 1; red++) {
        test_write(in.folder, "a.mtl", test_format("newmtl m\nKd %d 1 0\n", red));
        assert_true(start_runs_assimp(&in, "a.obj"));
        assert_silent(&in.diag);
        assert_near(in.model->parts[0].material->color.r, red, 1e-6);
    }
    only_entry(&in);
    project_end(&in);
}

TEST(a_damaged_entry_is_made_again) {
    project in = banner_project();
    assert_true(start_runs_assimp(&in, "banner.gltf"));
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        FILE *entry = fopen(only_entry(&in), "r+b");
        require(entry && fseek(entry, 0, SEEK_END) == 0);
        long at = (long)test_below(&seed, (size_t)ftell(entry));
        require(fseek(entry, at, SEEK_SET) == 0);
        int byte = fgetc(entry);
        require(fseek(entry, at, SEEK_SET) == 0);
        require(round % 2 ? fputc(byte ^ 1, entry) != EOF : ftruncate(fileno(entry), at) == 0);
        fclose(entry);
        assert_true(start_runs_assimp(&in, "banner.gltf"));
        assert_is_banner(in.model);
    }
    assert_false(start_runs_assimp(&in, "banner.gltf"));
    project_end(&in);
}

TEST(a_project_that_cannot_be_written_still_runs) {
    project in = banner_project();
    if (geteuid() == 0) test_write(in.folder, ".keel", ""); /* Permissions do not stop root. */
    require(chmod(in.folder, 0555) == 0);
    bool first = start_runs_assimp(&in, "banner.gltf"),
         second = start_runs_assimp(&in, "banner.gltf");
    require(chmod(in.folder, 0700) == 0);
    assert_true(first && second);
    assert_silent(&in.diag);
    assert_is_banner(in.model);
    project_end(&in);
}

TEST(a_folder_that_is_no_project_is_left_clean) {
    project in = project_start();
    banner_write(&in);
    project_load(&in, "banner.gltf");
    assert_int_not_equal(access(test_format("%s/.keel", in.folder), F_OK), 0);
    project_end(&in);
}
