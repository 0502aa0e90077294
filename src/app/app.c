/* Puts the rooms together. */
#include "app/app.h"

#include "app/replay/recorder.h"
#include "app/replay/replayer.h"
#include "app/replay/start.h"
#include "app/snapshot/saves.h"
#include "base/diag.h"
#include "wire/host.h"

static void keep_desc(keel_app *app, const keel_app_desc *desc) {
    keel_arena *arena = &app->arena;
    app->desc = *desc;
    app->desc.project = keel_arena_text(arena, desc->project ? desc->project : ".");
    app->desc.scene = keel_arena_text(arena, desc->scene);
    app->desc.model = keel_arena_text(arena, desc->model);
    app->desc.animation = keel_arena_text(arena, desc->animation);
    app->desc.renderer = keel_arena_text(arena, desc->renderer);
    app->desc.load = keel_arena_text(arena, desc->load);
    app->desc.input = keel_arena_text(arena, desc->input);
    if (desc->seed) app->desc.seed = keel_arena_copy(arena, desc->seed, sizeof *desc->seed);
    app->diag = desc->diag ? desc->diag : &app->running;
}

static bool keep_symbol(keel_app *app, keel_argument *symbol, bool is_yaml) {
    const keel_config *settings = app->project->settings_config;
    const keel_setting *symbols = keel_setting_find(&settings->settings, "symbols");
    const keel_setting *declared = symbols ? keel_setting_find(symbols, symbol->name) : NULL;
    if (!declared) {
        keel_guess guess = {.word = symbol->name};
        for (size_t i = 0; symbols && i < symbols->count; i++)
            keel_guess_offer(&guess, symbols->items[i].key);
        return KEEL_FAIL(app->diag, KEEL_NOWHERE,
                         KEEL_SETTINGS_FILE " has no symbol \"%s\" to set%s", symbol->name,
                         keel_guess_hint(&guess));
    }
    symbol->name = keel_arena_text(&app->arena, symbol->name);
    if (symbol->value.type != KEEL_STRING) return true;
    symbol->value.text = keel_arena_text(&app->arena, symbol->value.text);
    if (!is_yaml || keel_value_from_yaml(symbol->name, symbol->value.text, declared->value.type,
                                         &app->arena, &symbol->value, app->diag)) {
        return true;
    }
    keel_report(app->diag, KEEL_NOTE, declared->where, "in the value given for \"%s\"",
                symbol->name);
    return false;
}

static bool keep_symbols(keel_app *app) {
    size_t count = app->desc.symbol_count;
    keel_argument *symbols =
        keel_arena_copy(&app->arena, app->desc.symbols, count * sizeof *symbols);
    app->desc.symbols = symbols;
    bool good = true;
    for (size_t i = 0; i < count; i++)
        good &= keep_symbol(app, &symbols[i], app->desc.symbols_are_yaml && i < app->own_symbols);
    return good;
}

bool keel_app_check(keel_app *app, keel_diag *diag) {
    keel_check_desc desc = {.overrides = app->desc.symbols,
                            .override_count = app->desc.symbol_count};
    if (!app->desc.model) return keel_project_check_scenes(app->project, &desc, diag);
    keel_world *trial = keel_world_create(
        &(keel_world_desc){&app->project->catalog, KEEL_TO_SAMPLE, diag, .dt = 1});
    size_t errors = diag->errors;
    keel_host_declare_symbols(&app->project->host, trial, app->project->settings_config);
    keel_world_set_symbols(trial, app->project->settings_config, desc.overrides,
                           desc.override_count);
    keel_world_show_clip(trial, app->desc.animation);
    keel_world_show_model(trial, app->desc.model);
    keel_world_destroy(trial);
    return diag->errors == errors;
}

static bool open_project(keel_app *app, keel_archive *files) {
    size_t errors = app->diag->errors;
    keel_project_desc desc = {app->desc.project,
                              app->desc.add_decoders,
                              .needs_no_project = app->desc.model != NULL,
                              .game = app->desc.game,
                              .compiles = app->desc.compiles,
                              .read_system = app->desc.read_system,
                              .mods = app->desc.mods,
                              .mod_count = app->desc.mod_count,
                              .files = files};
    app->project = keel_project_open(&desc, app->diag);
    if (!app->project) return false;
    /* Before anything is read, so that no change slips in between. */
    if (app->desc.reloads) app->watch = keel_watch_create(app->project->vfs);
    /* A plain model file can be shown whatever state the configs round it are in. */
    const char *model = app->desc.model;
    bool needs_configs =
        !model || keel_has_extension(model, ".yaml") || keel_has_extension(model, ".yml");
    keel_configs_load(app->project->configs, needs_configs ? app->diag : NULL);
    if (app->project->settings_config && keep_symbols(app)) keel_app_check(app, app->diag);
    keel_diag_sort(app->diag);
    return app->diag->errors == errors;
}

