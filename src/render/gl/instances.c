#include "render/gl/instances.h"

#include "base/memory.h"
#include "render/gl/bindings.h"

#include <stdlib.h>

typedef struct {
    GLuint buffer, vertex_array;
    uint64_t mesh; /* The serial of the one that the vertex array reads. */
} instances;

/* Integers are read as fractions of their range. */
static void point_at(GLuint input, GLint count, GLenum type, GLsizei stride, size_t offset) {
    glEnableVertexAttribArray(input);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    glVertexAttribPointer(input, count, type, type != GL_FLOAT, stride, (const void *)offset);
}

void *keel_gl_create_buffer(void *self, size_t capacity) {
    (void)self;
    instances *made = keel_alloc(1, sizeof *made);
    glGenBuffers(1, &made->buffer);
    glGenVertexArrays(1, &made->vertex_array);
    glBindVertexArray(made->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, made->buffer);
    GLsizei stride = sizeof(keel_instance);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)capacity * stride, NULL, GL_DYNAMIC_DRAW);
    point_at(KEEL_GL_ROW_X, 4, GL_FLOAT, stride, offsetof(keel_instance, world.rows[0]));
    point_at(KEEL_GL_ROW_Y, 4, GL_FLOAT, stride, offsetof(keel_instance, world.rows[1]));
    point_at(KEEL_GL_ROW_Z, 4, GL_FLOAT, stride, offsetof(keel_instance, world.rows[2]));
    point_at(KEEL_GL_TINT, 4, GL_UNSIGNED_BYTE, stride, offsetof(keel_instance, tint.color));
    point_at(KEEL_GL_ROUGHNESS_METALLIC, 2, GL_UNSIGNED_SHORT, stride,
             offsetof(keel_instance, tint.roughness));
    glEnableVertexAttribArray(KEEL_GL_TABLE_PLACES);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): as in point_at. */
    const void *places = (const void *)offsetof(keel_instance, tint.values);
    glVertexAttribIPointer(KEEL_GL_TABLE_PLACES, 2, GL_UNSIGNED_INT, stride, places);
    for (GLuint input = KEEL_GL_ROW_X; input <= KEEL_GL_TABLE_PLACES; input++)
        glVertexAttribDivisor(input, 1);
    return made;
}

void keel_gl_destroy_buffer(void *self, void *buffer) {
    (void)self;
    instances *ended = buffer;
    glDeleteVertexArrays(1, &ended->vertex_array);
    glDeleteBuffers(1, &ended->buffer);
    free(ended);
}

/* Invalidating lets the driver hand out fresh memory, and not wait for the last frame's draw. */
keel_instance *keel_gl_map(void *self, void *buffer, size_t count) {
    (void)self;
    glBindBuffer(GL_ARRAY_BUFFER, ((instances *)buffer)->buffer);
    return glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(count * sizeof(keel_instance)),
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT |
                                GL_MAP_FLUSH_EXPLICIT_BIT);
}

bool keel_gl_unmap(void *self, void *buffer, size_t written) {
    (void)self, (void)buffer;
    if (written)
        glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(written * sizeof(keel_instance)));
    return glUnmapBuffer(GL_ARRAY_BUFFER);
}

static void point_at_optional(GLuint input, GLuint buffer, GLint count, GLenum type) {
    if (buffer) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        point_at(input, count, type, 0, 0);
    } else {
        glDisableVertexAttribArray(input);
    }
}

void keel_gl_bind_instances(void *buffer, const keel_gl_upload *mesh) {
    instances *bound = buffer;
    glBindVertexArray(bound->vertex_array);
    if (bound->mesh == mesh->serial) return;
    bound->mesh = mesh->serial;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    point_at(KEEL_GL_POSITION, 3, GL_FLOAT, sizeof(keel_vertex), offsetof(keel_vertex, position));
    point_at(KEEL_GL_NORMAL, 3, GL_FLOAT, sizeof(keel_vertex), offsetof(keel_vertex, normal));
    point_at(KEEL_GL_UV, 2, GL_FLOAT, sizeof(keel_vertex), offsetof(keel_vertex, uv));
    point_at_optional(KEEL_GL_VERTEX_COLOR, mesh->colors, 4, GL_UNSIGNED_BYTE);
    point_at_optional(KEEL_GL_SECOND_UV, mesh->second_uvs, 2, GL_FLOAT);
    point_at_optional(KEEL_GL_TANGENT, mesh->tangents, 4, GL_FLOAT);
}
