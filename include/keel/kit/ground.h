/* Tile maps, and finding a way over them. See docs/ground.md. Points are in the world.
 *
 * These calls are for the app's thread, and report to the world's messages. They keep nothing
 * that they are given. */
#ifndef KEEL_KIT_GROUND_H
#define KEEL_KIT_GROUND_H

#include <keel/scene.h>

/* The character of the tile at a point, such as "#"; NULL where there is no ground. It lasts until
 * the world next changes. */
KEEL_API const char *keel_tile_at(const keel_world *world, keel_vec3 point);

typedef struct keel_way_desc {
    keel_vec3 from, to;
    float radius;  /* How far to keep from walls. It is kept below half a tile. */
    float longest; /* A way of more metres than this is none; 0 for no limit. */
} keel_way_desc;

typedef struct keel_way {
    keel_vec3 next; /* The farthest point along it that can be reached in a straight line. */
    keel_vec3 end;  /* `to`, or the nearest place to it if it is in a wall or too near one. */
    bool straight;  /* Whether `next` is `end`. */
} keel_way;

/* Finds a shortest way round walls, holes and static bodies, on the ground that `from` is over;
 * with no ground there, the way is straight. False if there is none. Searches for one goal are
 * shared, so ask again as you go. */
KEEL_API bool keel_find_way(keel_world *world, const keel_way_desc *desc, keel_way *way);

/* Whether no wall stands between the points, on the ground that `from` is over. */
KEEL_API bool keel_is_in_sight(const keel_world *world, keel_vec3 from, keel_vec3 to);

#endif
