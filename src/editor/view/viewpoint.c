#include "editor/view/viewpoint.h"

#include "base/diag.h"
#include "editor/debug/locate.h"

#include <math.h>

enum { LARGEST_SIDE = 4096, NARROWEST_FOV = 1, WIDEST_FOV = 170 };

static const double farthest = 1e9;

bool keel_in_floats(keel_exchange *exchange, const json_t *holder, const char *key, size_t count,
                    float *numbers) {
    const json_t *array = json_object_get(holder, key);
    bool good = json_array_size(array) == count;
    for (size_t i = 0; good && i < count; i++) {
        const json_t *item = json_array_get(array, i);
        good = json_is_number(item) && fabs(json_number_value(item)) <= farthest;
        if (good) numbers[i] = (float)json_number_value(item);
    }
    return good || KEEL_FAIL(&exchange->diag, KEEL_NOWHERE,
                             "\"%s\" must be %zu numbers, each within a billion of 0", key, count);
}

static bool read_camera(keel_exchange *exchange, const json_t *holder, keel_viewpoint *viewpoint) {
    const json_t *camera = json_object_get(holder, "camera");
    if (!camera || json_is_null(camera)) return true;
    float eye[3], target[3];
    if (!keel_in_floats(exchange, camera, "eye", 3, eye) ||
        !keel_in_floats(exchange, camera, "target", 3, target))
        return false;
    double fov = json_number_value(json_object_get(camera, "fov"));
    if (fov < NARROWEST_FOV || fov > WIDEST_FOV)
        return KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "\"fov\" must be from %d to %d degrees",
                         NARROWEST_FOV, WIDEST_FOV);
    viewpoint->is_free = true;
    viewpoint->camera =
        (keel_free_camera){{eye[0], eye[1], eye[2]}, {target[0], target[1], target[2]}, (float)fov};
    return true;
}

static bool read_size(keel_exchange *exchange, keel_size *size) {
    size_t width = 0, height = 0;
    if (!keel_in_count(exchange, "width", KEEL_NEEDED, LARGEST_SIDE, &width) ||
        !keel_in_count(exchange, "height", KEEL_NEEDED, LARGEST_SIDE, &height))
        return false;
    *size = (keel_size){(uint32_t)width, (uint32_t)height};
    return (width && height) ||
           KEEL_FAIL(&exchange->diag, KEEL_NOWHERE, "\"width\" and \"height\" must be at least 1");
}

static bool read_exhibit(keel_exchange *exchange, const json_t *alone, keel_exhibit *exhibit) {
    const json_t *subject = json_object_get(alone, "subject");
    const json_t *owner = json_object_get(subject, "owner");
    *exhibit = (keel_exhibit){keel_json_text_at(subject, "kind"),
                              keel_json_text_at(subject, "name"), keel_json_text_at(owner, "kind"),
                              keel_json_text_at(owner, "name"), keel_json_text_at(alone, "clip")};
    return (exhibit->kind && exhibit->name) ||
           KEEL_FAIL(&exchange->diag, KEEL_NOWHERE,
                     "\"alone\" needs a \"subject\" that has a \"kind\" and a \"name\"");
}

static bool is_seen_alone(const keel_app *app, const keel_exhibit *exhibit) {
    keel_staging staging = keel_exhibit_staging(app->project, exhibit);
    bool is_running =
        staging == KEEL_STAGED_SCENE && keel_same(exhibit->name, keel_world_scene_name(app->world));
    return staging && !is_running;
}

static bool look_at_exhibit(keel_exchange *exchange, const json_t *alone,
                            const keel_exhibit *exhibit, keel_viewpoint *viewpoint) {
    keel_editor *editor = exchange->editor;
    keel_preview *preview = &editor->view->preview;
    if (!read_camera(exchange, alone, viewpoint) ||
        !keel_preview_show(preview, editor->app, exhibit, editor->revision, &exchange->diag))
        return false;
    viewpoint->preview = preview;
    viewpoint->world = preview->world;
    float aspect = (float)viewpoint->size.width / (float)viewpoint->size.height;
    if (preview->staging == KEEL_STAGED_SCREEN) {
        viewpoint->is_free = false;
    } else if (!viewpoint->is_free) {
        viewpoint->is_free = keel_preview_camera(preview, aspect, &viewpoint->camera);
    }
    return true;
}

static bool look_at_game(keel_exchange *exchange, keel_viewpoint *viewpoint) {
    keel_editor *editor = exchange->editor;
    const char *node = NULL;
    if (!read_camera(exchange, exchange->in, viewpoint) ||
        !keel_in_text(exchange, "node", KEEL_OPTIONAL, &node))
        return false;
    keel_preview_close(&editor->view->preview);
    keel_app_rest(editor->app);
    viewpoint->world = editor->app->world;
    if (node) viewpoint->node = keel_locate_node(viewpoint->world, node);
    return true;
}

/* The game's camera and its menus are made for the shape of its window. */
static keel_size fitted(keel_size room, keel_size shape) {
    double scale = fmin((double)room.width / shape.width, (double)room.height / shape.height);
    return (keel_size){(uint32_t)fmax(round(shape.width * scale), 1),
                       (uint32_t)fmax(round(shape.height * scale), 1)};
}

bool keel_viewpoint_read(keel_exchange *exchange, keel_viewpoint *viewpoint) {
    const keel_app *app = exchange->editor->app;
    *viewpoint = (keel_viewpoint){0};
    json_t *alone = NULL;
    keel_exhibit exhibit = {0};
    if (!read_size(exchange, &viewpoint->size) ||
        !keel_in_object(exchange, "alone", KEEL_OPTIONAL, &alone) ||
        (alone && !read_exhibit(exchange, alone, &exhibit)))
        return false;
    bool read = alone && is_seen_alone(app, &exhibit)
                    ? look_at_exhibit(exchange, alone, &exhibit, viewpoint)
                    : look_at_game(exchange, viewpoint);
    if (!viewpoint->is_free) viewpoint->size = fitted(viewpoint->size, keel_app_picture_size(app));
    return read;
}
