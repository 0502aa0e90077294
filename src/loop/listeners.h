/* Listeners in the order added, safe to change while a message is being sent. Start from {0}. */
#ifndef KEEL_LOOP_LISTENERS_H
#define KEEL_LOOP_LISTENERS_H

#include "base/array.h"

#include <keel/loop.h>

typedef struct keel_stage_listener {
    uint64_t id;
    uint32_t stages; /* 0 once it is removed. */
    keel_stage_fn *function;
    void *owner;
} keel_stage_listener;

typedef struct keel_stage_listeners {
    KEEL_ARRAY(keel_stage_listener) all; /* By rising id. */
    uint64_t last_id;
    uint32_t depth; /* How many messages are being sent, one inside another. */
    bool has_holes;
} keel_stage_listeners;

uint64_t keel_stage_listeners_add(keel_stage_listeners *listeners, uint32_t stages,
                                  keel_stage_fn *function, void *owner);
bool keel_stage_listeners_remove(keel_stage_listeners *listeners, uint64_t id);
void keel_stage_listeners_forget(keel_stage_listeners *listeners, const void *owner);
void keel_stage_listeners_send(keel_stage_listeners *listeners, keel_loop_message message);

#endif
