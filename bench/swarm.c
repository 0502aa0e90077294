/* Keel's side of Swarm. A frame is a tick, culling, filling the instance buffers, the draw calls
 * and glFinish, as in the peers. */
#include "swarm/call.h"

#include "bench_app.h"

#include <math.h>
#include <unistd.h>

static const char *const MODES[] = {"moving",    "still",    "few",    "between",
                                    "component", "building", "memory", NULL};

typedef struct {
    float x, z, speed, phase, amp, spin;
} Bob;
KEEL_TYPE(Bob, KEEL_FIELD(x), KEEL_FIELD(z), KEEL_FIELD(speed), KEEL_FIELD(phase), KEEL_FIELD(amp),
          KEEL_FIELD(spin));

static void bob(keel_world *world, keel_node node, void *component) {
    const Bob *cube = component;
    float time = (float)keel_world_time(world);
    float height = sinf(time * cube->speed + cube->phase) * cube->amp;
    float turn = time * cube->spin + cube->phase;
    keel_node_set_position(world, node, (keel_vec3){cube->x, height, cube->z});
    keel_node_set_rotation(world, node, (keel_vec3){0, turn * 57.29578F, 0});
}

static void bind_bob(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Bob), .tick = bob});
}

static keel_app *open_swarm(const swarm_call *call) {
    static const char *const variants = KEEL_CHECKOUT "/bench/swarm";
    keel_argument cubes = {"cubes", keel_number(call->cubes)};
    keel_app_desc desc = {.project = KEEL_CHECKOUT "/examples/swarm",
                          .headless = true,
                          .symbols = &cubes,
                          .symbol_count = 1,
                          .threads = call->threads ? (uint32_t)call->threads : 1};
    if (swarm_mode_is(call, "still")) desc.scene = "Still";
    if (swarm_mode_is(call, "building")) desc.renderer = "null";
    if (swarm_mode_is(call, "few") || swarm_mode_is(call, "component")) {
        desc.scene = swarm_mode_is(call, "few") ? "Few" : "Component";
        desc.mods = &variants;
        desc.mod_count = 1;
        desc.game = bind_bob;
    }
    keel_app *app = keel_app_create(&desc);
    BENCH_CHECK(app && app->world->node_count >= (size_t)call->cubes + 100);
    return app;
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

/* All that the process holds in memory but mapped files, which are the libraries. */
static double resident_bytes(void) {
    char line[128], *at = line;
    FILE *file = fopen("/proc/self/statm", "r");
    BENCH_CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    double pages[3]; /* In all, resident, and of those from files. */
    for (int i = 0; i < 3; i++) pages[i] = strtod(at, &at);
    return (pages[1] - pages[2]) * (double)sysconf(_SC_PAGESIZE);
}

/* Frames between ticks keep the most for each node. */
static double resident_after_frames(keel_app *app, int first, int count) {
    for (int frame = first; frame < first + count; frame++) frame_between_ticks(app, frame);
    return resident_bytes();
}

/* The growth from a tiny scene to this one, which leaves out the driver's own memory. */
static void measure_memory(const swarm_call *call) {
    keel_app *app = open_swarm(&(swarm_call){.mode = "moving", .cubes = 400});
    double before = resident_after_frames(app, 0, call->frames);
    keel_tree *tree = keel_world_tree(app->world);
    BENCH_CHECK(keel_scope_put(tree, keel_tree_root(tree), "cubes", keel_number(call->cubes)) &&
                keel_change_scene(app->world, "Moving"));
    double growth = resident_after_frames(app, call->frames, call->frames) - before;
    swarm_check_drawn(call, app->drawn.instances);
    bench_print("memory", bench_once(growth / (double)app->world->node_count), "B/node");
    keel_app_destroy(app);
}

static void time_building(const swarm_call *call) {
    double start = bench_cpu_ms();
    keel_app *app = open_swarm(call);
    bench_print("building", bench_once(bench_cpu_ms() - start), "ms");
    keel_app_destroy(app);
}

static void save_picture(keel_app *app, const char *path) {
    keel_image *picture = keel_app_picture(app);
    BENCH_CHECK(picture && keel_image_save(picture, path, NULL));
    keel_release(picture);
}

static void time_frames(const swarm_call *call) {
    keel_app *app = open_swarm(call);
    bench_times times =
        bench_time_by(call->threads ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID,
                      swarm_mode_is(call, "between") ? frame_between_ticks : bench_whole_frame, app,
                      call->frames);
    swarm_check_drawn(call, app->drawn.instances);
    bench_print(call->mode, times, "ms/frame");
    if (call->picture) save_picture(app, call->picture);
    keel_app_destroy(app);
}

int main(int count, char **words) {
    swarm_call call = swarm_read_call(count, words, MODES);
    if (swarm_mode_is(&call, "building"))
        time_building(&call);
    else if (swarm_mode_is(&call, "memory"))
        measure_memory(&call);
    else
        time_frames(&call);
    return 0;
}
