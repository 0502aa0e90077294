#include "platform/window.h"

#include <keel/asset.h>

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/context.h"

#include <SDL.h>
#include <stdlib.h>

struct keel_window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool vsync, captures_mouse;
    const keel_cursor_desc *cursor;
    SDL_Cursor *system_cursor;
    keel_devices devices;
    keel_window_events events; /* Any window's poll may add to these: SDL has one queue. */
};

static const char owner_key[] = "keel_window";

static void stop_video(void) { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

/* The user's own SDL_ variables override these. */
static void set_hints(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
#ifdef __linux__
    /* With no driver, EGL returns an error, where GLX ends the process from inside Xlib. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    /* Without this variable Wayland cannot be reached, and trying prints an error. */
    if (!SDL_getenv("XDG_RUNTIME_DIR")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,KMSDRM");
#endif
}

/* SDL counts these calls, so each success is matched by stop_video. */
static bool start_video(void) {
    set_hints();
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!keel_same(driver, "offscreen") && !keel_same(driver, "dummy")) return true;
    stop_video();
    return false;
}

bool keel_display_exists(void) {
    if (!start_video()) return false;
    stop_video();
    return true;
}

static int to_pixels(uint32_t size) { return (int)KEEL_MIN(KEEL_MAX(size, 1), INT16_MAX); }

/* The renderer draws into its own framebuffer and copies only the colour here. */
static void ask_for_context(bool es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_FRAMEBUFFER_SRGB_CAPABLE, es);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (!SDL_GL_GetCurrentContext()) keel_headless_release_current();
}

static bool open_window(keel_window *window, const keel_window_desc *desc) {
    bool plain = desc->kind == KEEL_WINDOW_PLAIN;
    if (!plain) ask_for_context(desc->kind == KEEL_WINDOW_GLES);
    window->handle = SDL_CreateWindow(
        desc->title ? desc->title : "Keel", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
        to_pixels(desc->width), to_pixels(desc->height),
        (plain ? 0U : SDL_WINDOW_OPENGL) | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->handle) return false;
    SDL_SetWindowData(window->handle, owner_key, window);
    if (plain) return true;
    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context) return false;
    window->vsync = SDL_GL_SetSwapInterval(!desc->no_vsync) == 0 && !desc->no_vsync;
    return true;
}

keel_window *keel_window_create(const keel_window_desc *desc, keel_diag *diag) {
    if (!start_video()) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "there is no display to open a window on; pass --headless to draw without "
                    "one, or --renderer null to run without drawing");
        return NULL;
    }
    keel_window *window = keel_alloc(1, sizeof *window);
    if (open_window(window, desc)) return window;
    if (desc->kind == KEEL_WINDOW_PLAIN) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "cannot open a window: %s", SDL_GetError());
    } else {
        keel_report_no_driver(desc->kind, diag, SDL_GetError());
    }
    keel_window_destroy(window);
    return NULL;
}

void keel_window_destroy(keel_window *window) {
    if (!window) return;
    keel_window_capture_mouse(window, false);
    keel_window_show_cursor(window, NULL);
    keel_devices_free(&window->devices);
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    free(window);
    stop_video();
}

static keel_window *window_with_id(uint32_t id) {
    SDL_Window *handle = SDL_GetWindowFromID(id);
    return handle ? SDL_GetWindowData(handle, owner_key) : NULL;
}

static void note_change(keel_window *window, const SDL_WindowEvent *change) {
    window->events.closed |= change->event == SDL_WINDOWEVENT_CLOSE;
    window->events.resized |= change->event == SDL_WINDOWEVENT_SIZE_CHANGED;
    window->events.exposed |= change->event == SDL_WINDOWEVENT_EXPOSED;
}

static void note_motion(keel_window *window, const SDL_MouseMotionEvent *motion) {
    if (!(motion->state & (SDL_BUTTON_LMASK | SDL_BUTTON_MMASK | SDL_BUTTON_RMASK))) return;
    int height = 0;
    SDL_GetWindowSize(window->handle, NULL, &height);
    keel_vec2 *sum = motion->state & SDL_BUTTON_LMASK ? &window->events.drag : &window->events.pan;
    sum->x += (float)motion->xrel / (float)KEEL_MAX(height, 1);
    sum->y += (float)motion->yrel / (float)KEEL_MAX(height, 1);
}

