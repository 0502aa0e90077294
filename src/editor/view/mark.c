#include "editor/view/mark.h"

#include <keel/app.h>
#include <keel/kit/interface.h>

#include "editor/debug/locate.h"
#include "editor/view/extent.h"
#include "kit/interface/screen.h"

json_t *keel_json_float(float number) {
    return json_real(isfinite(number) ? keel_widen(number) : 0);
}

json_t *keel_json_point(keel_vec3 point) {
    return json_pack("[ooo]", keel_json_float(point.x), keel_json_float(point.y),
                     keel_json_float(point.z));
}

keel_node keel_node_to_select(const keel_world *world, keel_node hit, keel_node selected) {
    keel_node outermost = hit, below = hit;
    for (keel_node at = hit; keel_is_node_at(world, at.slot) && !keel_node_equal(at, world->scene);
         at = keel_scope_parent(world->tree, at)) {
        if (keel_node_equal(at, selected) && !keel_node_equal(at, hit)) return below;
        const keel_config *config = keel_node_at(world, at.slot)->blueprint->config;
        if (config && config->name && keel_is_node_config(config)) outermost = at;
        below = at;
    }
    return outermost;
}

static json_t *box_of(keel_world *world, keel_node node) {
    keel_affine transform = keel_node_world_transform(world, node);
    keel_bounds bounds = keel_bounds_below(world, node, &transform);
    if (!keel_bounds_exist(bounds)) return NULL;
    json_t *corners = json_array();
    for (unsigned i = 0; i < 8; i++) {
        keel_vec3 corner = keel_affine_apply(&transform, keel_bounds_corner(bounds, i));
        json_array_append_new(corners, keel_json_point(corner));
    }
    return corners;
}

static json_t *rect_of(keel_world *world, keel_node widget) {
    keel_rect rect = keel_widget_rect(world, widget);
    keel_vec2 size = keel_picture_size(world);
    return json_pack("{s[oooo]}", "rect", keel_json_float(rect.x / size.x),
                     keel_json_float(rect.y / size.y), keel_json_float(rect.width / size.x),
                     keel_json_float(rect.height / size.y));
}

/* A position is in the parent's space, so each of these is what one unit of a component adds. */
static json_t *axes_of(const keel_world *world, keel_node node) {
    keel_node parent = keel_scope_parent(world->tree, node);
    keel_affine above = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    if (keel_is_node_at(world, parent.slot)) above = keel_node_world_transform(world, parent);
    json_t *axes = json_array();
    for (int i = 0; i < 3; i++) {
        keel_vec3 axis = {above.rows[0][i], above.rows[1][i], above.rows[2][i]};
        json_array_append_new(axes, keel_json_point(axis));
    }
    return axes;
}

static const char *why_fixed(const keel_world *world, keel_node node) {
    keel_node_source source;
    if (!keel_locate_source(world, node, &source))
        return "No config says where this node is: the running game put it there.";
    bool is_top = !source.path.size;
    keel_text_free(&source.path);
    if (source.repeated)
        return "This is one copy of a repeat, and all the copies share their config. Edit its "
               "position in the inspector.";
    if (is_top && source.spawned) return "The running game spawned this node, and places it.";
    return NULL;
}

static bool is_computed(const keel_world *world, keel_node node, int axis) {
    const keel_config *config = keel_node_at(world, node.slot)->blueprint->config;
    const keel_setting *position = config ? keel_setting_find(&config->settings, "position") : NULL;
    if (!position || !position->term.expr) return false;
    const keel_setting *part = position->parts ? &position->parts[axis] : position;
    return part->term.expr || part->value.type == KEEL_NONE;
}

static json_t *locks_of(const keel_world *world, keel_node node) {
    const char *fixed = why_fixed(world, node);
    json_t *locks = json_array();
    for (int axis = 0; axis < 3; axis++) {
        const char *why = !fixed && is_computed(world, node, axis)
                              ? "An expression gives this position. Edit it in the inspector."
                              : fixed;
        json_array_append_new(locks, why ? json_string(why) : json_null());
    }
    return locks;
}

json_t *keel_node_mark(keel_world *world, keel_node node) {
    if (keel_node_component(world, node, KEEL_TYPE_OF(keel_widget))) return rect_of(world, node);
    return json_pack("{so* so so so so so}", "box", box_of(world, node), "origin",
                     keel_json_point(keel_node_world_position(world, node)), "axes",
                     axes_of(world, node), "position",
                     keel_json_point(keel_node_position(world, node)), "locks",
                     locks_of(world, node), "source", keel_locate_selection(world, node));
}
