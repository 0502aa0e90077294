/* The picture's routes. Nothing is drawn, or kept running, unless one of them is called. */
#include <keel/kit/interface.h>

#include "editor/debug/locate.h"
#include "editor/view/extent.h"
#include "editor/view/mark.h"
#include "editor/view/play.h"
#include "editor/view/shot.h"
#include "editor/view/viewpoint.h"

#include <inttypes.h>
#include <uv.h>

/* An answer's JSON travels in a header, where there is not much room. */
enum { MOST_CLIPS = 64, LONGEST_NAME = 100, LONGEST_NOTE = 400 };

static keel_vec2 size_of(const keel_viewpoint *viewpoint) {
    return (keel_vec2){(float)viewpoint->size.width, (float)viewpoint->size.height};
}

static json_t *matrix_of(const keel_view *view) {
    json_t *numbers = json_array();
    for (int i = 0; i < 16; i++)
        json_array_append_new(numbers, keel_json_float(view->view_projection[i / 4][i % 4]));
    return numbers;
}

static json_t *clips_of(const keel_preview *preview) {
    json_t *clips = json_array();
    const keel_model *model = keel_scope_exists(preview->world->tree, preview->node)
                                  ? keel_node_model(preview->world, preview->node, NULL)
                                  : NULL;
    for (size_t i = 0; model && i < KEEL_MIN(model->clip_count, MOST_CLIPS); i++) {
        const char *name = model->clips[i].name;
        bool is_usable = *name && strlen(name) <= LONGEST_NAME;
        json_array_append_new(clips, is_usable ? keel_json_text(name) : json_sprintf("%zu", i));
    }
    return clips;
}

static json_t *describe_preview(keel_exchange *exchange, const keel_preview *preview) {
    static const char *const stagings[] = {[KEEL_STAGED_SCENE] = "scene",
                                           [KEEL_STAGED_OBJECT] = "object",
                                           [KEEL_STAGED_SAMPLE] = "sample",
                                           [KEEL_STAGED_IMAGE] = "image",
                                           [KEEL_STAGED_SCREEN] = "screen"};
    const char *note = preview->said.count
                           ? keel_arena_format(&exchange->arena, "%.*s", LONGEST_NOTE,
                                               preview->said.messages[0].text)
                           : NULL;
    return json_pack("{ss so so}", "staging", stagings[preview->staging], "clips",
                     clips_of(preview), "note", keel_json_text(note));
}

static json_t *describe(keel_exchange *exchange, const keel_viewpoint *viewpoint,
                        const keel_shot *shot, const char *tag) {
    const keel_preview *preview = viewpoint->preview;
    bool is_marked =
        viewpoint->node.slot && !keel_node_equal(viewpoint->node, viewpoint->world->scene);
    return json_pack("{ss si si so so* so*}", "tag", tag, "width", (int)viewpoint->size.width,
                     "height", (int)viewpoint->size.height, "matrix", matrix_of(shot->view),
                     "alone", preview ? describe_preview(exchange, preview) : NULL, "mark",
                     is_marked ? keel_node_mark(viewpoint->world, viewpoint->node) : NULL);
}

static bool send_pixels(keel_exchange *exchange, const keel_viewpoint *viewpoint,
                        const keel_shot *shot) {
    struct keel_editor_view *view = exchange->editor->view;
    const keel_render_system *system = exchange->editor->app->render_system;
    if (!system->read) system = keel_render_system_find(NULL, NULL, 0, &exchange->diag);
    if (!view->renderer)
        view->renderer = keel_renderer_create(system, (keel_renderer_desc){0}, &exchange->diag);
    /* For a game that draws no frames of its own, this one gives the statistics. */
    keel_app *app = exchange->editor->app;
    keel_render_stats *stats = app->desc.on_demand && !viewpoint->preview ? &app->drawn : NULL;
    keel_image *image =
        view->renderer ? keel_shot_take(shot, view->renderer, stats, &exchange->diag) : NULL;
    if (!image) return false;
    size_t size = (size_t)image->width * image->height * 4;
    keel_exchange_send_bytes(exchange, "application/octet-stream", keel_copy(image->pixels, size),
                             size);
    keel_release(image);
    return true;
}

