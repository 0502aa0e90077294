#include "kit/ground/plugin.h"

#include <keel/app.h>
#include <keel/kit/physics.h>

#include "base/map.h"
#include "kit/ground/build.h"
#include "kit/ground/terrain.h"

KEEL_TYPE(keel_grounds, );

static keel_grounds *grounds_of(const keel_world *world) {
    return keel_world_plugin(world, KEEL_TYPE_OF(keel_grounds));
}

/* Nodes keep the configs that they were made from, so an equal address is an equal model. */
static uint64_t hash_models(const keel_ground *ground) {
    uint64_t hash = 0;
    for (size_t i = 0; i < ground->legend.count; i++) {
        const keel_tile *tile = &ground->legend.items[i];
        const void *models[] = {tile->floor, tile->wall, tile->edge};
        hash = keel_hash_bytes(hash, (const void *)models, sizeof models);
        for (size_t k = 0; k < tile->cases.count; k++)
            hash = keel_hash_mix(hash, (uintptr_t)tile->cases.items[k].model);
    }
    return hash;
}

static void read_map(keel_world *world, keel_terrain *terrain) {
    keel_map_critic critic = {keel_world_diag(world), .world = world, .node = terrain->node};
    free(terrain->map.cells);
    terrain->map = keel_tile_map_read(terrain->ground, &critic);
    keel_terrain_mark(terrain);
}

static keel_building site_of(keel_world *world, keel_terrain *terrain) {
    return (keel_building){world, terrain->node, terrain->ground, &terrain->map};
}

static void build(keel_world *world, keel_terrain *terrain) {
    keel_ground_state *state = &terrain->ground->state;
    state->built = keel_ground_hash(terrain->ground);
    state->obstacles.count = 0;
    state->next_survey = 0;
    terrain->models = hash_models(terrain->ground);
    read_map(world, terrain);
    keel_building site = site_of(world, terrain);
    keel_lay_tiles(&site);
    keel_make_solid(&site);
}

static void open_terrain(keel_world *world, keel_node node, keel_ground *ground) {
    ground->terrain = keel_alloc(1, sizeof *ground->terrain);
    *ground->terrain = (keel_terrain){node, ground, .models = hash_models(ground)};
    KEEL_PUSH(grounds_of(world)->terrains, ground->terrain);
}

static void added(keel_world *world, keel_node node, void *component) {
    keel_ground *ground = component;
    open_terrain(world, node, ground);
    build(world, ground->terrain);
    keel_building site = site_of(world, ground->terrain);
    keel_move_starters(&site);
    keel_place_actors(&site);
    keel_world_settle(world);
}

static void restored(keel_world *world, keel_node node, void *component) {
    keel_ground *ground = component;
    ground->state.placings.capacity = ground->state.placings.count;
    open_terrain(world, node, ground);
    read_map(world, ground->terrain);
}

static void released(keel_world *world, keel_node node, void *component) {
    (void)node;
    keel_ground *ground = component;
    keel_terrain *terrain = ground->terrain;
    KEEL_ARRAY_FREE(ground->state.placings);
    free(ground->state.obstacles.items);
    ground->state = (keel_ground_state){0};
    ground->terrain = NULL;
    if (!terrain) return;
    keel_grounds *grounds = grounds_of(world);
    for (size_t i = grounds->terrains.count; i-- > 0;) {
        if (grounds->terrains.items[i] == terrain) KEEL_SWAP_REMOVE(grounds->terrains, i);
    }
    keel_grid_forget(&terrain->grid);
    free(terrain->grid.flags);
    free(terrain->map.cells);
    free(terrain);
}

static void destroy_if_there(keel_world *world, keel_node node) {
    if (keel_scope_exists(keel_world_tree(world), node)) keel_destroy(world, node);
}

/* Its node may stay, if the files have only lost the key. */
static void removed(keel_world *world, keel_node node, void *component) {
    const keel_ground_state *state = &((keel_ground *)component)->state;
    destroy_if_there(world, state->tiles);
    for (size_t i = 0; i < state->placings.count; i++)
        destroy_if_there(world, state->placings.items[i].spot);
    keel_set_static_boxes(world, node, NULL, 0);
    released(world, node, component);
}

static void catch_up(keel_world *world, const keel_grounds *grounds, bool reloaded) {
    for (size_t i = 0; i < grounds->terrains.count; i++) {
        keel_terrain *terrain = grounds->terrains.items[i];
        bool changed = terrain->ground->state.built != keel_ground_hash(terrain->ground) ||
                       (reloaded && terrain->models != hash_models(terrain->ground));
        if (changed) build(world, terrain);
        keel_building site = site_of(world, terrain);
        if (changed || reloaded) keel_place_actors(&site);
    }
}

/* Expressions and C may have written its fields, or a saved game may be older than the files. */
static void tick(keel_world *world, void *state) {
    const keel_grounds *grounds = state;
    catch_up(world, grounds, false);
    for (size_t i = 0; i < grounds->terrains.count; i++)
        keel_terrain_survey_if_due(world, grounds->terrains.items[i]);
}

static void reloaded(keel_world *world, void *state) { catch_up(world, state, true); }

static void close_world(keel_world *world, void *state) {
    (void)world;
    KEEL_ARRAY_FREE(((keel_grounds *)state)->terrains);
}

static void check(const keel_config *config, keel_diag *diag) {
    const keel_ground *ground = keel_config_data(config, KEEL_TYPE_OF(keel_ground));
    if (!ground) return;
    keel_map_critic critic = {diag, .config = config};
    keel_check_legend(ground, &critic);
    free(keel_tile_map_read(ground, &critic).cells);
}

void keel_ground_plugin(keel_context *context) {
    keel_bind_kind(context, &(keel_kind_desc){.name = "ground",
                                              .type = KEEL_TYPE_OF(keel_ground),
                                              .doc = "A tile map, typed as rows of characters."});
    keel_bind_component(context,
                        &(keel_component_desc){.type = KEEL_TYPE_OF(keel_ground),
                                               .key = "ground",
                                               .doc = "A tile map, with its first tile here.",
                                               .added = added,
                                               .removed = removed,
                                               .released = released,
                                               .restored = restored});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_grounds),
                                                  .tick = tick,
                                                  .close = close_world,
                                                  .check = check,
                                                  .reloaded = reloaded});
}
