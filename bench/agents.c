/* A tick of 1,000 wandering agents and of 10,000, in the open and among walls; and of followers. */
#include "bench.h"

#include <keel/keel.h>

#include <math.h>

enum { WARM_UP = 240, ROUNDS = 12, TICKS = 30, FEW = 1000, MANY = 10000 };

static keel_app *start(const char *scene, int agents) {
    keel_argument count = {"agents", keel_number(agents)};
    keel_app *app = keel_app_create(&(keel_app_desc){.project = KEEL_CHECKOUT "/bench/agents",
                                                     .scene = scene,
                                                     .renderer = "null",
                                                     .symbols = &count,
                                                     .symbol_count = 1});
    BENCH_CHECK(app);
    return app;
}

/* The mean of a run, since the searches fall in some ticks and not in others. */
static double time_ticks(keel_app *app, int ticks) {
    double start_ms = bench_cpu_ms();
    for (int i = 0; i < ticks; i++) BENCH_CHECK(keel_loop_tick(keel_app_loop(app)));
    return (bench_cpu_ms() - start_ms) / ticks;
}

static void check_that_most_walk(keel_app *app, int agents) {
    keel_world *world = keel_app_world(app);
    int walking = 0;
    for (keel_node at = {0}; (at = keel_find_tagged(world, "agent", at)).slot;)
        walking += keel_scope_get(keel_world_tree(world), at, "pace", keel_number(0)).number > 0;
    BENCH_CHECK(walking > agents / 2);
}

static double compare(const char *scene) {
    keel_app *few = start(scene, FEW), *many = start(scene, MANY);
    time_ticks(few, WARM_UP);
    time_ticks(many, WARM_UP);
    double best_few = INFINITY, best_many = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        best_few = fmin(best_few, time_ticks(few, TICKS));
        best_many = fmin(best_many, time_ticks(many, TICKS));
    }
    check_that_most_walk(few, FEW);
    check_that_most_walk(many, MANY);
    printf("%-10s 1,000: %8.3f  10,000: %8.3f ms\n", scene, best_few, best_many);
    keel_app_destroy(few);
    keel_app_destroy(many);
    return best_many / best_few;
}

int main(void) {
    double open = compare("Open"), walls = compare("Walls");
    compare("Chase");
    bool met = bench_at_most("10,000 wanderers / 1,000", open, 12);
    return !(bench_at_most("The same among walls", walls, 12) && met);
}
