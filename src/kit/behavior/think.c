/* Running a tree of behaviours: conditions, limits, and those that hold others. */
#include "base/map.h"
#include "base/memory.h"
#include "kit/behavior/agent.h"

static keel_agent_status run(keel_agent_turn *turn, const keel_behavior *behavior,
                             keel_memory *memory);

static uint64_t place_of(const keel_memory *outer, size_t index) {
    return keel_hash_mix(outer->place, index + 1);
}

static keel_memory *recall(keel_mind *mind, uint64_t place) {
    for (size_t i = 0; i < mind->inner.count; i++) {
        if (mind->inner.items[i].place == place) return &mind->inner.items[i];
    }
    size_t count = ++mind->inner.count;
    mind->inner.items = keel_resize(mind->inner.items, count, sizeof *mind->inner.items);
    mind->inner.items[count - 1] = (keel_memory){.place = place};
    return &mind->inner.items[count - 1];
}

/* It works on a copy, since those below it may move the list. */
static keel_agent_status run_inner(keel_agent_turn *turn, const keel_behavior_list *list,
                                   size_t index) {
    const keel_behavior *inner = list->items[index];
    if (!inner) return KEEL_AGENT_FAILED; /* A saved game had one that the files have lost. */
    uint64_t place = place_of(turn->memory, index);
    keel_memory memory = *recall(&turn->self->state, place);
    keel_agent_status status = run(turn, inner, &memory);
    *recall(&turn->self->state, place) = memory;
    return status;
}

static const keel_behavior_list *list_of(const keel_behavior *behavior) {
    if (behavior->steps.count) return &behavior->steps;
    return behavior->first.count ? &behavior->first : &behavior->random;
}

/* It and all that it holds will start from their beginnings. */
static void forget(keel_mind *mind, const keel_behavior *behavior, keel_memory *memory) {
    *memory = (keel_memory){.place = memory->place};
    const keel_behavior_list *list = list_of(behavior);
    for (size_t i = 0; i < list->count; i++) {
        for (size_t k = 0; list->items[i] && k < mind->inner.count; k++) {
            if (mind->inner.items[k].place == place_of(memory, i))
                forget(mind, list->items[i], &mind->inner.items[k]);
        }
    }
}

/* A step that cannot act is passed over. */
static keel_agent_status run_steps(keel_agent_turn *turn, const keel_behavior_list *steps) {
    keel_memory *memory = turn->memory;
    while (memory->step < steps->count) {
        keel_agent_status status = run_inner(turn, steps, memory->step);
        if (status == KEEL_AGENT_RUNNING) return KEEL_AGENT_RUNNING;
        memory->step++;
        memory->engaged |= status == KEEL_AGENT_DONE;
        if (status == KEEL_AGENT_DONE && memory->step < steps->count) return KEEL_AGENT_RUNNING;
    }
    memory->step = 0;
    return memory->engaged ? KEEL_AGENT_DONE : KEEL_AGENT_FAILED;
}

static keel_agent_status run_first(keel_agent_turn *turn, const keel_behavior_list *options) {
    for (size_t i = 0; i < options->count; i++) {
        if (run_inner(turn, options, i) != KEEL_AGENT_FAILED) return KEEL_AGENT_RUNNING;
    }
    return KEEL_AGENT_FAILED;
}

static double weight_of(const keel_behavior *option) {
    return option && option->condition ? option->weight : 0;
}

static bool choose(keel_agent_turn *turn, const keel_behavior_list *options) {
    double total = 0;
    for (size_t i = 0; i < options->count; i++) total += weight_of(options->items[i]);
    if (!(total > 0)) return false;
    double left = keel_agent_random(&turn->agent) * total;
    for (size_t i = 0; i < options->count && left >= 0; i++) {
        if (weight_of(options->items[i]) > 0) turn->memory->step = (uint32_t)i;
        left -= weight_of(options->items[i]);
    }
    return true;
}

static keel_agent_status run_random(keel_agent_turn *turn, const keel_behavior_list *options) {
    keel_memory *memory = turn->memory;
    if ((!memory->engaged || memory->step >= options->count) && !choose(turn, options))
        return KEEL_AGENT_FAILED;
    memory->engaged = run_inner(turn, options, memory->step) == KEEL_AGENT_RUNNING;
    return KEEL_AGENT_RUNNING;
}

static keel_agent_status named(keel_agent_turn *turn, const char *word, keel_agent_status status) {
    if (status != KEEL_AGENT_FAILED) turn->doing = word;
    return status;
}

/* Half a tick's grace keeps rounding from adding one. */
static bool has_lasted(const keel_agent_turn *turn, double elapsed, float seconds) {
    return elapsed + turn->dt / 2 >= seconds;
}

static keel_agent_status act(keel_agent_turn *turn, const keel_behavior *b) {
    if (b->wander) return named(turn, "wander", keel_run_wander(turn, b->wander));
    if (b->patrol) return named(turn, "patrol", keel_run_patrol(turn, b->patrol));
    if (b->follow) return named(turn, "follow", keel_run_follow(turn, b->follow));
    if (b->go_to) return named(turn, "go_to", keel_run_go_to(turn, b->go_to));
    if (b->face) return named(turn, "face", keel_run_face(turn, b->face));
    if (b->steps.count) return run_steps(turn, &b->steps);
    if (b->first.count) return run_first(turn, &b->first);
    if (b->random.count) return run_random(turn, &b->random);
    if (b->custom.type) return named(turn, b->custom.type->name, keel_run_custom(turn, &b->custom));
    bool over = b->wait && has_lasted(turn, turn->memory->elapsed + turn->dt, b->wait->seconds);
    return named(turn, "wait", over ? KEEL_AGENT_DONE : KEEL_AGENT_RUNNING);
}

static keel_agent_status act_within(keel_agent_turn *turn, const keel_behavior *behavior,
                                    keel_memory *memory) {
    keel_memory *outer = turn->memory;
    const char *label = turn->label;
    float speed = turn->agent.speed;
    turn->memory = memory;
    if (behavior->label) turn->label = behavior->label;
    if (behavior->speed >= 0) turn->agent.speed = behavior->speed;
    keel_agent_status status = act(turn, behavior);
    turn->memory = outer;
    turn->label = label;
    turn->agent.speed = speed;
    return status;
}

static keel_agent_status run(keel_agent_turn *turn, const keel_behavior *behavior,
                             keel_memory *memory) {
    if (!behavior->condition) return KEEL_AGENT_FAILED;
    /* After an interruption it goes on, but from somewhere else. */
    double now = keel_world_time(turn->agent.world);
    if (now - memory->ran_at > 1.5 * turn->dt) memory->route = (keel_route){0};
    memory->ran_at = now;

    keel_agent_status status =
        behavior->until ? KEEL_AGENT_DONE : act_within(turn, behavior, memory);
    if (status == KEEL_AGENT_FAILED) return KEEL_AGENT_FAILED;
    memory->elapsed += turn->dt;
    double in_all = memory->looped + memory->elapsed;
    bool timed_out = behavior->duration > 0 && has_lasted(turn, in_all, behavior->duration);
    if (status == KEEL_AGENT_RUNNING && !timed_out) return KEEL_AGENT_RUNNING;
    forget(&turn->self->state, behavior, memory);
    if (!behavior->loop || behavior->until || timed_out) return KEEL_AGENT_DONE;
    memory->looped = in_all;
    return KEEL_AGENT_RUNNING;
}

keel_agent_status keel_think(keel_agent_turn *turn) {
    return run(turn, turn->self, &turn->self->state.outermost);
}
