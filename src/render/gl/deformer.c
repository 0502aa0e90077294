#include "render/gl/deformer.h"

#include "base/diag.h"
#include "base/memory.h"
#include "render/gl/bindings.h"

#include <stdlib.h>

keel_gl_features keel_gl_deformer_features(const keel_mesh *mesh) {
    if (!mesh->deformer) return 0;
    return (mesh->deformer->joint_count ? KEEL_GL_HAS(SKINNED) : 0) |
           (mesh->deformer->morph_count ? KEEL_GL_HAS(MORPHED) : 0);
}

/* Each joint becomes the place of its matrix in a pose. A vertex with no weights gets the matrix
 * that comes before the joints', so that the shader need not branch. */
static keel_influence for_shader(keel_influence influence) {
    float total = 0;
    for (size_t k = 0; k < KEEL_COUNT(influence.joints); k++) {
        influence.joints[k] = 4 + influence.joints[k] * 3;
        total += influence.weights[k];
    }
    return total > 0 ? influence : (keel_influence){{1, 1, 1, 1}, {1, 0, 0, 0}};
}

static bool send_influences(keel_gl_deformer *sent, const keel_mesh *mesh, keel_diag *diag) {
    keel_influence *all = keel_alloc(mesh->vertex_count, sizeof *all);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        all[i] = for_shader(mesh->deformer->influences[i]);
    glGenBuffers(1, &sent->influences);
    glBindBuffer(GL_ARRAY_BUFFER, sent->influences);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *all), all,
                 GL_STATIC_DRAW);
    free(all);
    if (glGetError() == GL_NO_ERROR) return true;
    glDeleteBuffers(1, &sent->influences);
    sent->influences = 0;
    return KEEL_FAIL(diag, KEEL_NOWHERE,
                     "the graphics driver has no room for a skin of %u vertices",
                     mesh->vertex_count);
}

static bool bind_influences(keel_gl_deformer *sent, const keel_mesh *mesh, keel_diag *diag) {
    if (!sent->influences && !send_influences(sent, mesh, diag)) return false;
    glBindBuffer(GL_ARRAY_BUFFER, sent->influences);
    glEnableVertexAttribArray(KEEL_GL_JOINTS);
    glEnableVertexAttribArray(KEEL_GL_JOINT_WEIGHTS);
    glVertexAttribIPointer(KEEL_GL_JOINTS, 4, GL_UNSIGNED_INT, sizeof(keel_influence), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    const void *weights = (const void *)offsetof(keel_influence, weights);
    glVertexAttribPointer(KEEL_GL_JOINT_WEIGHTS, 4, GL_FLOAT, GL_FALSE, sizeof(keel_influence),
                          weights);
    return true;
}

/* The count of targets, and then for each vertex the position and normal of each target. */
static keel_vec4 *lay_out_deltas(const keel_mesh *mesh, size_t count) {
    keel_vec4 *items = keel_alloc(count, sizeof *items), *out = items;
    *out++ = (keel_vec4){(float)mesh->deformer->morph_count, 0, 0, 0};
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        for (size_t m = 0; m < mesh->deformer->morph_count; m++) {
            keel_delta delta = mesh->deformer->morphs[m].deltas[v];
            *out++ = (keel_vec4){delta.position.x, delta.position.y, delta.position.z, 0};
            *out++ = (keel_vec4){delta.normal.x, delta.normal.y, delta.normal.z, 0};
        }
    }
    return items;
}

static bool bind_deltas(keel_gl_deformer *sent, const keel_mesh *mesh, keel_diag *diag) {
    size_t count = 1 + (size_t)mesh->vertex_count * mesh->deformer->morph_count * 2;
    keel_vec4 *items = sent->deltas.version ? NULL : lay_out_deltas(mesh, count);
    bool bound = keel_gl_table_bind(&sent->deltas, &(keel_draw_table){items, count, 1},
                                    KEEL_GL_UNIT_MORPHS, diag);
    free(items);
    return bound;
}

bool keel_gl_bind_deformer(keel_gl_deformer *sent, const keel_mesh *mesh, keel_diag *diag) {
    return (!mesh->deformer->joint_count || bind_influences(sent, mesh, diag)) &&
           (!mesh->deformer->morph_count || bind_deltas(sent, mesh, diag));
}

void keel_gl_deformer_free(keel_gl_deformer *sent) {
    glDeleteBuffers(1, &sent->influences);
    keel_gl_table_free(&sent->deltas);
}
