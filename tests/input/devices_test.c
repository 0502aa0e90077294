/* Real key presses, a real pointer and virtual gamepads, in a window under Xvfb. */
#include "game.h"
#include "support/display.h"

#include <SDL.h>
#include <X11/Xlib.h>

/* Patience is only there to turn a hang into a failure. */
enum { MOST_FRAMES = 20000 };

#define play_until(g, condition)                     \
    for (int frames = 0; !(condition); frames++) {   \
        require(frames < MOST_FRAMES && #condition); \
        SDL_Delay(1);                                \
        keel_loop_advance((g)->loop);                \
    }

static const char *find_window(void) {
    const char *id = test_xdotool("search", "--sync", "--onlyvisible", "--name", "^Played$");
    return test_format("%ld", strtol(id, NULL, 10));
}

/* With no window manager, nothing else gives it the focus. */
static game *open_focused(const char *settings) {
    game *g = game_open_window(settings);
    (void)test_xdotool("windowfocus", "--sync", find_window());
    play_until(g, SDL_GetKeyboardFocus());
    return g;
}

static void lose_focus(game *g) {
    SDL_Window *other = SDL_CreateWindow("Other", 250, 200, 20, 20, 0);
    (void)test_xdotool("search", "--sync", "--name", "^Other$", "windowfocus", "--sync");
    play_until(g, SDL_GetKeyboardFocus() == other);
    SDL_DestroyWindow(other);
}

TEST(real_keys_press_actions_once_each_and_move_axes) {
    game *g = open_focused(GAME_INPUT);
    (void)test_xdotool("key", "--delay", "30", "space", "space", "space", "keydown", "Left");
    play_until(g, g->ticks.released == 3 && game_player(g).x == -1);
    (void)test_xdotool("keyup", "Left");
    play_until(g, game_player(g).x == 0);
    assert_int_equal(g->ticks.pressed, 3);
    assert_int_equal(g->ticks.down, 3);
    game_close(g);
}

TEST(a_key_goes_by_its_place_and_its_repeats_are_not_presses) {
    game *g = open_focused(GAME_INPUT);
    SDL_Event event = {.key = {.type = SDL_KEYDOWN,
                               .windowID = SDL_GetWindowID(SDL_GetKeyboardFocus()),
                               .keysym = {.scancode = SDL_SCANCODE_A, .sym = SDLK_q}}};
    SDL_PushEvent(&event);
    event.key.keysym.scancode = SDL_SCANCODE_SPACE;
    for (int i = 0; i < 5; i++, event.key.repeat = 1) {
        SDL_PushEvent(&event);
        keel_loop_advance(g->loop);
    }
    assert_near(keel_axis(g->world, "move_x"), -1, 0);
    assert_int_equal(g->ticks.pressed, 1);
    game_close(g);
}

TEST(losing_the_focus_releases_what_was_held) {
    game *g = open_focused(GAME_INPUT);
    (void)test_xdotool("keydown", "space", "keydown", "d");
    play_until(g, game_player(g).x == 1 && game_player(g).y == 1);
    lose_focus(g);
    play_until(g, game_player(g).x == 0 && game_player(g).y == 0);
    assert_int_equal(g->ticks.released, 1);
    (void)test_xdotool("keyup", "space", "keyup", "d");
    game_close(g);
}

TEST(the_mouse_gives_its_place_its_movement_the_wheel_and_clicks) {
    game *g = open_focused(GAME_INPUT);
    (void)test_xdotool("mousemove", "--window", find_window(), "75", "50");
    play_until(g, keel_axis(g->world, "aim_x") == 0.5);
    (void)test_xdotool("mousemove_relative", "0", "20");
    play_until(g, keel_axis(g->world, "look_y") == 10);
    keel_loop_advance(g->loop);
    assert_near(keel_axis(g->world, "look_y"), 0, 0);

    (void)test_xdotool("click", "4");
    play_until(g, keel_action_pressed(g->world, "fire"));
    assert_near(keel_axis(g->world, "zoom"), 1, 0);
    (void)test_xdotool("click", "1");
    play_until(g, g->ticks.released == 1);
    game_close(g);
}

TEST(a_captured_mouse_is_freed_by_a_pause) {
    game *g = open_focused(GAME_INPUT "  capture_mouse: true\n");
    play_until(g, SDL_GetRelativeMouseMode());
    keel_loop_set_paused(g->loop, true);
    keel_loop_advance(g->loop);
    assert_false(SDL_GetRelativeMouseMode());
    game_close(g);
}

static SDL_Joystick *plug_in(game *g) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    require(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    keel_loop_advance(g->loop);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(i);
    }
    SDL_JoystickClose(pad);
}

static void push_stick(game *g, SDL_Joystick *pad, double right, double up) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)(right * INT16_MAX));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)(-up * INT16_MAX));
    keel_loop_advance(g->loop);
}

