/* keel pack -o, and running what it writes. */
#include "support/command.h"
#include "support/play.h"

#include <unistd.h>

#define HARBOUR KEEL_CHECKOUT "/examples/harbour"
#define TRIANGLE "v -3 -3 0\nv 3 -3 0\nv 0 3 0\nvt 0 0\n"

static const char *shell(const char *folder, const char *line) {
    const char *const *words = TEST_WORDS("sh", "-c", test_format("cd \"$0\" && %s", line), folder);
    return assert_status(test_finish(test_start(words, NULL)), 0).out;
}

static const char *packed(const char *project) {
    const char *zip = test_format("%s/game.zip", test_folder());
    assert_string_equal(assert_status(test_keel("pack", project, "-o", zip), 0).err, "");
    return zip;
}

static bool same_bytes(const char *a, const char *b) {
    return test_finish(test_start(TEST_WORDS("cmp", a, b), NULL)).status == 0;
}

/* The paths in a zip, with a space after each. */
static const char *listed(const char *zip) {
    keel_vfs *vfs = keel_vfs_open(zip, NULL);
    require(vfs);
    keel_paths *paths = keel_vfs_list(vfs, "");
    const char *all = "";
    for (size_t i = 0; i < paths->count; i++) all = test_format("%s%s ", all, paths->items[i]);
    keel_release(paths);
    keel_release(vfs);
    return all;
}

static const char *text_in(const char *zip, const char *path) {
    keel_vfs *vfs = keel_vfs_open(zip, NULL);
    keel_bytes *bytes = vfs ? keel_vfs_read(vfs, path, (keel_location){0}, NULL) : NULL;
    require(bytes);
    const char *text = test_format("%.*s", (int)bytes->size, (const char *)bytes->data);
    keel_release(bytes);
    keel_release(vfs);
    return text;
}

static const char *picture_of(const char *project) {
    const char *png = test_format("%s/shot.png", test_folder());
    test_outcome ran = test_keel("run", project, "--headless", "--frames", "2", "--size", "48x48",
                                 "--screenshot", png);
    assert_string_equal(assert_status(ran, 0).err, "");
    return png;
}

static const char *dump_of(const char *project) {
    test_outcome ran =
        test_keel("run", project, "--renderer", "null", "--frames", "6", "--dump", "-");
    return assert_status(ran, 0).out;
}

/* A triangle whose material and texture are files of their own. */
static const char *textured_project(void) {
    const char *project = play_project("", SCENE CAMERA "   sign: {model: art/sign.obj}\n");
    test_write(project, "art/sign.obj",
               "mtllib sign.mtl\n" TRIANGLE "usemtl paint\nf 1/1 2/1 3/1\n");
    test_write(project, "art/sign.mtl", "newmtl paint\nmap_Kd ../paint.png\n");
    play_paint(project, "paint.png", 0xff0000);
    return project;
}

TEST(a_pack_draws_what_its_project_drew_once_that_is_gone) {
    const char *project = textured_project();
    const char *before = picture_of(project), *zip = packed(project);
    play_paint(project, "paint.png", 0x00ff00);
    assert_false(same_bytes(before, picture_of(project)));
    shell(project, "rm -r art config paint.png .keel");
    assert_true(same_bytes(before, picture_of(zip)));
    assert_string_equal(listed(zip),
                        "art/sign.obj config/main.yaml keel.pack keel.yaml paint.png ");
    assert_null(strstr(text_in(zip, "art/sign.obj"), "mtllib"));
}

TEST(the_bytes_do_not_depend_on_place_time_cache_or_earlier_output) {
    const char *one = test_folder(), *two = test_folder();
    shell(one, "cp -r '" HARBOUR "'/* .");
    shell(two, "cp -r '" HARBOUR "'/* . && touch -t 199901010000 */* && chmod 600 */*");
    const char *first = packed(one), *inside = test_format("%s/game.zip", two);
    for (int i = 0; i < 2; i++) {
        const char *const *words = TEST_WORDS(KEEL_COMMAND, "pack", two, "-o", inside);
        assert_status(test_finish(test_start(words, TEST_WORDS("TZ=JST-9"))), 0);
        assert_true(same_bytes(first, inside));
    }
    assert_true(same_bytes(first, packed(first)));
    assert_string_equal(dump_of(first), dump_of(one));
}

TEST(mounts_are_folded_in_and_the_later_one_wins) {
    const char *project = play_project("mounts: [base.zip, mods/winter]", SCENE "   boat: Boat\n");
    const char *base = play_project("", "");
    test_write(base, "config/boat.yaml", "actor: {Boat: {position: [1, 0, 0]}}");
    test_write(base, "story.txt", "Once");
    shell(project, test_format("cp '%s' base.zip", packed(base)));
    test_write(project, "mods/winter/config/boat.yaml", "actor: {Boat: {position: [7, 0, 0]}}");
    test_write(project, "mods/winter/" MAIN_FILE, SCENE "   boat: Boat\n");
    const char *zip = packed(project);
    assert_string_equal(dump_of(zip), dump_of(project));
    assert_contains(text_in(zip, "config/boat.yaml"), "[7, 0, 0]");
    assert_string_equal(text_in(zip, "story.txt"), "Once");
    assert_null(strstr(listed(zip), "base.zip"));
    test_outcome over = test_keel("pack", project, "-o", test_format("%s/base.zip", project));
    assert_contains(assert_status(over, 1).err, "the project mounts this file");
}

