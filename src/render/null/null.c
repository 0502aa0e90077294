/* The render system that needs no driver. Its buffers are plain memory, so the scene does the same
 * work for it as for any other. */
#include "base/memory.h"
#include "render/system.h"

#include <stdlib.h>

static void *create_buffer(void *self, size_t capacity) {
    (void)self;
    return keel_alloc_aligned(capacity * sizeof(keel_instance));
}

static void destroy_buffer(void *self, void *buffer) {
    (void)self;
    free(buffer);
}

static keel_instance *map(void *self, void *buffer, size_t count) {
    (void)self, (void)count;
    return buffer;
}

const keel_render_system keel_null_system = {
    .name = "null",
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_buffer,
    .map = map,
};
