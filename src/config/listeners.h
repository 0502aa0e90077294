/* Those that hear of a reload, for a host that replaces its game. */
#ifndef KEEL_CONFIG_LISTENERS_H
#define KEEL_CONFIG_LISTENERS_H

#include <keel/config.h>

#include "base/array.h"

typedef struct keel_update_listener {
    keel_config_update_fn *call;
    void *user;
} keel_update_listener;

typedef KEEL_ARRAY(keel_update_listener) keel_update_listeners;

keel_update_listeners *keel_configs_listeners(keel_configs *configs);

/* Tells each listener of each update. */
void keel_configs_notify(keel_configs *configs, const keel_config_update *updates,
                         size_t update_count);

#endif
