/* One walk of an object gives its hash and, if it has a group to fill, the values. A field that is
 * zero adds nothing to the hash and fields add up in any order, so a struct can gain a field or be
 * rearranged and still match its recordings. */
#include "app/replay/census.h"

#include "app/replay/tally.h"
#include "reflect/value.h"
#include "wire/context.h"

#include <math.h>

enum { DEEPEST_STRUCT = 32 };

/* Keel's own components have many fields, and one that moves anything shows at once in the tree. */
enum { TICKS_BETWEEN_ENGINES_COMPONENTS = 8 };

static uint64_t named(const char *name, uint64_t hash) {
    return hash ? keel_tally_mix(keel_tally_mix(0, keel_tally_text(name)), hash) : 0;
}

/* A NaN's sign and payload depend on the instruction that made it. */
static double plain(double number) { return isnan(number) ? NAN : number; }

static void list_node(keel_datum *group, const char *name, const keel_tree *tree, uint32_t node) {
    keel_text path = {0};
    if (node) keel_tree_write_path(tree, KEEL_ROOT_SLOT, node, &path);
    keel_put_text(group, name, path.bytes);
    keel_text_free(&path);
}

static uint64_t count_value(const keel_tree *tree, keel_datum *group, const char *name,
                            keel_value value) {
    if (value.type == KEEL_NODE) {
        uint32_t key = keel_tally_key(tree, value.node);
        if (group) list_node(group, name, tree, key ? value.node.slot : 0);
        return key;
    }
    uint64_t hash = value.type == KEEL_STRING ? keel_tally_text(value.text) : 0;
    for (unsigned i = 0; value.type != KEEL_STRING && i < keel_value_width(value.type); i++) {
        uint64_t bits = 0;
        value.v[i] = plain(value.v[i]);
        memcpy(&bits, &value.v[i], sizeof bits);
        hash = keel_tally_mix(hash, bits);
    }
    if (group) keel_put_value(group, name, value);
    return hash;
}

static uint64_t count_struct(const keel_tree *tree, keel_datum *group, const keel_type *type,
                             const char *object, int depth);

/* The numbers in these are the engine's own affair, so all that counts is whether one is set. */
static bool is_handle(const keel_type *type) {
    return type == KEEL_TYPE_OF(keel_timer) || type == KEEL_TYPE_OF(keel_command_id) ||
           type == KEEL_TYPE_OF(keel_loop_listener);
}

/* What a pointer or a variant leads to is a config's, and does not change. */
static uint64_t count_item(const keel_tree *tree, keel_datum *group, const char *name,
                           const keel_field *field, const char *at, int depth) {
    const keel_type *type = field->type();
    if (field->indirect)
        return count_value(tree, group, name, keel_bool(*(const void *const *)at != NULL));
    if (type->form == KEEL_FORM_VARIANT) {
        const keel_type *held = ((const keel_variant *)at)->type;
        return count_value(tree, group, name, keel_string(held ? held->name : ""));
    }
    if (type->form == KEEL_FORM_STRUCT && is_handle(type))
        return count_value(tree, group, name, keel_bool(count_struct(tree, NULL, type, at, 0)));
    if (type->form == KEEL_FORM_STRUCT)
        return count_struct(tree, group ? keel_put_group(group, name) : NULL, type, at, depth + 1);
    bool is_whole = type->form == KEEL_FORM_SIGNED || type->form == KEEL_FORM_UNSIGNED;
    if (!is_whole || type->size != sizeof(uint64_t))
        return count_value(tree, group, name, keel_leaf_load(type, at));
    /* A double would lose the low bits, which are all that some random generators change. */
    if (group) keel_put_leaf(group, name, type, at);
    return *(const uint64_t *)at;
}

