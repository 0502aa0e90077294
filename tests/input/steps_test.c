/* What each tick sees. Buttons are handed straight to the app's input, so no display is needed. */
#include "game.h"

#include "app/app.h"

static void change(game *g, keel_button button, bool down) {
    keel_devices devices = {0};
    KEEL_PUSH(devices.changes, (keel_button_change){button, down});
    keel_input_listen(&g->app->input, &devices);
    keel_devices_free(&devices);
}

static void tap(game *g, keel_button button) {
    change(g, button, true);
    change(g, button, false);
}

static void advance(game *g, int frames) {
    while (frames--) require(keel_loop_advance(g->loop));
}

#define assert_seen(seen, downs, presses, releases)                                            \
    assert_string_equal(test_format("%d %d %d", (seen).down, (seen).pressed, (seen).released), \
                        test_format("%d %d %d", downs, presses, releases))

TEST(a_tap_between_ticks_is_seen_by_one_tick_from_c_and_from_expressions) {
    game *g = game_open(GAME_INPUT, NULL);
    tap(g, KEEL_BUTTON_space);
    tap(g, KEEL_BUTTON_a);
    advance(g, 1);
    assert_seen(g->ticks, 1, 1, 0);
    assert_near(keel_axis(g->world, "move_x"), -1, 0);
    assert_memory_equal(((keel_vec3[]){game_player(g)}), ((float[]){-1, 1, 1}), sizeof(keel_vec3));
    advance(g, 1);
    assert_near(game_player(g).x, 0, 0);
    assert_near(game_player(g).z, -1, 0);
    advance(g, 5);
    assert_seen(g->ticks, 1, 1, 1);
    game_close(g);
}

TEST(an_action_stays_down_while_any_of_its_buttons_is) {
    game *g = game_open(GAME_INPUT, NULL);
    change(g, KEEL_BUTTON_space, true);
    advance(g, 2);
    change(g, KEEL_BUTTON_mouse_left, true);
    change(g, KEEL_BUTTON_space, false);
    advance(g, 2);
    change(g, KEEL_BUTTON_mouse_left, false);
    advance(g, 2);
    assert_seen(g->ticks, 4, 1, 1);
    game_close(g);
}

TEST(opposite_buttons_cancel_and_two_on_one_side_do_not_add) {
    game *g = game_open(GAME_INPUT, NULL);
    change(g, KEEL_BUTTON_d, true);
    change(g, KEEL_BUTTON_right, true);
    advance(g, 1);
    assert_near(keel_axis(g->world, "move_x"), 1, 0);
    change(g, KEEL_BUTTON_left, true);
    advance(g, 1);
    assert_near(keel_axis(g->world, "move_x"), 0, 0);
    assert_false(signbit(keel_axis(g->world, "look_y")));
    game_close(g);
}

static void count_presses(void *owner, const keel_loop_message *message) {
    (void)message;
    game *g = owner;
    g->paused_frames.pressed += keel_action_pressed(g->world, "jump");
}

TEST(a_tap_waits_through_frames_that_have_no_tick_and_is_not_seen_again_after) {
    game *g = game_open("system: {sim_frame_rate: 0.001}\n" GAME_INPUT, NULL);
    keel_loop_listen(g->loop, KEEL_STAGE_POST_EVENT_TRAVERSAL, count_presses, g);
    while (!keel_loop_get_state(g->loop)->tick) keel_loop_step(g->loop);
    tap(g, KEEL_BUTTON_space);
    for (int i = 0; i < 10; i++) keel_loop_step(g->loop);
    assert_seen(g->ticks, 0, 0, 0);
    advance(g, 1);
    for (int i = 0; i < 10; i++) keel_loop_step(g->loop);
    assert_int_equal(g->ticks.pressed, 1);
    assert_int_equal(g->paused_frames.pressed, 1);
    game_close(g);
}

TEST(no_tap_is_lost_or_doubled_at_any_frame_rate_or_across_pauses) {
    static const double scales[] = {0.001, 1, 1000};
    for (uint64_t round = 1; round <= 20; round++) {
        game *g = game_open("system: {sim_frame_rate: 1000}\n" GAME_INPUT, NULL);
        uint64_t seed = round;
        int taps = 0;
        for (int frame = 0; frame < 300; frame++) {
            int waiting = taps - g->ticks.pressed - g->paused_frames.pressed;
            for (size_t n = test_below(&seed, 4); waiting < 8 && n; n--, taps++)
                tap(g, test_below(&seed, 2) ? KEEL_BUTTON_space : KEEL_BUTTON_pad_a);
            keel_loop_set_paused(g->loop, round % 2 && test_below(&seed, 4) == 0);
            keel_loop_set_time_scale(g->loop, scales[test_below(&seed, KEEL_COUNT(scales))]);
            require((test_below(&seed, 3) ? keel_loop_step : keel_loop_advance)(g->loop));
        }
        keel_loop_set_paused(g->loop, false);
        advance(g, 30);
        assert_true(taps > 20);
        assert_int_equal(g->ticks.pressed + g->paused_frames.pressed, taps);
        assert_int_equal(g->ticks.down, g->ticks.pressed);
        if (round % 2 == 0) assert_seen(g->ticks, taps, taps, taps);
        game_close(g);
    }
}

