/* What a frame draws: cameras, lights, batches and the picture. */
#include "support/play.h"

#define UNLIT(color) "model: {material: {shading: unlit, color: " color "}}"

static float drawn_x(play *game, float fraction, size_t instance) {
    play_draw(game, fraction);
    require(instance < game->instance_count);
    return game->instances[instance].world.rows[0][3];
}

/* A world keeps the last tick's transforms once it has been drawn between two. */
static play *open_between_ticks(const char *config) {
    play *game = play_open(config);
    play_draw(game, 0.5F);
    return game;
}

TEST(the_first_camera_in_tree_order_draws) {
    play *game = play_open(
        SCENE "   a: {children: {deep: {position: [1, 0, 0], camera: {}}}}\n   b: {position: [2, "
              "0, 0], camera: {}}\n   c: {position: [3, 0, 0], camera: {}}\n");
    play_draw(game, 1);
    assert_near(game->view->eye.x, 1, 0);
    keel_scope_move(game->tree, play_node(game, "a"), play_node(game, "c"));
    play_draw(game, 1);
    assert_near(game->view->eye.x, 2, 0);
    keel_destroy(game->world, play_node(game, "b"));
    play_draw(game, 1);
    assert_near(game->view->eye.x, 3, 0);
    play_close(game);
}

TEST(a_camera_sees_what_it_looks_at_from_any_side) {
    const char *const places[] = {"[9, 0, 0]", "[0, 9, 0]", "[0, -9, 0]", "[0, 0, -9]"};
    for (size_t i = 0; i < KEEL_COUNT(places); i++) {
        play *game = play_open(
            test_format(SCENE "   eye: {position: %s, camera: {fov: 10, look_at: [0, 0, 0]}}\n   "
                              "a: {model: {}}\n   b: {position: [4, 4, 4], model: {}}\n",
                        places[i]));
        assert_near(drawn_x(game, 1, 0), 0, 0);
        assert_int_equal(game->instance_count, 1);
        play_close(game);
    }
}

TEST(with_no_camera_the_whole_scene_is_framed_at_any_size) {
    const char *const sizes[] = {"0.0001", "1", "100000"};
    for (size_t i = 0; i < KEEL_COUNT(sizes); i++) {
        play *game = play_open(
            test_format(SCENE "   all: {scale: %s, children: {a: {repeat: 50, position: '= "
                              "vec3(100 + index, index %% 7, index %% 5)', model: {}}}}\n",
                        sizes[i]));
        play_draw(game, 1);
        assert_int_equal(game->instance_count, 50);
        play_close(game);
    }
}

TEST(lights_follow_their_nodes_and_replace_the_default) {
    play *game = play_open("actor: {Lamp: {position: [1, 2, 3], rotation: [-90, 0, 0], light: "
                           "{type: spot, intensity: = tick + 2}}}\n" SCENE CAMERA);
    play_draw(game, 1);
    assert_int_equal(game->view->light_count, 1);
    assert_int_equal(game->view->lights[0].type, KEEL_LIGHT_DIRECTIONAL);
    keel_node lamp = keel_spawn(game->world, &(keel_spawn_desc){.actor = "Lamp"});
    play_run(game, 1);
    play_draw(game, 1);
    assert_int_equal(game->view->light_count, 1);
    assert_near(game->view->lights[0].position.y, 2, 0);
    assert_near(game->view->lights[0].direction.y, -1, 1e-5);
    assert_near(game->view->lights[0].intensity, 3, 0);
    keel_node_set(game->world, lamp, "visible", keel_bool(false));
    play_draw(game, 1);
    assert_int_equal(game->view->light_count, 0);
    play_close(game);
}

TEST(drawing_between_ticks_interpolates_but_never_across_a_spawn) {
    play *game = open_between_ticks(
        "actor: {Dart: {model: {}, position: {x: = 4 + tick}}}\n" SCENE CAMERA "   a: Dart\n");
    play_run(game, 2);
    assert_near(drawn_x(game, 0.25F, 0), 5.25, 1e-6);
    assert_near(drawn_x(game, 0.5F, 0), 5.5, 1e-6);
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "Dart"});
    assert_near(drawn_x(game, 0.5F, 0) + drawn_x(game, 0.5F, 1), 5.5 + 6, 1e-6);
    keel_destroy(game->world, play_node(game, "a"));
    play_run(game, 1);
    assert_near(drawn_x(game, 0.5F, 0), 6.5, 1e-6);
    play_close(game);
}

