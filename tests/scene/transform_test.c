/* World transforms and culling, against plain double-precision arithmetic. */
#include "support/play.h"

enum { MOST = 300, NO_PARENT = -1 };

typedef struct {
    double m[3][4];
} matrix;

typedef struct {
    keel_node handle;
    int parent;
    double position[3], rotation[3], scale[3];
    bool visible, alive;
} twin;

typedef struct {
    play *game;
    uint64_t seed;
    twin nodes[MOST];
    int count;
} forest;

static const matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static matrix product(matrix a, matrix b) {
    matrix c = {0};
    for (int r = 0; r < 3; r++) {
        for (int k = 0; k < 12; k++) c.m[r][k % 4] += a.m[r][k / 4] * b.m[k / 4][k % 4];
        c.m[r][3] += a.m[r][3];
    }
    return c;
}

static matrix turn(int axis, double degrees) {
    matrix made = identity;
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    made.m[u][u] = made.m[v][v] = cos(degrees * M_PI / 180);
    made.m[v][u] = sin(degrees * M_PI / 180);
    made.m[u][v] = -made.m[v][u];
    return made;
}

static matrix world_of(const forest *f, int index) {
    if (index == NO_PARENT) return identity;
    const twin *node = &f->nodes[index];
    matrix own = product(turn(1, node->rotation[1]),
                         product(turn(0, node->rotation[0]), turn(2, node->rotation[2])));
    for (int k = 0; k < 9; k++) own.m[k / 3][k % 3] *= node->scale[k % 3];
    for (int r = 0; r < 3; r++) own.m[r][3] = node->position[r];
    return product(world_of(f, node->parent), own);
}

static bool is_within(const forest *f, int index, int top) {
    while (index != NO_PARENT && index != top) index = f->nodes[index].parent;
    return index == top;
}

static double between(forest *f, double low, double high) {
    return low + (high - low) * test_fraction(&f->seed);
}

static void set_vector(forest *f, const twin *node, const char *field, const double *v) {
    require(keel_node_set(f->game->world, node->handle, field, keel_vector(v[0], v[1], v[2])));
}

static void shake(forest *f, twin *node) {
    for (int k = 0; k < 3; k++) {
        node->position[k] = between(f, -3, 3);
        node->rotation[k] = between(f, -900, 900);
        node->scale[k] = between(f, 0.7, 1.3) * (test_below(&f->seed, 5) ? 1 : -1);
    }
    node->visible = test_below(&f->seed, 12) != 0;
    set_vector(f, node, "position", node->position);
    set_vector(f, node, "rotation", node->rotation);
    set_vector(f, node, "scale", node->scale);
    require(keel_node_set(f->game->world, node->handle, "visible", keel_bool(node->visible)));
}

static int any_node(forest *f) {
    int index = (int)test_below(&f->seed, (size_t)f->count + 1) - 1;
    return index != NO_PARENT && f->nodes[index].alive ? index : NO_PARENT;
}

static keel_node handle_of(const forest *f, int index) {
    return index == NO_PARENT ? keel_world_scene(f->game->world) : f->nodes[index].handle;
}

static void change(forest *f) {
    int one = any_node(f), other = any_node(f);
    size_t action = test_below(&f->seed, 20);
    if (action < 10 && f->count < MOST) {
        keel_spawn_desc desc = {.actor = action % 2 ? "Box" : "Ball", .parent = handle_of(f, one)};
        f->nodes[f->count] =
            (twin){.handle = keel_spawn(f->game->world, &desc), .parent = one, .alive = true};
        shake(f, &f->nodes[f->count++]);
    } else if (one == NO_PARENT) {
        play_run(f->game, 1);
    } else if (action < 15) {
        shake(f, &f->nodes[one]);
    } else if (action < 19 && !is_within(f, other, one)) {
        require(keel_scope_move(f->game->tree, handle_of(f, one), handle_of(f, other)));
        f->nodes[one].parent = other;
    } else {
        require(keel_destroy(f->game->world, handle_of(f, one)));
        for (int i = 0; i < f->count; i++) f->nodes[i].alive &= !is_within(f, i, one);
    }
}

