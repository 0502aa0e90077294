#include "render/gl/lighting.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/gl/bindings.h"
#include "render/gl/pass.h"

#include <stdlib.h>

static const char backdrop_source[] = {
#include "render/gl/backdrop.glsl.inc"
    0};

/* Leaves out the levels that are larger than the driver allows. Returns how many it sent. */
static uint32_t send_levels(const keel_panorama *panorama) {
    GLint most = 0, sent = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    const uint32_t *texels = panorama->texels;
    for (uint32_t level = 0; level < panorama->level_count; level++) {
        GLsizei width = (GLsizei)(panorama->width >> level), height = width / 2;
        if (width <= most) {
            glTexImage2D(GL_TEXTURE_2D, sent++, GL_RGB9_E5, width, height, 0, GL_RGB,
                         GL_UNSIGNED_INT_5_9_9_9_REV, texels);
        }
        texels += (size_t)width * (size_t)height;
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, sent - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return (uint32_t)sent;
}

static bool send_panorama(keel_gl_lighting *lighting, const keel_panorama *panorama,
                          keel_diag *diag) {
    if (lighting->panorama_hash == panorama->hash) return true;
    glDeleteTextures(1, &lighting->panorama);
    glGenTextures(1, &lighting->panorama);
    glActiveTexture(GL_TEXTURE0 + KEEL_GL_UNIT_PANORAMA);
    glBindTexture(GL_TEXTURE_2D, lighting->panorama);
    lighting->panorama_levels = send_levels(panorama);
    glActiveTexture(GL_TEXTURE0);
    lighting->panorama_hash = glGetError() == GL_NO_ERROR ? panorama->hash : 0;
    return lighting->panorama_hash ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver has no room for the sky's panorama");
}

bool keel_gl_lighting_send(keel_gl_lighting *lighting, const keel_view *view, keel_diag *diag) {
    const keel_panorama *panorama = view->sky ? view->sky->panorama : NULL;
    if (panorama && !send_panorama(lighting, panorama, diag)) return false;
    keel_gl_view_block block;
    lighting->features = keel_gl_fill_view_block(&block, view);
    block.sky_panorama.w = (float)lighting->panorama_levels - 1;
    memcpy(block.shadow_matrices, lighting->shadow_matrices, sizeof block.shadow_matrices);
    if (!lighting->view_buffer) glGenBuffers(1, &lighting->view_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, lighting->view_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    return true;
}

GLuint keel_gl_backdrop_program(keel_gl_lighting *lighting, keel_diag *diag) {
    keel_gl_features features =
        lighting->features & ~(KEEL_GL_HAS(LAMPS) | KEEL_GL_HAS(AIMED_LAMPS) |
                               KEEL_GL_HAS(SUN_SHADOWS) | KEEL_GL_HAS(LAMP_SHADOWS));
    keel_map_entry *entry = keel_map_put(&lighting->backdrops, &features, sizeof features);
    if (!entry->value) entry->value = keel_alloc(1, sizeof(GLuint));
    GLuint *program = entry->value;
    if (!*program) *program = keel_gl_build_pass(backdrop_source, features, diag);
    return *program;
}

void keel_gl_draw_backdrop(keel_gl_lighting *lighting, GLuint program) {
    if (!lighting->no_vertices) glGenVertexArrays(1, &lighting->no_vertices);
    glUseProgram(program);
    glBindVertexArray(lighting->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void keel_gl_lighting_free(keel_gl_lighting *lighting) {
    keel_gl_shadows_free(lighting);
    for (size_t i = 0; i < lighting->backdrops.count; i++) {
        glDeleteProgram(*(const GLuint *)lighting->backdrops.entries[i].value);
        free(lighting->backdrops.entries[i].value);
    }
    keel_map_free(&lighting->backdrops);
    glDeleteVertexArrays(1, &lighting->no_vertices);
    glDeleteTextures(1, &lighting->panorama);
    glDeleteBuffers(1, &lighting->view_buffer);
}
