/* What a map becomes in a world: the nodes that show it, its boxes, and the actors on it. */
#ifndef KEEL_KIT_GROUND_BUILD_H
#define KEEL_KIT_GROUND_BUILD_H

#include "kit/ground/map.h"

typedef struct keel_building {
    keel_world *world;
    keel_node node;
    keel_ground *ground;
    const keel_tile_map *map;
} keel_building;

/* Each replaces what it made before. */
void keel_lay_tiles(const keel_building *site);
void keel_make_solid(const keel_building *site);

/* Makes the actors that are new in the map, moves or removes those that have moved or gone, and
 * leaves destroyed ones so. */
void keel_place_actors(const keel_building *site);

void keel_move_starters(const keel_building *site);

/* The middle of a tile's floor, in the ground's own space. */
static inline keel_vec3 keel_tile_middle(const keel_ground *ground, int column, int row) {
    return (keel_vec3){(float)column * ground->tile_size, 0, (float)row * ground->tile_size};
}

#endif
