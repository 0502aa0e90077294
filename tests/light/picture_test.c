#include "wall.h"

#define DARK "  ambient: '#000000'\n  background: '#000000'\n"
#define MATTE WALL_OF("shading: vertex")

static const char *lit_by(double intensity) {
    return test_format(CAMERA MATTE "   sun: {light: {intensity: %g}}\n", intensity);
}

TEST(each_stop_of_exposure_doubles_the_light) {
    play *game = wall_open(DARK "  exposure: = tick - 2\n", lit_by(0.25));
    for (int stops = -1; stops <= 1; stops++) {
        assert_near(wall_light(game, 0, 0), 0.25 * pow(2, stops), 0.005);
        play_run(game, 1);
    }
    play_close(game);
}

TEST(tone_mapping_keeps_apart_what_would_clip) {
    play *game = wall_open(DARK "  tone_mapping: neutral\n", lit_by(0.5));
    assert_near(wall_light(game, 0, 0), 0.5, 0.005);
    for (int filmic = 0; filmic < 2; filmic++) {
        double before = 0.5;
        for (int intensity = 1; intensity <= 4; intensity *= 2) {
            wall_change(game,
                        filmic ? DARK "  tone_mapping: filmic\n" : DARK "  tone_mapping: neutral\n",
                        lit_by(intensity));
            double now = wall_light(game, 0, 0);
            require(now > before && now < 1);
            before = now;
        }
    }
    play_close(game);
}

TEST(unlit_colours_and_the_background_are_exact_under_all_of_it) {
    play *game = wall_open(
        "  background: '#f1e2d3'\n  exposure: 2\n  tone_mapping: filmic\n  shadow_resolution: 64\n"
        "  sky: {backdrop: false}\n  fog: {distance: 5, color: '#00ff00'}\n",
        CAMERA
        "   sun: {light: {shadows: true}}\n"
        "   box: {scale: 4, model: {shape: box, material: {shading: unlit, color: '#fa1203'}}}\n");
    assert_int_equal(play_pixel(game, 0, 0), 0xfa1203);
    assert_int_equal(play_pixel(game, 8, 8), 0xf1e2d3);
    play_close(game);
}

TEST(fog_thickens_with_distance_from_its_start_and_thins_with_height) {
    play *game = wall_open(DARK "  fog: {distance: 20}\n", lit_by(1));
    assert_near(wall_light(game, 0, 0), pow(0.05, 0.25), 0.01);
    wall_change(game, DARK "  fog: {distance: 10, start: 5}\n",
                CAMERA WALL "   sun: {light: {}}\n");
    assert_near(wall_light(game, 0, 0), pow(0.05, 0.25), 0.01);
    wall_change(game, DARK "  fog: {start: 11, distance: 0.1, color: '#336699'}\n", lit_by(1));
    assert_int_equal(play_pixel(game, 0, 0), 0xffffff);
    assert_int_equal(play_pixel(game, 9, 9), 0x336699);
    wall_change(game, DARK "  fog: {distance: 20, height: 1}\n", lit_by(1));
    require(wall_light(game, 0, 6) > 0.6 && wall_light(game, 0, -6) < 0.01);
    play_close(game);
}

TEST(thick_fog_is_the_colour_of_the_background_or_the_horizon) {
    play *game =
        wall_open("  background: '#c08040'\n  exposure: 1\n  fog: {distance: 1}\n", CAMERA WALL);
    assert_int_equal(play_pixel(game, 0, 0), 0xc08040);
    wall_change(game, "  sky: {horizon: '#4080c0'}\n  fog: {distance: 1}\n", CAMERA WALL);
    assert_int_equal(play_pixel(game, 0, 0), 0x4080c0);
    play_close(game);
}

TEST(each_of_64_lamps_lights_its_own_patch_and_those_out_of_view_take_no_place) {
    play *game = wall_open(DARK, CAMERA WALL
                           "   lamp: {repeat: 64, position: '= vec3(index % 8 * 2 - 6.75, "
                           "floor(index / 8) * 2 - 7.25, 0.5)',"
                           " light: {type: point, range: 1, intensity: = 0.05 + index / 400}}\n"
                           "   behind: {repeat: 40, position: [0, 0, 12], light: {type: point, "
                           "range: 1, intensity: 99}}\n");
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        double x = i % 8 * 2 - 6.75, y = row * 2 - 7.25, fade = 1 - pow(0.5, 4);
        assert_near(wall_light(game, x, y), (0.05 + i / 400.0) / 0.25 * fade, 0.03);
        assert_near(wall_light(game, x + 1, y + 1), 0, 0);
    }
    play_close(game);
}

TEST(the_window_s_samples_smooth_edges_and_reload) {
    play *game = wall_open(DARK, CAMERA "   card: {position: [-4.75, 0, 0], " FACING ", scale: 10, "
                                        "model: {shape: plane, material: {shading: unlit}}}\n");
    require(play_pixel(game, 0.25, 0) == 0 || play_pixel(game, 0.25, 0) == 0xffffff);
    require(play_edit(game, "keel.yaml", "window: {samples: 4}"));
    play_run(game, 1);
    assert_near(wall_light(game, 0.25, 0), 0.5, 0.3);
    assert_int_equal(play_pixel(game, -1, 0), 0xffffff);
    play_close(game);
}
