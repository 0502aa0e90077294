/* Keel's side of the untidy scene: untidy FRAMES [PICTURE.png]. A frame is the spawning and
 * destroying, a tick, culling, filling the instance buffers, the draw calls and glFinish. */
#include "peers/untidy.h"
#include "untidy/project.h"

#include "bench_app.h"

typedef struct {
    keel_app *app;
    const untidy_change *changes;
    keel_node nodes[UNTIDY_NODES];
    char names[UNTIDY_ACTORS][16];
    double best_churn;
} untidy;

static void spawn(untidy *scene, int index, const untidy_node *node) {
    const keel_argument arguments[] = {{"x", keel_number(node->x)},
                                       {"z", keel_number(node->z)},
                                       {"phase", keel_number(node->phase)}};
    keel_spawn_desc desc = {scene->names[node->actor], .arguments = arguments,
                            .argument_count = KEEL_COUNT(arguments)};
    if (node->parent != UNTIDY_ROOT) desc.parent = scene->nodes[node->parent];
    scene->nodes[index] = keel_spawn(scene->app->world, &desc);
    BENCH_CHECK(scene->nodes[index].slot);
}

static void churn(untidy *scene, int frame) {
    const untidy_change *changes = scene->changes + (size_t)frame * UNTIDY_CHURN;
    for (const untidy_change *change = changes; change < changes + UNTIDY_CHURN; change++) {
        BENCH_CHECK(keel_destroy(scene->app->world, scene->nodes[change->index]));
        spawn(scene, change->index, &change->node);
    }
}

static void draw_frame(void *state, int frame) {
    untidy *scene = state;
    double start = bench_cpu_ms();
    churn(scene, frame);
    double spent = bench_cpu_ms() - start;
    if (!frame || spent < scene->best_churn) scene->best_churn = spent;
    BENCH_CHECK(keel_loop_advance(scene->app->loop));
    keel_renderer_finish(scene->app->renderer);
}

int main(int count, char **words) {
    BENCH_CHECK(count == 2 || count == 3);
    int frames = bench_count(words[1]);
    char folder[] = "/tmp/keel-untidy-XXXXXX";
    BENCH_CHECK(mkdtemp(folder));
    untidy_write_project(folder);

    untidy *scene = keel_alloc(1, sizeof *scene);
    scene->app =
        keel_app_create(&(keel_app_desc){.project = folder, .headless = true, .threads = 1});
    BENCH_CHECK(scene->app);
    for (int i = 0; i < UNTIDY_ACTORS; i++)
        snprintf(scene->names[i], sizeof scene->names[i], "a%d", i);
    untidy_plan *plan = untidy_plan_create();
    for (int i = 0; i < UNTIDY_NODES; i++) spawn(scene, i, &plan->nodes[i]);
    untidy_change *changes = untidy_changes(plan, frames);
    scene->changes = changes;

    bench_times times = bench_time(draw_frame, scene, frames);
    const keel_render_stats *drawn = &scene->app->drawn;
    BENCH_CHECK(drawn->instances > UNTIDY_NODES / 4);
    fprintf(stderr, "%zu triangles in %zu calls; spawning and destroying take %.3f ms\n",
            (size_t)drawn->triangles, (size_t)drawn->draw_calls, scene->best_churn);
    bench_print("keel untidy", times, "ms/frame");
    if (count == 3) {
        keel_image *picture = keel_app_picture(scene->app);
        BENCH_CHECK(picture && keel_image_save(picture, words[2], NULL));
        keel_release(picture);
    }
    keel_app_destroy(scene->app);
    bench_remove_folder(folder);
    free(changes);
    free(plan);
    free(scene);
    return 0;
}
