#include "config/listeners.h"

#include "config/manager.h"

static size_t find_listener(const keel_configs *configs, keel_update_listener listener) {
    for (size_t i = 0; i < configs->listeners.count; i++) {
        const keel_update_listener *at = &configs->listeners.items[i];
        if (at->call == listener.call && at->user == listener.user) return i;
    }
    return SIZE_MAX;
}

keel_update_listeners *keel_configs_listeners(keel_configs *configs) { return &configs->listeners; }

bool keel_configs_listen(keel_configs *configs, keel_config_update_fn *listener, void *user) {
    if (!KEEL_GIVEN(KEEL_STDERR, listener, "listener")) return false;
    keel_update_listener added = {listener, user};
    if (find_listener(configs, added) == SIZE_MAX) KEEL_PUSH(configs->listeners, added);
    return true;
}

void keel_configs_unlisten(keel_configs *configs, keel_config_update_fn *listener, void *user) {
    size_t index = find_listener(configs, (keel_update_listener){listener, user});
    if (index == SIZE_MAX) return;
    keel_update_listener *at = &configs->listeners.items[index];
    memmove(at, at + 1, (--configs->listeners.count - index) * sizeof *at);
}

/* Goes by a copy of the list, since a listener may change it. */
void keel_configs_notify(keel_configs *configs, const keel_config_update *updates,
                         size_t update_count) {
    size_t count = configs->listeners.count;
    keel_update_listener *listeners =
        keel_copy(configs->listeners.items, count * sizeof *listeners);
    configs->notifying = true;
    for (size_t i = 0; i < update_count; i++) {
        for (size_t k = 0; k < count; k++) {
            if (find_listener(configs, listeners[k]) == SIZE_MAX) continue;
            listeners[k].call(listeners[k].user, &updates[i]);
        }
    }
    configs->notifying = false;
    free(listeners);
}
