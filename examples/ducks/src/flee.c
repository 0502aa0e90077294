/* A behaviour of the game's own: `do: {flee: /duck}`. */
#include "game.h"

typedef struct {
    keel_node from;
} Flee;
KEEL_TYPE(Flee, KEEL_FIELD(from, .shorthand = true, .doc = "The node to run away from."));

static keel_agent_status flee(keel_agent *agent, const void *fields) {
    keel_vec3 threat = keel_node_world_position(agent->world, ((const Flee *)fields)->from);
    keel_vec3 away = keel_vec3_normalize(keel_vec3_subtract(agent->position, threat));
    keel_agent_go(agent, keel_vec3_add(agent->position, keel_vec3_scale(away, 2)), 0);
    return KEEL_AGENT_RUNNING; /* When it is cornered, it cowers. */
}

void bind_flee(keel_context *context) {
    keel_bind_behavior(context, "flee", KEEL_TYPE_OF(Flee), flee);
}
