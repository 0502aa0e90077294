/* Spawning, reparenting and destroying a cube, in Swarm with 1,200 cubes and with 100,000. Then
 * only spawning and destroying one of the actors in nodes/, which has two expressions. */
#include "bench.h"

#include <keel/keel.h>

enum { NODES = 2000, RUNS = 15 };

static void churn(void *world, int run) {
    (void)run;
    keel_node from = keel_find(world, (keel_node){0}, "group[3]");
    keel_node to = keel_find(world, (keel_node){0}, "group[60]");
    keel_node under = keel_find(world, from, "red[0]"), other = keel_find(world, to, "red[0]");
    for (int i = 0; i < NODES; i++) {
        keel_argument slot = {"slot", keel_number(i)};
        keel_node cube = keel_spawn(
            world, &(keel_spawn_desc){"Cube", under, .arguments = &slot, .argument_count = 1});
        BENCH_CHECK(keel_scope_move(keel_world_tree(world), cube, other) &&
                    keel_destroy(world, cube));
    }
}

static void fire(void *world, int run) {
    (void)run;
    keel_node gun = keel_find(world, (keel_node){0}, "group[3]");
    for (int i = 0; i < NODES; i++) {
        keel_argument speed = {"speed", keel_number(i)};
        keel_node shot = keel_spawn(
            world, &(keel_spawn_desc){"Shot", gun, .arguments = &speed, .argument_count = 1});
        BENCH_CHECK(keel_destroy(world, shot));
    }
}

static bench_times time_among(double cubes, void (*work)(void *world, int run)) {
    static const char *const shots = KEEL_CHECKOUT "/bench/nodes";
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = KEEL_CHECKOUT "/examples/swarm",
                                         .renderer = "null",
                                         .symbols = &(keel_argument){"cubes", keel_number(cubes)},
                                         .symbol_count = 1,
                                         .mods = &shots,
                                         .mod_count = 1});
    BENCH_CHECK(app);
    bench_times times = bench_time(work, keel_app_world(app), RUNS);
    keel_app_destroy(app);
    return (bench_times){times.best * 1e3 / NODES, times.median * 1e3 / NODES};
}

int main(void) {
    bench_times few = time_among(1200, churn), many = time_among(100000, churn);
    bench_print("a node's life among 1,200", few, "us");
    bench_print("a node's life among 100,000", many, "us");
    bench_print("a shot's life among 100,000", time_among(100000, fire), "us");
    return !bench_at_most("100,000 nodes / 1,200 nodes", many.best / few.best, 2);
}
