/* The game's rules. `keel run` compiles every .c file under src/. */
#include <keel/keel.h>

#include <math.h>

static const float island_radius = 5.4f;

/* A component is a struct that sits on a node: `components: {Player: {speed: 5}}` in YAML. */
typedef struct {
    float speed;
} Player;
KEEL_TYPE(Player, KEEL_FIELD(speed, .initial = 5, .min = 0, .doc = "Metres a second."));

static void walk(keel_world *world, keel_node node, void *component) {
    const Player *player = component;
    float x = (float)keel_axis(world, "move_x"), z = (float)-keel_axis(world, "move_y");
    if (x == 0 && z == 0) return;

    float stride = player->speed * (float)keel_world_dt(world) / fmaxf(1, hypotf(x, z));
    keel_vec3 at = keel_node_position(world, node);
    at.x += x * stride;
    at.z += z * stride;
    float beyond = fmaxf(1, hypotf(at.x, at.z) / island_radius);
    keel_node_set_position(world, node, (keel_vec3){at.x / beyond, at.y, at.z / beyond});
    keel_node_set_rotation(world, node, (keel_vec3){0, atan2f(-x, -z) * 180 / (float)M_PI, 0});
}

typedef struct {
    float reach;
} Coin;
KEEL_TYPE(Coin, KEEL_FIELD(reach, .initial = 0.9, .min = 0, .doc = "How near the player must be."));

static void collect(keel_world *world, keel_node node, void *component) {
    const Coin *coin = component;
    keel_vec3 at = keel_node_world_position(world, node);
    keel_vec3 player = keel_node_world_position(world, keel_find(world, node, "/player"));
    if (hypotf(player.x - at.x, player.z - at.z) > coin->reach) return;

    keel_destroy(world, node);
    keel_tree *tree = keel_world_tree(world);
    double collected = keel_scope_get(tree, node, "collected", keel_number(0)).number;
    keel_scope_put(tree, keel_tree_root(tree), "collected", keel_number(collected + 1));
}

void keel_game(keel_context *context) {
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Player), .tick = walk});
    keel_bind_component(context, &(keel_component_desc){KEEL_TYPE_OF(Coin), .tick = collect});
}
