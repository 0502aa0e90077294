/* The short cuts of transforms and culling change no result, on either code path. */
#include "animation/arm.h"
#include "base/map.h"

enum { MOST = 700 };

static const char *const paths[] = {"", "portable"};

/* Each clump has chunks of its own, as no two actors have the same symbols. */
static const char actors[] = "actor:\n"
                             " A: {model: {}, symbols: {a: 0}}\n"
                             " B: {model: {}, symbols: {b: 0}}\n"
                             " C: {model: {}, symbols: {c: 0}}\n"
                             " D: {model: {}, symbols: {d: 0}}\n"
                             " Held: {model: {}, bone: hand}\n"
                             " Stretched: {model: {}, bone: hand, symbols: {s: 0}}\n";

/* A triangle, and a bone that stretches what hangs from it. */
static const char giant[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 1]}],"
    " \"nodes\": [{\"mesh\": 0}, {\"name\": \"hand\", \"scale\": [25, 1, 1]}],"
    " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
    " \"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
    " \"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

typedef struct {
    play *game;
    uint64_t seed;
    keel_node boxes[MOST];
    size_t count, held; /* The first `held` hang from a bone. */
    size_t on_screen, drawn, all;
} yard;

static float between(uint64_t *seed, double low, double high) {
    return (float)(low + (high - low) * test_fraction(seed));
}

static keel_vec3 any_vector(uint64_t *seed, double most) {
    keel_vec3 made;
    made.x = between(seed, -most, most);
    made.y = between(seed, -most, most);
    made.z = between(seed, -most, most);
    return made;
}

static keel_node any_box(yard *y) { return y->boxes[test_below(&y->seed, y->count)]; }

static keel_node add_box(yard *y, const char *actor, keel_node parent, double spread) {
    keel_node node =
        keel_spawn(y->game->world, &(keel_spawn_desc){.actor = actor, .parent = parent});
    require(node.slot && y->count < MOST);
    keel_node_set_position(y->game->world, node, any_vector(&y->seed, spread));
    y->boxes[y->count++] = node;
    return node;
}

static void add_clumps(yard *y) {
    add_box(y, "Stretched", play_node(y->game, "giant"), 0.1);
    for (y->held = 1; y->held < 10; y->held++) add_box(y, "Held", play_node(y->game, "arm"), 1);
    for (size_t i = 0; i < y->held; i++) add_box(y, "A", y->boxes[i], 1);
    for (const char *name = "ABCD"; *name; name++) {
        const char actor[] = {*name, '\0'};
        keel_node top = add_box(y, actor, keel_world_scene(y->game->world), 20);
        for (int depth = 0; depth < 3; depth++) {
            keel_node parent = top;
            for (size_t n = 1 + test_below(&y->seed, 40); n > 0; n--)
                top = add_box(y, actor, parent, 1);
        }
    }
}

static bool is_within(const yard *y, keel_node node, keel_node top) {
    while (node.slot && node.slot != top.slot) node = keel_scope_parent(y->game->tree, node);
    return node.slot != 0;
}

/* A stretched parent of a turned child shears it, and a negative scale mirrors. */
static void change(yard *y) {
    keel_world *world = y->game->world;
    keel_node node = any_box(y), other = any_box(y);
    /* Half of the changes are to a parent, so that whole chunks move. */
    if (test_below(&y->seed, 2)) node = keel_scope_parent(y->game->tree, node);
    if (node.slot == keel_world_scene(world).slot) return;
    switch (test_below(&y->seed, 8)) {
    case 0: keel_node_set_scale(world, node, any_vector(&y->seed, 12)); break;
    case 1: keel_node_set_scale(world, node, (keel_vec3){1, 1, 1}); break;
    case 2: keel_node_set_rotation(world, node, any_vector(&y->seed, 180)); break;
    case 3: keel_node_set_position(world, node, any_vector(&y->seed, 25)); break;
    case 4:
        keel_node_set_position(world, play_node(y->game, "arm"), any_vector(&y->seed, 15));
        break;
    case 5:
        node = y->boxes[y->held + test_below(&y->seed, y->count - y->held)];
        if (!is_within(y, other, node)) require(keel_scope_move(y->game->tree, node, other));
        break;
    case 6: keel_node_teleport(world, node, any_vector(&y->seed, 25)); break;
    default: keel_node_set_position(world, node, any_vector(&y->seed, 1));
    }
}

