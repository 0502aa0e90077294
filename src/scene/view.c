#include "reflect/value.h"
#include "scene/world.h"
#include "scope/watcher.h"

#include <cglm/cglm.h>

static keel_view_light light_of(const keel_light *light, const keel_affine *transform) {
    const float(*m)[4] = transform->rows;
    vec3 direction = {-m[0][2], -m[1][2], -m[2][2]};
    glm_vec3_normalize(direction);
    float outer = glm_rad(light->angle) / 2;
    return (keel_view_light){.type = light->type,
                             .position = {m[0][3], m[1][3], m[2][3]},
                             .direction = {direction[0], direction[1], direction[2]},
                             .color = light->color,
                             .intensity = light->intensity,
                             .range = light->range,
                             .inner_angle = outer * (1 - light->softness),
                             .outer_angle = outer};
}

static float brightness_at(const keel_view_light *light, keel_vec3 eye) {
    if (light->type == KEEL_LIGHT_DIRECTIONAL) return FLT_MAX;
    vec3 away = {light->position.x - eye.x, light->position.y - eye.y, light->position.z - eye.z};
    return light->intensity / (1 + glm_vec3_norm2(away));
}

/* Keeps the brightest few, in order. */
static void add_light(keel_viewer *viewer, keel_view_light light) {
    enum { KEPT_LIGHTS = 64 };
    float brightness = brightness_at(&light, viewer->view.eye);
    KEEL_PUSH(viewer->lights, light);
    size_t at = viewer->lights.count - 1;
    for (; at && brightness_at(&viewer->lights.items[at - 1], viewer->view.eye) < brightness;
         at--) {
        viewer->lights.items[at] = viewer->lights.items[at - 1];
    }
    viewer->lights.items[at] = light;
    viewer->lights.count = KEEL_MIN(viewer->lights.count, KEPT_LIGHTS);
}

static void gather_lights(keel_world *world, float fraction) {
    static const keel_view_light default_light = {
        .direction = {-0.36F, -0.64F, -0.6788F}, .color = {1, 1, 1, 1}, .intensity = 1};
    keel_viewer *viewer = &world->viewer;
    const keel_pool *lights = &world->pools.items[KEEL_LIGHTS];
    viewer->lights.count = 0;
    if (!lights->live.count) add_light(viewer, default_light);
    for (size_t i = 0; i < lights->live.count; i++) {
        keel_row row = keel_row_at(world->tree, lights->live.items[i]->node.slot);
        if (!(keel_nodes_of(row.chunk)->shown & keel_bit(row.index))) continue;
        keel_affine transform = keel_row_transform(row, world->clock.tick, fraction);
        add_light(viewer, light_of(keel_component_data(lights->live.items[i]), &transform));
    }
    viewer->view.lights = viewer->lights.items;
    viewer->view.light_count = viewer->lights.count;
}

static keel_color scene_color(const keel_world *world, const char *name) {
    size_t offset = 0;
    const keel_field *field = keel_type_find(&world->catalog->scene, name, &offset);
    keel_value value = keel_field_initial(field);
    if (keel_scope_exists(world->tree, world->scene)) {
        const keel_config *config = keel_node_at(world, world->scene.slot)->blueprint->config;
        keel_row row = keel_row_at(world->tree, world->scene.slot);
        int slot = keel_layout_find(keel_chunk_layout(row.chunk), KEEL_ROLE_FIELD,
                                    keel_interned(world->tree, name));
        if (config) value = keel_leaf_load(field->type(), (const char *)config->data + offset);
        if (slot != KEEL_NO_SLOT) value = keel_row_get(row, (size_t)slot);
    }
    keel_color color;
    keel_leaf_store(field->type(), &color, value);
    return color;
}

keel_draw_list keel_world_draw(keel_world *world, uint32_t width, uint32_t height, float fraction) {
    keel_life_catch_up(world);
    keel_tree_poll_owners(world->tree);
    keel_world_settle(world);
    world->frame++;
    world->draws_between_ticks |= fraction < 1;
    for (size_t i = 0; i < world->looks.count; i++) keel_look_rest(world->looks.entries[i].value);
    keel_draw_table values = keel_values_update(world);

    keel_viewer *viewer = &world->viewer;
    keel_view *view = &viewer->view;
    *view = (keel_view){.width = width,
                        .height = height,
                        .background = scene_color(world, "background"),
                        .ambient = scene_color(world, "ambient")};
    keel_view_aim(world, view, fraction);
    view->drawing = keel_painter_paint(world, view, fraction);
    gather_lights(world, fraction);
    keel_sight_look(&viewer->sight, world, view, fraction);
    return (keel_draw_list){.views = view, .view_count = 1, .values = values};
}
