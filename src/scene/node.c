/* Finding nodes, and reading and writing their fields by path. */
#include "base/diag.h"
#include "base/letters.h"
#include "reflect/path.h"
#include "reflect/value.h"
#include "scene/world.h"

bool keel_is_named(const keel_record *record, const char *step, size_t size) {
    size_t own = record->name ? strlen(record->name) : 0;
    if (record->hidden || !own || own > size || strncmp(record->name, step, own) != 0) return false;
    if (!record->copy) return own == size;
    char *end = NULL;
    bool indexed = step[own] == '[' && keel_is_digit(step[own + 1]);
    return indexed && strtoull(step + own + 1, &end, 10) == record->copy - 1U && *end == ']' &&
           end + 1 == step + size;
}

uint32_t keel_take_step(const keel_tree *tree, uint32_t from, const char *step, size_t size) {
    if (size == 0 || (size == 1 && *step == '.')) return from;
    if (size == 2 && keel_starts_with(step, "..")) return keel_record_at(tree, from)->parent;
    uint32_t child = keel_record_at(tree, from)->first;
    while (child && !keel_is_named(keel_record_at(tree, child), step, size))
        child = keel_record_at(tree, child)->next;
    return child;
}

keel_node keel_find(const keel_world *world, keel_node from, const char *path) {
    if (!KEEL_GIVEN(world->diag, path, "path")) return (keel_node){0};
    if (!from.slot || *path == '/') from = world->scene;
    if (!keel_node_check(world, from, __func__)) return (keel_node){0};
    uint32_t at = from.slot;
    while (at && *path) {
        size_t size = strcspn(path, "/");
        at = keel_take_step(world->tree, at, path, size);
        path += size + (path[size] == '/');
    }
    return keel_is_node_at(world, at) ? keel_handle_at(world->tree, at) : (keel_node){0};
}

/* A field of a node: a slot of its row, a place in one of its components, or its config's. */
typedef struct {
    uint32_t node;
    keel_place place;
    keel_text name; /* Its path, without any component of a vector. */
    int slot;
    keel_component *component;
    const char *path_in_component;
} node_field;

/* Points `field` at the live component that the path leads into, if it does. */
static void find_component(const keel_world *world, node_field *field) {
    for (keel_component *at = keel_node_at(world, field->node)->components; at; at = at->next) {
        const keel_component_kind *kind = &world->catalog->components.items[at->kind];
        const char *path = field->name.bytes, *key = kind->key ? kind->key : kind->type->name;
        if (!kind->key && !keel_starts_with(path, "components.")) continue;
        if (!kind->key) path += strlen("components.");
        if (!keel_starts_with(path, key) || path[strlen(key)] != '.') continue;
        field->component = at;
        field->path_in_component = path + strlen(key) + 1;
        keel_place live = field->place;
        keel_place_find(kind->type, keel_component_data(at), field->path_in_component, &live, NULL);
        field->place.at = live.at;
    }
}

static bool find_field(const keel_world *world, keel_node node, const char *path, const char *call,
                       node_field *field) {
    if (!keel_node_check(world, node, call)) return false;
    static const keel_actor plain = {0};
    const keel_config *config = keel_node_at(world, node.slot)->blueprint->config;
    if (config && !keel_is_node_config(config)) config = NULL;
    *field = (node_field){.node = node.slot};
    if (!keel_place_find(config ? config->kind->type : &world->catalog->actor,
                         config ? config->data : &plain, path ? path : "", &field->place,
                         world->diag)) {
        keel_report(world->diag, KEEL_NOTE, KEEL_NOWHERE, "in %s", call);
        return false;
    }
    keel_arena arena = {0};
    keel_path steps = {0};
    keel_path_parse(path, &arena, &steps, KEEL_NOWHERE, NULL);
    for (size_t i = 0; i + (field->place.component >= 0) < steps.count; i++)
        keel_path_add(&field->name, steps.steps[i]);
    bool is_own =
        !keel_same(steps.steps[0].key, "symbols") && !keel_same(steps.steps[0].key, "children");
    keel_arena_free(&arena);
    if (!is_own) {
        keel_text_free(&field->name);
        return KEEL_FAIL(world->diag, KEEL_NOWHERE,
                         "%s was given \"%s\"; keel_scope_get and keel_scope_put "
                         "reach symbols, and keel_find reaches children",
                         call, path);
    }
    field->slot = keel_layout_find(keel_layout_at(world->tree, node.slot), KEEL_ROLE_FIELD,
                                   keel_interned(world->tree, field->name.bytes));
    find_component(world, field);
    return true;
}

static keel_value whole_value(const keel_world *world, const node_field *field) {
    if (field->slot != KEEL_NO_SLOT && !field->component) {
        return keel_row_get(keel_row_at(world->tree, field->node), (size_t)field->slot);
    }
    return keel_leaf_load(field->place.field->type(), field->place.at);
}

