#include "asset/shape.h"

#include "asset/builder.h"
#include "asset/model.h"

#include <math.h>

enum { USUAL_SIDES = 32, FEWEST_SIDES = 3 };

typedef struct sheet {
    KEEL_ARRAY(keel_vertex) vertices;
    KEEL_ARRAY(uint32_t) indices;
    size_t sides; /* Steps round a full circle. */
} sheet;

static void add_triangle(sheet *shape, size_t a, size_t b, size_t c) {
    KEEL_PUSH(shape->indices, (uint32_t)a);
    KEEL_PUSH(shape->indices, (uint32_t)b);
    KEEL_PUSH(shape->indices, (uint32_t)c);
}

/* A unit square, `distance` along `normal`, whose image has its top towards `up`. */
static void add_square(sheet *shape, keel_vec3 normal, keel_vec3 up, float distance) {
    keel_vec3 right = {up.y * normal.z - up.z * normal.y, up.z * normal.x - up.x * normal.z,
                       up.x * normal.y - up.y * normal.x};
    static const keel_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    size_t first = shape->vertices.count;
    for (size_t i = 0; i < KEEL_COUNT(corners); i++) {
        float across = corners[i].x - 0.5F, along = 0.5F - corners[i].y;
        keel_vec3 position = {normal.x * distance + right.x * across + up.x * along,
                              normal.y * distance + right.y * across + up.y * along,
                              normal.z * distance + right.z * across + up.z * along};
        KEEL_PUSH(shape->vertices, (keel_vertex){position, normal, corners[i]});
    }
    add_triangle(shape, first, first + 1, first + 2);
    add_triangle(shape, first, first + 2, first + 3);
}

/* A point of an outline that is turned about Y. Its normal's x points away from the axis. */
typedef struct ring {
    float radius, y;
    keel_vec2 normal;
    float v;
} ring;

/* The outline runs from the top down. The image's seam is at the back. */
static void add_turned(sheet *shape, const ring *rings, size_t count) {
    size_t first = shape->vertices.count, sides = shape->sides;
    for (const ring *at = rings; at < rings + count; at++)
        for (size_t s = 0; s <= sides; s++) {
            double angle = 2 * M_PI * (double)(s % sides) / (double)sides;
            float x = (float)-sin(angle), z = (float)-cos(angle);
            KEEL_PUSH(shape->vertices,
                      (keel_vertex){{x * at->radius, at->y, z * at->radius},
                                    {x * at->normal.x, at->normal.y, z * at->normal.x},
                                    {(float)s / (float)sides, at->v}});
        }
    for (size_t r = 0; r + 1 < count; r++)
        for (size_t s = 0; s < sides; s++) {
            size_t above = first + r * (sides + 1) + s, below = above + sides + 1;
            if (rings[r + 1].radius > 0) add_triangle(shape, above, below, below + 1);
            if (rings[r].radius > 0) add_triangle(shape, above, below + 1, above + 1);
        }
}

/* A disc at the top (`side` is 1) or bottom (-1), with the image laid flat on it. */
static void add_cap(sheet *shape, float side) {
    size_t first = shape->vertices.count;
    ring centre = {0, side / 2, {0, side}, 0}, rim = {0.5F, side / 2, {0, side}, 0};
    add_turned(shape, (ring[]){side > 0 ? centre : rim, side > 0 ? rim : centre}, 2);
    for (size_t i = first; i < shape->vertices.count; i++) {
        keel_vertex *vertex = &shape->vertices.items[i];
        vertex->uv = (keel_vec2){0.5F + vertex->position.x, 0.5F + side * vertex->position.z};
    }
}

/* Two half spheres, joined by a tube unless they meet. */
static void add_rounded(sheet *shape, float radius) {
    float tube = 1 - 2 * radius, outline = (float)M_PI * radius + tube;
    int steps = (int)(shape->sides + 3) / 4; /* From a pole to the equator. */
    ring rings[2 * (KEEL_MAX_SEGMENTS / 4 + 1)];
    size_t count = 0;
    for (int i = 0; i <= steps; i++) {
        float angle = (float)M_PI_2 * (float)i / (float)steps;
        keel_vec2 normal = {sinf(angle), cosf(angle)};
        rings[count++] = (ring){radius * normal.x, tube / 2 + radius * normal.y, normal,
                                radius * angle / outline};
    }
    for (int i = tube > 0 ? steps : steps - 1; i >= 0; i--) {
        ring top = rings[i];
        rings[count++] = (ring){top.radius, -top.y, {top.normal.x, -top.normal.y}, 1 - top.v};
    }
    add_turned(shape, rings, count);
}

