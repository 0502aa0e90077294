/* A batch's instance buffer, with the vertex array that joins it to the batch's mesh. */
#ifndef KEEL_RENDER_GL_INSTANCES_H
#define KEEL_RENDER_GL_INSTANCES_H

#include "render/gl/uploads.h"

/* The render system's entries of the same names. They need only a current context. */
void *keel_gl_create_buffer(void *self, size_t capacity);
void keel_gl_destroy_buffer(void *self, void *buffer);
keel_instance *keel_gl_map(void *self, void *buffer, size_t count);
bool keel_gl_unmap(void *self, void *buffer, size_t written);

/* One GL call, unless the mesh differs from last time. */
void keel_gl_bind_instances(void *buffer, const keel_gl_upload *mesh);

#endif