uint32_t keel_app_seed(const keel_app *app) {
    return app->desc.seed ? *app->desc.seed : app->project->settings->seed;
}

void keel_app_begin_world(keel_app *app) {
    keel_project *project = app->project;
    keel_world_begin(app->world,
                     &(keel_world_desc){.catalog = &project->catalog,
                                        .diag = app->diag,
                                        .jobs = app->jobs,
                                        .trace = app->trace,
                                        .seed = keel_app_seed(app),
                                        .dt = 1 / project->settings->system.sim_frame_rate});
    app->world->app = app;
    app->world->input = &app->input;
    app->world->painter.overlay = keel_meter_paint;
    app->world->painter.owner = app;
    keel_host_declare_symbols(&project->host, app->world, project->settings_config);
    keel_world_set_symbols(app->world, project->settings_config, app->desc.symbols,
                           app->desc.symbol_count);
}

bool keel_app_start_world(keel_app *app) {
    size_t errors = app->diag->errors;
    keel_project *project = app->project;
    keel_app_begin_world(app);
    if (!keel_host_start(&project->host, app)) return false;
    if (app->desc.model) {
        keel_world_show_clip(app->world, app->desc.animation);
        keel_world_show_model(app->world, app->desc.model);
    } else if (app->desc.scene) {
        keel_world_open_scene(app->world, app->desc.scene, KEEL_NOWHERE);
    } else {
        keel_world_open_scene(app->world, project->settings->scene,
                              keel_project_where(project, "scene"));
    }
    return app->diag->errors == errors;
}

static bool open_world(keel_app *app) {
    app->world = keel_alloc(1, sizeof *app->world);
    if (!app->desc.load) return keel_app_start_world(app);
    keel_app_begin_world(app);
    return keel_saves_read(app, app->desc.load);
}

bool keel_app_open_renderer(keel_app *app, keel_diag *diag) {
    keel_renderer_destroy(app->renderer);
    app->shown = 0;
    keel_renderer_desc desc = {.window = app->window,
                               .samples = app->project->settings->window.samples};
    if (app->desc.model) desc.samples = KEEL_MAX(desc.samples, 4); /* A lone model can afford it. */
    size_t errors = diag->errors;
    app->renderer = keel_renderer_create(app->render_system, desc, diag);
    if (!app->renderer && diag->errors == errors) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "the %s renderer did not start",
                    app->render_system->name);
    }
    return app->renderer != NULL;
}

static bool open_display(keel_app *app) {
    const keel_settings *settings = app->project->settings;
    if (app->desc.on_demand) return true;
    if (!app->desc.headless && app->render_system->window != KEEL_WINDOW_NONE) {
        keel_window_desc desc = {
            .kind = app->render_system->window,
            .title = app->desc.model ? app->desc.model : settings->name,
            .width = app->desc.width ? app->desc.width : settings->window.width,
            .height = app->desc.height ? app->desc.height : settings->window.height};
        app->window = keel_window_create(&desc, app->diag);
        if (!app->window) return false;
        keel_app_bind_input(app);
        keel_loop_settings pace = keel_loop_get_state(app->loop)->settings;
        pace.max_frame_rate = keel_window_frame_cap(app->window);
        keel_loop_set_settings(app->loop, &pace);
    }
    return keel_app_open_renderer(app, app->diag);
}

keel_loop_settings keel_app_loop_settings(const keel_app *app) {
    const keel_system_settings *system = &app->project->settings->system;
    double rate = app->replayer ? keel_get_number(&app->replayer->start->root, "sim_frame_rate")
                                : system->sim_frame_rate;
    return (keel_loop_settings){.sim_frame_rate = rate,
                                .variable_step = !system->use_fixed_time_step,
                                .max_time_between_draws = system->max_time_between_draws,
                                .max_frame_rate =
                                    app->window ? keel_window_frame_cap(app->window) : 60};
}

static bool open_loop(keel_app *app) {
    app->loop = keel_loop_create(
        &(keel_loop_desc){.settings = keel_app_loop_settings(app), .diag = app->diag});
    if (!app->loop) return false;
    keel_loop_listen(app->loop, KEEL_STAGE_EVENT_TRAVERSAL | KEEL_STAGE_PREFRAME | KEEL_STAGE_FRAME,
                     keel_app_on_stage, app);
    keel_loop_trace(app->loop, app->trace);
    keel_loop_observe(app->loop,
                      (keel_beat_observer){keel_app_before_beat, keel_app_after_beat, app});
    return true;
}

