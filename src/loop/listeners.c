#include "loop/listeners.h"

uint64_t keel_stage_listeners_add(keel_stage_listeners *listeners, uint32_t stages,
                                  keel_stage_fn *function, void *owner) {
    KEEL_PUSH(listeners->all, (keel_stage_listener){++listeners->last_id, stages, function, owner});
    return listeners->last_id;
}

static int by_id(const void *key, const void *item) {
    uint64_t a = *(const uint64_t *)key, b = ((const keel_stage_listener *)item)->id;
    return (a > b) - (a < b);
}

static void make_hole(keel_stage_listeners *listeners, keel_stage_listener *listener) {
    listener->stages = 0;
    listeners->has_holes = true;
}

bool keel_stage_listeners_remove(keel_stage_listeners *listeners, uint64_t id) {
    if (!listeners->all.count) return false;
    keel_stage_listener *found =
        bsearch(&id, listeners->all.items, listeners->all.count, sizeof *found, by_id);
    if (!found || !found->stages) return false;
    make_hole(listeners, found);
    return true;
}

void keel_stage_listeners_forget(keel_stage_listeners *listeners, const void *owner) {
    for (size_t i = 0; i < listeners->all.count; i++) {
        if (listeners->all.items[i].owner == owner) make_hole(listeners, &listeners->all.items[i]);
    }
}

static void close_holes(keel_stage_listeners *listeners) {
    size_t kept = 0;
    for (size_t i = 0; i < listeners->all.count; i++) {
        if (listeners->all.items[i].stages) listeners->all.items[kept++] = listeners->all.items[i];
    }
    listeners->all.count = kept;
    listeners->has_holes = false;
}

void keel_stage_listeners_send(keel_stage_listeners *listeners, keel_loop_message message) {
    if (listeners->has_holes && !listeners->depth) close_holes(listeners);
    listeners->depth++;
    for (size_t i = 0, count = listeners->all.count; i < count; i++) {
        const keel_stage_listener *listener = &listeners->all.items[i];
        if (listener->stages & message.stage) listener->function(listener->owner, &message);
    }
    listeners->depth--;
}
