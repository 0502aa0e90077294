#include "studio.h"

static studio *open_gl(void) { return studio_open("gl", (keel_renderer_desc){0}); }

static double encoded(double linear) {
    return 255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static double green_at(const studio *room, uint32_t x, uint32_t y) {
    return studio_pixel(room, x, y) >> 8 & 255;
}

static double middle_green(studio *room) { return studio_middle(room) >> 8 & 255; }

static keel_color grey(uint32_t level) {
    float value = (float)level / 255;
    return (keel_color){value, value, value, 1};
}

static void reshape(prop *thing, keel_vec3 position, keel_vec3 scale) {
    thing->instances[0].world = placed(position, scale);
    thing->batch->version++;
}

TEST(every_background_comes_out_as_written) {
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        studio *room = studio_open("gl", (keel_renderer_desc){.samples = samples});
        for (uint32_t level = 0; level < 256; level++) {
            room->view.background = grey(level);
            assert_int_equal(studio_middle(room), level * 0x010101);
        }
        studio_close(room);
    }
}

TEST(every_unlit_colour_comes_out_as_written) {
    studio *room = open_gl();
    room->view.width = 256;
    prop *stripes = studio_add(room, KEEL_SHADING_UNLIT, WHITE);
    stripes->count = 256;
    for (uint32_t x = 0; x < 256; x++) {
        keel_vec3 centre = {((float)x + 0.5f) / 128 - 1, 0, 0};
        stripes->instances[x] =
            (keel_instance){placed(centre, (keel_vec3){1.0f / 256, 1, 1}), matte(grey(x))};
    }
    studio_shoot(room);
    for (uint32_t x = 0; x < 256; x++) assert_int_equal(studio_pixel(room, x, 5), x * 0x010101);
    studio_close(room);
}

TEST(every_unlit_texel_comes_out_as_written_with_the_top_row_on_top) {
    uint8_t texels[2][256][4] = {0};
    for (size_t x = 0; x < 256; x++) texels[0][x][0] = texels[1][x][2] = (uint8_t)x;
    keel_image *image = keel_image_create(256, 2, &texels[0][0][0]);
    studio *room = open_gl();
    room->view.width = 512;
    studio_add(room, KEEL_SHADING_UNLIT, WHITE)->batch->surface.texture =
        (keel_sampler){.image = image, .filter = KEEL_FILTER_NEAREST};
    studio_shoot(room);
    for (uint32_t x = 0; x < 256; x++) {
        assert_int_equal(studio_pixel(room, 2 * x, 0), x << 16);
        assert_int_equal(studio_pixel(room, 2 * x, SIDE - 1), x);
    }
    studio_close(room);
    keel_release(image);
}

TEST(a_distant_checker_averages_in_linear_light) {
    static uint8_t texels[256][256][4];
    for (size_t y = 0; y < 256; y++) {
        for (size_t x = 0; x < 256; x++) memset(texels[y][x], (x + y) % 2 ? 255 : 0, 4);
    }
    keel_image *image = keel_image_create(256, 256, &texels[0][0][0]);
    studio *room = open_gl();
    studio_add(room, KEEL_SHADING_UNLIT, WHITE)->batch->surface.texture =
        (keel_sampler){.image = image, .filter = KEEL_FILTER_NEAREST};
    assert_near(middle_green(room), encoded(0.5), 2);
    studio_close(room);
    keel_release(image);
}

TEST(each_wrap_mode_picks_its_own_texels) {
    keel_image *image = keel_image_create(2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255});
    studio *room = open_gl();
    prop *quad = studio_add(room, KEEL_SHADING_UNLIT, WHITE);
    quad->vertices[1].uv.x = quad->vertices[2].uv.x = 2;
    const uint32_t want[][2] = {[KEEL_WRAP_REPEAT] = {0xff0000, 0xff},
                                [KEEL_WRAP_CLAMP] = {0xff, 0xff},
                                [KEEL_WRAP_MIRROR] = {0xff, 0xff0000}};
    for (keel_wrap wrap = KEEL_WRAP_REPEAT; wrap <= KEEL_WRAP_MIRROR; wrap++) {
        quad->batch->surface.texture = (keel_sampler){image, KEEL_FILTER_NEAREST, wrap, wrap};
        studio_shoot(room);
        assert_int_equal(studio_pixel(room, 40, 5), want[wrap][0]);
        assert_int_equal(studio_pixel(room, 56, 5), want[wrap][1]);
    }
    studio_close(room);
    keel_release(image);
}

