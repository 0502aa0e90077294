/* Gives a live node another config, after a pick or a reload. */
#include "scene/grow.h"

static keel_blueprint *blueprint_for(keel_world *world, uint32_t node, const keel_config *written,
                                     const keel_config *config) {
    const keel_record *record = keel_record_at(world->tree, node);
    return keel_blueprint_get(
        world, (keel_blueprint_key){written, config, record->name, record->copy != 0});
}

static bool lacks_its_model(const keel_blueprint *blueprint) {
    for (size_t i = 0; i < blueprint->parts.count; i++) {
        if (blueprint->parts.items[i].kind == KEEL_MODELS) return !blueprint->outfit->look;
    }
    return false;
}

static keel_value field_of(const keel_config *config, const char *path) {
    keel_value value = {0};
    if (config) keel_object_get(config->kind->type, config->data, path, &value, NULL);
    return value;
}

/* A colour that is constant has no slot until C writes it. That slot gives way to an edit. */
static void drop_edited_fields(keel_tree *tree, uint32_t node, const keel_blueprint *old,
                               const keel_blueprint *next) {
    for (size_t i = keel_layout_at(tree, node)->slot_count; i-- > KEEL_NODE_SLOTS;) {
        keel_layout *layout = keel_layout_at(tree, node);
        const keel_slot *slot = &layout->slots[i];
        bool added = slot->role == KEEL_ROLE_FIELD &&
                     keel_layout_find(next->sheet.layout, slot->role, slot->name) == KEEL_NO_SLOT;
        if (!added ||
            keel_value_equal(field_of(old->config, slot->name), field_of(next->config, slot->name)))
            continue;
        keel_layout *without =
            keel_layout_without(layout, keel_record_at(tree, node)->name, (int)i);
        keel_tree_fit(tree, node, without);
        keel_release(without);
    }
}

/* A node whose model or texture no longer loads stays as it is, until a reload finds it mended. */
static bool change_config(keel_world *world, uint32_t node, const keel_config *written,
                          const keel_config *config, bool may_lose_model) {
    keel_blueprint *old = keel_node_at(world, node)->blueprint;
    keel_blueprint *next = blueprint_for(world, node, written, config);
    if (!may_lose_model && old->outfit->look && lacks_its_model(next)) {
        keel_release(next);
        return false;
    }
    keel_node_at(world, node)->blueprint = next;
    if (next != old) {
        keel_components_notice_writes(world, node);
        keel_sheet_change(world->tree, node, &old->sheet, &next->sheet);
        drop_edited_fields(world->tree, node, old, next);
        keel_supply(world, node, KEEL_ROLE_PARAMETER, KEEL_BORN, keel_node_at(world, node)->born);
        keel_components_change(world, node, next);
    }
    keel_remotes_enter(world, node, &next->sheet);
    keel_release(old);
    return true;
}

const keel_config *keel_foresee_picks(keel_world *world, uint32_t node,
                                      const keel_config *written) {
    const keel_config *config = keel_retain(written);
    for (int round = 0; config && config->pick_count && round < KEEL_MOST_PICK_ROUNDS; round++) {
        const keel_config *picked = keel_evaluate_picks(world, node, config, NULL);
        keel_release(config);
        config = picked;
    }
    return config;
}

/* Whether a new node would come to the picks that this one has. */
static bool picks_hold(keel_world *world, uint32_t node) {
    const keel_blueprint *made = keel_node_at(world, node)->blueprint;
    const keel_config *config = keel_retain(made->written);
    for (int round = 0; config && config->pick_count && round < KEEL_MOST_PICK_ROUNDS; round++) {
        keel_blueprint *open = blueprint_for(world, node, made->written, config);
        keel_release(config);
        config = keel_picks_read_alike(open, made)
                     ? keel_evaluate_picks(world, node, open->config, NULL)
                     : NULL;
        keel_release(open);
    }
    bool hold = config == made->config;
    keel_release(config);
    return hold;
}

/* Picks are made again even if `written` is the same, since what they name may have changed. The
 * node goes straight to the likely result: by way of the config with its picks open, it would lose
 * the run-time state of all that they set. */
void keel_regrow(keel_world *world, uint32_t node, const keel_config *written) {
    keel_node_data *data = keel_node_at(world, node);
    const keel_config *likely =
        written && written->pick_count ? keel_foresee_picks(world, node, written) : NULL;
    keel_growth growth = {keel_handle_at(world->tree, node), keel_retain(data->blueprint),
                          keel_copies_take(world, node), .stands_for = 1,
                          .foreseen = likely != NULL};
    growth.may_pick = change_config(world, node, written, likely ? likely : written, false);
    KEEL_PUSH(world->growing, growth);
    keel_release(likely);
}

bool keel_make_picks(keel_world *world, keel_growth *growth) {
    uint32_t node = growth->node.slot;
    const keel_blueprint *blueprint = keel_node_at(world, node)->blueprint;
    if (!growth->may_pick || !blueprint->config) return false;
    const keel_config *picked = NULL;
    if (growth->foreseen) {
        growth->foreseen = false;
        if (!picks_hold(world, node)) picked = keel_retain(blueprint->written);
    } else if (blueprint->config->pick_count) {
        picked = keel_evaluate_picks(world, node, blueprint->config, world->diag);
    }
    growth->may_pick = picked && picked != blueprint->config &&
                       change_config(world, node, blueprint->written, picked, !growth->old);
    keel_release(picked);
    return growth->may_pick;
}
