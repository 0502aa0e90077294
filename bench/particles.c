/* A fountain of 10,000 particles and of 100,000, stage by stage. */
#include "bench.h"

#include "app/app.h"

#include <math.h>

enum { TICK, SPRITES, SUBMIT, FRAME, STAGES };
enum { ROUNDS = 10, FRAMES = 20 };

typedef struct {
    double particles;
    keel_app *app;
    double best[STAGES];
} fountain;

/* One tick, and a draw half way into it. */
static void time_frame(fountain *f) {
    keel_world *world = f->app->world;
    uint64_t tick = world->clock.tick + 1;
    double at[STAGES] = {bench_cpu_ms()};
    keel_world_tick(world, (keel_world_clock){tick, (double)tick / 60, 1 / 60.0});
    at[SPRITES] = bench_cpu_ms();
    keel_draw_list list = keel_world_draw(world, 1280, 720, 0.5F);
    at[SUBMIT] = bench_cpu_ms();
    BENCH_CHECK(keel_renderer_draw(f->app->renderer, &list, NULL, NULL));
    keel_renderer_finish(f->app->renderer);
    at[FRAME] = bench_cpu_ms();
    for (int stage = 0; stage < FRAME; stage++)
        f->best[stage] = fmin(f->best[stage], at[stage + 1] - at[stage]);
    f->best[FRAME] = fmin(f->best[FRAME], at[FRAME] - at[TICK]);
    double drawn = (double)list.views[list.view_count - 1].drawing.sprite_count;
    BENCH_CHECK(fabs(drawn / f->particles - 1) < 0.02);
}

static fountain start(double particles) {
    keel_argument count = {"particles", keel_number(particles)};
    keel_app *app = keel_app_create(&(keel_app_desc){.project = KEEL_CHECKOUT "/bench/particles",
                                                     .headless = true,
                                                     .symbols = &count,
                                                     .symbol_count = 1});
    BENCH_CHECK(app);
    return (fountain){particles, app, {INFINITY, INFINITY, INFINITY, INFINITY}};
}

int main(void) {
    /* Mesa keeps its OpenGL layer but draws nothing, which leaves the engine's own time. */
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    fountain few = start(10000), many = start(100000);
    for (int i = 0; i < ROUNDS * FRAMES * 2; i++) time_frame(i / FRAMES % 2 ? &many : &few);
    const char *const names[] = {"tick", "sprites", "submit", "frame"};
    for (int stage = 0; stage < STAGES; stage++)
        printf("%-10s 10,000: %8.3f  100,000: %8.3f ms\n", names[stage], few.best[stage],
               many.best[stage]);
    keel_app_destroy(few.app);
    keel_app_destroy(many.app);
    return !bench_at_most("100,000 particles / 10,000", many.best[FRAME] / few.best[FRAME], 12);
}
