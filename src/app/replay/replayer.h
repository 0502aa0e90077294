/* Runs an app from a recording, and checks each tick against it. */
#ifndef KEEL_APP_REPLAY_REPLAYER_H
#define KEEL_APP_REPLAY_REPLAYER_H

#include "app/app.h"
#include "app/replay/tape.h"

struct keel_replayer {
    const char *path;
    keel_text entries;
    keel_snapshot *start;
    uint64_t tick_count;
    bool is_whole; /* It has its end, and was not cut short. */
    bool runs_on;  /* To the end, even once a difference has been explained. */

    size_t at, next_file;                                 /* In `entries`. */
    int actions[KEEL_MOST_ACTIONS], axes[KEEL_MOST_AXES]; /* The project's index for each, or -1. */
    keel_input_state input;
    uint64_t ticks;       /* How many have been compared. */
    uint64_t real;        /* The nanoseconds that the frames so far took when they were recorded. */
    const uint64_t *hash; /* The recorded one, while a tick that has one is ending. */
    bool in_tick;
    bool differs, is_explained;
};

/* Reads and checks the whole file. NULL, with the reason, if it is refused. `path` must outlive it.
 */
keel_replayer *keel_replayer_open(const char *path, keel_diag *diag);
void keel_replayer_close(keel_replayer *replayer); /* Accepts NULL. */

/* The rest are for an app that has a replayer. This one comes once its project and input are open.
 */
void keel_replayer_attach(keel_app *app);

/* Plays the next frame. False if there is none, or the loop is stopped, or a difference has been
 * found and explained. */
bool keel_replayer_step(keel_app *app);

/* At a tick's end, where a recording takes its hash: before any load that the game has asked for.
 * It does nothing unless the app is replaying. */
void keel_replayer_check_tick(keel_app *app);

static inline bool keel_replayer_is_at_end(const keel_replayer *replayer) {
    return replayer->ticks == replayer->tick_count;
}

/* The next file that the recorded run read from outside. False if it read no more. */
bool keel_replayer_next_file(keel_replayer *replayer, keel_tape_entry *file);

#endif
