/* One run of an app from the command line: what was asked for, and how far it has got. */
#ifndef KEEL_CLI_PLAY_PLAY_H
#define KEEL_CLI_PLAY_PLAY_H

#include "cli/cli.h"
#include "cli/play/csv.h"
#include "cli/progress.h"
#include "cli/stopper.h"

typedef enum keel_pace {
    KEEL_PACE_REAL,   /* By the clock. */
    KEEL_PACE_FRAMES, /* A tick and a draw, with no waiting. */
    KEEL_PACE_TICKS,  /* The same, with a draw only for a picture. */
} keel_pace;

#define KEEL_NEVER UINT64_MAX

typedef struct keel_film {
    const char *folder; /* NULL if no frames are wanted. */
    const char *camera; /* A node's path; NULL for the scene's own. */
    bool depth;
} keel_film;

typedef struct keel_outing {
    keel_call *call;
    keel_pace pace;
    uint64_t most_steps; /* Either of these may be KEEL_NEVER. */
    uint64_t every;
    uint32_t seed;
    keel_gauge until;
    keel_csv csv;
    keel_film film;

    keel_app *app;
    keel_stopper stopper;
    keel_progress *progress;
    uint64_t steps;
    uint64_t next_look; /* When to look for a signal, on the system's clock. */
    bool logged;        /* The last tick has its row and its picture. */
    bool ended;         /* As asked, by --until. */
} keel_outing;

/* Fills `play` and `desc`. Gives an exit status, after a message unless that is KEEL_EXIT_OK. */
int keel_outing_read_options(keel_outing *run, keel_app_desc *desc);

/* Runs the app to its end, logging as it goes. False if it could not begin. */
bool keel_outing_drive(keel_outing *run);

/* These report to the app. The first checks the camera and makes the folder. */
bool keel_film_open(const keel_film *film, keel_app *app);
bool keel_film_shoot(const keel_film *film, keel_app *app); /* Named after the tick. */
bool keel_film_screenshot(const keel_film *film, keel_app *app, const char *path);

#endif
