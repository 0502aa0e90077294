/* Changing scene, and what stays. */
#include "components/probe.h"

#define OTHER " Other:\n  children:\n"

TEST(a_change_in_a_tick_waits_for_its_end_and_keeps_the_root) {
    play *game =
        probe_open("symbols: {lives: 3}", SCENE "   a: {components: {Probe: {tick: scene Other}}}\n"
                                                "   b: {components: {Probe: {}}}\n" OTHER
                                                "   c: {position: '= vec3(lives, points, 0)'}\n");
    probe_put(game, "lives", 2);
    ((Score *)keel_get(keel_app_context(game->app), KEEL_TYPE_OF(Score)))->points = 7;
    probe_notes();
    play_run(game, 1);
    assert_notes(".a .b -b >b -a >a");
    assert_at(game, "c", 2, 7, 0);
    play_close(game);
}

TEST(removed_sees_the_whole_of_the_scene_that_is_ending) {
    play *game = probe_open("", SCENE "   a: {components: {Probe: {removed: find /b}}}\n"
                                      "   b: {persistent: true}\n" OTHER "   c: {}\n");
    assert_true(keel_change_scene(game->world, "Other"));
    assert_contains(probe_notes(), "-a found:b");
    play_close(game);
}

TEST(an_unknown_scene_is_refused_and_the_running_one_stays) {
    play *game = probe_open("", SCENE "   a: {}\n");
    assert_false(keel_change_scene(game->world, "Mian"));
    assert_contains(play_heard(game), "keel_change_scene");
    assert_false(keel_change_scene(game->world, NULL));
    assert_contains(play_heard(game), "keel_change_scene");
    assert_true(play_has(game, "a"));
    play_close(game);
}

TEST(a_scene_that_always_changes_scene_does_not_hang_a_frame) {
    play *game = probe_open("", SCENE "   a: {components: {Probe: {added: scene Main}}}\n");
    play_run(game, 2);
    assert_true(play_has(game, "a"));
    play_close(game);
}

TEST(a_persistent_node_keeps_its_state_and_is_not_made_twice) {
    play *game = probe_open("", SCENE
                            "   hero: {persistent: true, components: {Probe: {}, Stats: {}}}\n"
                            "   ship: {children: {pilot: {persistent: true, tags: [crew]}}}\n" OTHER
                            "   hero: {}\n");
    keel_node pilot = play_node(game, "ship/pilot");
    probe_stats(game, "hero")->health = 9;
    probe_notes();
    const char *scenes[] = {"Other", "Main", "Main"};
    for (size_t i = 0; i < KEEL_COUNT(scenes); i++) {
        assert_true(keel_change_scene(game->world, scenes[i]));
        assert_int_equal(probe_stats(game, "hero")->health, 9);
        assert_int_equal(keel_find_tagged(game->world, "crew", (keel_node){0}).slot, pilot.slot);
        assert_int_equal(keel_find_tagged(game->world, "crew", pilot).slot, 0);
        assert_true(play_has(game, "pilot"));
    }
    assert_notes("");
    play_close(game);
}

static const char *with_speed(int speed) {
    return test_format(SCENE
                       "   ship: {children: {hero: Hero}}\n" OTHER "   c: {}\n"
                       "actor: {Hero: {persistent: true, components: {Stats: {speed: %d}}}}\n",
                       speed);
}

TEST(a_persistent_node_goes_on_following_its_files) {
    play *game = probe_open("", with_speed(1));
    keel_change_scene(game->world, "Other");
    probe_stats(game, "hero")->health = 9;
    assert_true(play_edit(game, MAIN_FILE, with_speed(2)));
    assert_near(probe_stats(game, "hero")->speed, 2, 0);
    assert_int_equal(probe_stats(game, "hero")->health, 9);
    play_close(game);
}

TEST(a_persistent_node_reads_the_symbols_of_the_scene_that_it_is_in) {
    play *game = probe_open("", "scene:\n Main:\n  symbols: {wind: 1}\n  children:\n"
                                "   kite: {persistent: true, position: '= vec3(wind, 0, 0)',\n"
                                "          components: {Stats: {}}}\n"
                                " Other: {symbols: {wind: 5}}\n");
    keel_change_scene(game->world, "Other");
    assert_at(game, "kite", 5, 0, 0);
    assert_near(probe_stats(game, "kite")->wind, 5, 0);
    play_close(game);
}
