/* The rules that choose a tile's models. Each model is a node, so equal ones are drawn together. */
#include "kit/ground/build.h"

#include "base/map.h"
#include "base/text.h"

typedef struct {
    const keel_model_config *model;
    keel_vec3 position; /* Of a file's origin. */
    unsigned turns;     /* Quarters, clockwise from above. */
    float bottom;       /* A shape is stretched to `size`, from this height up. */
    keel_vec3 size;
} piece;

static void lay(const keel_building *site, const char *role, int column, int row, piece p) {
    if (!p.model) return;
    char name[48];
    snprintf(name, sizeof name, "%s_%d_%d", role, column, row);
    keel_node node = keel_spawn(
        site->world,
        &(keel_spawn_desc){.parent = site->ground->state.tiles, .name = name, .config = p.model});
    if (!node.slot) return;
    keel_shape shape = KEEL_SHAPE_BOX;
    const keel_model *model = keel_node_model(site->world, node, &shape);
    if (model && keel_same(model->format, "shape")) {
        bool flat = shape == KEEL_SHAPE_PLANE;
        p.position.y = p.bottom + p.size.y * (flat ? 1 : 0.5F);
        if (flat) p.size.y = 1;
        keel_node_set_scale(site->world, node, p.size);
    }
    keel_node_set_rotation(site->world, node, (keel_vec3){0, -90 * (float)p.turns, 0});
    keel_node_teleport(site->world, node, p.position);
}

static int neighbour(const keel_building *site, int column, int row, unsigned way) {
    way %= KEEL_COMPASS_POINTS;
    return keel_cell_at(site->map, column + keel_step_east(way), row + keel_step_south(way)).tile;
}

static bool fits(const keel_building *site, int column, int row, const keel_tile_case *rule,
                 unsigned turns) {
    int own = keel_cell_at(site->map, column, row).tile;
    for (size_t i = 0; i < rule->same.count; i++) {
        if (neighbour(site, column, row, rule->same.items[i] + 2 * turns) != own) return false;
    }
    for (size_t i = 0; i < rule->other.count; i++) {
        if (neighbour(site, column, row, rule->other.items[i] + 2 * turns) == own) return false;
    }
    return true;
}

static double chance_at(const keel_building *site, int column, int row, size_t rule) {
    uint64_t hash = keel_hash_mix(keel_hash_mix(site->ground->seed, rule), (uint64_t)column);
    return (double)(keel_hash_mix(hash, (uint64_t)row) >> 11) * 0x1p-53;
}

static void apply_cases(const keel_building *site, int column, int row, const keel_tile *tile,
                        piece *p) {
    for (size_t i = 0; i < tile->cases.count; i++) {
        const keel_tile_case *rule = &tile->cases.items[i];
        if (chance_at(site, column, row, i) >= rule->chance) continue;
        for (unsigned turns = 0; turns < 4; turns++) {
            if (!fits(site, column, row, rule, turns)) continue;
            p->model = rule->model;
            p->turns = turns;
            return;
        }
    }
}

static void lay_edges(const keel_building *site, int column, int row, const keel_tile *tile) {
    static const char *const roles[] = {"north", "east", "south", "west"};
    float side = site->ground->tile_size, kerb = side / 10;
    for (unsigned turns = 0; turns < 4; turns++) {
        const keel_tile *other =
            keel_tile_of(site->ground, neighbour(site, column, row, 2 * turns));
        if (other == tile || other->priority > tile->priority || (other->wall && !tile->wall))
            continue;
        keel_vec3 at = keel_tile_middle(site->ground, column, row);
        at.x += (float)keel_step_east(2 * turns) * side / 2;
        at.z += (float)keel_step_south(2 * turns) * side / 2;
        lay(site, roles[turns], column, row,
            (piece){tile->edge, at, turns, 0, {side + kerb, kerb, kerb}});
    }
}

static void lay_tile(const keel_building *site, int column, int row) {
    const keel_ground *ground = site->ground;
    const keel_tile *tile = keel_tile_of(ground, keel_cell_at(site->map, column, row).tile);
    keel_vec3 at = keel_tile_middle(ground, column, row);
    float side = ground->tile_size;
    piece floor = {tile->floor, at, 0, -ground->thickness, {side, ground->thickness, side}};
    piece wall = {tile->wall, at, 0, 0, {side, tile->height, side}};
    if (!tile->floor) {
        wall.bottom -= ground->thickness;
        wall.size.y += ground->thickness;
    }
    apply_cases(site, column, row, tile, tile->wall ? &wall : &floor);
    lay(site, "floor", column, row, floor);
    lay(site, "wall", column, row, wall);
    if (tile->edge) lay_edges(site, column, row, tile);
}

void keel_lay_tiles(const keel_building *site) {
    keel_node *tiles = &site->ground->state.tiles;
    if (keel_scope_exists(keel_world_tree(site->world), *tiles)) keel_destroy(site->world, *tiles);
    *tiles = keel_spawn(site->world, &(keel_spawn_desc){.parent = site->node, .name = "tiles"});
    for (int row = 0; tiles->slot && row < site->map->rows; row++) {
        for (int column = 0; column < site->map->columns; column++) lay_tile(site, column, row);
    }
}
