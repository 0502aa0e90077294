#include "app/app.h"
#include "wall.h"

#define DARK "  ambient: '#000000'\n"
#define SMALL_MAPS DARK "  shadow_resolution: 512\n"

/* It shines at 45 degrees, so the card's shadow is 4 square round the origin. */
#define SUN "   sun: {rotation: [0, 45, 0], light: {shadows: true}}\n"
#define CARD_OF(model) \
    "   card: {position: [5, 0, 5], " FACING ", scale: 4, model: {shape: plane, " model "}}\n"
#define CARD CARD_OF("")

static const double slanted = 0.707;

static void assert_card_shadow(play *game) {
    assert_near(wall_light(game, 0, 0), 0, 0.001);
    assert_near(wall_light(game, -1.25, 1.25), 0, 0.001);
    assert_near(wall_light(game, -2.75, 0), slanted, 0.03);
    assert_near(wall_light(game, 0, -2.75), slanted, 0.03);
}

TEST(a_shadow_falls_where_the_sun_is_hidden_with_either_shading_and_dialect) {
    for (int i = 0; i < 3; i++) {
        const char *children =
            i == 1 ? CAMERA WALL_OF("shading: vertex") SUN CARD : CAMERA WALL SUN CARD;
        play *game =
            play_start(play_project("", wall_scene(SMALL_MAPS, children)), i == 2 ? "gles" : "gl");
        play_run(game, 1);
        assert_card_shadow(game);
        play_close(game);
    }
}

TEST(glass_and_models_that_opt_out_cast_none) {
    play *game = wall_open(SMALL_MAPS, CAMERA WALL SUN CARD_OF("casts_shadows: false"));
    assert_near(wall_light(game, 0, 0), slanted, 0.03);
    wall_change(game, SMALL_MAPS, CAMERA WALL SUN CARD);
    assert_card_shadow(game);
    wall_change(game, SMALL_MAPS, CAMERA WALL SUN CARD_OF("material: {color: '#ffffff80'}"));
    assert_near(wall_light(game, 0, 0), slanted, 0.03);
    play_close(game);
}

TEST(a_caster_counts_from_behind_and_from_far_outside_the_picture) {
    play *game = wall_open(SMALL_MAPS, CAMERA WALL SUN
                           "   card: {position: [300, 0, 300], rotation: [-90, 0, 0], scale: 4, "
                           "model: {shape: plane}}\n");
    assert_card_shadow(game);
    play_close(game);
}

TEST(a_masked_caster_lets_light_through_its_holes) {
    play *game = wall_open(SMALL_MAPS, CAMERA WALL SUN);
    keel_image *half = keel_image_create(2, 1, (const uint8_t[]){9, 9, 9, 255, 9, 9, 9, 0});
    require(keel_image_save(half, test_format("%s/half.png", game->folder), NULL));
    keel_release(half);
    wall_change(game, SMALL_MAPS,
                CAMERA WALL SUN CARD_OF(
                    "material: {alpha: mask, texture: {file: half.png, filter: nearest}}"));
    assert_near(wall_light(game, -1, 0), 0, 0.001);
    assert_near(wall_light(game, 1, 0), slanted, 0.03);
    play_close(game);
}

static const char *grazed(double size, const char *light, bool shadows) {
    return test_format(
        "   eye: {position: [0, 0, %g], camera: {fov: 90, near: %g, far: %g}}\n"
        "   wall: {" FACING ", scale: %g, model: {shape: plane, material: {roughness: 1}}}\n"
        "   lamp: {%s, shadows: %s}}\n",
        10 * size, size / 10, 1000 * size, 40 * size, light, shadows ? "true" : "false");
}

TEST(a_surface_never_shades_itself_at_any_angle_or_scale) {
    static const char *const turns[] = {"0, 0", "30, 35", "55, 55", "0, 80", "-70, 70"};
    play *game = wall_open(DARK, CAMERA);
    for (size_t i = 0; i < 3 * KEEL_COUNT(turns); i++) {
        double size = pow(1000, (double)(i % 3) - 1);
        const char *light =
            i % 2 ? test_format("rotation: [%s, 0], light: {type: directional", turns[i / 3])
                  : test_format("position: [%g, 0, %g], light: {type: point, intensity: %g", size,
                                size * (double)(i + 2) / 4, 20 * size * size);
        wall_change(game, DARK, grazed(size, light, false));
        require(wall_light(game, 0, 0) > 0.05);
        keel_image *plain = keel_app_picture(game->app);
        wall_change(game, DARK, grazed(size, light, true));
        int difference = wall_difference(game, plain);
        if (difference > 2)
            test_fail(__FILE__, __LINE__, "off by %d at %g: %s", difference, size, light);
    }
    play_close(game);
}

TEST(a_shadow_touches_its_caster_at_any_scale) {
    play *game = wall_open(DARK, CAMERA);
    for (int power = -3; power <= 3; power += 3) {
        /* A fin that stands on the wall at x = 0, seen so closely that a pixel is 1/60 of it. */
        double size = pow(10, power);
        wall_change(
            game, DARK,
            test_format("   eye: {position: [0, 0, %g], camera: {fov: 4, near: %g, far: %g}}\n"
                        "   all:\n    scale: %g\n    children:\n  " WALL
                        "     fin: {position: [0, 0, 0.5], rotation: [0, 0, 90], "
                        "model: {shape: plane}}\n" SUN,
                        10 * size, size / 10, 1000 * size, size));
        assert_near(wall_light(game, -0.75, 0), 0, 0.1);
        assert_near(wall_light(game, 0.75, 0), slanted, 0.1);
    }
    play_close(game);
}

