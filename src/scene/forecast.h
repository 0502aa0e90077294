/* Seeing that a growth will be too large, before memory has gone on it. */
#ifndef KEEL_SCENE_FORECAST_H
#define KEEL_SCENE_FORECAST_H

#include "scene/world.h"

/* The fewest nodes that an actor makes below itself, or KEEL_MOST_NODES if that is fewer. `known`
 * keeps the answers, in `arena`, for as long as the configs last. */
size_t keel_forecast_descendants(const keel_config *actor, keel_map *known, keel_arena *arena);

/* Whether a node has yet to pick what it is, from the same words as a node above it. */
bool keel_forecast_recurs(const keel_world *world, uint32_t node);

#endif
