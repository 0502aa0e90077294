#include "scene/painter.h"

#include "base/diag.h"
#include "scene/world.h"

enum { MOST_DEBUG_LINES = 1000000 };

void keel_debug_line(keel_world *world, keel_vec3 from, keel_vec3 to, keel_color color) {
    keel_painter *painter = &world->painter;
    if (painter->line_ends.count / 2 >= MOST_DEBUG_LINES) {
        keel_report(world->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "keel_debug_line keeps at most %d lines between two ticks", MOST_DEBUG_LINES);
        return;
    }
    keel_color8 packed = keel_color_pack(color);
    KEEL_PUSH(painter->line_ends, (keel_corner){.position = from, .color = packed});
    KEEL_PUSH(painter->line_ends, (keel_corner){.position = to, .color = packed});
}

void keel_painter_age_lines(keel_painter *painter) { painter->old_ends = painter->line_ends.count; }

void keel_painter_begin_tick(keel_painter *painter) {
    if (!painter->old_ends) return;
    keel_corner *ends = painter->line_ends.items;
    painter->line_ends.count -= painter->old_ends;
    memmove(ends, ends + painter->old_ends, painter->line_ends.count * sizeof *ends);
    painter->old_ends = 0;
}

static void paint_lines(keel_painter *painter) {
    size_t count = painter->line_ends.count;
    if (!count) return;
    memcpy(
        keel_canvas_lines(&painter->canvas, &(keel_brush){.space = KEEL_SPACE_OVERLAY}, count / 2),
        painter->line_ends.items, count * sizeof(keel_corner));
    keel_painter_age_lines(painter);
}

static void paint_components(const keel_world *world, size_t kind, const keel_frame *frame) {
    keel_component_draw_fn *draw = world->catalog->components.items[kind].draw;
    const keel_pool *pool = &world->pools.items[kind];
    for (size_t i = 0; draw && i < pool->live.count; i++) {
        const keel_component *component = pool->live.items[i];
        keel_row row = keel_row_at(world->tree, component->node.slot);
        if (keel_nodes_of(row.chunk)->shown & keel_bit(row.index) &&
            keel_life_is_active(world, component))
            draw(world, component->node, keel_component_data(component), frame);
    }
}

keel_drawing keel_painter_paint(keel_world *world, const keel_view *view, float fraction) {
    keel_frame frame = {&world->painter.canvas, view, fraction};
    keel_canvas_clear(frame.canvas);
    frame.canvas->diag = world->diag;
    for (size_t kind = 0; kind < world->pools.count; kind++) paint_components(world, kind, &frame);
    keel_plugins_draw(world, &frame);
    paint_lines(&world->painter);
    if (world->painter.overlay) world->painter.overlay(world->painter.owner, &frame);
    return keel_canvas_drawing(frame.canvas);
}

keel_affine keel_node_drawn_transform(const keel_world *world, keel_node node,
                                      const keel_frame *frame) {
    if (!keel_node_check(world, node, __func__) || !KEEL_GIVEN(world->diag, frame, "frame"))
        return (keel_affine){0};
    return keel_row_transform(keel_row_at(world->tree, node.slot), world->clock.tick,
                              frame->fraction);
}

void keel_painter_free(keel_painter *painter) {
    keel_canvas_free(&painter->canvas);
    KEEL_ARRAY_FREE(painter->line_ends);
}
