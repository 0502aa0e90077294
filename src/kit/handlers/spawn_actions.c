/* The actions `spawn` and `effect`. */
#include "kit/handlers/actions.h"

#include <keel/app.h>

/* Spawns that multiply from tick to tick are stopped here, long before the world is full. */
enum { MOST_SPAWNS = 100000, MOST_SPAWNED_NODES = 1000000 };

static keel_argument *arguments_of(const keel_spawn_action *action, size_t *count) {
    keel_argument *arguments = keel_alloc(action->with.count + 1, sizeof *arguments);
    *count = 0;
    for (size_t i = 0; i < action->with.count; i++)
        arguments[(*count)++] = (keel_argument){action->with.keys[i], action->with.items[i]};
    return arguments;
}

/* Only the arguments that are known can be tried. */
static bool inspect(const keel_deed *deed, const char *kind) {
    const keel_spawn_action *action = deed->action, *written = deed->written;
    if (!keel_deed_names(deed, &written->name, action->name, kind)) return false;
    keel_world *world = deed->occasion->world;
    for (size_t i = 0; action->name && !deed->occasion->node.slot && i < action->with.count; i++) {
        keel_origin origin = keel_deed_origin(deed, &written->with.items[i]);
        if (origin.varies) continue;
        keel_diag said = {0};
        keel_argument argument = {action->with.keys[i], action->with.items[i]};
        keel_release(
            keel_configs_get(keel_world_configs(world), kind, action->name, &argument, 1, &said));
        if (said.errors)
            keel_report(keel_world_diag(world), KEEL_ERROR, origin.where, "%s",
                        said.messages[0].text);
        keel_diag_clear(&said);
    }
    return true;
}

/* A bullet, say, may work out its own position from its arguments. */
static bool places_itself(keel_configs *configs, const char *name) {
    const keel_kind_desc *kind = NULL;
    for (size_t i = 0; (kind = keel_configs_kind(configs, i)) && !keel_same(kind->name, "actor");)
        i++;
    const keel_config *actor =
        kind ? keel_configs_get(configs, "actor", name, NULL, 0, NULL) : NULL;
    bool written = false;
    keel_field field;
    for (size_t i = 0; actor && keel_type_field(kind->type, i, &field); i++) {
        if (!keel_same(field.name, "position")) continue;
        const char *data = keel_config_data(actor, kind->type);
        written = keel_config_origin(actor, data + field.offset).written;
    }
    keel_release(actor);
    return written;
}

static void place(const keel_deed *deed, keel_node node, bool is_actor) {
    const keel_spawn_action *action = deed->action, *written = deed->written;
    keel_world *world = deed->occasion->world;
    if (keel_deed_origin(deed, &written->rotation).written)
        keel_node_set_rotation(world, node, action->rotation);
    if (keel_deed_origin(deed, &written->at).written) {
        keel_node_teleport(world, node, action->at);
    } else if (!action->parent.slot &&
               !(is_actor && places_itself(keel_world_configs(world), action->name))) {
        keel_node_teleport(world, node, keel_node_world_position(world, deed->occasion->node));
    }
}

static size_t count_nodes(const keel_tree *tree, keel_node node) {
    size_t count = 1;
    for (keel_node child = keel_scope_first_child(tree, node); child.slot;
         child = keel_scope_next_sibling(tree, child))
        count += count_nodes(tree, child);
    return count;
}

/* The game ends, since each later tick would be as slow and as far from what was meant. */
static bool refuse(const keel_deed *deed) {
    const keel_spawn_action *written = deed->written;
    if (deed->handling->spawns == SIZE_MAX) return false;
    deed->handling->spawns = SIZE_MAX;
    keel_app_quit(keel_get(deed->context, KEEL_TYPE_OF(keel_app)), 1);
    keel_report(keel_world_diag(deed->occasion->world), KEEL_ERROR,
                keel_deed_origin(deed, &written->name).where,
                "handlers pass the limit of %d spawns or %d nodes in one tick here; see whether "
                "they multiply",
                MOST_SPAWNS, MOST_SPAWNED_NODES);
    return false;
}

static bool spawn(const keel_deed *deed, const char *kind) {
    if (!deed->handling) return inspect(deed, kind);
    if (deed->handling->spawns >= MOST_SPAWNS ||
        deed->handling->spawned_nodes >= MOST_SPAWNED_NODES)
        return refuse(deed);
    const keel_spawn_action *action = deed->action;
    keel_world *world = deed->occasion->world;
    bool is_actor = keel_same(kind, "actor");
    keel_spawn_desc desc = {action->name, action->parent, .kind = is_actor ? NULL : kind};
    keel_argument *arguments = arguments_of(action, &desc.argument_count);
    desc.arguments = arguments;
    keel_node node = keel_spawn(world, &desc);
    free(arguments);
    if (!keel_scope_exists(keel_world_tree(world), node)) return node.slot != 0;
    deed->handling->spawns++;
    deed->handling->spawned_nodes += count_nodes(keel_world_tree(world), node);
    place(deed, node, is_actor);
    return true;
}

bool keel_do_spawn(const keel_deed *deed) { return spawn(deed, "actor"); }

bool keel_do_effect(const keel_deed *deed) { return spawn(deed, "effect"); }
