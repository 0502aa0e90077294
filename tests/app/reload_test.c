/* What a reload keeps, and what it brings in. */
#include "support/play.h"

#define BOX "actor: {Box: {model: {shape: box, material: {texture: a.png}}}}\n"

static bool reload(play *game, const char *path) { return keel_app_reload(game->app, &path, 1); }

TEST(nodes_keep_their_handles_and_what_was_written_to_them) {
    play *game =
        play_open(SCENE "   a: {position: '= vec3(time, 0, 0)', scale: 1, symbols: {hp: 3}}\n");
    keel_node a = play_node(game, "a");
    keel_node_set(game->world, a, "position", keel_vector(7, 8, 9));
    keel_scope_put(game->tree, a, "hp", keel_number(1));
    keel_scope_put(game->tree, a, "extra", keel_number(5));
    require(play_edit(game, MAIN_FILE,
                      SCENE "   first: {}\n   a: {position: '= vec3(time, 0, 0)', scale: 2, "
                            "symbols: {mp: 4, hp: 3}}\n"));
    play_run(game, 2);
    assert_true(keel_scope_exists(game->tree, a));
    assert_at(game, "a", 7, 8, 9);
    assert_near(play_number(game, "a", "scale.y"), 2, 0);
    assert_near(play_symbol(game, "a", "hp"), 1, 0);
    assert_near(play_symbol(game, "a", "mp"), 4, 0);
    assert_near(play_symbol(game, "a", "extra"), 5, 0);
    assert_string_equal(keel_scope_name(game->tree, keel_scope_first_child(
                                                        game->tree, keel_world_scene(game->world))),
                        "first");
    play_close(game);
}

TEST(an_edit_of_a_field_wins_over_what_was_written_to_it) {
    play *game = play_open(SCENE "   a: {position: [1, 0, 0], camera: {fov: 50}}\n");
    keel_node_set(game->world, play_node(game, "a"), "position", keel_vector(7, 8, 9));
    keel_node_set(game->world, play_node(game, "a"), "camera.fov", keel_number(20));
    keel_node_set(game->world, play_node(game, "a"), "camera.far", keel_number(30));
    require(play_edit(game, MAIN_FILE, SCENE "   a: {position: [2, 0, 0], camera: {fov: 70}}\n"));
    assert_at(game, "a", 2, 0, 0);
    assert_near(play_number(game, "a", "camera.fov"), 70, 0);
    assert_near(play_number(game, "a", "camera.far"), 30, 0);
    play_close(game);
}

TEST(a_written_colour_gives_way_only_to_an_edit_of_it) {
    const char *text = SCENE "   a: {model: {material: {color: [%d, 0, 0], roughness: %d}}}\n";
    play *game = play_open(test_format(text, 0, 0));
    keel_node_set(game->world, play_node(game, "a"), "model.material.color.r", keel_number(0.5));
    require(play_edit(game, MAIN_FILE, test_format(text, 0, 1)));
    assert_near(play_number(game, "a", "model.material.color.r"), 0.5, 0);
    require(play_edit(game, MAIN_FILE, test_format(text, 1, 1)));
    assert_contains(play_drawn(game), "tint 255 0 0 255 65535");
    play_close(game);
}

TEST(no_destroyed_node_is_revived) {
    play *game = play_open(SCENE "   a: {}\n   row: {repeat: 3}\n");
    keel_destroy(game->world, play_node(game, "a"));
    keel_destroy(game->world, play_node(game, "row[1]"));
    require(play_edit(game, MAIN_FILE, SCENE "   a: {scale: 2}\n   row: {repeat: 4}\n"));
    assert_false(play_has(game, "a") || play_has(game, "row[1]"));
    assert_near(play_symbol(game, "row[0]", "count"), 4, 0);
    assert_near(play_symbol(game, "row[3]", "index"), 3, 0);
    play_close(game);
}

static const char *runner(int speed, int y) {
    return test_format(
        "actor: {Runner: {params: {speed: %d}, position: '= vec3(speed, %d, 0)'}}\n" SCENE
        "   a: {}\n",
        speed, y);
}

