/* keel run, view and eval, as a script would call them. */
#include "support/play.h"
#include "tools/project.h"

#define NO_PICTURE "--renderer", "null"

static const char *boats(void) {
    return play_project("symbols: {wind: 1, tag: calm}",
                        SCENE CAMERA "   boat: {repeat: 2, position: '= vec3(wind * tick, index * "
                                     "100, 0)', symbols: {says: = tag}, model: {}}\n"
                                     " Other: {children: {buoy: {}}}\n");
}

TEST(a_dump_has_the_clock_and_every_node) {
    const char *dump = printed("run", boats(), NO_PICTURE, "--frames", "30", "--set", "wind=0.5",
                               "--set=tag=007", "--dump", "-");
    assert_string_equal(json_at(dump, "tick"), "30");
    assert_string_equal(json_at(dump, "time"), "0.5");
    assert_string_equal(json_at(dump, "nodes", "boat[1]", "world_position"), "[15, 100, 0]");
    assert_string_equal(json_at(dump, "nodes", "boat[1]", "symbols"),
                        "{\"index\": 1, \"count\": 2, \"says\": \"007\"}");
    assert_string_equal(json_at(dump, "nodes", "eye", "symbols"), "{}");
    dump = printed("run", boats(), NO_PICTURE, "--frames", "0", "--scene", "Other", "--dump", "-");
    assert_string_equal(json_at(dump, "tick"), "0");
    assert_string_equal(json_at(dump, "nodes", "buoy", "world_position"), "[0, 0, 0]");
}

TEST(stats_count_what_the_last_frame_drew) {
    const char *stats = printed("run", boats(), NO_PICTURE, "--frames", "3", "--stats", "-");
    assert_string_equal(json_at(stats, "nodes"), "3");
    assert_string_equal(json_at(stats, "visible"), "1");
    assert_string_equal(json_at(stats, "draw_calls"), "1");
    assert_string_equal(json_at(stats, "triangles"), "12");
    assert_string_equal(json_at(stats, "stages", "preframe", "count"), "3");
}

TEST(a_screenshot_has_the_size_asked_for) {
    const char *folder = test_folder();
    printed("run", boats(), "--headless", "--frames", "1", "--size", "33x21", "--screenshot",
            test_format("%s/é shot.png", folder));
    const char *png = test_read(folder, "é shot.png");
    assert_memory_equal(png + 1, "PNG", 3);
    assert_memory_equal(png + 16, "\0\0\0\x21\0\0\0\x15", 8);
}

TEST(a_signal_ends_a_run_and_its_files_are_written) {
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < KEEL_COUNT(signals); i++) {
        const char *folder = test_folder();
        test_process run = test_start_keel("run", boats(), NO_PICTURE, "--dump",
                                           test_format("%s/dump.json", folder), "--stats", "-");
        test_await(&run, "running Main");
        assert_string_equal(json_at(assert_status(test_stop(run, signals[i]), 0).out, "nodes"),
                            "3");
        assert_string_equal(
            json_at(test_read(folder, "dump.json"), "nodes", "boat[1]", "symbols", "index"), "1");
    }
}

static void assert_wrong_call(test_outcome outcome, const char *said) {
    assert_contains(assert_status(outcome, 2).err, said);
    assert_string_equal(outcome.out, "");
}

TEST(a_wrong_call_is_status_2) {
    assert_wrong_call(test_finish(test_start(TEST_WORDS(KEEL_COMMAND), NULL)), "usage: keel");
    assert_wrong_call(test_keel("veiw"), "did you mean \"view\"");
    assert_wrong_call(test_keel("view"), "usage: keel view FILE");
    assert_wrong_call(test_keel("run", "a", "b"), "\"b\" is a word too many");
    assert_wrong_call(test_keel("run", "--frame", "1"), "did you mean \"--frames\"");
    assert_wrong_call(test_keel("run", "--frames"), "needs a value");
    assert_wrong_call(test_keel("run", "--frames", "-1"), "whole number");
    assert_wrong_call(test_keel("run", "--size", "0x5"), "WxH");
    assert_wrong_call(test_keel("run", "--set", "wind"), "NAME=VALUE");
    assert_wrong_call(test_keel("run", "--renderer", "metal"), "null");
    assert_wrong_call(test_keel("run", NO_PICTURE, "--screenshot", "a.png"), "--headless");
}

#define refused_run(...) refusal("run", NO_PICTURE, "--frames", "1", __VA_ARGS__)

