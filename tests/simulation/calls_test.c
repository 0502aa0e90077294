/* Driving a simulation from C. */
#include "support/play.h"

static play *open_on_demand(const char *settings, const char *config) {
    return play_app((keel_app_desc){play_project(settings, config), .on_demand = true});
}

static void step(play *game) { assert_true(keel_loop_tick(keel_app_loop(game->app))); }

TEST(input_that_is_set_holds_from_the_next_step) {
    play *game =
        open_on_demand("input: {actions: {jump: [space]}, axes: {steer: {}}}", SCENE CAMERA);
    assert_true(keel_app_set_action(game->app, "jump", true));
    assert_true(keel_app_set_axis(game->app, "steer", -0.5));
    assert_true(keel_app_set_pointer(game->app, (keel_vec2){3, 4}));
    assert_false(keel_action_down(game->world, "jump"));
    step(game);
    assert_true(keel_action_pressed(game->world, "jump"));
    step(game);
    assert_true(keel_action_down(game->world, "jump") && !keel_action_pressed(game->world, "jump"));
    assert_near(play_symbol(game, "eye", "steer"), -0.5, 0);
    assert_near(keel_pointer(game->world).y, 4, 0);
    assert_int_equal(keel_loop_get_state(keel_app_loop(game->app))->frame, 0);

    assert_false(keel_app_set_axis(game->app, "stear", 1));
    assert_contains(play_heard(game), "did you mean \"steer\"");
    assert_false(keel_app_set_axis(game->app, "steer", NAN));
    assert_contains(play_heard(game), "NaN");
    play_close(game);
}

TEST(a_photograph_gives_a_cameras_pixels_and_their_distances) {
    play *game = open_on_demand(
        "", SCENE CAMERA "   flat: {position: [0, 0, 3], camera: {projection: orthographic}}\n"
                         "   box: {scale: 4, model: {shape: box, material: {shading: unlit}}}\n");
    enum { SIDE = 16, MIDDLE = SIDE * SIDE / 2 + SIDE / 2 };
    float depth[SIDE * SIDE];
    keel_photo_desc desc = {.width = SIDE, .height = SIDE, .depth = depth};
    keel_image *image = keel_app_photograph(game->app, &desc);
    require(image);
    assert_int_equal(image->pixels[(size_t)MIDDLE * 4], 255);
    assert_near(depth[MIDDLE], 8, 1e-3);
    assert_true(isinf(depth[0]));
    keel_release(image);

    desc.camera = play_node(game, "flat");
    keel_release(keel_app_photograph(game->app, &desc));
    assert_near(depth[MIDDLE], 1, 1e-3);
    desc.camera = play_node(game, "box");
    assert_null(keel_app_photograph(game->app, &desc));
    assert_contains(play_heard(game), "not a node that has a camera");
    play_close(game);
}

/* Moves by how far it finds itself, which it only finds once the world has settled. */
static void creep(void *owner, const keel_loop_message *message) {
    (void)message;
    play *game = owner;
    keel_node node = play_node(game, "a");
    float x = keel_node_world_position(game->world, node).x;
    keel_node_set_position(game->world, node, (keel_vec3){x + 1, 0, 0});
}

TEST(a_run_is_the_same_with_or_without_draws) {
    for (int draws = 0; draws < 2; draws++) {
        play *game = play_open(SCENE "   a: {}\n");
        keel_loop *loop = keel_app_loop(game->app);
        keel_loop_listen(loop, KEEL_STAGE_PREFRAME | KEEL_STAGE_POSTFRAME, creep, game);
        for (int i = 0; i < 5; i++) (draws ? keel_loop_advance : keel_loop_tick)(loop);
        assert_at(game, "a", 10, 0, 0);
        play_close(game);
    }
}

TEST(quitting_stops_the_loop_and_keeps_the_status) {
    play *game = open_on_demand("", SCENE CAMERA);
    keel_app_quit(game->app, 3);
    assert_false(keel_loop_tick(keel_app_loop(game->app)));
    assert_int_equal(keel_app_status(game->app), 3);
    play_close(game);
}

static void count_call(void *owner, const keel_loop_message *message) {
    (void)message;
    ++*(int *)owner;
}

TEST(a_reset_starts_again_as_a_new_run_would) {
    play *game = open_on_demand("seed: 5\ninput: {axes: {steer: {}}}",
                                SCENE "   a: {position: '= vec3(random(tick), steer, age)'}\n"
                                      "   b: {}\n");
    int ticks = 0;
    keel_loop_listen(keel_app_loop(game->app), KEEL_STAGE_PREFRAME, count_call, &ticks);
    const char *dumps[3];
    for (uint32_t round = 0; round < KEEL_COUNT(dumps); round++) {
        for (int i = 0; i < 3; i++) step(game);
        dumps[round] = play_dump(game);
        keel_app_set_axis(game->app, "steer", 1);
        keel_destroy(game->world, play_node(game, "b"));
        step(game);
        keel_loop_set_paused(keel_app_loop(game->app), true);
        keel_app_quit(game->app, 4);
        keel_app_reset(game->app, 5 + round);
        game->tree = keel_world_tree(game->world);
    }
    assert_string_equal(dumps[0], dumps[1]);
    assert_string_not_equal(dumps[0], dumps[2]);
    assert_int_equal(ticks, 12);
    assert_int_equal(keel_app_status(game->app), 0);
    play_close(game);
}
