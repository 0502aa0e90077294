/* A context through EGL's surfaceless platform. */
#include "base/diag.h"
#include "base/memory.h"
#include "platform/context.h"

#include <SDL.h>
#include <epoxy/egl.h>
#include <stdlib.h>

struct keel_headless {
    EGLDisplay display;
    EGLContext context;
    EGLenum api;
};

/* clang-format off */
static const EGLint es_attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
static const EGLint core_attributes[] = {
    EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
    EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
/* clang-format on */

void keel_report_no_driver(keel_window_kind kind, keel_diag *diag, const char *cause) {
    bool es = kind == KEEL_WINDOW_GLES;
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                "there is no OpenGL %s driver (%s); install one (on Debian or Ubuntu: apt install "
                "libegl1 %s libgl1-mesa-dri), or pass --renderer null to run without one",
                es ? "ES 3.0" : "3.3", cause, es ? "libgles2" : "libgl1");
}

static bool can_load(const char *library) {
    void *handle = SDL_LoadObject(library);
    if (handle) SDL_UnloadObject(handle);
    return handle != NULL;
}

/* Returns why it failed, or NULL. */
static const char *open_context(keel_headless *headless) {
    bool es = headless->api == EGL_OPENGL_ES_API;
    /* libepoxy aborts on the first call into a library that it cannot load. */
    if (!epoxy_has_egl()) return "libEGL is missing";
    if (es && !can_load("libGLESv2.so.2")) return "libGLESv2 is missing";
    if (!es && !can_load("libGL.so.1") && !can_load("libOpenGL.so.0")) return "libGL is missing";
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        return "no EGL driver can draw without a display";
    }
    headless->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(headless->display, NULL, NULL)) return "EGL could not start its driver";

    if (!eglBindAPI(headless->api))
        return es ? "EGL has no OpenGL ES" : "EGL has only OpenGL ES; try --renderer gles";
    headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                         es ? es_attributes : core_attributes);
    if (!headless->context) return "the EGL driver has no context of that version";
    return keel_headless_make_current(headless) ? NULL : "the EGL context could not be used";
}

keel_headless *keel_headless_create(keel_window_kind kind, keel_diag *diag) {
    keel_headless *headless = keel_alloc(1, sizeof *headless);
    headless->api = kind == KEEL_WINDOW_GLES ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    const char *failure = open_context(headless);
    if (!failure) return headless;
    keel_report_no_driver(kind, diag, failure);
    keel_headless_destroy(headless);
    return NULL;
}

/* The display is left initialised. EGL gives the whole process the same one and does not count its
 * users, so eglTerminate would end every other renderer's context as well. */
void keel_headless_destroy(keel_headless *headless) {
    if (!headless) return;
    if (headless->context) {
        if (eglGetCurrentContext() == headless->context) keel_headless_release_current();
        eglDestroyContext(headless->display, headless->context);
    }
    free(headless);
}

bool keel_headless_make_current(keel_headless *headless) {
    if (eglGetCurrentContext() == headless->context) return true;
    if (SDL_GL_GetCurrentContext()) SDL_GL_MakeCurrent(NULL, NULL);
    return eglBindAPI(headless->api) &&
           eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

void keel_headless_release_current(void) {
    if (!epoxy_has_egl() || !eglGetCurrentContext()) return;
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}
