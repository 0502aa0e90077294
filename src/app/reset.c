/* Starts a run again, keeping the project, its assets and the display. */
#include "app/app.h"
#include "app/snapshot/wiring.h"
#include "loop/course.h"
#include "wire/host.h"

/* The app's own and the host program's, which outlast the game. */
static keel_stage_listeners lasting_listeners(const keel_app *app) {
    const keel_stage_listeners *listeners = &app->loop->listeners;
    keel_stage_listeners lasting = {.last_id = listeners->last_id};
    for (size_t i = 0; i < listeners->all.count; i++) {
        const keel_stage_listener *listener = &listeners->all.items[i];
        if (listener->stages &&
            keel_app_is_hosts_listener(app, (keel_any_fn *)listener->function, listener->owner))
            KEEL_PUSH(lasting.all, *listener);
    }
    return lasting;
}

static void forget_config_listeners(const keel_app *app) {
    const keel_update_listeners *listeners = keel_configs_listeners(app->project->configs);
    for (size_t i = listeners->count; i-- > 0;) {
        keel_update_listener at = listeners->items[i];
        if (!keel_app_is_hosts_listener(app, (keel_any_fn *)at.call, at.user))
            keel_configs_unlisten(app->project->configs, at.call, at.user);
    }
}

static void reset_loop(keel_app *app, keel_stage_listeners lasting) {
    keel_loop *loop = app->loop;
    keel_loop_clear_course(loop);
    keel_loop_exchange_course(
        loop,
        &(keel_course){lasting, .state = {.time_scale = 1, .stage_mask = KEEL_MASKABLE_STAGES}});
    keel_loop_settings settings = keel_app_loop_settings(app);
    keel_loop_set_settings(loop, &settings);
    keel_loop_set_time(loop, 0, 0);
    atomic_store(&loop->stopped, false);
}

static void reset_input(keel_app *app) {
    keel_input *input = &app->input, old = *input;
    *input = (keel_input){.script = old.script};
    keel_input_script_rewind(input->script);
    keel_input_bind(input, app->project->settings_config);
    keel_input_measure(input, old.state.picture);
    keel_release(old.config);
    KEEL_ARRAY_FREE(old.scripted.waiting);
    app->input_tick = 0;
}

void keel_app_reset_now(keel_app *app) {
    keel_project *project = app->project;
    app->reset_is_due = false;
    app->status = 0;
    app->seed = app->next_seed;
    app->desc.seed = &app->seed;
    keel_stage_listeners lasting = lasting_listeners(app);
    forget_config_listeners(app);
    keel_host_stop(&project->host);
    keel_world_finish(app->world);
    keel_keep_free(&app->keep);
    app->keep = (keel_keep){0};
    reset_loop(app, lasting);
    reset_input(app);
    keel_host_reopen(&project->host, &project->catalog, project->game, app->diag);
    if (keel_app_start_world(app)) keel_context_launch(project->host.root);
    if (keel_loop_stage_time(app->loop, KEEL_STAGE_CONFIGURE).count) keel_loop_configure(app->loop);
    keel_app_rest(app);
    keel_app_flush(app);
}

void keel_app_reset(keel_app *app, uint32_t seed) {
    app->next_seed = seed;
    app->reset_is_due = true;
    bool is_busy = app->loop->in_frame || app->loop->listeners.depth || app->world->life.busy ||
                   keel_context_is_calling(keel_app_context(app));
    if (!is_busy) keel_app_reset_now(app);
}
