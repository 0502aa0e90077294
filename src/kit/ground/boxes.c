/* A map's floors and walls, merged into few static boxes. */
#include <keel/kit/physics.h>

#include "kit/ground/build.h"

typedef KEEL_ARRAY(keel_bounds) box_list;

/* For each cell that no box covers yet, the top of the box that it needs; else NOTHING. */
#define NOTHING (-1.0F)

static bool is_level(const float *tops, int count, float top) {
    for (int i = 0; i < count; i++) {
        if (tops[i] != top) return false;
    }
    return true;
}

/* Takes the longest run from this cell, and then as many rows of it as match. */
static keel_bounds take_box(const keel_building *site, float *tops, int column, int row) {
    const keel_tile_map *map = site->map;
    float *line = &tops[row * map->columns + column], top = *line;
    int width = 1, depth = 0;
    while (column + width < map->columns && line[width] == top) width++;
    for (; row + depth < map->rows; depth++) {
        line = &tops[(row + depth) * map->columns + column];
        if (!is_level(line, width, top)) break;
        for (int i = 0; i < width; i++) line[i] = NOTHING;
    }
    float side = site->ground->tile_size, x = (float)column - 0.5F, z = (float)row - 0.5F;
    return (keel_bounds){{x * side, -site->ground->thickness, z * side},
                         {(x + (float)width) * side, top, (z + (float)depth) * side}};
}

/* The floor runs on under the walls, so that most maps need one box for it. */
static void add_layer(const keel_building *site, bool walls, box_list *boxes) {
    const keel_tile_map *map = site->map;
    int count = map->columns * map->rows;
    float *tops = keel_alloc((size_t)count + 1, sizeof *tops);
    for (int i = 0; i < count; i++) {
        const keel_tile *tile = keel_tile_of(site->ground, map->cells[i].tile);
        bool bars = keel_tile_bars(tile);
        tops[i] = walls && bars ? tile->height : !walls && (bars || tile->floor) ? 0 : NOTHING;
    }
    for (int i = 0; i < count; i++) {
        if (tops[i] == NOTHING) continue;
        keel_bounds box = take_box(site, tops, i % map->columns, i / map->columns);
        KEEL_PUSH(*boxes, box);
    }
    free(tops);
}

void keel_make_solid(const keel_building *site) {
    box_list boxes = {0};
    if (site->ground->collides) {
        add_layer(site, false, &boxes);
        add_layer(site, true, &boxes);
    }
    keel_set_static_boxes(site->world, site->node, boxes.items, boxes.count);
    KEEL_ARRAY_FREE(boxes);
}