TEST(a_texture_wider_than_any_driver_allows_is_shrunk) {
    static uint8_t texels[40000][4];
    for (size_t x = 0; x < 40000; x++) texels[x][x < 20000 ? 0 : 2] = 255;
    keel_image *image = keel_image_create(40000, 1, texels[0]);
    studio *room = open_gl();
    studio_add(room, KEEL_SHADING_UNLIT, WHITE)->batch->surface.texture.image = image;
    studio_shoot(room);
    assert_int_equal(studio_pixel(room, 16, 5), 0xff0000);
    assert_int_equal(studio_pixel(room, 48, 5), 0x0000ff);
    studio_close(room);
    keel_release(image);
}

TEST(the_nearer_surface_wins_whatever_the_order) {
    studio *room = open_gl();
    prop *first = studio_add(room, KEEL_SHADING_UNLIT, RED);
    studio_add(room, KEEL_SHADING_UNLIT, GREEN);
    reshape(first, (keel_vec3){0, 0, 1}, (keel_vec3){1, 1, 1});
    assert_int_equal(studio_middle(room), 0xff0000);
    reshape(first, (keel_vec3){0, 0, -1}, (keel_vec3){1, 1, 1});
    assert_int_equal(studio_middle(room), 0x00ff00);
    studio_close(room);
}

TEST(back_faces_are_culled_or_lit_from_their_own_side_mirrored_or_not) {
    for (keel_shading shading = KEEL_SHADING_PBR; shading <= KEEL_SHADING_VERTEX; shading++) {
        studio *room = open_gl();
        room->view.background = BLUE;
        studio_light(room, KEEL_LIGHT_DIRECTIONAL);
        prop *quad = studio_add(room, shading, WHITE);
        for (int bits = 0; bits < 8; bits++) {
            bool flipped_x = bits & 1, turned_away = bits & 2, double_sided = bits & 4;
            reshape(quad, (keel_vec3){0}, (keel_vec3){flipped_x ? -1 : 1, 1, turned_away ? -1 : 1});
            quad->batch->mirrored = flipped_x != turned_away;
            quad->batch->surface.double_sided = double_sided;
            assert_int_equal(studio_middle(room), turned_away && !double_sided ? 0xff : 0xffffff);
        }
        studio_close(room);
    }
}

TEST(normals_stay_square_to_a_surface_under_uneven_scale) {
    studio *room = open_gl();
    studio_light(room, KEEL_LIGHT_DIRECTIONAL);
    prop *slope = studio_add(room, KEEL_SHADING_VERTEX, WHITE);
    for (size_t i = 0; i < 4; i++) {
        slope->vertices[i].position.z = -slope->vertices[i].position.x;
        slope->vertices[i].normal = (keel_vec3){sqrtf(0.5f), 0, sqrtf(0.5f)};
    }
    reshape(slope, (keel_vec3){0}, (keel_vec3){1, 1, 3});
    assert_near(middle_green(room), encoded(1 / sqrt(10)), 1);
    reshape(slope, (keel_vec3){0}, (keel_vec3){1, 1, 0});
    assert_near(middle_green(room), 255, 0);
    studio_close(room);
}

TEST(vertex_colours_are_linear_and_multiply_the_tint) {
    studio *room = open_gl();
    uint8_t colors[16];
    memset(colors, 128, sizeof colors);
    studio_add(room, KEEL_SHADING_UNLIT, GREEN)->mesh.colors = colors;
    assert_near(middle_green(room), encoded(128 / 255.0), 1);
    assert_int_equal(studio_middle(room) & 0xff00ff, 0);
    studio_close(room);
}

TEST(alpha_is_ignored_masked_or_blended) {
    studio *room = open_gl();
    keel_surface *surface =
        &studio_add(room, KEEL_SHADING_UNLIT, (keel_color){0, 1, 0, 0.25f})->batch->surface;
    assert_near(middle_green(room), 255, 0);
    *surface = (keel_surface){
        .shading = KEEL_SHADING_UNLIT, .alpha = KEEL_ALPHA_MASK, .alpha_cutoff = 0.5f};
    assert_near(middle_green(room), 0, 0);
    surface->alpha_cutoff = 0.2f;
    assert_near(middle_green(room), 255, 0);
    surface->alpha = KEEL_ALPHA_BLEND;
    assert_near(middle_green(room), encoded(0.25), 1);
    studio_close(room);
}

