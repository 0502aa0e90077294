/* A ground's rows and legend, read into a grid. */
#ifndef KEEL_KIT_GROUND_MAP_H
#define KEEL_KIT_GROUND_MAP_H

#include "kit/ground/types.h"

enum { KEEL_MOST_TILES = 512 * 512, KEEL_NO_TILE = -1 };

typedef struct keel_map_cell {
    int entry; /* In the legend, or KEEL_NO_TILE for a hole. */
    int tile;  /* The entry that it looks and collides like, likewise. */
} keel_map_cell;

typedef struct keel_tile_map {
    int columns, rows;
    keel_map_cell *cells; /* Row by row. */
} keel_tile_map;

/* Where a map's mistakes go, and how their places are found: in a config, or else in a node. */
typedef struct keel_map_critic {
    keel_diag *diag;
    const keel_config *config;
    const keel_world *world;
    keel_node node;
} keel_map_critic;

/* Reports each mistake to `critic`, and leaves a hole there. The caller frees `cells`. */
keel_tile_map keel_tile_map_read(const keel_ground *ground, const keel_map_critic *critic);

void keel_check_legend(const keel_ground *ground, const keel_map_critic *critic);

/* Of all that a map's grid, nodes and boxes follow from, but for its models and actors. */
uint64_t keel_ground_hash(const keel_ground *ground);

/* The bytes of the first character of UTF-8 text, as one number. */
uint32_t keel_character_code(const char *text);

/* A hole, beyond the map. */
static inline keel_map_cell keel_cell_at(const keel_tile_map *map, int column, int row) {
    bool inside = column >= 0 && row >= 0 && column < map->columns && row < map->rows;
    return inside ? map->cells[row * map->columns + column]
                  : (keel_map_cell){KEEL_NO_TILE, KEEL_NO_TILE};
}

/* One with no fields set, for a hole. */
static inline const keel_tile *keel_tile_of(const keel_ground *ground, int entry) {
    static const keel_tile hole = {0};
    return (size_t)entry < ground->legend.count ? &ground->legend.items[entry] : &hole;
}

static inline bool keel_tile_bars(const keel_tile *tile) { return tile->wall || tile->solid; }

static inline int keel_step_east(unsigned way) { return way % 4 == 0 ? 0 : way < KEEL_S ? 1 : -1; }

static inline int keel_step_south(unsigned way) {
    return keel_step_east((way + 6) % KEEL_COMPASS_POINTS);
}

#endif
