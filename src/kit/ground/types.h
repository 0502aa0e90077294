/* A ground's config, and the state of one that is in a world. */
#ifndef KEEL_KIT_GROUND_TYPES_H
#define KEEL_KIT_GROUND_TYPES_H

#include <keel/scene.h>

#include "base/array.h"

/* Clockwise from the top of the map, so that adding 2 is a quarter turn. */
typedef enum keel_compass {
    KEEL_N,
    KEEL_NE,
    KEEL_E,
    KEEL_SE,
    KEEL_S,
    KEEL_SW,
    KEEL_W,
    KEEL_NW,
    KEEL_COMPASS_POINTS
} keel_compass;

typedef KEEL_LIST_OF(keel_compass) keel_compass_list;

typedef struct keel_tile_case {
    keel_compass_list same, other;
    float chance;
    const keel_model_config *model;
} keel_tile_case;

typedef struct keel_tile {
    const keel_model_config *floor, *wall, *edge;
    float height;
    bool solid;
    int priority;
    KEEL_LIST_OF(keel_tile_case) cases;
    const char *like;
    const keel_actor *place;
    keel_node start;
} keel_tile;

/* An actor that the map has placed. The record outlives it, so that it does not come back. */
typedef struct keel_placing {
    uint32_t character;
    int column, row;
    keel_node spot, actor; /* The spot stands on the tile, and the actor was made below it. */
} keel_placing;

typedef struct keel_ground_state {
    uint64_t built; /* The hash of what its nodes and boxes were made from. */
    int columns, rows;
    keel_node tiles;
    KEEL_ARRAY(keel_placing) placings;
    KEEL_LIST_OF(uint32_t) obstacles; /* The cells that static bodies stand in. */
    double next_survey;
} keel_ground_state;

typedef struct keel_ground {
    KEEL_LIST_OF(const char *) rows;
    KEEL_MAP_OF(keel_tile) legend;
    float tile_size, thickness;
    bool collides;
    uint32_t seed;
    keel_ground_state state;
    struct keel_terrain *terrain;
} keel_ground;

KEEL_DECLARE_TYPE(keel_ground);

#endif
