/* The input settings and scripts, through the command line. */
#include "game.h"
#include "support/command.h"

#include <jansson.h>

static test_outcome play(const char *script, const char *frames) {
    const char *folder = game_project(GAME_INPUT);
    test_write(folder, "my play.TXT", script);
    return test_keel("run", folder, "--renderer", "null", "--frames", frames, "--dump", "-",
                     "--input", test_format("%s/my play.TXT", folder));
}

static const char *player_in(test_outcome outcome) {
    json_t *dump = json_loads(assert_status(outcome, 0).out, 0, NULL);
    double x = 0, y = 0, z = 0;
    require(json_unpack(dump, "{s:{s:{s:[FFF]}}}", "nodes", "player", "world_position", &x, &y,
                        &z) == 0);
    json_decref(dump);
    return test_format("%g %g %g", x, y, z);
}

TEST(a_script_acts_on_exactly_the_ticks_it_names) {
    const char *script = "format: 1\nticks:\n  2: {jump: tap, move_x: -0.5}\n  4: {jump: down}\n"
                         "  6: {jump: up, move_x: 0}\n";
    const char *wanted[] = {"0 0 0",    "-0.5 1 1", "-0.5 0 -1", "-0.5 1 1",
                            "-0.5 1 0", "0 0 -1",   "0 0 0"};
    for (int tick = 1; tick <= 7; tick++)
        assert_string_equal(player_in(play(script, test_format("%d", tick))), wanted[tick - 1]);
}

TEST(a_script_may_be_empty_json_or_saved_on_windows) {
    assert_string_equal(player_in(play("", "2")), "0 0 0");
    assert_string_equal(player_in(play("{\"ticks\": {\"1\": {\"move_x\": 2}}}", "2")), "2 0 0");
    assert_string_equal(
        player_in(play("\xef\xbb\xbf# d\xc3\xa9j\xc3\xa0\r\nticks:\r\n  1: {jump: Down}\r\n", "2")),
        "0 1 0");
}

TEST(a_mistake_in_a_script_is_located_and_nothing_runs) {
    static const char *const cases[][2] = {
        {"ticks:\n  1: {jmup: tap}", "2:7: error: keel.yaml has no action or axis \"jmup\"; did "
                                     "you mean \"jump\"?"},
        {"ticks:\n  1: {jump: 1}", "2:13: error: \"jump\" is an action, so it takes down, up or"},
        {"ticks:\n  1: {jump: [tap]}", "2:13: error: \"jump\" is an action"},
        {"ticks:\n  1: {move_x: tap}", "2:15: error: \"move_x\" is an axis, so it takes a number"},
        {"ticks:\n  1: {move_x: 1e999}", "2:15: error: \"move_x\" is an axis"},
        {"ticks:\n  0: {jump: tap}", "2:3: error: a tick is a whole number from 1 up, not \"0\""},
        {"ticks:\n  1.5: {jump: tap}", "2:3: error: a tick is a whole number"},
        {"ticks:\n  1e30: {jump: tap}", "2:3: error: a tick is a whole number"},
        {"ticks:\n  9: {}\n  3: {}", "3:3: error: tick 3 follows tick 9; write the ticks in order"},
        {"ticks:\n  9: {}\n  9: {}", "3:3: error: "},
        {"ticks:\n  1: jump", "2:6: error: a tick takes a mapping"},
        {"ticks: [jump]", "1:8: error: \"ticks\" takes a mapping"},
        {"tikcs: {}", "1:1: error: an input script has no field \"tikcs\"; did you mean \"ticks\""},
        {"5: {jump: tap}", "1:1: error: an input script has no field \"5\"; its ticks go under"},
        {"10 jump", "1:1: error: an input script is a mapping"},
        {"format: 2\nnew: 1", "1:9: error: this script has format 2, and Keel"},
        {"format: []", "1:9: error: \"format\" is a whole number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_outcome outcome = assert_status(play(cases[i][0], "1"), 1);
        assert_contains(outcome.err, test_format("my play.TXT:%s", cases[i][1]));
        assert_string_equal(outcome.out, "");
    }
}

TEST(a_script_that_is_no_file_is_refused) {
    const char *folder = game_project(GAME_INPUT);
    const char *paths[] = {folder, test_format("%s/none.yaml", folder)};
    for (int i = 0; i < 2; i++) {
        test_outcome outcome =
            test_keel("run", folder, "--renderer", "null", "--frames", "1", "--input", paths[i]);
        assert_contains(assert_status(outcome, 1).err,
                        test_format("%s: error: cannot read this input script", paths[i]));
    }
}

static const char *check_says(const char *settings) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", settings);
    return assert_status(test_keel("check", folder), 1).err;
}

