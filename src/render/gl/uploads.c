#include "render/gl/uploads.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/system.h"

#include <stdlib.h>

enum { TEXEL_SIZE = 4 };

static keel_gl_upload *find(const keel_gl_uploads *uploads, const void *address) {
    return keel_map_get(&uploads->by_address, &address, sizeof address);
}

static void destroy(keel_gl_upload *upload) {
    glDeleteBuffers(3, (GLuint[]){upload->vertices, upload->colors, upload->indices});
    glDeleteTextures(1, &upload->texture);
    keel_release(upload->counted);
    free(upload);
}

/* Keeps what has just been sent to the driver, unless the driver refused it. */
static keel_gl_upload *keep(keel_gl_uploads *uploads, const void *address, keel_gl_upload sent) {
    keel_gl_upload *upload = keel_copy(&sent, sizeof sent);
    upload->serial = ++uploads->made;
    keel_retain(upload->counted);
    if (glGetError() != GL_NO_ERROR) {
        destroy(upload);
        return NULL;
    }
    keel_map_put(&uploads->by_address, &address, sizeof address)->value = upload;
    return upload;
}

/* Goes through the copy target, which leaves the bound vertex array alone. */
static GLuint send_buffer(const void *items, size_t count, size_t size) {
    if (!items) return 0;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(count * size), items, GL_STATIC_DRAW);
    return buffer;
}

const keel_gl_upload *keel_gl_mesh(keel_gl_uploads *uploads, const keel_batch *batch,
                                   uint64_t frame, keel_diag *diag) {
    const keel_mesh *mesh = batch->mesh;
    keel_gl_upload *upload = find(uploads, mesh);
    if (!upload) {
        keel_gl_upload sent = {.counted = batch->model};
        sent.vertices = send_buffer(mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
        sent.colors = send_buffer(mesh->colors, mesh->vertex_count, TEXEL_SIZE);
        sent.indices = send_buffer(mesh->indices, mesh->index_count, sizeof *mesh->indices);
        upload = keep(uploads, mesh, sent);
    }
    if (!upload) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "the graphics driver has no room for a mesh of %u vertices",
                    mesh->vertex_count);
        return NULL;
    }
    upload->last_used = frame;
    return upload;
}

static uint8_t *shrink(const keel_image *image, size_t width, size_t height) {
    uint8_t *pixels = keel_alloc(width * height, TEXEL_SIZE);
    for (size_t y = 0; y < height; y++) {
        size_t row = y * image->height / height * image->width;
        for (size_t x = 0; x < width; x++) {
            memcpy(&pixels[(y * width + x) * TEXEL_SIZE],
                   &image->pixels[(row + x * image->width / width) * TEXEL_SIZE], TEXEL_SIZE);
        }
    }
    return pixels;
}

/* The top row goes first, which is where a texture coordinate of 0 looks. */
static GLuint send_image(const keel_image *image) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    uint32_t width = KEEL_MIN(image->width, (uint32_t)largest);
    uint32_t height = KEEL_MIN(image->height, (uint32_t)largest);
    bool fits = width == image->width && height == image->height;
    uint8_t *shrunk = fits ? NULL : shrink(image, width, height);

    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, fits ? image->pixels : shrunk);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(shrunk);
    return texture;
}

static GLuint make_sampler(const keel_sampler *sampler) {
    static const GLint wraps[] = {[KEEL_WRAP_REPEAT] = GL_REPEAT,
                                  [KEEL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [KEEL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    bool nearest = sampler->filter == KEEL_FILTER_NEAREST;
    GLuint name = 0;
    glGenSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    return name;
}

bool keel_gl_bind_texture(keel_gl_uploads *uploads, const keel_sampler *sampler, uint64_t frame,
                          keel_diag *diag) {
    const keel_image *image = sampler->image;
    keel_gl_upload *upload = find(uploads, image);
    if (!upload) {
        uploads->bound_texture = 0;
        upload =
            keep(uploads, image, (keel_gl_upload){.counted = image, .texture = send_image(image)});
    }
    if (!upload) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver has no room for a %ux%u texture",
                         image->width, image->height);
    }
    upload->last_used = frame;
    if (uploads->bound_texture != upload->serial) glBindTexture(GL_TEXTURE_2D, upload->texture);
    uploads->bound_texture = upload->serial;

    GLuint *name = &uploads->samplers[sampler->filter][sampler->wrap_u][sampler->wrap_v];
    if (!*name) *name = make_sampler(sampler);
    if (uploads->bound_sampler != *name) glBindSampler(0, *name);
    uploads->bound_sampler = *name;
    return true;
}

void keel_gl_uploads_sweep(keel_gl_uploads *uploads, uint64_t frame) {
    keel_map *map = &uploads->by_address;
    for (size_t i = map->count; i-- > 0;) {
        const keel_map_entry *entry = &map->entries[i];
        const keel_gl_upload *upload = entry->value;
        /* With no other owner, it can never be drawn again. */
        if (keel_is_stale(upload->last_used, frame) || keel_reference_count(upload->counted) == 1) {
            destroy(keel_map_remove(map, entry->key, entry->key_size));
        }
    }
}

void keel_gl_uploads_free(keel_gl_uploads *uploads) {
    for (size_t i = 0; i < uploads->by_address.count; i++)
        destroy(uploads->by_address.entries[i].value);
    keel_map_free(&uploads->by_address);
    glDeleteSamplers(sizeof uploads->samplers / sizeof(GLuint), (const GLuint *)uploads->samplers);
}
