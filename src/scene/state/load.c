/* The world, out of a snapshot and the project's files as they now are. */
#include "base/diag.h"
#include "scene/grow.h"
#include "scene/state/parts.h"
#include "scope/plan.h"

#include <math.h>

/* Records whose generations have run out are not listed, and no run retires more than this. */
enum { MOST_RETIRED = 4096, LONGEST_LINE_OF_MAKERS = 1024 };

typedef enum { UNSEEN, SOUGHT, FOUND, GONE } finding;

typedef struct {
    const keel_datum *saved; /* NULL if no scope had the record. */
    finding finding;
    const keel_config *written, *config;
    keel_recipe *recipe;
    const keel_datum *last_made; /* Where the search among its children last ended. */
    size_t last_child;
} entry;

typedef struct keel_loading {
    const keel_datum *saved;
    entry *entries; /* By the tree's slots. */
    size_t count;
    KEEL_ARRAY(keel_node) outdated; /* Those whose children or picks the files have changed. */
} keel_loading;

static bool refuse(keel_diag *diag, const char *why) {
    return KEEL_FAIL(diag, KEEL_NOWHERE, "the saved world is damaged: %s", why);
}

static uint32_t slot_of(const keel_datum *saved) { return keel_get_node(saved, "id").slot; }

static bool plan_scope(keel_world *world, const keel_datum *saved, bool is_first) {
    keel_loading *loading = world->loading;
    keel_scope id = keel_get_node(saved, "id");
    uint64_t parent = keel_get_unsigned(saved, "parent");
    bool planned = is_first ? id.slot == KEEL_ROOT_SLOT
                            : parent < loading->count && loading->entries[parent].saved &&
                                  keel_plan_scope(world->tree, id);
    if (!planned) return false;
    loading->entries[id.slot].saved = saved;
    KEEL_EACH_MEMBER (hidden, keel_get_member(saved, "hidden"))
        planned &= keel_plan_hidden(world->tree, id.slot, keel_get_node(hidden, NULL));
    return planned;
}

bool keel_world_reserve(keel_world *world, const keel_datum *group, keel_diag *diag) {
    const keel_datum *nodes = keel_get_member(group, "nodes"),
                     *spare = keel_get_member(group, "free");
    uint64_t listed = 1 + keel_member_count(spare), count = keel_get_unsigned(group, "records");
    KEEL_EACH_MEMBER (saved, nodes)
        listed += 1 + keel_member_count(keel_get_member(saved, "hidden"));
    if (!keel_first(nodes) || count < listed || count > listed + MOST_RETIRED || count > UINT32_MAX)
        return refuse(diag, "its count of nodes is wrong");
    if (!isfinite(keel_get_number(group, "time") + keel_get_number(group, "dt") +
                  keel_get_number(group, "seed")))
        return refuse(diag, "its clock or its seed is not a number");
    world->loading = keel_alloc(1, sizeof *world->loading);
    *world->loading = (keel_loading){group, keel_alloc(count, sizeof(entry)), .count = count};
    keel_plan_begin(world->tree, (uint32_t)count);
    bool planned = true;
    KEEL_EACH_MEMBER (saved, nodes)
        planned = planned && plan_scope(world, saved, saved == nodes->first);
    KEEL_EACH_MEMBER (next, spare)
        planned &= keel_plan_free(world->tree, keel_get_node(next, NULL));
    return planned || refuse(diag, "its handles do not make a tree");
}

static entry *entry_of(const keel_world *world, keel_scope scope) {
    entry *found = scope.slot < world->loading->count ? &world->loading->entries[scope.slot] : NULL;
    return found && found->saved && keel_get_node(found->saved, "id").generation == scope.generation
               ? found
               : NULL;
}

static const keel_datum *made_as(entry *maker, const char *name) {
    const keel_datum *last = maker->last_made;
    if (last && !keel_same(last->name, name)) last = last->next;
    if (!last || !keel_same(last->name, name))
        last = keel_get_member(keel_get_member(maker->saved, "made"), name);
    return maker->last_made = last;
}

