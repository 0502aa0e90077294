/* A list of vectors as a float texture, which `table_item` in common.glsl reads. */
#ifndef KEEL_RENDER_GL_TABLE_H
#define KEEL_RENDER_GL_TABLE_H

#include <keel/draw.h>

#include <epoxy/gl.h>

enum { KEEL_GL_TABLE_WIDTH = 2048 };

/* Start from {0}. */
typedef struct keel_gl_table {
    GLuint texture;
    size_t rows;
    uint64_t version;
} keel_gl_table;

/* Binds it to `unit`, copying `source` if that has changed. An empty one costs no GL call. */
bool keel_gl_table_bind(keel_gl_table *table, const keel_draw_table *source, GLuint unit,
                        keel_diag *diag);
void keel_gl_table_free(keel_gl_table *table);

#endif
