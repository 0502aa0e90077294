/* Takes changed files into a running app, all of them or none. */
#include "app/app.h"
#include "app/replay/recorder.h"
#include "app/snapshot/snapshot.h"
#include "base/diag.h"
#include "vfs/archive.h"
#include "vfs/path.h"
#include "vfs/paths.h"
#include "vfs/remount.h"

static bool same_mounts(const keel_settings *a, const keel_settings *b) {
    if (a->mounts.count != b->mounts.count) return false;
    for (size_t i = 0; i < a->mounts.count; i++) {
        if (!keel_same(a->mounts.items[i], b->mounts.items[i])) return false;
    }
    return true;
}

static void apply_to_display(keel_app *app, const keel_settings *old, keel_diag *said) {
    const keel_settings *settings = app->project->settings;
    bool resized = settings->window.width != old->window.width ||
                   settings->window.height != old->window.height;
    if (app->window && resized && !app->desc.width) {
        keel_window_resize(app->window,
                           (keel_size){settings->window.width, settings->window.height});
    }
    if (app->window && !keel_same(settings->name, old->name))
        keel_window_set_title(app->window, settings->name);
    if (settings->window.samples != old->window.samples) keel_app_open_renderer(app, said);
}

static void apply(keel_app *app, const keel_settings *old, keel_diag *said) {
    keel_project *project = app->project;
    const keel_settings *settings = project->settings;
    if (!keel_same(old->language, settings->language))
        keel_configs_set_language(project->configs, settings->language, said);
    keel_loop_settings loop = keel_app_loop_settings(app);
    keel_loop_set_settings(app->loop, &loop);
    apply_to_display(app, old, said);
    keel_app_bind_input(app);

    keel_world_set_seed(app->world, keel_app_seed(app));
    keel_world_reload(app->world,
                      &(keel_reload_desc){project->settings_config, app->desc.symbols,
                                          app->desc.symbol_count, app->assets_are_stale});
    app->assets_are_stale = false;
    if (!app->desc.scene && !app->desc.model && !keel_same(old->scene, settings->scene)) {
        keel_world_open_scene(app->world, settings->scene, keel_project_where(project, "scene"));
    }
}

/* The scene that is running has to stay, whatever keel.yaml says or leaves unsaid. */
static bool scene_remains(keel_app *app, const keel_settings *old, keel_diag *said) {
    if (app->desc.model) return true;
    const char *name = keel_world_scene_name(app->world);
    if (!app->desc.scene && !keel_same(old->scene, app->project->settings->scene))
        name = app->project->settings->scene;
    const keel_config *scene =
        keel_configs_get(app->project->configs, "scene", name, NULL, 0, said);
    keel_release(scene);
    return scene != NULL;
}

static void forget_assets(keel_app *app, const keel_paths *paths) {
    for (size_t i = 0; i < paths->count; i++)
        app->assets_are_stale |= keel_assets_forget(app->project->assets, paths->items[i]);
}

/* A mounted file may itself name mounts, as a resources.cfg does. */
static bool names_a_changed_file(const keel_settings *settings, const keel_map *changed) {
    bool found = false;
    for (size_t i = 0; i < settings->mounts.count && !found; i++) {
        const char *written = settings->mounts.items[i];
        char *path = written ? keel_file_path_normalize(written) : NULL;
        found = path && keel_map_get_text(changed, path);
        free(path);
    }
    return found;
}

/* Reads keel.yaml with nothing mounted, as at the start. If its mounts are not those of `before`,
 * mounts them and adds the files that differ to `changed`. NULL if there is an error. */
static const keel_config *read_and_mount(keel_app *app, keel_project *project,
                                         const keel_vfs *before, keel_map *changed,
                                         keel_diag *said) {
    const keel_settings *old = app->project->settings;
    app->mounts_are_stale |= names_a_changed_file(old, changed);
    /* A mount must not outlive the code that reads it. */
    bool new_readers = project != app->project &&
                       (project->host.archives.count || app->project->host.archives.count);
    keel_vfs_unmount_to(project->vfs, 1);
    const keel_config *settings = keel_project_read_settings(project, said);
    if (settings && (new_readers || app->mounts_are_stale || !same_mounts(old, settings->data))) {
        if (keel_project_mount(project, settings, said)) {
            keel_vfs_add_differences(before, project->vfs, changed);
            return settings;
        }
        keel_release(settings);
        settings = NULL;
    }
    keel_vfs_restore(project->vfs, before);
    return settings;
}

/* Takes over the reference to `settings`. */
static bool take_in(keel_app *app, const keel_config *settings, const keel_paths *paths,
                    keel_diag *said) {
    keel_project *project = app->project;
    forget_assets(app, paths);
    if (!keel_configs_begin_reload(project->configs, paths->items, paths->count, said)) {
        keel_release(settings);
        return false;
    }
    const keel_config *old = keel_retain(project->settings_config);
    keel_project_use_settings(project, settings);
    if (!settings || !keel_app_check(app, said) || !scene_remains(app, old->data, said)) {
        keel_project_use_settings(project, old);
        keel_configs_roll_back(project->configs);
        return false;
    }
    keel_recorder_end(app, paths->count ? paths->items[0] : "the project");
    keel_configs_commit(project->configs);
    apply(app, old->data, said);
    keel_release(old);
    return true;
}

