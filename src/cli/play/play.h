/* One run of an app from the command line: what was asked for, and how far it has got. */
#ifndef KEEL_CLI_PLAY_PLAY_H
#define KEEL_CLI_PLAY_PLAY_H

#include "app/replay/replayer.h"
#include "cli/cli.h"
#include "cli/play/csv.h"
#include "cli/play/tracer.h"
#include "cli/progress.h"
#include "cli/stopper.h"

typedef enum keel_pace {
    KEEL_PACE_REAL,   /* By the clock. */
    KEEL_PACE_FRAMES, /* A tick and a draw, with no waiting. */
    KEEL_PACE_TICKS,  /* The same, with a draw only for a picture. */
    KEEL_PACE_REPLAY, /* A recording's frames; at their own speed if there is a window. */
} keel_pace;

#define KEEL_NEVER UINT64_MAX

typedef struct keel_film {
    const char *folder; /* NULL if no frames are wanted. */
    const char *camera; /* A node's path; NULL for the scene's own. */
    bool depth;
} keel_film;

typedef struct keel_outing {
    keel_call *call;
    const keel_companion *companion; /* May be NULL. */
    keel_pace pace;
    uint64_t most_steps; /* Either of these may be KEEL_NEVER. */
    uint64_t every;
    uint32_t seed;
    keel_gauge until;
    keel_csv csv;
    keel_film film;
    const char *record;  /* Where the recording goes, or NULL. */
    const char *renewed; /* The recording that is replayed, if that one is to replace it. */

    keel_replayer *replayer;
    keel_tracer *tracer; /* NULL without --trace. */
    keel_app *app;
    keel_stopper stopper;
    keel_progress *progress;
    uint64_t steps;
    uint64_t next_look; /* When to look for a signal, on the system's clock. */
    uint64_t began;     /* On that clock too. */
    unsigned skipped;   /* The pictures in a row that a late replay has left out. */
    bool logged;        /* The last tick has its row and its picture. */
    bool failed;        /* Logging it has given an error. */
    bool ended;         /* As asked, by --until. */
} keel_outing;

/* Fills `play` and `desc`. Gives an exit status, after a message unless that is KEEL_EXIT_OK. */
int keel_outing_read_options(keel_outing *run, keel_app_desc *desc);

/* The part of that which refuses two uses of one file. */
int keel_outing_read_files(keel_outing *run);

/* False, with a message, if a file for the run's end has no folder that it can be made in. */
bool keel_outing_can_write(keel_outing *run);

/* Puts a whole new recording in the place of any that is `renewed`. False if it leaves the old. */
bool keel_outing_renew_recording(keel_outing *run);

/* Runs the app to its end, logging as it goes. False if it could not begin. */
bool keel_outing_drive(keel_outing *run);

/* One frame of a replay. False at its end. */
bool keel_outing_replay_frame(keel_outing *run);

/* Whether a replay has reached its end, or the end that was asked for. */
bool keel_outing_played_all(const keel_outing *run);

/* Says how a replay went, and returns whether all that was to be played matched. */
bool keel_outing_judge_replay(const keel_outing *run);

/* These report to the app. The first checks the camera and makes the folder. */
bool keel_film_open(const keel_film *film, keel_app *app);
bool keel_film_shoot(const keel_film *film, keel_app *app); /* Named after the tick. */
bool keel_film_screenshot(const keel_film *film, keel_app *app, const char *path);

#endif