static bool pull_trigger(game *g, SDL_Joystick *pad, double depth) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                               (Sint16)((2 * depth - 1) * INT16_MAX));
    keel_loop_advance(g->loop);
    return keel_action_down(g->world, "fire");
}

TEST(a_stick_has_a_round_dead_zone_and_a_trigger_does_not_tremble) {
    game *g = open_focused(GAME_INPUT);
    SDL_Joystick *pad = plug_in(g);
    push_stick(g, pad, 0.13, 0.13);
    assert_near(keel_axis(g->world, "move_x"), 0, 0);
    push_stick(g, pad, -0.6, 0);
    assert_near(keel_axis(g->world, "move_x"), -0.5, 1e-3);
    push_stick(g, pad, 0.1, 0.99);
    assert_near(keel_axis(g->world, "move_x"), 0.1, 1e-2);
    push_stick(g, pad, 1, 1);
    assert_near(keel_axis(g->world, "move_y"), sqrt(0.5), 1e-3);

    assert_false(pull_trigger(g, pad, 0.45));
    assert_true(pull_trigger(g, pad, 0.55));
    assert_true(pull_trigger(g, pad, 0.45));
    assert_false(pull_trigger(g, pad, 0.35));
    unplug(pad);
    game_close(g);
}

TEST(pads_come_and_go_and_one_that_goes_lets_go) {
    game *g = open_focused("input: {actions: {jump: []}, axes: {move_x: {}}}");
    require(game_reload(g, "name: Played\n" GAME_INPUT));
    SDL_Joystick *first = plug_in(g), *second = plug_in(g);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    push_stick(g, first, 1, 0);
    assert_near(game_player(g).x, 1, 0);
    unplug(first);
    keel_loop_advance(g->loop);
    assert_near(game_player(g).x, 0, 0);
    assert_true(keel_action_down(g->world, "jump"));
    unplug(second);
    keel_loop_advance(g->loop);
    assert_int_equal(g->ticks.pressed, 1);
    assert_int_equal(g->ticks.released, 1);
    game_close(g);
}

/* What a window manager does for the close button. Xlib is borrowed from SDL, which loads it. */
static void ask_to_close(const char *window) {
    void *xlib = SDL_LoadObject("libX11.so.6");
    require(xlib);
#define XLIB(name) ((__typeof__(name) *)SDL_LoadFunction(xlib, #name))
    Display *display = XLIB(XOpenDisplay)(NULL);
    require(display);
    XEvent event = {
        .xclient = {.type = ClientMessage,
                    .window = strtoul(window, NULL, 10),
                    .message_type = XLIB(XInternAtom)(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XLIB(XInternAtom)(display, "WM_DELETE_WINDOW", False)}}};
    XLIB(XSendEvent)(display, event.xclient.window, False, NoEventMask, &event);
    XLIB(XCloseDisplay)(display);
}

TEST(closing_the_window_ends_keel_run_cleanly) {
    const char *folder = game_project("name: Played\n" GAME_INPUT);
    test_process run = test_start(
        TEST_WORDS(KEEL_COMMAND, "run", folder, "--size", "64x64", "--dump", "-"), test_display());
    test_await(&run, "running");
    ask_to_close(find_window());
    assert_contains(assert_status(test_finish(run), 0).out, "\"player\"");
}

TEST(the_pointer_is_in_the_middle_of_the_pixel_that_it_is_over) {
    game *g = open_focused(GAME_INPUT);
    (void)test_xdotool("mousemove", "--window", find_window(), "10", "20");
    play_until(g, fabsf(keel_pointer(g->world).x - 10.5F) < 1e-3F);
    assert_near(keel_pointer(g->world).y, 20.5, 1e-3);
    game_close(g);
}

/* The panel's letters are white, and the scene's corner is not. */
static bool shows_statistics(game *g) {
    keel_image *picture = keel_app_picture(g->app);
    bool white = false;
    for (size_t i = 0; i < (size_t)picture->width * 16; i++)
        white |= i % picture->width < 16 && !memcmp(&picture->pixels[i * 4], "\xff\xff\xff", 3);
    keel_release(picture);
    return white;
}

TEST(f3_shows_and_hides_the_statistics_unless_the_project_binds_it) {
    game *g = open_focused(GAME_INPUT);
    keel_loop_advance(g->loop);
    assert_false(shows_statistics(g));
    (void)test_xdotool("key", "F3");
    play_until(g, shows_statistics(g));
    (void)test_xdotool("key", "F3");
    play_until(g, !shows_statistics(g));
    game_close(g);

    g = open_focused("input: {actions: {jump: [f3]}, axes: {move_x: {positive: [d]}}}\n");
    (void)test_xdotool("key", "F3");
    play_until(g, g->ticks.released == 1);
    assert_false(shows_statistics(g));
    game_close(g);
}
