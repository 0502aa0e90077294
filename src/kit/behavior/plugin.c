#include "kit/behavior/plugin.h"

#include <keel/kit/handlers.h>

#include "kit/behavior/agent.h"
#include "kit/behavior/check.h"

#include <stdlib.h>

/* The plug-in keeps no state of its own. */
typedef struct {
    char nothing;
} keel_behaviors;
KEEL_TYPE(keel_behaviors, );

bool keel_bind_behavior(keel_context *context, const char *word, const keel_type *type,
                        keel_behavior_fn *run) {
    if (!type || !run) return keel_bind_variant_as(context, "behavior", word, NULL);
    keel_type member = *type;
    member.call = (void (*)(void))run;
    return keel_bind_variant_as(context, "behavior", word, &member);
}

keel_agent_status keel_run_custom(keel_agent_turn *turn, const keel_variant *custom) {
    keel_behavior_fn *run = (keel_behavior_fn *)custom->type->call;
    turn->agent.elapsed = turn->memory->elapsed;
    turn->agent.memory = &turn->memory->own;
    return run && custom->data ? run(&turn->agent, custom->data) : KEEL_AGENT_FAILED;
}

static void released(keel_world *world, keel_node node, void *component) {
    (void)world;
    (void)node;
    keel_mind *mind = &((keel_behavior *)component)->state;
    free(mind->inner.items);
    *mind = (keel_mind){0};
}

static void removed(keel_world *world, keel_node node, void *component) {
    keel_behavior_let_go(world, node, component);
    released(world, node, component);
}

void keel_behavior_plugin(keel_context *context) {
    const keel_type *type = KEEL_TYPE_OF(keel_behavior);
    keel_bind_kind(context,
                   &(keel_kind_desc){"behavior", type, .doc = "What a node does by itself."});
    keel_bind_component(context,
                        &(keel_component_desc){type, "behavior", "Where it goes by itself.",
                                               .tick = keel_behavior_tick, .removed = removed,
                                               .released = released});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_behaviors),
                                                  .tick = keel_behaviors_take_paces,
                                                  .check = keel_check_behavior});
    keel_bind_event(context, "arrived", KEEL_TYPE_OF(keel_arrived));
}
