/* A game that does something at random in every tick. It is linked into tests, and compiled by
 * `keel run` as the src/ of the project in chaos/. The sample saves are of it, so what it does must
 * not change. */
#include <keel/keel.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KNOWN = 256 };

typedef struct {
    uint64_t luck;
    uint64_t trail; /* Depends on every handle, and on the order in which things happen. */
    uint64_t hidden_trail;
} Fate;
KEEL_TYPE(Fate, KEEL_FIELD(luck), KEEL_FIELD(trail));

typedef struct {
    int value;
} Rung;
KEEL_TYPE(Rung, KEEL_FIELD(value));

typedef struct {
    int rings;
    keel_loop *loop;
} Bell;
KEEL_TYPE(Bell, KEEL_FIELD(rings, .scoped = true), KEEL_INJECT(loop, keel_loop));

typedef struct {
    double pace;
    const char *note;
    int steps;
    float wind;
    keel_node friend;
    KEEL_LIST_OF(int) history;
    Bell *bell;
    keel_context *context;
    int *cache; /* Not reflected. */
} Mover;
KEEL_TYPE(Mover, KEEL_FIELD(pace, .initial = 1), KEEL_FIELD(note),
          KEEL_FIELD(steps, .scoped = true), KEEL_FIELD(wind, .bound = "wind"), KEEL_FIELD(friend),
          KEEL_LIST(history, .owned = true), KEEL_INJECT(bell, Bell),
          KEEL_INJECT(context, keel_context));

static void note(keel_world *world, uint64_t what) {
    Fate *fate = keel_world_plugin(world, KEEL_TYPE_OF(Fate));
    fate->hidden_trail = (fate->hidden_trail ^ what) * 0x100000001b3U + 1;
}

static unsigned roll(Fate *fate, size_t sides) {
    fate->luck = fate->luck * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((fate->luck >> 33) % sides);
}

static void rebuild(keel_world *world, keel_node node, void *component) {
    (void)world;
    Mover *mover = component;
    mover->cache = malloc(sizeof *mover->cache);
    *mover->cache = (int)node.slot;
}

static void let_go(keel_world *world, keel_node node, void *component) {
    (void)world, (void)node;
    Mover *mover = component;
    free(mover->cache);
    free(mover->history.items);
}

static void enter(keel_world *world, keel_node node, void *component) {
    note(world, (uint64_t)node.generation << 32 | node.slot);
    rebuild(world, node, component);
}

static void leave(keel_world *world, keel_node node, void *component) {
    note(world, ~(uint64_t)node.slot);
    let_go(world, node, component);
}

static void move(keel_world *world, keel_node node, void *component) {
    Mover *mover = component;
    mover->steps = mover->steps % INT32_MAX + 1; /* A spoilt save may hold any number. */
    note(world, (uint64_t)llround(mover->pace * 1000 + mover->wind * 10) + node.slot +
                    (uint64_t)*mover->cache + (mover->note ? strlen(mover->note) : 0) +
                    keel_scope_exists(keel_world_tree(world), mover->friend));
    if (mover->steps % 17) return;
    size_t count = ++mover->history.count;
    int *longer = realloc(mover->history.items, count * sizeof *longer);
    if (!longer) abort();
    mover->history.items = longer;
    longer[count - 1] = mover->steps;
    KEEL_DISPATCH(mover->context, Rung, .value = longer[count / 2]);
}

static size_t list_nodes(keel_tree *tree, keel_node top, keel_node *all, size_t count) {
    for (keel_node at = keel_scope_first_child(tree, top); at.slot && count < MOST_KNOWN;
         at = keel_scope_next_sibling(tree, at)) {
        const char *name = keel_scope_name(tree, at);
        if (!name || strcmp(name, "plain") == 0) continue;
        all[count] = at;
        count = list_nodes(tree, at, all, count + 1);
    }
    return count;
}

static bool is_within(keel_tree *tree, keel_node node, keel_node top) {
    while (node.slot && node.slot != top.slot) node = keel_scope_parent(tree, node);
    return node.slot != 0;
}

static void spawn(keel_world *world, Fate *fate, keel_node parent) {
    static const char *const actors[] = {"Ball", "Ball", "Cart", "Follower", "Spark", NULL};
    unsigned which = roll(fate, 6);
    keel_argument arguments[] = {{"speed", keel_number(roll(fate, 9))},
                                 {"Size", keel_string("Big")}};
    keel_spawn(world, &(keel_spawn_desc){.actor = actors[which],
                                         .name = roll(fate, 5) ? NULL : "lead",
                                         .parent = roll(fate, 2) ? parent : (keel_node){0},
                                         .arguments = arguments,
                                         .argument_count = which < 2 ? which + 1 : 0});
}

