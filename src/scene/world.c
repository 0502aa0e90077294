/* The world's life and its tick. */
#include "scene/world.h"

#include "base/diag.h"
#include "expr/formula.h"
#include "scene/state.h"
#include "scope/watcher.h"

static void on_opened(keel_chunk *chunk) {
    keel_nodes_of(chunk)->pose = keel_chunk_column(chunk, KEEL_POSITION);
    keel_nodes_of(chunk)->transforms = keel_chunk_extra(chunk);
    keel_nodes_of(chunk)->on_bones = keel_outfit_of(chunk)->on_bone;
    if (keel_outfit_of(chunk)->look) keel_look_add_chunk(keel_outfit_of(chunk)->look, chunk);
}

static void on_closed(keel_chunk *chunk) {
    if (keel_outfit_of(chunk)->look) keel_look_remove_chunk(keel_outfit_of(chunk)->look, chunk);
}

static void on_entered(keel_chunk *chunk, unsigned row, const keel_chunk *from, unsigned from_row) {
    keel_transforms_enter((keel_row){chunk, row}, (keel_row){(keel_chunk *)from, from_row});
    keel_look *look = keel_outfit_of(chunk)->look;
    if (from && look) keel_look_chunk_changed(look, chunk);
}

static void on_left(keel_chunk *chunk, unsigned row, bool moved) {
    const keel_outfit *outfit = keel_outfit_of(chunk);
    if (outfit->look) keel_look_chunk_changed(outfit->look, chunk);
    if (moved) return;
    keel_world *world = outfit->world;
    uint32_t node = keel_chunk_scopes(chunk)[row];
    keel_components_change(world, node, NULL);
    keel_node_data *data = keel_node_at(world, node);
    if (world->copies.count) free(keel_copies_take(world, node));
    keel_release(data->blueprint);
    keel_release(data->recipe);
    *data = (keel_node_data){0};
    world->node_count--;
}

static bool has_changed_field(const keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    KEEL_EACH_BIT (bit, chunk->changed_bits) {
        for (size_t i = bit; i < layout->slot_count; i += 64) {
            if (i >= KEEL_NODE_SLOTS && chunk->changed[i] &&
                layout->slots[i].role == KEEL_ROLE_FIELD)
                return true;
        }
    }
    return false;
}

static uint64_t rows_that_flickered(const keel_chunk *chunk) {
    return ((keel_nodes_of(chunk)->was_shown ^ keel_nodes_of(chunk)->shown) | chunk->fresh) &
           chunk->live;
}

/* Which bone a node hangs from may be an expression, so those wait for their components. */
static bool on_computed(keel_chunk *chunk, keel_errand *errand) {
    const keel_outfit *outfit = keel_outfit_of(chunk);
    const keel_node_chunk *nodes = keel_nodes_of(chunk);
    if (nodes->on_bones) return false;
    keel_transforms_compute(outfit->world, chunk, errand);
    if (rows_that_flickered(chunk) ||
        ((outfit->bindings.count || nodes->has_tints) && has_changed_field(chunk)))
        return false;
    if (!nodes->composed) return true;
    return !chunk->readers[chunk->slot_count] &&
           (!outfit->look || keel_look_chunk_moves_on(outfit->look, chunk));
}

static void on_settled(keel_chunk *chunk) {
    const keel_outfit *outfit = keel_outfit_of(chunk);
    const keel_node_chunk *nodes = keel_nodes_of(chunk);
    if (outfit->bindings.count && (chunk->fresh || has_changed_field(chunk)))
        keel_components_settle(outfit->world, chunk);
    if (nodes->on_bones) keel_transforms_compute(outfit->world, chunk, NULL);
    bool moved = keel_transforms_pass_on(outfit->world, chunk);
    uint64_t flickered = rows_that_flickered(chunk);
    if (flickered) keel_life_note_flicker(outfit->world, chunk, flickered);
    if (outfit->look && (moved || (nodes->has_tints && has_changed_field(chunk)))) {
        keel_look_chunk_changed(outfit->look, chunk);
    }
}

