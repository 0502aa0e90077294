/* Draws a world for the page. It has a renderer of its own, so that a window's keeps its shadow
 * maps and its pace. */
#ifndef KEEL_EDITOR_VIEW_SHOT_H
#define KEEL_EDITOR_VIEW_SHOT_H

#include "render/renderer.h"
#include "scene/world.h"

typedef struct keel_shot_desc {
    keel_size size;
    const keel_free_camera *camera; /* NULL is the world's own. */
    bool hides_widgets;
    /* Versions in a draw list mean something only within one world, and worlds take turns here.
     * So this must differ for each. */
    uint64_t salt;
} keel_shot_desc;

/* Lasts until the world next changes. */
typedef struct keel_shot {
    keel_draw_list list;
    const keel_view *view; /* The picture's. */
    uint64_t hash;         /* Equal for shots that look the same. */
    keel_arena arena;
} keel_shot;

keel_shot keel_shot_compose(keel_world *world, const keel_shot_desc *desc);
void keel_shot_free(keel_shot *shot);

/* For the caller to release; NULL, with a message, on failure. `stats` may be NULL. */
keel_image *keel_shot_take(const keel_shot *shot, keel_renderer *renderer, keel_render_stats *stats,
                           keel_diag *diag);

#endif
