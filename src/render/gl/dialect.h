/* Where OpenGL 3.3 and OpenGL ES 3.0 differ. Each call goes by the context that is current. */
#ifndef KEEL_RENDER_GL_DIALECT_H
#define KEEL_RENDER_GL_DIALECT_H

#include <epoxy/gl.h>

/* The first lines of every shader. */
static inline const char *keel_gl_shader_start(void) {
    return epoxy_is_desktop_gl()
               ? "#version 330 core\n"
               : "#version 300 es\n"
                 "precision highp float; precision highp int; precision highp sampler2D;\n"
                 "precision highp samplerCube; precision highp sampler2DShadow;\n"
                 "precision highp sampler2DArray; precision highp sampler2DArrayShadow;\n";
}

/* Whether sRGB framebuffers are decoded and encoded. OpenGL ES always does so, which is why its
 * window is sRGB too. */
static inline void keel_gl_convert_srgb(bool converts) {
    if (!epoxy_is_desktop_gl()) return;
    if (converts) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    } else {
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
}

#endif
