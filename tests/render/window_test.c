/* Real windows, on an X server of the test's own. Skipped where Xvfb is not installed. */
#include "studio.h"
#include "support/display.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xutil.h>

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

/* What the X server has, which a picture read from the renderer says nothing about. */
static uint32_t pixel_on_screen(const keel_window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    require(SDL_GetWindowWMInfo(keel_window_sdl(window), &info));
    void *xlib = SDL_LoadObject("libX11.so.6");
    __typeof__(XGetImage) *get_image = SDL_LoadFunction(xlib, "XGetImage");
    XImage *image =
        get_image(info.info.x11.display, info.info.x11.window, 9, 9, 1, 1, AllPlanes, ZPixmap);
    require(image);
    uint32_t pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    SDL_UnloadObject(xlib);
    return pixel;
}

TEST(each_systems_window_shows_the_colours_that_were_drawn) {
    test_display();
    for (int es = 0; es < 2; es++) {
        const char *name = es ? "gles" : "gl";
        keel_window *window = keel_window_create(
            &(keel_window_desc){.width = SIDE, .height = SIDE, .kind = system_named(name)->window},
            NULL);
        require(window);
        studio *room = studio_open(name, (keel_renderer_desc){.window = window, .samples = 4});
        studio_add(room, KEEL_SHADING_UNLIT, (keel_color){0.2F, 0.4F, 0.8F, 1});
        assert_int_equal(studio_middle(room), 0x3366cc);
        assert_int_equal(pixel_on_screen(window), 0x3366cc);
        studio_close(room);
        keel_window_destroy(window);
    }
}
