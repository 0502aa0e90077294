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
    glDeleteBuffers(2, (GLuint[]){upload->second_uvs, upload->tangents});
    glDeleteTextures(2, upload->textures);
    keel_gl_deformer_free(&upload->deformer);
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

keel_gl_upload *keel_gl_mesh(keel_gl_uploads *uploads, const keel_batch *batch, uint64_t frame,
                             keel_diag *diag) {
    const keel_mesh *mesh = batch->mesh;
    keel_gl_upload *upload = find(uploads, mesh);
    if (!upload) {
        keel_gl_upload sent = {.counted = batch->model};
        sent.vertices = send_buffer(mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
        sent.colors = send_buffer(mesh->colors, mesh->vertex_count, TEXEL_SIZE);
        sent.second_uvs = send_buffer(mesh->second_uvs, mesh->vertex_count, sizeof(keel_vec2));
        sent.tangents = send_buffer(mesh->tangents, mesh->vertex_count, sizeof(keel_vec4));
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
static GLuint send_image(const keel_image *image, bool srgb) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    uint32_t width = KEEL_MIN(image->width, (uint32_t)largest);
    uint32_t height = KEEL_MIN(image->height, (uint32_t)largest);
    bool fits = width == image->width && height == image->height;
    uint8_t *shrunk = fits ? NULL : shrink(image, width, height);

    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, (GLsizei)width,
                 (GLsizei)height, 0, GL_RGBA, GL_UNSIGNED_BYTE, fits ? image->pixels : shrunk);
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

/* Makes the texture if need be, and binds it to the active unit. */
static bool bind_image(keel_gl_upload *upload, const keel_image *image, bool srgb) {
    GLuint *name = &upload->textures[srgb];
    if (*name) {
        glBindTexture(GL_TEXTURE_2D, *name);
        return true;
    }
    *name = send_image(image, srgb);
    if (glGetError() == GL_NO_ERROR) return true;
    glDeleteTextures(1, name);
    *name = 0;
    return false;
}

static bool bind_unit(keel_gl_uploads *uploads, GLuint unit, const keel_texture *texture,
                      uint64_t frame, keel_diag *diag) {
    const keel_sampler *sampler = &texture->sampler;
    const keel_image *image = sampler->image;
    if (!image) return true;
    keel_gl_upload *upload = find(uploads, image);
    if (!upload) upload = keep(uploads, image, (keel_gl_upload){.counted = image});
    uint64_t wanted = upload ? upload->serial * 2 + texture->srgb : 0;
    if (upload && uploads->bound[unit].image != wanted) {
        glActiveTexture(GL_TEXTURE0 + unit);
        uploads->bound[unit].image = bind_image(upload, image, texture->srgb) ? wanted : 0;
        glActiveTexture(GL_TEXTURE0);
    }
    if (!upload || !uploads->bound[unit].image) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver has no room for a %ux%u texture",
                         image->width, image->height);
    }
    upload->last_used = frame;

    GLuint *name = &uploads->samplers[sampler->filter][sampler->wrap_u][sampler->wrap_v];
    if (!*name) *name = make_sampler(sampler);
    if (uploads->bound[unit].sampler != *name) glBindSampler(unit, *name);
    uploads->bound[unit].sampler = *name;
    return true;
}

bool keel_gl_bind_texture(keel_gl_uploads *uploads, const keel_sampler *sampler, uint64_t frame,
                          keel_diag *diag) {
    return bind_unit(uploads, 0, &(keel_texture){*sampler, .srgb = true}, frame, diag);
}

bool keel_gl_bind_maps(keel_gl_uploads *uploads, const keel_batch *batch, uint64_t frame,
                       keel_diag *diag) {
    if (!batch->detail) return keel_gl_bind_texture(uploads, &batch->surface.texture, frame, diag);
    for (GLuint unit = 0; unit < KEEL_COUNT(batch->detail->textures); unit++) {
        if (!bind_unit(uploads, unit, &batch->detail->textures[unit], frame, diag)) return false;
    }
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
