/* The driver's copy of what skins and morphs a mesh. */
#ifndef KEEL_RENDER_GL_DEFORMER_H
#define KEEL_RENDER_GL_DEFORMER_H

#include "render/gl/features.h"
#include "render/gl/table.h"

/* Start from {0}. */
typedef struct keel_gl_deformer {
    GLuint influences;
    keel_gl_table deltas;
} keel_gl_deformer;

keel_gl_features keel_gl_deformer_features(const keel_mesh *mesh);

/* For a mesh that has a deformer, with its vertex array bound. It is sent on first use, which
 * fails, with a message, if the driver has no room. */
bool keel_gl_bind_deformer(keel_gl_deformer *sent, const keel_mesh *mesh, keel_diag *diag);
void keel_gl_deformer_free(keel_gl_deformer *sent);

#endif
