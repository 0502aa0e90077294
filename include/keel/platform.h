/* The window, as far as a render system needs it.
 *
 * An app owns its window, which is for the program's main thread only. */
#ifndef KEEL_PLATFORM_H
#define KEEL_PLATFORM_H

#include <keel/base.h>

typedef struct keel_window keel_window;

/* What a window is opened for. */
typedef enum keel_window_kind {
    KEEL_WINDOW_NONE,  /* No window is opened. */
    KEEL_WINDOW_PLAIN, /* Its user makes a surface for it. */
    KEEL_WINDOW_GL,    /* It comes with an OpenGL 3.3 core context, which is current. */
    KEEL_WINDOW_GLES,  /* The same, for OpenGL ES 3.0; its framebuffer is sRGB. */
} keel_window_kind;

/* SDL2's window, or NULL for NULL. Keel owns it, and reads its events. */
KEEL_API struct SDL_Window *keel_window_sdl(const keel_window *window);

/* One thing that the player does to a menu or a text field, with whatever device. Recordings store
 * these numbers. */
typedef enum keel_gesture_kind {
    KEEL_GESTURE_NONE,
    KEEL_GESTURE_PRESS, /* The pointer's main button goes down. */
    KEEL_GESTURE_RELEASE,
    KEEL_GESTURE_UP,
    KEEL_GESTURE_DOWN,
    KEEL_GESTURE_LEFT,
    KEEL_GESTURE_RIGHT,
    KEEL_GESTURE_NEXT,
    KEEL_GESTURE_PREVIOUS,
    KEEL_GESTURE_ACCEPT,
    KEEL_GESTURE_HOME,
    KEEL_GESTURE_END,
    KEEL_GESTURE_BACKSPACE,
    KEEL_GESTURE_DELETE,
    KEEL_GESTURE_TYPE
} keel_gesture_kind;

typedef struct keel_gesture {
    keel_gesture_kind kind;
    uint32_t character; /* The code point that was typed, or 0. */
} keel_gesture;

typedef enum keel_cursor_shape {
    KEEL_CURSOR_ARROW,
    KEEL_CURSOR_HAND,
    KEEL_CURSOR_BEAM
} keel_cursor_shape;

/* {0} is the system's arrow. */
typedef struct keel_cursor_desc {
    keel_cursor_shape shape;
    const struct keel_image *image; /* In place of the shape. */
    keel_vec2 hot_spot;             /* The image's pixel that points. */
    bool needed;                    /* It is free and seen, in spite of `capture_mouse`. */
} keel_cursor_desc;

#endif
