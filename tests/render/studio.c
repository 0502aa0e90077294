#include "studio.h"

#include "base/memory.h"

const keel_render_system *system_named(const char *name) {
    const keel_render_system *system = keel_render_system_find(name, NULL, 0, NULL);
    require(system);
    return system;
}

studio *studio_open(const char *renderer, keel_renderer_desc desc) {
    studio *room = keel_alloc(1, sizeof *room);
    keel_diag diag = {0};
    room->renderer = keel_renderer_create(system_named(renderer), desc, &diag);
    assert_silent(&diag);
    room->model = keel_counted_create(sizeof *room->model, NULL);
    room->view =
        (keel_view){.width = SIDE,
                    .height = SIDE,
                    .view_projection = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -0.1f, 0}, {0, 0, 0, 1}},
                    .eye = {0, 0, 1000},
                    .lights = room->lights,
                    .batches = room->batches};
    return room;
}

void studio_close(studio *room) {
    keel_renderer_destroy(room->renderer);
    assert_int_equal(keel_reference_count(room->model), 1);
    keel_release(room->model);
    keel_release(room->picture);
    free(room);
}

static uint8_t fraction(float value) { return (uint8_t)lroundf(value * UINT8_MAX); }

keel_tint matte(keel_color color) {
    return (keel_tint){
        .color = {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)},
        .roughness = UINT16_MAX};
}

keel_affine placed(keel_vec3 position, keel_vec3 scale) {
    return (keel_affine){
        {{scale.x, 0, 0, position.x}, {0, scale.y, 0, position.y}, {0, 0, scale.z, position.z}}};
}

static size_t fill(const keel_batch *batch, keel_instance *out) {
    prop *thing = batch->source;
    assert_int_equal((uintptr_t)out % KEEL_CACHE_LINE, 0);
    memcpy(out, thing->instances, thing->count * sizeof *out);
    thing->fills++;
    return thing->count;
}

prop *studio_add(studio *room, keel_shading shading, keel_color color) {
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    size_t index = room->view.batch_count++;
    require(index < MOST_PROPS);
    prop *thing = &room->props[index];
    *thing = (prop){.batch = &room->batches[index],
                    .mesh = {.vertices = thing->vertices,
                             .indices = indices,
                             .vertex_count = 4,
                             .index_count = 6},
                    .vertices = {{{-1, -1, 0}, {0, 0, 1}, {0, 1}},
                                 {{1, -1, 0}, {0, 0, 1}, {1, 1}},
                                 {{1, 1, 0}, {0, 0, 1}, {1, 0}},
                                 {{-1, 1, 0}, {0, 0, 1}, {0, 0}}},
                    .instances = {{placed((keel_vec3){0}, (keel_vec3){1, 1, 1}), matte(color)}},
                    .count = 1};
    *thing->batch = (keel_batch){.model = room->model,
                                 .mesh = &thing->mesh,
                                 .surface.shading = shading,
                                 .buffer = (uint32_t)index,
                                 .version = 1,
                                 .capacity = MOST_COPIES,
                                 .fill = fill,
                                 .source = thing};
    return thing;
}

keel_view_light *studio_light(studio *room, keel_light_type type) {
    keel_view_light *light = &room->lights[room->view.light_count++];
    *light = (keel_view_light){.type = type,
                               .position = {0, 0, 1},
                               .direction = {0, 0, -1},
                               .color = WHITE,
                               .intensity = 1};
    return light;
}

void studio_draw(studio *room) {
    keel_diag diag = {0};
    bool drawn =
        keel_renderer_draw(room->renderer, &(keel_draw_list){.views = &room->view, .view_count = 1},
                           &room->stats, &diag);
    assert_silent(&diag);
    require(drawn);
}

void studio_shoot(studio *room) {
    studio_draw(room);
    keel_release(room->picture);
    room->picture = keel_renderer_read(room->renderer, room->view.target, NULL);
    require(room->picture);
}

uint32_t studio_pixel(const studio *room, uint32_t x, uint32_t y) {
    const uint8_t *at = &room->picture->pixels[((size_t)y * room->picture->width + x) * 4];
    assert_int_equal(at[3], 255);
    return (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]);
}

uint32_t studio_middle(studio *room) {
    studio_shoot(room);
    return studio_pixel(room, room->picture->width / 2, room->picture->height / 2);
}
