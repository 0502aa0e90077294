#include "kit/handlers/handlers.h"

KEEL_ENUM(keel_again, "overlap", "ignore", "restart");
KEEL_ENUM(keel_ease, "smooth", "linear", "in", "out", "back", "bounce");

/* clang-format off */
KEEL_TYPE(keel_handler,
    KEEL_FIELD(condition, .name = "if", .initial = true, .doc = "Whether to do its actions."),
    KEEL_LIST(actions, .name = "do", .family = "action", .shorthand = true, .or_one = true,
        .doc = "Its actions, in order."),
    KEEL_LIST(otherwise, .name = "else", .family = "action", .or_one = true,
        .doc = "Its actions if the condition is false."),
    KEEL_FIELD(once, .doc = "Whether it is spent once its condition has been true."),
    KEEL_FIELD_AS(again, keel_again, .doc = "What the event does while the handler is waiting."),
    KEEL_FIELD(while_paused,
        .doc = "Whether it hears input in a pause. Unless this is set, it does if it pauses, "
               "resumes or quits."));

KEEL_TYPE(keel_handler_mark, KEEL_FIELD(key, .owned = true), KEEL_FIELD(time));
KEEL_TYPE(keel_handlers_past, KEEL_FIELD(born),
    KEEL_LIST_AS(marks, keel_handler_mark, .owned = true));

KEEL_TYPE(keel_handlers,
    KEEL_MAP_AS(events, keel_handler, .shorthand = true, .deferred = true,
        .doc = "A handler for each event: start, every 2, pressed jump, enter player."),
    KEEL_STATE(past, keel_handlers_past));

KEEL_TYPE(keel_event_config, KEEL_MAP(fields, .doc = "Its fields, each with its default."));

KEEL_TYPE(keel_named_event, KEEL_FIELD(node), KEEL_FIELD(other), KEEL_FIELD(name),
    KEEL_MAP(fields));

KEEL_TYPE(keel_handler_name, KEEL_FIELD(name, .owned = true), KEEL_FIELD(value, .owned = true));
KEEL_TYPE(keel_handler_run, KEEL_FIELD(node), KEEL_FIELD(key, .owned = true),
    KEEL_LIST_AS(names, keel_handler_name, .owned = true), KEEL_FIELD(step), KEEL_FIELD(depth),
    KEEL_FIELD(begun), KEEL_FIELD(otherwise), KEEL_FIELD(until),
    KEEL_FIELD_AS(command, keel_command_id));
KEEL_TYPE(keel_tween, KEEL_FIELD(node), KEEL_FIELD(name, .owned = true), KEEL_FIELD(from),
    KEEL_FIELD(to), KEEL_FIELD(start), KEEL_FIELD(seconds), KEEL_FIELD_AS(ease, keel_ease));
KEEL_TYPE(keel_handling, KEEL_LIST_AS(runs, keel_handler_run, .owned = true),
    KEEL_LIST_AS(tweens, keel_tween, .owned = true));
/* clang-format on */

keel_handlers *keel_handlers_on(const keel_world *world, keel_node node) {
    if (!keel_scope_exists(keel_world_tree(world), node)) return NULL;
    return keel_node_component(world, node, KEEL_TYPE_OF(keel_handlers));
}

keel_handler_mark *keel_handlers_mark(const keel_handlers *handlers, const char *key) {
    for (size_t i = 0; i < handlers->past.marks.count; i++) {
        if (keel_same(handlers->past.marks.items[i].key, key))
            return &handlers->past.marks.items[i];
    }
    return NULL;
}

void keel_handlers_set_mark(keel_handlers *handlers, const char *key, double time) {
    keel_handler_mark *mark = keel_handlers_mark(handlers, key);
    if (mark) {
        mark->time = time;
    } else {
        KEEL_PUSH(handlers->past.marks, (keel_handler_mark){keel_copy_text(key), time});
    }
}

keel_value keel_value_own(keel_value value) {
    if (value.type == KEEL_STRING) value.text = keel_copy_text(value.text);
    return value;
}

void keel_value_disown(keel_value value) {
    if (value.type == KEEL_STRING) free((void *)value.text);
}

bool keel_type_node_field(const keel_type *type, size_t *offset) {
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        *offset = field.offset;
        if (keel_same(field.name, "node"))
            return field.container == KEEL_CONTAINER_NONE && field.type()->form == KEEL_FORM_NODE;
    }
    return false;
}