TEST(glass_hides_nothing_and_leaves_no_depth_for_the_next_frame) {
    studio *room = open_gl();
    prop *wall = studio_add(room, KEEL_SHADING_UNLIT, RED);
    prop *near_glass = studio_add(room, KEEL_SHADING_UNLIT, (keel_color){0, 0, 0, 0});
    prop *far_glass = studio_add(room, KEEL_SHADING_UNLIT, GREEN);
    near_glass->batch->surface.alpha = far_glass->batch->surface.alpha = KEEL_ALPHA_BLEND;
    reshape(near_glass, (keel_vec3){0, 0, 3}, (keel_vec3){1, 1, 1});
    reshape(wall, (keel_vec3){0, 0, 1}, (keel_vec3){1, 1, 1});
    assert_int_equal(studio_middle(room), 0xff0000);
    reshape(wall, (keel_vec3){0, 0, -1}, (keel_vec3){1, 1, 1});
    assert_int_equal(studio_middle(room), 0x00ff00);
    studio_close(room);
}

TEST(the_sky_is_behind_walls_glass_and_strokes_whichever_are_there) {
    const keel_corner corners[] = {{.position = {-3, -1, 0}, .color = {0, 255, 0, 64}},
                                   {.position = {3, -1, 0}, .color = {0, 255, 0, 64}},
                                   {.position = {0, 3, 0}, .color = {0, 255, 0, 64}}};
    const keel_stroke stroke = {.primitive = KEEL_PRIMITIVE_TRIANGLES, .count = 3};
    const keel_view_sky sky = {
        .zenith = BLUE, .horizon = BLUE, .ground = BLUE, .intensity = 1, .backdrop = true};
    studio *room = open_gl();
    room->view.sky = &sky;
    prop *wall = studio_add(room, KEEL_SHADING_UNLIT, RED);
    reshape(wall, (keel_vec3){1.5f, 0, -1}, (keel_vec3){-1, 1, 1});
    wall->batch->mirrored = true;
    prop *glass = studio_add(room, KEEL_SHADING_UNLIT, (keel_color){0, 1, 0, 0.25f});
    glass->batch->surface.alpha = KEEL_ALPHA_BLEND;
    for (size_t layers = 0; layers < 4; layers++) {
        size_t panes = layers % 2, strokes = layers / 2;
        room->view.batch_count = 1 + panes;
        room->view.drawing = (keel_drawing){
            .strokes = &stroke, .stroke_count = strokes, .corners = corners, .corner_count = 3};
        double through = encoded(pow(0.75, (double)(panes + strokes)));
        assert_near(studio_middle(room) & 255, through, 1.5);
        assert_near(studio_pixel(room, SIDE - 2, MIDDLE) >> 16, through, 1.5);
    }
    studio_close(room);
}

TEST(multisampling_softens_edges_and_is_cut_to_what_the_driver_has) {
    for (uint32_t samples = 1; samples < 2000; samples *= 32) {
        studio *room = studio_open("gl", (keel_renderer_desc){.samples = samples});
        prop *quad = studio_add(room, KEEL_SHADING_UNLIT, WHITE);
        reshape(quad, (keel_vec3){-1 + 0.9f / SIDE, 0, 0}, (keel_vec3){1, 1, 1});
        double edge = middle_green(room);
        assert_int_equal(edge > 0 && edge<255, samples> 1);
        studio_close(room);
    }
}

TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range) {
    for (keel_shading shading = KEEL_SHADING_PBR; shading <= KEEL_SHADING_VERTEX; shading++) {
        studio *room = open_gl();
        reshape(studio_add(room, shading, WHITE), (keel_vec3){0}, (keel_vec3){0.04f, 0.04f, 1});
        keel_view_light *light = studio_light(room, KEEL_LIGHT_POINT);
        assert_near(middle_green(room), 255, 1);
        light->position.z = 2;
        assert_near(middle_green(room), encoded(0.25), 1.5);
        light->range = 2;
        assert_near(middle_green(room), 0, 0);
        studio_close(room);
    }
}

TEST(a_spot_light_fades_between_its_angles) {
    studio *room = open_gl();
    studio_add(room, KEEL_SHADING_PBR, WHITE);
    keel_view_light *spot = studio_light(room, KEEL_LIGHT_SPOT);
    spot->inner_angle = 0.1f;
    spot->outer_angle = 0.5f;
    assert_near(middle_green(room), 255, 1);
    assert_in_range(green_at(room, MIDDLE + 12, MIDDLE), 40, 200);
    assert_near(green_at(room, MIDDLE + 18, MIDDLE), 0, 0);
    studio_close(room);
}