static json_t *draw(keel_exchange *exchange) {
    keel_viewpoint viewpoint;
    const char *since = NULL;
    if (!keel_in_text(exchange, "since", KEEL_OPTIONAL, &since) ||
        !keel_viewpoint_read(exchange, &viewpoint))
        return NULL;
    uint64_t began = uv_hrtime();
    const keel_preview *preview = viewpoint.preview;
    bool is_roaming = viewpoint.is_free && (!preview || preview->staging == KEEL_STAGED_SCENE);
    keel_shot shot = keel_shot_compose(
        viewpoint.world,
        &(keel_shot_desc){
            viewpoint.size, viewpoint.is_free ? &viewpoint.camera : NULL, is_roaming,
            keel_hash_mix(exchange->editor->revision, preview ? preview->builds : 0)});
    const char *tag = keel_arena_format(&exchange->arena, "%" PRIx64, shot.hash);
    bool is_good = keel_same(tag, since) || send_pixels(exchange, &viewpoint, &shot);
    json_t *answer = is_good ? describe(exchange, &viewpoint, &shot, tag) : NULL;
    if (answer) json_object_set_new(answer, "ms", json_real((double)(uv_hrtime() - began) / 1e6));
    keel_shot_free(&shot);
    return answer;
}

static keel_node node_under(const keel_viewpoint *viewpoint, keel_vec2 at) {
    keel_world *world = viewpoint->world;
    keel_vec2 size = size_of(viewpoint), picture = keel_picture_size(world);
    keel_node widget = viewpoint->is_free
                           ? (keel_node){0}
                           : keel_widget_at(world, (keel_vec2){at.x * picture.x, at.y * picture.y});
    if (widget.slot) return widget;
    world->viewer.free = viewpoint->is_free ? &viewpoint->camera : NULL;
    keel_ray ray = keel_camera_ray(world, size, (keel_vec2){at.x * size.x, at.y * size.y});
    world->viewer.free = NULL;
    keel_hit hit;
    return keel_cast_ray(world, ray, NULL, &hit)
               ? keel_node_to_select(world, hit.node, viewpoint->node)
               : (keel_node){0};
}

static json_t *pick(keel_exchange *exchange) {
    keel_viewpoint viewpoint;
    float at[2];
    if (!keel_in_floats(exchange, exchange->in, "at", 2, at) ||
        !keel_viewpoint_read(exchange, &viewpoint))
        return NULL;
    bool is_inside = fminf(at[0], at[1]) >= 0 && fmaxf(at[0], at[1]) <= 1;
    keel_node node = is_inside && !viewpoint.preview
                         ? node_under(&viewpoint, (keel_vec2){at[0], at[1]})
                         : (keel_node){0};
    return node.slot ? keel_locate_selection(viewpoint.world, node) : json_object();
}

static json_t *aim(keel_exchange *exchange) {
    keel_viewpoint viewpoint;
    if (!keel_viewpoint_read(exchange, &viewpoint)) return NULL;
    keel_world *world = viewpoint.world;
    keel_vec2 size = size_of(&viewpoint);
    keel_free_camera camera =
        viewpoint.is_free ? viewpoint.camera : keel_camera_like_own(world, size);
    if (viewpoint.node.slot) {
        keel_bounds bounds = keel_bounds_below(world, viewpoint.node, NULL);
        if (!keel_bounds_exist(bounds))
            bounds.min = bounds.max = keel_node_world_position(world, viewpoint.node);
        camera = keel_camera_framing(camera, bounds, size.x / size.y);
    }
    return json_pack("{so so so}", "eye", keel_json_point(camera.eye), "target",
                     keel_json_point(camera.target), "fov", keel_json_float(camera.fov));
}

static void open_view(keel_editor *editor) { editor->view = keel_alloc(1, sizeof *editor->view); }

static void close_view(keel_editor *editor) {
    keel_preview_free(&editor->view->preview);
    keel_renderer_destroy(editor->view->renderer);
    free(editor->view);
}

static void add_state(keel_editor *editor, json_t *state) {
    json_object_set_new(state, "playable", json_boolean(editor->app && !editor->app->window));
}

static const keel_route routes[] = {{"view/draw", draw, .needs_game = true},
                                    {"view/pick", pick, .needs_game = true},
                                    {"view/aim", aim, .needs_game = true},
                                    {"view/play", keel_view_play, .needs_game = true},
                                    {0}};

const keel_slice keel_view_slice = {routes, open_view, close_view, .add_state = add_state};
