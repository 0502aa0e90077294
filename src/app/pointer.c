/* Between the picture's pixels and the world. All of it goes by the step's input and the settled
 * world, and none by what has been drawn. */
#include "app/app.h"
#include "base/diag.h"

keel_vec2 keel_pointer(const keel_world *world) {
    return world && world->input ? world->input->state.pointer : (keel_vec2){0};
}

/* A world that is only being checked has no picture. */
keel_vec2 keel_picture_size(const keel_world *world) {
    return world && world->input ? world->input->state.picture : (keel_vec2){1, 1};
}

keel_gesture keel_read_gesture(keel_world *world) {
    if (!world || !world->input) return (keel_gesture){0};
    world->reads_gestures = true;
    return world->input->state.gesture;
}

static void finish_cursor(void *cursor) { keel_release(((keel_cursor_desc *)cursor)->image); }

/* The window knows a change by the new address. */
bool keel_set_cursor(keel_world *world, const keel_cursor_desc *desc) {
    const keel_cursor_desc arrow = {0}, *was = world->cursor ? world->cursor : &arrow;
    if (!desc) desc = &arrow;
    if (!KEEL_GIVEN(world->diag, (unsigned)desc->shape <= KEEL_CURSOR_BEAM, "keel_cursor_shape"))
        return false;
    if (was->shape == desc->shape && was->image == desc->image && was->needed == desc->needed &&
        was->hot_spot.x == desc->hot_spot.x && was->hot_spot.y == desc->hot_spot.y)
        return true;
    keel_cursor_desc *cursor = keel_counted_create(sizeof *cursor, finish_cursor);
    *cursor = *desc;
    keel_retain(cursor->image);
    keel_release(world->cursor);
    world->cursor = cursor;
    return true;
}

keel_ray keel_pixel_ray(keel_world *world, keel_vec2 pixel) {
    return keel_camera_ray(world, keel_picture_size(world), pixel);
}

bool keel_point_pixel(keel_world *world, keel_vec3 point, keel_vec2 *pixel) {
    keel_vec2 size = keel_picture_size(world);
    keel_view view = {.width = (uint32_t)size.x, .height = (uint32_t)size.y};
    keel_view_aim(world, &view, 1);
    return keel_view_pixel(&view, point, pixel);
}
