/* The run that `keel run`, `keel view` and a shipped game share. */
#include "cli/play/play.h"

#include "app/replay/recorder.h"
#include "vfs/archive.h"

static bool write_results(keel_outing *run) {
    keel_call *call = run->call;
    keel_app *app = run->app;
    const char *screenshot = keel_call_option(call, "--screenshot");
    const char *dump = keel_call_option(call, "--dump"), *stats = keel_call_option(call, "--stats");
    bool written = keel_csv_flush(&run->csv, app->diag);
    if (screenshot) written &= keel_film_screenshot(&run->film, app, screenshot);
    if (dump) written &= keel_call_write_json(call, keel_app_dump(app), dump);
    if (stats) written &= keel_call_write_json(call, keel_app_stats(app), stats);
    return written;
}

static void announce(const keel_outing *run) {
    const keel_app *app = run->app;
    if (run->pace != KEEL_PACE_REAL) return;
    if (!app->window)
        fputs("keel: with no window and no --ticks, --until or --frames, this runs until it is "
              "interrupted\n",
              stderr);
    if (!app->desc.reloads) return;
    bool is_watched = app->project->vfs->mounts.items[0]->system_folder != NULL;
    fprintf(stderr, "keel: running %s%s\n",
            app->desc.model ? app->desc.model : keel_world_scene_name(app->world),
            is_watched ? "; saved changes are taken in" : "");
}

static int fail_to_start(keel_outing *run) {
    keel_recorder_give_way(run->app);
    keel_tracer_give_way(run->tracer);
    return KEEL_EXIT_MISTAKE;
}

static int start(keel_outing *run, const keel_app_desc *desc) {
    const char *replay = keel_call_option(run->call, "--replay");
    if (replay) {
        run->replayer = keel_replayer_open(replay, &run->call->diag);
        if (!run->replayer) return KEEL_EXIT_MISTAKE;
        run->replayer->runs_on = run->record != NULL;
    }
    const char *trace = keel_call_option(run->call, "--trace");
    if (trace) run->tracer = keel_tracer_create();
    keel_app *app = run->app = keel_app_create_with(
        desc, (keel_app_extras){run->record, run->replayer, keel_tracer_hooks(run->tracer)});
    if (!app) return KEEL_EXIT_MISTAKE;
    if (trace && !keel_tracer_open(run->tracer, trace, &run->call->diag)) return fail_to_start(run);
    announce(run);
    if (!keel_outing_drive(run)) return fail_to_start(run);
    bool good = write_results(run) && !run->failed;
    /* The recorded run's own errors and status are no failure of its replay. */
    if (replay) return keel_outing_judge_replay(run) && good ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
    return app->status || (good && !app->diag->errors) ? app->status : KEEL_EXIT_MISTAKE;
}

int keel_run_app(keel_call *call, keel_app_desc desc) {
    return keel_run_app_with(call, desc, NULL);
}

int keel_run_app_with(keel_call *call, keel_app_desc desc, const keel_companion *companion) {
    keel_outing run = {.call = call, .companion = companion};
    int status = keel_outing_read_options(&run, &desc);
    keel_stopper_start(&run.stopper); /* A signal may come while the project is loading. */
    if (status == KEEL_EXIT_OK) status = start(&run, &desc);
    if (run.replayer && !keel_outing_renew_recording(&run)) status = KEEL_EXIT_MISTAKE;
    /* A gauge may call the game's C, so it goes first. */
    if (!keel_csv_close(&run.csv, &call->diag)) status = KEEL_EXIT_MISTAKE;
    keel_gauge_free(&run.until);
    keel_app_destroy(run.app);
    if (!keel_tracer_close(run.tracer, &call->diag)) status = KEEL_EXIT_MISTAKE;
    keel_replayer_close(run.replayer);
    keel_stopper_end(&run.stopper);
    return status;
}
