/* Rays against nodes. */
#include "base/text.h"
#include "support/play.h"

#define assert_vector(got, want_x, want_y, want_z)                           \
    (assert_near((got).x, want_x, 1e-4), assert_near((got).y, want_y, 1e-4), \
     assert_near((got).z, want_z, 1e-4))

/* Along -Z, from z = 10. */
static keel_ray towards(float x, float y) { return (keel_ray){{x, y, 10}, {0, 0, -3}, 0}; }

static keel_hit hit_by(play *game, keel_ray ray, const keel_ray_filter *filter) {
    keel_hit hit;
    bool found = keel_cast_ray(game->world, ray, filter, &hit);
    assert_int_equal(found, hit.node.slot != 0);
    return hit;
}

static bool hits(play *game, keel_ray ray, const char *path) {
    return hit_by(game, ray, NULL).node.slot == (path ? play_node(game, path).slot : 0);
}

TEST(the_nearest_node_is_hit_with_its_point_normal_and_distance) {
    play *game = play_open(SCENE "   far: {model: {shape: box}, scale: 4, position: [0, 0, -5]}\n"
                                 "   near: {model: {shape: box}, rotation: [0, 45, 0]}\n");
    keel_hit hit = hit_by(game, towards(0.25F, 0.1F), NULL);
    assert_int_equal(hit.node.slot, play_node(game, "near").slot);
    assert_vector(hit.point, 0.25, 0.1, M_SQRT1_2 - 0.25);
    assert_vector(hit.normal, M_SQRT1_2, 0, M_SQRT1_2);
    assert_near(hit.distance, 10.25 - M_SQRT1_2, 1e-5);
    assert_true(hits(game, towards(1, 0), "far") && hits(game, towards(2.01F, 0), NULL));
    assert_true(hits(game, (keel_ray){{1, 0, 10}, {0, 0, -1}, 12.9F}, NULL));
    assert_true(hits(game, (keel_ray){{1, 0, 10}, {0, 0, -1}, 13}, "far"));
    assert_true(hits(game, (keel_ray){{0, 0, 10}, {0, 0, 1}, 0}, NULL));
    play_close(game);
}

TEST(a_ray_passes_the_corner_of_a_balls_box_and_the_backs_that_are_not_drawn) {
    play *game = play_open(
        SCENE "   ball: {model: {shape: sphere}}\n"
              "   back: {model: {shape: plane}, position: [2, 0, 0], rotation: [-90, 0, 0]}\n"
              "   both: {model: {shape: plane, material: {double_sided: true}},\n"
              "          position: [4, 0, 0], rotation: [-90, 0, 0]}\n"
              "   mirrored: {model: {shape: box}, position: [6, 0, 0], scale: [-1, 1, 3]}\n"
              "   flat: {model: {shape: sphere}, position: [8, 0, 0], scale: [1, 1, 0]}\n");
    assert_true(hits(game, towards(0.3F, 0.3F), "ball") && hits(game, towards(0.4F, 0.4F), NULL));
    assert_true(hits(game, towards(2, 0), NULL) && hits(game, towards(4, 0), "both"));
    assert_vector(hit_by(game, towards(4, 0), NULL).normal, 0, 0, 1);
    assert_vector(hit_by(game, towards(6, 0), NULL).point, 6, 0, 1.5);
    assert_vector(hit_by(game, towards(6, 0), NULL).normal, 0, 0, 1);
    assert_true(hits(game, towards(8.3F, 0.3F), "flat") && hits(game, towards(8.4F, 0.4F), NULL));
    play_close(game);
}

TEST(hidden_destroyed_and_filtered_nodes_let_it_through) {
    play *game = play_open(
        SCENE
        "   ghost: {visible: false, position: [0, 0, 6], children: {a: {model: {shape: box}}}}\n"
        "   player: {position: [0, 0, 4], children: {body: {model: {shape: box}}}}\n"
        "   crate: {position: [0, 0, 2], model: {shape: box}}\n"
        "   land: {tags: [ground], children: {hill: {model: {shape: box}}}}\n");
    keel_ray ray = towards(0, 0);
    assert_true(hits(game, ray, "player/body"));
    keel_ray_filter others = {.ignore = play_node(game, "player")}, ground = {.tag = "ground"};
    assert_int_equal(hit_by(game, ray, &others).node.slot, play_node(game, "crate").slot);
    assert_int_equal(hit_by(game, ray, &ground).node.slot, play_node(game, "land/hill").slot);
    keel_destroy(game->world, others.ignore);
    assert_true(hits(game, ray, "crate"));
    keel_node_set(game->world, play_node(game, "ghost"), "visible", keel_bool(true));
    play_run(game, 1);
    assert_true(hits(game, ray, "ghost/a"));
    play_close(game);
}

TEST(a_ray_that_makes_no_sense_is_reported) {
    play *game = play_open(SCENE "   box: {model: {shape: box}}\n");
    assert_false(keel_cast_ray(game->world, (keel_ray){0}, NULL, NULL));
    assert_contains(play_heard(game), "keel_cast_ray was given a ray with no direction");
    assert_false(keel_cast_ray(game->world, towards(NAN, 0), NULL, NULL));
    assert_contains(play_heard(game), "not finite");
    assert_false(keel_cast_ray(game->world, (keel_ray){{0, 0, 9}, {0, 0, -1}, -1}, NULL, NULL));
    assert_contains(play_heard(game), "length");
    play_close(game);
}

