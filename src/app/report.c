#include "app/report.h"

#include "reflect/value.h"

#include <math.h>

json_t *keel_json_number(double number) {
    if (!isfinite(number)) return json_null();
    bool whole = number == floor(number) && fabs(number) <= 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *keel_json_value(keel_value value) {
    if (value.type == KEEL_NONE || value.type == KEEL_NODE) return json_null();
    if (value.type == KEEL_BOOL) return json_boolean(value.number != 0);
    if (value.type == KEEL_NUMBER) return keel_json_number(value.number);
    if (value.type == KEEL_STRING) return json_string(value.text);
    json_t *components = json_array();
    for (unsigned i = 0; i < keel_value_width(value.type); i++)
        json_array_append_new(components, keel_json_number(value.v[i]));
    return components;
}

/* A node is given as its path, or as null if it is gone. */
static json_t *describe_value(const keel_world *world, keel_value value) {
    if (value.type != KEEL_NODE || !keel_scope_exists(world->tree, value.node))
        return keel_json_value(value);
    keel_text path = {0};
    keel_text_add(&path, "/");
    keel_tree_write_path(world->tree, world->scene.slot, value.node.slot, &path);
    json_t *described = json_string(keel_text_get(&path));
    keel_text_free(&path);
    return described;
}

static json_t *describe_node(const keel_world *world, keel_node node) {
    json_t *symbols = json_object();
    const keel_layout *layout = keel_layout_at(world->tree, node.slot);
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        if (slot->role != KEEL_ROLE_SYMBOL || slot->unlisted) continue;
        keel_value value = keel_row_get(keel_row_at(world->tree, node.slot), i);
        json_object_set_new(symbols, slot->name, describe_value(world, value));
    }
    keel_vec3 at = keel_node_world_position(world, node);
    keel_value position = keel_vector(keel_widen(at.x), keel_widen(at.y), keel_widen(at.z));
    return json_pack("{so so}", "world_position", keel_json_value(position), "symbols", symbols);
}

json_t *keel_app_dump(keel_app *app) {
    keel_world *world = app->world;
    keel_world_settle(world);
    json_t *nodes = json_object();
    keel_text path = {0};
    uint32_t scene = world->scene.slot;
    for (uint32_t at = scene; (at = keel_tree_next(world->tree, scene, at));) {
        if (!keel_is_node_at(world, at)) continue;
        keel_text_cut(&path, 0);
        keel_tree_write_path(world->tree, scene, at, &path);
        /* Nodes spawned from C may share a name. */
        if (json_object_get(nodes, keel_text_get(&path))) keel_text_format(&path, "#%u", at);
        json_object_set_new(nodes, keel_text_get(&path),
                            describe_node(world, keel_handle_at(world->tree, at)));
    }
    keel_text_free(&path);
    return json_pack("{sI so so}", "tick", (json_int_t)world->clock.tick, "time",
                     keel_json_number(world->clock.time), "nodes", nodes);
}

json_t *keel_app_stats(const keel_app *app) {
    json_t *stages = json_object();
    for (keel_stage stage = KEEL_STAGE_EVENT_TRAVERSAL; stage <= KEEL_STAGE_POSTFRAME;
         stage <<= 1) {
        keel_stage_time time = keel_loop_stage_time(app->loop, stage);
        json_object_set_new(stages, keel_stage_name(stage),
                            json_pack("{sI sf sf}", "count", (json_int_t)time.count, "last_ms",
                                      round(time.last * 1e6) / 1e3, "total_ms",
                                      round(time.total * 1e6) / 1e3));
    }
    const keel_world *world = app->world;
    json_t *shadows = json_pack("{sI sI sI}", "maps", (json_int_t)app->drawn.shadow_maps,
                                "draw_calls", (json_int_t)app->drawn.shadow_draw_calls, "triangles",
                                (json_int_t)app->drawn.shadow_triangles);
    size_t visible = world->frame ? keel_sight_count_visible(&world->viewer.sight) : 0;
    return json_pack("{sI sI sI sI sI so so}", "frames", (json_int_t)world->frame, "nodes",
                     (json_int_t)world->node_count - 1, "visible", (json_int_t)visible,
                     "draw_calls", (json_int_t)app->drawn.draw_calls, "triangles",
                     (json_int_t)app->drawn.triangles, "shadows", shadows, "stages", stages);
}
