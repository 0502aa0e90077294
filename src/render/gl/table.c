#include "render/gl/table.h"

#include "base/diag.h"
#include "base/memory.h"

static bool grow(keel_gl_table *table, size_t rows, keel_diag *diag) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (rows > (size_t)most) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "the graphics driver has no room for this many poses, morph targets or "
                         "material values");
    }
    table->rows = KEEL_MIN(KEEL_MAX(rows, table->rows + table->rows / 2), (size_t)most);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, KEEL_GL_TABLE_WIDTH, (GLsizei)table->rows, 0,
                 GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

static bool copy(keel_gl_table *table, const keel_draw_table *source, keel_diag *diag) {
    size_t whole = source->count / KEEL_GL_TABLE_WIDTH, rest = source->count % KEEL_GL_TABLE_WIDTH;
    if (whole >= table->rows && !grow(table, whole + 1, diag)) return false;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, KEEL_GL_TABLE_WIDTH, (GLsizei)whole, GL_RGBA, GL_FLOAT,
                    source->items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)whole, (GLsizei)rest, 1, GL_RGBA, GL_FLOAT,
                    source->items + whole * KEEL_GL_TABLE_WIDTH);
    table->version = source->version;
    return true;
}

bool keel_gl_table_bind(keel_gl_table *table, const keel_draw_table *source, GLuint unit,
                        keel_diag *diag) {
    if (!source->count) return true;
    if (!table->texture) glGenTextures(1, &table->texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, table->texture);
    bool bound = (table->rows && table->version == source->version) || copy(table, source, diag);
    glActiveTexture(GL_TEXTURE0);
    return bound;
}

void keel_gl_table_free(keel_gl_table *table) { glDeleteTextures(1, &table->texture); }
