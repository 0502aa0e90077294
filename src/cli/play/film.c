/* The pictures of a run: --frames-to and --screenshot. */
#include "base/diag.h"
#include "cli/play/play.h"
#include "vfs/disk.h"

#include <inttypes.h>
#include <math.h>

static void report_no_camera(keel_world *world, const char *wanted) {
    const keel_pool *cameras = &world->pools.items[KEEL_CAMERAS];
    enum { MOST_LISTED = 8 };
    keel_text known = {0};
    for (size_t i = 0; i < KEEL_MIN(cameras->live.count, MOST_LISTED); i++) {
        if (i) keel_text_add(&known, ", ");
        keel_tree_write_path(world->tree, world->scene.slot, cameras->live.items[i]->node.slot,
                             &known);
    }
    keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                "--camera: there is no camera at \"%s\"; the scene has %s%s", wanted,
                known.size ? known.bytes : "none",
                cameras->live.count > MOST_LISTED ? " and more" : "");
    keel_text_free(&known);
}

static bool find_camera(const keel_film *film, keel_world *world, keel_node *camera) {
    if (!film->camera) return true;
    *camera = keel_find(world, (keel_node){0}, film->camera);
    if (keel_is_node_at(world, camera->slot) &&
        keel_component_on(world, camera->slot, KEEL_CAMERAS))
        return true;
    report_no_camera(world, film->camera);
    return false;
}

bool keel_film_open(const keel_film *film, keel_app *app) {
    if (!find_camera(film, app->world, &(keel_node){0})) return false;
    int failure = film->folder ? keel_disk_make_folder(film->folder) : 0;
    return !failure || KEEL_FAIL(app->diag, KEEL_IN_FILE(film->folder),
                                 "cannot make this folder: %s", uv_strerror(failure));
}

/* Millimetres in 24 bits, with red the highest byte. 0 is nothing. */
static keel_image *encode_depth(const keel_photo_desc *photo) {
    size_t count = (size_t)photo->width * photo->height;
    uint8_t(*pixels)[4] = keel_alloc(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        double metres = photo->depth[i];
        uint32_t whole = isinf(metres) ? 0 : (uint32_t)fmin(fmax(round(metres * 1e3), 1), 0xffffff);
        pixels[i][0] = (uint8_t)(whole >> 16);
        pixels[i][1] = (uint8_t)(whole >> 8);
        pixels[i][2] = (uint8_t)whole;
        pixels[i][3] = UINT8_MAX;
    }
    keel_image *image = keel_image_create(photo->width, photo->height, pixels[0]);
    free(pixels);
    return image;
}

/* Releases the image, which may be NULL. */
static bool save(keel_app *app, keel_image *image, const char *path) {
    bool saved = image && keel_image_save(image, path, app->diag);
    keel_release(image);
    return saved;
}

bool keel_film_shoot(const keel_film *film, keel_app *app) {
    keel_size size = keel_app_picture_size(app);
    keel_photo_desc photo = {.width = size.width, .height = size.height};
    if (!find_camera(film, app->world, &photo.camera)) return false;
    if (film->depth) photo.depth = keel_alloc((size_t)size.width * size.height, sizeof(float));
    keel_arena arena = {0};
    const char *stem =
        keel_arena_format(&arena, "%s/%06" PRIu64, film->folder, app->world->clock.tick);
    bool saved =
        save(app, keel_app_photograph(app, &photo), keel_arena_format(&arena, "%s.png", stem));
    if (saved && photo.depth)
        saved = save(app, encode_depth(&photo), keel_arena_format(&arena, "%s.depth.png", stem));
    keel_arena_free(&arena);
    free(photo.depth);
    return saved;
}

bool keel_film_screenshot(const keel_film *film, keel_app *app, const char *path) {
    keel_photo_desc photo = {0};
    return find_camera(film, app->world, &photo.camera) &&
           save(app, film->camera ? keel_app_photograph(app, &photo) : keel_app_picture(app), path);
}
