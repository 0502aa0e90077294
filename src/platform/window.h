/* A resizable window. Use it on the main thread. */
#ifndef KEEL_PLATFORM_WINDOW_H
#define KEEL_PLATFORM_WINDOW_H

#include <keel/platform.h>

#include "platform/devices.h"

typedef struct keel_window_desc {
    const char *title; /* UTF-8. */
    uint32_t width, height;
    bool no_vsync;
    keel_window_kind kind; /* KEEL_WINDOW_NONE selects KEEL_WINDOW_GL. */
} keel_window_desc;

typedef struct keel_size {
    uint32_t width, height;
} keel_size;

/* What happened since the last poll. */
typedef struct keel_window_events {
    bool closed, resized;
    bool exposed;   /* What it showed may be lost. */
    keel_vec2 drag; /* With the left button down, in window heights; +y is down. */
    keel_vec2 pan;  /* The same, with the right or middle button. */
    float wheel;    /* In notches; positive is away from the user. */
} keel_window_events;

/* Whether there is a screen to open a window on. */
bool keel_display_exists(void);

/* Returns NULL, with a message, if there is no display or no driver for its kind. */
keel_window *keel_window_create(const keel_window_desc *desc, keel_diag *diag);

/* Accepts NULL. Destroy the window's renderer first. */
void keel_window_destroy(keel_window *window);

keel_window_events keel_window_poll(keel_window *window);

/* What polling has gathered from the keyboard, mouse and gamepads. */
keel_devices *keel_window_devices(keel_window *window);

/* Hides the pointer and keeps it in the window while that has the focus. */
void keel_window_capture_mouse(keel_window *window, bool captures);

/* `cursor` is counted, or NULL for the arrow. The same one again costs nothing. */
void keel_window_show_cursor(keel_window *window, const keel_cursor_desc *cursor);

/* Asks for a new size, in the units that it was created with. */
void keel_window_resize(keel_window *window, keel_size size);
void keel_window_set_title(keel_window *window, const char *title);

/* The drawable's size in pixels, never 0. */
keel_size keel_window_size(const keel_window *window);

/* The loop's max_frame_rate: the screen's rate, or a little more where vsync sets the pace. */
double keel_window_frame_cap(const keel_window *window);

#endif
