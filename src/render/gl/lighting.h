/* What a view's light needs of the driver: shadow maps, the panorama, the backdrop, and the uniform
 * block that describes them. */
#ifndef KEEL_RENDER_GL_LIGHTING_H
#define KEEL_RENDER_GL_LIGHTING_H

#include "base/map.h"
#include "render/gl/view_block.h"

#include <epoxy/gl.h>

/* The layers of one depth texture. */
typedef struct keel_gl_shadow_maps {
    GLuint texture;
    uint32_t side, layers; /* As asked for; the texture's side may be cut to the driver's limit. */
} keel_gl_shadow_maps;

/* Start from {0}. */
typedef struct keel_gl_lighting {
    keel_gl_features features; /* Of the view being drawn. */
    GLuint view_buffer;

    keel_gl_shadow_maps sun_maps, lamp_maps;
    float shadow_matrices[KEEL_SHADOW_MAPS][4][4];
    GLuint shadow_framebuffer;

    GLuint panorama;
    uint64_t panorama_hash;
    uint32_t panorama_levels;

    keel_map backdrops; /* From features to a GLuint, the program. */
    GLuint no_vertices;
} keel_gl_lighting;

/* Makes room for the list's shadow maps. They keep their contents while it has the same ones. */
bool keel_gl_shadows_prepare(keel_gl_lighting *lighting, const keel_draw_list *list,
                             keel_diag *diag);

/* Between these, draws go to the view's shadow map. Depth must be writable. */
void keel_gl_shadow_begin(keel_gl_lighting *lighting, const keel_view *view);
void keel_gl_shadow_end(void);
void keel_gl_shadows_free(keel_gl_lighting *lighting);

/* Sends what the shaders know of the view, and sets `features`. */
bool keel_gl_lighting_send(keel_gl_lighting *lighting, const keel_view *view, keel_diag *diag);

/* The program for the sky of the view that was sent; or 0, with a message. It may be left in use.
 */
GLuint keel_gl_backdrop_program(keel_gl_lighting *lighting, keel_diag *diag);

/* Paints the sky where nothing has been drawn. It changes the program and the vertex array. */
void keel_gl_draw_backdrop(keel_gl_lighting *lighting, GLuint program);

void keel_gl_lighting_free(keel_gl_lighting *lighting);

#endif
