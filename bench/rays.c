/* Rays into Swarm, and at a mesh of a million triangles, each beside a hundredth of the size. */
#include "bench.h"

#include <keel/import.h>
#include <keel/keel.h>

#include <math.h>
#include <unistd.h>

enum { RAYS = 2000, RUNS = 9 };

static void cast_rays(void *world, int run) {
    (void)run;
    keel_vec2 size = keel_picture_size(world);
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        keel_vec2 pixel = {size.x * fmodf((float)i * 0.618034F, 1), size.y * (float)i / RAYS};
        hits += keel_cast_ray(world, keel_pixel_ray(world, pixel), NULL, NULL);
    }
    BENCH_CHECK(hits > 0);
}

/* Prints the time of the first ray, which has no tree to use, and of each one later. */
static double time_rays(const char *name, keel_app_desc desc) {
    desc.renderer = "null";
    desc.add_decoders = keel_import_register;
    keel_app *app = keel_app_create(&desc);
    BENCH_CHECK(app);
    keel_world *world = keel_app_world(app);
    keel_vec2 size = keel_picture_size(world);
    keel_ray ray = keel_pixel_ray(world, (keel_vec2){size.x / 2, size.y / 2});
    double start = bench_cpu_ms();
    keel_cast_ray(world, ray, NULL, NULL);
    double first = bench_cpu_ms() - start;
    bench_times times = bench_time(cast_rays, world, RUNS);
    keel_app_destroy(app);
    bench_print(name, (bench_times){times.best * 1e3 / RAYS, times.median * 1e3 / RAYS}, "us");
    bench_print("  the first ray", (bench_times){first, first}, "ms");
    return times.best;
}

static double time_swarm(const char *name, double cubes) {
    return time_rays(name, (keel_app_desc){.project = KEEL_CHECKOUT "/examples/swarm",
                                           .symbols = &(keel_argument){"cubes", keel_number(cubes)},
                                           .symbol_count = 1});
}

static double time_hills(const char *name, int side) {
    char folder[] = "/tmp/keel-rays-XXXXXX", path[64];
    BENCH_CHECK(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/hills.obj", folder);
    FILE *file = fopen(path, "w");
    BENCH_CHECK(file);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            fprintf(file, "v %d %d %.3f\n", x, y,
                    sin(x * 20.0 / side) * cos(y * 20.0 / side) * side / 20);
    }
    for (int i = 1; i < side * (side - 1); i++) {
        if (i % side) fprintf(file, "f %d %d %d %d\n", i, i + 1, i + 1 + side, i + side);
    }
    BENCH_CHECK(fclose(file) == 0);
    double time = time_rays(
        name,
        (keel_app_desc){.project = folder, .model = "hills.obj", .width = 512, .height = 512});
    BENCH_CHECK(unlink(path) == 0 && rmdir(folder) == 0);
    return time;
}

int main(void) {
    double few = time_swarm("a ray among 1,200 cubes", 1200);
    double many = time_swarm("a ray among 100,000 cubes", 100000);
    double small = time_hills("a ray at 10,082 triangles", 72);
    double large = time_hills("a ray at 999,698 triangles", 708);
    bool met = bench_at_most("100,000 cubes / 1,200", many / few, 10);
    met &= bench_at_most("999,698 triangles / 10,082", large / small, 10);
    return !met;
}