/* Children come in their file's order, so the search goes on from the last. */
static const keel_setting *child_named(entry *maker, const char *name) {
    const keel_setting *children =
        maker->config ? keel_setting_find(&maker->config->settings, "children") : NULL;
    for (size_t tried = 0; children && tried < children->count; tried++) {
        size_t at = (maker->last_child + tried) % children->count;
        if (!keel_same(children->items[at].key, name)) continue;
        maker->last_child = at;
        return children->items[at].config ? &children->items[at] : NULL;
    }
    return NULL;
}

static const keel_config *written_by(entry *maker, const keel_datum *saved) {
    const char *name = keel_get_text(saved, "name");
    const keel_setting *child = name ? child_named(maker, name) : NULL;
    if (!child || !keel_repeat_of(child) != !keel_get_member(saved, "index")) return NULL;
    uint32_t copies = 0;
    keel_copies_wanted(child, made_as(maker, name), &copies);
    return keel_get_unsigned(saved, "index") < copies ? keel_retain(child->config) : NULL;
}

static void warn_of_recipe(const keel_recipe *recipe, keel_diag *diag) {
    keel_report(diag, KEEL_WARNING, KEEL_NOWHERE,
                "the %s \"%s\" is gone or takes other arguments, so its nodes are left out",
                recipe->kind, recipe->name);
}

static bool can_be_node(const keel_world *world, const keel_config *config) {
    return keel_is_node_config(config) ||
           keel_catalog_find(world->catalog, config->kind->type) >= 0;
}

/* A node's maker may come after it in the tree. */
static void find_config(keel_world *world, const keel_loader *loader, entry *own, unsigned depth) {
    if (own->finding != UNSEEN) return;
    own->finding = SOUGHT;
    own->recipe = keel_recipe_load(own->saved);
    const keel_datum *stranded = keel_get_member(own->saved, "config");
    keel_node made_by = keel_get_node(own->saved, "maker");
    entry *maker = depth < LONGEST_LINE_OF_MAKERS ? entry_of(world, made_by) : NULL;
    if (maker) {
        find_config(world, loader, maker, depth + 1);
        own->written = written_by(maker, own->saved);
    } else if (stranded) {
        own->written = keel_retain(keel_get_config(loader, stranded));
    } else if (own->recipe) {
        own->written = keel_recipe_resolve(world, own->recipe, NULL);
        if (!own->written) warn_of_recipe(own->recipe, loader->diag);
    }
    bool is_bare = !made_by.slot && !stranded && !own->recipe;
    own->finding = is_bare || (own->written && can_be_node(world, own->written)) ? FOUND : GONE;
    if (own->finding == FOUND) own->config = keel_picks_load(world, own->written, own->saved);
}

/* Returns whether the node has all the children that its config now calls for. */
static bool count_children(keel_world *world, uint32_t node, entry *own) {
    const keel_blueprint *blueprint = keel_node_at(world, node)->blueprint;
    uint32_t *counts = blueprint->repeats_children ? keel_copies_renew(world, node) : NULL;
    bool complete = !own->config || !own->config->pick_count;
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        if (!child->config) continue;
        const keel_datum *made = made_as(own, child->key);
        uint32_t copies = 0;
        complete &= keel_copies_wanted(child, made, &copies);
        complete &= copies == keel_copies_had(child, made);
        if (counts) counts[i] = copies;
    }
    return complete;
}

static void add_scope(keel_world *world, const keel_datum *saved, keel_place_desc place,
                      const keel_config *config) {
    place.layout = keel_slots_shape(place.layout, place.name, config, saved);
    keel_plan_add(world->tree, slot_of(saved), &place);
    keel_release(place.layout);
}

