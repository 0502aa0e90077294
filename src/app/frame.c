/* What the app does in each stage of the loop. */
#include "app/app.h"
#include "draw/hash.h"

static void poll_window(keel_app *app) {
    if (!app->window) return;
    keel_window_events events = keel_window_poll(app->window);
    if (events.closed) keel_loop_stop(app->loop);
    if (events.exposed) app->shown = 0;
    keel_meter_listen(app);
    keel_orbit_move(&app->world->viewer.orbit, events.drag, events.pan, events.wheel);
}

static void take_input(keel_app *app, const keel_loop_message *message) {
    keel_app_poll_files(app);
    poll_window(app);
    keel_app_take_input(app, message->sim_dt > 0);
}

static void tick(keel_app *app) {
    keel_app_settle_input(app);
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    keel_world_tick(app->world, (keel_world_clock){state->tick, state->time, state->dt});
    keel_context_prune(keel_app_context(app));
    if (app->world->overrun) keel_app_quit(app, 1);
    app->world->overrun = false;
}

keel_size keel_app_picture_size(const keel_app *app) {
    if (app->window) return keel_window_size(app->window);
    const keel_window_settings *window = &app->project->settings->window;
    return (keel_size){app->desc.width ? app->desc.width : window->width,
                       app->desc.height ? app->desc.height : window->height};
}

/* Drawing is nearly all that an idle game costs. Frames on the virtual clock are there to be
 * measured, so each of those is drawn. */
static bool needs_drawing(keel_app *app, const keel_draw_list *list) {
    uint64_t before = app->shown;
    app->shown = keel_loop_get_state(app->loop)->virtual_clock ? 0 : keel_draw_list_hash(list);
    return !app->shown || app->shown != before;
}

void keel_app_draw(keel_app *app) {
    if (app->desc.on_demand || app->skips_pictures) return;
    keel_size size = keel_app_picture_size(app);
    float fraction = (float)keel_loop_get_state(app->loop)->fraction;
    uint64_t began = keel_trace_now(app->trace);
    keel_draw_list list = keel_world_draw(app->world, size.width, size.height, fraction);
    began = keel_trace_step(app->trace, "make the draw list", began);
    if (!needs_drawing(app, &list)) return;
    app->pictures++;
    if (!app->renderer || !keel_renderer_draw(app->renderer, &list, &app->drawn, app->diag))
        keel_loop_stop(app->loop);
    keel_trace_step(app->trace, "cull and render", began);
}

void keel_app_on_stage(void *owner, const keel_loop_message *message) {
    keel_app *app = owner;
    if (message->stage == KEEL_STAGE_EVENT_TRAVERSAL) take_input(app, message);
    if (message->stage == KEEL_STAGE_PREFRAME) tick(app);
    if (message->stage == KEEL_STAGE_FRAME) keel_app_draw(app);
    keel_app_flush(app);
}
