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
};

void keel_report_no_driver(keel_diag *diag, const char *cause) {
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                "there is no OpenGL 3.3 driver (%s); install one (on Debian or Ubuntu: apt install "
                "libegl1 libgl1 libgl1-mesa-dri), or pass --renderer null to run without one",
                cause);
}

static bool can_load(const char *library) {
    void *handle = SDL_LoadObject(library);
    if (handle) SDL_UnloadObject(handle);
    return handle != NULL;
}

/* Returns why it failed, or NULL. */
static const char *open_context(keel_headless *headless) {
    /* libepoxy aborts on the first call into a library that it cannot load. */
    if (!epoxy_has_egl()) return "libEGL is missing";
    if (!can_load("libGL.so.1") && !can_load("libOpenGL.so.0")) return "libGL is missing";
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        return "no EGL driver can draw without a display";
    }
    headless->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(headless->display, NULL, NULL)) return "EGL could not start its driver";

    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    if (!eglBindAPI(EGL_OPENGL_API)) return "the EGL driver has only OpenGL ES";
    headless->context =
        eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!headless->context) return "the EGL driver has no 3.3 core context";
    return keel_headless_make_current(headless) ? NULL : "the EGL context could not be used";
}

keel_headless *keel_headless_create(keel_diag *diag) {
    keel_headless *headless = keel_alloc(1, sizeof *headless);
    const char *failure = open_context(headless);
    if (!failure) return headless;
    keel_report_no_driver(diag, failure);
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
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

void keel_headless_release_current(void) {
    if (!epoxy_has_egl() || !eglGetCurrentContext()) return;
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}
