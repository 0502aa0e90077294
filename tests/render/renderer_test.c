#include "studio.h"

#include "base/memory.h"
#include "render/system.h"

static const char *const systems[] = {"gl", "null"};

static studio *open_gl(void) { return studio_open("gl", (keel_renderer_desc){0}); }

static void draw_frames(studio *room, int count) {
    for (int i = 0; i < count; i++) studio_draw(room);
}

TEST(both_systems_count_what_is_drawn_and_skip_empty_batches) {
    for (size_t i = 0; i < KEEL_COUNT(systems); i++) {
        studio *room = studio_open(systems[i], (keel_renderer_desc){0});
        studio_add(room, KEEL_SHADING_PBR, RED)->count = 7;
        studio_add(room, KEEL_SHADING_PBR, RED)->count = 0;
        studio_add(room, KEEL_SHADING_PBR, RED);
        draw_frames(room, 2);
        assert_int_equal(room->stats.draw_calls, 2);
        assert_int_equal(room->stats.instances, 8);
        assert_int_equal(room->stats.triangles, 16);
        studio_close(room);
    }
}

TEST(a_buffer_is_filled_again_only_when_its_version_changes) {
    for (size_t i = 0; i < KEEL_COUNT(systems); i++) {
        studio *room = studio_open(systems[i], (keel_renderer_desc){0});
        prop *still = studio_add(room, KEEL_SHADING_UNLIT, RED);
        prop *moving = studio_add(room, KEEL_SHADING_UNLIT, RED);
        for (int frame = 0; frame < 2 * KEEL_KEPT_FRAMES; frame++, moving->batch->version++)
            studio_draw(room);
        assert_int_equal(still->fills, 1);
        assert_int_equal(moving->fills, 2 * KEEL_KEPT_FRAMES);
        studio_close(room);
    }
}

TEST(a_buffer_may_grow_shrink_and_pass_to_another_mesh) {
    studio *room = open_gl();
    prop *quad = studio_add(room, KEEL_SHADING_UNLIT, RED),
         *other = studio_add(room, KEEL_SHADING_UNLIT, RED);
    room->view.batch_count = 1;
    other->mesh.colors = (const uint8_t[16]){0};
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        quad->count = 1 + test_below(&seed, MOST_COPIES);
        quad->batch->capacity = quad->count << test_below(&seed, 8);
        memset(quad->instances, 0, sizeof quad->instances);
        quad->instances[quad->count - 1] = other->instances[0];
        quad->batch->version++;
        bool black = test_below(&seed, 2);
        quad->batch->mesh = black ? &other->mesh : &quad->mesh;
        assert_int_equal(studio_middle(room), black ? 0 : 0xff0000);
    }
    studio_close(room);
}

TEST(what_goes_unused_is_let_go_and_comes_back_when_wanted) {
    studio *room = open_gl();
    keel_image *image = keel_image_create(1, 1, (const uint8_t[]){0, 255, 0, 255});
    prop *quad = studio_add(room, KEEL_SHADING_UNLIT, WHITE);
    quad->batch->surface.texture.image = image;
    studio_draw(room);
    assert_int_equal(keel_reference_count(image), 2);
    assert_int_equal(keel_reference_count(room->model), 2);

    room->view.batch_count = 0;
    draw_frames(room, KEEL_KEPT_FRAMES + KEEL_SWEEP_FRAMES);
    assert_int_equal(keel_reference_count(image), 1);
    assert_int_equal(keel_reference_count(room->model), 1);

    room->view.batch_count = 1;
    assert_int_equal(studio_middle(room), 0x00ff00);
    assert_int_equal(quad->fills, 2);
    studio_close(room);
    keel_release(image);
}

TEST(two_renderers_take_turns_and_one_outlives_the_other) {
    studio *first = open_gl(), *second = open_gl();
    studio_add(first, KEEL_SHADING_UNLIT, RED);
    studio_add(second, KEEL_SHADING_UNLIT, BLUE);
    for (int turn = 0; turn < 2; turn++) {
        assert_int_equal(studio_middle(first), 0xff0000);
        assert_int_equal(studio_middle(second), 0x0000ff);
    }
    studio_close(first);
    assert_int_equal(studio_middle(second), 0x0000ff);
    studio_close(second);
}

TEST(each_target_keeps_its_own_picture_and_size) {
    studio *room = open_gl();
    keel_view views[] = {{.target = 3, .width = 5, .height = 7, .background = RED},
                         {.width = 9, .height = 1, .background = BLUE}};
    require(keel_renderer_draw(room->renderer, &(keel_draw_list){.views = views, .view_count = 2},
                               NULL, NULL));
    for (size_t i = 0; i < 2; i++) {
        keel_release(room->picture);
        room->picture = keel_renderer_read(room->renderer, views[i].target, NULL);
        require(room->picture);
        assert_int_equal(room->picture->width, views[i].width);
        assert_int_equal(room->picture->height, views[i].height);
        assert_int_equal(studio_pixel(room, 4, 0), i ? 0x0000ff : 0xff0000);
    }
    studio_close(room);
}

TEST(a_picture_of_impossible_size_is_refused_and_drawing_goes_on) {
    studio *room = open_gl();
    keel_diag diag = {0};
    keel_view view = {.width = 1000000, .height = 10};
    assert_false(keel_renderer_draw(
        room->renderer, &(keel_draw_list){.views = &view, .view_count = 1}, NULL, &diag));
    assert_said(&diag, "cannot draw a 1000000x10 picture");
    assert_null(keel_renderer_read(room->renderer, 0, &diag));
    assert_said(&diag, "no frame has been drawn");
    room->view.background = GREEN;
    assert_int_equal(studio_middle(room), 0x00ff00);
    keel_diag_clear(&diag);
    studio_close(room);
}

TEST(an_unknown_system_and_a_picture_from_null_are_explained) {
    keel_diag diag = {0};
    assert_null(keel_render_system_find("vulkan", NULL, 0, &diag));
    assert_said(&diag, "no renderer \"vulkan\"; choose one of: gl, gles, null");
    assert_true(system_named("gl")->window && !system_named("null")->window);
    keel_renderer *renderer =
        keel_renderer_create(system_named("null"), (keel_renderer_desc){0}, &diag);
    assert_null(keel_renderer_read(renderer, 0, &diag));
    assert_said(&diag, "the null renderer makes no picture");
    keel_renderer_destroy(renderer);
    keel_diag_clear(&diag);
}