static uint64_t count_items(const keel_tree *tree, keel_datum *group, const keel_field *field,
                            const char *at, int depth) {
    keel_items items = keel_items_load(field, at);
    keel_datum *list =
        group ? (items.keys ? keel_put_group : keel_put_list)(group, field->name) : NULL;
    uint64_t hash = items.count;
    for (size_t i = 0; items.items && i < items.count; i++) {
        const char *key = !items.keys ? NULL : items.keys[i] ? items.keys[i] : "";
        const char *item = (const char *)items.items + i * keel_item_size(field);
        hash = keel_tally_mix(keel_tally_mix(hash, keel_tally_text(key)),
                              count_item(tree, list, key, field, item, depth));
    }
    return hash;
}

static uint64_t count_field(const keel_tree *tree, keel_datum *group, const keel_field *field,
                            const char *object, int depth) {
    const char *at = object + field->offset;
    return field->container == KEEL_CONTAINER_NONE
               ? count_item(tree, group, field->name, field, at, depth)
               : count_items(tree, group, field, at, depth);
}

static uint64_t count_struct(const keel_tree *tree, keel_datum *group, const keel_type *type,
                             const char *object, int depth) {
    uint64_t hash = 0;
    for (size_t i = 0; depth < DEEPEST_STRUCT && i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (field->injected) continue;
        hash += field->name
                    ? named(field->name, count_field(tree, group, field, object, depth))
                    : count_struct(tree, group, field->type(), object + field->offset, depth + 1);
    }
    return hash;
}

static bool is_engines(const keel_type *type) { return keel_starts_with(type->name, "keel_"); }

/* The first offset from `at` on where the two differ, or `size`. */
static size_t same_until(const char *left, const char *right, size_t at, size_t size) {
    for (uint64_t words[2]; at + sizeof *words <= size; at += sizeof *words) {
        memcpy(&words[0], left + at, sizeof *words);
        memcpy(&words[1], right + at, sizeof *words);
        if (words[0] != words[1]) break;
    }
    while (at < size && left[at] == right[at]) at++;
    return at;
}

static uint64_t count_changes(const keel_tree *tree, keel_datum *group, const keel_type *type,
                              const char *object, const char *given);

/* Expressions change these in every tick, so they take a short way. */
static uint64_t hash_floats(const char *at, const char *was, size_t size) {
    if (same_until(at, was, 0, size) == size) return 0;
    uint64_t hash = 1;
    for (uint32_t word = 0; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = keel_tally_mix(hash, word);
    }
    return hash;
}

/* 0 if the field has the same value in both. */
static uint64_t hash_change(const keel_tree *tree, const keel_field *field, const char *object,
                            const char *given) {
    const keel_type *type = field->type();
    const char *at = object + field->offset, *was = given + field->offset;
    bool is_single = field->container == KEEL_CONTAINER_NONE;
    bool has_floats = type->form == KEEL_FORM_REAL || type->form == KEEL_FORM_VECTOR ||
                      type->form == KEEL_FORM_COLOR;
    if (is_single && has_floats) return hash_floats(at, was, type->size);
    keel_items own =
        is_single ? (keel_items){.items = (void *)at, .count = 1} : keel_items_load(field, at);
    keel_items old =
        is_single ? (keel_items){.items = (void *)was, .count = 1} : keel_items_load(field, was);
    bool lines_up = own.count == old.count && own.keys == old.keys;
    if (lines_up && (!own.count || own.items == old.items)) return 0;
    uint64_t hash = 0;
    if (lines_up && type->form == KEEL_FORM_STRUCT) {
        for (size_t i = 0, offset = 0; i < own.count; i++, offset += type->size) {
            uint64_t item = count_changes(tree, NULL, type, (const char *)own.items + offset,
                                          (const char *)old.items + offset);
            hash += item ? keel_tally_mix(item, i) : 0;
        }
        return hash;
    }
    hash = count_field(tree, NULL, field, object, 0);
    return hash == count_field(tree, NULL, field, given, 0) ? 0 : hash + 1;
}

/* A later release may give one of Keel's structs more fields, and other insides. So of those, only
 * the fields that a config can set count, and only while they differ from `given`, the config's. */
