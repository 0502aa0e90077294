#include "app/live/live.h"

#include "app/app.h"
#include "app/live/builder.h"
#include "base/diag.h"
#include "vfs/archive.h"
#include "vfs/paths.h"

struct keel_live {
    keel_app *app;
    keel_builder builder;
    bool outdated;  /* A file was saved after the build began. */
    bool refused;   /* The code builds, but did not go with the other files as they were. */
    bool announced; /* The user has been told of a build, and not yet of its end. */
    keel_map held;  /* The other files that have changed since it began. */
};

static void say(const keel_live *live, const char *news) {
    if (!live->app->desc.diag) fprintf(stderr, "keel: %s\n", news);
}

static void build(keel_live *live) {
    live->outdated = live->builder.busy;
    if (live->outdated) {
        keel_builder_stop(&live->builder);
    } else {
        keel_builder_start(&live->builder, live->app->project->vfs->mounts.items[0]->system_folder);
    }
}

keel_live *keel_live_create(keel_app *app) {
    const keel_project *project = app->project;
    if (!app->desc.reloads || !project->compiles || !project->vfs->mounts.items[0]->system_folder)
        return NULL;
    keel_live *live = keel_alloc(1, sizeof *live);
    live->app = app;
    /* Nothing was watching while the first build ran. */
    if (project->module && keel_module_is_cached(project->module)) build(live);
    return live;
}

void keel_live_destroy(keel_live *live) {
    if (!live) return;
    keel_builder_end(&live->builder);
    keel_map_free(&live->held);
    free(live);
}

bool keel_is_c_file(const char *path) {
    return keel_has_extension(path, ".c") || keel_has_extension(path, ".h");
}

bool keel_live_takes(keel_live *live, const char *const *paths, size_t count) {
    if (!live) return false;
    bool in_src = false, any_header = false;
    for (size_t i = 0; i < count; i++) {
        in_src |= keel_starts_with(paths[i], "src/");
        any_header |= keel_has_extension(paths[i], ".h");
    }
    if (in_src && !live->announced) say(live, "compiling src/");
    live->announced |= in_src;
    if (in_src || any_header || (live->refused && count)) build(live);
    if (!live->builder.busy) return false;
    for (size_t i = 0; i < count; i++) {
        if (!keel_is_c_file(paths[i])) keel_map_put_text(&live->held, paths[i])->value = live;
    }
    return true;
}

/* Takes over the module. */
static bool swap(keel_app *app, keel_module *module, const keel_paths *changed, keel_diag *said) {
    if (module && !keel_module_load(module, said)) {
        keel_module_close(module);
        return false;
    }
    keel_diag earlier = keel_app_divert_messages(app);
    keel_project *old = app->project, *next = keel_project_reopen(old, module, app->diag);
    bool swapped = !app->diag->errors && keel_app_reload_with(app, next, changed);
    keel_project *loser = swapped ? old : next;
    loser->assets = NULL;
    keel_project_close(loser);
    keel_app_collect_messages(app, earlier, said);
    return swapped;
}

static void conclude(keel_live *live, keel_build_result *result) {
    keel_app *app = live->app;
    keel_paths *changed = keel_paths_take(&live->held);
    bool is_new = result->succeeded && !keel_module_same(result->module, app->project->module);
    if (!is_new) keel_module_close(result->module);
    bool swapped = is_new && swap(app, result->module, changed, &result->said);
    live->refused = is_new && !swapped;
    keel_app_tell(app, &result->said);
    if (app->observer.built) app->observer.built(app->observer.user, swapped, &result->said);
    if (swapped) {
        say(live, "the new code is running");
    } else if (is_new || !result->succeeded) {
        say(live, "the old code runs on");
    } else if (live->announced) {
        say(live, "the running code is up to date");
    }
    live->announced = false;
    if (!swapped && changed->count) keel_app_reload(app, changed->items, changed->count);
    keel_release(changed);
}

void keel_live_poll(keel_live *live) {
    keel_build_result result;
    if (!live || !keel_builder_poll(&live->builder, &result)) return;
    if (live->outdated) {
        keel_module_close(result.module);
        build(live);
    } else {
        conclude(live, &result);
    }
    keel_diag_clear(&result.said);
}
