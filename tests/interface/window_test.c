/* A real pointer, real keys and a virtual gamepad, in a window under Xvfb. */
#include "menu.h"

#include "app/app.h"
#include "support/display.h"

#include <SDL.h>

/* Patience is only there to turn a hang into a failure. */
#define play_until(game, condition)                \
    for (int frames = 0; !(condition); frames++) { \
        require(frames < 2000 && #condition);      \
        SDL_Delay(1);                              \
        play_run(game, 1);                         \
    }

static const char *window;

static play *open_form(void) {
    test_display();
    const char *folder = play_project(
        "name: Form\nwindow: {width: 240, height: 180}\n"
        "input: {capture_mouse: true, actions: {fire: [x], back: [escape]}}",
        SCENE "   ui:\n    interface: {type: panel}\n    children:\n"
              "     ok: {interface: {type: button, text: OK}, style: {cursor: {image: dot.png}}}\n"
              "     level: {interface: {type: slider, step: 1, max: 3}}\n"
              "     name: {interface: {type: field}}\n");
    play_paint(folder, "dot.png", 0xff0000);
    play *game = menu_start(folder, "gl");
    const char *id = test_xdotool("search", "--sync", "--onlyvisible", "--name", "^Form$");
    window = test_format("%ld", strtol(id, NULL, 10));
    (void)test_xdotool("windowfocus", "--sync", window);
    play_until(game, SDL_GetKeyboardFocus());
    return game;
}

static void point_at(play *game, const char *path) {
    keel_rect rect = menu_rect(game, path);
    (void)test_xdotool("mousemove", "--window", window,
                       test_format("%.0f", rect.x + rect.width / 2),
                       test_format("%.0f", rect.y + rect.height / 2));
}

TEST(the_mouse_and_keyboard_fill_in_a_form_which_then_draws_nothing) {
    play *game = open_form();
    point_at(game, "ui/name");
    (void)test_xdotool("click", "1", "type", "Ab c");
    (void)test_xdotool("key", "BackSpace", "d");
    play_until(game, menu_text(game, "ui/name") && keel_same(menu_text(game, "ui/name"), "Ab d"));
    assert_false(SDL_GetRelativeMouseMode());
    (void)test_xdotool("key", "shift+Tab", "End");
    play_until(game, play_number(game, "ui/level", "interface.value") == 3);
    menu_events();

    point_at(game, "ui/ok");
    (void)test_xdotool("click", "1");
    play_until(game, keel_same(menu_events(), "click ok;"));
    play_run(game, 2);
    require(game->world->cursor->image && SDL_GetCursor() != SDL_GetDefaultCursor());

    keel_loop_step(keel_app_loop(game->app));
    uint64_t pictures = game->app->pictures;
    for (int i = 0; i < 10; i++) keel_loop_step(keel_app_loop(game->app));
    assert_int_equal(game->app->pictures, pictures);
    play_close(game);
}

TEST(keys_that_a_field_takes_are_not_the_games) {
    play *game = open_form();
    keel_set_focus(game->world, play_node(game, "ui/name"));
    play_run(game, 1);
    (void)test_xdotool("keydown", "x", "keydown", "Escape");
    play_until(game, keel_action_down(game->world, "back"));
    assert_false(keel_action_down(game->world, "fire"));
    assert_contains(menu_text(game, "ui/name"), "x");
    (void)test_xdotool("keyup", "x", "keyup", "Escape");
    play_until(game, !keel_action_down(game->world, "back"));

    keel_set_focus(game->world, play_node(game, "ui/ok"));
    (void)test_xdotool("key", "x");
    play_until(game, keel_action_down(game->world, "fire"));
    play_close(game);
}

TEST(a_pad_moves_the_focus_repeats_and_accepts) {
    play *game = open_form();
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    require(pad);
    play_run(game, 2);
    keel_set_focus(game->world, play_node(game, "ui/ok"));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    play_until(game, keel_same(menu_events(), "click ok;"));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    play_until(game, keel_same(menu_focus(game), "level"));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_RELEASED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    play_until(game, play_number(game, "ui/level", "interface.value") == 3);
    SDL_JoystickClose(pad);
    play_close(game);
}