static void assert_matches(forest *f) {
    play_draw(f->game, 1);
    size_t shown = 0, mirrored = 0;
    for (int i = 0; i < f->count; i++) {
        assert_int_equal(keel_scope_exists(f->game->tree, f->nodes[i].handle), f->nodes[i].alive);
        if (!f->nodes[i].alive) continue;
        matrix want = world_of(f, i);
        keel_affine got = keel_node_world_transform(f->game->world, f->nodes[i].handle);
        for (int k = 0; k < 12; k++)
            assert_near(got.rows[k / 4][k % 4], want.m[k / 4][k % 4], 1e-3);
        bool visible = true, flipped = false;
        for (int at = i; at != NO_PARENT; at = f->nodes[at].parent) {
            const double *scale = f->nodes[at].scale;
            visible &= f->nodes[at].visible;
            flipped ^= scale[0] * scale[1] * scale[2] < 0;
        }
        shown += visible;
        mirrored += visible && flipped;
    }
    assert_int_equal(f->game->instance_count, shown);
    assert_int_equal(f->game->mirrored, mirrored);
}

TEST(random_trees_match_the_reference_as_they_are_changed) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        forest *f = keel_alloc(1, sizeof *f);
        f->seed = seed;
        f->game = play_open("actor: {Box: {model: {}}, Ball: {model: {shape: sphere}}}\n" SCENE
                            "   eye: {position: [0, 0, 500], camera: {}}\n");
        for (int round = 0; round < 120; round++) {
            for (size_t n = test_below(&f->seed, 12); n > 0; n--) change(f);
            assert_matches(f);
        }
        play_close(f->game);
        free(f);
    }
}

TEST(rotation_is_about_z_then_x_then_y) {
    play *game = play_open(SCENE "   a: {rotation: [90, 90, 90], scale: [2, 3, 4], children: {x: "
                                 "{position: [1, 0, 0]}, y: {position: [0, 1, 0]}}}\n");
    assert_at(game, "a/x", 2, 0, 0);
    assert_at(game, "a/y", 0, 0, 3);
    play_close(game);
}

TEST(an_angle_is_still_exact_after_many_turns) {
    play *game = play_open(
        SCENE "   a: {rotation: {z: = 3.6e9 + 90 * tick}, children: {b: {position: [1, 0, 0]}}}\n");
    play_run(game, 1);
    assert_at(game, "a/b", 0, 1, 0);
    play_close(game);
}

static bool is_drawn(const play *game, const keel_affine *box) {
    for (size_t i = 0; i < game->instance_count; i++) {
        const keel_affine *at = &game->instances[i].world;
        if (at->rows[0][3] == box->rows[0][3] && at->rows[1][3] == box->rows[1][3]) return true;
    }
    return false;
}

TEST(culling_drops_most_of_a_scene_and_nothing_on_screen) {
    play *game = play_open(
        SCENE
        "   eye: {rotation: '= vec3(tick * 31, tick * 77, 0)', camera: {far: 25}}\n"
        "   a:\n"
        "    repeat: 600\n"
        "    position: = vec3(random(index, 1), random(index, 2), random(index, 3)) * 50 - 25\n"
        "    rotation: = vec3(index * 13, index * 29, index * 7)\n"
        "    scale: = vec3(0.1, 1, random(index) * 8 - 4)\n"
        "    children: {b: {rotation: [40, 50, 0], scale: [3, 1, 0.2], model: {}}}\n");
    size_t on_screen = 0;
    for (int frame = 0; frame < 12; frame++) {
        play_run(game, 1);
        play_draw(game, 1);
        assert_in_range(game->instance_count, 1, 200);
        for (keel_node a = play_node(game, "a[0]"); a.slot;
             a = keel_scope_next_sibling(game->tree, a)) {
            keel_affine box =
                keel_node_world_transform(game->world, keel_find(game->world, a, "b"));
            if (!play_sees_corner(game, &box)) continue;
            assert_true(is_drawn(game, &box));
            on_screen++;
        }
    }
    assert_true(on_screen > 100);
    play_close(game);
}
