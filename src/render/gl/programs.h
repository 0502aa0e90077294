/* One shader, compiled on first use for each set of features, so that a draw pays only for its own.
 */
#ifndef KEEL_RENDER_GL_PROGRAMS_H
#define KEEL_RENDER_GL_PROGRAMS_H

#include "scene/draw_list.h"

#include <epoxy/gl.h>

enum {
    KEEL_GL_PBR = 1 << 0,
    KEEL_GL_PER_VERTEX = 1 << 1,
    KEEL_GL_TEXTURED = 1 << 2,
    KEEL_GL_VERTEX_COLORS = 1 << 3,
    KEEL_GL_MASKED = 1 << 4,
    KEEL_GL_DOUBLE_SIDED = 1 << 5,
    KEEL_GL_SUN = 1 << 6,
    KEEL_GL_LAMPS = 1 << 7,
    KEEL_GL_VARIANTS = 1 << 8
};

typedef struct keel_gl_program {
    GLuint name;
    GLint cutoff_location;
    float cutoff; /* What that uniform holds. */
} keel_gl_program;

/* Start from {0}. */
typedef struct keel_gl_programs {
    keel_gl_program variants[KEEL_GL_VARIANTS];
    const keel_gl_program *in_use;
} keel_gl_programs;

/* Selects the program for `batch`. `lighting` is the view's KEEL_GL_SUN and KEEL_GL_LAMPS. */
bool keel_gl_use_program(keel_gl_programs *programs, const keel_batch *batch, unsigned lighting,
                         keel_diag *diag);

void keel_gl_programs_free(keel_gl_programs *programs);

#endif
