/* What a request asks to look at, and from where. */
#ifndef KEEL_EDITOR_VIEW_VIEWPOINT_H
#define KEEL_EDITOR_VIEW_VIEWPOINT_H

#include "editor/route.h"
#include "editor/view/preview.h"

struct keel_editor_view {
    keel_renderer *renderer; /* Made for the first picture. */
    keel_preview preview;
};

typedef struct keel_viewpoint {
    keel_world *world;
    const keel_preview *preview; /* NULL for the running game. */
    keel_size size;
    bool is_free; /* If not, the world's own camera draws, and `camera` is unset. */
    keel_free_camera camera;
    keel_node node; /* The one that is selected in the game, or {0}. */
} keel_viewpoint;

/* False, with a message, if an argument is wrong or the exhibit cannot be shown. */
bool keel_viewpoint_read(keel_exchange *exchange, keel_viewpoint *viewpoint);

/* Reads an array of `count` numbers that are small enough to compute with. */
bool keel_in_floats(keel_exchange *exchange, const json_t *holder, const char *key, size_t count,
                    float *numbers);

#endif
