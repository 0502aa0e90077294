#include "views.h"

#include "events.h"

#include <math.h>

KEEL_TYPE(Level, KEEL_FIELD(seconds, .initial = 100, .min = 1, .doc = "Until nightfall."));

static void pass_time(keel_world *world, keel_node node, void *component) {
    const Level *level = component;
    DayPassed passed = {(float)keel_world_dt(world) / level->seconds};
    keel_node_send(world, node, KEEL_TYPE_OF(DayPassed), &passed);
}

/* clang-format off */
KEEL_TYPE(Duck,
    KEEL_FIELD(reach, .initial = 4, .min = 0.1, .doc = "How far a quack carries, in metres."),
    KEEL_FIELD(rest, .initial = 3, .min = 0.1, .doc = "The seconds between quacks."),
    KEEL_FIELD(breath, .initial = 1, .scoped = true, .doc = "At 1 she can quack again."),
    KEEL_FIELD(can_quack, .initial = true));
/* clang-format on */

static void quack(keel_world *world, keel_node node, void *component) {
    Duck *duck = component;
    duck->breath = fminf(1, duck->breath + (float)keel_world_dt(world) / duck->rest);
    if (!duck->can_quack || duck->breath < 1 || !keel_action_pressed(world, "quack")) return;
    duck->breath = 0;
    keel_node_send(world, node, KEEL_TYPE_OF(Quacked), &(Quacked){node, duck->reach});
}

KEEL_ENUM(Mood, "lost", "following", "home");
KEEL_TYPE(Duckling, KEEL_FIELD_AS(mood, Mood, .scoped = true), KEEL_FIELD(place, .scoped = true),
          KEEL_FIELD(leader, .scoped = true));

/* Points at the nearest lost duckling or, when there is none, at `otherwise`. */
typedef struct {
    keel_node otherwise;
    keel_vec3 way;
} Compass;
KEEL_TYPE(Compass, KEEL_FIELD(otherwise), KEEL_FIELD(way, .scoped = true));

static void point(keel_world *world, keel_node node, void *component) {
    Compass *compass = component;
    keel_vec3 here = keel_node_world_position(world, node);
    keel_vec3 goal = keel_node_world_position(world, compass->otherwise);
    float nearest = INFINITY;
    for (keel_node at = {0}; (at = keel_find_with(world, KEEL_TYPE_OF(Duckling), at)).slot;) {
        const Duckling *duckling = keel_node_component(world, at, KEEL_TYPE_OF(Duckling));
        keel_vec3 there = keel_node_world_position(world, at);
        if (duckling->mood != LOST || keel_vec3_distance(here, there) >= nearest) continue;
        nearest = keel_vec3_distance(here, there);
        goal = there;
    }
    compass->way = keel_vec3_subtract(goal, here);
}

void bind_views(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Level), .tick = pass_time});
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Duck), .tick = quack});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Duckling)});
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Compass), .tick = point});
}
