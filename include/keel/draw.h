/* A frame, as the scene hands it to a render system: a list of views, each with its batches. */
#ifndef KEEL_DRAW_H
#define KEEL_DRAW_H

#include <keel/asset.h>

/* What differs between the instances of one draw, beside their places. */
typedef struct keel_tint {
    uint8_t color[4];             /* sRGB, and alpha. */
    uint16_t roughness, metallic; /* As fractions of the type's range. */
    uint32_t values, pose;        /* Where its own begin in the draw list's tables. */
} keel_tint;

typedef struct keel_instance {
    keel_affine world; /* Its scale may be uneven. */
    keel_tint tint;
} keel_instance;

/* One instanced draw. The scene culls straight into the render system's buffer, and only when the
 * buffer's contents are out of date. */
typedef struct keel_batch keel_batch;
struct keel_batch {
    const keel_model *model; /* Owns `mesh`. */
    const keel_mesh *mesh;
    keel_surface surface;
    bool mirrored; /* Every instance has a negative determinant, so front faces are clockwise. */

    /* A small number that names this batch's buffer from frame to frame, in its view's target.
     * While it has the same `version` (never 0), `fill` would write the same instances again. */
    uint32_t buffer;
    uint64_t version;
    size_t capacity; /* The most that `fill` writes; never 0. */

    /* Writes the visible instances, never reading `out`, and returns how many. */
    size_t (*fill)(const keel_batch *batch, keel_instance *out);
    void *source; /* For `fill`. */
};

typedef enum keel_light_type {
    KEEL_LIGHT_DIRECTIONAL,
    KEEL_LIGHT_POINT,
    KEEL_LIGHT_SPOT
} keel_light_type;

/* A white matte surface that faces a white directional light of intensity 1, with no ambient
 * light, comes out white. A point or spot light gives the same at 1 m, falls off with the square of
 * the distance, and fades to nothing at `range` unless that is 0. */
typedef struct keel_view_light {
    keel_light_type type;
    keel_vec3 position;
    keel_vec3 direction; /* The way it shines; unit length. */
    keel_color color;
    float intensity, range;
    float inner_angle, outer_angle; /* A spot's, in radians from its axis. */
} keel_view_light;

typedef struct keel_view {
    uint32_t target;             /* 0 is the window, or the headless picture. */
    uint32_t width, height;      /* In pixels. */
    float view_projection[4][4]; /* Column-major, to OpenGL's clip space. */
    keel_vec3 eye;
    keel_color background, ambient;
    const keel_view_light *lights; /* The most important first. */
    size_t light_count;
    const keel_batch *batches; /* In drawing order: the blended ones are last. */
    size_t batch_count;
} keel_view;

/* Numbers that instances of all views refer to. They are the same while `version` is. */
typedef struct keel_draw_table {
    const keel_vec4 *items;
    size_t count;
    uint64_t version;
} keel_draw_table;

typedef struct keel_draw_list {
    const keel_view *views; /* In drawing order. */
    size_t view_count;
    keel_draw_table values; /* What materials have for each node, beyond a tint. */
    keel_draw_table poses;  /* Joints and morph weights. */
} keel_draw_list;

#endif
