/* The driver's copies of meshes and images, made on first use. */
#ifndef KEEL_RENDER_GL_UPLOADS_H
#define KEEL_RENDER_GL_UPLOADS_H

#include "base/map.h"
#include <keel/draw.h>

#include <epoxy/gl.h>

typedef struct keel_gl_upload {
    const void *counted; /* The model or image, held so that nothing else can take its address. */
    uint64_t serial;     /* Unlike an address or a GL name, never used twice. */
    uint64_t last_used;
    GLuint vertices, colors, indices; /* For a mesh. */
    GLuint texture;                   /* For an image. */
} keel_gl_upload;

/* Start from {0}. */
typedef struct keel_gl_uploads {
    keel_map by_address;
    uint64_t made;
    GLuint samplers[KEEL_FILTER_NEAREST + 1][KEEL_WRAP_MIRROR + 1][KEEL_WRAP_MIRROR + 1];
    uint64_t bound_texture; /* A serial. */
    GLuint bound_sampler;
} keel_gl_uploads;

/* These two fail, with a message, if the driver is out of memory. */
const keel_gl_upload *keel_gl_mesh(keel_gl_uploads *uploads, const keel_batch *batch,
                                   uint64_t frame, keel_diag *diag);
bool keel_gl_bind_texture(keel_gl_uploads *uploads, const keel_sampler *sampler, uint64_t frame,
                          keel_diag *diag);

void keel_gl_uploads_sweep(keel_gl_uploads *uploads, uint64_t frame);
void keel_gl_uploads_free(keel_gl_uploads *uploads);

#endif
