/* A render system from outside the engine, made with the public headers alone. */
#include <keel/keel.h>

#include "support/display.h"

#include <SDL.h>

/* It plots each instance as one pixel of its colour. */
typedef struct {
    const keel_view *view;
    keel_color8 pixels[8][8];
    int made, frames;
    bool has_window, refuses;
} plotter;

static void *create(const keel_renderer_desc *desc, keel_diag *diag) {
    (void)diag;
    plotter *plot = desc->user;
    if (plot->refuses) return NULL;
    plot->made++;
    plot->has_window = desc->window && SDL_GetWindowID(keel_window_sdl(desc->window));
    return plot;
}

static void destroy(void *self) { ((plotter *)self)->made--; }

static bool begin_view(void *self, const keel_view *view, uint64_t frame, keel_diag *diag) {
    (void)diag;
    plotter *plot = self;
    plot->view = view;
    plot->frames = (int)frame;
    memset(plot->pixels, 0, sizeof plot->pixels);
    return true;
}

static bool draw(void *self, const keel_batch *batch, void *buffer, size_t count, keel_diag *diag) {
    (void)batch, (void)diag;
    plotter *plot = self;
    for (const keel_instance *instance = buffer; count-- > 0; instance++) {
        const float(*rows)[4] = instance->world.rows;
        keel_vec2 at;
        require(keel_view_pixel(plot->view, (keel_vec3){rows[0][3], rows[1][3], rows[2][3]}, &at));
        memcpy(&plot->pixels[(int)at.y][(int)at.x], instance->tint.color, sizeof(keel_color8));
    }
    return true;
}

static keel_image *read_target(void *self, uint32_t target) {
    return target ? NULL : keel_image_create(8, 8, (const uint8_t *)((plotter *)self)->pixels);
}

static keel_render_system plotting(plotter *plot, const char *name) {
    return (keel_render_system){.name = name,
                                .user = plot,
                                .create = create,
                                .destroy = destroy,
                                .begin_view = begin_view,
                                .draw = draw,
                                .read = read_target};
}

static keel_app *start(const char *renderer, const keel_render_system *own, keel_diag *diag) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", "window: {width: 8, height: 8}\n");
    test_write(folder, "config/main.yaml",
               "scene:\n Main:\n  children:\n"
               "   eye: {position: [0, 0, 9], camera: {projection: orthographic, height: 8}}\n"
               "   box: {position: \"= vec3(tick - 0.5, 2.5, 0)\",\n"
               "         model: {shape: box, material: {color: \"#ff8000\"}}}\n");
    return keel_app_create(&(keel_app_desc){.project = folder,
                                            .renderer = renderer,
                                            .diag = diag,
                                            .render_systems = &own,
                                            .render_system_count = own != NULL});
}

TEST(a_programs_own_system_is_chosen_by_name_and_makes_the_picture) {
    plotter plot = {0};
    keel_render_system system = plotting(&plot, "plot");
    keel_diag diag = {0};
    keel_app *app = start("Plot", &system, &diag);
    require(app && keel_loop_advance(keel_app_loop(app)) && keel_loop_advance(keel_app_loop(app)));
    keel_image *picture = keel_app_picture(app);
    for (size_t i = 0; i < 64; i++)
        assert_int_equal(picture->pixels[i * 4 + 1], i == 8 + 5 ? 0x80 : 0);
    assert_true(plot.made == 1 && plot.frames == 2 && !plot.has_window);
    keel_release(picture);

    assert_null(start("plot", NULL, &diag)); /* Another app knows nothing of it. */
    assert_said(&diag, "choose one of: gl, gles, null\n");
    assert_null(start("plt", &system, &diag));
    assert_said(&diag, "choose one of: gl, gles, null, plot\n");
    keel_app_destroy(app);
    assert_int_equal(plot.made, 0);
    keel_diag_clear(&diag);
}

TEST(it_can_stand_in_for_keels_own_and_have_a_window) {
    test_display();
    plotter plot = {0};
    keel_render_system system = plotting(&plot, "gl");
    system.window = KEEL_WINDOW_PLAIN;
    keel_app *app = start(NULL, &system, NULL);
    require(app && keel_loop_advance(keel_app_loop(app)));
    assert_true(plot.has_window && plot.frames == 1);
    keel_app_destroy(app);
}

static void keep(void *self, void *buffer) { (void)self, (void)buffer; }

TEST(one_that_is_incomplete_or_does_not_start_is_reported) {
    keel_diag diag = {0};
    assert_null(start("null", &(keel_render_system){0}, &diag));
    assert_said(&diag, "render_systems[0] has no name");
    keel_render_system system = plotting(&(plotter){.refuses = true}, "plot");
    assert_null(start("plot", &system, &diag));
    assert_said(&diag, "the plot renderer did not start");
    system.destroy_buffer = keep;
    assert_null(start("plot", &system, &diag));
    assert_said(&diag, "\"plot\" needs all of create_buffer, destroy_buffer and map");
    keel_diag_clear(&diag);
}
