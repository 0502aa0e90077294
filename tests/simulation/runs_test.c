/* Runs for numbers and pictures, from the command line. */
#include "game/game.h"
#include "support/play.h"

#include "vfs/disk.h"

static const char *rolling(void) {
    return play_project("symbols: {speed: 6, label: plain}",
                        SCENE CAMERA "   ball: {position: '= vec3(tick * speed, 0, 0.5)'}\n");
}

static size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text; text++) lines += *text == '\n';
    return lines;
}

TEST(a_table_has_every_nth_tick_and_the_last) {
    test_outcome run = test_keel("run", rolling(), "--ticks", "70", "--every", "30", "--csv", "-",
                                 "--column", "at=node('ball').position", "--column",
                                 "far=tick > 50", "--column", "time=tick / 3");
    assert_string_equal(assert_status(run, 0).out, "tick,at.x,at.y,at.z,far,time\n"
                                                   "30,180,0,0.5,false,10\n"
                                                   "60,360,0,0.5,true,20\n"
                                                   "70,420,0,0.5,true,23.333333333333332\n");
    assert_string_equal(run.err, "");
}

TEST(text_stays_text_in_a_spreadsheet) {
    static const char *const cases[][2] = {{"'plain'", "plain"},  {"'=1+1'", "\"'=1+1\""},
                                           {"'@a'", "\"'@a\""},   {"' -2'", "\"' -2\""},
                                           {"'007'", "\"'007\""}, {"'a,\"b\"'", "\"a,\"\"b\"\"\""},
                                           {"-2", "-2"}};
    const char *project = rolling();
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        test_outcome run = test_keel("run", project, "--ticks", "0", "--csv", "-", "--column",
                                     test_format("+a=%s", cases[i][0]));
        assert_string_equal(run.out, test_format("tick,time,\"'+a\"\n0,0,%s\n", cases[i][1]));
    }
}

TEST(until_ends_at_the_first_tick_where_it_is_true_or_at_the_limit) {
    const char *project = rolling(), *until = "node('ball').position.x >= 60";
    test_outcome run = test_keel("run", project, "--until", until, "--dump", "-");
    assert_contains(assert_status(run, 0).out, "\"tick\": 10,");
    run = test_keel("run", project, "--until", until, "--ticks", "4", "--dump", "-");
    assert_contains(assert_status(run, 0).out, "\"tick\": 4,");
    assert_contains(run.err, "still false at tick 4");
}

TEST(the_seed_decides_the_random_numbers) {
    const char *project = rolling(), *rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = test_keel("run", project, "--ticks", "1", "--seed", i ? "7" : "8", "--csv", "-",
                            "--column", "r=random(tick)")
                      .out;
    }
    assert_string_not_equal(rows[0], rows[1]);
    assert_string_equal(rows[1], rows[2]);
}

TEST(a_mistake_is_named_before_any_file_is_touched) {
    const char *project = rolling(), *table = test_format("%s/kept.csv", project);
    test_write(project, "kept.csv", "old");
    test_outcome run =
        test_keel("run", project, "--ticks", "1", "--csv", table, "--column", "a=sped");
    assert_contains(assert_status(run, 1).err, "--column a:1:1: error: unknown name \"sped\"");
    assert_string_equal(test_read(project, "kept.csv"), "old");
    assert_contains(assert_status(test_keel("run", project, "--until", "speed"), 1).err, "a bool");
    run = test_keel("run", project, "--ticks", "1", "--frames-to", project, "--camera", "ball");
    assert_contains(assert_status(run, 1).err, "no camera at \"ball\"; the scene has eye");
    run = test_keel("run", project, "--ticks", "1", "--csv", "/dev/full", "--column", "a=1");
    assert_contains(assert_status(run, 1).err, "cannot write it");
    assert_contains(assert_status(test_keel("run", project, "--depth"), 2).err, "--frames-to");
    assert_status(test_keel("run", project, "--seed", "4294967296"), 2);
    assert_status(test_keel("run", project, "--frames-to", project, "--every", "0"), 2);
}