/* Gamepads belong to no window, so theirs go to the one with the focus, or else to `polling`. */
static keel_window *addressee(const SDL_Event *event, SDL_Window *polling) {
    switch (event->type) {
    case SDL_WINDOWEVENT: return window_with_id(event->window.windowID);
    case SDL_KEYDOWN:
    case SDL_KEYUP: return window_with_id(event->key.windowID);
    case SDL_TEXTINPUT: return window_with_id(event->text.windowID);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return window_with_id(event->button.windowID);
    case SDL_MOUSEMOTION: return window_with_id(event->motion.windowID);
    case SDL_MOUSEWHEEL: return window_with_id(event->wheel.windowID);
    default: break;
    }
    SDL_Window *focus = SDL_GetKeyboardFocus();
    keel_window *focused = focus ? SDL_GetWindowData(focus, owner_key) : NULL;
    return focused ? focused : SDL_GetWindowData(polling, owner_key);
}

keel_window_events keel_window_poll(keel_window *window) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keel_window *target = addressee(&event, window->handle);
        if (!target) continue;
        keel_devices_note(&target->devices, &event);
        switch (event.type) {
        case SDL_QUIT: window->events.closed = true; break;
        case SDL_WINDOWEVENT: note_change(target, &event.window); break;
        case SDL_MOUSEMOTION: note_motion(target, &event.motion); break;
        case SDL_MOUSEWHEEL: target->events.wheel += event.wheel.preciseY; break;
        default: break;
        }
    }
    keel_window_events events = window->events;
    window->events = (keel_window_events){0};
    return events;
}

SDL_Window *keel_window_sdl(const keel_window *window) { return window ? window->handle : NULL; }

keel_devices *keel_window_devices(keel_window *window) { return &window->devices; }

void keel_window_capture_mouse(keel_window *window, bool captures) {
    if (window->captures_mouse != captures) SDL_SetRelativeMouseMode(captures);
    window->captures_mouse = captures;
}

static SDL_Cursor *create_cursor(const keel_cursor_desc *cursor) {
    const keel_image *image = cursor->image;
    if (!image && cursor->shape == KEEL_CURSOR_ARROW) return NULL;
    if (!image)
        return SDL_CreateSystemCursor(cursor->shape == KEEL_CURSOR_HAND ? SDL_SYSTEM_CURSOR_HAND
                                                                        : SDL_SYSTEM_CURSOR_IBEAM);
    int width = (int)image->width, height = (int)image->height;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)image->pixels, width, height, 32, width * 4, SDL_PIXELFORMAT_RGBA32);
    float x = SDL_min(SDL_max(cursor->hot_spot.x, 0), (float)width - 1);
    float y = SDL_min(SDL_max(cursor->hot_spot.y, 0), (float)height - 1);
    SDL_Cursor *made = surface ? SDL_CreateColorCursor(surface, (int)x, (int)y) : NULL;
    SDL_FreeSurface(surface);
    return made;
}

/* Freeing the one that is shown brings the arrow back, which also stands in for a failure. */
void keel_window_show_cursor(keel_window *window, const keel_cursor_desc *cursor) {
    if (window->cursor == cursor) return;
    SDL_Cursor *made = cursor ? create_cursor(cursor) : NULL;
    if (made) SDL_SetCursor(made);
    SDL_FreeCursor(window->system_cursor);
    window->system_cursor = made;
    keel_release(window->cursor);
    window->cursor = keel_retain(cursor);
}

keel_size keel_window_size(const keel_window *window) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(window->handle, &width, &height);
    return (keel_size){(uint32_t)KEEL_MAX(width, 1), (uint32_t)KEEL_MAX(height, 1)};
}

/* Vsync still gets a cap: it stops blocking while the window is hidden, and some drivers only
 * claim to have it. */
double keel_window_frame_cap(const keel_window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    double rate = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    return window->vsync ? rate * 1.25 : rate;
}

bool keel_window_make_current(keel_window *window) {
    if (!SDL_GL_GetCurrentContext()) keel_headless_release_current();
    return SDL_GL_MakeCurrent(window->handle, window->context) == 0;
}

void keel_window_present(keel_window *window) { SDL_GL_SwapWindow(window->handle); }

void keel_window_resize(keel_window *window, keel_size size) {
    SDL_SetWindowSize(window->handle, (int)size.width, (int)size.height);
}

void keel_window_set_title(keel_window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}
