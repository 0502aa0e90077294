#include "editor/debug/locate.h"

#include "reflect/path.h"

/* A name is not looked for further than this, so that a path is quick to write in any crowd. */
enum { MOST_SIBLINGS_COMPARED = 256 };

static bool name_is_enough(const keel_world *world, uint32_t node) {
    const keel_record *record = keel_record_at(world->tree, node);
    keel_node parent = keel_handle_at(world->tree, record->parent);
    if (keel_node_equal(keel_node_at(world, node)->maker, parent)) return true;
    uint32_t at = keel_record_at(world->tree, parent.slot)->first;
    for (int i = 0; at != node && i < MOST_SIBLINGS_COMPARED; i++) {
        const keel_record *other = keel_record_at(world->tree, at);
        if (other->copy == record->copy && keel_same(other->name, record->name)) return false;
        at = other->next;
    }
    return at == node;
}

void keel_locate_path(const keel_world *world, keel_node node, keel_text *path) {
    KEEL_ARRAY(uint32_t) steps = {0};
    for (uint32_t at = node.slot; at > KEEL_ROOT_SLOT && at != world->scene.slot;
         at = keel_record_at(world->tree, at)->parent)
        KEEL_PUSH(steps, at);
    for (size_t i = steps.count; i-- > 0;) {
        uint32_t at = steps.items[i];
        const keel_record *record = keel_record_at(world->tree, at);
        keel_tree_write_path(world->tree, record->parent, at, path);
        if (!keel_is_node_at(world, at) || !name_is_enough(world, at))
            keel_text_format(path, "#%u.%u", at, keel_seat_at(world->tree, at)->generation);
        if (i) keel_text_add(path, "/");
    }
    KEEL_ARRAY_FREE(steps);
}

/* The child that a step such as `bullet#17.2` names, or 0. */
static uint32_t step_by_handle(const keel_tree *tree, uint32_t from, const char *step,
                               size_t size) {
    while (size && step[size - 1] != '#') size--;
    if (!size) return 0;
    char *end = NULL;
    keel_scope handle = {.slot = (uint32_t)strtoul(step + size, &end, 10)};
    if (*end != '.') return 0;
    handle.generation = (uint32_t)strtoul(end + 1, NULL, 10);
    if (!keel_scope_exists(tree, handle)) return 0;
    const keel_record *record = keel_record_at(tree, handle.slot);
    bool is_named = !record->name || keel_is_named(record, step, size - 1);
    return record->parent == from && is_named ? handle.slot : 0;
}

keel_node keel_locate_node(const keel_world *world, const char *path) {
    uint32_t at = keel_scope_exists(world->tree, world->scene) ? world->scene.slot : 0;
    while (at && *path) {
        size_t size = strcspn(path, "/");
        uint32_t next = step_by_handle(world->tree, at, path, size);
        at = next ? next : keel_take_step(world->tree, at, path, size);
        path += size + (path[size] == '/');
    }
    return keel_is_node_at(world, at) ? keel_handle_at(world->tree, at) : (keel_node){0};
}

static void add_child(keel_node_source *source, const char *name) {
    keel_path_add(&source->path, (keel_step){.key = "children"});
    keel_path_add(&source->path, (keel_step){.key = name});
}

static void follow_recipe(const keel_recipe *recipe, keel_node_source *source) {
    if (recipe->maker) {
        follow_recipe(recipe->maker, source);
        add_child(source, recipe->name);
    } else {
        source->kind = recipe->kind;
        source->name = recipe->name;
    }
}

/* A node that was spawned from a field has no recipe, but that field may use a global config. */
static bool follow_use(const keel_world *world, const keel_config *held, keel_node_source *source) {
    const keel_config *named =
        held && held->name
            ? keel_configs_get(world->catalog->configs, held->kind->name, held->name, NULL, 0, NULL)
            : NULL;
    if (!named) return false;
    keel_release(named);
    source->kind = held->kind->name;
    source->name = held->name;
    return true;
}

static bool follow_makers(const keel_world *world, uint32_t node, keel_node_source *source) {
    const keel_node_data *data = keel_node_at(world, node);
    const keel_record *record = keel_record_at(world->tree, node);
    source->repeated |= record->copy != 0;
    if (keel_scope_exists(world->tree, data->maker)) {
        if (!follow_makers(world, data->maker.slot, source)) return false;
        add_child(source, record->name);
        return true;
    }
    if (!data->recipe) return follow_use(world, data->blueprint->written, source);
    follow_recipe(data->recipe, source);
    return true;
}

bool keel_locate_source(const keel_world *world, keel_node node, keel_node_source *source) {
    *source = (keel_node_source){0};
    if (!keel_scope_exists(world->tree, node) || !keel_is_node_at(world, node.slot) ||
        !follow_makers(world, node.slot, source))
        return false;
    source->spawned = !keel_same(source->kind, "scene");
    return true;
}

json_t *keel_locate_selection(const keel_world *world, keel_node node) {
    keel_text path = {0};
    keel_locate_path(world, node, &path);
    keel_node_source source;
    json_t *selection = keel_locate_source(world, node, &source)
                            ? json_pack("{s{ss ss} ss sb sb}", "subject", "kind", source.kind,
                                        "name", source.name, "path", keel_text_get(&source.path),
                                        "repeated", source.repeated, "spawned", source.spawned)
                            : NULL;
    if (!selection) selection = json_object();
    json_object_set_new(selection, "node", json_string(keel_text_get(&path)));
    keel_text_free(&source.path);
    keel_text_free(&path);
    return selection;
}
