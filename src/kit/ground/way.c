/* From points in the world to a grid's cells, and from a line of cells to a smooth way. */
#include <keel/kit/ground.h>

#include "kit/ground/terrain.h"

#include <math.h>

enum {
    SHUT = KEEL_CELL_BARRED | KEEL_CELL_OCCUPIED,
    LOOK_AHEAD = 24,   /* Cells of a way that are tried for a short cut. */
    NEAREST_WITHIN = 2 /* Cells from a point in a wall to the place that stands in for it. */
};

/* Clearances differ by this much, so that rounding never decides whether a point has one. */
#define SLACK 0.004F

/* A ground, and a point in its tiles. */
typedef struct {
    keel_terrain *terrain;
    keel_affine to_world;
    keel_vec2 at;
    float height;
} footing;

static int whole(float tiles) { return (int)floorf(tiles + 0.5F); }

/* Far beyond any map is as good as farther, and keeps the numbers small. */
static float within_reason(float tiles) {
    return fminf(fmaxf(tiles, -KEEL_MOST_TILES), 2 * KEEL_MOST_TILES);
}

static bool to_tiles(const footing *f, keel_vec3 point, keel_vec2 *at, float *height) {
    if (!keel_affine_undo(&f->to_world, point, &point)) return false;
    float side = f->terrain->ground->tile_size;
    *at = (keel_vec2){within_reason(point.x / side), within_reason(point.z / side)};
    if (height) *height = point.y;
    return true;
}

static keel_vec3 to_point(const footing *f, keel_vec2 at) {
    float side = f->terrain->ground->tile_size;
    return keel_affine_apply(&f->to_world, (keel_vec3){at.x * side, f->height, at.y * side});
}

/* Of storeys, the one that it is least far above. */
static bool is_better(const footing *f, const footing *best) {
    const float sunk = -0.5F;
    if (!best->terrain) return true;
    if ((f->height > sunk) != (best->height > sunk)) return f->height > sunk;
    if (fabsf(f->height) != fabsf(best->height)) return fabsf(f->height) < fabsf(best->height);
    return f->terrain->node.slot < best->terrain->node.slot;
}

static footing footing_at(const keel_world *world, keel_vec3 point) {
    const keel_grounds *grounds = keel_world_plugin(world, KEEL_TYPE_OF(keel_grounds));
    footing best = {0};
    for (size_t i = 0; grounds && i < grounds->terrains.count; i++) {
        keel_terrain *terrain = grounds->terrains.items[i];
        footing f = {terrain, .to_world = keel_node_world_transform(world, terrain->node)};
        if (!to_tiles(&f, point, &f.at, &f.height)) continue;
        int column = whole(f.at.x), row = whole(f.at.y);
        bool over =
            column >= 0 && row >= 0 && column < terrain->map.columns && row < terrain->map.rows;
        if (over && is_better(&f, &best)) best = f;
    }
    return best;
}

const char *keel_tile_at(const keel_world *world, keel_vec3 point) {
    footing f = footing_at(world, point);
    if (!f.terrain) return NULL;
    size_t entry = (size_t)keel_cell_at(&f.terrain->map, whole(f.at.x), whole(f.at.y)).entry;
    return entry < f.terrain->ground->legend.count ? f.terrain->ground->legend.keys[entry] : NULL;
}

bool keel_is_in_sight(const keel_world *world, keel_vec3 from, keel_vec3 to) {
    footing f = footing_at(world, from);
    keel_vec2 seen = {0};
    return !f.terrain || !to_tiles(&f, to, &seen, NULL) ||
           keel_grid_is_clear(&f.terrain->grid, f.at, seen, SLACK, KEEL_CELL_OPAQUE);
}

static keel_vec2 middle_of(const keel_grid *grid, int cell) {
    div_t place = div(cell, grid->columns);
    return (keel_vec2){(float)place.rem, (float)place.quot};
}

/* The point's own cell if that is open, and else the nearest that is connected to `with`, if any.
 */
