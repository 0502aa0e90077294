#include "support/play.h"

#include <keel/import.h>

#include "app/report.h"
#include "base/order.h"

const char *play_project(const char *settings, const char *config) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", settings);
    test_write(folder, MAIN_FILE, config);
    return folder;
}

static keel_app_desc small_app(const char *folder, const char *renderer, keel_diag *diag) {
    return (keel_app_desc){.project = folder,
                           .renderer = renderer,
                           .width = PLAY_SIDE,
                           .height = PLAY_SIDE,
                           .headless = true,
                           .add_decoders = keel_import_register,
                           .diag = diag};
}

play *play_app(keel_app_desc desc) {
    play *game = keel_alloc(1, sizeof *game);
    game->folder = desc.project;
    desc.diag = &game->diag;
    game->app = keel_app_create(&desc);
    if (!game->app) test_fail(__FILE__, __LINE__, "it did not start:\n%s", test_said(&game->diag));
    game->world = keel_app_world(game->app);
    game->tree = keel_world_tree(game->world);
    return game;
}

play *play_start(const char *folder, const char *renderer) {
    return play_app(small_app(folder, renderer, NULL));
}

play *play_open(const char *config) { return play_start(play_project("", config), "null"); }

const char *play_heard(play *game) {
    const char *said = test_said(&game->diag);
    keel_diag_clear(&game->diag);
    return said;
}

void play_close(play *game) {
    keel_app_destroy(game->app);
    const char *said = play_heard(game);
    for (size_t i = 0; i < PLAY_BUFFERS; i++) free(game->buffers[i].instances);
    free(game->instances);
    free(game);
    assert_string_equal(said, "");
}

const char *play_refusal(const char *config) {
    keel_diag diag = {0};
    keel_app_desc desc = small_app(play_project("", config), "null", &diag);
    assert_null(keel_app_create(&desc));
    const char *said = test_said(&diag);
    keel_diag_clear(&diag);
    return said;
}

void play_run(play *game, int frames) {
    for (int i = 0; i < frames; i++) require(keel_loop_advance(keel_app_loop(game->app)));
}

bool play_edit(play *game, const char *path, const char *text) {
    test_write(game->folder, path, text);
    return keel_app_reload(game->app, &path, 1);
}

bool play_has(const play *game, const char *path) {
    return keel_find(game->world, (keel_node){0}, path).slot != 0;
}

keel_node play_node(const play *game, const char *path) {
    if (!play_has(game, path)) test_fail(__FILE__, __LINE__, "there is no node %s", path);
    return keel_find(game->world, (keel_node){0}, path);
}

double play_symbol(const play *game, const char *path, const char *name) {
    return keel_scope_get(game->tree, play_node(game, path), name, keel_number(NAN)).number;
}

double play_number(const play *game, const char *path, const char *field) {
    keel_value value = keel_node_get(game->world, play_node(game, path), field);
    return value.type == KEEL_NONE ? NAN : value.number;
}

static bool same_instance(const keel_instance *a, const keel_instance *b) {
    bool same = !memcmp(&a->tint, &b->tint, sizeof(keel_tint));
    for (int k = 0; k < 12; k++) same &= a->world.rows[k / 4][k % 4] == b->world.rows[k / 4][k % 4];
    return same;
}

static const play_buffer *fill(play *game, const keel_batch *batch) {
    require(batch->buffer < PLAY_BUFFERS);
    play_buffer *held = &game->buffers[batch->buffer];
    play_buffer now = {.version = batch->version,
                       .instances = keel_alloc_aligned(batch->capacity * sizeof(keel_instance))};
    now.count = batch->fill(batch, now.instances);
    require(now.count <= batch->capacity);
    if (held->version == now.version) {
        assert_int_equal(now.count, held->count);
        for (size_t i = 0; i < now.count; i++)
            require(same_instance(&now.instances[i], &held->instances[i]));
    }
    game->fills += held->version != now.version;
    free(held->instances);
    *held = now;
    return held;
}

