/* One shader, compiled on first use for each set of features, so that a draw pays only for its own.
 */
#ifndef KEEL_RENDER_GL_PROGRAMS_H
#define KEEL_RENDER_GL_PROGRAMS_H

#include <keel/draw.h>

#include "base/map.h"
#include "render/gl/features.h"

#include <epoxy/gl.h>

typedef struct keel_gl_program {
    keel_gl_features features;
    GLuint name;
    GLint cutoff_location;
    float cutoff; /* What that uniform holds. */
} keel_gl_program;

/* Start from {0}. */
typedef struct keel_gl_programs {
    keel_map variants; /* By their features. */
    keel_gl_program *in_use;
} keel_gl_programs;

/* Selects the program for `batch`. `lighting` is the view's features. */
bool keel_gl_use_program(keel_gl_programs *programs, const keel_batch *batch,
                         keel_gl_features lighting, keel_diag *diag);

void keel_gl_programs_free(keel_gl_programs *programs);

#endif