static uint64_t count_changes(const keel_tree *tree, keel_datum *group, const keel_type *type,
                              const char *object, const char *given) {
    uint64_t hash = 0;
    size_t from = 0, until = same_until(object, given, 0, type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        /* A field ends before any that lies after it begins. */
        bool is_followed = i + 1 < type->field_count && field[1].offset > field->offset;
        size_t end = is_followed ? field[1].offset : type->size;
        if (field->offset < from || field->offset > until)
            until = same_until(object, given, from = field->offset, type->size);
        if (end <= until || field->injected || field->state || field->indirect) continue;
        if (!field->name) {
            hash += count_changes(tree, group, field->type(), object + field->offset,
                                  given + field->offset);
            continue;
        }
        uint64_t change = hash_change(tree, field, object, given);
        if (change && group) count_field(tree, group, field, object, 0);
        hash += named(field->name, change);
    }
    return hash;
}

static uint64_t count_object(const keel_tree *tree, keel_datum *group, const char *name,
                             const keel_type *type, const void *object) {
    keel_datum *fields = group ? keel_put_group(group, name) : NULL;
    return named(type->name, count_struct(tree, fields, type, object, 0));
}

static uint64_t count_component(const keel_world *world, keel_datum *group,
                                const keel_component *component) {
    const keel_component_kind *kind = &world->catalog->components.items[component->kind];
    const keel_type *type = kind->type;
    const void *object = keel_component_data(component);
    if (kind->shared) return 0;
    if (!is_engines(type)) return count_object(world->tree, group, type->name, type, object);
    keel_datum *fields = group ? keel_put_group(group, type->name + strlen("keel_")) : NULL;
    uint64_t hash = count_changes(world->tree, fields, type, object, component->part->data);
    if (group) keel_drop_if_empty(group);
    return named(type->name, hash);
}

static uint64_t hash_components(const keel_world *world) {
    uint64_t hash = 0;
    for (size_t k = 0; k < world->pools.count; k++) {
        const keel_component_kind *kind = &world->catalog->components.items[k];
        const keel_pool *pool = &world->pools.items[k];
        if (!pool->live.count || kind->shared) continue;
        if (world->clock.tick % TICKS_BETWEEN_ENGINES_COMPONENTS && is_engines(kind->type))
            continue;
        for (size_t i = 0; i < pool->live.count; i++) {
            const keel_component *at = pool->live.items[i];
            uint64_t own = count_component(world, NULL, at);
            hash += own ? keel_tally_mix(own, keel_tally_key(world->tree, at->node)) : 0;
        }
    }
    return hash;
}

static void list_values(const keel_world *world, uint32_t scope, keel_datum *group) {
    keel_row row = keel_row_at(world->tree, scope);
    const keel_layout *layout = keel_chunk_layout(row.chunk);
    for (size_t i = 0; i < layout->slot_count; i++) {
        if (keel_tally_counts(&layout->slots[i]))
            count_value(world->tree, group, layout->slots[i].name, keel_row_get(row, i));
    }
    if (!keel_is_node_at(world, scope)) return;
    for (const keel_component *at = keel_node_at(world, scope)->components; at; at = at->next)
        count_component(world, group, at);
}

/* Where the walk lists what it finds; with a NULL `root`, nowhere. */
typedef struct {
    keel_datum *root;
    keel_map seen; /* How many subjects have had each name. */
    keel_text name;
} listing;

/* Names a subject by `list->name`. Several may have the same. */
static const char *unique_name(listing *list) {
    keel_map_entry *entry = keel_map_put_text(&list->seen, keel_text_get(&list->name));
    uintptr_t count = (uintptr_t)entry->value + 1;
    entry->value = (void *)count; /* NOLINT(performance-no-int-to-ptr) */
    if (count > 1) keel_text_format(&list->name, " #%zu", (size_t)count);
    return keel_text_get(&list->name);
}

