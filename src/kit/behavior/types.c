#include "kit/behavior/types.h"

KEEL_ENUM(keel_patrol_order, "loop", "bounce", "once");

KEEL_TYPE(keel_arrived, KEEL_FIELD(node), KEEL_FIELD(other), KEEL_FIELD(point), KEEL_FIELD(label));

KEEL_TYPE(keel_route, KEEL_FIELD(goal), KEEL_FIELD(next), KEEL_FIELD(good_for), KEEL_FIELD(stalled),
          KEEL_FIELD(found), KEEL_FIELD(last));
KEEL_TYPE(keel_memory, KEEL_FIELD(place), KEEL_FIELD(elapsed), KEEL_FIELD(looped),
          KEEL_FIELD(ran_at), KEEL_FIELD(step), KEEL_FIELD(engaged), KEEL_FIELD(moved),
          KEEL_FIELD(rest), KEEL_FIELD_AS(route, keel_route), KEEL_FIELD(own));
KEEL_TYPE(keel_mind, KEEL_FIELD(begun), KEEL_FIELD(finished), KEEL_FIELD(random), KEEL_FIELD(home),
          KEEL_FIELD(was_at), KEEL_FIELD(steering), KEEL_FIELD_AS(outermost, keel_memory),
          KEEL_LIST_AS(inner, keel_memory, .owned = true));

#define ACTIVITY .one_of = "activity"

/* clang-format off */
KEEL_TYPE(keel_wander,
    KEEL_FIELD(range, .shorthand = true, .initial = 5, .min = 0, .max = 1e6,
        .doc = "How far from where it began its goals lie, in metres."),
    KEEL_FIELD(pause, .initial = 1, .min = 0, .doc = "Seconds that it stands at each, on average."));

KEEL_TYPE(keel_patrol,
    KEEL_LIST(points, .shorthand = true, .one_of = "stops",
        .doc = "Where it goes in turn, measured as its `position` is."),
    KEEL_LIST(nodes, .one_of = "stops", .doc = "Or the nodes that it goes to."),
    KEEL_FIELD_AS(order, keel_patrol_order,
        .doc = "Whether it goes from the last to the first, turns back, or is done."),
    KEEL_FIELD(pause, .min = 0, .doc = "Seconds that it stands at each."));

KEEL_TYPE(keel_pursuit,
    KEEL_FIELD(target, .shorthand = true, .doc = "The node to go after."),
    KEEL_FIELD(distance, .initial = 1, .min = 0, .doc = "How near it comes."),
    KEEL_FIELD(within, .min = 0, .doc = "It sets off only for a target this near; 0 for any."),
    KEEL_FIELD(sight, .doc = "It sets off only for a target that no wall of the ground hides."),
    KEEL_FIELD(give_up, .min = 0,
        .doc = "It stops when the target is this far; 0 for half as far again as `within`."));

KEEL_TYPE(keel_destination,
    KEEL_FIELD(point, .shorthand = true, .one_of = "place",
        .doc = "A place, measured as its `position` is."),
    KEEL_FIELD(node, .one_of = "place", .doc = "Or a node."),
    KEEL_FIELD(distance, .min = 0, .doc = "How near `go_to` comes."));

KEEL_TYPE(keel_stay, KEEL_FIELD(seconds, .shorthand = true, .initial = 1, .min = 0, .doc = "How long."));

KEEL_TYPE(keel_behavior,
    KEEL_REF(wander, keel_wander, ACTIVITY, .doc = "Goes to one random place after another."),
    KEEL_REF(patrol, keel_patrol, ACTIVITY, .doc = "Goes to each of some places in turn."),
    KEEL_REF(follow, keel_pursuit, ACTIVITY, .doc = "Goes after a node, and stays by it."),
    KEEL_REF(go_to, keel_destination, ACTIVITY, .doc = "Goes to one place, and is done."),
    KEEL_REF(face, keel_destination, ACTIVITY, .doc = "Turns to one place, and is done."),
    KEEL_REF(wait, keel_stay, ACTIVITY, .doc = "Stands for a time, and is done."),
    KEEL_REF_LIST(steps, keel_behavior, ACTIVITY, .doc = "Does each of these in turn, and is done."),
    KEEL_REF_LIST(first, keel_behavior, ACTIVITY,
        .doc = "In each tick, does the first of these that can act."),
    KEEL_REF_LIST(random, keel_behavior, ACTIVITY,
        .doc = "Does one of these by `weight` until it is done, and then chooses again."),
    KEEL_FIELD(custom, .name = "do", .family = "behavior", ACTIVITY,
        .doc = "A behaviour that the game's C has bound."),

    KEEL_FIELD(condition, .name = "if", .initial = true, .doc = "It can act only while this holds."),
    KEEL_FIELD(until, .doc = "It is done when this holds."),
    KEEL_FIELD(loop, .doc = "Whether it starts again when it is done."),
    KEEL_FIELD(duration, .name = "for", .min = 0,
        .doc = "It is done after this many seconds; 0 for no limit."),
    KEEL_FIELD(weight, .initial = 1, .min = 0, .doc = "Its share of the chances, under `random`."),
    KEEL_FIELD(speed, .initial = -1, .min = -1, .max = 1e6,
        .doc = "Metres a second. Below 0, it is that of the behaviour that holds it, or else 2."),
    KEEL_FIELD(label, .doc = "A word for `arrived` to carry."),

    KEEL_FIELD(turn_speed, .initial = 540, .min = 0,
        .doc = "Degrees a second; 0 leaves its rotation alone."),
    KEEL_FIELD(forward, .doc = "Degrees added to its turn: 180 for a model that faces +Z."),
    KEEL_FIELD(radius, .initial = 0.4, .min = 0, .doc = "How far it keeps from walls."),
    KEEL_FIELD(seed, .doc = "Nodes with the same one choose alike. With 0, each has its own."),
    KEEL_FIELD(pace, .scoped = true, .doc = "A symbol: how fast it is going, in metres a second."),
    KEEL_FIELD(doing, .scoped = true, .initial_text = "nothing",
        .doc = "A symbol: the key of what it is doing, such as follow, or else nothing."),
    KEEL_FIELD(stuck, .scoped = true, .doc = "A symbol: whether it stands for want of a way."),
    KEEL_STATE(state, keel_mind));
/* clang-format on */