TEST(shadows_end_at_their_distance) {
    play *game = wall_open(SMALL_MAPS,
                           CAMERA WALL CARD "   sun: {rotation: [0, 45, 0], light: {shadows: true, "
                                            "shadow_distance: = 5 + 8 * (tick - 1)}}\n");
    assert_near(wall_light(game, 0, 0), slanted, 0.03);
    play_run(game, 1);
    assert_card_shadow(game);
    play_close(game);
}

TEST(spot_and_point_lights_cast_shadows_that_spread) {
    static const char *const lamps[] = {"type: spot, angle: 100", "type: spot, angle: 175",
                                        "type: point"};
    play *game = wall_open(SMALL_MAPS, CAMERA);
    for (size_t i = 0; i < KEEL_COUNT(lamps); i++) {
        /* Half way from the lamp, the card's shadow is twice its size: 8 square at the origin. */
        wall_change(game, SMALL_MAPS,
                    test_format(CAMERA WALL CARD
                                "   lamp: {position: [10, 0, 10], rotation: [0, 45, 0], "
                                "light: {%s, intensity: 150, shadows: true}}\n",
                                lamps[i]));
        assert_near(wall_light(game, -3, 3), 0, 0.001);
        assert_near(wall_light(game, 3, -3), 0, 0.001);
        require(wall_light(game, -5, 0) > 0.15 && wall_light(game, 0, 5) > 0.15);
    }
    play_close(game);
}

/* Where the world's origin lies in a shadow map, in texels from its middle. */
static double origin_in(const keel_view *map, int axis) {
    return map->view_projection[3][axis] * (double)map->width / 2;
}

TEST(cascades_keep_their_size_and_move_by_whole_texels_as_the_camera_wanders) {
    play *game = play_open(
        SCENE "   eye: {position: '= vec3(random(tick), 1, random(tick, 1)) * 20', "
              "rotation: '= vec3(random(tick, 2), random(tick, 3), 0) * 360', camera: {}}\n"
              "   sun: {rotation: [-40, 25, 0], light: {shadows: true}}\n");
    float sizes[KEEL_CASCADES] = {0};
    for (int frame = 0; frame < 200; frame++) {
        play_run(game, 1);
        keel_draw_list list = keel_world_draw(game->world, 160, 90, 1);
        assert_int_equal(list.view_count, KEEL_CASCADES + 1);
        for (int i = 0; i < KEEL_CASCADES; i++) {
            const keel_view *map = &list.views[i];
            if (!frame) sizes[i] = map->view_projection[0][0];
            assert_near(map->view_projection[0][0], sizes[i], 0);
            for (int axis = 0; axis < 2; axis++)
                assert_near(origin_in(map, axis), round(origin_in(map, axis)), 0.01);
        }
    }
    play_close(game);
}

#define FAR_MOVER "   mover: {position: '= vec3(5000, time, 0)', model: {shape: sphere}}\n"

TEST(a_map_is_drawn_again_only_when_what_is_in_it_changes) {
    play *game = wall_open(SMALL_MAPS, CAMERA WALL SUN CARD FAR_MOVER);
    assert_int_equal(game->app->drawn.shadow_maps, KEEL_CASCADES);
    assert_int_equal(game->app->drawn.triangles, 4); /* The shadows' are counted apart. */
    require(game->app->drawn.shadow_triangles >= 4);
    play_run(game, 2);
    assert_int_equal(game->app->drawn.shadow_maps, 0);
    assert_card_shadow(game);

    wall_change(game, SMALL_MAPS, CAMERA WALL "   sun: {light: {}}\n" CARD FAR_MOVER);
    wall_change(game, SMALL_MAPS, CAMERA WALL SUN CARD FAR_MOVER);
    assert_card_shadow(game);
    wall_change(game, DARK "  shadow_resolution: 700\n", CAMERA WALL SUN CARD FAR_MOVER);
    assert_card_shadow(game);
    wall_change(game, DARK "  shadow_resolution: 700\n", CAMERA WALL SUN FAR_MOVER);
    assert_near(wall_light(game, 0, 0), slanted, 0.03);
    play_close(game);
}

TEST(lamps_beyond_the_maps_that_there_are_still_shine) {
    play *game = wall_open(DARK "  shadow_resolution: 64\n", CAMERA WALL
                           "   lamp: {repeat: 5, position: [0, 0, 10], light: {type: point, "
                           "intensity: 10, shadows: true}}\n");
    assert_int_equal(game->app->drawn.shadow_maps, 12);
    assert_near(wall_light(game, 0, 0), 0.5, 0.02);
    play_close(game);
}

TEST(a_resolution_from_an_expression_is_held_to_its_range) {
    play *game =
        play_open(wall_scene("  shadow_resolution: = (tick - 1) * 1e12 - 5\n", CAMERA SUN));
    for (uint32_t side = 64; side <= 8192; side *= 128) {
        play_run(game, 1);
        assert_int_equal(keel_world_draw(game->world, 40, 40, 1).views[0].width, side);
    }
    play_close(game);
}
