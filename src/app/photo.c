/* Pictures on request, from any camera. */
#include "app/app.h"
#include "base/diag.h"

#include <math.h>

/* A target of its own leaves the window's picture alone. */
enum { PHOTO_TARGET = INT32_MAX };

/* A perspective view's buffer is linear in the inverse of the distance. */
static void to_metres(float *depth, size_t count, const keel_viewer *viewer) {
    const float(*m)[4] = viewer->view.view_projection;
    bool perspective = m[0][3] != 0 || m[1][3] != 0 || m[2][3] != 0;
    double near = viewer->near, far = viewer->far;
    for (size_t i = 0; i < count; i++) {
        double part = depth[i] * (far - near);
        double metres = perspective ? near * far / (far - part) : near + part;
        depth[i] = depth[i] < 1 ? (float)metres : INFINITY;
    }
}

static const char *why_not(const keel_world *world, const keel_photo_desc *desc) {
    if (world->in_tick || world->life.busy)
        return "it cannot be called during a tick, or as a component comes or goes";
    if (desc->depth && (!desc->width || !desc->height))
        return "`depth` needs a `width` and a `height`";
    if (KEEL_MAX(desc->width, desc->height) > KEEL_LARGEST_WINDOW) return "the size is too large";
    if (!desc->camera.slot) return NULL;
    bool is_camera = keel_scope_exists(world->tree, desc->camera) &&
                     keel_is_node_at(world, desc->camera.slot) &&
                     keel_component_on(world, desc->camera.slot, KEEL_CAMERAS);
    return is_camera ? NULL : "`camera` is not a node that has a camera";
}

static bool draw(keel_app *app, const keel_photo_desc *desc) {
    keel_world *world = app->world;
    keel_size size = keel_app_picture_size(app);
    if (desc->camera.slot)
        world->viewer.chosen = keel_component_on(world, desc->camera.slot, KEEL_CAMERAS);
    keel_draw_list list = keel_world_draw(world, desc->width ? desc->width : size.width,
                                          desc->height ? desc->height : size.height, 1);
    world->viewer.chosen = NULL;
    keel_view *views = keel_copy(list.views, list.view_count * sizeof *views);
    for (size_t i = 0; i < list.view_count; i++) {
        if (!views[i].target) views[i].target = PHOTO_TARGET;
    }
    list.views = views;
    bool drawn = keel_renderer_draw(app->renderer, &list, &app->drawn, app->diag);
    free(views);
    return drawn;
}

static keel_image *photograph(keel_app *app, const keel_photo_desc *desc) {
    if (!app->world->in_tick && !app->world->life.busy) keel_app_rest(app);
    const char *problem = why_not(app->world, desc);
    if (problem) {
        keel_report(app->diag, KEEL_ERROR, KEEL_NOWHERE, "keel_app_photograph: %s", problem);
        return NULL;
    }
    if ((!app->renderer && !keel_app_open_renderer(app, app->diag)) || !draw(app, desc))
        return NULL;
    if (desc->depth) {
        if (!keel_renderer_read_depth(app->renderer, PHOTO_TARGET, desc->depth, app->diag))
            return NULL;
        to_metres(desc->depth, (size_t)desc->width * desc->height, &app->world->viewer);
    }
    return keel_renderer_read(app->renderer, PHOTO_TARGET, app->diag);
}

keel_image *keel_app_photograph(keel_app *app, const keel_photo_desc *desc) {
    keel_image *image = photograph(app, desc ? desc : &(keel_photo_desc){0});
    keel_app_flush(app);
    return image;
}
