/* Making, running and ending apps from C. */
#include "support/play.h"

#define DRIFTER                                                                                \
    SCENE CAMERA "   a: {scale: 3, position: {x: = wind * tick}, model: {material: {shading: " \
                 "unlit, color: = paint}}}\n"

TEST(two_apps_in_one_process_do_not_meet) {
    play *red = play_start(play_project("symbols: {wind: 1, paint: '#ff0000'}", DRIFTER), "gl");
    play *blue = play_start(play_project("symbols: {wind: -2, paint: '#0000ff'}", DRIFTER), "gl");
    for (int i = 0; i < 3; i++) {
        play_run(red, 2);
        play_run(blue, 1);
    }
    assert_int_equal(play_pixel(red, 6, 0), 0xff0000);
    assert_int_equal(play_pixel(blue, -6, 0), 0x0000ff);
    play_close(red);
    play_run(blue, 1);
    assert_at(blue, "a", -8, 0, 0);
    assert_int_equal(play_pixel(blue, -8, 0), 0x0000ff);
    play_close(blue);
}

TEST(a_symbol_given_at_the_start_outlasts_a_reload) {
    keel_diag diag = {0};
    const char *folder = play_project("symbols: {wind: 1, paint: '#ff0000'}", DRIFTER),
               *path = "keel.yaml";
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = folder,
                                         .renderer = "null",
                                         .symbols = &(keel_argument){"wind", keel_number(4)},
                                         .symbol_count = 1,
                                         .diag = &diag});
    require(app);
    test_write(folder, path, "symbols: {wind: 2, paint: '#ff0000'}");
    require(keel_app_reload(app, &path, 1) && keel_loop_advance(keel_app_loop(app)));
    keel_world *world = keel_app_world(app);
    assert_near(keel_node_world_position(world, keel_find(world, (keel_node){0}, "a")).x, 4, 0);
    assert_null(keel_app_picture(app));
    assert_int_equal(diag.errors, 1);
    keel_app_destroy(app);
    keel_diag_clear(&diag);
}

TEST(a_project_with_an_error_is_refused_each_time_it_is_tried) {
    keel_diag diag = {0};
    keel_app_desc desc = {.project = play_project("", SCENE "   a: {scale: = lost}\n"),
                          .renderer = "null",
                          .diag = &diag};
    assert_null(keel_app_create(&desc));
    assert_null(keel_app_create(&desc));
    assert_said(&diag, "lost");
    keel_diag_clear(&diag);
}

TEST(a_paused_app_draws_what_has_changed_and_does_not_tick) {
    play *game = play_start(play_project("symbols: {wind: 1, paint: '#ff0000'}", DRIFTER), "null");
    play_run(game, 2);
    keel_loop_set_paused(keel_app_loop(game->app), true);
    keel_scope_put(game->tree, keel_tree_root(game->tree), "wind", keel_number(3));
    play_run(game, 5);
    assert_at(game, "a", 6, 0, 0);
    play_close(game);
}
