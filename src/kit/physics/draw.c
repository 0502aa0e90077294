/* The outlines of shapes, while the symbol `show_shapes` is true. */
#include "kit/physics/physics.h"

enum { SEGMENTS = 24 };

typedef struct {
    keel_canvas *canvas;
    const keel_figure *figure;
    keel_color8 color;
} pen;

static void line(const pen *p, keel_v3 from, keel_v3 to) {
    keel_corner *ends = keel_canvas_lines(p->canvas, &(keel_brush){.space = KEEL_SPACE_OVERLAY}, 1);
    ends[0] = (keel_corner){v3_floats(keel_figure_point(p->figure, from)), .color = p->color};
    ends[1] = (keel_corner){v3_floats(keel_figure_point(p->figure, to)), .color = p->color};
}

static void draw_box(const pen *p) {
    keel_v3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            v3_mul(p->figure->half, (keel_v3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        for (int bit = 1; bit <= i; bit *= 2) {
            if (i & bit) line(p, corners[i], corners[i ^ bit]);
        }
    }
}

/* A sphere is a capsule whose halves meet. */
static void draw_round(const pen *p) {
    double radius = p->figure->half.x, reach = p->figure->half.y - radius;
    double arc = 360 * KEEL_DEGREE / SEGMENTS;
    for (int i = 0; i < SEGMENTS; i++) {
        double c0 = radius * cos(i * arc), s0 = radius * sin(i * arc);
        double c1 = radius * cos((i + 1) * arc), s1 = radius * sin((i + 1) * arc);
        double lift = i < SEGMENTS / 2 ? reach : -reach;
        line(p, (keel_v3){c0, s0 + lift, 0}, (keel_v3){c1, s1 + lift, 0});
        line(p, (keel_v3){0, s0 + lift, c0}, (keel_v3){0, s1 + lift, c1});
        line(p, (keel_v3){c0, reach, s0}, (keel_v3){c1, reach, s1});
        if (reach == 0) continue;
        line(p, (keel_v3){c0, -reach, s0}, (keel_v3){c1, -reach, s1});
        if (i % (SEGMENTS / 4) == 0) line(p, (keel_v3){c0, -reach, s0}, (keel_v3){c0, reach, s0});
    }
}

static void draw_mesh(const pen *p) {
    const keel_shell *shell = p->figure->shell;
    for (size_t i = 0; shell && i < shell->corners.count; i++)
        line(p, shell->corners.items[i], shell->corners.items[i % 3 == 2 ? i - 2 : i + 1]);
}

static keel_color8 color_of(const keel_collider *collider) {
    if (collider->role == KEEL_AS_AREA) return (keel_color8){255, 230, 0, 255};
    if (collider->role == KEEL_AS_CHARACTER) return (keel_color8){255, 0, 255, 255};
    if (collider->type == KEEL_BODY_STATIC) return (keel_color8){255, 255, 255, 255};
    if (collider->type == KEEL_BODY_KINEMATIC) return (keel_color8){0, 230, 255, 255};
    return collider->asleep ? (keel_color8){60, 90, 255, 255} : (keel_color8){0, 255, 0, 255};
}

void keel_physics_draw(const keel_world *world, void *state, const keel_frame *frame) {
    const keel_physics *physics = state;
    if (!physics->colliders.count) return;
    keel_value shown = keel_scope_get(keel_world_tree(world), keel_world_scene(world),
                                      "show_shapes", keel_bool(false));
    for (size_t i = 0; shown.number != 0 && i < physics->colliders.count; i++) {
        const keel_collider *collider = keel_collider_at(physics, i);
        if (!collider->present) continue;
        keel_solid_shape shape = collider->figure.shape;
        void (*draw)(const pen *) = shape == KEEL_SOLID_BOX    ? draw_box
                                    : shape == KEEL_SOLID_MESH ? draw_mesh
                                                               : draw_round;
        draw(&(pen){frame->canvas, &collider->figure, color_of(collider)});
    }
}
