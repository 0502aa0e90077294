/* The driver's copies of meshes and images, made on first use. */
#ifndef KEEL_RENDER_GL_UPLOADS_H
#define KEEL_RENDER_GL_UPLOADS_H

#include "base/map.h"
#include "render/gl/deformer.h"
#include <keel/draw.h>

#include <epoxy/gl.h>

typedef struct keel_gl_upload {
    const void *counted; /* The model or image, held so that nothing else can take its address. */
    uint64_t serial;     /* Unlike an address or a GL name, never used twice. */
    uint64_t last_used;
    GLuint vertices, colors, second_uvs, tangents, indices; /* For a mesh. */
    GLuint textures[2]; /* For an image: as numbers and as sRGB, each once it is wanted. */
    keel_gl_deformer deformer;
} keel_gl_upload;

/* Start from {0}. */
typedef struct keel_gl_uploads {
    keel_map by_address;
    uint64_t made;
    GLuint samplers[KEEL_FILTER_NEAREST + 1][KEEL_WRAP_MIRROR + 1][KEEL_WRAP_MIRROR + 1];
    struct {
        uint64_t image; /* Its serial, doubled, plus one if it is sRGB. */
        GLuint sampler;
    } bound[KEEL_SLOT_COUNT + KEEL_MAX_SHADER_TEXTURES];
} keel_gl_uploads;

/* These fail, with a message, if the driver is out of memory. */
keel_gl_upload *keel_gl_mesh(keel_gl_uploads *uploads, const keel_batch *batch, uint64_t frame,
                             keel_diag *diag);
bool keel_gl_bind_texture(keel_gl_uploads *uploads, const keel_sampler *sampler, uint64_t frame,
                          keel_diag *diag);
bool keel_gl_bind_maps(keel_gl_uploads *uploads, const keel_batch *batch, uint64_t frame,
                       keel_diag *diag);

void keel_gl_uploads_sweep(keel_gl_uploads *uploads, uint64_t frame);
void keel_gl_uploads_free(keel_gl_uploads *uploads);

#endif
