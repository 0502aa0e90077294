/* Seeing that a growth will be too large, before memory has gone on it. */
#ifndef KEEL_SCENE_FORECAST_H
#define KEEL_SCENE_FORECAST_H

#include "scene/world.h"

/* Its answers hold for as long as the configs last. */
typedef struct keel_forecast {
    keel_world *world;
    size_t budget; /* For computed counts. Once it is spent, they are taken as 0. */
    uint64_t surroundings;
    keel_map known;
    keel_arena arena;
} keel_forecast;

keel_forecast keel_forecast_begin(keel_world *world);

/* Drops its answers. It can be used again, with what is left of its budget. */
void keel_forecast_clear(keel_forecast *forecast);

/* The fewest nodes that the copies of a live node's child make below themselves, or
 * KEEL_MOST_NODES if that is fewer. */
size_t keel_forecast_below(keel_forecast *forecast, uint32_t parent, const keel_setting *child,
                           uint32_t copies);

/* Reports an actor that fits in no world, wherever it is placed, unless that has been said. */
void keel_forecast_check(keel_forecast *forecast, const keel_config *actor);

/* Reports that what is at `where` makes too many nodes, and returns false. */
bool keel_refuse_growth(keel_world *world, keel_location where);

/* Whether a node has yet to pick what it is, from the same words as a node above it. */
bool keel_forecast_recurs(const keel_world *world, uint32_t node);

#endif
