#include "app/snapshot/listeners.h"

#include "scope/watcher.h"

static keel_datum *put_callback(const keel_owners *owners, keel_datum *list, keel_any_fn *function,
                                void *owner, bool *named) {
    keel_callback_record record;
    *named &= keel_callback_save(owners, function, owner, "a listener", &record);
    keel_datum *group = keel_put_group(list, NULL);
    keel_put_text(group, "function", record.function);
    keel_put_unsigned(group, "owner", record.owner);
    keel_put_bool(group, "stray", record.stray);
    return group;
}

static keel_any_fn *get_callback(const keel_owners *owners, const keel_datum *group,
                                 const char *what, void **owner) {
    keel_callback_record record = {keel_get_text(group, "function"),
                                   (uint32_t)keel_get_unsigned(group, "owner"),
                                   keel_get_bool(group, "stray")};
    return keel_callback_find(owners, record, what, owner);
}

typedef KEEL_ARRAY(const keel_watcher *) watcher_list;

static bool save_symbol_listeners(const keel_tree *tree, const keel_owners *owners,
                                  keel_datum *list) {
    bool named = true;
    watcher_list found = {0};
    for (uint32_t at = KEEL_ROOT_SLOT; at; at = keel_tree_next(tree, KEEL_ROOT_SLOT, at)) {
        for (const keel_watcher *w = NULL; (w = keel_watcher_next(tree, at, w));) {
            if (w->listener) KEEL_PUSH(found, w);
        }
        /* The oldest is the last of its siblings. */
        while (found.count) {
            const keel_watcher *w = found.items[--found.count];
            keel_datum *group =
                put_callback(owners, list, (keel_any_fn *)w->listener, w->user, &named);
            keel_put_node(group, "scope", keel_handle_at(tree, at));
            keel_put_text(group, "symbol", w->written);
        }
    }
    KEEL_ARRAY_FREE(found);
    return named;
}

bool keel_listeners_save(const keel_app *app, const keel_owners *owners, keel_datum *root) {
    bool named =
        save_symbol_listeners(app->world->tree, owners, keel_put_list(root, "symbol_listeners"));
    keel_drop_if_empty(root);
    const keel_update_listeners *listeners = keel_configs_listeners(app->project->configs);
    keel_datum *list = keel_put_list(root, "config_listeners");
    for (size_t i = 0; i < listeners->count; i++) {
        keel_update_listener at = listeners->items[i];
        if (!owners->is_hosts(owners->user, (keel_any_fn *)at.call, at.user))
            put_callback(owners, list, (keel_any_fn *)at.call, at.user, &named);
    }
    keel_drop_if_empty(root);
    return named;
}

static void listener_to_come(void *saved, const char *name, keel_value value) {
    (void)saved, (void)name, (void)value;
}

void keel_listeners_place(keel_app *app, const keel_datum *root) {
    keel_tree *tree = app->world->tree;
    KEEL_EACH_MEMBER (saved, keel_get_member(root, "symbol_listeners")) {
        keel_scope scope = keel_get_node(saved, "scope");
        if (!keel_scope_exists(tree, scope)) continue;
        keel_scope_listen(tree, scope, keel_get_text(saved, "symbol"), listener_to_come,
                          (void *)saved);
    }
}

static void load_symbol_listener(keel_tree *tree, const keel_owners *owners,
                                 const keel_datum *saved) {
    keel_scope scope = keel_get_node(saved, "scope");
    if (!keel_scope_exists(tree, scope)) return;
    keel_watcher *watcher = keel_watcher_next(tree, scope.slot, NULL);
    while (watcher && watcher->user != saved)
        watcher = keel_watcher_next(tree, scope.slot, watcher);
    if (!watcher) return;
    keel_any_fn *function = get_callback(owners, saved, "symbol listener", &watcher->user);
    if (function) {
        watcher->listener = (keel_symbol_fn *)function;
    } else {
        keel_scope_destroy(tree, keel_handle_at(tree, watcher->slot));
    }
}

void keel_listeners_load(keel_app *app, const keel_owners *owners, const keel_datum *root,
                         const keel_update_listeners *before) {
    KEEL_EACH_MEMBER (saved, keel_get_member(root, "symbol_listeners"))
        load_symbol_listener(app->world->tree, owners, saved);
    keel_configs *configs = app->project->configs;
    for (size_t i = 0; i < before->count; i++) {
        keel_update_listener at = before->items[i];
        if (owners->is_hosts(owners->user, (keel_any_fn *)at.call, at.user))
            keel_configs_listen(configs, at.call, at.user);
    }
    KEEL_EACH_MEMBER (saved, keel_get_member(root, "config_listeners")) {
        void *owner = NULL;
        keel_any_fn *function = get_callback(owners, saved, "config listener", &owner);
        keel_configs_listen(configs, (keel_config_update_fn *)function, owner);
    }
}