static int open_cell(keel_grid *grid, keel_vec2 at, int with) {
    int column = whole(at.x), row = whole(at.y), best = KEEL_NO_CELL;
    if (!keel_grid_flags(grid, column, row)) return row * grid->columns + column;
    float least = INFINITY;
    for (int y = row - NEAREST_WITHIN; y <= row + NEAREST_WITHIN; y++) {
        for (int x = column - NEAREST_WITHIN; x <= column + NEAREST_WITHIN; x++) {
            float east = (float)x - at.x, south = (float)y - at.y;
            float far = east * east + south * south;
            if (keel_grid_flags(grid, x, y) || far >= least) continue;
            if (with != KEEL_NO_CELL && !keel_grid_connects(grid, y * grid->columns + x, with))
                continue;
            least = far;
            best = y * grid->columns + x;
        }
    }
    return best;
}

/* The nearest point in a cell that is clear of the shut cells round it. */
static keel_vec2 clear_of_walls(const keel_grid *grid, int cell, keel_vec2 at, float radius) {
    int column = cell % grid->columns, row = cell / grid->columns;
    float room = 0.5F - radius - SLACK, east = at.x - (float)column, south = at.y - (float)row;
    int x = column + (east < 0 ? -1 : 1), y = row + (south < 0 ? -1 : 1);
    bool elsewhere = whole(at.x) != column || whole(at.y) != row;
    bool held_x = elsewhere || keel_grid_flags(grid, x, row);
    bool held_y = elsewhere || keel_grid_flags(grid, column, y);
    if (!held_x && !held_y && keel_grid_flags(grid, x, y) &&
        fminf(fabsf(east), fabsf(south)) > room)
        *(fabsf(east) < fabsf(south) ? &held_x : &held_y) = true;
    if (held_x && fabsf(east) > room) at.x = (float)column + copysignf(room, east);
    if (held_y && fabsf(south) > room) at.y = (float)row + copysignf(room, south);
    return at;
}

/* The last of the cells that it can go straight to; or the middle of its own, which has room. */
static keel_vec2 short_cut(const keel_grid *grid, keel_vec2 from, int own, const int *cells,
                           size_t count, float radius) {
    int best = own;
    for (size_t i = 0; i < count; i++) {
        if (!keel_grid_is_clear(grid, from, middle_of(grid, cells[i]), radius, SHUT)) break;
        best = cells[i];
    }
    return middle_of(grid, best);
}

bool keel_find_way(keel_world *world, const keel_way_desc *desc, keel_way *way) {
    if (!desc) {
        keel_report(keel_world_diag(world), KEEL_ERROR, (keel_location){0}, "%s was given no desc",
                    __func__);
        return false;
    }
    keel_way unwanted;
    if (!way) way = &unwanted;
    *way = (keel_way){desc->to, desc->to, true};
    footing f = footing_at(world, desc->from);
    keel_vec2 to = {0};
    if (!f.terrain || !to_tiles(&f, desc->to, &to, NULL)) return true;
    if (f.terrain->ground->state.next_survey == 0) keel_terrain_survey(world, f.terrain);
    keel_grid *grid = &f.terrain->grid;
    float metres =
        f.terrain->ground->tile_size * hypotf(f.to_world.rows[0][0], f.to_world.rows[2][0]);
    float radius = fminf(fmaxf(desc->radius / metres, SLACK), 0.5F - 3 * SLACK);
    int start = open_cell(grid, f.at, KEEL_NO_CELL);
    int goal = start == KEEL_NO_CELL ? KEEL_NO_CELL : open_cell(grid, to, start);
    if (goal == KEEL_NO_CELL || !keel_grid_connects(grid, start, goal)) return false;

    keel_vec2 from = clear_of_walls(grid, start, f.at, radius);
    keel_vec2 end = clear_of_walls(grid, goal, to, radius);
    float longest = desc->longest > 0 ? desc->longest / metres : INFINITY;
    way->next = way->end = to_point(&f, end);
    if (start == goal || keel_grid_is_clear(grid, from, end, radius, SHUT))
        return hypotf(end.x - from.x, end.y - from.y) <= longest;
    int cells[LOOK_AHEAD];
    size_t count = keel_grid_search(grid, start, goal, longest, cells, LOOK_AHEAD);
    bool in_a_wall = keel_grid_flags(grid, whole(f.at.x), whole(f.at.y));
    way->next = to_point(&f, short_cut(grid, from, start, cells, in_a_wall ? 0 : count, radius));
    way->straight = false;
    return count > 0;
}
