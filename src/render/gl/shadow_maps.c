#include "base/diag.h"
#include "base/memory.h"
#include "render/gl/bindings.h"
#include "render/gl/lighting.h"

#include <string.h>

static GLsizei allowed(uint32_t side) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    return (GLsizei)KEEL_MIN(side, (uint32_t)most);
}

static bool fit(keel_gl_shadow_maps *maps, keel_gl_shadow_maps wanted, GLuint unit,
                keel_diag *diag) {
    if (maps->side == wanted.side && maps->layers == wanted.layers) return true;
    glDeleteTextures(1, &maps->texture);
    *maps = wanted;
    if (!maps->layers) return true;
    glGenTextures(1, &maps->texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, allowed(maps->side),
                 allowed(maps->side), (GLsizei)maps->layers, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    if (glGetError() == GL_NO_ERROR) return true;
    maps->layers = 0;
    return KEEL_FAIL(diag, KEEL_NOWHERE,
                     "the graphics driver has no room for %u shadow maps of %u by %u; lower the "
                     "scene's shadow_resolution",
                     wanted.layers, wanted.side, wanted.side);
}

static uint32_t layer_of(uint32_t map) { return map < KEEL_CASCADES ? map : map - KEEL_CASCADES; }

bool keel_gl_shadows_prepare(keel_gl_lighting *lighting, const keel_draw_list *list,
                             keel_diag *diag) {
    keel_gl_shadow_maps sun = {0}, lamps = {0};
    for (const keel_view *view = list->views; view != list->views + list->view_count; view++) {
        if (!keel_is_shadow_view(view)) continue;
        uint32_t map = view->target - KEEL_SHADOW_TARGET;
        keel_gl_shadow_maps *wanted = map < KEEL_CASCADES ? &sun : &lamps;
        wanted->side = view->width;
        wanted->layers = KEEL_MAX(wanted->layers, layer_of(map) + 1);
        memcpy(lighting->shadow_matrices[map], view->view_projection, sizeof view->view_projection);
    }
    return fit(&lighting->sun_maps, sun, KEEL_GL_UNIT_SUN_SHADOWS, diag) &&
           fit(&lighting->lamp_maps, lamps, KEEL_GL_UNIT_LAMP_SHADOWS, diag);
}

void keel_gl_shadow_begin(keel_gl_lighting *lighting, const keel_view *view) {
    uint32_t map = view->target - KEEL_SHADOW_TARGET;
    const keel_gl_shadow_maps *maps =
        map < KEEL_CASCADES ? &lighting->sun_maps : &lighting->lamp_maps;
    if (!lighting->shadow_framebuffer) glGenFramebuffers(1, &lighting->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, lighting->shadow_framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0,
                              (GLint)layer_of(map));
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    glViewport(0, 0, allowed(maps->side), allowed(maps->side));
    glClear(GL_DEPTH_BUFFER_BIT);
    /* With the lift in shadows.glsl, this covers the reach of the filter on any slope. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
}

void keel_gl_shadow_end(void) { glDisable(GL_POLYGON_OFFSET_FILL); }

void keel_gl_shadows_free(keel_gl_lighting *lighting) {
    glDeleteTextures(2, (GLuint[]){lighting->sun_maps.texture, lighting->lamp_maps.texture});
    glDeleteFramebuffers(1, &lighting->shadow_framebuffer);
}
