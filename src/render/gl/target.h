/* An sRGB framebuffer with depth, which a view is drawn into. */
#ifndef KEEL_RENDER_GL_TARGET_H
#define KEEL_RENDER_GL_TARGET_H

#include "render/renderer.h"

#include <epoxy/gl.h>

typedef struct keel_gl_target {
    uint32_t id;
    uint64_t last_used;
    GLsizei width, height;  /* 0 while it has no framebuffers. */
    GLuint drawn, resolved; /* One framebuffer, unless it is multisampled. */
    GLuint color, depth, resolved_color;
} keel_gl_target;

/* Binds the target for drawing, remaking it if `size` is new. */
bool keel_gl_target_bind(keel_gl_target *target, keel_size size, uint32_t samples, keel_diag *diag);
void keel_gl_target_resolve(const keel_gl_target *target);

/* Copies it to the window's framebuffer. */
void keel_gl_target_show(const keel_gl_target *target, keel_size window);
keel_image *keel_gl_target_read(const keel_gl_target *target);
bool keel_gl_target_read_depth(const keel_gl_target *target, float *out);
void keel_gl_target_clear(keel_gl_target *target);

#endif
