/* Keel's side of Swarm: swarm PROJECT moving|still|between FRAMES. A frame is a tick, culling,
 * filling the instance buffers, the draw calls and glFinish, as in the peers. */
#include "bench.h"

#include "app/app.h"

static void frame_on_tick(void *state, int run) {
    (void)run;
    keel_app *app = state;
    BENCH_CHECK(keel_loop_advance(app->loop));
    keel_renderer_finish(app->renderer);
}

/* As on a screen that is out of step with the ticks: one tick, then a draw half way into it. */
static void frame_between_ticks(void *state, int run) {
    keel_app *app = state;
    const keel_window_settings *window = &app->project->settings->window;
    keel_world_tick(app->world, (keel_world_clock){(uint64_t)run + 1, (run + 1) / 60.0, 1 / 60.0});
    keel_draw_list list = keel_world_draw(app->world, window->width, window->height, 0.5F);
    BENCH_CHECK(keel_renderer_draw(app->renderer, &list, &app->drawn, NULL));
    keel_renderer_finish(app->renderer);
}

int main(int count, char **words) {
    BENCH_CHECK(count == 4);
    const char *mode = words[2];
    const char *scene = keel_same(mode, "still") ? "Still" : "Moving";
    keel_app *app =
        keel_app_create(&(keel_app_desc){.project = words[1], .scene = scene, .headless = true});
    BENCH_CHECK(app);
    bench_times times = bench_time(keel_same(mode, "between") ? frame_between_ticks : frame_on_tick,
                                   app, bench_count(words[3]));
    BENCH_CHECK(app->drawn.instances > app->world->node_count / 3);
    char name[64];
    snprintf(name, sizeof name, "keel %s", mode);
    bench_print(name, times, "ms/frame");
    keel_app_destroy(app);
    return 0;
}