TEST(xml_settings_become_yaml_and_other_settings_keep_their_meaning) {
    const char *project = play_project(
        "system: config.xml\n"
        "symbols: {n: 12, s: '12', c: '#f00', v: [1, 2], e: = time * 2, t: \"a: b\\n'c'\"}",
        SCENE "   a: {symbols: {n2: = n, s2: = s, c2: = c, v2: = v, e2: = e, t2: = t}}\n");
    test_write(project, "config.xml",
               "<Application><Window Name='=7: #1' Width='800'/><Properties><Property "
               "Name='System.SimFrameRate'>3</Property></Properties></Application>");
    const char *zip = packed(project);
    assert_string_equal(listed(zip), "config/main.yaml keel.pack keel.yaml ");
    assert_contains(text_in(zip, "keel.yaml"), "width: 800");
    assert_contains(dump_of(zip), "\"time\": 2");
    assert_string_equal(dump_of(zip), dump_of(project));
}

TEST(clutter_is_left_out_and_models_that_only_code_may_use_are_baked) {
    const char *project = play_project("", SCENE "   a: {model: .hidden/a.obj}\n");
    const char *const *clutter = TEST_WORDS(".git/HEAD", "config/main.yaml~", "art/a.blend",
                                            "main.c", "out/CMakeCache.txt", "out/log.txt");
    for (size_t i = 0; clutter[i]; i++) test_write(project, clutter[i], "x");
    test_write(project, ".hidden/a.obj", TRIANGLE "f 1 2 3\n");
    test_write(project, "spare.obj", TRIANGLE "f 1 2 3\n");
    test_write(project, "level.dat", "the game's own");
    const char *zip = packed(project);
    assert_string_equal(listed(zip), "config/main.yaml keel.pack keel.yaml level.dat spare.obj ");
    assert_string_equal(text_in(zip, "spare.obj"), text_in(zip, ".hidden/a.obj"));
    assert_null(strstr(text_in(zip, "spare.obj"), "f 1 2 3"));

    test_write(project, "spare.obj", "?");
    assert_contains(assert_status(test_keel("pack", project, "-o", zip), 0).err,
                    "spare.obj: warning: no config uses it, and it is packed unbaked");
}

TEST(a_mod_s_unbaked_model_is_refused_with_a_fix_that_works) {
    const char *zip = packed(textured_project()), *mod = test_folder();
    test_write(mod, "art/sign.obj", TRIANGLE "v 0 0 1\nf 1 2 3\nf 1 2 4\n");
    const char *const *run = TEST_WORDS(KEEL_COMMAND, "run", zip, "--mod", mod, "--renderer",
                                        "null", "--frames", "1", "--stats", "-");
    const char *said = assert_status(test_finish(test_start(run, NULL)), 1).err;
    assert_contains(said, "\"art/sign.obj\": it is not baked");
    assert_contains(said, "keel convert");
    shell(mod,
          "'" KEEL_COMMAND "' convert art/sign.obj baked.kmesh && mv baked.kmesh art/sign.obj");
    assert_contains(assert_status(test_finish(test_start(run, NULL)), 0).out, "\"triangles\": 2");
}

TEST(a_failed_pack_leaves_the_earlier_one_and_no_litter) {
    const char *project = textured_project(), *out = test_folder();
    const char *good = packed(project), *zip = test_format("%s/game.zip", out);
    shell(out, test_format("cp '%s' game.zip", good));

    uint64_t seed = 1;
    unsigned char noise[1 << 16];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (unsigned char)test_below(&seed, 256);
    test_write_bytes(project, "noise.bin", noise, sizeof noise);
    const char *with_no_room = "trap '' XFSZ; ulimit -f 16; exec \"$@\"";
    const char *const *words =
        TEST_WORDS("sh", "-c", with_no_room, "sh", KEEL_COMMAND, "pack", project, "-o", zip);
    assert_contains(assert_status(test_finish(test_start(words, NULL)), 1).err, "cannot write it");

    test_write(project, "config/unused.yaml", "actor: {A: {postion: [0, 0, 0]}}");
    assert_contains(assert_status(test_keel("pack", project, "-o", zip), 1).err,
                    "config/unused.yaml:1:13: error");

    test_write(project, "config/unused.yaml", "actor: {A: {model: .hidden/a.yaml}}");
    test_write(project, ".hidden/a.yaml", "kind: model\nshape: box");
    assert_contains(assert_status(test_keel("pack", project, "-o", zip), 1).err,
                    "needs a file that packs leave out");

    assert_true(same_bytes(good, zip));
    assert_string_equal(shell(out, "ls -A"), "game.zip\n");
}

TEST(the_first_format_opens_and_a_newer_or_damaged_label_is_refused) {
    const char *project = play_project("", "scene: {Main: {}}");
    const char *first = "{\"format\": 1, \"needs_code\": false}\n";
    assert_string_equal(text_in(packed(project), "keel.pack"), first);
    test_write(project, "keel.pack", first);
    assert_status(test_keel("check", project), 0);
    test_write(project, "keel.pack", "{\"format\": 99}");
    const char *said = assert_status(test_keel("check", project), 1).err;
    assert_contains(said, "has format 99");
    assert_contains(said, "up to format 1");
    test_write(project, "keel.pack", "{\"form");
    assert_contains(assert_status(test_keel("check", project), 1).err, "pack the project again");
}

TEST(a_running_pack_outlasts_its_file_and_does_not_claim_to_reload) {
    const char *zip = packed(textured_project());
    test_process game = test_start_keel("run", zip, "--renderer", "null");
    test_await(&game, "keel: running Main\n");
    require(truncate(zip, 10) == 0);
    assert_status(test_stop(game, SIGINT), 0);
}

TEST(a_wrong_call_says_what_pack_takes) {
    assert_contains(assert_status(test_keel("pack"), 2).err, "either -o");
    assert_status(test_keel("pack", "-o", "a.zip", "--app", "b"), 2);
    assert_contains(assert_status(test_keel("pack", "-o", "a.tar"), 2).err, "end in .zip");
}