void play_draw(play *game, float fraction) {
    keel_draw_list list = keel_world_draw(game->world, PLAY_SIDE, PLAY_SIDE, fraction);
    const keel_view *view = &list.views[list.view_count - 1];
    size_t capacity = 1;
    for (size_t i = 0; i < view->batch_count; i++) capacity += view->batches[i].capacity;
    free(game->instances);
    game->instances = keel_alloc(capacity, sizeof(keel_instance));
    game->view = view;
    game->values = list.values;
    game->instance_count = game->mirrored = game->draws = game->fills = 0;
    for (size_t i = 0; i < view->batch_count; i++) {
        const play_buffer *buffer = fill(game, &view->batches[i]);
        memcpy(game->instances + game->instance_count, buffer->instances,
               buffer->count * sizeof(keel_instance));
        game->instance_count += buffer->count;
        game->mirrored += view->batches[i].mirrored ? buffer->count : 0;
        game->draws += buffer->count > 0;
    }
}

bool play_sees_corner(const play *game, const keel_affine *box) {
    for (int corner = 0; corner < 8; corner++) {
        double clip[4] = {0};
        for (int r = 0; r < 4; r++) {
            double along = r < 3 ? box->rows[r][3] : 1;
            for (int c = 0; r < 3 && c < 3; c++)
                along += box->rows[r][c] * ((corner >> c & 1) - 0.5);
            for (int k = 0; k < 4; k++) clip[k] += game->view->view_projection[r][k] * along;
        }
        if (fabs(clip[0]) < clip[3] && fabs(clip[1]) < clip[3] && fabs(clip[2]) < clip[3])
            return true;
    }
    return false;
}

const char *play_dump(play *game) {
    json_t *dump = keel_app_dump(game->app);
    char *text = json_dumps(dump, JSON_INDENT(1));
    const char *kept = test_format("%s", text);
    free(text);
    json_decref(dump);
    return kept;
}

static const char *describe(const keel_batch *batch, const keel_instance *instance) {
    const keel_image *image = batch->surface.texture.image;
    const keel_tint *tint = &instance->tint;
    const float(*m)[4] = instance->world.rows;
    return test_format(
        "at %g %g %g, axes %g %g %g, tint %d %d %d %d %d, %u indices, shading %d, texel %d\n",
        m[0][3] + 0.0, m[1][3] + 0.0, m[2][3] + 0.0, m[0][0] + 0.0, m[1][1] + 0.0, m[2][2] + 0.0,
        tint->color[0], tint->color[1], tint->color[2], tint->color[3], tint->roughness,
        (unsigned)batch->mesh->index_count, batch->surface.shading, image ? image->pixels[0] : -1);
}

const char *play_drawn(play *game) {
    play_draw(game, 1);
    const char **lines = keel_alloc(game->instance_count, sizeof *lines);
    size_t count = 0;
    for (size_t b = 0; b < game->view->batch_count; b++) {
        const keel_batch *batch = &game->view->batches[b];
        const play_buffer *buffer = &game->buffers[batch->buffer];
        for (size_t i = 0; i < buffer->count; i++)
            lines[count++] = describe(batch, &buffer->instances[i]);
    }
    qsort(lines, count, sizeof *lines, keel_by_text);
    keel_text text = {0};
    for (size_t i = 0; i < count; i++) keel_text_add(&text, lines[i]);
    const char *kept = test_format("%s", keel_text_get(&text));
    keel_text_free(&text);
    free(lines);
    return kept;
}

uint32_t play_pixel(play *game, double x, double y) {
    keel_image *picture = keel_app_picture(game->app);
    require(picture);
    size_t column = (size_t)((x + 10) / 20 * PLAY_SIDE), row = (size_t)((10 - y) / 20 * PLAY_SIDE);
    const uint8_t *pixel = picture->pixels + (row * PLAY_SIDE + column) * 4;
    uint32_t rgb = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    keel_release(picture);
    return rgb;
}

void play_paint(const char *folder, const char *path, uint32_t rgb) {
    const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    keel_image *image = keel_image_create(1, 1, pixel);
    test_write(folder, path, ""); /* Makes the folders on the way. */
    require(keel_image_save(image, test_format("%s/%s", folder, path), NULL));
    keel_release(image);
}
