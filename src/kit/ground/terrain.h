/* What is worked out from a ground, and not saved. */
#ifndef KEEL_KIT_GROUND_TERRAIN_H
#define KEEL_KIT_GROUND_TERRAIN_H

#include "kit/ground/map.h"
#include "kit/ground/search.h"

typedef struct keel_terrain {
    keel_node node;
    keel_ground *ground;
    keel_tile_map map;
    keel_grid grid;
    uint64_t models; /* A hash of the addresses of those that its tiles were laid with. */
} keel_terrain;

/* What a world has for all its grounds. */
typedef struct keel_grounds {
    KEEL_ARRAY(keel_terrain *) terrains;
} keel_grounds;

KEEL_DECLARE_TYPE(keel_grounds);

/* Sets the grid's flags from the map and the ground's obstacles. */
void keel_terrain_mark(keel_terrain *terrain);

/* Looks for static bodies. Ticks keep the schedule, so that asking the way changes no one's. */
void keel_terrain_survey(keel_world *world, keel_terrain *terrain);
void keel_terrain_survey_if_due(keel_world *world, keel_terrain *terrain);

#endif
