/* The window, as far as a render system needs it. */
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

/* SDL2's window. Keel owns it, and reads its events. */
KEEL_API struct SDL_Window *keel_window_sdl(const keel_window *window);

#endif