static void load_node(keel_world *world, const keel_loader *loader, entry *own,
                      keel_place_desc place) {
    const keel_datum *saved = own->saved;
    uint32_t node = slot_of(saved);
    keel_blueprint *blueprint = keel_blueprint_get(
        world, (keel_blueprint_key){own->written, own->config, place.name, place.copy != 0});
    place.layout = blueprint->sheet.layout;
    add_scope(world, saved, place, own->config);
    while (world->nodes.count <= node) KEEL_PUSH(world->nodes, (keel_node_data){0});
    keel_node_data *data = keel_node_at(world, node);
    *data = (keel_node_data){.blueprint = blueprint,
                             .recipe = keel_retain(own->recipe),
                             .maker = keel_get_node(saved, "maker"),
                             .born = keel_get_number(saved, "born"),
                             .born_tick = keel_get_unsigned(saved, "born_tick")};
    world->node_count++;
    keel_slots_load(world, node, &blueprint->sheet, saved, loader->diag);
    keel_supply(world, node, KEEL_ROLE_PARAMETER, KEEL_BORN, data->born);
    keel_remotes_enter(world, node, &blueprint->sheet);
    keel_reads_load(world, node, saved);
    size_t arrivals = world->life.arrivals.count;
    keel_components_change(world, node, blueprint);
    keel_slots_load_scoped(world, node, saved);
    keel_components_load(world, loader, node, saved);
    world->life.arrivals.count = arrivals;
    for (const keel_component *at = data->components; at; at = at->next) {
        if (!at->announced) keel_life_expect(world, at);
    }
    if (!count_children(world, node, own))
        KEEL_PUSH(world->loading->outdated, keel_handle_at(world->tree, node));
}

static void load_scope(keel_world *world, const keel_loader *loader, const keel_datum *saved) {
    keel_place_desc place = {(uint32_t)keel_get_unsigned(saved, "parent"),
                             .name = keel_get_text(saved, "name")};
    if (!keel_seat_at(world->tree, place.parent)->chunk) return;
    if (keel_get_bool(saved, "plain")) {
        place.layout = keel_layout_get(world->tree, &(keel_layout_desc){0});
        add_scope(world, saved, place, NULL);
        keel_release(place.layout);
        keel_slots_load(world, slot_of(saved), NULL, saved, loader->diag);
        return;
    }
    if (keel_get_member(saved, "index"))
        place.copy = (uint32_t)keel_get_unsigned(saved, "index") + 1;
    entry *own = &world->loading->entries[slot_of(saved)];
    find_config(world, loader, own, 0);
    if (own->finding == FOUND && place.name && world->node_count < KEEL_MOST_NODES)
        load_node(world, loader, own, place);
}

static void load_root(keel_world *world, const keel_datum *group, const keel_datum *saved,
                      keel_diag *diag) {
    keel_world_set_clock(world, (keel_world_clock){keel_get_unsigned(group, "tick"),
                                                   keel_get_number(group, "time"),
                                                   keel_get_number(group, "dt")});
    keel_world_set_seed(world, keel_get_number(group, "seed"));
    keel_layout *layout =
        keel_slots_shape(keel_layout_at(world->tree, KEEL_ROOT_SLOT), "app", NULL, saved);
    keel_tree_fit(world->tree, KEEL_ROOT_SLOT, layout);
    keel_release(layout);
    keel_slots_load(world, KEEL_ROOT_SLOT, &world->root, saved, diag);
    keel_reads_load(world, KEEL_ROOT_SLOT, saved);
}

static bool load_life(keel_world *world, const keel_datum *group, keel_diag *diag) {
    keel_node scene = keel_get_node(group, "scene");
    const entry *own = entry_of(world, scene);
    if (!keel_scope_exists(world->tree, scene) || !keel_is_node_at(world, scene.slot)) {
        if (!own || !own->recipe) return refuse(diag, "it has no scene");
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "it was saved in the scene \"%s\", which the project no longer has",
                         own->recipe->name);
    }
    world->scene = world->remotes.scene = scene;
    world->remotes.has_grown = true;
    KEEL_EACH_MEMBER (member, keel_get_member(group, "doomed")) {
        keel_scope doomed = keel_get_node(member, NULL);
        if (keel_scope_exists(world->tree, doomed) &&
            !keel_tree_is_within(world->tree, scene.slot, doomed.slot))
            KEEL_PUSH(world->life.doomed, doomed);
    }
    world->life.next_scene = keel_copy_text(keel_get_text(group, "next_scene"));
    world->viewer.preferred = keel_get_node(group, "camera");
    return true;
}

