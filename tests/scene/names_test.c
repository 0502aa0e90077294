/* What the names in a scene's expressions mean. */
#include "support/play.h"

TEST(a_name_is_a_parameter_and_then_the_nearest_symbol) {
    play *game = play_start(
        play_project(
            "symbols: {wind: 2, n: 100}",
            "actor: {Flag: {params: {n: 1}, symbols: {a: = n, wind: = wind * 2}, children: {tip: "
            "{symbols: {b: = n + wind, c: '= app:wind', d: '= gone ?? 7'}}}}}\n" SCENE
            "   flag: {use: Flag, with: {n: = n + 1}}\n"),
        "null");
    assert_near(play_symbol(game, "flag", "a"), 101, 0);
    assert_near(play_symbol(game, "flag/tip", "b"), 105, 0);
    assert_near(play_symbol(game, "flag/tip", "c"), 2, 0);
    assert_near(play_symbol(game, "flag/tip", "d"), 7, 0);
    keel_scope_put(game->tree, keel_tree_root(game->tree), "wind", keel_number(3));
    keel_scope_put(game->tree, play_node(game, "flag"), "gone", keel_number(1));
    play_run(game, 1);
    assert_near(play_symbol(game, "flag/tip", "b"), 107, 0);
    assert_near(play_symbol(game, "flag/tip", "d"), 1, 0);
    play_close(game);
}

TEST(a_moved_node_reads_the_symbols_of_its_new_place) {
    play *game = play_open(SCENE "   a: {symbols: {h: 1}, children: {n: {position: {y: = h}}}}\n   "
                                 "b: {symbols: {h: = tick * 10}}\n");
    keel_scope_move(game->tree, play_node(game, "a/n"), play_node(game, "b"));
    play_run(game, 2);
    assert_at(game, "b/n", 0, 20, 0);
    play_close(game);
}

TEST(parameters_pass_down_nodes_and_into_materials) {
    play *game = play_open(
        "material: {Paint: {params: {level: 0.0}, color: '= rgb(level, 0, 0)'}}\n"
        "model: {Hull: {params: {wear: 0.0}, material: {use: Paint, with: {level: = wear / 2}}}}\n"
        "actor:\n Boat: {params: {years: 0.0}, children: {hull: {model: {use: Hull, with: {wear: = "
        "years / 4}}}}}\n" SCENE
        "   boat: {repeat: 3, use: Boat, with: {years: = index + tick}}\n");
    play_run(game, 1);
    assert_near(play_number(game, "boat[0]/hull", "model.material.color.r"), 0.125, 1e-6);
    assert_near(play_number(game, "boat[2]/hull", "model.material.color.r"), 0.375, 1e-6);
    play_close(game);
}

TEST(repeats_nest_and_count_in_their_parents_scope) {
    play *game = play_open(SCENE "   none: {repeat: 0}\n"
                                 "   row: {repeat: 3, children: {cell: {repeat: = index + 1, "
                                 "position: '= vec3(index, row:index, count)'}}}\n");
    assert_at(game, "row[2]/cell[1]", 1, 2, 3);
    assert_at(game, "row[0]/cell[0]", 0, 0, 1);
    assert_false(play_has(game, "row[0]/cell[1]") || play_has(game, "none[0]") ||
                 play_has(game, "row"));
    play_close(game);
}

TEST(a_repeat_is_a_whole_number_that_a_world_has_room_for) {
    assert_contains(play_refusal(SCENE "   a: {repeat: = 1.5 + tick}\n"), "whole");
    assert_contains(play_refusal(SCENE "   a: {repeat: = tick - 1}\n"), MAIN_FILE ":4:");
    assert_contains(play_refusal(SCENE "   a: {repeat: = 1 / tick}\n"), MAIN_FILE ":4:");
    assert_contains(play_refusal(SCENE "   a: {repeat: = 1e12 + tick}\n"), MAIN_FILE ":4:");
    assert_contains(
        play_refusal(
            SCENE
            "   a: {repeat: 999, children: {b: {repeat: 999, children: {c: {repeat: 999}}}}}\n"),
        "more than 4000000 nodes");
}

TEST(an_actor_that_picks_itself_for_ever_is_refused) {
    assert_contains(play_refusal("actor: {A: {children: {a: {use: = next}}}}\n" SCENE
                                 "   a: {use: A, symbols: {next: A}}\n"),
                    "nested more than");
}

