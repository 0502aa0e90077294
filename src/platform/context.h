/* An OpenGL 3.3 core or OpenGL ES 3.0 context: a window's, or one with no screen. */
#ifndef KEEL_PLATFORM_CONTEXT_H
#define KEEL_PLATFORM_CONTEXT_H

#include "platform/window.h"

/* Both calls that make a context current are cheap if it is so already, and take the thread from a
 * context of either kind. */
bool keel_window_make_current(keel_window *window);
void keel_window_present(keel_window *window);

/* Has no framebuffer of its own, and needs no display server. */
typedef struct keel_headless keel_headless;

/* Its context is the one that a window of this kind would have. */
keel_headless *keel_headless_create(keel_window_kind kind, keel_diag *diag);
void keel_headless_destroy(keel_headless *headless); /* Accepts NULL. */
bool keel_headless_make_current(keel_headless *headless);

/* Lets go of this thread's EGL context, if it has one. */
void keel_headless_release_current(void);

/* Reports, with `cause`, what to install. */
void keel_report_no_driver(keel_window_kind kind, keel_diag *diag, const char *cause);

#endif
