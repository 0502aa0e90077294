/* What the app does round the loop's beats. A draw settles the world, so the world is also settled
 * wherever a draw could have come: then a run is the same with any number of draws, or none. */
#include "app/app.h"
#include "app/replay/recorder.h"
#include "app/replay/replayer.h"
#include "app/snapshot/saves.h"
#include "base/diag.h"
#include "scope/watcher.h"

/* Callbacks that keep answering each other are left for the next time. */
enum { MOST_ROUNDS = 16 };

static bool is_unsettled(const keel_world *world) {
    const keel_tree *tree = world->tree;
    return tree->queued || tree->misfits.count || tree->notices.count || world->life.flickers.count;
}

void keel_app_rest(keel_app *app) {
    keel_world *world = app->world;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        keel_life_catch_up(world);
        keel_tree_poll_owners(world->tree);
        if (!is_unsettled(world)) return;
        uint64_t began = keel_trace_now(app->trace);
        keel_world_settle(world);
        keel_trace_step(app->trace, "settle", began);
    }
}

void keel_app_before_beat(void *owner, const keel_beat *beat) {
    keel_app *app = owner;
    if (beat->kind == KEEL_BEAT_FRAME) {
        app->frame_began = keel_trace_now(app->trace);
        keel_live_poll(app->live);
    }
    keel_recorder_before_beat(app, beat);
}

void keel_app_after_beat(void *owner, const keel_beat *beat) {
    keel_app *app = owner;
    if (beat->kind == KEEL_BEAT_FRAME || beat->kind == KEEL_BEAT_FRAME_END) keel_saves_serve(app);
    if (beat->kind == KEEL_BEAT_FRAME_END && app->reset_is_due) keel_app_reset_now(app);
    if (beat->kind == KEEL_BEAT_FRAME_END)
        keel_trace_span(app->trace, KEEL_TRACE_FRAME, "whole frame", 0, app->frame_began);
    if (beat->kind == KEEL_BEAT_FRAME || beat->kind == KEEL_BEAT_FRAME_END) return;
    keel_app_rest(app);
    keel_recorder_after_beat(app, beat);
    if (beat->kind == KEEL_BEAT_TICK_END) keel_replayer_check_tick(app);
    if (beat->kind == KEEL_BEAT_TICK_END && app->after_tick) app->after_tick(app->after_tick_user);
    if (beat->kind == KEEL_BEAT_TICK_END) keel_saves_serve(app);
    keel_app_flush(app);
}

void keel_app_quit(keel_app *app, int status) {
    bool fits = status >= 0 && status <= UINT8_MAX;
    if (!fits) {
        keel_report(app->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "keel_app_quit: the status must be from 0 to 255, not %d", status);
    }
    app->status = fits ? status : 1;
    keel_loop_stop(app->loop);
}

int keel_app_status(const keel_app *app) { return app->status; }