enum { GRID = 40 };

static float height_at(int x, int y) { return (float)((x * 7 + y * y * 3) % 11) / 8; }

/* Hills, and one far triangle that crowds them into a corner of the mesh's bounds. */
static void write_hills(const char *folder) {
    keel_text obj = {0};
    for (int i = 0; i < GRID * GRID; i++)
        keel_text_format(&obj, "v %d %d %g\n", i % GRID, i / GRID, height_at(i % GRID, i / GRID));
    for (int i = 1; i < GRID * (GRID - 1); i++) {
        if (i % GRID) keel_text_format(&obj, "f %d %d %d %d\n", i, i + 1, i + 1 + GRID, i + GRID);
    }
    keel_text_add(&obj, "v 90000 0 0\nv 90001 0 0\nv 90000 1 0\nf -3 -2 -1\n");
    test_write(folder, "hills.obj", obj.bytes);
    keel_text_free(&obj);
}

TEST(no_ray_slips_through_a_corner_or_an_edge_of_a_mesh) {
    const char *folder = play_project("", SCENE "   hills: {model: hills.obj}\n");
    write_hills(folder);
    play *game = play_start(folder, "null");
    for (int i = 0; i < GRID * GRID; i++) {
        int x = i % GRID, y = i / GRID;
        assert_vector(hit_by(game, towards((float)x, (float)y), NULL).point, x, y, height_at(x, y));
        if (!x) continue;
        assert_near(hit_by(game, towards((float)x - 0.5F, (float)y), NULL).point.z,
                    (height_at(x - 1, y) + height_at(x, y)) / 2, 1e-5);
    }
    assert_true(hits(game, towards(90000.25F, 0.25F), "hills"));
    play_close(game);
}

enum { BOXES = 600 };

/* The distance into an unturned box of side 1, by slabs; infinite for a miss. */
static double distance_into(keel_vec3 middle, keel_ray ray) {
    const double to[] = {middle.x - ray.origin.x, middle.y - ray.origin.y, middle.z - ray.origin.z};
    const double way[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double enter = -INFINITY, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        enter = fmax(enter, to[axis] / way[axis] - 0.5 / fabs(way[axis]));
        leave = fmin(leave, to[axis] / way[axis] + 0.5 / fabs(way[axis]));
    }
    return enter >= 0 && enter <= leave ? enter * hypot(way[0], hypot(way[1], way[2])) : INFINITY;
}

static keel_vec3 anywhere(uint64_t *seed) {
    float at[3];
    for (int axis = 0; axis < 3; axis++) at[axis] = (float)test_fraction(seed) * 20 - 10;
    return (keel_vec3){at[0], at[1], at[2]};
}

static size_t check_rays(play *game, const keel_node *boxes, uint64_t *seed) {
    size_t found = 0;
    for (int i = 0; i < 80; i++) {
        keel_ray ray = {.origin = anywhere(seed)};
        ray.direction = anywhere(seed);
        double nearest = INFINITY;
        keel_node want = {0};
        for (int b = 0; b < BOXES; b++) {
            double distance = distance_into(keel_node_world_position(game->world, boxes[b]), ray);
            if (distance < nearest) want = boxes[b];
            nearest = fmin(nearest, distance);
        }
        keel_hit hit = hit_by(game, ray, NULL);
        assert_int_equal(hit.node.slot, want.slot);
        if (want.slot) assert_near(hit.distance, nearest, 1e-4);
        found += want.slot != 0;
    }
    return found;
}

TEST(many_rays_agree_with_plain_arithmetic_as_nodes_rest_move_and_change_parents) {
    play *game = play_open(SCENE "   shelf: {}\n"
                                 "   box: {repeat: 600, model: {shape: box}}\n");
    uint64_t seed = 6;
    keel_node boxes[BOXES];
    for (int b = 0; b < BOXES; b++) {
        boxes[b] = play_node(game, test_format("box[%d]", b));
        keel_node_set_position(game->world, boxes[b], anywhere(&seed));
    }
    size_t found = 0;
    for (int round = 0; round < 6; round++) {
        play_run(game, round % 2 ? 70 : 1);
        found += check_rays(game, boxes, &seed);
        for (int i = 0; i < 100; i++) {
            keel_node box = boxes[test_below(&seed, BOXES)];
            keel_node_set_position(game->world, box, anywhere(&seed));
            if (i % 2) keel_scope_move(game->tree, box, play_node(game, "shelf"));
        }
        found += check_rays(game, boxes, &seed);
    }
    assert_true(found > 300);
    play_close(game);
}

TEST(of_two_nodes_in_one_place_the_same_is_always_hit) {
    play *game = play_open(SCENE "   box: {repeat: 300, model: {shape: box}}\n");
    keel_node first = hit_by(game, towards(0, 0), NULL).node;
    require(first.slot);
    for (int i = 0; i < 60; i++)
        assert_int_equal(hit_by(game, towards(0, 0), NULL).node.slot, first.slot);
    play_close(game);
}
