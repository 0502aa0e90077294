/* The editor's life: it has a running game, or else a project that it waits to see mended. */
#include "editor/route.h"

#include "base/diag.h"

static void close_standby(keel_editor *editor) {
    keel_watch_destroy(editor->watch);
    keel_project_close(editor->standby);
    editor->watch = NULL;
    editor->standby = NULL;
}

keel_project_desc keel_editor_project_desc(const keel_editor *editor) {
    const keel_app_desc *app = &editor->desc;
    return (keel_project_desc){.root = app->project,
                               .add_decoders = app->add_decoders,
                               .game = app->game,
                               .compiles = app->compiles,
                               .read_system = app->read_system,
                               .mods = app->mods,
                               .mod_count = app->mod_count,
                               .files = editor->files};
}

/* C that does not build still leaves files to browse. */
static keel_project *open_standby(keel_editor *editor) {
    keel_project_desc desc = keel_editor_project_desc(editor);
    keel_project *project = keel_project_open(&desc, &editor->said);
    if (project || !desc.compiles) return project;
    desc.compiles = false;
    return keel_project_open(&desc, &editor->said);
}

/* If the project has gone, the last standby stays. */
static void stand_by(keel_editor *editor) {
    keel_project *project = open_standby(editor);
    if (!project) return;
    close_standby(editor);
    editor->standby = project;
    if (editor->desc.reloads) editor->watch = keel_watch_create(project->vfs);
    keel_configs_load(project->configs, NULL);
}

bool keel_editor_try_start(keel_editor *editor) {
    if (editor->app) return true;
    editor->revision++;
    keel_diag_clear(&editor->said);
    editor->app = keel_app_create_over(&editor->desc, editor->files);
    if (!editor->app) {
        stand_by(editor);
        return false;
    }
    close_standby(editor);
    editor->app->desc.diag = NULL; /* From here on it prints its messages, as any run does. */
    keel_app_flush(editor->app);
    keel_loop_configure(editor->app->loop);
    keel_app_rest(editor->app);
    return true;
}

static keel_editor *open_slices(keel_editor *editor) {
    for (size_t i = 0; i < keel_slice_count; i++) {
        if (keel_slices[i]->open) keel_slices[i]->open(editor);
    }
    return editor;
}

keel_editor *keel_editor_open(const keel_app_desc *desc, keel_diag *diag) {
    keel_editor *editor = keel_alloc(1, sizeof *editor);
    editor->desc = *desc;
    editor->desc.on_demand = true;
    editor->desc.diag = &editor->said;
    if (!desc->project) editor->desc.project = ".";
    if (keel_editor_try_start(editor) || editor->standby) return open_slices(editor);
    keel_diag_append(diag, &editor->said);
    keel_diag_clear(&editor->said);
    free(editor);
    return NULL;
}

keel_editor *keel_editor_attach(keel_app *app) {
    keel_editor *editor = keel_alloc(1, sizeof *editor);
    *editor = (keel_editor){.app = app, .revision = 1, .desc = app->desc, .is_attached = true};
    return open_slices(editor);
}

void keel_editor_close(keel_editor *editor) {
    if (!editor) return;
    for (size_t i = keel_slice_count; i-- > 0;) {
        if (keel_slices[i]->close) keel_slices[i]->close(editor);
    }
    if (editor->app && !editor->is_attached) {
        keel_loop_finish(editor->app->loop);
        keel_app_destroy(editor->app);
    }
    close_standby(editor);
    keel_diag_clear(&editor->said);
    free(editor);
}

keel_project *keel_editor_project(const keel_editor *editor) {
    return editor->app ? editor->app->project : editor->standby;
}

void keel_editor_poll(keel_editor *editor) {
    keel_paths *changed = keel_watch_poll(editor->watch);
    if (changed) keel_editor_try_start(editor);
    keel_release(changed);
    for (size_t i = 0; i < keel_slice_count; i++) {
        if (keel_slices[i]->poll) keel_slices[i]->poll(editor);
    }
}