TEST(a_flood_of_taps_ends_soon_and_leaves_the_action_as_the_button_is) {
    game *g = game_open(GAME_INPUT, NULL);
    for (int i = 0; i < 1000; i++) tap(g, KEEL_BUTTON_space);
    advance(g, 100);
    assert_seen(g->ticks, 16, 16, 16);
    for (int i = 0; i < 1000; i++) tap(g, KEEL_BUTTON_space);
    change(g, KEEL_BUTTON_space, true);
    advance(g, 40);
    assert_true(keel_action_down(g->world, "jump") && !keel_action_pressed(g->world, "jump"));
    game_close(g);
}

static void toggle_pause(void *owner, const keel_loop_message *message) {
    (void)message;
    game *g = owner;
    if (keel_action_pressed(g->world, "halt"))
        keel_loop_set_paused(g->loop, !keel_loop_get_state(g->loop)->paused);
}

TEST(one_action_pauses_and_unpauses_and_a_paused_world_stays_still) {
    game *g = game_open(GAME_INPUT, "ticks: {2: {halt: tap}, 4: {move_x: 1}, 7: {halt: tap}}");
    keel_loop_listen(g->loop, KEEL_STAGE_POST_EVENT_TRAVERSAL, toggle_pause, g);
    advance(g, 6);
    assert_true(keel_loop_get_state(g->loop)->paused);
    assert_near(keel_axis(g->world, "move_x"), 1, 0);
    assert_near(game_player(g).x, 0, 0);
    advance(g, 4);
    assert_int_equal(keel_loop_get_state(g->loop)->tick, 5);
    assert_near(game_player(g).x, 1, 0);
    game_close(g);
}

TEST(ticks_see_the_release_of_an_action_that_was_let_go_in_a_pause) {
    game *g = game_open(GAME_INPUT, NULL);
    change(g, KEEL_BUTTON_space, true);
    advance(g, 1);
    keel_loop_set_paused(g->loop, true);
    change(g, KEEL_BUTTON_space, false);
    advance(g, 3);
    keel_loop_set_paused(g->loop, false);
    advance(g, 3);
    assert_seen(g->ticks, 1, 1, 1);
    game_close(g);
}

TEST(a_press_is_not_repeated_while_the_stage_mask_holds_input_back) {
    game *g = game_open(GAME_INPUT, "ticks: {1: {jump: down}}");
    advance(g, 1);
    keel_loop_set_stage_mask(g->loop, 0xff & ~KEEL_STAGE_EVENT_TRAVERSAL);
    advance(g, 3);
    assert_seen(g->ticks, 4, 1, 0);
    assert_near(game_player(g).z, 0, 0);
    game_close(g);
}

static void count_change(void *changes, const char *name, keel_value value) {
    (void)name, (void)value;
    ++*(int *)changes;
}

TEST(a_symbol_changes_only_when_its_input_does) {
    game *g = game_open(GAME_INPUT, "ticks: {3: {jump: down}, 5: {move_x: 1}, 9: {jump: up}}");
    keel_tree *tree = keel_world_tree(g->world);
    int changes = 0;
    keel_scope_listen(tree, keel_world_scene(g->world), "jump", count_change, &changes);
    advance(g, 1);
    changes = 0;
    advance(g, 20);
    assert_int_equal(changes, 2);
    game_close(g);
}

TEST(bindings_reload_and_what_is_held_is_not_pressed_again) {
    game *g = game_open(GAME_INPUT, NULL);
    change(g, KEEL_BUTTON_space, true);
    change(g, KEEL_BUTTON_l, true);
    advance(g, 1);
    require(game_reload(g, "symbols: {twice: = move_x * 2}\ninput:\n"
                           "  actions: {duck: [c], jump: [space, w]}\n"
                           "  axes: {move_x: {positive: [l], scale: 3}}\n"));
    advance(g, 2);
    assert_seen(g->ticks, 3, 1, 0);
    keel_node scene = keel_world_scene(g->world);
    keel_tree *tree = keel_world_tree(g->world);
    assert_near(keel_scope_get(tree, scene, "twice", keel_number(0)).number, 6, 0);
    assert_int_equal(keel_scope_get(tree, scene, "fire", (keel_value){0}).type, KEEL_NONE);

    require(game_reload(g, "input: {actions: {jump: [w]}, axes: {move_x: {}}}"));
    advance(g, 2);
    assert_seen(g->ticks, 3, 1, 1);
    game_close(g);
}

TEST(a_reload_that_takes_away_what_an_expression_reads_is_refused) {
    game *g = game_open(GAME_INPUT, NULL);
    assert_false(game_reload(g, "input: {actions: {jump: [w]}}"));
    assert_said(&g->diag, "\"move_x\"");
    keel_diag_clear(&g->diag);
    tap(g, KEEL_BUTTON_d);
    advance(g, 1);
    assert_near(game_player(g).x, 1, 0);
    game_close(g);
}

TEST(a_wrong_name_is_an_error_that_names_the_call) {
    game *g = game_open(GAME_INPUT, NULL);
    assert_false(keel_action_pressed(g->world, "jmup"));
    assert_said(&g->diag, "keel_action_pressed: the input of keel.yaml has no action \"jmup\"; did "
                          "you mean \"jump\"?");
    assert_false(keel_action_down(g->world, "move_x"));
    assert_said(&g->diag, "that is an axis, so use keel_axis");
    assert_near(keel_axis(g->world, "jump"), 0, 0);
    assert_said(&g->diag, "keel_axis: the input of keel.yaml has no axis \"jump\"; that is an act");
    assert_false(keel_action_released(g->world, NULL));
    assert_said(&g->diag, "keel_action_released was given no name");
    assert_false(keel_action_down(NULL, "jump"));
    keel_diag_clear(&g->diag);
    game_close(g);
}
