/* The actors that a legend places, and how they follow an edit of the map. */
#include "kit/ground/build.h"

typedef struct {
    int east, south;
} shift;

/* Pairs the old placings with the cells of the new map. */
typedef struct {
    const keel_building *site;
    const keel_placing *old;
    size_t old_count;
    bool *kept;                   /* For each old one. */
    const keel_placing **claimed; /* For each cell. */
} pairing;

/* The character of a cell that places something, or 0. */
static uint32_t placer_at(const keel_building *site, int column, int row) {
    int entry = keel_cell_at(site->map, column, row).entry;
    return keel_tile_of(site->ground, entry)->place
               ? keel_character_code(site->ground->legend.keys[entry])
               : 0;
}

static bool is_vacant(const pairing *p, int column, int row, uint32_t character) {
    return character && placer_at(p->site, column, row) == character &&
           !p->claimed[row * p->site->map->columns + column];
}

static size_t pair_shifted(pairing *p, shift by, bool for_real) {
    size_t count = 0;
    for (size_t i = 0; i < p->old_count; i++) {
        int column = (int)((unsigned)p->old[i].column + (unsigned)by.east);
        int row = (int)((unsigned)p->old[i].row + (unsigned)by.south);
        if (p->kept[i] || !is_vacant(p, column, row, p->old[i].character)) continue;
        count++;
        if (!for_real) continue;
        p->kept[i] = true;
        p->claimed[row * p->site->map->columns + column] = &p->old[i];
    }
    return count;
}

/* Rows and columns that are put in or taken out shift all that lies beyond them. */
static void pair_by_place(pairing *p) {
    const keel_ground_state *state = &p->site->ground->state;
    int east = p->site->map->columns - KEEL_MAX(state->columns, 0);
    int south = p->site->map->rows - KEEL_MAX(state->rows, 0);
    const shift shifts[] = {{0, 0}, {east, 0}, {0, south}, {east, south}};
    for (size_t round = 0; round < KEEL_COUNT(shifts); round++) {
        size_t best = 0, most = 0;
        for (size_t i = 0; i < KEEL_COUNT(shifts); i++) {
            size_t count = pair_shifted(p, shifts[i], false);
            if (count > most) best = i;
            most = KEEL_MAX(most, count);
        }
        pair_shifted(p, shifts[best], true);
    }
}

/* A character that has gone from one place and come to another has been moved. */
static void pair_in_order(pairing *p) {
    const keel_tile_map *map = p->site->map;
    uint32_t character = 0;
    for (size_t i = 0, cell = 0; i < p->old_count; i++) {
        if (p->kept[i]) continue;
        if (p->old[i].character != character) cell = 0;
        character = p->old[i].character;
        for (; !p->kept[i] && cell < (size_t)map->columns * (size_t)map->rows; cell++) {
            p->kept[i] =
                is_vacant(p, (int)cell % map->columns, (int)cell / map->columns, character);
            if (p->kept[i]) p->claimed[cell] = &p->old[i];
        }
    }
}

static bool exists(const keel_building *site, keel_node node) {
    return keel_scope_exists(keel_world_tree(site->world), node);
}

/* With a spot of its own to stand on, an actor keeps its `position`, even if that is computed. */
static keel_placing place(const keel_building *site, int column, int row, const keel_placing *old) {
    keel_world *world = site->world;
    keel_placing made = old ? *old : (keel_placing){.character = placer_at(site, column, row)};
    made.column = column;
    made.row = row;
    char name[48];
    snprintf(name, sizeof name, "at_%d_%d", column, row);
    if (!old) made.spot = keel_spawn(world, &(keel_spawn_desc){.parent = site->node, .name = name});
    if (!exists(site, made.spot)) return made;
    keel_vec3 middle = keel_tile_middle(site->ground, column, row);
    keel_vec3 was = keel_node_position(world, made.spot);
    if (was.x != middle.x || was.z != middle.z) keel_node_teleport(world, made.spot, middle);
    const keel_actor *actor =
        keel_tile_of(site->ground, keel_cell_at(site->map, column, row).entry)->place;
    if (!old)
        made.actor = keel_spawn(world, &(keel_spawn_desc){.parent = made.spot, .config = actor});
    if (old && exists(site, made.actor)) keel_node_recast(world, made.actor, actor);
    return made;
}

void keel_place_actors(const keel_building *site) {
    keel_ground_state *state = &site->ground->state;
    const keel_tile_map *map = site->map;
    int cells = map->columns * map->rows;
    keel_placing *old = state->placings.items;
    pairing p = {site, old, state->placings.count,
                 keel_alloc(state->placings.count + 1, sizeof *p.kept),
                 keel_alloc((size_t)cells + 1, sizeof *p.claimed)};
    pair_by_place(&p);
    pair_in_order(&p);
    state->placings.items = NULL;
    state->placings.count = state->placings.capacity = 0;
    state->columns = map->columns;
    state->rows = map->rows;
    for (size_t i = 0; i < p.old_count; i++) {
        if (!p.kept[i] && exists(site, old[i].spot)) keel_destroy(site->world, old[i].spot);
    }
    for (int i = 0; i < cells; i++) {
        if (!placer_at(site, i % map->columns, i / map->columns)) continue;
        keel_placing made = place(site, i % map->columns, i / map->columns, p.claimed[i]);
        KEEL_PUSH(state->placings, made);
    }
    free(old);
    free(p.kept);
    free((void *)p.claimed);
}

/* The node's own height is kept, as its height over the floor. */
static void move_starter(const keel_building *site, keel_node starter, keel_vec3 middle) {
    keel_world *world = site->world;
    if (starter.slot == keel_world_scene(world).slot) return;
    keel_affine ground = keel_node_world_transform(world, site->node);
    keel_affine parent =
        keel_node_world_transform(world, keel_scope_parent(keel_world_tree(world), starter));
    keel_vec3 at = {0};
    if (!keel_affine_undo(&parent, keel_affine_apply(&ground, middle), &at)) return;
    at.y += keel_node_position(world, starter).y;
    keel_node_teleport(world, starter, at);
}

void keel_move_starters(const keel_building *site) {
    const keel_tile_map *map = site->map;
    bool *done = keel_alloc(site->ground->legend.count + 1, sizeof *done);
    for (int i = 0; i < map->columns * map->rows; i++) {
        int entry = map->cells[i].entry;
        keel_node starter = keel_tile_of(site->ground, entry)->start;
        if (!exists(site, starter) || done[entry]) continue;
        done[entry] = true;
        move_starter(site, starter,
                     keel_tile_middle(site->ground, i % map->columns, i / map->columns));
    }
    free(done);
}
