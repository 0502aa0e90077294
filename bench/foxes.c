/* 100 and 1,000 skinned models, each at its own point of a clip and all in view. The model is the
 * glTF sample Fox where that lies beside the checkout, and otherwise a worm of about its size.
 *
 * With no arguments, it compares the two counts. `foxes FRAMES [PNG]` is Keel's side of the race,
 * and `foxes --export FILE` writes the model for OGRE's. FOXES_WORM=1 chooses the worm. */
#include "peers/foxes.h"
#include "bench.h"
#include "foxes/export.h"
#include "foxes/worm.h"

#include <keel/import.h>

#include "base/text.h"
#include "bench_app.h"

#include <limits.h>
#include <unistd.h>

#define FOX KEEL_CHECKOUT "/../shared/data/gltf/Fox/Fox.glb"

enum { ROUNDS = 5, FRAMES = 100, FEW = 100 };
enum { TICK, POSE, DRAW, WHOLE, STAGES };

#define SPELL(...) #__VA_ARGS__
#define TEXT(...) SPELL(__VA_ARGS__)

static void write_scene(const char *model) {
    FILE *file = fopen("config/main.yaml", "w");
    BENCH_CHECK(file);
    fprintf(file, "scene:\n Main:\n  children:\n");
    fprintf(file, "   eye: {position: [%s], camera: {look_at: [0, 0, 0], fov: %d}}\n",
            TEXT(FOX_EYE), FOX_FOV_DEGREES);
    fprintf(file, "   fox:\n    repeat: = foxes\n    model: %s\n    scale: %s\n", model,
            TEXT(FOX_SCALE));
    fprintf(file, "    symbols:\n     column: = index %% %d\n     row: = floor(index / %d)\n",
            FOX_COLUMNS, FOX_COLUMNS);
    fprintf(file, "    position: = vec3(%s)\n", TEXT(FOX_X(column), 0, FOX_Z(row)));
    fprintf(file, "    animation: {clip: %s, offset: = %s, speed: = %s}\n", FOX_CLIP,
            TEXT(FOX_OFFSET(index)), TEXT(FOX_SPEED(index)));
    BENCH_CHECK(fclose(file) == 0);
}

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    BENCH_CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void copy_fox(const char *path) {
    static char bytes[1 << 20];
    FILE *file = fopen(FOX, "rb");
    BENCH_CHECK(file);
    write_file(path, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

/* In the current folder. Returns the model's name. */
static const char *write_project(bool has_fox) {
    const char *model = has_fox ? "Fox.glb" : "worm.kmesh";
    if (has_fox) {
        copy_fox(model);
    } else {
        keel_bytes *worm = worm_create();
        write_file(model, worm->data, worm->size);
        keel_release(worm);
    }
    BENCH_CHECK(mkdir("config", S_IRWXU) == 0);
    write_scene(model);
    char text[80];
    snprintf(text, sizeof text, "symbols: {foxes: 0}\nwindow: {width: %d, height: %d}\n", FOX_WIDTH,
             FOX_HEIGHT);
    write_file("keel.yaml", text, strlen(text));
    return model;
}

static keel_app *open_app(const char *folder, int count) {
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = folder,
                                         .headless = true,
                                         .threads = 1,
                                         .symbols = &(keel_argument){"foxes", keel_number(count)},
                                         .symbol_count = 1,
                                         .add_decoders = keel_import_register});
    BENCH_CHECK(app);
    return app;
}

/* One tick, and a draw half way into it. Keeps each stage's best time. */
static void time_frame(keel_app *app, double *best) {
    const keel_window_settings *window = &app->project->settings->window;
    uint64_t tick = app->world->clock.tick + 1;
    double at[STAGES] = {bench_cpu_ms()};
    keel_world_tick(app->world, (keel_world_clock){tick, (double)tick / 60, 1 / 60.0});
    at[TICK + 1] = bench_cpu_ms();
    keel_draw_list list = keel_world_draw(app->world, window->width, window->height, 0.5F);
    at[POSE + 1] = bench_cpu_ms();
    BENCH_CHECK(keel_renderer_draw(app->renderer, &list, &app->drawn, NULL));
    keel_renderer_finish(app->renderer);
    at[DRAW + 1] = bench_cpu_ms();
    for (int stage = 0; stage < STAGES; stage++) {
        double time = stage == WHOLE ? at[WHOLE] - at[0] : at[stage + 1] - at[stage];
        if (tick == 1 || time < best[stage]) best[stage] = time;
    }
}

static void check_drawn(const keel_app *app, int count) {
    BENCH_CHECK(app->drawn.draw_calls == 1 && app->drawn.instances == (size_t)count);
}

static bool compare_counts(const char *folder) {
    /* Mesa keeps its OpenGL layer but draws nothing, which leaves the engine's own time. */
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    const int counts[] = {FEW, FOXES};
    keel_app *apps[] = {open_app(folder, FEW), open_app(folder, FOXES)};
    double best[2][STAGES] = {0};
    for (int frame = 0; frame < ROUNDS * FRAMES * 2; frame++)
        time_frame(apps[frame / FRAMES % 2], best[frame / FRAMES % 2]);
    for (size_t i = 0; i < KEEL_COUNT(apps); i++) {
        check_drawn(apps[i], counts[i]);
        printf("%5d foxes: tick %.4f  pose %.4f  cull and draw %.4f  frame %.4f\n", counts[i],
               best[i][TICK], best[i][POSE], best[i][DRAW], best[i][WHOLE]);
        keel_app_destroy(apps[i]);
    }
    return bench_at_most("1,000 foxes to 100", best[1][WHOLE] / best[0][WHOLE], 12);
}

static void race(const char *folder, char **words) {
    keel_app *app = open_app(folder, FOXES);
    bench_print("foxes", bench_time(bench_whole_frame, app, bench_count(words[1])), "ms/frame");
    check_drawn(app, FOXES);
    keel_image *picture = words[2] ? keel_app_picture(app) : NULL;
    BENCH_CHECK(!words[2] || (picture && keel_image_save(picture, words[2], NULL)));
    keel_release(picture);
    keel_app_destroy(app);
}

int main(int count, char **words) {
    BENCH_CHECK(count <= 3);
    char folder[] = "/tmp/keel-foxes-XXXXXX", here[PATH_MAX];
    BENCH_CHECK(getcwd(here, sizeof here) && mkdtemp(folder) && chdir(folder) == 0);
    const char *model = write_project(!getenv("FOXES_WORM") && access(FOX, R_OK) == 0);
    BENCH_CHECK(chdir(here) == 0);
    bool met = true;
    if (count == 1) {
        printf("%s, best ms\n", model);
        met = compare_counts(folder);
    } else if (keel_same(words[1], "--export")) {
        export_model(folder, model, words[2]);
    } else {
        race(folder, words);
    }
    bench_remove_folder(folder);
    return met ? 0 : 1;
}
