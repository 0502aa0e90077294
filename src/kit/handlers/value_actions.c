/* The actions `set`, `tween` and `wait`. */
#include "kit/handlers/actions.h"
#include "kit/handlers/tweens.h"

static void hold_for(const keel_deed *deed, double seconds) {
    if (!deed->handling) return;
    deed->handling->runs.items[deed->handling->acting->run].until =
        keel_world_time(deed->occasion->world) + seconds;
}

bool keel_do_wait(const keel_deed *deed) {
    hold_for(deed, ((const keel_wait_action *)deed->action)->seconds);
    return true;
}

/* Every value was evaluated before the first is written, so each saw the old ones. */
bool keel_do_set(const keel_deed *deed) {
    const keel_set_action *action = deed->action, *written = deed->written;
    bool good = true;
    for (size_t i = 0; i < action->values.count; i++) {
        keel_value value = action->values.items[i];
        keel_location where = keel_deed_origin(deed, &written->values.items[i]).where;
        keel_variable found;
        if (!keel_occasion_find(deed->occasion, action->values.keys[i], where, &value, &found)) {
            good = false;
        } else if (deed->handling) {
            keel_tweens_stop(deed->handling, found.node, found.name);
            good &= keel_variable_set(deed->occasion->world, found.node, found.name, value);
        }
    }
    return good;
}

static bool begin_tween(const keel_deed *deed, size_t index) {
    const keel_tween_action *action = deed->action, *written = deed->written;
    keel_world *world = deed->occasion->world;
    keel_value to = action->to.items[index];
    keel_location where = keel_deed_origin(deed, &written->to.items[index]).where;
    keel_variable found;
    if (!keel_occasion_find(deed->occasion, action->to.keys[index], where, &to, &found))
        return false;
    if (to.type != KEEL_NONE && !keel_can_tween(to.type)) {
        keel_report(keel_world_diag(world), KEEL_ERROR, where,
                    "only a number, vector or colour has values in between; use \"set\" for \"%s\"",
                    action->to.keys[index]);
        return false;
    }
    if (!deed->handling) return true;
    if (action->seconds <= 0) {
        keel_tweens_stop(deed->handling, found.node, found.name);
        return keel_variable_set(world, found.node, found.name, to);
    }
    keel_tweens_add(deed->handling,
                    (keel_tween){found.node, found.name, found.value, to, keel_world_time(world),
                                 action->seconds, action->ease});
    return true;
}

bool keel_do_tween(const keel_deed *deed) {
    const keel_tween_action *action = deed->action;
    bool good = true;
    for (size_t i = 0; i < action->to.count; i++) good &= begin_tween(deed, i);
    if (action->wait) hold_for(deed, action->seconds);
    return good;
}
