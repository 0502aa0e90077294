/* Going to a point, along straight pieces that are known to be clear. */
#include <keel/kit/ground.h>

#include "base/map.h"
#include "kit/behavior/agent.h"

/* Seconds between asking the way. Round a corner, each answer reaches farther, which bends it. */
#define WHILE_TURNING 0.15F
#define WHILE_STRAIGHT 0.5F

#define GOAL_HAS_MOVED 0.25F /* Metres. */
#define PATIENCE 1.5F        /* Seconds of being held back. */
#define DEGREES 57.29578F

double keel_agent_random(keel_agent *agent) {
    keel_mind *mind = &((keel_agent_turn *)agent)->self->state;
    return (double)(keel_hash_mix(keel_hash_mix(0, ++mind->random), 0) >> 11) * 0x1p-53;
}

static void turn_along(keel_agent_turn *turn, keel_vec3 way) {
    keel_affine axes = turn->parent;
    axes.rows[0][3] = axes.rows[1][3] = axes.rows[2][3] = 0;
    if (!keel_affine_undo(&axes, way, &way) || (way.x == 0 && way.z == 0)) return;
    turn->turns = true;
    turn->yaw = atan2f(-way.x, -way.z) * DEGREES + turn->self->forward;
}

float keel_yaw_left(const keel_agent_turn *turn) {
    return remainderf(turn->yaw - keel_node_rotation(turn->agent.world, turn->agent.node).y, 360);
}

keel_agent_status keel_agent_face(keel_agent *agent, keel_vec3 point) {
    if (!isfinite(point.x + point.z)) return KEEL_AGENT_FAILED;
    keel_agent_turn *turn = (keel_agent_turn *)agent;
    turn_along(turn, (keel_vec3){point.x - agent->position.x, 0, point.z - agent->position.z});
    float most = turn->self->turn_speed * turn->dt;
    return turn->turns && most > 0 && fabsf(keel_yaw_left(turn)) > most ? KEEL_AGENT_RUNNING
                                                                        : KEEL_AGENT_DONE;
}

/* How near to a point counts as being there. */
static float slack(const keel_agent_turn *turn) { return turn->pushed ? 0.1F : 0.001F; }

static void ask_the_way(keel_agent_turn *turn, keel_vec3 goal) {
    keel_route *route = &turn->memory->route;
    keel_way way;
    route->found =
        keel_find_way(turn->agent.world,
                      &(keel_way_desc){turn->agent.position, goal, turn->self->radius, 0}, &way);
    route->goal = goal;
    route->next = way.next;
    route->last = way.straight;
    route->good_for = route->found && !way.straight ? WHILE_TURNING : WHILE_STRAIGHT;
}

static bool needs_asking(const keel_agent_turn *turn, keel_vec3 goal) {
    const keel_route *route = &turn->memory->route;
    float moved = keel_apart(route->goal, goal);
    bool at_next = route->found && keel_apart(turn->agent.position, route->next) <= slack(turn);
    return route->good_for <= 0 || moved > GOAL_HAS_MOVED ||
           (at_next && (!route->last || moved > 0));
}

static bool is_held_back(keel_agent_turn *turn) {
    keel_route *route = &turn->memory->route;
    bool slow = turn->pushed && turn->covered < 0.1F * turn->agent.speed * turn->dt;
    route->stalled = slow ? route->stalled + turn->dt : 0;
    if (route->stalled < PATIENCE) return false;
    route->stalled = 0;
    return true;
}

static keel_agent_status arrive(keel_agent_turn *turn) {
    if (turn->memory->moved) {
        turn->arrives = true;
        turn->arrival = (keel_arrived){turn->agent.node, .label = turn->label ? turn->label : ""};
    }
    turn->memory->moved = false;
    turn->memory->route.stalled = 0;
    return KEEL_AGENT_DONE;
}

keel_agent_status keel_agent_go(keel_agent *agent, keel_vec3 goal, float reach) {
    keel_agent_turn *turn = (keel_agent_turn *)agent;
    keel_route *route = &turn->memory->route;
    if (!isfinite(goal.x + goal.y + goal.z + agent->speed)) return KEEL_AGENT_FAILED;
    route->good_for -= turn->dt;
    if (needs_asking(turn, goal)) ask_the_way(turn, goal);
    float left = keel_apart(agent->position, route->next);
    /* Being reach counts only with nothing in between. */
    float spare = route->last ? keel_apart(agent->position, goal) - reach : INFINITY;
    if (route->found && route->last && fminf(left, spare) <= slack(turn)) return arrive(turn);
    if (!route->found || is_held_back(turn)) {
        turn->no_way = true;
        return KEEL_AGENT_FAILED;
    }
    float stride = fminf(agent->speed * turn->dt, fminf(left, spare));
    if (!(stride > 0)) return KEEL_AGENT_RUNNING;
    turn->step = (keel_vec3){(route->next.x - agent->position.x) * (stride / left), 0,
                             (route->next.z - agent->position.z) * (stride / left)};
    turn->memory->moved = true;
    turn_along(turn, turn->step);
    return KEEL_AGENT_RUNNING;
}
