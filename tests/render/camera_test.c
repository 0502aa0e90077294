/* Projections, and the way between pixels and the world. */
#include "support/play.h"

/* It sees the square that CAMERA does, at every depth. */
#define FLAT_CAMERA \
    "   eye: {position: [0, 0, 10], camera: {projection: orthographic, height: 20}}\n"

#define BOX(color) "model: {shape: box, material: {shading: unlit, color: \"" color "\"}}"

static play *shoot(const char *config) {
    play *game = play_start(play_project("", config), "gl");
    play_run(game, 1);
    return game;
}

TEST(an_orthographic_camera_shows_near_and_far_things_at_one_size) {
    play *game = shoot(SCENE FLAT_CAMERA "   near: {position: [-5, 0, 5], scale: 4, " BOX(
        "#ff0000") "}\n"
                   "   far: {position: [5, 0, -900], scale: 4, " BOX(
                       "#0000ff") "}\n"
                                  "   behind: {position: [0, 5, 13], scale: 4, " BOX(
                                      "#00ff00") "}\n");
    uint32_t background = play_pixel(game, 0, -8);
    for (int side = -1; side <= 1; side += 2) {
        assert_int_equal(play_pixel(game, -5 + side * 1.75, side * 1.75), 0xff0000);
        assert_int_equal(play_pixel(game, 5 + side * 1.75, side * 1.75), 0x0000ff);
        assert_int_equal(play_pixel(game, -5 + side * 2.25, 0), background);
        assert_int_equal(play_pixel(game, 5 + side * 2.25, 0), background);
    }
    assert_int_equal(play_pixel(game, 0, 5), background);
    play_close(game);
}

TEST(the_projection_and_its_height_follow_expressions_and_edits) {
    play *game = shoot(SCENE "   eye: {position: [0, 0, 10], camera: {projection: orthographic, "
                             "height: = 30 - 10 * tick}}\n"
                             "   box: {scale: 4, " BOX("#ff0000") "}\n");
    assert_int_not_equal(play_pixel(game, 3.5, 0), 0xff0000);
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 3.5, 0), 0xff0000);
    assert_true(
        play_edit(game, MAIN_FILE, SCENE CAMERA "   box: {scale: 4, " BOX("#ff0000") "}\n"));
    play_run(game, 1);
    assert_int_not_equal(play_pixel(game, 3.5, 0), 0xff0000);
    play_close(game);
    assert_contains(play_refusal(SCENE "   eye: {camera: {projection: ortographic}}\n"),
                    "orthographic");
}

/* The red pane's middle is farther from the eye than the blue one's, but it lies in front. */
TEST(an_orthographic_camera_blends_by_depth_alone) {
    play *game = shoot(SCENE FLAT_CAMERA "   red: {position: [9, 0, 1], scale: [20, 4, 0.1], " BOX(
        "#ff0000e0") "}\n"
                     "   blue: {scale: [4, 4, 0.1], " BOX("#0000ffe0") "}\n");
    uint32_t pixel = play_pixel(game, 1, 0);
    assert_true(pixel >> 16 > 2 * (pixel & 0xff));
    play_close(game);
}

/* Every point of it is seen from the same side, so none has a highlight of its own. */
TEST(an_orthographic_camera_sees_a_glossy_wall_in_one_colour) {
    play *game =
        shoot(SCENE FLAT_CAMERA
              "   sun: {light: {intensity: 0.02}}\n"
              "   wall: {scale: [30, 30, 1], model: {shape: box, material: {metallic: 1}}}\n");
    assert_int_equal(play_pixel(game, 0, 0), play_pixel(game, 9, 9));
    assert_int_equal(play_pixel(game, 0, 0), play_pixel(game, -9, -9));
    play_close(game);
}

TEST(an_orthographic_cameras_fog_goes_by_depth_alone) {
    play *game = shoot(
        "scene:\n Main:\n  fog: {distance: 30}\n  children:\n" FLAT_CAMERA "   sun: {light: {}}\n"
        "   wall: {scale: [30, 30, 1], model: {shape: box, material: {shading: vertex}}}\n");
    assert_in_range(play_pixel(game, 0, 0) >> 16, 0x80, 0xe0);
    assert_int_equal(play_pixel(game, 0, 0), play_pixel(game, 9, 0));
    play_close(game);
}

