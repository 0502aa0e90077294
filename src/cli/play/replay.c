/* The pace and the verdict of --replay. */
#include "base/diag.h"
#include "cli/play/play.h"

#include <inttypes.h>

enum { NS_IN_MS = 1000000, LONGEST_WAIT_MS = 100, LATE_MS = 50, MOST_SKIPPED = 8 };

/* Sleeps if the replay is ahead of the recorded run, and leaves pictures out while it is behind. */
static void keep_time(keel_outing *run) {
    uint64_t due = run->replayer->real / NS_IN_MS, now = (uv_hrtime() - run->began) / NS_IN_MS;
    if (due > now) {
        uv_sleep((unsigned)KEEL_MIN(due - now, LONGEST_WAIT_MS));
        /* A long stall of the recorded run is not sat through. */
        if (due - now > LONGEST_WAIT_MS) run->began -= (due - now - LONGEST_WAIT_MS) * NS_IN_MS;
    }
    run->skipped = now > due + LATE_MS && run->skipped < MOST_SKIPPED ? run->skipped + 1 : 0;
    run->app->skips_pictures = run->skipped > 0;
}

bool keel_outing_replay_frame(keel_outing *run) {
    keel_app *app = run->app;
    if (app->window && run->most_steps == KEEL_NEVER) keep_time(run);
    uint64_t draws = keel_loop_get_state(app->loop)->frame;
    bool played = keel_replayer_step(app);
    bool is_unseen = played ? draws == keel_loop_get_state(app->loop)->frame : app->skips_pictures;
    app->skips_pictures &= played;
    if (is_unseen) keel_app_draw(app);
    return played;
}

bool keel_outing_played_all(const keel_outing *run) {
    return keel_replayer_is_at_end(run->replayer) || run->ended || run->steps >= run->most_steps;
}

bool keel_outing_judge_replay(const keel_outing *run) {
    const keel_replayer *replayer = run->replayer;
    keel_diag *diag = run->app->diag;
    keel_location file = KEEL_IN_FILE(replayer->path);
    bool is_at_end = keel_replayer_is_at_end(replayer);
    if (replayer->differs) {
        if (!replayer->is_explained)
            keel_report(
                diag, KEEL_WARNING, file,
                "no snapshot that was reached shows the difference, so no field can be named");
        return false;
    }
    if (!keel_outing_played_all(run)) {
        return KEEL_FAIL(diag, file,
                         "the replay was stopped after %" PRIu64 " of its %" PRIu64 " ticks",
                         replayer->ticks, replayer->tick_count);
    }
    keel_app_flush(run->app);
    fprintf(stderr, "keel: %" PRIu64 " of %" PRIu64 " ticks replayed, and all matched%s\n",
            replayer->ticks, replayer->tick_count,
            is_at_end && !replayer->is_whole ? "; the recording was cut short there" : "");
    return true;
}
