#include "app/snapshot/wiring.h"

#include "base/diag.h"
#include "scene/state.h"
#include "wire/host.h"
#include "wire/state/restore.h"

/* What a listener is judged by. */
typedef struct {
    const keel_app *app;
    const keel_context *root;
    const keel_code *code;
} judge;

static bool is_hosts(const judge *by, keel_any_fn *function, const void *owner) {
    if (!owner || keel_code_is_in_library(by->code, function)) return false;
    return owner == by->app || !keel_context_knows(by->root, owner);
}

bool keel_app_is_hosts_listener(const keel_app *app, keel_any_fn *function, const void *owner) {
    return is_hosts(&(judge){app, keel_app_context(app), app->project->code}, function, owner);
}

/* It leaves out the fields that have their defaults, which then follow the code. */
static void put_changes(keel_saver *saver, keel_datum *parent, const char *name,
                        const keel_type *type, const void *object) {
    void *defaults = keel_alloc_aligned(type->size);
    keel_type_init(type, defaults);
    keel_put_object(saver, parent, name, type, object, defaults);
    free(defaults);
}

typedef struct {
    judge judge;
    keel_saver *saver;
    keel_datum *objects;
    keel_wire_saver wire;
} saving;

/* The type's name is there for those who compare two snapshots. */
static uint32_t keep_object(void *user, const keel_type *type, const void *object) {
    const saving *s = user;
    keel_put_object(s->saver, keel_put_group(s->objects, NULL), type->name, type, object, NULL);
    return (uint32_t)s->objects->count;
}

static uint32_t number_of(void *user, const void *owner) {
    return keel_wire_number_of(&((saving *)user)->wire, owner);
}

static bool is_hosts_now(void *user, keel_any_fn *function, const void *owner) {
    return is_hosts(&((saving *)user)->judge, function, owner);
}

/* A pace that the game did not set follows keel.yaml. */
static void save_pace(const keel_app *app, keel_datum *root) {
    keel_loop_settings now = keel_loop_get_state(app->loop)->settings;
    keel_loop_settings usual = keel_app_loop_settings(app);
    if (now.sim_frame_rate == usual.sim_frame_rate && now.variable_step == usual.variable_step)
        return;
    keel_datum *pace = keel_put_group(root, "pace");
    keel_put_number(pace, "sim_frame_rate", now.sim_frame_rate);
    keel_put_bool(pace, "variable_step", now.variable_step);
}

bool keel_app_save_wiring(keel_app *app, keel_saver *saver, keel_datum *root) {
    keel_arena arena = {0};
    keel_code *code = app->project->code;
    saving s = {{app, keel_app_context(app), code},
                saver,
                keel_put_list(root, "objects"),
                {code, &arena, saver->diag, &s, .keep = keep_object}};
    keel_wiring_record wiring;
    keel_loop_record loop;
    keel_owners owners = {code, saver->diag, &s, number_of, .is_hosts = is_hosts_now};
    bool named = keel_wire_save(keel_app_context(app), &s.wire, &wiring);
    named &= keel_loop_save(app->loop, &owners, &arena, &loop);
    put_changes(saver, root, "wiring", KEEL_TYPE_OF(keel_wiring_record), &wiring);
    put_changes(saver, root, "loop", KEEL_TYPE_OF(keel_loop_record), &loop);
    named &= keel_listeners_save(app, &owners, root);
    save_pace(app, root);
    keel_map_free(&s.wire.numbers);
    keel_arena_free(&arena);
    return named;
}

typedef struct {
    judge before;
    keel_app *app;
    const keel_loader *loader;
    KEEL_ARRAY(const keel_datum *) objects;
    keel_resumption *resumption;
} loading;

static void load_object(void *user, uint32_t number, const keel_type *type, void *object) {
    const loading *l = user;
    if (number && number <= l->objects.count)
        keel_get_object(l->loader, keel_first(l->objects.items[number - 1]), type, object);
}

static bool found_context(void *user, keel_context *context, keel_scope scope) {
    return keel_host_found_context(&((loading *)user)->app->project->host, context, scope);
}

