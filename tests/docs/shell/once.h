/* For a context that wraps statements. It defines `once`, which is called in the first tick of a
 * node that has `components: {Once: {}}`, and calls bind_once from its keel_game. */
#include <keel/keel.h>

#include <assert.h>

static void once(keel_world *world, keel_node node);

typedef struct {
    bool done;
} Once;
KEEL_TYPE(Once, KEEL_FIELD(done));

static void tick_once(keel_world *world, keel_node node, void *component) {
    Once *state = component;
    if (!state->done) once(world, node);
    state->done = true;
}

static void end_once(keel_world *world, keel_node node, void *component) {
    assert(((Once *)component)->done);
}

static void bind_once(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Once), .tick = tick_once,
                                                        .removed = end_once});
}
