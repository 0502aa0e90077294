/* What one node holds now, as sections of named values. */
#include "app/report.h"
#include "editor/debug/debug.h"
#include "editor/debug/locate.h"
#include "reflect/path.h"
#include "reflect/value.h"

/* A component may hold long lists, or pointers that lead in a ring. */
enum { MOST_VALUES = 200, MOST_ITEMS = 16, DEEPEST_FIELD = 6 };

KEEL_DECLARE_TYPE(keel_shape);

typedef struct {
    const keel_world *world;
    keel_node node;
    json_t *sections;
    json_t *values;  /* Of the last section. */
    keel_text path;  /* Of the field being read, in the actor. */
    size_t name_at;  /* Where in that its name in the section starts. */
    bool with_state; /* A plug-in's own state is not kept up to date between snapshots. */
} probe;

static void begin_section(probe *p, const char *name, const char *role) {
    p->values = json_array();
    json_array_append_new(p->sections, json_pack("{so ss so}", "name", keel_json_text(name), "role",
                                                 role, "values", p->values));
}

static json_t *describe_value(const keel_world *world, keel_value value) {
    if (value.type == KEEL_STRING) return keel_json_text(value.text);
    if (value.type != KEEL_NODE || !keel_scope_exists(world->tree, value.node))
        return keel_json_value(value);
    keel_text path = {0};
    keel_locate_path(world, value.node, &path);
    json_t *json = keel_json_text(keel_text_get(&path));
    keel_text_free(&path);
    return json;
}

/* The result is the section's. */
static json_t *add_value(probe *p, const char *name, keel_value value) {
    static const char *const types[] = {
        [KEEL_NONE] = "none",   [KEEL_BOOL] = "bool",     [KEEL_NUMBER] = "number",
        [KEEL_VEC2] = "vec2",   [KEEL_VEC3] = "vec3",     [KEEL_VEC4] = "vec4",
        [KEEL_COLOR] = "color", [KEEL_STRING] = "string", [KEEL_NODE] = "node"};
    json_t *json = json_pack("{so ss so}", "name", keel_json_text(name), "type", types[value.type],
                             "value", describe_value(p->world, value));
    json_array_append_new(p->values, json);
    return json;
}

static void add_writer(json_t *json, keel_row row, int slot) {
    if (slot == KEEL_NO_SLOT || !keel_chunk_layout(row.chunk)->slots[slot].formula) return;
    bool detached = row.chunk->detached[slot] & keel_bit(row.index);
    json_object_set_new(json, "expression", json_string(detached ? "detached" : "attached"));
}

static json_t *add_slot(probe *p, const char *name, uint32_t scope, size_t slot) {
    keel_row row = keel_row_at(p->world->tree, scope);
    json_t *json = add_value(p, name, keel_row_get(row, slot));
    add_writer(json, row, (int)slot);
    return json;
}

static void add_transform(probe *p) {
    begin_section(p, "Transform", "transform");
    const keel_layout *layout = keel_layout_at(p->world->tree, p->node.slot);
    for (size_t i = 0; i < KEEL_NODE_SLOTS; i++)
        add_slot(p, layout->slots[i].name, p->node.slot, i);
    keel_vec3 at = keel_node_world_position(p->world, p->node);
    add_value(p, "world_position",
              keel_vector(keel_widen(at.x), keel_widen(at.y), keel_widen(at.z)));
}

static void add_parameters(probe *p) {
    begin_section(p, "Parameters", "parameters");
    const keel_layout *layout = keel_layout_at(p->world->tree, p->node.slot);
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        bool is_inner = slot->name[0] == KEEL_BORN[0] || slot->name[0] == KEEL_ITEM_MARK;
        if (slot->role == KEEL_ROLE_PARAMETER && !is_inner)
            add_slot(p, slot->name, p->node.slot, i);
    }
}

/* Adds a scope's symbols, but for those that a nearer one hides. */
static void add_symbols_of(probe *p, uint32_t scope, keel_map *seen) {
    const keel_layout *layout = keel_layout_at(p->world->tree, scope);
    for (size_t i = 0; i < layout->slot_count && json_array_size(p->values) < MOST_VALUES; i++) {
        const keel_slot *slot = &layout->slots[i];
        if (slot->role != KEEL_ROLE_SYMBOL || keel_map_get_text(seen, slot->name)) continue;
        keel_map_put_text(seen, slot->name)->value = seen;
        json_t *json = add_slot(p, slot->name, scope, i);
        if (scope != p->node.slot)
            json_object_set_new(json, "from",
                                keel_json_text(keel_record_at(p->world->tree, scope)->name));
    }
}

/* A node has a slot for its age only if it reads it, and the root's is not its own. */
static void add_age(probe *p, keel_map *seen) {
    if (keel_map_get_text(seen, "age")) return;
    keel_map_put_text(seen, "age")->value = seen;
    double born = keel_node_at(p->world, p->node.slot)->born;
    add_value(p, "age", keel_number(p->world->clock.time - born));
}

static void add_leaf(probe *p, keel_value value) {
    const keel_tree *tree = p->world->tree;
    int slot = keel_layout_find(keel_layout_at(tree, p->node.slot), KEEL_ROLE_FIELD,
                                keel_interned(tree, p->path.bytes));
    add_writer(add_value(p, p->path.bytes + p->name_at, value), keel_row_at(tree, p->node.slot),
               slot);
}

static void add_struct(probe *p, const keel_type *type, const char *object, int depth);

