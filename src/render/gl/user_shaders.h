/* The programs that have a user's GLSL spliced into them. One that does not compile is reported,
 * and the last version of its file that did is drawn with. */
#ifndef KEEL_RENDER_GL_USER_SHADERS_H
#define KEEL_RENDER_GL_USER_SHADERS_H

#include "render/gl/programs.h"

/* It may replace programs that it gave before. NULL only if the engine's own GLSL is refused. */
keel_gl_program *keel_gl_user_program(keel_gl_programs *programs, const keel_shader *shader,
                                      keel_gl_features features, keel_diag *diag);

void keel_gl_user_shaders_free(keel_gl_programs *programs);

#endif
