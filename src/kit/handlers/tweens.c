#include "kit/handlers/tweens.h"

#include <math.h>

/* Four parabolas, each a quarter as high as the one before. */
static double bounce(double t) {
    static const double ends[] = {1, 2, 2.5}, middles[] = {0, 1.5, 2.25, 2.625},
                        heights[] = {1, 0.25, 0.0625, 0.015625};
    double x = t * 2.75;
    size_t arc = 0;
    while (arc < KEEL_COUNT(ends) && x >= ends[arc]) arc++;
    return 1 - heights[arc] + (x - middles[arc]) * (x - middles[arc]);
}

static double eased(keel_ease ease, double t) {
    const double overshoot = 1.70158; /* Goes a tenth too far. */
    double left = 1 - t;
    switch (ease) {
    case KEEL_EASE_SMOOTH: return t * t * (3 - 2 * t);
    case KEEL_EASE_IN: return t * t;
    case KEEL_EASE_OUT: return 1 - left * left;
    case KEEL_EASE_BACK: return 1 - left * left * ((overshoot + 1) * left - overshoot);
    case KEEL_EASE_BOUNCE: return bounce(t);
    default: return t;
    }
}

void keel_tweens_stop(keel_handling *handling, keel_node node, const char *name) {
    keel_trail *trail = &handling->tween_trail;
    while (trail->steps.count < handling->tweens.count)
        keel_trail_add(trail, handling->tweens.items[trail->steps.count].node);
    for (size_t at = keel_trail_latest(trail, node); at; at = keel_trail_before(trail, at)) {
        keel_tween *tween = &handling->tweens.items[at - 1];
        if (!keel_node_equal(tween->node, node) || !keel_same(tween->name, name)) continue;
        tween->node = (keel_node){0};
        return;
    }
}

void keel_tweens_add(keel_handling *handling, keel_tween tween) {
    keel_tweens_stop(handling, tween.node, tween.name);
    tween.name = keel_copy_text(tween.name);
    KEEL_PUSH(handling->tweens, tween);
}

/* Returns whether it goes on. */
static bool step(keel_world *world, const keel_tween *tween) {
    double passed = keel_world_time(world) - tween->start;
    bool over = passed + KEEL_HANDLERS_SLACK >= tween->seconds;
    keel_value value = tween->to;
    double share = over ? 1 : eased(tween->ease, passed / tween->seconds);
    for (size_t i = 0; !over && i < KEEL_COUNT(value.v); i++) {
        value.v[i] = tween->from.v[i] + (tween->to.v[i] - tween->from.v[i]) * share;
        if (value.type == KEEL_COLOR) value.v[i] = fmin(fmax(value.v[i], 0), 1);
    }
    return keel_variable_set(world, tween->node, tween->name, value) && !over;
}

void keel_tweens_tick(keel_world *world, keel_handling *handling) {
    for (size_t i = 0; i < handling->tweens.count; i++) {
        keel_tween tween = handling->tweens.items[i];
        if (!step(world, &tween)) handling->tweens.items[i].node = (keel_node){0};
    }
    keel_trail_cut(&handling->tween_trail, 0);
    size_t kept = 0;
    for (size_t i = 0; i < handling->tweens.count; i++) {
        keel_tween tween = handling->tweens.items[i];
        if (tween.node.slot) {
            handling->tweens.items[kept++] = tween;
        } else {
            free((void *)tween.name);
        }
    }
    handling->tweens.count = kept;
}

void keel_tweens_clear(keel_handling *handling) {
    for (size_t i = 0; i < handling->tweens.count; i++)
        free((void *)handling->tweens.items[i].name);
    KEEL_ARRAY_FREE(handling->tweens);
    keel_trail_free(&handling->tween_trail);
}
