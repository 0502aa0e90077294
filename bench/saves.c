/* Saving and loading Swarm with 100,000 cubes, beside starting it. */
#include "bench.h"

#include <keel/keel.h>

#include <unistd.h>

enum { RUNS = 5 };

typedef struct {
    keel_app *app;
    char path[32];
} game;

static void start(void *state, int run) {
    (void)run;
    game *g = state;
    keel_app_destroy(g->app);
    g->app =
        keel_app_create(&(keel_app_desc){.project = KEEL_CHECKOUT "/examples/swarm",
                                         .renderer = "null",
                                         .symbols = &(keel_argument){"cubes", keel_number(1e5)},
                                         .symbol_count = 1});
    BENCH_CHECK(g->app && keel_loop_advance(keel_app_loop(g->app)));
}

static void save(void *state, int run) {
    (void)run;
    const game *g = state;
    BENCH_CHECK(keel_app_save(g->app, g->path));
}

static void load(void *state, int run) {
    (void)run;
    const game *g = state;
    BENCH_CHECK(keel_app_load(g->app, g->path));
}

int main(void) {
    game g = {.path = "/tmp/keel-bench-XXXXXX"};
    int file = mkstemp(g.path);
    BENCH_CHECK(file >= 0 && close(file) == 0);
    bench_times started = bench_time(start, &g, RUNS), saved = bench_time(save, &g, RUNS),
                loaded = bench_time(load, &g, RUNS);
    bench_print("start 100,000 nodes", started, "ms");
    bench_print("save 100,000 nodes", saved, "ms");
    bench_print("load 100,000 nodes", loaded, "ms");
    printf("%-34s %8.3f\n", "save and load / start", (saved.best + loaded.best) / started.best);
    keel_app_destroy(g.app);
    return remove(g.path) != 0;
}
