#include "kit/handlers/plugin.h"

#include "kit/handlers/actions.h"
#include "kit/handlers/inspect.h"
#include "kit/handlers/runs.h"
#include "kit/handlers/triggers.h"
#include "kit/handlers/tweens.h"

bool keel_bind_event(keel_context *context, const char *word, const keel_type *type) {
    return keel_bind_variant_as(context, "event", word, type);
}

bool keel_bind_action(keel_context *context, const keel_action_desc *desc) {
    keel_action_desc action = desc ? *desc : (keel_action_desc){0};
    keel_commands_desc commands = {
        .event = action.type,
        .commands = {keel_runs_claim_command, action.run, keel_runs_finish_command},
        .state = action.state,
        .in_sequence = true,
        .on_cancel = action.on_cancel};
    return keel_bind_variant_as(context, "action", action.word, action.run ? action.type : NULL) &&
           keel_bind_commands(context, &commands);
}

static void close_world(keel_world *world, void *state) {
    (void)world;
    keel_handling *handling = state;
    keel_runs_clear(handling);
    keel_tweens_clear(handling);
    KEEL_ARRAY_FREE(handling->watched);
}

void keel_handlers_plugin(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "event",
                                              .type = KEEL_TYPE_OF(keel_event_config),
                                              .doc = "An event that handlers send and hear."});
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(keel_handlers),
                                                        .key = "on",
                                                        .doc = "What it does at each event.",
                                                        .added = keel_handlers_added,
                                                        .removed = keel_handlers_removed,
                                                        .inspect = keel_handlers_inspect});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_handling),
                                                  .close = close_world,
                                                  .tick = keel_handlers_tick,
                                                  .restored = keel_handlers_restored,
                                                  .reloaded = keel_handlers_watch_afresh,
                                                  .input = keel_handlers_take_input,
                                                  .hear = keel_handlers_hear});
    keel_bind_event(context, "clip_ended", KEEL_TYPE_OF(keel_clip_ended));
    keel_actions_bind(context);
}
