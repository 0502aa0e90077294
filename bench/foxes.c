/* 100 and 1,000 skinned models, each at its own point of a clip and all in view. The model is the
 * glTF sample Fox where that lies beside the checkout, and otherwise a worm of about its size. */
#include "bench.h"
#include "foxes/worm.h"

#include <keel/import.h>

#include "app/app.h"
#include "base/text.h"

#include <ftw.h>
#include <unistd.h>

#define FOX KEEL_CHECKOUT "/../shared/data/gltf/Fox/Fox.glb"

enum { ROUNDS = 5, FRAMES = 100, FEW = 100, MANY = 1000 };
enum { TICK, POSE, DRAW, WHOLE, STAGES };

static const char scene[] =
    "scene:\n Main:\n  children:\n"
    "   eye: {position: [0, 60, 60], camera: {look_at: [0, 0, 0]}}\n"
    "   fox:\n    repeat: = foxes\n    model: %s\n    scale: 0.01\n"
    "    position: = vec3(index %% 40 - 20, 0, floor(index / 40) * 2 - 25)\n"
    "    animation: {clip: Run, offset: = random(index), speed: = 1 + random(-index) / 4}\n";

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    BENCH_CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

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
    char text[sizeof scene + 16];
    snprintf(text, sizeof text, scene, model);
    BENCH_CHECK(mkdir("config", S_IRWXU) == 0);
    write_text("config/main.yaml", text);
    write_text("keel.yaml", "symbols: {foxes: 0}\n");
    return model;
}

static keel_app *open_app(int count) {
    keel_app *app =
        keel_app_create(&(keel_app_desc){.headless = true,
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

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* Any argument chooses the worm. */
int main(int word_count, char **words) {
    (void)words;
    /* Mesa keeps its OpenGL layer but draws nothing, which leaves the engine's own time. */
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    char folder[] = "/tmp/keel-foxes-XXXXXX";
    BENCH_CHECK(mkdtemp(folder) && chdir(folder) == 0);
    printf("%s, best ms\n", write_project(word_count < 2 && access(FOX, R_OK) == 0));

    const int counts[] = {FEW, MANY};
    keel_app *apps[] = {open_app(FEW), open_app(MANY)};
    double best[2][STAGES] = {0};
    for (int frame = 0; frame < ROUNDS * FRAMES * 2; frame++)
        time_frame(apps[frame / FRAMES % 2], best[frame / FRAMES % 2]);
    for (size_t i = 0; i < KEEL_COUNT(apps); i++) {
        BENCH_CHECK(apps[i]->drawn.draw_calls == 1 &&
                    apps[i]->drawn.instances == (size_t)counts[i]);
        printf("%5d foxes: tick %.4f  pose %.4f  cull and draw %.4f  frame %.4f\n", counts[i],
               best[i][TICK], best[i][POSE], best[i][DRAW], best[i][WHOLE]);
        keel_app_destroy(apps[i]);
    }
    BENCH_CHECK(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
    return bench_at_most("1,000 foxes to 100", best[1][WHOLE] / best[0][WHOLE], 12) ? 0 : 1;
}
