#include "render/renderer.h"

#include "base/array.h"
#include "base/diag.h"
#include "base/map.h"
#include "render/system.h"

/* A batch's instances, kept from frame to frame. */
typedef struct {
    void *buffer;
    size_t capacity, count;
    uint64_t version; /* 0 while the contents are not to be trusted. */
    uint64_t last_used;
} retained;

typedef struct {
    uint32_t target;
    KEEL_ARRAY(retained) buffers;  /* By keel_batch.buffer. */
    uint64_t contents, last_frame; /* Of a shadow map: a hash of what it holds, and when. */
} shelf;

struct keel_renderer {
    const keel_render_system *system;
    void *self;
    KEEL_ARRAY(shelf) shelves;
    uint64_t frame;
};

keel_renderer *keel_renderer_create(const keel_render_system *system, keel_renderer_desc desc,
                                    keel_diag *diag) {
    desc.user = system->user;
    void *self = system->create ? system->create(&desc, diag) : system->user;
    if (system->create && !self) return NULL;
    keel_renderer *renderer = keel_alloc(1, sizeof *renderer);
    *renderer = (keel_renderer){.system = system, .self = self};
    return renderer;
}

static bool enter(keel_renderer *renderer, keel_diag *diag) {
    return !renderer->system->enter || renderer->system->enter(renderer->self, diag);
}

static void drop(keel_renderer *renderer, retained *kept) {
    if (!renderer->system->destroy_buffer) {
        free(kept->buffer);
    } else if (kept->buffer) {
        renderer->system->destroy_buffer(renderer->self, kept->buffer);
    }
    *kept = (retained){0};
}

void keel_renderer_destroy(keel_renderer *renderer) {
    if (!renderer) return;
    enter(renderer, NULL);
    for (size_t s = 0; s < renderer->shelves.count; s++) {
        shelf *ended = &renderer->shelves.items[s];
        for (size_t i = 0; i < ended->buffers.count; i++) drop(renderer, &ended->buffers.items[i]);
        KEEL_ARRAY_FREE(ended->buffers);
    }
    KEEL_ARRAY_FREE(renderer->shelves);
    if (renderer->system->destroy) renderer->system->destroy(renderer->self);
    free(renderer);
}

/* A buffer that must grow gets room to spare, so that spawning does not remake it every frame. */
static void fit(keel_renderer *renderer, retained *kept, size_t needed) {
    bool too_small = needed > kept->capacity;
    bool wasteful = kept->capacity > 1024 && needed < kept->capacity / 8;
    if (!too_small && !wasteful) return;
    size_t capacity = too_small ? KEEL_MAX(needed, kept->capacity + kept->capacity / 2) : needed;
    drop(renderer, kept);
    const keel_render_system *system = renderer->system;
    kept->buffer = system->create_buffer ? system->create_buffer(renderer->self, capacity)
                                         : keel_alloc_aligned(capacity * sizeof(keel_instance));
    kept->capacity = capacity;
}

static bool refill(keel_renderer *renderer, retained *kept, const keel_batch *batch,
                   keel_diag *diag) {
    const keel_render_system *system = renderer->system;
    fit(renderer, kept, batch->capacity);
    keel_instance *out = kept->buffer;
    if (out && system->map) out = system->map(renderer->self, kept->buffer, batch->capacity);
    if (!out) {
        drop(renderer, kept);
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver has no room for %zu instances",
                         batch->capacity);
    }
    size_t written = batch->fill(batch, out);
    bool intact = !system->unmap || system->unmap(renderer->self, kept->buffer, written);
    kept->count = intact ? written : 0;
    kept->version = intact ? batch->version : 0;
    return true;
}

static shelf *shelf_of(keel_renderer *renderer, uint32_t target) {
    for (size_t i = 0; i < renderer->shelves.count; i++) {
        if (renderer->shelves.items[i].target == target) return &renderer->shelves.items[i];
    }
    KEEL_PUSH(renderer->shelves, (shelf){.target = target});
    return &KEEL_LAST(renderer->shelves);
}

static const retained *freshen(keel_renderer *renderer, shelf *own, const keel_batch *batch,
                               keel_diag *diag) {
    while (own->buffers.count <= batch->buffer) KEEL_PUSH(own->buffers, (retained){0});
    retained *kept = &own->buffers.items[batch->buffer];
    if (kept->version != batch->version && !refill(renderer, kept, batch, diag)) return NULL;
    kept->last_used = renderer->frame;
    return kept;
}

static bool draw_batch(keel_renderer *renderer, shelf *own, const keel_batch *batch,
                       keel_render_stats *stats, keel_diag *diag) {
    const retained *kept = freshen(renderer, own, batch, diag);
    if (!kept) return false;
    if (!kept->count || !batch->mesh->index_count) return true;

    stats->draw_calls++;
    stats->instances += kept->count;
    stats->triangles += (uint64_t)kept->count * (batch->mesh->index_count / 3);
    const keel_render_system *system = renderer->system;
    return !system->draw || system->draw(renderer->self, batch, kept->buffer, kept->count, diag);
}

static bool draw_strokes(keel_renderer *renderer, const keel_view *view, keel_render_stats *stats,
                         keel_diag *diag) {
    for (size_t i = 0; i < view->drawing.stroke_count; i++) {
        const keel_stroke *stroke = &view->drawing.strokes[i];
        stats->draw_calls++;
        if (stroke->primitive == KEEL_PRIMITIVE_SPRITES) stats->triangles += stroke->count * 2;
        if (stroke->primitive == KEEL_PRIMITIVE_TRIANGLES) stats->triangles += stroke->count / 3;
    }
    const keel_render_system *system = renderer->system;
    return !system->draw_strokes || system->draw_strokes(renderer->self, view, diag);
}

