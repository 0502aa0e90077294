#include "kit/handlers/plugin.h"

#include <keel/kit/handlers.h>

bool keel_bind_event(keel_context *context, const char *word, const keel_type *type) {
    return keel_bind_variant_as(context, "event", word, type);
}

bool keel_bind_action(keel_context *context, const keel_action_desc *desc) {
    keel_action_desc action = desc ? *desc : (keel_action_desc){0};
    return keel_bind_variant_as(context, "action", action.word, action.type) &&
           keel_bind_commands(context, &(keel_commands_desc){.event = action.type,
                                                             .commands = {action.run},
                                                             .state = action.state,
                                                             .on_cancel = action.on_cancel});
}

void keel_handlers_plugin(keel_context *context) {
    keel_bind_event(context, "clip_ended", KEEL_TYPE_OF(keel_clip_ended));
}
