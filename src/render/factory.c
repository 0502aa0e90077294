#include "render/factory.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/system.h"

/* Its buffers are plain memory, so the scene does the same work for it as for any other. */
static const keel_render_system null_system = {.name = "null"};

static const keel_render_system *const built_in[] = {&keel_gl_system, &keel_gles_system,
                                                     &null_system};

/* The index of the last with this name, or -1. */
static ptrdiff_t find_among(const keel_render_system *const *systems, size_t count,
                            const char *name) {
    while (count-- > 0) {
        if (keel_same_folded(name, systems[count]->name)) return (ptrdiff_t)count;
    }
    return -1;
}

static bool is_complete(const keel_render_system *system, size_t index, keel_diag *diag) {
    if (!system || !system->name) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "render_systems[%zu] has no name", index);
        return false;
    }
    if ((unsigned)system->window > KEEL_WINDOW_GLES) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "the render system \"%s\" has a window that is no keel_window_kind",
                         system->name);
    }
    if (!system->create_buffer == !system->map && !system->destroy_buffer == !system->map)
        return true;
    return KEEL_FAIL(diag, KEEL_NOWHERE,
                     "the render system \"%s\" needs all of create_buffer, destroy_buffer and map, "
                     "or none of them",
                     system->name);
}

static void report_unknown(const char *name, const keel_render_system *const *own, size_t own_count,
                           keel_diag *diag) {
    keel_text names = {0};
    for (size_t i = 0; i < KEEL_COUNT(built_in); i++)
        keel_text_format(&names, "%s%s", i ? ", " : "", built_in[i]->name);
    for (size_t i = 0; i < own_count; i++) {
        bool listed = find_among(built_in, KEEL_COUNT(built_in), own[i]->name) >= 0 ||
                      find_among(own, i, own[i]->name) >= 0;
        if (!listed) keel_text_format(&names, ", %s", own[i]->name);
    }
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no renderer \"%s\"; choose one of: %s",
                name, names.bytes);
    keel_text_free(&names);
}

const keel_render_system *keel_render_system_find(const char *name,
                                                  const keel_render_system *const *own,
                                                  size_t own_count, keel_diag *diag) {
    for (size_t i = 0; i < own_count; i++) {
        if (!is_complete(own ? own[i] : NULL, i, diag)) return NULL;
    }
    if (!name) name = keel_gl_system.name;
    ptrdiff_t at = find_among(own, own_count, name);
    if (own && at >= 0) return own[at];
    at = find_among(built_in, KEEL_COUNT(built_in), name);
    if (at >= 0) return built_in[at];
    report_unknown(name, own, own_count, diag);
    return NULL;
}
