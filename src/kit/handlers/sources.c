/* A handler on the wrong node never runs. An actor alone may be a base for one that has the rest,
 * so only placed nodes are looked at. */
#include "kit/handlers/sources.h"

#include <keel/kit/interface.h>
#include <keel/kit/physics.h>

#include "base/text.h"

#define HAS(type) (keel_node_component(world, node, KEEL_TYPE_OF(type)) != NULL)

static bool is_widget(keel_world *world, keel_node node, const char *type) {
    return HAS(keel_widget) && keel_same(keel_node_get(world, node, "interface.type").text, type);
}

/* NULL if it has all that it needs. */
static const char *lack(keel_world *world, keel_node node, const keel_type *event) {
    if (event == KEEL_TYPE_OF(keel_entered) || event == KEEL_TYPE_OF(keel_left))
        return HAS(keel_area) ? NULL : "an \"area\"";
    /* A bare node may be solid in static boxes, as a ground's is. */
    if (event == KEEL_TYPE_OF(keel_contact) && HAS(keel_area))
        return HAS(keel_body) || HAS(keel_character) ? NULL : "a \"body\" or a \"character\"";
    if (event == KEEL_TYPE_OF(keel_click))
        return is_widget(world, node, "button") ? NULL : "\"interface: {type: button}\"";
    if (event == KEEL_TYPE_OF(keel_submit))
        return is_widget(world, node, "field") ? NULL : "\"interface: {type: field}\"";
    if (event != KEEL_TYPE_OF(keel_change) || is_widget(world, node, "toggle") ||
        is_widget(world, node, "slider") || is_widget(world, node, "field"))
        return NULL;
    return "an \"interface\" that is a toggle, a slider or a field";
}

void keel_require_event_source(const keel_occasion *occasion, const keel_type *event,
                               keel_location where) {
    const char *needed = occasion->node.slot ? lack(occasion->world, occasion->node, event) : NULL;
    if (needed)
        keel_report(keel_world_diag(occasion->world), KEEL_WARNING, where,
                    "this event happens only to a node that has %s", needed);
}
