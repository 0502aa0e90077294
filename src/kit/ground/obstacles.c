/* Which cells can be walked on: the map's own, less those that static bodies stand in. */
#include <keel/kit/physics.h>

#include "kit/ground/terrain.h"

#include <math.h>
#include <string.h>

#define SECONDS_BETWEEN_SURVEYS 0.25

/* What is lower than this can be stepped over, and what is higher passed under. In metres. */
#define KNEE 0.35F
#define HEAD 1.5F

void keel_terrain_mark(keel_terrain *terrain) {
    const keel_tile_map *map = &terrain->map;
    const keel_ground *ground = terrain->ground;
    size_t count = (size_t)map->columns * (size_t)map->rows;
    keel_grid_forget(&terrain->grid);
    uint8_t *flags = keel_resize(terrain->grid.flags, count + 1, sizeof *flags);
    terrain->grid = (keel_grid){map->columns, map->rows, flags, NULL};
    for (size_t i = 0; i < count; i++) {
        const keel_tile *tile = keel_tile_of(ground, map->cells[i].tile);
        flags[i] = keel_tile_bars(tile) || !tile->floor ? KEEL_CELL_BARRED : 0;
        if (tile->wall) flags[i] |= KEEL_CELL_OPAQUE;
    }
    for (size_t i = 0; i < ground->state.obstacles.count; i++) {
        uint32_t cell = ground->state.obstacles.items[i];
        if (cell < count) flags[cell] |= KEEL_CELL_OCCUPIED;
    }
}

typedef struct {
    keel_world *world;
    const keel_terrain *terrain;
    keel_affine to_world;
    keel_overlap_desc probe; /* The room that a walker takes in a cell, but for its position. */
    KEEL_ARRAY(uint32_t) found;
} survey;

static keel_overlap_desc probe_for(const keel_ground *ground, const keel_affine *to_world) {
    const float(*m)[4] = to_world->rows;
    float side = 0.98F * ground->tile_size * hypotf(m[0][0], m[2][0]);
    float yaw = atan2f(-m[2][0], m[0][0]) * 57.29578F;
    return (keel_overlap_desc){KEEL_SOLID_BOX, .size = {side, HEAD - KNEE, side},
                               .rotation = {0, yaw, 0}};
}

static bool stands_in(survey *s, keel_node body, int column, int row) {
    float side = s->terrain->ground->tile_size;
    s->probe.position =
        keel_affine_apply(&s->to_world, (keel_vec3){(float)column * side, 0, (float)row * side});
    s->probe.position.y += (KNEE + HEAD) / 2;
    keel_node met[64];
    size_t count = keel_find_overlaps(s->world, &s->probe, met, KEEL_COUNT(met));
    for (size_t i = 0; i < KEEL_MIN(count, KEEL_COUNT(met)); i++) {
        if (met[i].slot == body.slot) return true;
    }
    return false;
}

/* A box in the node's own space that holds its shape. */
static keel_bounds bounds_of(const keel_world *world, keel_node node, const keel_solid *solid) {
    const keel_model *model = keel_node_model(world, node, NULL);
    keel_bounds fit = model ? model->bounds : (keel_bounds){{-1, -1, -1}, {1, 1, 1}};
    float half = fmaxf(solid->size.x, fmaxf(solid->size.y, solid->size.z)) / 2;
    keel_vec3 at = solid->offset;
    return (keel_bounds){{at.x + fminf(fit.min.x, -half), at.y + fminf(fit.min.y, -half),
                          at.z + fminf(fit.min.z, -half)},
                         {at.x + fmaxf(fit.max.x, half), at.y + fmaxf(fit.max.y, half),
                          at.z + fmaxf(fit.max.z, half)}};
}

static int clamped_cell(float tiles, int count) {
    return (int)fminf(fmaxf(tiles + 0.5F, 0), (float)(count - 1));
}

static void survey_body(survey *s, keel_node node, const keel_solid *solid) {
    const keel_grid *grid = &s->terrain->grid;
    keel_bounds box = bounds_of(s->world, node, solid);
    keel_affine to_world = keel_node_world_transform(s->world, node);
    keel_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (unsigned i = 0; i < 8; i++) {
        keel_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                            i & 4 ? box.max.z : box.min.z};
        if (!keel_affine_undo(&s->to_world, keel_affine_apply(&to_world, corner), &corner)) return;
        low = (keel_vec2){fminf(low.x, corner.x), fminf(low.y, corner.z)};
        high = (keel_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.z)};
    }
    float side = s->terrain->ground->tile_size;
    int last_row = clamped_cell(high.y / side, grid->rows);
    int last_column = clamped_cell(high.x / side, grid->columns);
    for (int row = clamped_cell(low.y / side, grid->rows); row <= last_row; row++) {
        for (int column = clamped_cell(low.x / side, grid->columns); column <= last_column;
             column++) {
            if (!(keel_grid_flags(grid, column, row) & KEEL_CELL_BARRED) &&
                stands_in(s, node, column, row))
                KEEL_PUSH(s->found, (uint32_t)(row * grid->columns + column));
        }
    }
}

void keel_terrain_survey(keel_world *world, keel_terrain *terrain) {
    keel_ground_state *state = &terrain->ground->state;
    survey s = {world, terrain, .to_world = keel_node_world_transform(world, terrain->node)};
    s.probe = probe_for(terrain->ground, &s.to_world);
    const keel_type *type = KEEL_TYPE_OF(keel_body);
    for (keel_node at = {0}; (at = keel_find_with(world, type, at)).slot;) {
        const keel_body *body = keel_node_component(world, at, type);
        if (body->type == KEEL_BODY_STATIC && body->solid.enabled)
            survey_body(&s, at, &body->solid);
    }
    bool same = s.found.count == state->obstacles.count &&
                (!s.found.count || memcmp(s.found.items, state->obstacles.items,
                                          s.found.count * sizeof *s.found.items) == 0);
    free(state->obstacles.items);
    state->obstacles.items = s.found.items;
    state->obstacles.count = s.found.count;
    if (!same) keel_terrain_mark(terrain);
}

void keel_terrain_survey_if_due(keel_world *world, keel_terrain *terrain) {
    keel_ground_state *state = &terrain->ground->state;
    if (keel_world_time(world) < state->next_survey) return;
    state->next_survey = keel_world_time(world) + SECONDS_BETWEEN_SURVEYS;
    keel_terrain_survey(world, terrain);
}
