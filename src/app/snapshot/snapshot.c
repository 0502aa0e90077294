#include "app/snapshot/snapshot.h"

#include "scene/state.h"

keel_snapshot *keel_app_take(keel_app *app, keel_diag *diag) {
    keel_snapshot *snapshot = keel_snapshot_create();
    keel_saver saver = {.configs = app->project->configs, .diag = diag};
    keel_world_save(app->world, &saver, keel_put_group(&snapshot->root, "world"));
    keel_saver_free(&saver);
    return snapshot;
}

/* All that a restore replaces. These are pointed to from within and by the program, so each works
 * only at its own address. The app holds one set there while the other waits in one of these. */
typedef struct {
    keel_world world;
    keel_keep keep;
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
}

/* Fills the empty set that the app holds. */
static bool build(keel_app *app, const keel_datum *root, keel_diag *diag) {
    keel_app_begin_world(app);
    keel_loader loader = {.configs = app->project->configs, .diag = diag, .keep = &app->keep};
    return keel_world_load(app->world, &loader, keel_get_member(root, "world"));
}

/* Ends the set that the app holds, with no farewells. */
static void discard(keel_app *app) {
    keel_world_silence(app->world);
    keel_world_finish(app->world);
    keel_keep_free(&app->keep);
}

bool keel_app_restore(keel_app *app, const keel_snapshot *snapshot, keel_diag *diag) {
    generation other = {0};
    exchange(app, &other);
    bool built = build(app, &snapshot->root, diag);
    if (built) exchange(app, &other);
    discard(app);
    exchange(app, &other);
    return built;
}