static bool launch(keel_app *app) {
    size_t errors = app->diag->errors;
    if (!app->desc.load) keel_context_launch(app->project->host.root);
    return app->diag->errors == errors;
}

static bool open_tapes(keel_app *app, const char *record) {
    if (app->replayer) keel_replayer_attach(app);
    return !record || keel_recorder_open(app, record);
}

static bool open_rooms(keel_app *app, keel_archive *files, const char *record) {
    uint64_t began = keel_trace_now(app->trace);
    if (!open_project(app, files)) return false;
    began = keel_trace_step(app->trace, "read and check the project", began);
    if (!keel_app_open_input(app) || !open_tapes(app, record) || !open_loop(app) ||
        !open_world(app))
        return false;
    began = keel_trace_step(app->trace, "build the scene", began);
    if (!open_display(app)) return false;
    keel_trace_step(app->trace, "open the display", began);
    return launch(app);
}

static bool has_its_lists(const keel_app_desc *desc) {
    keel_diag *diag = keel_diag_or_stderr(desc->diag);
    if (!keel_has_texts(desc->mods, desc->mod_count))
        return KEEL_FAIL(diag, KEEL_NOWHERE, "keel_app_create was given a mod with no path");
    return keel_arguments_check(desc->symbols, desc->symbol_count, "keel_app_create", diag);
}

static keel_app *create(const keel_app_desc *desc, keel_app_extras extras, keel_archive *files) {
    keel_app_desc whole = desc ? *desc : (keel_app_desc){0};
    if (!has_its_lists(&whole)) return NULL;
    keel_app *app = keel_alloc(1, sizeof *app);
    app->own_symbols = whole.symbol_count;
    app->replayer = extras.replayer;
    app->trace = extras.trace;
    if (app->replayer) keel_start_describe(&app->replayer->start->root, &whole, &app->arena);
    keep_desc(app, &whole);
    app->jobs = keel_jobs_create(whole.threads, app->trace);
    /* A list leaves out a message that it has, so an error that it came with would go uncounted. */
    keel_diag earlier = *app->diag;
    *app->diag = (keel_diag){0};
    app->render_system = keel_render_system_find(app->desc.renderer, app->desc.render_systems,
                                                 app->desc.render_system_count, app->diag);
    bool opened = app->render_system && open_rooms(app, files, extras.record);
    keel_diag_append(&earlier, app->diag);
    keel_diag_clear(app->diag);
    *app->diag = earlier;
    keel_app_flush(app);
    app->saves.opened = opened;
    if (opened) app->live = keel_live_create(app);
    if (opened) return app;
    keel_recorder_give_way(app);
    keel_app_destroy(app);
    return NULL;
}

keel_app *keel_app_create(const keel_app_desc *desc) {
    return create(desc, (keel_app_extras){0}, NULL);
}

keel_app *keel_app_create_with(const keel_app_desc *desc, keel_app_extras extras) {
    return create(desc, extras, NULL);
}

keel_app *keel_app_create_over(const keel_app_desc *desc, keel_archive *files) {
    return create(desc, (keel_app_extras){0}, files);
}

void keel_app_destroy(keel_app *app) {
    if (!app) return;
    keel_live_destroy(app->live);
    keel_recorder_end(app, NULL);
    keel_saves_finish(app);
    if (app->project) keel_host_stop(&app->project->host);
    keel_world_destroy(app->world);
    keel_jobs_destroy(app->jobs);
    keel_keep_free(&app->keep);
    keel_map_free(&app->saves.paths);
    keel_loop_destroy(app->loop);
    keel_renderer_destroy(app->renderer);
    keel_window_destroy(app->window);
    if (app->remote) keel_devices_free(app->remote);
    free(app->remote);
    keel_watch_destroy(app->watch);
    keel_input_free(&app->input);
    keel_project_close(app->project);
    keel_app_flush(app);
    keel_diag_clear(&app->running);
    keel_arena_free(&app->arena);
    free(app);
}

keel_loop *keel_app_loop(const keel_app *app) { return app->loop; }

keel_world *keel_app_world(const keel_app *app) { return app->world; }

keel_context *keel_app_context(const keel_app *app) { return app->project->host.root; }

keel_window *keel_app_window(const keel_app *app) { return app->window; }

keel_app *keel_world_app(const keel_world *world) { return world->app; }

keel_image *keel_app_picture(keel_app *app) {
    if (app->desc.on_demand) return keel_app_photograph(app, NULL);
    keel_image *image = app->renderer ? keel_renderer_read(app->renderer, 0, app->diag) : NULL;
    keel_app_flush(app);
    return image;
}
