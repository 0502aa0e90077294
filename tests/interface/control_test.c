/* What the player can do to widgets, as a mediator hears it. */
#include "menu.h"

#include "support/command.h"

#define FORM                                                                 \
    SCENE "   ui:\n    interface: {type: panel}\n    children:\n"            \
          "     ok: {interface: {type: button, text: OK}}\n"                 \
          "     off: {interface: {type: button, disabled: true}}\n"          \
          "     level: {interface: {type: slider, step: 0.1, value: 0.2}}\n" \
          "     flag: {interface: {type: toggle}}\n"                         \
          "     name: {interface: {type: field, limit: 3}}\n"

TEST(a_click_is_a_press_and_a_release_on_one_button_paused_or_not) {
    play *game = menu_open(FORM);
    for (int paused = 0; paused < 2; paused++) {
        keel_loop_set_paused(keel_app_loop(game->app), paused);
        menu_click(game, "ui/ok");
        menu_click(game, "ui/off");
        menu_point(game, "ui/ok", 0.5F);
        menu_do(game, KEEL_GESTURE_PRESS);
        menu_point(game, "ui/flag", 0.5F);
        menu_do(game, KEEL_GESTURE_RELEASE);
        assert_string_equal(menu_events(), "click ok;");
    }
    assert_int_equal(keel_widget_at(game->world, (keel_vec2){1, 1}).slot, 0);
    play_close(game);
}

TEST(a_handler_moves_the_focus) {
    play *game =
        menu_open(FORM "     last: {interface: {type: button}, on: {click: {focus: ../flag}}}\n");
    menu_click(game, "ui/last");
    assert_string_equal(menu_focus(game), "flag");
    assert_string_equal(menu_events(), "click last;");
    play_close(game);
}

TEST(keys_pass_over_what_is_disabled_and_go_round) {
    play *game = menu_open(FORM);
    assert_string_equal(menu_focus(game), "ok");
    menu_do(game, KEEL_GESTURE_DOWN);
    menu_do(game, KEEL_GESTURE_RIGHT);
    menu_do(game, KEEL_GESTURE_NEXT);
    menu_type(game, " ");
    assert_string_equal(menu_events(), "change 0.3 0 ;change 0 1 ;");
    menu_do(game, KEEL_GESTURE_DOWN);
    menu_do(game, KEEL_GESTURE_DOWN);
    assert_string_equal(menu_focus(game), "ok");
    menu_do(game, KEEL_GESTURE_UP);
    assert_string_equal(menu_focus(game), "name");
    keel_destroy(game->world, play_node(game, "ui/name"));
    menu_do(game, KEEL_GESTURE_ACCEPT);
    assert_string_equal(menu_events(), "click ok;");
    play_close(game);
}

TEST(the_front_menu_takes_the_keys_and_its_background_the_pointer) {
    play *game = menu_open(FORM "   over:\n    visible: = n > 1\n    interface: {}\n"
                                "    style: {background: '#00000080'}\n    children:\n"
                                "     yes: {interface: {type: button}}\n"
                                "     no: {interface: {type: button, autofocus: true}}\n");
    keel_scope_put(game->tree, keel_tree_root(game->tree), "n", keel_number(2));
    play_run(game, 1);
    menu_click(game, "ui/ok");
    menu_do(game, KEEL_GESTURE_ACCEPT);
    assert_string_equal(menu_events(), "click no;");
    play_close(game);
}

TEST(a_slider_follows_a_drag_beyond_its_ends) {
    play *game = menu_open(FORM);
    menu_point(game, "ui/level", 0.5F);
    menu_do(game, KEEL_GESTURE_PRESS);
    menu_point(game, "ui/level", 2);
    menu_do(game, KEEL_GESTURE_RELEASE);
    menu_point(game, "ui/level", 0.1F);
    assert_string_equal(menu_events(), "change 0.5 0 ;change 1 0 ;");
    play_close(game);
}

TEST(a_value_that_is_an_expression_stays_one) {
    play *game =
        menu_open(SCENE "   a: {interface: {type: slider, value: = n, max: 9, step: 1}}\n");
    menu_do(game, KEEL_GESTURE_RIGHT);
    assert_string_equal(menu_events(), "change 2 0 ;");
    keel_scope_put(game->tree, keel_tree_root(game->tree), "n", keel_number(7));
    play_run(game, 1);
    assert_near(play_number(game, "a", "interface.value"), 7, 0);
    play_close(game);
}

