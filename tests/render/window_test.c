/* Real windows, on an X server of the test's own. Skipped where Xvfb is not installed. */
#include "studio.h"
#include "support/display.h"

#include <SDL.h>

static keel_window *open_window(void) {
    test_display();
    require(keel_display_exists());
    keel_diag diag = {0};
    keel_window *window =
        keel_window_create(&(keel_window_desc){.width = 100, .height = 50}, &diag);
    assert_silent(&diag);
    return window;
}

TEST(a_window_and_a_headless_renderer_take_turns) {
    keel_window *window = open_window();
    studio *shown = studio_open("gl", (keel_renderer_desc){.window = window, .samples = 4});
    studio *hidden = studio_open("gl", (keel_renderer_desc){0});
    studio_add(shown, KEEL_SHADING_UNLIT, RED);
    studio_add(hidden, KEEL_SHADING_UNLIT, BLUE);
    for (int turn = 0; turn < 2; turn++) {
        assert_int_equal(studio_middle(shown), 0xff0000);
        assert_int_equal(studio_middle(hidden), 0x0000ff);
    }
    studio_close(shown);
    studio_close(hidden);
    keel_window_destroy(window);
}

TEST(polling_reports_a_resize_a_drag_the_wheel_and_a_close_once) {
    keel_window *window = open_window();
    SDL_Window *handle = SDL_GL_GetCurrentWindow();
    uint32_t id = SDL_GetWindowID(handle);
    keel_window_poll(window);
    SDL_SetWindowSize(handle, 120, 80);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .windowID = id, .xrel = 7}});
    SDL_PushEvent(&(SDL_Event){
        .motion = {
            .type = SDL_MOUSEMOTION, .windowID = id, .state = SDL_BUTTON_LMASK, .xrel = 20}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .windowID = id, .preciseY = 2}});
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .windowID = id, .keysym.sym = SDLK_ESCAPE}});
    keel_window_events events = keel_window_poll(window);
    assert_true(events.resized && !events.closed);
    assert_int_equal(keel_window_size(window).width, 120);
    assert_near(events.drag.x, 0.25, 0);
    assert_near(events.wheel, 2, 0);

    SDL_PushEvent(&(SDL_Event){
        .window = {.type = SDL_WINDOWEVENT, .windowID = id, .event = SDL_WINDOWEVENT_CLOSE}});
    events = keel_window_poll(window);
    assert_true(events.closed && events.wheel == 0);
    keel_window_destroy(window);
}

TEST(a_window_leaves_sigint_to_the_program) {
    signal(SIGINT, SIG_DFL);
    keel_window *window = open_window();
    assert_true(signal(SIGINT, SIG_DFL) == SIG_DFL);
    keel_window_destroy(window);
}