const keel_extension keel_node_extension = {.row_size = 2 * sizeof(keel_affine),
                                            .chunk_size = sizeof(keel_node_chunk),
                                            .follows_parent = true,
                                            .opened = on_opened,
                                            .closed = on_closed,
                                            .entered = on_entered,
                                            .left = on_left,
                                            .coming = keel_transforms_foresee,
                                            .computed = on_computed,
                                            .settled = on_settled};

static const keel_formula *age_formula(void) {
    keel_expr *expr = keel_expr_parse_at("app:time - born", KEEL_NOWHERE, NULL);
    const keel_read reads[] = {{.name = "time"}, {.name = KEEL_BORN, .role = KEEL_ROLE_PARAMETER}};
    const keel_formula *formula =
        keel_formula_create(&(keel_formula_desc){.expr = expr, .reads = reads});
    keel_release(expr);
    return formula;
}

static void write_builtin(keel_world *world, const char *name, double number) {
    keel_tree_write(world->tree, KEEL_ROOT_SLOT, (keel_slot){.name = name, .unlisted = true},
                    keel_number(number));
}

void keel_world_set_clock(keel_world *world, keel_world_clock clock) {
    world->clock = clock;
    write_builtin(world, "time", clock.time);
    write_builtin(world, "tick", (double)clock.tick);
    write_builtin(world, "dt", clock.dt);
}

void keel_world_set_seed(keel_world *world, double seed) { write_builtin(world, "seed", seed); }

static bool destroy_node(keel_tree *tree, keel_scope top, uint32_t node) {
    keel_world *world = keel_outfit_of(keel_row_at(tree, node).chunk)->world;
    return keel_life_doom(world, top, "keel_scope_destroy");
}

void keel_world_begin(keel_world *world, const keel_world_desc *desc) {
    *world = (keel_world){.catalog = desc->catalog,
                          .purpose = desc->purpose,
                          .diag = desc->diag,
                          .tree = keel_tree_create(desc->diag),
                          .trace = desc->trace,
                          .age = age_formula(),
                          .transform = KEEL_PICK_KERNELS(keel_transform),
                          .cull = KEEL_PICK_KERNELS(keel_cull)};
    keel_tree_use(world->tree, desc->jobs, desc->trace);
    /* The world settles at set points of a tick, not after each write. */
    keel_tree_begin(world->tree);
    world->tree->destroy_node = destroy_node;
    for (size_t i = 0; i < desc->catalog->components.count; i++)
        KEEL_PUSH(world->pools, (keel_pool){0});
    keel_world_set_clock(world, (keel_world_clock){.dt = desc->dt});
    keel_world_set_seed(world, desc->seed);
    keel_plugins_open(world);
}

keel_world *keel_world_create(const keel_world_desc *desc) {
    keel_world *world = keel_alloc(1, sizeof *world);
    keel_world_begin(world, desc);
    return world;
}

void keel_world_end_scene(keel_world *world) {
    world->life.reshaping = true;
    /* Nodes may have been moved out of the scene. */
    keel_life_remove(world, keel_tree_root(world->tree));
    keel_life_remove(world, world->scene);
}

void keel_world_finish(keel_world *world) {
    keel_world_end_loading(world);
    keel_world_end_scene(world);
    keel_plugins_close(world);
    keel_blueprints_forget(world, true);
    keel_sheet_free(&world->root);
    keel_tree_destroy(world->tree);
    keel_release(world->settings);
    keel_release(world->age);
    keel_release(world->cursor);
    keel_remotes_free(&world->remotes);
    keel_animator_free(&world->animator);
    keel_painter_free(&world->painter);
    for (size_t i = 0; i < world->pools.count; i++) keel_pool_free(&world->pools.items[i]);
    keel_map_free(&world->copies);
    keel_map_free(&world->blueprints);
    keel_map_free(&world->outfits);
    keel_map_free(&world->looks);
    keel_map_free(&world->groups);
    KEEL_ARRAY_FREE(world->pools);
    KEEL_ARRAY_FREE(world->nodes);
    keel_life_free(&world->life);
    KEEL_ARRAY_FREE(world->growing);
    KEEL_ARRAY_FREE(world->spare_group_numbers);
    KEEL_ARRAY_FREE(world->values.table);
    KEEL_ARRAY_FREE(world->prospects);
    keel_sight_free(&world->viewer.sight);
    keel_lighting_free(&world->viewer.lighting);
}

