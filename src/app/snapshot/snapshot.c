#include "app/snapshot/snapshot.h"

#include "app/snapshot/wiring.h"
#include "base/diag.h"
#include "scene/state.h"
#include "wire/state/restore.h"

keel_snapshot *keel_app_take(keel_app *app, keel_diag *diag) {
    keel_snapshot *snapshot = keel_snapshot_create();
    keel_saver saver = {.configs = app->project->configs, .diag = diag};
    keel_world_settle(app->world);
    keel_world_save(app->world, &saver, keel_put_group(&snapshot->root, "world"));
    bool whole = keel_app_save_wiring(app, &saver, &snapshot->root);
    keel_saver_free(&saver);
    if (whole) return snapshot;
    keel_snapshot_destroy(snapshot);
    return NULL;
}

/* All that a restore replaces. These are pointed to from within and by the program, so each works
 * only at its own address. The app holds one set there while the other waits in one of these. */
typedef struct {
    keel_world world;
    keel_keep keep;
    keel_course course;
    keel_project *project;

    /* Unless the two have a project each, which holds these. */
    keel_host host;
    keel_update_listeners config_listeners;
} generation;

#define SWAP(T, a, b) \
    do {              \
        T kept = (a); \
        (a) = (b);    \
        (b) = kept;   \
    } while (0)

static void exchange(keel_app *app, generation *other) {
    SWAP(keel_world, *app->world, other->world);
    SWAP(keel_keep, app->keep, other->keep);
    keel_loop_exchange_course(app->loop, &other->course);
    if (other->project == app->project) {
        SWAP(keel_host, app->project->host, other->host);
        SWAP(keel_update_listeners, *keel_configs_listeners(app->project->configs),
             other->config_listeners);
    }
    SWAP(keel_project *, app->project, other->project);
}

/* The root context of the set that waits. */
static keel_context *root_of(const keel_app *app, const generation *other) {
    return other->project == app->project ? other->host.root : other->project->host.root;
}

/* Fills the empty set that the app holds. */
static bool build(keel_app *app, const keel_datum *root, const generation *old) {
    keel_project *project = app->project;
    if (project == old->project)
        keel_host_reopen(&project->host, &project->catalog, project->game, app->diag);
    keel_app_begin_world(app);
    app->world->viewer.orbit = old->world.viewer.orbit;
    keel_loader loader = {.configs = project->configs, .diag = app->diag, .keep = &app->keep};
    keel_predecessor before = {root_of(app, old), &old->course, old->project->code,
                               project == old->project
                                   ? &old->config_listeners
                                   : keel_configs_listeners(old->project->configs)};
    const keel_datum *world = keel_get_member(root, "world");
    return keel_world_reserve(app->world, world, app->diag) &&
           keel_world_load(app->world, &loader, world) &&
           keel_app_load_wiring(app, &loader, root, &before);
}

/* Ends the set that the app holds, with no farewells. */
static void discard(keel_app *app, const generation *survivor, bool refused) {
    keel_host *host = &app->project->host;
    keel_world_silence(app->world);
    app->world->life.busy++;
    app->world->life.reshaping = true;
    keel_tree_hush(app->world->tree, true);
    keel_wire_abandon(host->root, root_of(app, survivor), refused);
    app->world->life.busy--;
    host->root = NULL;
    keel_host_close(host);
    keel_world_finish(app->world);
    keel_loop_clear_course(app->loop);
    KEEL_ARRAY_FREE(*keel_configs_listeners(app->project->configs));
    keel_keep_free(&app->keep);
}

bool keel_app_restore_with(keel_app *app, keel_project *project, const keel_snapshot *snapshot,
                           keel_diag *diag) {
    keel_diag earlier = keel_app_divert_messages(app);
    generation other = {.project = project};
    exchange(app, &other);
    bool built = build(app, &snapshot->root, &other);
    if (built) exchange(app, &other);
    discard(app, &other, !built);
    exchange(app, &other);
    if (built) keel_world_grow_newcomers(app->world);
    keel_app_collect_messages(app, earlier, diag);
    return built;
}

bool keel_app_restore(keel_app *app, const keel_snapshot *snapshot, keel_diag *diag) {
    return keel_app_restore_with(app, app->project, snapshot, diag);
}