TEST(a_users_shader_is_told_an_orthographic_cameras_one_direction) {
    const char *folder = play_project("", SCENE FLAT_CAMERA
                                      "   wall: {scale: [30, 30, 1], model: {shape: box,\n"
                                      "          material: {shading: unlit, shader: way.glsl}}}\n");
    test_write(folder, "way.glsl",
               "void surface(Point point, inout Material material) {\n"
               "    material.color.rgb = point.to_eye;\n}\n");
    play *game = play_start(folder, "gl");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 9, 9), 0x0000ff);
    play_close(game);
}

/* The sun shines at 45 degrees, so a block 3 m off the wall shades it 3 m to the side. */
TEST(an_orthographic_camera_has_shadows_out_to_its_corners) {
    play *game =
        shoot(SCENE FLAT_CAMERA
              "   sun: {rotation: [0, 45, 0], light: {shadows: true}}\n"
              "   wall: {position: [0, 0, -0.5], scale: [30, 30, 1], model: {shape: box}}\n"
              "   block: {position: [-5, 8, 3], scale: [2, 2, 0.1], model: {shape: box}}\n");
    assert_true((play_pixel(game, -8, 8) >> 16) + 40 < play_pixel(game, -8, 5) >> 16);
    assert_int_equal(play_pixel(game, -2, 8), play_pixel(game, -8, 5));
    play_close(game);
}

static void check_rays_against_the_picture(const char *projection) {
    const char *config = test_format(
        "scene:\n Main:\n  background: \"#000000\"\n  children:\n"
        "   eye: {position: [3, 2, 4], camera: {look_at: [0, 0, 0], projection: %s, fov: 60, "
        "height: 5}}\n"
        "   box: {rotation: [20, 30, 40], scale: [4, 1, 2], " BOX(
            "#ff0000") "}\n"
                       "   cone: {position: [1, 1, 0], scale: 2, model: {shape: cone, material: "
                       "{shading: unlit}}}\n",
        projection);
    keel_app *app = keel_app_create(&(keel_app_desc){
        .project = play_project("", config), .width = 96, .height = 48, .headless = true});
    require(app && keel_loop_advance(keel_app_loop(app)));
    keel_world *world = keel_app_world(app);
    keel_image *picture = keel_app_picture(app);
    keel_node box = keel_find(world, (keel_node){0}, "box");
    int wrong = 0, hits = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        size_t row = i / picture->width;
        keel_vec2 pixel = {(float)(i % picture->width) + 0.5F, (float)row + 0.5F}, back;
        keel_hit hit;
        bool found = keel_cast_ray(world, keel_pixel_ray(world, pixel), NULL, &hit);
        const uint8_t *color = &picture->pixels[i * 4];
        wrong += (color[0] > 0) != found || (color[1] > 0) != (found && hit.node.slot != box.slot);
        if (!found) continue;
        hits++;
        require(keel_point_pixel(world, hit.point, &back));
        assert_near(hypotf(back.x - pixel.x, back.y - pixel.y), 0, 1e-3);
    }
    assert_in_range(hits, 300, 2000);
    assert_in_range(wrong, 0, 2); /* A rasterizer rounds corners to 1/256 of a pixel. */
    keel_release(picture);
    keel_app_destroy(app);
}

TEST(each_pixels_ray_hits_the_node_that_is_drawn_there_and_leads_back_to_the_pixel) {
    check_rays_against_the_picture("perspective");
    check_rays_against_the_picture("orthographic");
}

TEST(a_pixels_ray_runs_from_the_near_plane_to_the_far_one_before_any_frame) {
    play *game =
        play_open(SCENE "   eye: {position: [0, 0, 10], camera: {fov: 90, near: 2, far: 5}}\n");
    keel_ray ray = keel_pixel_ray(game->world, (keel_vec2){PLAY_SIDE, 0});
    assert_near(ray.origin.x, 2, 1e-5);
    assert_near(ray.origin.y, 2, 1e-5);
    assert_near(ray.origin.z, 8, 1e-5);
    assert_near(ray.direction.z, -1 / sqrt(3), 1e-6);
    assert_near(ray.length, 3 * sqrt(3), 1e-5);
    keel_vec2 pixel;
    assert_false(keel_point_pixel(game->world, (keel_vec3){0, 0, 9}, &pixel));
    assert_false(keel_point_pixel(game->world, (keel_vec3){0, 0, 20}, &pixel));
    assert_true(keel_point_pixel(game->world, (keel_vec3){-20, 0, 0}, &pixel));
    assert_near(pixel.x, -PLAY_SIDE / 2.0, 1e-4);
    play_close(game);
}
