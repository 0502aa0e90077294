#include "render/gl/target.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/gl/dialect.h"

#include <stdlib.h>
#include <string.h>

static uint32_t limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

static GLuint bind_new_framebuffer(void) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static GLuint attach(const keel_gl_target *target, GLenum where, GLenum format, GLsizei samples) {
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, where, GL_RENDERBUFFER, storage);
    return storage;
}

static bool is_complete(void) {
    return glGetError() == GL_NO_ERROR &&
           glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_framebuffers(keel_gl_target *target, uint32_t wanted_samples) {
    /* To OpenGL, 1 asks for the least multisampling there is, and only 0 for none. */
    GLsizei samples =
        wanted_samples > 1 ? (GLsizei)KEEL_MIN(wanted_samples, limit(GL_MAX_SAMPLES)) : 0;
    target->drawn = target->resolved = bind_new_framebuffer();
    target->color = attach(target, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, samples);
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    if (!is_complete()) return false;
    if (!samples) return true;
    target->resolved = bind_new_framebuffer();
    target->resolved_color = attach(target, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0);
    return is_complete();
}

static bool remake(keel_gl_target *target, keel_size size, uint32_t samples, keel_diag *diag) {
    keel_gl_target_clear(target);
    uint32_t largest = limit(GL_MAX_RENDERBUFFER_SIZE);
    if (!size.width || !size.height || size.width > largest || size.height > largest) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "cannot draw a %ux%u picture: each side must be from 1 to %u pixels",
                         size.width, size.height, largest);
    }
    target->width = (GLsizei)size.width;
    target->height = (GLsizei)size.height;
    if (make_framebuffers(target, samples)) return true;
    keel_gl_target_clear(target);
    return KEEL_FAIL(
        diag, KEEL_NOWHERE,
        "the graphics driver has no room for a %ux%u picture; try a smaller size or fewer samples",
        size.width, size.height);
}

bool keel_gl_target_bind(keel_gl_target *target, keel_size size, uint32_t samples,
                         keel_diag *diag) {
    bool fits = target->drawn && size.width == (uint32_t)target->width &&
                size.height == (uint32_t)target->height;
    if (!fits && !remake(target, size, samples, diag)) return false;
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, target->width, target->height);
    return true;
}

static void copy(const keel_gl_target *target, GLuint from, GLuint to, GLint width, GLint height) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void keel_gl_target_resolve(const keel_gl_target *target) {
    if (target->drawn == target->resolved) return;
    copy(target, target->drawn, target->resolved, target->width, target->height);
}

void keel_gl_target_show(const keel_gl_target *target, keel_size window) {
    keel_gl_convert_srgb(false); /* The bytes are encoded already. */
    copy(target, target->resolved, 0, (GLint)window.width, (GLint)window.height);
    keel_gl_convert_srgb(true);
}

keel_image *keel_gl_target_read(const keel_gl_target *target) {
    size_t row = (size_t)target->width * 4, height = (size_t)target->height;
    uint8_t *pixels = keel_alloc(height + 1, row), *spare = pixels + height * row;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (uint8_t *top = pixels, *bottom = spare - row; top < bottom; top += row, bottom -= row) {
        memcpy(spare, top, row);
        memcpy(top, bottom, row);
        memcpy(bottom, spare, row);
    }
    for (uint8_t *alpha = pixels + 3; alpha < spare; alpha += 4) *alpha = UINT8_MAX;
    keel_image *image = keel_image_create((uint32_t)target->width, (uint32_t)height, pixels);
    free(pixels);
    return image;
}

bool keel_gl_target_read_depth(const keel_gl_target *target, float *out) {
    if (!epoxy_is_desktop_gl() && !epoxy_has_gl_extension("GL_NV_read_depth")) return false;
    /* A multisampled buffer cannot be read, so it goes through a plain one. */
    GLuint plain = bind_new_framebuffer();
    GLuint storage = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->drawn);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, plain);
    size_t width = (size_t)target->width, height = (size_t)target->height;
    uint32_t *depths = keel_alloc(width * height, sizeof *depths);
    glReadPixels(0, 0, target->width, target->height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, depths);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++)
            out[y * width + x] = (float)(depths[(height - 1 - y) * width + x] >> 8) / 0xffffff;
    }
    free(depths);
    glDeleteFramebuffers(1, &plain);
    glDeleteRenderbuffers(1, &storage);
    return glGetError() == GL_NO_ERROR;
}

void keel_gl_target_clear(keel_gl_target *target) {
    glDeleteFramebuffers(2, (GLuint[]){target->drawn, target->resolved});
    glDeleteRenderbuffers(3, (GLuint[]){target->color, target->depth, target->resolved_color});
    *target = (keel_gl_target){.id = target->id, .last_used = target->last_used};
}
