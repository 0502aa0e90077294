/* A node's tick: it thinks, and then moves itself, its body or its character. */
#include <keel/kit/physics.h>

#include "base/map.h"
#include "kit/behavior/agent.h"

#define USUAL_SPEED 2.0F

/* What physics moves for it; at most one is set. */
typedef struct {
    keel_character *character;
    keel_body *body;
} legs;

static legs legs_of(const keel_world *world, keel_node node) {
    keel_character *character = keel_node_component(world, node, KEEL_TYPE_OF(keel_character));
    if (character) return (legs){character, NULL};
    keel_body *body = keel_node_component(world, node, KEEL_TYPE_OF(keel_body));
    return (legs){NULL, body && body->type == KEEL_BODY_DYNAMIC ? body : NULL};
}

static void steer(legs by, float east, float south) {
    if (by.character) by.character->walk = (keel_vec3){east, 0, south};
    if (by.body) by.body->velocity = (keel_vec3){east, by.body->velocity.y, south};
}

void keel_behavior_let_go(keel_world *world, keel_node node, keel_behavior *behavior) {
    if (behavior->state.steering) steer(legs_of(world, node), 0, 0);
    behavior->state.steering = false;
}

/* In its first tick and not when it is added, since what spawns a node places it afterwards. */
static void begin(keel_agent_turn *turn) {
    keel_world *world = turn->agent.world;
    keel_node node = turn->agent.node;
    keel_mind *mind = &turn->self->state;
    double seed = keel_scope_get(keel_world_tree(world), node, "seed", keel_number(0)).number;
    uint64_t own = turn->self->seed ? turn->self->seed
                                    : keel_hash_mix(keel_hash_mix(0, node.slot), node.generation);
    mind->random = keel_hash_bytes(own, &seed, sizeof seed);
    mind->home = keel_node_position(world, node);
    mind->was_at = turn->agent.position;
    mind->begun = true;
}

static void move(const keel_agent_turn *turn, legs by) {
    keel_world *world = turn->agent.world;
    keel_vec3 step = turn->step, at = turn->agent.position;
    if (step.x == 0 && step.z == 0) {
        keel_behavior_let_go(world, turn->agent.node, turn->self);
    } else if (turn->pushed) {
        steer(by, step.x / turn->dt, step.z / turn->dt);
        turn->self->state.steering = true;
    } else if (keel_affine_undo(&turn->parent, (keel_vec3){at.x + step.x, at.y, at.z + step.z},
                                &at)) {
        at.y = keel_node_position(world, turn->agent.node).y;
        keel_node_set_position(world, turn->agent.node, at);
    }
}

/* A character may turn itself as it walks, and a body that is free to roll is left to. */
static void rotate(const keel_agent_turn *turn, legs by) {
    float most = turn->self->turn_speed * turn->dt;
    bool by_itself = by.character && by.character->turn_speed > 0 && turn->self->state.steering;
    if (!turn->turns || most <= 0 || by_itself || (by.body && !by.body->upright)) return;
    float left = keel_yaw_left(turn);
    if (fabsf(left) < 0.01F) return;
    keel_vec3 rotation = keel_node_rotation(turn->agent.world, turn->agent.node);
    rotation.y = remainderf(rotation.y + fminf(fmaxf(left, -most), most), 360);
    keel_node_set_rotation(turn->agent.world, turn->agent.node, rotation);
}

static keel_affine parent_of(const keel_world *world, keel_node node) {
    if (node.slot == keel_world_scene(world).slot)
        return (keel_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    return keel_node_world_transform(world, keel_scope_parent(keel_world_tree(world), node));
}

void keel_behavior_tick(keel_world *world, keel_node node, void *component) {
    keel_behavior *self = component;
    keel_mind *mind = &self->state;
    legs by = legs_of(world, node);
    keel_agent_turn turn = {.agent = {world, node, .speed = USUAL_SPEED},
                            .self = self,
                            .parent = parent_of(world, node),
                            .dt = (float)keel_world_dt(world),
                            .pushed = by.character || by.body,
                            .doing = "nothing"};
    if (!(turn.dt > 0)) return;
    turn.agent.position = keel_affine_apply(&turn.parent, keel_node_position(world, node));
    if (!mind->begun) begin(&turn);
    turn.covered = keel_apart(turn.agent.position, mind->was_at);
    mind->was_at = turn.agent.position;

    keel_agent_status status = mind->finished ? KEEL_AGENT_DONE : keel_think(&turn);
    mind->finished = status == KEEL_AGENT_DONE;
    move(&turn, by);
    rotate(&turn, by);
    self->doing = turn.doing;
    self->stuck = status == KEEL_AGENT_FAILED && turn.no_way;
    if (!turn.pushed) self->pace = keel_apart(turn.step, (keel_vec3){0}) / turn.dt;
    if (by.body) self->pace = turn.covered / turn.dt;
    if (turn.arrives) keel_node_send(world, node, KEEL_TYPE_OF(keel_arrived), &turn.arrival);
}

void keel_behaviors_take_paces(keel_world *world, void *state) {
    (void)state;
    const keel_type *type = KEEL_TYPE_OF(keel_character);
    for (keel_node at = {0}; (at = keel_find_with(world, type, at)).slot;) {
        keel_behavior *behavior = keel_node_component(world, at, KEEL_TYPE_OF(keel_behavior));
        const keel_character *character = keel_node_component(world, at, type);
        if (behavior) behavior->pace = character->pace;
    }
}
