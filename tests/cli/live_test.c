/* Saving files, in the ways that editors do, under a real `keel run`. */
#include "support/play.h"
#include "tools/project.h"

#include <keel/vfs.h>

#include <unistd.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\n"

static const char *scene_at(int x) {
    return test_format(SCENE "   a: {position: [%d, 0, 0]}\n", x);
}

static test_process start(const char *folder, const char *report) {
    test_process run = test_start_keel("run", folder, "--renderer", "null", report, "-");
    test_await(&run, "keel: running");
    return run;
}

static const char *stop(test_process run) { return assert_status(test_stop(run, SIGTERM), 0).out; }

static void assert_ends_at(test_process run, const char *node, const char *position) {
    assert_string_equal(json_at(stop(run), "nodes", node, "world_position"), position);
}

static const char *in(const char *folder, const char *path) {
    return test_format("%s/%s", folder, path);
}

TEST(write_then_rename_is_taken_in_again_and_again) {
    const char *folder = play_project("", scene_at(0));
    test_process run = start(folder, "--dump");
    for (int x = 1; x <= 3; x++) {
        test_write(folder, MAIN_FILE ".tmp", scene_at(x));
        require(rename(in(folder, MAIN_FILE ".tmp"), in(folder, MAIN_FILE)) == 0);
        test_await(&run, "reloaded " MAIN_FILE);
    }
    assert_ends_at(run, "a", "[3, 0, 0]");
}

TEST(delete_then_create_is_survived) {
    const char *folder = play_project("", scene_at(0));
    test_process run = start(folder, "--dump");
    require(unlink(in(folder, MAIN_FILE)) == 0);
    test_await(&run, "the last good state runs on");
    test_write(folder, MAIN_FILE, scene_at(1));
    test_await(&run, "reloaded");
    assert_ends_at(run, "a", "[1, 0, 0]");
}

TEST(truncate_then_write_is_survived) {
    const char *folder = play_project("", scene_at(0));
    test_process run = start(folder, "--dump");
    require(truncate(in(folder, MAIN_FILE), 0) == 0);
    test_await(&run, "the last good state runs on");
    test_write(folder, MAIN_FILE, scene_at(1));
    test_await(&run, "reloaded");
    assert_ends_at(run, "a", "[1, 0, 0]");
}

TEST(a_broken_edit_is_printed_each_time_and_the_last_good_state_runs_on) {
    const char *folder = play_project("", scene_at(0));
    test_process run = start(folder, "--dump");
    for (int x = 1; x <= 2; x++) {
        test_write(folder, MAIN_FILE, scene_at(x));
        test_await(&run, "reloaded");
        test_write(folder, MAIN_FILE, SCENE "   a: {postion: [9, 0, 0]}\n");
        assert_contains(test_await(&run, "the last good state runs on"), MAIN_FILE ":4:8: error:");
    }
    assert_ends_at(run, "a", "[2, 0, 0]");
}

TEST(new_folders_are_watched) {
    const char *folder = play_project("", scene_at(0)), *path = "config/new/deep/b.yaml";
    test_process run = start(folder, "--dump");
    test_write(folder, MAIN_FILE, SCENE "   a: B\n");
    test_await(&run, "the last good state runs on");
    test_write(folder, path, "actor: {B: {position: [1, 0, 0]}}");
    test_await(&run, "reloaded");
    test_write(folder, path, "actor: {B: {position: [1, 0]}}");
    test_await(&run, "the last good state runs on");
    test_write(folder, path, "actor: {B: {position: [2, 0, 0]}}");
    test_await(&run, "reloaded");
    assert_ends_at(run, "a", "[2, 0, 0]");
}

/* A chain of actors whose names all carry `version`, so that only a whole version has no error. */
static void check_out(const char *folder, int version) {
    enum { FILES = 60 };
    for (int i = 0; i < FILES; i++) {
        const char *body = i ? test_format("V%d_%d", version, i - 1)
                             : test_format("{position: [%d, 0, 0]}", version);
        test_write(folder, test_format("config/part%d/%d.yaml", i % 4, i),
                   test_format("actor: {V%d_%d: %s}", version, i, body));
    }
    test_write(folder, MAIN_FILE, test_format(SCENE "   a: V%d_%d\n", version, FILES - 1));
}

TEST(many_files_change_at_once) {
    const char *folder = play_project("", "");
    check_out(folder, 1);
    test_process run = start(folder, "--dump");
    check_out(folder, 2);
    test_await(&run, "reloaded");
    assert_ends_at(run, "a", "[2, 0, 0]");
}

TEST(settings_are_taken_in) {
    const char *folder =
        play_project("symbols: {wind: 1}", SCENE "   a: {position: {y: = wind}}\n");
    test_process run = start(folder, "--dump");
    test_write(folder, "keel.yaml", "symbols: {wind: 5}");
    test_await(&run, "reloaded keel.yaml");
    assert_ends_at(run, "a", "[0, 5, 0]");
}

TEST(a_model_file_is_taken_in) {
    const char *folder = play_project("", SCENE CAMERA "   a: {model: art/tile.obj}\n");
    test_write(folder, "art/tile.obj", TRIANGLE);
    test_process run = start(folder, "--stats");
    test_write(folder, "art/tile.obj", "f 1 2 3\n");
    assert_contains(test_await(&run, "the last good state runs on"), "art/tile.obj");
    test_write(folder, "art/tile.obj", TRIANGLE "f 2 4 3\n");
    test_await(&run, "reloaded art/tile.obj");
    assert_string_equal(json_at(stop(run), "triangles"), "2");
}

TEST(a_texture_is_taken_in) {
    const char *folder = play_project(
                   "", SCENE CAMERA
                   "   a: {scale: 9, model: {material: {shading: unlit, texture: a.png}}}\n"),
               *out = test_folder();
    play_paint(folder, "a.png", 0xff0000);
    test_process run = test_start_keel("run", folder, "--headless", "--size", "8x8", "--screenshot",
                                       in(out, "shot.png"));
    test_await(&run, "keel: running");
    play_paint(out, "a.png", 0x00ff00);
    require(rename(in(out, "a.png"), in(folder, "a.png")) == 0);
    test_await(&run, "reloaded a.png");
    stop(run);
    keel_vfs *vfs = keel_vfs_open(out, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    const keel_image *shot = keel_assets_image(assets, "shot.png", (keel_location){0}, NULL);
    require(shot);
    assert_memory_equal(shot->pixels + (size_t)(4 * 8 + 4) * 4, "\0\xff\0", 3);
    keel_release(shot);
    keel_assets_destroy(assets);
    keel_release(vfs);
}