static void add_box(sheet *shape) {
    for (int sign = -1; sign <= 1; sign += 2) {
        float side = (float)sign;
        add_square(shape, (keel_vec3){side, 0, 0}, (keel_vec3){0, 1, 0}, 0.5F);
        add_square(shape, (keel_vec3){0, side, 0}, (keel_vec3){0, 0, -side}, 0.5F);
        add_square(shape, (keel_vec3){0, 0, side}, (keel_vec3){0, 1, 0}, 0.5F);
    }
}

static void add_cylinder(sheet *shape) {
    add_turned(shape, (ring[]){{0.5F, 0.5F, {1, 0}, 0}, {0.5F, -0.5F, {1, 0}, 1}}, 2);
    add_cap(shape, 1);
    add_cap(shape, -1);
}

static void add_cone(sheet *shape) {
    keel_vec2 slope = {2 / sqrtf(5), 1 / sqrtf(5)};
    /* The ring near the tip keeps the creases that a shared apex makes out of sight. */
    ring rings[] = {{0, 0.5F, slope, 0}, {0.0625F, 0.375F, slope, 0.125F}, {0.5F, -0.5F, slope, 1}};
    add_turned(shape, rings, KEEL_COUNT(rings));
    add_cap(shape, -1);
}

static sheet make(keel_shape which, uint32_t sides) {
    sheet shape = {.sides = sides};
    switch (which) {
    case KEEL_SHAPE_BOX: add_box(&shape); break;
    case KEEL_SHAPE_SPHERE: add_rounded(&shape, 0.5F); break;
    case KEEL_SHAPE_CYLINDER: add_cylinder(&shape); break;
    case KEEL_SHAPE_CONE: add_cone(&shape); break;
    case KEEL_SHAPE_CAPSULE: add_rounded(&shape, 0.25F); break;
    case KEEL_SHAPE_PLANE:
        add_square(&shape, (keel_vec3){0, 1, 0}, (keel_vec3){0, 0, -1}, 0);
        break;
    }
    return shape;
}

static sheet make_grid(uint32_t segments) {
    sheet grid = {0};
    size_t side = (size_t)segments + 1;
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++) {
            keel_vec2 uv = {(float)column / (float)segments, (float)row / (float)segments};
            size_t at = grid.vertices.count;
            KEEL_PUSH(grid.vertices, (keel_vertex){{uv.x - 0.5F, 0, uv.y - 0.5F}, {0, 1, 0}, uv});
            if (row == segments || column == segments) continue;
            add_triangle(&grid, at, at + side, at + side + 1);
            add_triangle(&grid, at, at + side + 1, at + 1);
        }
    return grid;
}

static keel_model *model_of(sheet made) {
    keel_builder builder = {0};
    keel_block_mesh mesh = {0};
    mesh.vertices =
        keel_builder_store(&builder, made.vertices.items, made.vertices.count, sizeof(keel_vertex));
    mesh.indices =
        keel_builder_store(&builder, made.indices.items, made.indices.count, sizeof(uint32_t));
    KEEL_ARRAY_FREE(made.vertices);
    KEEL_ARRAY_FREE(made.indices);

    KEEL_PUSH(builder.meshes, mesh);
    KEEL_PUSH(builder.materials, keel_builder_plain_material(&builder, "default"));
    KEEL_PUSH(builder.nodes, (keel_block_node){keel_builder_text(&builder, ""), KEEL_BLOCK_NONE,
                                               KEEL_IDENTITY_AFFINE});
    KEEL_PUSH(builder.parts, (keel_block_part){0});
    keel_bytes *bytes = keel_builder_finish(&builder);
    keel_model *model = keel_model_create(bytes, NULL, "shape");
    keel_release(bytes);
    return model;
}

keel_model *keel_shape_create(keel_shape shape) { return model_of(make(shape, USUAL_SIDES)); }

keel_model *keel_cut_shape_create(keel_shape shape, uint32_t segments) {
    if (shape == KEEL_SHAPE_PLANE) return model_of(make_grid(segments));
    return model_of(make(shape, segments < FEWEST_SIDES ? FEWEST_SIDES : segments));
}
