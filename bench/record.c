/* What recording adds to the engine's time for a frame of examples/harbour. */
#include "bench.h"

#include "app/app.h"
#include "vfs/disk.h"

#include <keel/import.h>

#include <malloc.h>

/* Long enough to take in one of the recording's snapshots. */
enum { FRAMES = 100, ROUNDS = 60 };

static double time_frames(keel_app *app) {
    double start = bench_cpu_ms();
    for (int i = 0; i < FRAMES; i++) BENCH_CHECK(keel_loop_advance(keel_app_loop(app)));
    return (bench_cpu_ms() - start) * 1e3 / FRAMES;
}

/* Returns the share that recording adds. Rounds are interleaved, and all count, since snapshots are
 * rare. */
static double compare(const char *renderer, const char *file) {
    keel_app_desc desc = {.project = KEEL_CHECKOUT "/examples/harbour",
                          .renderer = renderer,
                          .headless = true,
                          .add_decoders = keel_import_register};
    keel_app *apps[2] = {keel_app_create(&desc),
                         keel_app_create_with(&desc, (keel_app_extras){.record = file})};
    BENCH_CHECK(apps[0] && apps[1]);
    double means[2] = {0};
    for (int round = -1; round < ROUNDS; round++) {
        /* The first round compiles shaders. */
        for (int i = 0; i < 2; i++) means[i] += time_frames(apps[i]) / ROUNDS * (round >= 0);
    }
    BENCH_CHECK(apps[1]->recorder);
    printf("a frame with %-4s  mean %8.1f us, and recorded %8.1f us\n", renderer, means[0],
           means[1]);
    fflush(stdout);
    for (int i = 0; i < 2; i++) keel_app_destroy(apps[i]);
    return means[1] / means[0] - 1;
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
