/* Adding nodes from a blueprint, as many at a time as a chunk has room for. */
#include "scene/grow.h"

void keel_supply(keel_world *world, uint32_t node, keel_role role, const char *name,
                 double number) {
    if (keel_sheet_find_blank(&keel_node_at(world, node)->blueprint->sheet, role, name) ==
        KEEL_NO_SLOT)
        return;
    keel_row row = keel_row_at(world->tree, node);
    int slot =
        keel_layout_find(keel_chunk_layout(row.chunk), role, keel_interned(world->tree, name));
    if (slot == KEEL_NO_SLOT || row.chunk->detached[slot] & keel_bit(row.index)) return;
    keel_row_set(row, (size_t)slot, keel_number(number));
}

static void fill_number(keel_rows rows, int slot, double number) {
    if (slot == KEEL_NO_SLOT) return;
    keel_value value = keel_number(number);
    keel_rows_fill(rows, (size_t)slot, &value);
}

/* `copy` is the first row's. */
static void fill(const keel_world *world, const keel_sprout_desc *desc, keel_rows rows,
                 uint32_t copy) {
    const keel_blueprint *blueprint = desc->blueprint;
    keel_sheet_fill(&blueprint->sheet, rows);
    fill_number(rows, blueprint->born_slot, world->clock.time);
    if (!copy) return;
    fill_number(rows, blueprint->count_slot, desc->copies);
    KEEL_EACH_BIT (row, rows.set)
        fill_number((keel_rows){rows.chunk, keel_bit(row)}, blueprint->index_slot, copy++ - 1);
}

static bool has_picks(const keel_blueprint *blueprint) {
    return blueprint->config && blueprint->config->pick_count;
}

static void make_node(keel_world *world, const keel_sprout_desc *desc, uint32_t node) {
    keel_blueprint *blueprint = desc->blueprint;
    while (world->nodes.count <= node) KEEL_PUSH(world->nodes, (keel_node_data){0});
    *keel_node_at(world, node) = (keel_node_data){.blueprint = keel_retain(blueprint),
                                                  .maker = desc->maker,
                                                  .born = world->clock.time,
                                                  .born_tick = world->clock.tick};
    world->node_count++;
    keel_remotes_enter(world, node, &blueprint->sheet);
    keel_components_change(world, node, blueprint);
    if (!blueprint->child_count && !has_picks(blueprint)) return;
    KEEL_PUSH(world->growing,
              (keel_growth){.node = keel_handle_at(world->tree, node),
                            .stands_for = desc->stands_for_none ? 0 : KEEL_MAX(desc->stands_for, 1),
                            .may_pick = true});
}

/* Makes up to `most` nodes. Returns how many, with their slots in `nodes`. */
static unsigned sprout_some(keel_world *world, const keel_sprout_desc *desc,
                            const keel_place_desc *place, uint32_t most, uint32_t *nodes) {
    keel_tree *tree = world->tree;
    bool joins = keel_components_join_scope(world, desc->blueprint);
    /* Picks and scoped fields may bring names that it reads, which are not missed until then. */
    bool hushes = !tree->hushed && (joins || has_picks(desc->blueprint));
    tree->hushed |= hushes;
    /* One with scoped fields moves on to another table at once, and leaves its row to the next. */
    keel_rows rows = keel_tree_add_some(tree, place, joins ? 1 : most);
    fill(world, desc, rows, place->copy);
    unsigned count = 0;
    KEEL_EACH_BIT (row, rows.set) nodes[count++] = keel_chunk_scopes(rows.chunk)[row];
    for (unsigned i = 0; i < count; i++) {
        make_node(world, desc, nodes[i]);
        world->picks_hushed |= hushes && keel_row_at(tree, nodes[i]).chunk->table->hushed;
    }
    tree->hushed &= !hushes;
    return count;
}

uint32_t keel_sprout(keel_world *world, const keel_sprout_desc *desc) {
    keel_place_desc place = {desc->parent, desc->name, desc->copy,
                             .layout = desc->blueprint->sheet.layout};
    uint32_t nodes[KEEL_CHUNK_ROWS], first = 0;
    for (uint32_t left = KEEL_MAX(desc->count, 1); left;) {
        unsigned made = sprout_some(world, desc, &place, left, nodes);
        if (!first && made) first = nodes[0];
        left -= made;
        place.copy += made;
    }
    return first;
}
