#include "scene/world.h"
#include "scope/watcher.h"

keel_draw_list keel_world_draw(keel_world *world, uint32_t width, uint32_t height, float fraction) {
    keel_life_catch_up(world);
    keel_tree_poll_owners(world->tree);
    keel_world_settle(world);
    keel_animator_begin_frame(world, fraction);
    world->frame++;
    world->draws_between_ticks |= fraction < 1;
    for (size_t i = 0; i < world->looks.count; i++) keel_look_rest(world->looks.entries[i].value);
    keel_draw_table values = keel_values_update(world);

    keel_viewer *viewer = &world->viewer;
    keel_view *view = &viewer->view;
    *view = (keel_view){.width = width, .height = height};
    keel_view_surround(world, view);
    keel_view_aim(world, view, fraction);
    view->drawing = keel_painter_paint(world, view, fraction);
    keel_view_gather_lights(world, view, fraction);
    keel_view_cast_shadows(world, view, fraction);
    keel_sight_look(&viewer->sight, world, view, fraction);
    keel_lighting *lighting = &viewer->lighting;
    lighting->views[lighting->view_count++] = *view;
    return (keel_draw_list){.views = lighting->views,
                            .view_count = lighting->view_count,
                            .values = values,
                            .poses = keel_animator_table(&world->animator)};
}