bool keel_world_load(keel_world *world, const keel_loader *loader, const keel_datum *group) {
    const keel_datum *root = keel_first(keel_get_member(group, "nodes"));
    world->life.reshaping = true;
    /* An expression may read what an owner has yet to publish. */
    keel_tree_hush(world->tree, true);
    load_root(world, group, root, loader->diag);
    for (const keel_datum *saved = root->next; saved; saved = saved->next)
        load_scope(world, loader, saved);
    keel_components_load_order(world);
    keel_plugins_load(world, loader, keel_get_member(group, "plugins"));
    keel_tree_settle(world->tree);
    return load_life(world, group, loader->diag);
}

void keel_world_resume(keel_world *world) {
    const keel_loading *loading = world->loading;
    keel_plan_end(world->tree);
    for (uint32_t at = 0; at < loading->count; at++) {
        const keel_datum *saved = loading->entries[at].saved;
        if (!saved || !keel_scope_exists(world->tree, keel_get_node(saved, "id"))) continue;
        keel_slots_load_scoped(world, at, saved);
        keel_slots_drop_orphans(world, at, keel_sheet_at(world, at), saved);
    }
    keel_tree_settle(world->tree);
    for (uint32_t at = 0; at < loading->count; at++) {
        if (loading->entries[at].saved && keel_is_node_at(world, at))
            keel_components_load_overwritten(world, at, loading->entries[at].saved);
    }
    world->life.reshaping = false;
}

static void update_children(keel_world *world, keel_node node) {
    entry *own = &world->loading->entries[node.slot];
    const keel_blueprint *blueprint = keel_node_at(world, node.slot)->blueprint;
    uint32_t *had = keel_alloc(blueprint->child_count + 1, sizeof *had), copies = 0;
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        if (!child->config) continue;
        const keel_datum *made = made_as(own, child->key);
        had[i] = keel_copies_had(child, made);
        if (!keel_copies_wanted(child, made, &copies))
            keel_copies_of(world, node.slot)[i] = keel_evaluate_repeat(world, node.slot, child);
    }
    keel_recount_children(world, node, had);
    free(had);
}

static void make_open_picks(keel_world *world, keel_node node) {
    if (!keel_scope_exists(world->tree, node)) return;
    const keel_blueprint *blueprint = keel_node_at(world, node.slot)->blueprint;
    if (!blueprint->config->pick_count) return;
    world->life.reshaping = true;
    keel_regrow(world, node.slot, blueprint->written);
    keel_grow(world);
}

void keel_world_grow_newcomers(keel_world *world) {
    const keel_loading *loading = world->loading;
    /* What was waiting for the end of a tick goes on waiting. */
    bool waits = world->life.doomed.count || world->life.next_scene;
    world->life.busy++;
    world->life.reshaping = world->picks_hushed = true;
    keel_tell_of_restoring(world);
    for (size_t i = 0; i < loading->outdated.count; i++) {
        if (keel_scope_exists(world->tree, loading->outdated.items[i]))
            update_children(world, loading->outdated.items[i]);
    }
    keel_grow(world);
    for (size_t i = 0; i < loading->outdated.count; i++)
        make_open_picks(world, loading->outdated.items[i]);
    world->life.busy--;
    keel_world_end_loading(world);
    if (!waits) keel_life_catch_up(world);
}

void keel_world_end_loading(keel_world *world) {
    keel_loading *loading = world->loading;
    if (!loading) return;
    keel_plan_end(world->tree);
    for (entry *at = loading->entries; at < loading->entries + loading->count; at++) {
        keel_release(at->written);
        keel_release(at->config);
        keel_release(at->recipe);
    }
    KEEL_ARRAY_FREE(loading->outdated);
    free(loading->entries);
    free(loading);
    world->loading = NULL;
}