static keel_datum *list_scope(listing *list, const keel_world *world, uint32_t scope) {
    keel_text_cut(&list->name, 0);
    uint32_t scene = world->scene.slot;
    if (scope == KEEL_ROOT_SLOT || scope == scene) {
        keel_text_add(&list->name, scope == scene ? "the scene" : "the root");
    } else {
        bool in_scene = keel_tree_is_within(world->tree, scope, scene);
        keel_text_add(&list->name, keel_is_node_at(world, scope) ? "node " : "scope ");
        keel_tree_write_path(world->tree, in_scene ? scene : KEEL_ROOT_SLOT, scope, &list->name);
    }
    return keel_put_group(list->root, unique_name(list));
}

static void list_tree(const keel_world *world, listing *list) {
    const keel_tree *tree = world->tree;
    for (uint32_t at = KEEL_ROOT_SLOT; at; at = keel_tree_next(tree, KEEL_ROOT_SLOT, at)) {
        if (!keel_record_at(tree, at)->hidden) list_values(world, at, list_scope(list, world, at));
    }
}

static uint64_t count_owned(const keel_world *world, listing *list, const keel_type *type,
                            const void *object) {
    if (!object || type->form != KEEL_FORM_STRUCT || !type->field_count || is_engines(type))
        return 0;
    if (!list->root) return count_object(world->tree, NULL, NULL, type, object);
    keel_text_cut(&list->name, 0);
    keel_text_add(&list->name, type->name);
    return count_object(world->tree, list->root, unique_name(list), type, object);
}

static uint64_t count_objects(const keel_app *app, listing *list) {
    uint64_t hash = 0;
    const keel_map *members = &keel_app_context(app)->wiring->members;
    for (size_t i = 0; i < members->count; i++) {
        for (const keel_member *at = members->entries[i].value; at; at = at->shadowed) {
            if (!at->ended && at->type && at->role != KEEL_MEMBER_VIEW &&
                at->role != KEEL_MEMBER_CONTEXT)
                hash += count_owned(app->world, list, at->type, at->object);
        }
    }
    const keel_catalog *catalog = app->world->catalog;
    for (size_t i = 0; i < catalog->plugins.count; i++) {
        const keel_type *type = catalog->plugins.items[i].type;
        hash += count_owned(app->world, list, type, keel_world_plugin(app->world, type));
    }
    return hash;
}

static uint64_t count_loop(const keel_app *app, listing *list) {
    const keel_loop_state *state = keel_loop_get_state(app->loop);
    const keel_argument values[] = {{"tick", keel_number((double)app->world->clock.tick)},
                                    {"time", keel_number(app->world->clock.time)},
                                    {"paused", keel_bool(state->paused)},
                                    {"time_scale", keel_number(state->time_scale)},
                                    {"status", keel_number(app->status)}};
    keel_datum *group = list->root ? keel_put_group(list->root, "the loop") : NULL;
    uint64_t hash = 0;
    for (size_t i = 0; i < KEEL_COUNT(values); i++)
        hash = keel_tally_mix(
            hash, count_value(app->world->tree, group, values[i].name, values[i].value));
    return hash;
}

uint64_t keel_census_hash(const keel_app *app) {
    listing nowhere = {0};
    uint64_t hash = keel_tally_tree(app->world->tree); /* The rest need its keys. */
    hash = keel_tally_mix(hash, hash_components(app->world));
    return keel_tally_mix(keel_tally_mix(hash, count_objects(app, &nowhere)),
                          count_loop(app, &nowhere));
}

keel_snapshot *keel_census_take(const keel_app *app) {
    keel_snapshot *snapshot = keel_snapshot_create();
    listing list = {.root = &snapshot->root};
    keel_tally_tree(app->world->tree);
    list_tree(app->world, &list);
    count_objects(app, &list);
    count_loop(app, &list);
    keel_map_free(&list.seen);
    keel_text_free(&list.name);
    return snapshot;
}
