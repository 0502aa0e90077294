/* Draws a draw list with one of the render systems. A renderer belongs to one thread. */
#ifndef KEEL_RENDER_RENDERER_H
#define KEEL_RENDER_RENDERER_H

#include "platform/window.h"
#include "render/factory.h"

typedef struct keel_renderer keel_renderer;

typedef struct keel_render_stats {
    uint64_t draw_calls, triangles, instances;                 /* Without those of shadow maps. */
    uint64_t shadow_maps, shadow_draw_calls, shadow_triangles; /* Of the maps that were drawn. */
} keel_render_stats;

/* `system` must outlive it. Returns NULL with a message on failure. */
keel_renderer *keel_renderer_create(const keel_render_system *system, keel_renderer_desc desc,
                                    keel_diag *diag);
void keel_renderer_destroy(keel_renderer *renderer); /* Accepts NULL. */

/* Draws the views in order, each at its own size, and shows target 0 in the window if there is
 * one. `stats` may be NULL. Fails if a view is too large for the driver. */
bool keel_renderer_draw(keel_renderer *renderer, const keel_draw_list *list,
                        keel_render_stats *stats, keel_diag *diag);

/* Waits until everything asked for has been drawn. */
void keel_renderer_finish(keel_renderer *renderer);

/* The last frame of `target` (0 is the picture), opaque, for the caller to release. Returns NULL
 * with a message if there is none, as with "null". */
keel_image *keel_renderer_read(keel_renderer *renderer, uint32_t target, keel_diag *diag);

/* The same for its depth buffer, as keel_render_system.read_depth. */
bool keel_renderer_read_depth(keel_renderer *renderer, uint32_t target, float *out,
                              keel_diag *diag);

#endif