TEST(a_node_that_has_stopped_is_drawn_where_it_stopped) {
    play *game = open_between_ticks(
        SCENE CAMERA "   a: {position: {x: '= min(tick, 3)'}, children: {b: {model: {}}}}\n");
    play_run(game, 3);
    assert_near(drawn_x(game, 0.5F, 0), 2.5, 1e-6);
    for (int frame = 0; frame < 80; frame++) {
        play_run(game, 1);
        assert_near(drawn_x(game, 0.5F, 0), 3, 0);
    }
    assert_int_equal(game->fills, 0);
    play_close(game);
}

TEST(buffers_are_filled_again_whenever_they_would_differ) {
    play *game = play_open(SCENE CAMERA
                           "   a:\n"
                           "    repeat: 200\n"
                           "    symbols: {beat: = floor(tick / (45 + floor(index / 64) * 20))}\n"
                           "    position: {x: = beat % 3}\n"
                           "    scale: {y: '= if(beat == 2, -1, 1)'}\n"
                           "    model: {material: {color: '= rgb(floor(tick / 77) / 8, 0, 0)'}}\n"
                           "   b: {repeat: 70, visible: = tick % 100 < 50, model: {}}\n");
    size_t idle = 0;
    for (int tick = 1; tick <= 300; tick++) {
        play_run(game, 1);
        if (tick == 140) keel_destroy(game->world, play_node(game, "a[199]"));
        play_draw(game, 0.5F);
        play_draw(game, 1);
        assert_int_equal(game->instance_count, 200 - (tick >= 140) + (tick % 100 < 50 ? 70 : 0));
        idle += game->fills == 0;
    }
    assert_true(idle > 250);
    play_close(game);
}

TEST(nodes_of_different_colours_share_one_draw) {
    play *game = play_start(
        play_project(
            "", SCENE CAMERA "   a: {repeat: 2, scale: 2, position: {x: = index * 4 - 6}, " UNLIT(
                    "'= rgb(1 - index, index, 0)'") "}\n"
                                                    "   b: {scale: 2, position: {x: 2}, " UNLIT(
                                                        "'#0000ff'") "}\n"),
        "gl");
    play_draw(game, 1);
    assert_int_equal(game->draws, 1);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -6, 0), 0xff0000);
    assert_int_equal(play_pixel(game, -2, 0), 0x00ff00);
    assert_int_equal(play_pixel(game, 2, 0), 0x0000ff);

    /* After a long rest, too, a change is seen. */
    play_run(game, 100);
    keel_node_set(game->world, play_node(game, "b"), "model.material.color", keel_rgba(1, 1, 0, 1));
    keel_node_set(game->world, play_node(game, "a[0]"), "position.y", keel_number(6));
    for (int rest = 0; rest < 2; rest++) {
        play_run(game, 1 + rest * 100);
        assert_int_equal(play_pixel(game, 2, 0), 0xffff00);
        assert_int_equal(play_pixel(game, -6, 6), 0xff0000);
        assert_int_equal(play_pixel(game, -6, 0), 0x2b303b);
    }
    play_close(game);
}

TEST(a_mirrored_node_still_shows_its_front) {
    play *game =
        play_start(play_project("", SCENE CAMERA
                                "   a: {repeat: 2, position: {x: = index * 10 - 5}, scale: {x: = 1 "
                                "- 2 * index}, children: {card: {rotation: [90, 0, 0], scale: 4, "
                                "model: {shape: plane, material: {shading: unlit}}}}}\n"),
                   "gl");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, -5, 0), 0xffffff);
    assert_int_equal(play_pixel(game, 5, 0), 0xffffff);
    play_close(game);
}

TEST(blended_nodes_of_different_meshes_take_turns_by_distance) {
    play *game = play_open(
        SCENE CAMERA "   boxes: {repeat: 2, position: {z: = -4 * index}, model: {material: &glass "
                     "{color: '#ffffff80'}}}\n   balls: {repeat: 2, position: {z: = -1 - index}, "
                     "model: {shape: sphere, material: *glass}}\n");
    play_draw(game, 1);
    const float depths[] = {-4, -2, -1, 0};
    for (int i = 0; i < 4; i++) assert_near(game->instances[i].world.rows[2][3], depths[i], 0);
    assert_int_equal(game->draws, 3);
    play_close(game);
}

TEST(blended_nodes_are_drawn_last_and_farthest_first) {
    play *game = play_open(SCENE CAMERA "   glass: {repeat: 3, position: {z: = -index}, " UNLIT(
        "'#ffffff80'") "}\n   wall: {position: {z: 5}, model: {}}\n");
    play_draw(game, 1);
    const float depths[] = {5, -2, -1, 0};
    assert_int_equal(game->instance_count, 4);
    for (int i = 0; i < 4; i++) assert_near(game->instances[i].world.rows[2][3], depths[i], 0);
    play_close(game);
}