static bool is_drawn(const play *game, const keel_affine *box) {
    for (size_t i = 0; i < game->instance_count; i++) {
        bool same = true;
        for (int k = 0; same && k < 12; k++)
            same = game->instances[i].world.rows[k / 4][k % 4] == box->rows[k / 4][k % 4];
        if (same) return true;
    }
    return false;
}

static void assert_none_is_lost(yard *y, float fraction) {
    play_draw(y->game, fraction);
    const keel_frame frame = {.view = y->game->view, .fraction = fraction};
    for (size_t i = 0; i < y->count; i++) {
        keel_affine box = keel_node_drawn_transform(y->game->world, y->boxes[i], &frame);
        if (!play_sees_corner(y->game, &box)) continue;
        require(is_drawn(y->game, &box));
        y->on_screen++;
    }
    y->drawn += y->game->instance_count;
    y->all += y->count;
}

static void play_round(yard *y) {
    for (size_t n = test_below(&y->seed, 6); n > 0; n--) change(y);
    /* A change that is drawn with no tick is not spread over one. */
    if (test_below(&y->seed, 4)) require(keel_loop_tick(keel_app_loop(y->game->app)));
    assert_none_is_lost(y, between(&y->seed, 0, 1));
    assert_none_is_lost(y, (float)test_below(&y->seed, 2));
}

TEST(culling_by_chunks_loses_no_node_that_is_on_screen) {
    const char *folder =
        arm_project(test_format("%s" SCENE "   eye: {rotation: '= vec3(floor(tick / 3) * 31, "
                                "floor(tick / 3) * 77, 0)', camera: {far: 40}}\n"
                                "   arm: {model: arm.kmesh, animation: Swing}\n"
                                "   giant: {model: giant.gltf, position: [0, 3, 6]}\n",
                                actors));
    test_write(folder, "giant.gltf", giant);
    yard *y = keel_alloc(1, sizeof *y);
    for (uint64_t seed = 1; seed <= 12; seed++) {
        setenv("KEEL_SIMD", paths[seed % 2], 1);
        y->game = play_start(folder, "null");
        y->seed = seed;
        y->count = 0;
        add_clumps(y);
        for (int round = 0; round < 100; round++) play_round(y);
        play_close(y->game);
    }
    unsetenv("KEEL_SIMD");
    assert_true(y->on_screen > y->all / 50);
    assert_true(y->drawn < y->all / 2);
    free(y);
}

/* Every eighth child is tilted by `tilt`, which puts its whole chunk on the longer path. Right
 * angles make zeros, whose signs are what could differ. */
static uint64_t hash_of_upright_children(int tilt, const char *scale) {
    play *game = play_open(
        test_format(SCENE "   top:\n"
                          "    repeat: 24\n"
                          "    position: = vec3(random(index, 1), -0 * index, index %% 3 - 1)\n"
                          "    rotation: = vec3(1, 3, -1) * index * if(index %% 2 == 0, 45, 17.3)\n"
                          "    scale: = vec3(1, index %% 4 - 1.5, 1)\n"
                          "    children:\n"
                          "     child:\n"
                          "      repeat: 32\n"
                          "      symbols:\n"
                          "       turn: = (index - 16) * if(index %% 2 == 0, 45, 11.7)\n"
                          "      position: = vec3(index %% 3 - 1, -0 * index, random(index, 2))\n"
                          "      rotation: = vec3(if(index %% 8 == 7, %d, 0), turn, 0)\n"
                          "      scale: %s\n",
                    tilt, scale));
    uint64_t hash = 0;
    for (int i = 0; i < 24 * 32; i++) {
        if (i % 8 == 7) continue;
        keel_node child = play_node(game, test_format("top[%d]/child[%d]", i / 32, i % 32));
        keel_affine transform = keel_node_world_transform(game->world, child);
        hash = keel_hash_bytes(hash, &transform, sizeof transform);
    }
    play_close(game);
    return hash;
}

TEST(an_upright_node_has_the_same_bits_among_tilted_ones) {
    const char *const scales[] = {"[1, 1, 1]",
                                  "= vec3(index % 5 - 2, index % 3 - 1, 0.3 - index % 2)"};
    for (size_t s = 0; s < KEEL_COUNT(scales); s++) {
        uint64_t want = hash_of_upright_children(0, scales[s]);
        for (size_t p = 0; p < KEEL_COUNT(paths); p++) {
            setenv("KEEL_SIMD", paths[p], 1);
            assert_int_equal(hash_of_upright_children(0, scales[s]), want);
            assert_int_equal(hash_of_upright_children(30, scales[s]), want);
        }
        unsetenv("KEEL_SIMD");
    }
}
