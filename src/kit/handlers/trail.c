#include "kit/handlers/trail.h"

enum { BUCKETS = 1 << 16 };

void keel_trail_add(keel_trail *trail, keel_node node) {
    if (!trail->latest) trail->latest = keel_alloc(BUCKETS, sizeof *trail->latest);
    uint32_t bucket = node.slot % BUCKETS;
    KEEL_PUSH(trail->steps, (keel_trail_step){bucket, trail->latest[bucket]});
    trail->latest[bucket] = (uint32_t)trail->steps.count;
}

void keel_trail_cut(keel_trail *trail, size_t count) {
    for (; trail->steps.count > count; trail->steps.count--)
        trail->latest[KEEL_LAST(trail->steps).bucket] = KEEL_LAST(trail->steps).before;
}

size_t keel_trail_latest(const keel_trail *trail, keel_node node) {
    return trail->latest ? trail->latest[node.slot % BUCKETS] : 0;
}

size_t keel_trail_before(const keel_trail *trail, size_t item) {
    return trail->steps.items[item - 1].before;
}

void keel_trail_free(keel_trail *trail) {
    free(trail->latest);
    KEEL_ARRAY_FREE(trail->steps);
    *trail = (keel_trail){0};
}
