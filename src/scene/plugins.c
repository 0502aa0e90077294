#include "scene/plugins.h"
#include "asset/assets.h"

#include "base/diag.h"
#include "scene/world.h"

bool keel_plugins_add(keel_catalog *catalog, const keel_plugin_desc *desc, keel_diag *diag) {
    if (desc->type->form != KEEL_FORM_STRUCT)
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "a plug-in needs the type of a struct, from KEEL_TYPE");
    for (size_t i = 0; i < catalog->plugins.count; i++) {
        if (catalog->plugins.items[i].type == desc->type)
            return KEEL_FAIL(diag, KEEL_NOWHERE, "%s is a plug-in already", desc->type->name);
    }
    KEEL_PUSH(catalog->plugins, *desc);
    return true;
}

/* One that has lost fields to a mistake would only draw more messages. */
void keel_plugins_check(const keel_catalog *catalog, const keel_config *config, keel_diag *diag) {
    for (size_t i = 0; !config->partial && i < catalog->plugins.count; i++) {
        const keel_plugin_desc *plugin = &catalog->plugins.items[i];
        if (plugin->check) plugin->check(config, diag);
        if (plugin->check_files) plugin->check_files(config, catalog->assets, diag);
    }
}

void keel_plugins_open(keel_world *world) {
    for (size_t i = 0; world->purpose == KEEL_TO_RUN && i < world->catalog->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        void *state = keel_alloc(1, plugin->type->size);
        keel_type_init(plugin->type, state);
        KEEL_PUSH(world->plugins, state);
        if (plugin->open) plugin->open(world, state);
    }
}

void keel_plugins_close(keel_world *world) {
    for (; world->plugins.count; world->plugins.count--) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[world->plugins.count - 1];
        if (plugin->close) plugin->close(world, KEEL_LAST(world->plugins));
        free(KEEL_LAST(world->plugins));
    }
    KEEL_ARRAY_FREE(world->plugins);
}

void keel_plugins_tick(keel_world *world) {
    world->life.busy++;
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        if (!plugin->tick) continue;
        uint64_t began = keel_trace_now(world->trace);
        plugin->tick(world, world->plugins.items[i]);
        keel_world_settle(world);
        keel_trace_span(world->trace, KEEL_TRACE_PLUGIN, plugin->type->name, 0, began);
    }
    world->life.busy--;
}

void keel_plugins_take_input(keel_world *world) {
    world->life.busy++;
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        if (plugin->input) plugin->input(world, world->plugins.items[i]);
    }
    world->life.busy--;
}

void keel_plugins_tell_reload(keel_world *world) {
    world->life.busy++;
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        if (plugin->reloaded) plugin->reloaded(world, world->plugins.items[i]);
    }
    world->life.busy--;
    if (!world->in_tick) keel_life_catch_up(world);
    keel_world_settle(world);
}

void keel_plugins_draw(const keel_world *world, const keel_frame *frame) {
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        if (plugin->draw) plugin->draw(world, world->plugins.items[i], frame);
    }
}

bool keel_node_send(keel_world *world, keel_node node, const keel_type *type, const void *event) {
    if (!KEEL_GIVEN(world->diag, type && (event || !type->size), "type or event")) return false;
    if (node.slot && !(keel_scope_exists(world->tree, node) && keel_is_node_at(world, node.slot)))
        return false;
    world->life.busy++;
    if (world->hooks.send) world->hooks.send(world->hooks.user, node, type, event);
    for (size_t i = 0; i < world->plugins.count; i++) {
        const keel_plugin_desc *plugin = &world->catalog->plugins.items[i];
        if (plugin->hear) plugin->hear(world, world->plugins.items[i], node, type, event);
    }
    world->life.busy--;
    return true;
}

void *keel_world_plugin(const keel_world *world, const keel_type *type) {
    if (!KEEL_GIVEN(world->diag, type, "type")) return NULL;
    for (size_t i = 0; i < world->plugins.count; i++) {
        if (world->catalog->plugins.items[i].type == type) return world->plugins.items[i];
    }
    return NULL;
}

const keel_model *keel_node_model(const keel_world *world, keel_node node, keel_shape *shape) {
    if (!keel_node_check(world, node, __func__)) return NULL;
    const keel_look *look = keel_node_at(world, node.slot)->blueprint->outfit->look;
    if (look && shape && keel_same(look->model->format, "shape"))
        *shape = keel_assets_shape_of(world->catalog->assets, look->model);
    return look ? look->model : NULL;
}

keel_assets *keel_world_assets(const keel_world *world) { return world->catalog->assets; }

keel_origin keel_node_origin(const keel_world *world, keel_node node, const void *field) {
    keel_origin origin = {0};
    if (!keel_node_check(world, node, __func__) || !KEEL_GIVEN(world->diag, field, "field"))
        return origin;
    const keel_component *at = keel_node_at(world, node.slot)->components;
    while (at && !keel_setting_origin(at->part->settings, keel_component_data(at), field, &origin))
        at = at->next;
    return origin;
}

keel_sampler keel_node_texture(const keel_world *world, keel_node node,
                               const keel_texture_config *const *field) {
    if (!keel_node_check(world, node, __func__) || !KEEL_GIVEN(world->diag, field, "field"))
        return (keel_sampler){0};
    const keel_texture_config *texture = *field;
    if (!texture || !texture->file) return (keel_sampler){0};
    keel_assets *assets = world->catalog->assets;
    const keel_image *image = keel_assets_image(assets, texture->file, KEEL_NOWHERE, NULL);
    /* Finding the place is slow, so it waits until there is something to say. */
    if (!image)
        image = keel_assets_image(assets, texture->file,
                                  keel_node_origin(world, node, &texture->file).where, world->diag);
    return (keel_sampler){image, texture->filter, texture->wrap, texture->wrap};
}