TEST(a_point_light_is_the_same_beside_lamps_of_other_kinds_in_either_dialect) {
    for (int i = 0; i < 4; i++) {
        studio *room = studio_open(i / 2 ? "gles" : "gl", (keel_renderer_desc){0});
        studio_add(room, i % 2 ? KEEL_SHADING_PBR : KEEL_SHADING_VERTEX, WHITE);
        studio_light(room, KEEL_LIGHT_POINT)->position.z = 2;
        uint32_t alone = studio_middle(room);
        assert_in_range(alone & 255, 80, 200);
        keel_view_light *away = studio_light(room, KEEL_LIGHT_SPOT);
        away->direction.z = 1;
        away->outer_angle = 0.5f;
        assert_int_equal(studio_middle(room), alone);
        studio_close(room);
    }
}

TEST(lights_add_up_to_the_limit) {
    studio *room = open_gl();
    studio_add(room, KEEL_SHADING_VERTEX, WHITE);
    for (int count = 1; count <= KEEL_MAX_LIGHTS + 8; count++) {
        studio_light(room, KEEL_LIGHT_DIRECTIONAL)->intensity = 0.0125f;
        assert_near(middle_green(room), encoded(0.0125 * fmin(count, KEEL_MAX_LIGHTS)), 1);
    }
    studio_close(room);
}

TEST(ambient_light_shows_paint_and_metal) {
    studio *room = open_gl();
    room->view.ambient = grey(100);
    prop *quad = studio_add(room, KEEL_SHADING_VERTEX, WHITE);
    assert_near(middle_green(room), 100, 1);
    quad->batch->surface.shading = KEEL_SHADING_PBR;
    assert_near(middle_green(room), 100, 3);
    quad->instances[0].tint.metallic = UINT16_MAX;
    quad->batch->version++;
    assert_in_range(middle_green(room), 100, 160);
    studio_close(room);
}

TEST(a_smoother_surface_has_a_brighter_highlight) {
    studio *room = open_gl();
    studio_light(room, KEEL_LIGHT_DIRECTIONAL);
    prop *quad = studio_add(room, KEEL_SHADING_PBR, grey(0));
    for (int quarters = 2; quarters <= 4; quarters++) {
        quad->instances[0].tint.roughness = (uint16_t)(UINT16_MAX * quarters / 4);
        quad->batch->version++;
        assert_near(middle_green(room), encoded(0.04 / 4 / pow(quarters / 4.0, 4)), 1);
    }
    studio_close(room);
}

TEST(each_shading_draws_with_all_features_at_once) {
    keel_image *image = keel_image_create(1, 1, (const uint8_t[]){255, 255, 255, 255});
    uint8_t colors[16];
    memset(colors, 255, sizeof colors);
    studio *room = open_gl();
    room->view.ambient = WHITE;
    studio_light(room, KEEL_LIGHT_DIRECTIONAL);
    studio_light(room, KEEL_LIGHT_POINT);
    for (keel_shading shading = KEEL_SHADING_PBR; shading <= KEEL_SHADING_UNLIT; shading++) {
        prop *quad = studio_add(room, shading, WHITE);
        quad->mesh.colors = colors;
        quad->batch->surface = (keel_surface){.texture.image = image,
                                              .shading = shading,
                                              .alpha = KEEL_ALPHA_MASK,
                                              .alpha_cutoff = 0.5f,
                                              .double_sided = true};
        assert_int_equal(studio_middle(room), 0xffffff);
        quad->count = 0;
        quad->batch->version++;
    }
    studio_close(room);
    keel_release(image);
}

TEST(fog_fades_strokes_in_the_world_but_not_those_over_it) {
    const keel_corner corners[] = {{.position = {-3, -1, 0}, .color = {255, 255, 255, 255}},
                                   {.position = {3, -1, 0}, .color = {255, 255, 255, 255}},
                                   {.position = {0, 3, 0}, .color = {255, 255, 255, 255}}};
    keel_stroke stroke = {.primitive = KEEL_PRIMITIVE_TRIANGLES, .count = 3};
    studio *room = open_gl();
    room->view.drawing = (keel_drawing){
        .strokes = &stroke, .stroke_count = 1, .corners = corners, .corner_count = 3};
    room->view.fog = &(keel_view_fog){.density = 1 / room->view.eye.z};
    assert_near(middle_green(room), encoded(exp(-1)), 2);
    stroke.brush.space = KEEL_SPACE_OVERLAY;
    assert_near(middle_green(room), 255, 0);
    studio_close(room);
}
