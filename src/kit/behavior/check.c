#include "kit/behavior/check.h"

#include "kit/behavior/types.h"

typedef struct {
    const keel_config *config;
    keel_diag *diag;
} critic;

static keel_origin origin(const critic *c, const void *field) {
    return keel_config_origin(c->config, field);
}

static void say(const critic *c, keel_severity severity, const void *field, const char *text) {
    keel_report(c->diag, severity, origin(c, field).where, "%s", text);
}

static bool is_conditional(const critic *c, const keel_behavior *b) {
    return origin(c, &b->condition).written;
}

/* Whether it always acts, and is never done. */
static bool is_endless(const critic *c, const keel_behavior *b) {
    if (!b || is_conditional(c, b) || origin(c, &b->until).written ||
        origin(c, &b->duration).written)
        return false;
    return b->loop || b->wander || b->random.count ||
           (b->patrol && b->patrol->order != KEEL_PATROL_ONCE);
}

static void check_lists(const critic *c, const keel_behavior *b) {
    for (size_t i = 0; i + 1 < b->steps.count; i++) {
        if (!is_endless(c, b->steps.items[i])) continue;
        say(c, KEEL_WARNING, (const void *)&b->steps.items[i],
            "this step is never done, so the next never starts; give it \"for\" or \"until\"");
    }
    for (size_t i = 0; i + 1 < b->first.count; i++) {
        const keel_behavior *option = b->first.items[i];
        if (!option || !(option->wander || option->wait) || is_conditional(c, option)) continue;
        say(c, KEEL_WARNING, (const void *)&b->first.items[i],
            "this can always act, so those after it never do; give it an \"if\", or put it last");
    }
    bool can_choose = !b->random.count;
    for (size_t i = 0; i < b->random.count; i++) {
        const keel_behavior *option = b->random.items[i];
        can_choose |= !option || option->weight > 0;
        if (!is_endless(c, option)) continue;
        say(c, KEEL_WARNING, (const void *)&b->random.items[i],
            "this is never done, so nothing is chosen after it; give it \"for\" or \"until\"");
    }
    if (!can_choose)
        say(c, KEEL_ERROR, &b->random, "every \"weight\" here is 0, so nothing can be chosen");
}

static void check_follow(const critic *c, const keel_behavior *b) {
    const keel_pursuit *follow = b->follow;
    if (!origin(c, &follow->target).written)
        say(c, KEEL_WARNING, (const void *)&b->follow,
            "this follows nothing; give it a \"target\", as in follow: /player");
    if (follow->give_up > 0 && follow->give_up < follow->within)
        say(c, KEEL_WARNING, &follow->give_up,
            "\"give_up\" is less than \"within\", so it gives up before it sets off; raise it");
}

void keel_check_behavior(const keel_config *config, keel_diag *diag) {
    const keel_behavior *b = keel_config_data(config, KEEL_TYPE_OF(keel_behavior));
    if (!b) return;
    const critic c = {config, diag};
    check_lists(&c, b);
    if (b->follow) check_follow(&c, b);
    if (b->patrol && !b->patrol->points.count && !b->patrol->nodes.count)
        say(&c, KEEL_WARNING, (const void *)&b->patrol,
            "this patrol goes nowhere; give it points, as in patrol: [[0, 0, 0], [4, 0, 0]]");
}