TEST(check_locates_each_mistake_in_the_bindings) {
    static const char *const cases[][2] = {
        {"actions: {jump: [spcae]}", "2:20: error: \"buttons\" cannot be \"spcae\"; did you mean "
                                     "\"space\"?"},
        {"actions: {jump: [esc]}", "did you mean \"escape\"?"},
        {"actions: {jump: [return]}", "space, enter, escape"},
        {"actions: {jump: space}", "2:19: error: \"jump\" takes a list"},
        {"actions: {jump: ['= str(time)']}", "read before there are symbols"},
        {"axes: {x: {analog: [pad_lfet_x]}}", "did you mean \"pad_left_x\"?"},
        {"axes: {x: {postive: [d]}}", "did you mean \"positive\"?"},
        {"dead_zone: 1", "must be at most 0.9"},
        {"actions: {move left: [a]}", "2:13: error: an expression could not read \"move left\""},
        {"actions: {'': [a]}", "an expression could not read \"\""},
        {"axes: {time: {}}", "2:10: error: \"time\" is built in"},
        {"axes: {wind: {}}\nsymbols: {wind: 1}", "2:10: error: expressions read this as the root "
                                                 "symbol \"wind\", which is taken"},
        {"actions: {go: []}\nsymbols: {go_pressed: 1}", "3:23: note: \"go_pressed\" is here"},
        {"actions: {go: []}\n  axes: {go: {}}", "\"go\" is here, under \"actions\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(check_says(test_format("input:\n  %s\n", cases[i][0])), cases[i][1]);
}

TEST(the_most_actions_work_and_one_more_is_an_error) {
    const char *settings = "input:\n  axes: {move_x: {}}\n  actions:\n";
    for (int i = 1; i < 256; i++) settings = test_format("%s    a%d: [a]\n", settings, i);
    settings = test_format("%s    jump: [a]\n", settings);
    game *g = game_open(settings, "ticks: {1: {jump: tap}}");
    keel_loop_advance(g->loop);
    assert_near(game_player(g).z, 1, 0);
    game_close(g);
    assert_contains(check_says(test_format("%s    more: [a]\n", settings)),
                    "260:5: error: there can be at most 256 actions");
}

TEST(check_knows_the_symbols_and_their_types_in_placed_and_unplaced_actors) {
    const char *folder = game_project(GAME_INPUT);
    test_write(folder, "config/more.yaml", "actor: {Flame: {visible: = fire_pressed}}");
    assert_status(test_keel("check", folder), 0);
    test_write(folder, "config/more.yaml",
               "actor: {Flame: {visible: = fire_presed}}\nscene: {Other: {visible: = zoom}}");
    const char *said = assert_status(test_keel("check", folder), 1).err;
    assert_contains(said, "did you mean \"fire_pressed\"?");
    assert_contains(said, "config/more.yaml:2:");
}

TEST(a_script_moves_the_pointer_and_it_stays_through_a_reload) {
    game *g = game_open(GAME_INPUT, "ticks: {2: {pointer: [12.5, 700]}}");
    keel_loop_advance(g->loop);
    assert_near(keel_pointer(g->world).x, keel_picture_size(g->world).x / 2, 0);
    keel_loop_advance(g->loop);
    require(game_reload(g, GAME_INPUT "window: {width: 50}\n"));
    assert_near(keel_picture_size(g->world).x, 1280, 0);
    keel_loop_advance(g->loop);
    assert_near(keel_picture_size(g->world).x, 50, 0);
    assert_near(keel_pointer(g->world).x, 12.5, 0);
    assert_near(keel_pointer(g->world).y, 700, 0);
    game_close(g);
    assert_contains(assert_status(play("ticks: {1: {pointer: 3}}", "1"), 1).err,
                    "1:22: error: \"pointer\" takes a pixel");
}