static bool checks_with(keel_app *app, keel_project *next, keel_diag *said) {
    keel_project *old = app->project;
    size_t errors = said->errors;
    if (next->settings->language)
        keel_configs_set_language(next->configs, next->settings->language, said);
    keel_configs_load(next->configs, said);
    app->project = next;
    if (keel_app_check(app, said)) scene_remains(app, old->settings, said);
    app->project = old;
    return said->errors == errors;
}

/* As take_in, but every config is read afresh, since the new code describes them. */
static bool move_into(keel_app *app, keel_project *next, const keel_config *settings,
                      const keel_paths *paths, keel_diag *said) {
    const keel_project *old = app->project;
    forget_assets(app, paths);
    keel_project_use_settings(next, settings);
    keel_snapshot *snapshot =
        settings && checks_with(app, next, said) ? keel_app_take(app, said) : NULL;
    if (snapshot) keel_recorder_end(app, "the C");
    bool moved = snapshot && keel_app_restore_with(app, next, snapshot, said);
    keel_snapshot_destroy(snapshot);
    if (!moved) return false;
    app->assets_are_stale = false;
    app->shown = 0;
    keel_app_bind_input(app);
    if (settings->hash != old->settings_config->hash) apply(app, old->settings, said);
    return true;
}

static bool reload(keel_app *app, keel_project *project, const char *const *paths, size_t count,
                   keel_diag *said) {
    keel_map set = {0};
    for (size_t i = 0; i < count; i++) keel_map_put_text(&set, paths[i])->value = app;
    keel_vfs *before = keel_vfs_copy(app->project->vfs);
    const keel_config *settings = read_and_mount(app, project, before, &set, said);
    keel_paths *changed = keel_paths_take(&set);
    bool taken = project == app->project ? take_in(app, settings, changed, said)
                                         : move_into(app, project, settings, changed, said);
    if (taken) {
        app->mounts_are_stale = false;
    } else {
        keel_vfs_restore(app->project->vfs, before);
        forget_assets(app, changed);
    }
    keel_release(changed);
    keel_release(before);
    return taken;
}

bool keel_app_reload_with(keel_app *app, keel_project *next, const keel_paths *paths) {
    return reload(app, next, paths->items, paths->count, app->diag);
}

bool keel_app_reload_quietly(keel_app *app, const keel_paths *paths, keel_diag *said) {
    return reload(app, app->project, paths->items, paths->count, said);
}

bool keel_app_reload(keel_app *app, const char *const *paths, size_t count) {
    if (!KEEL_GIVEN(app->diag, keel_has_texts(paths, count), "path")) return false;
    if (app->world->in_tick || app->world->life.busy)
        return KEEL_FAIL(app->diag, KEEL_NOWHERE,
                         "%s cannot be called during a tick, or as a component comes or goes",
                         __func__);
    keel_diag said = {0};
    bool taken = reload(app, app->project, paths, count, &said);
    keel_app_tell(app, &said);
    if (app->observer.reloaded) app->observer.reloaded(app->observer.user, taken, &said);
    if (!app->desc.diag) {
        if (!taken) fputs("keel: the last good state runs on\n", stderr);
        if (taken && count)
            fprintf(stderr, "keel: reloaded %s%s\n", paths[0], count > 1 ? " and more" : "");
    }
    keel_diag_clear(&said);
    return taken;
}

/* Editors' swap files, logs and screenshots are no reason to reload. */
static bool may_matter(const char *path) {
    static const char *const noise[] = {"~",      ".swp", ".swx", ".tmp", ".log",  ".txt",
                                        ".ksave", ".md",  ".o",   ".csv", ".krec", "#"};
    for (size_t i = 0; i < KEEL_COUNT(noise); i++) {
        if (keel_has_extension(path, noise[i])) return false;
    }
    return true;
}

void keel_app_poll_files(keel_app *app) {
    keel_paths *changed = keel_watch_poll(app->watch);
    if (!changed) return;
    const char **paths = keel_alloc(changed->count, sizeof *paths);
    size_t count = 0;
    for (size_t i = 0; i < changed->count; i++) {
        if (may_matter(changed->items[i]) && keel_recorder_lets_in(app, changed->items[i]))
            paths[count++] = changed->items[i];
    }
    size_t left = 0;
    if (keel_live_takes(app->live, paths, count)) count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!keel_is_c_file(paths[i])) paths[left++] = paths[i];
    }
    if (left) keel_app_reload(app, paths, left);
    free(paths);
    keel_release(changed);
}
