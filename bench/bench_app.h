/* For the benchmarks that run an app. */
#ifndef KEEL_BENCH_APP_H
#define KEEL_BENCH_APP_H

#include "bench.h"

#include "app/app.h"

#include <ftw.h>

/* One tick and its draw, to the end. `state` is the app. */
static inline void bench_whole_frame(void *state, int run) {
    (void)run;
    keel_app *app = state;
    BENCH_CHECK(keel_loop_advance(app->loop));
    keel_renderer_finish(app->renderer);
}

static inline int bench_remove_entry(const char *path, const struct stat *status, int kind,
                                     struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static inline void bench_remove_folder(const char *folder) {
    BENCH_CHECK(nftw(folder, bench_remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

#endif
