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
    const keel_shader *shader; /* Or NULL. */
    GLuint name;
    GLint cutoff_location;
    float cutoff; /* What that uniform holds. */
} keel_gl_program;

typedef struct keel_gl_user_shader keel_gl_user_shader;

/* Start from {0}. */
typedef struct keel_gl_programs {
    keel_map variants;                     /* By their features. */
    keel_map user_shaders, latest_shaders; /* By a keel_shader's address, and by its path. */
    keel_gl_program *in_use;
} keel_gl_programs;

/* Selects the program for `batch`. `lighting` is the view's features. */
bool keel_gl_use_program(keel_gl_programs *programs, const keel_batch *batch,
                         keel_gl_features lighting, keel_diag *diag);

void keel_gl_programs_free(keel_gl_programs *programs);

enum { KEEL_GL_LOG_SIZE = 4096 };

/* GLSL that follows the engine's own in each stage. */
typedef struct keel_gl_splice {
    const char *vertex, *fragment;
} keel_gl_splice;

/* Leaves it in use; or fails, with what the driver said in `log`. */
bool keel_gl_build_program(keel_gl_program *program, keel_gl_features features,
                           keel_gl_splice splice, char log[KEEL_GL_LOG_SIZE]);

/* Frees a map of programs. */
void keel_gl_free_variants(keel_map *variants);

#endif
