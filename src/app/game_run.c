/* The wiring of an app that runs: its services, and its components as views. */
#include "app/app.h"
#include "wire/host.h"

KEEL_OPAQUE(keel_app);
KEEL_OPAQUE(keel_world);
KEEL_OPAQUE(keel_loop);
KEEL_OPAQUE(keel_configs);

void keel_host_bind_services(keel_host *host, keel_app *app) {
    const keel_type *types[] = {KEEL_TYPE_OF(keel_app), KEEL_TYPE_OF(keel_world),
                                KEEL_TYPE_OF(keel_loop), KEEL_TYPE_OF(keel_configs)};
    void *services[] = {app, app ? app->world : NULL, app ? app->loop : NULL,
                        host->catalog->configs};
    for (size_t i = 0; i < KEEL_COUNT(types); i++) {
        if (app) keel_unbind(host->root, types[i], NULL);
        /* A check asks only whether it is bound, so any address will do. */
        keel_bind_value(host->root, types[i], app ? services[i] : (void *)types[i]);
    }
}

/* The component that gives a node its context, or NULL. */
static void *context_giver(const keel_host *host, keel_node node) {
    void *component = NULL;
    for (size_t i = 0; !component && i < host->node_contexts.count; i++)
        component = keel_node_component(host->world, node, host->node_contexts.items[i].component);
    return component;
}

bool keel_host_found_context(keel_host *host, keel_context *context, keel_node node) {
    void *giver = keel_is_node_at(host->world, node.slot) ? context_giver(host, node) : NULL;
    if (!giver) return false;
    for (size_t i = 0; i < host->node_contexts.count; i++) {
        keel_node_context kind = host->node_contexts.items[i];
        if (keel_node_component(host->world, node, kind.component)) kind.configure(context);
    }
    keel_context_found(context);
    keel_map_put(&host->attached, &giver, sizeof giver)->value = context;
    return true;
}

static keel_context *make_context(keel_host *host, keel_context *parent, keel_node node) {
    keel_context *context = keel_context_create(&(keel_context_desc){.parent = parent});
    keel_host_found_context(host, context, node);
    keel_context_attach(context, host->world->tree, node);
    keel_context_start_quietly(context);
    return context;
}

/* Children enter first, so the first of them has to make the contexts that are above it. */
static void make_contexts_down_to(keel_host *host, keel_node node) {
    keel_context *context = NULL;
    KEEL_ARRAY(keel_node) lacking = {0};
    for (; !context && node.slot; node = keel_scope_parent(host->world->tree, node)) {
        void *giver = keel_is_node_at(host->world, node.slot) ? context_giver(host, node) : NULL;
        context = keel_map_get(&host->attached, &giver, sizeof giver);
        if (giver && !context) KEEL_PUSH(lacking, node);
    }
    while (lacking.count) {
        node = lacking.items[--lacking.count];
        context = make_context(host, context ? context : host->root, node);
    }
    KEEL_ARRAY_FREE(lacking);
}

static void on_entered(void *user, keel_node node, const keel_type *type, void *component) {
    keel_host *host = user;
    if (host->node_contexts.count) make_contexts_down_to(host, node);
    keel_row row = keel_row_at(host->world->tree, node.slot);
    bool shown = keel_nodes_of(row.chunk)->shown & keel_bit(row.index);
    if (!keel_is_view(host->root, component))
        keel_context_add_view(host->root,
                              &(keel_context_view_desc){node, type, component, .disabled = !shown});
    keel_context *given = keel_map_get(&host->attached, &component, sizeof component);
    if (given) keel_context_launch(given);
}

void keel_host_enter_strangers(keel_host *host) {
    keel_world *world = host->world;
    world->life.busy++;
    for (size_t kind = 0; kind < world->pools.count; kind++) {
        for (size_t i = 0; i < world->pools.items[kind].live.count; i++) {
            const keel_component *at = world->pools.items[kind].live.items[i];
            if (!at->announced) continue;
            on_entered(host, at->node, host->catalog->components.items[kind].type,
                       keel_component_data(at));
        }
    }
    world->life.busy--;
}

static void on_leaving(void *user, keel_node node, const keel_type *type, void *component) {
    (void)node, (void)type;
    keel_host *host = user;
    keel_context_remove_view(host->root, component);
    keel_context_destroy(keel_map_remove(&host->attached, &component, sizeof component));
}

static void on_shown(void *user, keel_node node, const keel_type *type, void *component,
                     bool visible) {
    (void)node, (void)type;
    keel_context_enable_view(((keel_host *)user)->root, component, visible);
}

static bool gives_context(void *user, const void *component) {
    return keel_map_get(&((keel_host *)user)->attached, &component, sizeof component) != NULL;
}

static bool is_calling(void *user) {
    const keel_host *host = user;
    return host->root && keel_context_is_calling(host->root);
}

static void send(void *user, keel_node node, const keel_type *type, const void *event) {
    keel_host *host = user;
    keel_world *world = host->world;
    keel_component *first = node.slot ? keel_node_at(world, node.slot)->components : NULL;
    for (keel_component *at = first; at; at = at->next) {
        if (at->announced) keel_dispatch_on_view(host->root, keel_component_data(at), type, event);
    }
    keel_context *context = NULL;
    for (; host->attached.count && !context && node.slot;
         node = keel_scope_parent(world->tree, node)) {
        void *giver = keel_is_node_at(world, node.slot) ? context_giver(host, node) : NULL;
        context = keel_map_get(&host->attached, &giver, sizeof giver);
    }
    keel_dispatch(context ? context : host->root, type, event);
}

keel_context *keel_world_context(const keel_world *world) {
    const keel_host *host = world->hooks.user;
    return host ? host->root : NULL;
}

static void forget_owner(void *loop, void *owner) { keel_loop_forget(loop, owner); }

bool keel_host_connect(keel_host *host, keel_app *app) {
    keel_tree *tree = app->world->tree;
    host->world = app->world;
    app->world->hooks =
        (keel_world_hooks){host, on_entered, on_leaving, on_shown, gives_context, is_calling, send};
    keel_host_bind_services(host, app);
    keel_context_on_owner_end(host->root, forget_owner, app->loop);
    keel_context_found(host->root);
    return keel_context_attach(host->root, tree, keel_tree_root(tree));
}

bool keel_host_start(keel_host *host, keel_app *app) {
    return keel_host_connect(host, app) && keel_context_start_quietly(host->root);
}

void keel_host_stop(keel_host *host) {
    if (host->world) {
        keel_world_end_scene(host->world);
        /* Root symbols that read singletons' fields are about to lose them. */
        keel_tree_hush(host->world->tree, true);
    }
    keel_host_close(host);
}
