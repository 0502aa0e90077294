/* What each kind of light adds to a frame. The driver's drawing counts, as it does in software. */
#include "bench.h"

#include "bench_app.h"

enum { RUNS = 9 };

static double time_scene(const char *name, const char *scene) {
    keel_app *app = keel_app_create(&(keel_app_desc){
        .project = KEEL_CHECKOUT "/bench/light", .scene = scene, .headless = true});
    BENCH_CHECK(app);
    bench_times times = bench_time(bench_whole_frame, app, RUNS);
    keel_app_destroy(app);
    bench_print(name, times, "ms/frame");
    return times.best;
}

int main(void) {
    time_scene("one sun", "Main");
    time_scene("with a sky and fog", "Sky");
    time_scene("with shadows that stand still", "StillShadows");
    time_scene("with shadows that move", "MovingShadows");
    double ranged = time_scene("with 63 lamps of 2.5 m", "Lamps");
    double endless = time_scene("with 63 lamps without a range", "EndlessLamps");
    return !bench_at_most("lamps with a range / without", ranged / endless, 0.33);
}
