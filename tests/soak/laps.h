/* A copy of examples/ducks that is played, and changed as it runs, a lap at a time. Each lap ends
 * at the title menu, where the same things are in memory. */
#ifndef KEEL_TESTS_SOAK_LAPS_H
#define KEEL_TESTS_SOAK_LAPS_H

#include <keel/app.h>

typedef struct soak {
    keel_app *app;
    keel_diag diag;
    const char *project, *save;
    bool draws;     /* With a driver. */
    uint64_t ticks; /* A load turns the game's own count back. */
    unsigned edits, reloads, scene_changes, loads, swaps;
    unsigned heard; /* Reloads and builds that have ended. */
    bool taken;     /* Whether the last one was. */
} soak;

/* Each lap changes scene five times and takes in three changes, of which one is refused. */
typedef struct soak_lap {
    unsigned ticks; /* Of play, at the least. */
    bool saves;     /* It saves and loads through the menus too. */
    bool swaps;     /* It changes the C too. */
} soak_lap;

void soak_start(soak *run, const char *renderer);
void soak_run_lap(soak *run, soak_lap lap);
void soak_end(soak *run);

#endif