TEST(one_file_has_one_use_and_a_missing_folder_is_found_before_the_run) {
    const char *project = rolling(), *file = test_format("%s/kept", project);
    const char *alias = test_format("%s/config/../kept", project);
    assert_status(test_keel("run", project, "--ticks", "1", "--save", file, "--dump", alias), 2);
    test_write(project, "kept", "old");
    test_outcome run = test_keel("run", project, "--ticks", "1", "--load", file, "--record", alias);
    assert_contains(assert_status(run, 2).err, "--load and --record name the same file");
    assert_string_equal(test_read(project, "kept"), "old");
    assert_status(test_keel("run", project, "--ticks", "1", "--save", "-"), 2);
    assert_status(test_keel("run", project, "--load", file, "--scene", "Main"), 2);

    run = test_keel("run", project, "--until", "false", "--save",
                    test_format("%s/gone/save", project));
    assert_contains(assert_status(run, 1).err, "gone/save: error: cannot write it");
}

TEST(a_run_with_no_window_and_no_end_says_so) {
    test_process run = test_start_keel("run", rolling(), "--renderer", "null");
    test_await(&run, "runs until it is interrupted");
    assert_status(test_stop(run, SIGINT), 0);
}

static uint32_t pixel_of(const char *folder, const char *name, size_t x, size_t y) {
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_assets *assets = keel_assets_create(vfs);
    const keel_image *image = keel_assets_image(assets, name, (keel_location){0}, NULL);
    require(image);
    const uint8_t *at = image->pixels + 4 * (y * image->width + x);
    uint32_t rgb = (uint32_t)at[0] << 16 | (uint32_t)at[1] << 8 | at[2];
    keel_release(image);
    keel_assets_destroy(assets);
    keel_release(vfs);
    return rgb;
}

TEST(frames_and_their_depths_come_from_the_chosen_camera) {
    const char *project = play_project(
        "window: {samples: 4}", SCENE CAMERA
        "   near: {position: '= vec3(0, 0, 2 + tick)', camera: {fov: 90}}\n"
        "   wall: {position: [0, 2, -0.5], scale: [4, 4, 1], model: {shape: box, material: "
        "{shading: unlit, color: '#ff0000'}}}\n");
    static const char *const renderers[] = {"gl", "gles"};
    for (size_t i = 0; i < KEEL_COUNT(renderers); i++) {
        const char *folder = test_format("%s/new/frames", test_folder());
        assert_status(test_keel("run", project, "--ticks", "3", "--every", "2", "--size", "32x32",
                                "--frames-to", folder, "--camera", "near", "--depth", "--renderer",
                                renderers[i]),
                      0);
        assert_int_equal(pixel_of(folder, "000002.png", 20, 10), 0xff0000);
        assert_int_equal(pixel_of(folder, "000002.depth.png", 20, 10), 4000);
        assert_int_equal(pixel_of(folder, "000003.depth.png", 20, 10), 5000);
        assert_int_equal(pixel_of(folder, "000003.depth.png", 20, 22), 0);
        assert_int_not_equal(
            keel_disk_status(test_format("%s/000001.png", folder), &(uv_stat_t){0}), 0);
    }
}

TEST(the_sweep_example_finds_the_best_angle) {
    test_outcome run =
        test_finish(test_start(TEST_WORDS(test_format("%s/examples/sweep/sweep", KEEL_CHECKOUT)),
                               TEST_WORDS("KEEL=" KEEL_COMMAND)));
    assert_int_equal(count_lines(assert_status(run, 0).out), 51);
    assert_contains(run.out, "tick,time,angle,reach\n68,");
    assert_contains(run.out, "\n204,3.4,38,58.31");
}

TEST(runs_side_by_side_share_a_cold_cache_and_may_quit_with_a_status) {
    const char *project = game_with(
        "a: {model: a.obj, components: {Quitter: {}}}",
        "typedef struct { keel_app *app; } Quitter;\n"
        "KEEL_TYPE(Quitter, KEEL_INJECT(app, keel_app));\n"
        "static void tick(keel_world *w, keel_node n, void *c) {\n"
        "  (void)n; if (keel_world_time(w) > 0.06) keel_app_quit(((Quitter *)c)->app, 7); }\n"
        "void keel_game(keel_context *c) { keel_bind_component(c,\n"
        "  &(keel_component_desc){KEEL_TYPE_OF(Quitter), .tick = tick}); }\n");
    test_write(project, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_process runs[6];
    for (size_t i = 0; i < KEEL_COUNT(runs); i++) {
        runs[i] = game_start(
            TEST_WORDS(KEEL_COMMAND, "run", project, "--ticks", "99", "--dump", "-"), NULL);
    }
    for (size_t i = 0; i < KEEL_COUNT(runs); i++) {
        test_outcome run = assert_status(test_finish(runs[i]), 7);
        assert_contains(run.out, "\"tick\": 4,");
        assert_string_equal(run.err, "");
    }
}