TEST(the_handlers_of_an_endless_actor_are_not_inspected) {
    const char *said = play_refusal(
        "actor: {A: {on: {start: {set: {lost: 1}}}, children: {a: {use: = next}}}}\n" SCENE
        "   a: {use: A, symbols: {next: A}}\n");
    assert_contains(said, "nested more than");
    assert_null(strstr(said, "there is no symbol or field"));
}

TEST(a_scenes_word_may_read_parameters_but_no_symbol) {
    play_close(play_open("scene: {Main: {params: {look: filmic}, tone_mapping: = look}}\n"));
    assert_contains(
        play_refusal("scene: {Main: {symbols: {look: filmic}, tone_mapping: = look}}\n"),
        "\"tone_mapping\" is fixed when the scene is loaded");
}

TEST(age_counts_from_when_the_node_was_made) {
    play *game = play_open(
        "actor: {Spark: {symbols: {a: = age}, children: {tail: {symbols: {b: = age}}}}}\n" SCENE
        "   old: Spark\n");
    play_run(game, 30);
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "Spark"});
    assert_near(play_symbol(game, "Spark", "a"), 0, 0);
    play_run(game, 6);
    assert_near(play_symbol(game, "old", "a"), 0.6, 1e-9);
    assert_near(play_symbol(game, "Spark/tail", "b"), 0.1, 1e-9);
    play_close(game);
}

TEST(choices_files_and_configs_are_picked_once_for_each_node) {
    const char *folder = play_project(
        "", "actor:\n Sized: {params: {Size: {choices: {S: {scale: 0.5}, L: {scale: 2}}, default: "
            "S}}}\n"
            " K0: {symbols: {k: 10}}\n K1: {children: {c: {}}}\n" SCENE CAMERA
            "   a: {repeat: 2, use: Sized, with: {Size: '= if(index + tick == 0, \"S\", \"L\")'}}\n"
            "   b: {repeat: 2, use: '= \"K\" + str(index)'}\n"
            "   c: {repeat: 2, model: {material: {texture: '= str(index) + \".png\"'}}}\n");
    play_paint(folder, "0.png", 0x010000);
    play_paint(folder, "1.png", 0x020000);
    play *game = play_start(folder, "null");
    play_run(game, 2);
    assert_near(play_number(game, "a[0]", "scale.x"), 0.5, 0);
    assert_near(play_number(game, "a[1]", "scale.x"), 2, 0);
    assert_near(play_symbol(game, "b[0]", "k"), 10, 0);
    assert_true(play_has(game, "b[1]/c") && !play_has(game, "b[0]/c"));
    assert_contains(play_drawn(game), "texel 1\n");
    assert_contains(play_drawn(game), "texel 2\n");
    play_close(game);
}

TEST(mistakes_in_placed_expressions_are_located) {
    const char *const cases[][2] = {
        {"   a: {symbols: {wind: 1}, scale: = wnd}\n", "did you mean \"wind\""},
        {"   a: {symbols: {x: = y, y: = x}}\n", MAIN_FILE ":4:"},
        {"   a: {symbols: {s: text}, position: = s}\n", MAIN_FILE ":4:"},
        {"   a: {symbols: {h: 1}}\n   b: {scale: = h}\n", MAIN_FILE ":5:"},
        {"   a: {repeat: 2, model: '= if(index == 1, \"lost.glb\", \"M\")'}\nmodel: {M: {}}\n",
         "lost.glb"},
        {"   a: {model: {material: {double_sided: = time > 1}}}\n", "is shared by all"},
        {"   a/b: {}\n", "cannot name a child"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_contains(play_refusal(test_format(SCENE "%s", cases[i][0])), cases[i][1]);
}

TEST(a_result_that_is_not_finite_is_reported_once_and_not_taken) {
    play *game = play_open(
        SCENE "   a: {repeat: 20, position: '= vec3(tick, sqrt(abs(tick - 4) - 2), 0)'}\n");
    play_run(game, 5);
    assert_at(game, "a[19]", 2, 0, 0);
    assert_int_equal(game->diag.count, 1);
    assert_contains(play_heard(game), "NaN");
    play_run(game, 2);
    assert_at(game, "a[19]", 7, 1, 0);
    play_close(game);
}
