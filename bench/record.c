/* What recording adds to the engine's time for a frame of examples/harbour. */
#include "bench.h"

#include "app/app.h"
#include "app/module/disk.h"

#include <keel/import.h>

#include <malloc.h>

/* A run of frames has one of the recording's snapshots in it. */
enum { FRAMES = 600, ROUNDS = 9 };

static void play(void *app, int run) {
    (void)run;
    for (int i = 0; i < FRAMES; i++) BENCH_CHECK(keel_loop_advance(keel_app_loop(app)));
}

/* Returns the share that recording adds. Rounds are interleaved, and the best of each is kept. */
static double compare(const char *renderer, const char *file) {
    keel_app_desc desc = {
        .project = KEEL_CHECKOUT "/examples/harbour", .renderer = renderer, .headless = true,
        .add_decoders = keel_import_register};
    keel_app *apps[2] = {keel_app_create(&desc), keel_app_create_with(&desc, file, NULL)};
    BENCH_CHECK(apps[0] && apps[1]);
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 2; i++) times[i][round] = bench_time(play, apps[i], 1).best * 1e3 / FRAMES;
    }
    BENCH_CHECK(apps[1]->recorder);
    for (int i = 0; i < 2; i++) {
        char name[64];
        snprintf(name, sizeof name, "a frame, %s%s", renderer, i ? ", recorded" : "");
        qsort(times[i], ROUNDS, sizeof(double), bench_by_time);
        bench_print(name, (bench_times){times[i][0], times[i][ROUNDS / 2]}, "us");
        keel_app_destroy(apps[i]);
    }
    return times[1][0] / times[0][0] - 1;
}

int main(void) {
    /* As for Swarm, Mesa keeps its OpenGL layer but draws nothing. */
    uv_os_setenv("GALLIUM_NOOP", "1");
    uv_os_setenv("LIBGL_ALWAYS_SOFTWARE", "1");
    uv_os_setenv("LP_NUM_THREADS", "0");
    mallopt(M_TRIM_THRESHOLD, 1000000000);
    mallopt(M_MMAP_THRESHOLD, 33000000);

    keel_arena arena = {0};
    char temporary[4096];
    const char *folder = NULL;
    BENCH_CHECK(!uv_os_tmpdir(temporary, &(size_t){sizeof temporary}));
    BENCH_CHECK(!keel_disk_make_unique_folder(
        &arena, keel_arena_format(&arena, "%s/keel-record-", temporary), &folder));
    const char *file = keel_arena_format(&arena, "%s/harbour.krec", folder);
    double added = compare("gl", file);
    compare("null", file);
    keel_disk_remove(folder);
    keel_arena_free(&arena);
    return !bench_at_most("added by recording / a frame", added, 0.1);
}
