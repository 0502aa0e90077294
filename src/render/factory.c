#include "render/factory.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/system.h"

/* Its buffers are plain memory, so the scene does the same work for it as for any other. */
static const keel_render_system null_system = {.name = "null"};

static const keel_render_system *const built_in[] = {&keel_gl_system, &keel_gles_system,
                                                     &null_system};

static const keel_render_system *find_among(const keel_render_system *const *systems, size_t count,
                                            const char *name) {
    while (count-- > 0) {
        if (keel_same_folded(name, systems[count]->name)) return systems[count];
    }
    return NULL;
}

static bool is_complete(const keel_render_system *system, size_t index, keel_diag *diag) {
    if (!system || !system->name)
        return KEEL_FAIL(diag, KEEL_NOWHERE, "render_systems[%zu] has no name", index);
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
        bool listed = find_among(built_in, KEEL_COUNT(built_in), own[i]->name) ||
                      find_among(own, i, own[i]->name);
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
    const keel_render_system *system = find_among(own, own_count, name);
    if (!system) system = find_among(built_in, KEEL_COUNT(built_in), name);
    if (!system) report_unknown(name, own, own_count, diag);
    return system;
}