void keel_world_destroy(keel_world *world) {
    if (world) keel_world_finish(world);
    free(world);
}

static void add_values(keel_sheet_draft *draft, const keel_argument *values, size_t count) {
    for (const keel_argument *at = values; count--; at++)
        keel_draft_add(draft, (keel_slot){.name = at->name, .type = at->value.type}, at->value);
}

void keel_world_set_symbols(keel_world *world, const keel_config *settings,
                            const keel_argument *overrides, size_t override_count) {
    keel_sheet_draft draft = {.world = world};
    keel_draft_add_symbols(&draft,
                           settings ? keel_setting_find(&settings->settings, "symbols") : NULL);
    add_values(&draft, world->catalog->inputs, world->catalog->input_count);
    add_values(&draft, overrides, override_count);
    keel_draft_add_age(&draft, true);
    keel_sheet next = keel_draft_finish(&draft, (keel_layout_desc){.scope_name = "app"});
    keel_sheet_change(world->tree, KEEL_ROOT_SLOT, &world->root, &next);
    keel_sheet_free(&world->root);
    world->root = next;
    keel_remotes_enter(world, KEEL_ROOT_SLOT, &next);
    keel_retain(settings);
    keel_release(world->settings);
    world->settings = settings;
    keel_world_settle(world);
}

void keel_world_settle(keel_world *world) {
    keel_tree_settle(world->tree);
    if (!world->life.reshaping) keel_life_tell_flickers(world);
}

static void catch_up_step(keel_world *world) {
    bool is_due = world->life.doomed.count || world->life.next_scene;
    uint64_t began = keel_trace_now(world->trace);
    keel_life_catch_up(world);
    if (is_due) keel_trace_step(world->trace, "destroy nodes, change scene", began);
}

static void settle_step(keel_world *world) {
    uint64_t began = keel_trace_now(world->trace);
    keel_tree_poll_owners(world->tree);
    keel_world_settle(world);
    keel_trace_step(world->trace, "settle", began);
}

void keel_world_tick(keel_world *world, keel_world_clock clock) {
    catch_up_step(world);
    /* What timers and listeners have written since the last draw is part of this tick. */
    world->in_tick = true;
    keel_remotes_copy(world);
    keel_painter_begin_tick(&world->painter);
    keel_world_set_clock(world, clock);
    keel_life_tick(world, false);
    settle_step(world);
    uint64_t began = keel_trace_now(world->trace);
    keel_animator_tick(world);
    keel_trace_step(world->trace, "animate", began);
    keel_plugins_tick(world);
    keel_life_tick(world, true);
    catch_up_step(world);
    settle_step(world);
    keel_animator_move_attached(world); /* The game may have played another clip since. */
    keel_painter_age_lines(&world->painter);
    world->in_tick = false;
}

double keel_world_time(const keel_world *world) { return world->clock.time; }

double keel_world_dt(const keel_world *world) { return world->clock.dt; }

keel_diag *keel_world_diag(const keel_world *world) { return world->diag; }

keel_configs *keel_world_configs(const keel_world *world) { return world->catalog->configs; }

keel_tree *keel_world_tree(const keel_world *world) { return world->tree; }

keel_node keel_world_scene(const keel_world *world) { return world->scene; }

bool keel_node_check(const keel_world *world, keel_node node, const char *call) {
    if (!keel_tree_check(world->tree, node, call)) return false;
    return keel_is_node_at(world, node.slot) ||
           KEEL_FAIL(world->diag, KEEL_NOWHERE, "%s was given a scope that is not a node", call);
}