static bool draw_view(keel_renderer *renderer, const keel_view *view, keel_render_stats *stats,
                      keel_diag *diag) {
    const keel_render_system *system = renderer->system;
    if (system->begin_view && !system->begin_view(renderer->self, view, renderer->frame, diag)) {
        return false;
    }
    shelf *own = shelf_of(renderer, view->target);
    for (size_t i = 0; i < view->batch_count; i++) {
        if (!draw_batch(renderer, own, &view->batches[i], stats, diag)) return false;
    }
    if (view->drawing.stroke_count && !draw_strokes(renderer, view, stats, diag)) return false;
    if (system->end_view) system->end_view(renderer->self);
    return true;
}

/* A system may lose its shadow maps when they change in number or size. */
static uint64_t hash_of_shadow_maps(const keel_draw_list *list) {
    uint64_t hash = 0;
    for (size_t i = 0; i < list->view_count; i++) {
        if (keel_is_shadow_view(&list->views[i]))
            hash = keel_hash_mix(keel_hash_mix(hash, list->views[i].target), list->views[i].width);
    }
    return hash;
}

static uint64_t mix_caster(uint64_t hash, const keel_draw_list *list, const keel_batch *batch) {
    bool cut_out = batch->surface.alpha == KEEL_ALPHA_MASK;
    bool shaped_by_values =
        batch->has_values && (cut_out || (batch->detail && batch->detail->shader));
    hash = keel_hash_mix(hash, shaped_by_values ? list->values.version : 0);
    return keel_hash_mix(keel_hash_mix(hash, batch->mesh->deformer ? list->poses.version : 0),
                         batch->version);
}

/* Batches that have nothing in the map do not count, so what moves elsewhere leaves it alone. */
static bool draw_shadow_map(keel_renderer *renderer, const keel_draw_list *list,
                            const keel_view *view, keel_render_stats *stats, keel_diag *diag) {
    shelf *own = shelf_of(renderer, view->target);
    uint64_t contents = keel_hash_bytes(hash_of_shadow_maps(list), view->view_projection,
                                        sizeof view->view_projection);
    for (size_t i = 0; i < view->batch_count; i++) {
        const retained *kept = freshen(renderer, own, &view->batches[i], diag);
        if (!kept) return false;
        if (kept->count) contents = mix_caster(contents, list, &view->batches[i]);
    }
    if (own->contents != contents || own->last_frame + 1 != renderer->frame) {
        keel_render_stats drawn = {0};
        if (!draw_view(renderer, view, &drawn, diag)) return false;
        stats->shadow_maps++;
        stats->shadow_draw_calls += drawn.draw_calls;
        stats->shadow_triangles += drawn.triangles;
    }
    own->contents = contents;
    own->last_frame = renderer->frame;
    return true;
}

static void sweep(keel_renderer *renderer) {
    for (size_t s = 0; s < renderer->shelves.count; s++) {
        for (size_t i = 0; i < renderer->shelves.items[s].buffers.count; i++) {
            retained *kept = &renderer->shelves.items[s].buffers.items[i];
            if (keel_is_stale(kept->last_used, renderer->frame)) drop(renderer, kept);
        }
    }
    if (renderer->system->sweep) renderer->system->sweep(renderer->self, renderer->frame);
}

bool keel_renderer_draw(keel_renderer *renderer, const keel_draw_list *list,
                        keel_render_stats *stats, keel_diag *diag) {
    keel_render_stats unwanted;
    if (!stats) stats = &unwanted;
    *stats = (keel_render_stats){0};
    if (!enter(renderer, diag)) return false;
    renderer->frame++;
    const keel_render_system *system = renderer->system;
    if (system->begin_frame && !system->begin_frame(renderer->self, list, diag)) return false;
    for (size_t i = 0; i < list->view_count; i++) {
        const keel_view *view = &list->views[i];
        bool drawn = keel_is_shadow_view(view) ? draw_shadow_map(renderer, list, view, stats, diag)
                                               : draw_view(renderer, view, stats, diag);
        if (!drawn) return false;
    }
    if (system->end_frame) system->end_frame(renderer->self);
    if (renderer->frame % KEEL_SWEEP_FRAMES == 0) sweep(renderer);
    return true;
}

void keel_renderer_finish(keel_renderer *renderer) {
    if (renderer->system->finish && enter(renderer, NULL)) renderer->system->finish(renderer->self);
}

keel_image *keel_renderer_read(keel_renderer *renderer, uint32_t target, keel_diag *diag) {
    if (!renderer->system->read) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE,
                    "the %s renderer makes no picture; use --headless to draw without a window",
                    renderer->system->name);
        return NULL;
    }
    if (!enter(renderer, diag)) return NULL;
    keel_image *image = renderer->system->read(renderer->self, target);
    if (!image)
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "there is no picture: no frame has been drawn");
    return image;
}

bool keel_renderer_read_depth(keel_renderer *renderer, uint32_t target, float *out,
                              keel_diag *diag) {
    const keel_render_system *system = renderer->system;
    if (!enter(renderer, diag)) return false;
    return (system->read_depth && system->read_depth(renderer->self, target, out)) ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "the %s renderer cannot read depth here; try gl",
                     system->name);
}
