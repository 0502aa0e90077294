/* Steps an app until its end, and logs what was asked for after each tick. */
#include "app/replay/recorder.h"
#include "app/snapshot/saves.h"
#include "base/diag.h"
#include "cli/play/play.h"

#include <inttypes.h>

/* Looking for a signal is a system call, which would be most of a small world's tick. */
enum { NS_BETWEEN_LOOKS = 10000000 };

/* With no devices, a pause that has lasted this many steps is taken to have no end. */
enum { LONGEST_PAUSE = 1000000 };

static bool log_tick(keel_outing *run) {
    size_t errors = run->app->diag->errors;
    run->logged = true;
    bool written = (!run->csv.is_open || keel_csv_add_row(&run->csv, run->app->world)) &&
                   (!run->film.folder || keel_film_shoot(&run->film, run->app));
    run->failed |= run->app->diag->errors > errors;
    return written;
}

/* False if --until has no value. */
static bool check_end(keel_outing *run) {
    if (!run->until.expr) return true;
    keel_value reached = keel_gauge_read(&run->until, run->app->world);
    run->ended = reached.type == KEEL_BOOL && reached.number != 0;
    return reached.type != KEEL_NONE;
}

static void after_tick(void *user) {
    keel_outing *run = user;
    run->logged = false;
    /* A recorded frame may have any number of ticks. */
    if (run->replayer && ++run->steps == run->most_steps) keel_loop_stop(run->app->loop);
    bool due = run->app->world->clock.tick % run->every == 0;
    if ((due && !log_tick(run)) || !check_end(run) || run->ended) keel_loop_stop(run->app->loop);
}

static void show_progress(const keel_outing *run) {
    uint64_t tick = run->app->world->clock.tick;
    uint64_t all =
        run->replayer ? KEEL_MIN(run->replayer->tick_count, run->most_steps) : run->most_steps;
    if (all == KEEL_NEVER) {
        keel_progress_say(run->progress, "tick %" PRIu64, tick);
    } else {
        keel_progress_say(run->progress, "tick %" PRIu64 ", %.0f%%", tick,
                          100 * (double)run->steps / (double)KEEL_MAX(all, 1));
    }
}

static bool may_go_on(keel_outing *run) {
    if (run->ended || run->steps >= run->most_steps) return false;
    uint64_t now = uv_hrtime();
    if (now < run->next_look) return true;
    run->next_look = now + NS_BETWEEN_LOOKS;
    show_progress(run);
    return !keel_stopper_heard(&run->stopper) && keel_csv_flush(&run->csv, run->app->diag);
}

static bool step(keel_outing *run) {
    keel_loop *loop = run->app->loop;
    if (run->pace == KEEL_PACE_REPLAY) return keel_outing_replay_frame(run);
    if (run->pace == KEEL_PACE_REAL) {
        if (run->companion) {
            run->companion->pass_time(run->companion->user, keel_loop_plan_wait(loop));
        } else {
            keel_loop_wait(loop);
        }
        return keel_loop_step(loop);
    }
    bool filmed = run->film.folder && (keel_loop_get_state(loop)->tick + 1) % run->every == 0;
    return run->pace == KEEL_PACE_FRAMES || filmed ? keel_loop_advance(loop) : keel_loop_tick(loop);
}

static void run_steps(keel_outing *run) {
    const keel_loop_state *loop = keel_loop_get_state(run->app->loop);
    bool may_hang = run->pace == KEEL_PACE_TICKS && run->most_steps == KEEL_NEVER;
    for (uint64_t paused = 0; may_go_on(run) && step(run); run->steps += !run->replayer) {
        paused = loop->paused ? paused + 1 : 0;
        if (!may_hang || paused < LONGEST_PAUSE) continue;
        keel_report(run->app->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "the game paused in tick %" PRIu64 " and has not resumed, so --until cannot "
                    "be reached",
                    loop->tick);
        return;
    }
}

/* The game's own listeners may have a part in a picture, so the last one has its draw too. */
static void finish(keel_outing *run) {
    keel_app *app = run->app;
    bool pictured =
        (run->film.folder && !run->logged) || keel_call_option(run->call, "--screenshot") != NULL;
    if (app->desc.on_demand ? pictured : !keel_loop_get_state(app->loop)->frame)
        keel_loop_draw(app->loop);
    if (!run->logged) log_tick(run);
    keel_loop_finish(app->loop);
}

bool keel_outing_drive(keel_outing *run) {
    keel_app *app = run->app;
    if (!app->desc.load) keel_loop_configure(app->loop);
    keel_app_rest(app);
    const char *csv = keel_call_option(run->call, "--csv");
    if (!check_end(run) || !keel_film_open(&run->film, app) || !keel_outing_can_write(run) ||
        (csv && !keel_csv_open(&run->csv, csv, app->world)))
        return false;
    app->after_tick = after_tick;
    app->after_tick_user = run;
    bool rows_are_shown = keel_same(csv, "-") && uv_guess_handle(fileno(stdout)) == UV_TTY;
    if (run->pace != KEEL_PACE_REAL && !rows_are_shown) run->progress = keel_progress_start();
    run->began = uv_hrtime();
    if (run->companion) run->companion->join(run->companion->user, app);
    run_steps(run);
    if (run->companion) run->companion->leave(run->companion->user);
    keel_recorder_end(app, NULL);
    keel_progress_end(run->progress);
    const char *save = keel_call_option(run->call, "--save");
    if (save) run->failed |= !keel_saves_write(app, save);
    finish(run);
    if (run->until.expr && !run->ended && run->steps == run->most_steps)
        fprintf(stderr, "keel: --until was still false at tick %" PRIu64 "\n",
                app->world->clock.tick);
    return true;
}
