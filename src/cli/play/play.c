/* The run that `keel run`, `keel view` and a shipped game share. */
#include "cli/play/play.h"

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

static int start(keel_outing *run, const keel_app_desc *desc) {
    keel_app *app = run->app = keel_app_create(desc);
    if (!app) return KEEL_EXIT_MISTAKE;
    announce(run);
    bool good = keel_outing_drive(run) && write_results(run) && !app->diag->errors;
    return app->status || good ? app->status : KEEL_EXIT_MISTAKE;
}

int keel_run_app(keel_call *call, keel_app_desc desc) {
    keel_outing run = {.call = call};
    int status = keel_outing_read_options(&run, &desc);
    keel_stopper_start(&run.stopper); /* A signal may come while the project is loading. */
    if (status == KEEL_EXIT_OK) status = start(&run, &desc);
    /* A gauge may call the game's C, so it goes first. */
    if (!keel_csv_close(&run.csv, &call->diag)) status = KEEL_EXIT_MISTAKE;
    keel_gauge_free(&run.until);
    keel_app_destroy(run.app);
    keel_stopper_end(&run.stopper);
    return status;
}
