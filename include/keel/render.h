/* Render systems: what turns a draw list into pixels. A program adds its own through
 * keel_app_desc.render_systems. See docs/rendering.md. */
#ifndef KEEL_RENDER_H
#define KEEL_RENDER_H

#include <keel/draw.h>
#include <keel/platform.h>

typedef struct keel_renderer_desc {
    keel_window *window; /* Outlives the renderer. NULL draws headless. */
    uint32_t samples;    /* Per pixel; 0 selects 1. Cut to what the driver has. */
    void *user;          /* The system's `user`. */
} keel_renderer_desc;

/* Keel walks the draw list, decides which buffers are out of date and keeps the statistics, so all
 * systems agree on those. A frame is
 *
 *     enter, begin_frame,
 *     {begin_view, {[map, unmap], draw}..., draw_strokes, end_view}...,
 *     end_frame
 *
 * on the app's thread. The list is valid until end_frame; keel_retain a model or image to keep what
 * was made from it. A call that returns false says why in `diag`, and ends the frame there.
 *
 * Keel owns what it passes in, and ends each system and buffer that it made.
 *
 * Only `name` is required. `self` is what `create` returned, or else `user`. */
typedef struct keel_render_system {
    const char *name;        /* Matched whatever the case. */
    keel_window_kind window; /* What it shows target 0 in, unless the app is headless. */
    void *user;

    /* NULL, with a message, on failure. A change to `window.samples` makes the system anew. */
    void *(*create)(const keel_renderer_desc *desc, keel_diag *diag);
    void (*destroy)(void *self);

    /* Comes before each run of the other calls, for a driver that has a current context. */
    bool (*enter)(void *self, keel_diag *diag);

    /* Buffers of instances: give these three, or none to have a buffer be an array of
     * keel_instance. `map` gives room for `count` instances, on a 64-byte line, or NULL; the old
     * contents are not wanted. A buffer is mapped at most once a frame, and may be mapped or
     * destroyed while an earlier frame that reads it is still queued. */
    void *(*create_buffer)(void *self, size_t capacity);
    void (*destroy_buffer)(void *self, void *buffer);
    keel_instance *(*map)(void *self, void *buffer, size_t count);
    bool (*unmap)(void *self, void *buffer, size_t written); /* False if the writing was lost. */

    /* Frames count from 1. `draw` is given the first `count` instances of `buffer`, never 0. */
    bool (*begin_frame)(void *self, const keel_draw_list *list, keel_diag *diag);
    bool (*begin_view)(void *self, const keel_view *view, uint64_t frame, keel_diag *diag);
    bool (*draw)(void *self, const keel_batch *batch, void *buffer, size_t count, keel_diag *diag);
    bool (*draw_strokes)(void *self, const keel_view *view, keel_diag *diag); /* If it has any. */
    void (*end_view)(void *self);
    void (*end_frame)(void *self);

    /* Comes now and then between frames: the time to free what has long gone unused. */
    void (*sweep)(void *self, uint64_t frame);

    /* Waits until everything asked for has been drawn. */
    void (*finish)(void *self);

    /* The last frame of a target, opaque, for the caller to release. NULL if there is none. */
    keel_image *(*read)(void *self, uint32_t target);

    /* The same frame's depth buffer, the top row first: from 0 at the near plane to 1 at the far.
     */
    bool (*read_depth)(void *self, uint32_t target, float *out);
} keel_render_system;

#endif