keel_value keel_node_get(keel_world *world, keel_node node, const char *path) {
    node_field field;
    if (!find_field(world, node, path, __func__, &field)) return (keel_value){0};
    keel_value value = whole_value(world, &field);
    keel_text_free(&field.name);
    return field.place.component < 0 ? value : keel_number(value.v[field.place.component]);
}

static bool write_component(keel_world *world, const node_field *field, keel_value value) {
    keel_component *component = field->component;
    keel_place place;
    if (!keel_place_own(world->catalog->components.items[component->kind].type,
                        keel_component_data(component), field->path_in_component, &component->own,
                        &place, world->diag)) {
        return false;
    }
    /* The field cannot own a text, so it gets one that lasts as long as the world. */
    if (value.type == KEEL_STRING) value.text = keel_intern(world->tree, value.text);
    keel_leaf_store(place.field->type(), place.at, value);
    keel_row row = keel_row_at(world->tree, field->node);
    if (field->slot != KEEL_NO_SLOT) row.chunk->detached[field->slot] |= keel_bit(row.index);
    return true;
}

static bool write_field(keel_world *world, const node_field *field, keel_value value) {
    const keel_field *described = field->place.field;
    if (field->place.component >= 0 && value.type == KEEL_NUMBER) {
        double number = value.number;
        value = whole_value(world, field);
        value.v[field->place.component] = number;
    } else if (field->place.component >= 0) {
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "a component of \"%s\" takes a number",
                         described->name);
    }
    if (!keel_field_admit(described, &value, KEEL_NOWHERE, world->diag)) return false;
    if (field->component) return write_component(world, field, value);
    bool is_scene_color = value.type == KEEL_COLOR && keel_same(described->name, field->name.bytes);
    if (field->slot == KEEL_NO_SLOT && !is_scene_color && !keel_is_per_node_field(described)) {
        return KEEL_FAIL(world->diag, KEEL_NOWHERE,
                         "\"%s\" is shared by all the nodes that use it, and cannot be set on one",
                         field->name.bytes);
    }
    bool is_uniform = described->type()->form == KEEL_FORM_VALUE;
    keel_value_type held = is_uniform ? whole_value(world, field).type : value.type;
    if (!keel_value_convert(&value, held, false)) {
        return KEEL_FAIL(world->diag, KEEL_NOWHERE, "\"%s\" takes %s, not %s", field->name.bytes,
                         keel_value_type_name(held), keel_value_type_name(value.type));
    }
    keel_slot slot = {.name = field->name.bytes,
                      .role = KEEL_ROLE_FIELD,
                      .storage = is_uniform ? KEEL_STORE_CELLS : KEEL_STORE_FLOATS};
    keel_tree_write(world->tree, field->node, slot, value);
    return true;
}

bool keel_node_set(keel_world *world, keel_node node, const char *path, keel_value value) {
    if (!KEEL_GIVEN(world->diag, keel_value_is_sound(value), "valid value")) return false;
    node_field field;
    if (!find_field(world, node, path, __func__, &field)) return false;
    bool written = write_field(world, &field, value);
    if (!written) keel_report(world->diag, KEEL_NOTE, KEEL_NOWHERE, "in %s", __func__);
    keel_text_free(&field.name);
    return written;
}

bool keel_node_attach(keel_world *world, keel_node node, const char *path) {
    node_field field;
    if (!find_field(world, node, path, __func__, &field)) return false;
    bool attached = keel_tree_attach(world->tree, node.slot, KEEL_ROLE_FIELD, field.name.bytes);
    if (attached) keel_component_attach(world, node.slot, field.name.bytes);
    keel_text_free(&field.name);
    return attached || KEEL_FAIL(world->diag, KEEL_NOWHERE,
                                 "%s: no expression computes \"%s\" here", __func__, path);
}

bool keel_node_is_shown(const keel_world *world, keel_node node) {
    if (!keel_node_check(world, node, __func__)) return false;
    keel_row row = keel_row_at(world->tree, node.slot);
    return keel_nodes_of(row.chunk)->shown & keel_bit(row.index);
}

keel_affine keel_node_world_transform(const keel_world *world, keel_node node) {
    if (!keel_node_check(world, node, __func__)) return (keel_affine){0};
    return keel_row_transform(keel_row_at(world->tree, node.slot), world->clock.tick, 1);
}

keel_vec3 keel_node_world_position(const keel_world *world, keel_node node) {
    if (!keel_node_check(world, node, __func__)) return (keel_vec3){0};
    keel_affine transform = keel_node_world_transform(world, node);
    return (keel_vec3){transform.rows[0][3], transform.rows[1][3], transform.rows[2][3]};
}

void *keel_node_component(const keel_world *world, keel_node node, const keel_type *type) {
    if (!keel_node_check(world, node, __func__)) return NULL;
    int kind = keel_catalog_find(world->catalog, type);
    if (kind < 0) {
        keel_report(world->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "%s was given %s, which is not a component", __func__,
                    type ? type->name : "no type");
        return NULL;
    }
    const keel_component *component = keel_component_on(world, node.slot, kind);
    return component ? keel_component_data(component) : NULL;
}
