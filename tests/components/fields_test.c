/* Who writes a component's fields, and who reads them. */
#include "components/probe.h"

#define PACED                                                                                   \
    SCENE "   a: {components: {Stats: {speed: = pace}}}\n   b: {components: {Stats: {speed: = " \
          "pace}}}\n"

TEST(writing_a_field_directly_detaches_it_on_that_node_until_it_is_attached) {
    play *game = probe_open("symbols: {pace: 2}", PACED);
    probe_stats(game, "a")->speed = 50;
    probe_put(game, "pace", 3);
    play_run(game, 1);
    assert_near(probe_stats(game, "a")->speed, 50, 0);
    assert_near(probe_stats(game, "b")->speed, 3, 0);
    assert_true(keel_node_attach(game->world, play_node(game, "a"), "components.Stats.speed"));
    play_run(game, 1);
    assert_near(probe_stats(game, "a")->speed, 3, 0);
    probe_put(game, "pace", 1000);
    play_run(game, 1);
    assert_near(probe_stats(game, "a")->speed, 100, 0);
    play_close(game);
}

static const char *stats_with(const char *fields) {
    return test_format(SCENE "   a: {components: {Stats: {%s}}}\n", fields);
}

TEST(a_reload_keeps_what_c_wrote_unless_that_field_changed_in_the_file) {
    play *game = probe_open("symbols: {pace: 2, rank: mate}",
                            stats_with("speed: = pace, title: = rank, health: 5"));
    Stats *stats = probe_stats(game, "a");
    stats->speed = 50;
    stats->title = "captain";
    assert_true(play_edit(game, MAIN_FILE, stats_with("speed: = pace, title: = rank, health: 6")));
    assert_near(stats->speed, 50, 0);
    assert_string_equal(stats->title, "captain");
    assert_near(play_symbol(game, "a", "health"), 6, 0);
    stats->health = 1;
    assert_true(
        play_edit(game, MAIN_FILE, stats_with("speed: = pace * 2, title: cook, health: 6")));
    assert_near(stats->speed, 4, 0);
    assert_string_equal(stats->title, "cook");
    assert_int_equal(stats->health, 1);
    play_close(game);
}

TEST(a_computed_text_survives_a_reload) {
    play *game = probe_open("symbols: {rank: mate}", stats_with("title: = rank"));
    assert_true(play_edit(game, MAIN_FILE, stats_with("title: = rank, speed: 1")));
    assert_string_equal(probe_stats(game, "a")->title, "mate");
    play_close(game);
}

TEST(a_scoped_field_is_a_symbol_both_ways) {
    play *game = probe_open("", SCENE "   a:\n    components: {Stats: {health: 4}}\n"
                                      "    children: {bar: {position: '= vec3(health, 0, 0)'}}\n");
    assert_at(game, "a/bar", 4, 0, 0);
    probe_stats(game, "a")->health--;
    play_run(game, 1);
    assert_at(game, "a/bar", 3, 0, 0);
    keel_scope_put(game->tree, play_node(game, "a"), "health", keel_number(8));
    assert_int_equal(probe_stats(game, "a")->health, 8);
    play_close(game);
}

TEST(a_computed_scoped_field_is_a_symbol_before_the_spawn_returns) {
    play *game = probe_open(
        "symbols: {level: 3}",
        "scene: {Main: {}}\nactor:\n"
        " A: {components: {Stats: {health: = level}}, position: '= vec3(health, 0, 0)'}\n"
        " B: {use: A, children: {heart: {repeat: = health}}}\n");
    probe_spawn(game, "A");
    assert_at(game, "A", 3, 0, 0);
    probe_spawn(game, "B");
    assert_true(play_has(game, "B/heart[2]"));
    play_close(game);
}

TEST(a_name_that_no_scoped_field_brings_is_still_missed) {
    play *game = probe_open("", stats_with(""));
    assert_false(play_edit(game, MAIN_FILE, stats_with("speed: = helth")));
    assert_contains(play_heard(game), "unknown name \"helth\"");
    assert_true(play_edit(game, MAIN_FILE, stats_with("speed: = health * 2")));
    assert_near(probe_stats(game, "a")->speed, 2, 0);
    play_close(game);
}

TEST(a_bound_field_follows_the_nearest_symbol) {
    play *game = probe_open("symbols: {wind: 2}", SCENE "   a: {components: {Stats: {}}}\n"
                                                        "   cave: {symbols: {wind: 0.5}}\n");
    const Stats *stats = probe_stats(game, "a");
    assert_near(stats->wind, 2, 0);
    probe_put(game, "wind", 4);
    play_run(game, 1);
    assert_near(stats->wind, 4, 0);
    keel_scope_move(game->tree, play_node(game, "a"), play_node(game, "cave"));
    play_run(game, 1);
    assert_near(stats->wind, 0.5, 0);
    play_close(game);
}
