/* What a render system provides. renderer.c walks the draw list, decides which buffers are out of
 * date and keeps the statistics, so all systems agree on those. */
#ifndef KEEL_RENDER_SYSTEM_H
#define KEEL_RENDER_SYSTEM_H

#include "render/renderer.h"

/* Every so many frames, whatever has gone unused for KEEL_KEPT_FRAMES is freed. */
enum { KEEL_SWEEP_FRAMES = 60, KEEL_KEPT_FRAMES = 600 };

static inline bool keel_is_stale(uint64_t last_used, uint64_t frame) {
    return frame - last_used >= KEEL_KEPT_FRAMES;
}

/* `self` is what `create` returned, and `buffer` what `create_buffer` did. Entries marked optional
 * may be NULL. */
typedef struct keel_render_system {
    const char *name;

    void *(*create)(const keel_renderer_desc *desc, keel_diag *diag); /* Optional, with destroy. */
    void (*destroy)(void *self);

    /* Optional. Comes before every other call, each time the renderer is entered. */
    bool (*enter)(void *self, keel_diag *diag);

    void *(*create_buffer)(void *self, size_t capacity);
    void (*destroy_buffer)(void *self, void *buffer);

    /* Gives room for `count` instances, on a cache line, or NULL. The old contents are lost. */
    keel_instance *(*map)(void *self, void *buffer, size_t count);

    /* Optional. Returns false if what was written did not survive. */
    bool (*unmap)(void *self, void *buffer, size_t written);

    /* Optional from here on. Frames count from 1. */
    bool (*begin_frame)(void *self, const keel_draw_list *list, keel_diag *diag);
    bool (*begin_view)(void *self, const keel_view *view, uint64_t frame, keel_diag *diag);
    bool (*draw)(void *self, const keel_batch *batch, void *buffer, size_t count, keel_diag *diag);
    bool (*draw_strokes)(void *self, const keel_view *view, keel_diag *diag); /* If it has any. */
    void (*end_view)(void *self);
    void (*end_frame)(void *self);
    void (*sweep)(void *self, uint64_t frame);
    void (*finish)(void *self);
    keel_image *(*read)(void *self, uint32_t target); /* NULL if nothing was drawn there. */
} keel_render_system;

extern const keel_render_system keel_gl_system, keel_null_system;

#endif