/* A config that is only pointed to does not change as the game runs, and has its own form. */
static bool is_shared(const probe *p, const keel_type *type) {
    const keel_catalog *catalog = p->world->catalog;
    return type == KEEL_TYPE_OF(keel_actor) ||
           (keel_configs_kind_of(catalog->configs, type) &&
            keel_catalog_find(catalog, type) <= (int)KEEL_MODELS);
}

static void add_item(probe *p, const keel_field *field, const void *at, int depth) {
    const keel_type *type = field->type();
    if (field->indirect) at = is_shared(p, type) ? NULL : *(const void *const *)at;
    if (!at) return;
    if (type->form == KEEL_FORM_VARIANT) {
        const keel_variant *variant = at;
        if (!variant->type || !variant->data) return;
        add_leaf(p, keel_string(variant->type->name));
        add_struct(p, variant->type, variant->data, depth + 1);
    } else if (type->form == KEEL_FORM_STRUCT) {
        add_struct(p, type, at, depth + 1);
    } else {
        add_leaf(p, keel_leaf_load(type, at));
    }
}

static void add_items(probe *p, const keel_field *field, const void *at, int depth) {
    keel_items list = keel_items_load(field, at);
    size_t size = p->path.size;
    for (size_t i = 0; list.items && i < KEEL_MIN(list.count, MOST_ITEMS); i++) {
        if (json_array_size(p->values) >= MOST_VALUES) return;
        keel_path_add(&p->path, (keel_step){list.keys ? list.keys[i] : NULL, i});
        add_item(p, field, (const char *)list.items + i * keel_item_size(field), depth);
        keel_text_cut(&p->path, size);
    }
    if (list.count <= MOST_ITEMS) return;
    keel_text_add(&p->path, " (count)");
    add_leaf(p, keel_number((double)list.count));
}

static void add_struct(probe *p, const keel_type *type, const char *object, int depth) {
    size_t size = p->path.size;
    for (size_t i = 0; depth < DEEPEST_FIELD && i < type->field_count; i++) {
        const keel_field *field = &type->fields[i];
        if (json_array_size(p->values) >= MOST_VALUES) return;
        if (field->injected || field->deferred || (field->state && !p->with_state)) continue;
        if (field->name) keel_path_add(&p->path, (keel_step){.key = field->name});
        if (field->container == KEEL_CONTAINER_NONE) {
            add_item(p, field, object + field->offset, depth);
        } else {
            add_items(p, field, object + field->offset, depth);
        }
        keel_text_cut(&p->path, size);
    }
}

/* Nodes share a model, and have only the values that vary among them. */
static void add_model(probe *p, const keel_model_config *model) {
    const char *shape = KEEL_TYPE_OF(keel_shape)->words[model->shape];
    add_value(p, model->file ? "file" : "shape", keel_string(model->file ? model->file : shape));
    const keel_layout *layout = keel_layout_at(p->world->tree, p->node.slot);
    for (size_t i = 0; i < layout->slot_count; i++) {
        const keel_slot *slot = &layout->slots[i];
        if (slot->role == KEEL_ROLE_FIELD && keel_starts_with(slot->name, "model."))
            add_slot(p, slot->name + strlen("model."), p->node.slot, i);
    }
}

static void add_component(probe *p, const keel_blueprint_part *part) {
    const keel_component_kind *kind = &p->world->catalog->components.items[part->kind];
    const char *name = keel_debug_part_name(p->world, part);
    begin_section(p, name, "component");
    if (part->kind == KEEL_MODELS) {
        add_model(p, part->data);
        return;
    }
    const keel_component *live = keel_component_on(p->world, p->node.slot, part->kind);
    keel_text_cut(&p->path, 0);
    keel_text_format(&p->path, "%s%s", kind->key ? "" : "components.", name);
    p->name_at = p->path.size + 1;
    p->with_state = !kind->key;
    if (live) add_struct(p, kind->type, keel_component_data(live), 0);
}

static json_t *describe_sections(const keel_world *world, keel_node node) {
    probe p = {world, node, .sections = json_array()};
    keel_map seen = {0};
    add_transform(&p);
    add_parameters(&p);
    begin_section(&p, "Symbols", "symbols");
    add_symbols_of(&p, node.slot, &seen);
    add_age(&p, &seen);
    const keel_blueprint *blueprint = keel_node_at(world, node.slot)->blueprint;
    for (size_t i = 0; i < blueprint->parts.count; i++)
        add_component(&p, &blueprint->parts.items[i]);
    begin_section(&p, "Symbols from above", "inherited");
    for (uint32_t at = node.slot; (at = keel_record_at(world->tree, at)->parent);)
        add_symbols_of(&p, at, &seen);
    keel_map_free(&seen);
    keel_text_free(&p.path);
    return p.sections;
}

json_t *keel_debug_get_node(keel_exchange *exchange) {
    const char *path = NULL;
    if (!keel_in_text(exchange, "node", KEEL_NEEDED, &path)) return NULL;
    const keel_world *world = exchange->editor->app->world;
    keel_node node = keel_locate_node(world, path);
    /* No mistake: the game may destroy a node at any time. */
    if (!node.slot) return json_pack("{sb}", "exists", false);
    return json_pack("{sb sb so so}", "exists", true, "shown", keel_node_is_shown(world, node),
                     "selection", keel_locate_selection(world, node), "sections",
                     describe_sections(world, node));
}
