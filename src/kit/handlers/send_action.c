/* The action `send`. */
#include "kit/handlers/actions.h"
#include "kit/handlers/events.h"

static bool send_struct(const keel_deed *deed, const keel_type *type,
                        const keel_event_names *names) {
    const keel_send_action *action = deed->action;
    keel_world *world = deed->occasion->world;
    char *event = keel_alloc(1, type->size + 1);
    keel_type_init(type, event);
    size_t offset = 0;
    if (keel_type_node_field(type, &offset)) memcpy(event + offset, &action->to, sizeof action->to);
    if (keel_event_name(names, "other"))
        keel_object_set(type, event, "other", keel_node_value(deed->occasion->node), NULL);
    bool good = true;
    for (size_t i = 0; i < action->with.count; i++)
        good &= keel_object_set(type, event, action->with.keys[i], action->with.items[i],
                                keel_world_diag(world));
    if (good) keel_node_send(world, action->to, type, event);
    free(event);
    return good;
}

/* C is given every field, so that it need not know the defaults. The first name is `other`. */
static void send_named(const keel_deed *deed, keel_event_names *names) {
    const keel_send_action *action = deed->action;
    names->items[0].value = keel_node_value(deed->occasion->node);
    for (size_t i = 0; i < action->with.count; i++)
        keel_event_name(names, action->with.keys[i])->value = action->with.items[i];
    keel_named_event event = {action->to, names->items[0].value.node, .name = action->event};
    event.fields.count = names->count - 1;
    event.fields.items = keel_alloc(names->count, sizeof *event.fields.items);
    event.fields.keys = keel_alloc(names->count, sizeof *event.fields.keys);
    for (size_t i = 0; i < event.fields.count; i++) {
        event.fields.keys[i] = names->items[i + 1].name;
        event.fields.items[i] = names->items[i + 1].value;
    }
    keel_node_send(deed->occasion->world, action->to, KEEL_TYPE_OF(keel_named_event), &event);
    free(event.fields.items);
    free((void *)event.fields.keys);
}

bool keel_do_send(const keel_deed *deed) {
    const keel_send_action *action = deed->action, *written = deed->written;
    keel_world *world = deed->occasion->world;
    keel_diag *diag = keel_world_diag(world);
    keel_origin origin = keel_deed_origin(deed, (const void *)&written->event);
    if (!origin.written) return keel_deed_names(deed, &written->event, NULL, "event");
    keel_event_form form;
    if (!action->event ||
        !keel_event_find(keel_world_configs(world), action->event, origin.where, diag, &form))
        return false;
    keel_event_names names = {0};
    keel_event_add_names(form, NULL, &names);
    bool good = true;
    for (size_t i = 0; i < action->with.count; i++)
        good &= keel_event_admits(&names, action->event,
                                  (keel_argument){action->with.keys[i], action->with.items[i]},
                                  keel_deed_origin(deed, &written->with.items[i]).where, diag);
    bool is_heard = action->to.slot || !keel_deed_origin(deed, &written->to).written;
    if (good && is_heard && deed->handling && form.type)
        good = send_struct(deed, form.type, &names);
    if (good && is_heard && deed->handling && !form.type) send_named(deed, &names);
    KEEL_ARRAY_FREE(names);
    keel_release(form.config);
    return good;
}