TEST(a_spawned_node_follows_its_actor_and_keeps_its_arguments) {
    play *game = play_open(runner(1, 0));
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "Runner", .name = "plain"});
    keel_spawn(game->world,
               &(keel_spawn_desc){.actor = "Runner",
                                  .name = "fast",
                                  .arguments = &(keel_argument){"speed", keel_number(9)},
                                  .argument_count = 1});
    require(play_edit(game, MAIN_FILE, runner(2, 5)));
    assert_at(game, "plain", 2, 5, 0);
    assert_at(game, "fast", 9, 5, 0);
    play_close(game);
}

TEST(a_node_that_was_moved_stays_there_and_follows_its_file) {
    const char *text = SCENE "   shelf: {position: [0, 10, 0]}\n   bag: {children: {in: {children: "
                             "{cup: {position: [%d, 0, 0]}}}}}\n";
    play *game = play_open(test_format(text, 1));
    keel_scope_move(game->tree, play_node(game, "bag/in/cup"), play_node(game, "shelf"));
    require(play_edit(game, MAIN_FILE, test_format(text, 2)));
    assert_false(play_has(game, "bag/in/cup"));
    assert_at(game, "shelf/cup", 2, 10, 0);
    play_close(game);
}

TEST(a_config_that_an_expression_picked_is_reloaded) {
    const char *folder = play_project("symbols: {which: One}", SCENE "   a: {use: = which}\n");
    test_write(folder, "config/one.yaml", "actor: {One: {position: [1, 0, 0]}}");
    test_write(folder, "config/two.yaml", "actor: {Two: {position: [0, 2, 0]}}");
    play *game = play_start(folder, "null");
    require(play_edit(game, "config/one.yaml", "actor: {One: {position: [3, 0, 0]}}"));
    assert_at(game, "a", 3, 0, 0);
    require(play_edit(game, "keel.yaml", "symbols: {which: Two}"));
    assert_at(game, "a", 0, 2, 0);
    play_close(game);
}

TEST(a_file_that_an_expression_picked_is_reloaded) {
    const char *folder = play_project(
        "", SCENE CAMERA "   a: {repeat: 2, model: '= \"m\" + str(index) + \".yaml\"'}\n");
    test_write(folder, "m0.yaml", "kind: model\nshape: box\n");
    test_write(folder, "m1.yaml", "kind: model\nmaterial: {texture: a.png}\n");
    play_paint(folder, "a.png", 0x110000);
    play *game = play_start(folder, "null");
    require(
        play_edit(game, "m1.yaml", "kind: model\nmaterial: {texture: a.png, shading: unlit}\n"));
    assert_contains(play_drawn(game), "shading 2, texel 17\n");
    play_paint(folder, "a.png", 0x120000);
    require(reload(game, "a.png"));
    assert_contains(play_drawn(game), "shading 2, texel 18\n");
    play_close(game);
}

#define SIZED                                                                                \
    "actor:\n Sized:\n  params: {Size: {choices: {Small: {scale: 0.5, symbols.hp: 1}, Big: " \
    "{scale: 2, symbols.hp: 9}}, default: Small}}\n"

TEST(what_a_pick_set_keeps_its_run_time_state) {
    const char *text =
        SIZED SCENE "   a: {use: Sized, with: {Size: '= if(time < 0.01, \"Big\", \"Small\")'}}\n"
                    "   row: {repeat: = 1 + tick}\n";
    play *game = play_open(text);
    keel_scope_put(game->tree, play_node(game, "a"), "hp", keel_number(4));
    play_run(game, 3);
    require(play_edit(game, MAIN_FILE, test_format("# A note.\n%s", text)));
    assert_near(play_symbol(game, "a", "hp"), 4, 0);
    assert_near(play_number(game, "a", "scale.x"), 2, 0);
    assert_false(play_has(game, "row[1]"));
    play_close(game);
}

