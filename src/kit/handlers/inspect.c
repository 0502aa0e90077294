#include "kit/handlers/inspect.h"

#include "kit/handlers/actions.h"
#include "kit/handlers/events.h"
#include "kit/handlers/sources.h"
#include "kit/handlers/triggers.h"

static void inspect_actions(const keel_occasion *occasion, const keel_variant *actions,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        keel_outcome *computed = keel_occasion_compute(occasion, &actions[i]);
        if (computed && computed->variant.type)
            keel_action_inspect(occasion, actions[i], computed->variant.data);
        keel_release(computed);
    }
}

static void inspect_body(const keel_occasion *occasion, const keel_handler *handler) {
    keel_release(keel_occasion_compute(occasion, &handler->condition));
    inspect_actions(occasion, handler->actions.items, handler->actions.count);
    inspect_actions(occasion, handler->otherwise.items, handler->otherwise.count);
    const void *options[] = {&handler->once, &handler->again, &handler->while_paused};
    for (size_t i = 0; i < KEEL_COUNT(options); i++) {
        keel_origin origin = keel_occasion_origin(occasion, options[i]);
        if (origin.varies)
            keel_report(keel_world_diag(occasion->world), KEEL_ERROR, origin.where,
                        "this cannot change as the game runs; put the expression in \"if\"");
    }
}

static void inspect_event(keel_occasion occasion, const char *key, const keel_handler *handler) {
    keel_diag *diag = keel_world_diag(occasion.world);
    keel_location where = keel_handler_where(&occasion, handler);
    char *word = keel_copy(key, strcspn(key, " "));
    const char *tag = keel_key_detail(key);
    keel_event_form form;
    keel_event_names names = {0};
    if (keel_event_find(keel_world_configs(occasion.world), word, where, diag, &form)) {
        keel_event_add_names(form, NULL, &names);
        if (tag && !keel_event_name(&names, "other")) {
            keel_report(diag, KEEL_ERROR, where,
                        "the event \"%s\" has no other node to have a tag; remove \"%s\"", word,
                        tag);
        } else {
            keel_occasion_require(&occasion, "tag", tag, where);
        }
        keel_require_event_source(&occasion, form.type, where);
        occasion.names = names.items;
        occasion.name_count = names.count;
        inspect_body(&occasion, handler);
    }
    KEEL_ARRAY_FREE(names);
    keel_release(form.config);
    free(word);
}

static void inspect_input(const keel_occasion *occasion, const char *key, keel_location where) {
    const char *action = keel_key_detail(key);
    keel_occasion_require(occasion, "input action", action, where);
    if (!action)
        keel_report(keel_world_diag(occasion->world), KEEL_ERROR, where,
                    "\"%s\" takes an input action, as in \"%s jump\"", key, key);
}

void keel_handlers_inspect(const keel_occasion *occasion, const void *component) {
    const keel_handlers *handlers = component;
    for (size_t i = 0; i < handlers->events.count; i++) {
        const char *key = handlers->events.keys[i];
        const keel_handler *handler = &handlers->events.items[i];
        double seconds = 0;
        if (keel_key_is_timer(key)) {
            keel_timer_seconds(occasion, key, handler, &seconds);
        } else if (keel_key_is_input(key)) {
            inspect_input(occasion, key, keel_handler_where(occasion, handler));
        } else if (!keel_same(key, "start")) {
            inspect_event(*occasion, key, handler);
            continue;
        }
        inspect_body(occasion, handler);
    }
}
