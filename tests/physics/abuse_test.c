/* ODE ends the process on much that it dislikes, so this gives it the worst that can reach it. */
#include <keel/keel.h>

#include "support/play.h"

enum { BODIES = 12, ROUNDS = 400 };

#define PICK(seed, from) ((from)[test_below(seed, KEEL_COUNT(from))])

static keel_vec3 pick_vector(uint64_t *seed, const float *from, size_t count) {
    float x = from[test_below(seed, count)], y = from[test_below(seed, count)];
    return (keel_vec3){x, y, from[test_below(seed, count)]};
}

static void abuse(keel_world *world, keel_node node, uint64_t *seed) {
    static const float places[] = {0, 0, 0, 0, 0.5F, -0.5F, 1, 0, 0, 0.25F, 5e5F, 1e20F};
    static const float scales[] = {1, 1, 1, 1, 2, -1, 1e-3F, 1e5F, 1, 0.5F, 0, 1e30F};
    static const float angles[] = {0, 0, 90, 45, 180};
    static const float speeds[] = {0, 0, 0, 0, 1, -5000, 1e30F, NAN};
    static const float masses[] = {1, 1, 1e-3F, 1e9F, 0, NAN};
    keel_body *body = keel_node_component(world, node, KEEL_TYPE_OF(keel_body));
    keel_node_set_position(world, node, pick_vector(seed, places, KEEL_COUNT(places)));
    keel_node_set_scale(world, node, pick_vector(seed, scales, KEEL_COUNT(scales)));
    keel_node_set_rotation(world, node, pick_vector(seed, angles, KEEL_COUNT(angles)));
    body->velocity = pick_vector(seed, speeds, KEEL_COUNT(speeds));
    body->spin = pick_vector(seed, speeds, KEEL_COUNT(speeds));
    body->mass = PICK(seed, masses);
    body->upright = !test_below(seed, 4);
    body->type = (keel_body_type)(test_below(seed, 4) % 3);
    body->solid.shape = (keel_solid_shape)test_below(seed, 5);
}

TEST(no_mix_of_extreme_bodies_ends_the_process) {
    const char *given = getenv("KEEL_TEST_SEED");
    uint64_t seed = given ? strtoull(given, NULL, 10) : 1;
    play *game = play_open(SCENE "   it: {repeat: 12, model: {shape: box}, body: {}}\n"
                                 "   hero: {character: {}}\n"
                                 "   zone: {area: {shape: capsule, size: [1, 3, 1]}}\n");
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 4; i++)
            abuse(game->world, play_node(game, test_format("it[%zu]", test_below(&seed, BODIES))),
                  &seed);
        keel_node_set_position(game->world, play_node(game, "hero"), (keel_vec3){0});
        play_run(game, 1);
        keel_hit hit;
        keel_cast_solid_ray(game->world, (keel_ray){.direction = {0, 1, 0}}, NULL, &hit);
        require(isfinite(hit.distance + hit.normal.x + hit.normal.y + hit.normal.z));
    }
    assert_contains(play_heard(game), "the body of \"it[");
    play_close(game);
}
