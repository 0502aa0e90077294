#include "editor/view/shot.h"

#include "draw/hash.h"

static void salt_view(keel_view *view, uint64_t salt, keel_arena *arena) {
    if (!view->batch_count) return;
    keel_batch *batches =
        keel_arena_copy(arena, view->batches, view->batch_count * sizeof *batches);
    for (size_t i = 0; i < view->batch_count; i++)
        batches[i].version = keel_hash_mix(batches[i].version, salt) | 1;
    view->batches = batches;
}

/* What is on the screen is drawn last. */
static void hide_widgets(keel_drawing *drawing) {
    while (drawing->stroke_count &&
           drawing->strokes[drawing->stroke_count - 1].brush.space == KEEL_SPACE_SCREEN)
        drawing->stroke_count--;
}

keel_shot keel_shot_compose(keel_world *world, const keel_shot_desc *desc) {
    world->viewer.free = desc->camera;
    keel_shot shot = {.list = keel_world_draw(world, desc->size.width, desc->size.height, 1)};
    world->viewer.free = NULL;
    keel_draw_list *list = &shot.list;
    keel_view *views = keel_arena_copy(&shot.arena, list->views, list->view_count * sizeof *views);
    for (size_t i = 0; i < list->view_count; i++) salt_view(&views[i], desc->salt, &shot.arena);
    if (desc->hides_widgets) hide_widgets(&views[list->view_count - 1].drawing);
    list->views = views;
    list->values.version = keel_hash_mix(list->values.version, desc->salt);
    list->poses.version = keel_hash_mix(list->poses.version, desc->salt);
    shot.view = &views[list->view_count - 1];
    shot.hash = keel_draw_list_hash(list);
    return shot;
}

void keel_shot_free(keel_shot *shot) { keel_arena_free(&shot->arena); }

keel_image *keel_shot_take(const keel_shot *shot, keel_renderer *renderer, keel_render_stats *stats,
                           keel_diag *diag) {
    return keel_renderer_draw(renderer, &shot->list, stats, diag)
               ? keel_renderer_read(renderer, shot->view->target, diag)
               : NULL;
}
