/* A program of its own, since EGL looks for its drivers only once. */
#include "studio.h"

TEST(with_no_driver_the_message_says_what_to_do_and_null_still_runs) {
    setenv("__EGL_VENDOR_LIBRARY_DIRS", test_folder(), 1);
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    keel_diag diag = {0};
    assert_null(keel_renderer_create(system_named("gl"), (keel_renderer_desc){0}, &diag));
    assert_said(&diag, "libgl1-mesa-dri");
    assert_said(&diag, "--renderer null");
    assert_null(keel_renderer_create(system_named("gles"), (keel_renderer_desc){0}, &diag));
    assert_said(&diag, "no OpenGL ES 3.0 driver");
    assert_said(&diag, "libgles2");
    keel_diag_clear(&diag);

    studio *room = studio_open("null", (keel_renderer_desc){0});
    studio_add(room, KEEL_SHADING_PBR, RED);
    studio_draw(room);
    assert_int_equal(room->stats.triangles, 2);
    studio_close(room);
}

TEST(with_no_display_the_message_offers_headless) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); /* Keeps SDL off the desktop's bus. */
    keel_diag diag = {0};
    assert_false(keel_display_exists());
    assert_null(keel_window_create(&(keel_window_desc){.width = 8, .height = 8}, &diag));
    assert_said(&diag, "--headless");
    keel_diag_clear(&diag);
}