TEST(a_broken_edit_changes_nothing_until_it_is_mended) {
    play *game = play_open(SCENE "   a: {position: [1, 0, 0]}\n");
    const char *before = play_dump(game);
    const char *const broken[][2] = {
        {SCENE "   a: {postion: [2, 0, 0]}\n", "did you mean \"position\""},
        {SCENE "   a: {position: [2, 0, 0\n", MAIN_FILE ":"},
        {SCENE "   a: {scale: = tme}\n", "did you mean \"time\""},
        {SCENE "   a: {model: lost.glb}\n", "lost.glb"},
        {SCENE "   a: {repeat: 5000000}\n", "more than 4000000 nodes"},
        {SCENE "   a: {repeat: 3000, children: {b: {repeat: 3000}}}\n", "more than 4000000 nodes"},
        {SCENE "   a: {repeat: 2, children: {b: {repeat: = index * 5e6}}}\n",
         "more than 4000000 nodes"},
        {SCENE "   a: {repeat: 2, use: '= \"K\" + str(index)'}\nactor: {K0: {}}\n", "K1"},
        {"", "Main"},
    };
    for (size_t i = 0; i < KEEL_COUNT(broken); i++) {
        assert_false(play_edit(game, MAIN_FILE, broken[i][0]));
        assert_contains(play_heard(game), broken[i][1]);
        assert_string_equal(play_dump(game), before);
    }
    require(play_edit(game, MAIN_FILE, SCENE "   a: {position: [2, 0, 0]}\n"));
    assert_at(game, "a", 2, 0, 0);
    play_close(game);
}

TEST(a_repeat_that_overflowed_is_made_once_it_is_mended) {
    const char *text = "actor: {A: {children: {b: {repeat: %d}, c: {}}}}\n" SCENE CAMERA;
    play *game = play_open(test_format(text, 1));
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "A"});
    keel_node c = play_node(game, "A/c");
    play_edit(game, MAIN_FILE, test_format(text, 5000000));
    assert_contains(play_heard(game), "more than 4000000 nodes");
    require(play_edit(game, MAIN_FILE, test_format(text, 3)));
    assert_true(play_has(game, "A/b[0]") && play_has(game, "A/b[2]"));
    assert_true(keel_scope_exists(game->tree, c));
    play_close(game);
}

TEST(a_pick_that_reads_what_it_sets_comes_out_as_on_a_new_node) {
    const char *text = "actor: {K0: {symbols: {k: 1}}, K1: {symbols: {k: 0}}}\n" SCENE
                       "   a: {use: '= \"K\" + str(k)'}\n";
    play *game = play_start(play_project("symbols: {k: 0}", text), "null");
    for (int i = 0; i < 2; i++) {
        require(play_edit(game, MAIN_FILE, text));
        assert_near(play_symbol(game, "a", "k"), 1, 0);
    }
    play_close(game);
}

TEST(an_edit_that_waits_for_another_file_arrives_with_it) {
    play *game = play_open(SCENE "   a: {}\n");
    assert_false(play_edit(game, MAIN_FILE, SCENE "   a: {position: '= vec3(far, 0, 0)'}\n"));
    assert_contains(play_heard(game), "far");
    require(play_edit(game, "keel.yaml", "symbols: {far: 6}"));
    assert_at(game, "a", 6, 0, 0);
    play_close(game);
}

TEST(a_spawned_node_keeps_its_texture_while_the_file_is_broken) {
    const char *folder = play_project("", BOX SCENE CAMERA);
    play_paint(folder, "a.png", 0x110000);
    play *game = play_start(folder, "null");
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "Box"});
    play_edit(game, "a.png", "half a picture");
    assert_contains(play_heard(game), "a.png");
    assert_contains(play_drawn(game), "texel 17\n");
    play_paint(folder, "a.png", 0x120000);
    require(reload(game, "a.png"));
    assert_contains(play_drawn(game), "texel 18\n");
    play_close(game);
}

TEST(settings_change_the_scene_the_rate_and_the_seed) {
    play *game =
        play_open(SCENE "   a: {}\n Other: {children: {b: {symbols: {s: = seed, step: = dt}}}}\n");
    require(play_edit(game, "keel.yaml", "{scene: Other, seed: 7, system: {sim_frame_rate: 10}}"));
    play_run(game, 1);
    assert_false(play_has(game, "a"));
    assert_near(play_symbol(game, "b", "s"), 7, 0);
    assert_near(play_symbol(game, "b", "step"), 0.1, 1e-12);
    assert_false(play_edit(game, "keel.yaml", "{scene: Othre}"));
    assert_contains(play_heard(game), "did you mean \"Other\"");
    assert_true(play_has(game, "b"));
    play_close(game);
}
