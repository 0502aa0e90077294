#include "support/play.h"

#include <math.h>

static void assert_in_the_middle(play *game, keel_vec3 point) {
    keel_vec2 pixel;
    require(keel_point_pixel(game->world, point, &pixel));
    assert_near(pixel.x, PLAY_SIDE / 2.0, 0.01);
    assert_near(pixel.y, PLAY_SIDE / 2.0, 0.01);
}

TEST(a_follower_starts_in_place_trails_by_its_lag_and_stays_when_its_target_goes) {
    play *game = play_open(SCENE "   eye: {camera: {}, follow: ../hero}\n"
                                 "   hero: {position: [1, 0, 0]}\n");
    play_run(game, 1);
    assert_at(game, "eye", 1, 6, 8);
    assert_in_the_middle(game, (keel_vec3){1, 0, 0});
    keel_node_set_position(game->world, play_node(game, "hero"), (keel_vec3){2, 0, 0});
    play_run(game, 12);
    assert_at(game, "eye", 2 - exp(-1), 6, 8);
    keel_destroy(game->world, play_node(game, "hero"));
    play_run(game, 5);
    assert_at(game, "eye", 2 - exp(-1), 6, 8);
    play_heard(game);
    play_close(game);
}

TEST(a_follower_stays_behind_its_target_whatever_its_parent_does) {
    play *game = play_open(
        SCENE "   hero: {rotation: [0, 90, 0]}\n"
              "   rig:\n    position: [5, 5, 5]\n    rotation: [0, 40, 0]\n    scale: 2\n"
              "    children:\n     eye:\n      camera: {}\n"
              "      follow: {target: /hero, offset: [0, 2, 4], aim: [0, 1, 0], behind: true}\n");
    play_run(game, 1);
    assert_at(game, "rig/eye", 4, 2, 0);
    assert_in_the_middle(game, (keel_vec3){0, 1, 0});
    play_close(game);
}

TEST(an_orbit_follows_its_axes_within_its_limits) {
    play *game = play_start(
        play_project("input: {axes: {look: {positive: [d]}, lift: {positive: [w]}}}\n", SCENE
                     "   hero: {}\n   eye:\n    camera: {}\n"
                     "    orbit: {target: ../hero, pitch: 0, speed: 90, turn: = look, tilt: = lift,"
                     " zoom: = lift, pitch_range: [0, 30], distance_range: [4, 20]}\n"),
        "null");
    keel_app_set_axis(game->app, "look", 1);
    play_run(game, 60);
    assert_at(game, "eye", -10, 0, 0);
    keel_app_set_axis(game->app, "look", 0);
    keel_app_set_axis(game->app, "lift", 1);
    play_run(game, 200);
    assert_at(game, "eye", -2 * sqrt(3), 2, 0);
    assert_in_the_middle(game, (keel_vec3){0});
    keel_app_set_axis(game->app, "lift", -1);
    play_run(game, 60);
    assert_at(game, "eye", -8, 0, 0);
    play_close(game);
}
