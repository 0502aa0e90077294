/* The render systems that Keel comes with, and what they share. */
#ifndef KEEL_RENDER_SYSTEM_H
#define KEEL_RENDER_SYSTEM_H

#include "render/renderer.h"

/* Every so many frames, whatever has gone unused for KEEL_KEPT_FRAMES is freed. */
enum { KEEL_SWEEP_FRAMES = 60, KEEL_KEPT_FRAMES = 600 };

static inline bool keel_is_stale(uint64_t last_used, uint64_t frame) {
    return frame - last_used >= KEEL_KEPT_FRAMES;
}

extern const keel_render_system keel_gl_system, keel_gles_system;

#endif