TEST(a_field_edits_whole_characters_up_to_its_limit) {
    play *game = menu_open(FORM);
    menu_click(game, "ui/name");
    menu_type(game, "é你zq");
    menu_do(game, KEEL_GESTURE_LEFT);
    menu_do(game, KEEL_GESTURE_BACKSPACE);
    menu_do(game, KEEL_GESTURE_HOME);
    menu_do(game, KEEL_GESTURE_DELETE);
    menu_type(game, "\n ");
    menu_events();
    menu_do(game, KEEL_GESTURE_ACCEPT);
    assert_string_equal(menu_events(), "submit  z;");
    play_close(game);
}

TEST(a_saved_game_goes_on_in_the_middle_of_a_word) {
    play *game = menu_open(FORM);
    menu_click(game, "ui/name");
    menu_type(game, "ac");
    menu_do(game, KEEL_GESTURE_LEFT);
    const char *path = test_format("%s/game.save", test_folder());
    require(keel_app_save(game->app, path));
    menu_click(game, "ui/ok");
    require(keel_app_load(game->app, path));
    game->tree = keel_world_tree(game->world);
    menu_point(game, "ui/name", 0.5F);
    menu_type(game, "b");
    assert_string_equal(menu_text(game, "ui/name"), "abc");
    play_close(game);
}

TEST(a_script_works_a_form_and_its_recording_replays) {
    const char *folder = play_project("", FORM);
    const char *scratch = test_folder(), *tape = test_format("%s/run.krec", scratch);
    const char *script = test_format("%s/play.yaml", scratch);
    test_write(scratch, "play.yaml",
               "ticks: {2: {gesture: [down, right, right, down, down], type: 你aa}, 12: {click: "
               "[640, 360]}}");
    assert_status(test_keel("run", folder, "--renderer", "null", "--frames", "15", "--input",
                            script, "--record", tape),
                  0);
    test_outcome replay =
        assert_status(test_keel("run", folder, "--renderer", "null", "--replay", tape), 0);
    assert_contains(replay.err, "15 of 15 ticks replayed, and all matched");
    test_write(scratch, "play.yaml", "ticks: {2: {gesture: acept}}");
    assert_contains(
        assert_status(test_keel("run", folder, "--renderer", "null", "--input", script), 1).err,
        "did you mean \"accept\"?");
}

TEST(handlers_work_a_pause_menu) {
    play *game =
        menu_open(SCENE "   a:\n    interface: {type: slider, value: = n, max: 9, step: 1}\n"
                        "    on: {change: {set: {n: = value}}}\n");
    keel_loop_set_paused(keel_app_loop(game->app), true);
    menu_do(game, KEEL_GESTURE_RIGHT);
    menu_do(game, KEEL_GESTURE_RIGHT);
    assert_near(play_number(game, "a", "interface.value"), 3, 0);
    play_close(game);
}

TEST(the_example_is_played_through_from_its_pack) {
    const char *scratch = test_folder(), *pack = test_format("%s/menus.zip", scratch);
    assert_status(test_keel("pack", test_format("%s/examples/menus", KEEL_CHECKOUT), "-o", pack),
                  0);
    test_write(
        scratch, "play.yaml",
        "ticks: {1: {gesture: [down, accept], type: m}, 5: {gesture: [up, accept, up, accept]}}");
    const char *script = test_format("%s/play.yaml", scratch);
    test_outcome run = assert_status(test_keel("run", pack, "--renderer", "null", "--frames", "50",
                                               "--input", script, "--dump", "-"),
                                     0);
    assert_string_equal(run.err, "");
    json_t *dump = json_loads(run.out, 0, NULL);
    assert_in_range(json_integer_value(json_object_get(dump, "tick")), 7, 8); /* It quit. */
    json_decref(dump);
}

TEST(a_field_that_was_only_clicked_gives_up_the_focus_at_enter_or_a_click_elsewhere) {
    play *game = menu_open(SCENE "   chat: {interface: {type: field, focusable: false}}\n"
                                 "   note: {interface: {text: Hello, anchor: bottom}}\n");
    for (int clicks = 0; clicks < 2; clicks++) {
        menu_click(game, "chat");
        menu_type(game, "hi");
        assert_string_equal(menu_focus(game), "chat");
        if (clicks) menu_click(game, "note");
        if (!clicks) menu_do(game, KEEL_GESTURE_ACCEPT);
        assert_int_equal(keel_focus(game->world).slot, 0);
        assert_int_equal(strstr(menu_events(), "submit") != NULL, !clicks);
    }
    play_close(game);
}