TEST(a_mistake_in_the_input_is_status_1) {
    const char *empty = test_folder();
    assert_contains(refused_run(empty), "not a project");
    assert_contains(refused_run(test_format("%s/lost", empty)), "lost");
    assert_contains(refused_run(boats(), "--set", "wnd=2"), "did you mean \"wind\"");
    assert_contains(refused_run(boats(), "--set", "wind=strong"), "wind");
    assert_contains(refused_run(boats(), "--scene", "Othr"), "did you mean \"Other\"");
    assert_contains(refused_run(boats(), "--dump", test_format("%s/no/dump.json", empty)),
                    "cannot write it");
    assert_contains(refused_run(play_project("format: 99", "")), "needs a newer Keel");
    assert_contains(refused_run(play_project("", SCENE "   a: {postion: [0, 0, 0]}\n")), MAIN_FILE
                    ":4:8: error: an actor has no field \"postion\"; did you mean \"position\"?");
    assert_contains(refusal("run", boats(), "--frames", "1"), "--headless");
}

TEST(help_and_version_go_to_standard_output) {
    assert_contains(printed("--help"), "\n  run ");
    assert_contains(printed("run", "--help"), "--frames N");
    assert_string_equal(printed("help", "view"), printed("view", "-h"));
    assert_string_equal(printed("--version"), "keel " KEEL_VERSION "\n");
}

TEST(view_shows_one_model_with_no_project) {
    const char *folder = test_folder();
    test_write(folder, "A tri.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(folder, "bad.glb", "glTF");
    const char *stats = printed("view", test_format("%s/A tri.OBJ", folder), NO_PICTURE, "--frames",
                                "1", "--stats", "-");
    assert_string_equal(json_at(stats, "triangles"), "1");
    assert_contains(refusal("view", test_format("%s/bad.glb", folder), NO_PICTURE, "--frames", "1"),
                    "bad.glb");
    assert_contains(refusal("view", test_format("%s/lost.glb", folder)), "cannot open it");
}

TEST(eval_prints_json) {
    assert_string_equal(printed("eval", "-2 ^ 2"), "-4\n");
    assert_string_equal(printed("eval", "= v * 0.5", "--set", "v=[1, 2, 3]"), "[0.5, 1, 1.5]\n");
    assert_string_equal(printed("eval", "0.1 + 0.2"), "0.30000000000000004\n");
    assert_string_equal(printed("eval", "who + '!'", "--set", "who=Zoë"), "\"Zoë!\"\n");
    assert_contains(refusal("eval", "wnd", "--set", "wind=1"), "did you mean \"wind\"");
    assert_contains(refusal("eval", "1 +"), "expression:1:");
    assert_contains(refusal("eval", "1 / 0"), "infinity");
}

TEST(the_examples_pass_their_check_and_run) {
    const char *const examples[] = {KEEL_CHECKOUT "/examples/harbour",
                                    KEEL_CHECKOUT "/examples/swarm"};
    for (size_t i = 0; i < KEEL_COUNT(examples); i++) {
        printed("check", examples[i]);
        test_outcome run = assert_status(
            test_keel("run", examples[i], NO_PICTURE, "--frames", "2", "--stats", "-"), 0);
        assert_string_equal(run.err, "");
        assert_true(strtol(json_at(run.out, "visible"), NULL, 10) > 10);
    }
}

TEST(the_portable_and_vector_paths_give_the_same_dump) {
    const char *folder = play_project(
        "", SCENE "   a:\n"
                  "    repeat: 77\n"
                  "    symbols: {s: '= noise(index / 3, time) + pow(index, 0.3) % 0.7'}\n"
                  "    position: = vec3(sin(index + time), s, random(index, tick))\n"
                  "    rotation: = vec3(index * 37.1, time * 1e5, s * 400)\n"
                  "    scale: = vec3(1 + s, -1.3, exp(-index / 50))\n"
                  "    children: {b: {repeat: 3, rotation: {x: = s * 99}, position: [1, 2, 3], "
                  "children: {c: {position: [0.3, 0.1, 7]}}}}\n");
    const char *const *words =
        TEST_WORDS(KEEL_COMMAND, "run", folder, NO_PICTURE, "--frames", "9", "--dump", "-");
    test_outcome portable =
        assert_status(test_finish(test_start(words, TEST_WORDS("KEEL_SIMD=portable"))), 0);
    assert_contains(portable.out, "a[76]/b[2]/c");
    assert_string_equal(test_finish(test_start(words, TEST_WORDS("KEEL_SIMD="))).out, portable.out);
}
