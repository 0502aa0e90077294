/* The small programs that draw something other than a material. */
#ifndef KEEL_RENDER_GL_PASS_H
#define KEEL_RENDER_GL_PASS_H

#include <keel/base.h>

#include "render/gl/features.h"

#include <epoxy/gl.h>

/* `source` has both stages, told apart by VERTEX_STAGE, and sees the view, the sky and the fog.
 * The program is left in use. 0, with a message, if the driver refuses it. */
GLuint keel_gl_build_pass(const char *source, keel_gl_features features, keel_diag *diag);

#endif
