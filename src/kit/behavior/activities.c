/* The behaviours that hold no others. */
#include <keel/kit/ground.h>

#include "kit/behavior/agent.h"

static bool rests(keel_agent_turn *turn) {
    if (turn->memory->rest <= 0) return false;
    turn->memory->rest -= turn->dt;
    return true;
}

static bool exists(const keel_agent_turn *turn, keel_node node) {
    return keel_scope_exists(keel_world_tree(turn->agent.world), node);
}

/* One try a tick, so that a node which is shut in costs little. */
static bool choose_goal(keel_agent_turn *turn, const keel_wander *wander) {
    const float longest_detour = 3;
    keel_agent *agent = &turn->agent;
    float x = 1, z = 1;
    while (x * x + z * z > 1) {
        x = (float)keel_agent_random(agent) * 2 - 1;
        z = (float)keel_agent_random(agent) * 2 - 1;
    }
    keel_vec3 home = keel_affine_apply(&turn->parent, turn->self->state.home);
    keel_way_desc desc = {
        agent->position,
        {home.x + x * wander->range, agent->position.y, home.z + z * wander->range},
        turn->self->radius,
        longest_detour * wander->range};
    /* One that has been led away may go back by a way of any length. */
    if (keel_apart(agent->position, home) > wander->range) desc.longest = 0;
    keel_way way;
    if (!keel_find_way(agent->world, &desc, &way)) return false;
    turn->memory->own = (keel_vec4){way.end.x, way.end.y, way.end.z, 0};
    return true;
}

keel_agent_status keel_run_wander(keel_agent_turn *turn, const keel_wander *wander) {
    keel_memory *memory = turn->memory;
    if (rests(turn)) return KEEL_AGENT_RUNNING;
    if (!memory->engaged) memory->engaged = choose_goal(turn, wander);
    if (!memory->engaged) return KEEL_AGENT_RUNNING;
    keel_vec3 goal = {memory->own.x, memory->own.y, memory->own.z};
    if (keel_agent_go(&turn->agent, goal, 0) == KEEL_AGENT_RUNNING) return KEEL_AGENT_RUNNING;
    memory->engaged = false;
    memory->rest = 2 * wander->pause * (float)keel_agent_random(&turn->agent);
    return KEEL_AGENT_RUNNING;
}

static keel_agent_status go_to_node(keel_agent_turn *turn, keel_node node, float near) {
    if (!exists(turn, node)) return KEEL_AGENT_FAILED;
    keel_agent_status status =
        keel_agent_go(&turn->agent, keel_node_world_position(turn->agent.world, node), near);
    if (status == KEEL_AGENT_DONE) turn->arrival.other = node;
    return status;
}

static keel_agent_status go_to_point(keel_agent_turn *turn, keel_vec3 point, float near) {
    return keel_agent_go(&turn->agent, keel_affine_apply(&turn->parent, point), near);
}

/* A stop that cannot be reached is passed over. */
keel_agent_status keel_run_patrol(keel_agent_turn *turn, const keel_patrol *patrol) {
    keel_memory *memory = turn->memory;
    size_t count = patrol->nodes.count ? patrol->nodes.count : patrol->points.count;
    size_t round = patrol->order == KEEL_PATROL_BOUNCE && count > 1 ? 2 * count - 2 : count;
    if (rests(turn)) return KEEL_AGENT_RUNNING;
    for (size_t tried = 0; tried < round; tried++) {
        if (patrol->order == KEEL_PATROL_ONCE && memory->step >= count)
            return tried ? KEEL_AGENT_FAILED : KEEL_AGENT_DONE;
        size_t turn_of = memory->step % round, stop = turn_of < count ? turn_of : round - turn_of;
        keel_agent_status status = patrol->nodes.count
                                       ? go_to_node(turn, patrol->nodes.items[stop], 0)
                                       : go_to_point(turn, patrol->points.items[stop], 0);
        if (status == KEEL_AGENT_RUNNING) return KEEL_AGENT_RUNNING;
        memory->step = (uint32_t)turn_of + 1;
        memory->route.good_for = 0;
        if (status == KEEL_AGENT_FAILED) continue;
        turn->arrival.point = (int)stop;
        memory->rest = patrol->pause;
        return KEEL_AGENT_RUNNING;
    }
    return KEEL_AGENT_FAILED;
}

static bool is_after(const keel_agent_turn *turn, const keel_pursuit *follow, keel_vec3 target) {
    float far = keel_apart(turn->agent.position, target);
    float give_up = follow->give_up > 0 ? follow->give_up : 1.5F * follow->within;
    if (give_up > 0 && far > give_up) return false;
    if (turn->memory->engaged) return true;
    if (follow->within > 0 && far > follow->within) return false;
    return !follow->sight || keel_is_in_sight(turn->agent.world, turn->agent.position, target);
}

keel_agent_status keel_run_follow(keel_agent_turn *turn, const keel_pursuit *follow) {
    /* Once it has arrived, it lets the target get this far ahead, so as not to stutter. */
    const float lead = 0.25F;
    keel_memory *memory = turn->memory;
    if (!exists(turn, follow->target)) return KEEL_AGENT_FAILED;
    keel_vec3 target = keel_node_world_position(turn->agent.world, follow->target);
    memory->engaged = is_after(turn, follow, target);
    if (!memory->engaged) return KEEL_AGENT_FAILED;
    bool waits = memory->step != 0;
    keel_agent_status status =
        go_to_node(turn, follow->target, follow->distance + (waits ? lead : 0));
    memory->step = status == KEEL_AGENT_DONE;
    if (status == KEEL_AGENT_DONE) keel_agent_face(&turn->agent, target);
    return status == KEEL_AGENT_FAILED ? KEEL_AGENT_FAILED : KEEL_AGENT_RUNNING;
}

/* A node that is gone leaves an empty handle, which is not the same as having been given a point.
 */
static bool names_a_node(const keel_agent_turn *turn, const keel_destination *destination) {
    keel_vec3 at = destination->point;
    if (destination->node.slot || at.x != 0 || at.y != 0 || at.z != 0)
        return destination->node.slot != 0;
    return keel_node_origin(turn->agent.world, turn->agent.node, &destination->node).written;
}

keel_agent_status keel_run_go_to(keel_agent_turn *turn, const keel_destination *destination) {
    return names_a_node(turn, destination)
               ? go_to_node(turn, destination->node, destination->distance)
               : go_to_point(turn, destination->point, destination->distance);
}

keel_agent_status keel_run_face(keel_agent_turn *turn, const keel_destination *destination) {
    keel_agent *agent = &turn->agent;
    if (!names_a_node(turn, destination))
        return keel_agent_face(agent, keel_affine_apply(&turn->parent, destination->point));
    if (!exists(turn, destination->node)) return KEEL_AGENT_FAILED;
    return keel_agent_face(agent, keel_node_world_position(agent->world, destination->node));
}
