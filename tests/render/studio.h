/* A small world to draw. An orthographic camera looks down -Z at the square from -1 to 1. */
#ifndef KEEL_TESTS_STUDIO_H
#define KEEL_TESTS_STUDIO_H

#include "render/renderer.h"
#include "support/test.h"

enum { SIDE = 64, MIDDLE = SIDE / 2, MOST_PROPS = 8, MOST_COPIES = 256 };

#define WHITE ((keel_color){1, 1, 1, 1})
#define RED ((keel_color){1, 0, 0, 1})
#define GREEN ((keel_color){0, 1, 0, 1})
#define BLUE ((keel_color){0, 0, 1, 1})

/* One batch. Its mesh starts as a quad that fills the picture and faces the camera. */
typedef struct {
    keel_batch *batch;
    keel_mesh mesh;
    keel_vertex vertices[4];
    keel_instance instances[MOST_COPIES];
    size_t count, fills;
} prop;

typedef struct {
    keel_renderer *renderer;
    keel_model *model;
    keel_view view;
    keel_view_light lights[KEEL_MAX_LIGHTS + 8];
    keel_batch batches[MOST_PROPS];
    prop props[MOST_PROPS];
    keel_render_stats stats;
    keel_image *picture;
} studio;

const keel_render_system *system_named(const char *name);

studio *studio_open(const char *renderer, keel_renderer_desc desc);
void studio_close(studio *room);

prop *studio_add(studio *room, keel_shading shading, keel_color color);
keel_view_light *studio_light(studio *room, keel_light_type type); /* White, at +Z, along -Z. */
keel_tint matte(keel_color color);
keel_affine placed(keel_vec3 position, keel_vec3 scale);

void studio_draw(studio *room);
void studio_shoot(studio *room); /* Draws, and reads the picture. */

/* 0xrrggbb; y runs down. */
uint32_t studio_pixel(const studio *room, uint32_t x, uint32_t y);

/* Shoots, and gives the pixel in the middle. */
uint32_t studio_middle(studio *room);

#endif