static void write_symbol(keel_world *world, Fate *fate, keel_node node) {
    static const char *const names[] = {"mark", "heat", "extra", "wind", "load"};
    keel_tree *tree = keel_world_tree(world);
    const char *name = names[roll(fate, 5)];
    switch (roll(fate, 6)) {
    case 0: keel_scope_remove(tree, node, "mark"); break;
    case 1: keel_scope_put(tree, node, "mark", keel_string("retyped")); break;
    case 2:
        keel_scope_put(tree, keel_tree_root(tree), "wind", keel_number(roll(fate, 8) / 3.0));
        break;
    case 3:
        keel_scope_put(tree, keel_tree_root(tree), "label",
                       keel_string(roll(fate, 2) ? "storm" : "breeze"));
        break;
    default: keel_scope_put(tree, node, name, keel_number(roll(fate, 100) / 7.0)); break;
    }
}

static void write_component(keel_world *world, Fate *fate, keel_node node, keel_node other) {
    Mover *mover = keel_node_component(world, node, KEEL_TYPE_OF(Mover));
    if (!mover) return;
    switch (roll(fate, 5)) {
    case 0: mover->pace = roll(fate, 4); break;
    case 1: mover->wind = (float)roll(fate, 3); break;
    case 2: mover->friend = other; break;
    case 3: keel_node_set(world, node, "components.Mover.note", keel_string("set")); break;
    default: keel_scope_put(keel_world_tree(world), node, "steps", keel_number(5)); break;
    }
}

static void write_field(keel_world *world, Fate *fate, keel_node node) {
    bool is_ball = strcmp(keel_scope_name(keel_world_tree(world), node), "Ball") == 0;
    switch (roll(fate, is_ball ? 5 : 3)) {
    case 0: keel_node_set(world, node, "position.y", keel_number(roll(fate, 9) / 3.0)); break;
    case 1: keel_node_set(world, node, "rotation.y", keel_number(roll(fate, 2000))); break;
    case 2: keel_node_set(world, node, "visible", keel_bool(roll(fate, 2))); break;
    case 3: keel_node_set(world, node, "model.material.color", keel_rgba(0, 1, 0.3, 1)); break;
    default: keel_node_attach(world, node, "position"); break;
    }
}

static void act(keel_world *world, Fate *fate) {
    keel_tree *tree = keel_world_tree(world);
    keel_node all[MOST_KNOWN];
    size_t count = list_nodes(tree, keel_world_scene(world), all, 0);
    if (!count) {
        spawn(world, fate, (keel_node){0});
        return;
    }
    keel_node node = all[roll(fate, count)], other = all[roll(fate, count)];
    switch (roll(fate, 16)) {
    case 0:
    case 1:
    case 2: spawn(world, fate, node); break;
    case 3:
    case 4: keel_destroy(world, node); break;
    case 5:
    case 6:
        if (!is_within(tree, other, node)) keel_scope_move(tree, node, other);
        break;
    case 7:
    case 8:
    case 9: write_symbol(world, fate, node); break;
    case 10:
    case 11: write_field(world, fate, node); break;
    case 12:
    case 13: write_component(world, fate, node, other); break;
    case 14:
        other = keel_scope_create(tree, &(keel_scope_desc){.name = "plain", .parent = node});
        keel_scope_put(tree, other, "friend", keel_node_value(node));
        break;
    default:
        if (!roll(fate, 10)) keel_change_scene(world, roll(fate, 2) ? "Main" : "Other");
        break;
    }
}

static void play(keel_world *world, void *state) {
    Fate *fate = state;
    keel_tree *tree = keel_world_tree(world);
    keel_scope root = keel_tree_root(tree);
    if (!fate->luck)
        fate->luck = 1 + (uint64_t)keel_scope_get(tree, root, "seed", keel_number(0)).number;
    for (int i = 0; i < 3; i++) act(world, fate);
    keel_scope_put(tree, keel_world_scene(world), "trail",
                   keel_number((double)(fate->hidden_trail >> 12)));
}

static void save_fate(keel_world *world, void *state) {
    (void)world;
    Fate *fate = state;
    fate->trail = fate->hidden_trail;
}

static void restore_fate(keel_world *world, void *state) {
    (void)world;
    Fate *fate = state;
    fate->hidden_trail = fate->trail;
}

static void ring(keel_context *context, void *owner, const void *event) {
    (void)owner;
    Bell *bell = keel_get(context, KEEL_TYPE_OF(Bell));
    bell->rings += ((const Rung *)event)->value;
}

void keel_game(keel_context *context) {
    keel_bind_singleton(context, KEEL_TYPE_OF(Bell));
    keel_listen(context, KEEL_TYPE_OF(Rung), ring, NULL);
    keel_bind_component(context, &(keel_component_desc){.type = KEEL_TYPE_OF(Mover),
                                                        .tick = move,
                                                        .added = enter,
                                                        .removed = leave,
                                                        .released = let_go,
                                                        .restored = rebuild});
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(Fate),
                                                  .tick = play,
                                                  .save = save_fate,
                                                  .restored = restore_fate});
}
