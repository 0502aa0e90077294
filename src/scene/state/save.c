/* The world, into a snapshot. */
#include "scene/state/parts.h"

/* Listeners and owners take handles too. The oldest is the last of its siblings. */
static void save_hidden(const keel_tree *tree, uint32_t scope, keel_datum *group) {
    uint32_t first = keel_record_at(tree, scope)->first;
    uint32_t shown = keel_tree_skip_hidden(tree, first);
    if (shown == first) return;
    keel_datum *hidden = keel_put_list(group, "hidden");
    uint32_t at = shown ? keel_record_at(tree, shown)->previous : keel_record_at(tree, scope)->last;
    for (; at; at = keel_record_at(tree, at)->previous)
        keel_put_node(hidden, NULL, keel_handle_at(tree, at));
}

static void save_scope(keel_world *world, keel_saver *saver, uint32_t scope, keel_datum *group) {
    const keel_record *record = keel_record_at(world->tree, scope);
    keel_put_node(group, "id", keel_handle_at(world->tree, scope));
    keel_put_unsigned(group, "parent", record->parent);
    keel_put_text(group, "name", record->name);
    if (record->copy) keel_put_unsigned(group, "index", record->copy - 1);
    bool is_node = keel_is_node_at(world, scope);
    if (is_node) {
        keel_origin_save(world, saver, scope, group);
        keel_components_save(world, saver, scope, group);
    } else {
        keel_put_bool(group, "plain", true);
    }
    keel_slots_save(world, scope, keel_sheet_at(world, scope), group);
    keel_reads_save(world, scope, group);
    save_hidden(world->tree, scope, group);
}

void keel_world_save(keel_world *world, keel_saver *saver, keel_datum *group) {
    const keel_tree *tree = world->tree;
    keel_put_unsigned(group, "tick", world->clock.tick);
    keel_put_number(group, "time", world->clock.time);
    keel_put_number(group, "dt", world->clock.dt);
    keel_put_value(group, "seed",
                   keel_tree_read(tree, KEEL_ROOT_SLOT, (keel_read){.name = "seed"}));
    keel_put_node(group, "scene", world->scene);
    if (keel_scope_exists(tree, world->viewer.preferred))
        keel_put_node(group, "camera", world->viewer.preferred);

    keel_plugins_save(world, saver, keel_put_group(group, "plugins"));

    keel_datum *nodes = keel_put_list(group, "nodes");
    for (uint32_t at = KEEL_ROOT_SLOT; at; at = keel_tree_next(tree, KEEL_ROOT_SLOT, at)) {
        if (!keel_record_at(tree, at)->hidden)
            save_scope(world, saver, at, keel_put_group(nodes, NULL));
    }
    keel_datum *spare = keel_put_list(group, "free");
    for (uint32_t at = tree->free_records; at; at = keel_record_at(tree, at)->next)
        keel_put_node(spare, NULL, keel_handle_at(tree, at));
    keel_put_unsigned(group, "records", tree->records.count);

    keel_datum *doomed = keel_put_list(group, "doomed");
    for (size_t i = 0; i < world->life.doomed.count; i++) {
        if (keel_scope_exists(tree, world->life.doomed.items[i]))
            keel_put_node(doomed, NULL, world->life.doomed.items[i]);
    }
    keel_put_text(group, "next_scene", world->life.next_scene);
}