static bool is_component(const keel_catalog *catalog, const char *type) {
    for (size_t i = 0; i < catalog->components.count; i++) {
        if (keel_same(catalog->components.items[i].type->name, type)) return true;
    }
    return false;
}

static bool find_view(void *user, const char *type, keel_context_view_desc *view) {
    const loading *l = user;
    const keel_world *world = l->app->world;
    if (!keel_scope_exists(world->tree, view->scope)) return false;
    bool is_node = keel_is_node_at(world, view->scope.slot);
    for (keel_component *at = is_node ? keel_node_at(world, view->scope.slot)->components : NULL;
         at; at = at->next) {
        view->type = world->catalog->components.items[at->kind].type;
        view->object = keel_component_data(at);
        if (at->announced && keel_same(view->type->name, type)) return true;
    }
    if (!is_component(world->catalog, type)) {
        keel_report(world->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the view %s is dropped, since it is not a component", type);
    }
    return false;
}

static void hush(void *user, bool hushed) { ((loading *)user)->app->loop->hushed = hushed; }

static void *owner_of(void *user, uint32_t number) {
    return keel_wire_owner(((loading *)user)->resumption, number);
}

static bool was_hosts(void *user, keel_any_fn *function, const void *owner) {
    return is_hosts(&((loading *)user)->before, function, owner);
}

static void load_pace(keel_app *app, const keel_datum *pace) {
    keel_loop_settings settings = keel_loop_get_state(app->loop)->settings;
    keel_loop_settings usual = keel_app_loop_settings(app);
    settings.sim_frame_rate = pace ? keel_get_number(pace, "sim_frame_rate") : usual.sim_frame_rate;
    settings.variable_step = pace ? keel_get_bool(pace, "variable_step") : usual.variable_step;
    keel_loop_set_settings(app->loop, &settings);
}

static void resume(loading *l, const keel_datum *root, const keel_wiring_record *wiring,
                   const keel_loop_record *loop, const keel_predecessor *before) {
    keel_app *app = l->app;
    keel_host *host = &app->project->host;
    size_t errors = app->diag->errors;
    keel_owners owners = {app->project->code, app->diag, l, NULL, owner_of, was_hosts};
    if (!keel_host_connect(host, app) ||
        !keel_loop_restore(app->loop, loop, before->course, &owners))
        return;
    keel_wire_restorer restorer = {app->project->code, app->diag,     before->root, l,
                                   load_object,        found_context, find_view,    hush};
    l->resumption = keel_wire_restore(host->root, wiring, &restorer);
    keel_loop_restore_callbacks(app->loop, loop, &owners);
    if (app->diag->errors == errors) {
        keel_wire_publish(l->resumption);
        keel_listeners_place(app, root);
        keel_world_resume(app->world);
        keel_listeners_load(app, &owners, root, before->config_listeners);
    }
    keel_wire_finish(l->resumption, app->diag->errors == errors);
    if (app->diag->errors == errors) keel_host_enter_strangers(host);
}

bool keel_app_load_wiring(keel_app *app, const keel_loader *loader, const keel_datum *root,
                          const keel_predecessor *before) {
    size_t errors = app->diag->errors;
    keel_arena arena = {0};
    keel_loader passing = *loader;
    passing.arena = &arena;
    keel_wiring_record wiring = {0};
    keel_loop_record loop = {0};
    keel_get_object(&passing, keel_get_member(root, "wiring"), KEEL_TYPE_OF(keel_wiring_record),
                    &wiring);
    keel_get_object(&passing, keel_get_member(root, "loop"), KEEL_TYPE_OF(keel_loop_record), &loop);
    loading l = {{app, before->root, before->code}, app, .loader = loader};
    KEEL_EACH_MEMBER (object, keel_get_member(root, "objects")) KEEL_PUSH(l.objects, object);
    load_pace(app, keel_get_member(root, "pace"));
    resume(&l, root, &wiring, &loop, before);
    KEEL_ARRAY_FREE(l.objects);
    keel_arena_free(&arena);
    return app->diag->errors == errors;
}
