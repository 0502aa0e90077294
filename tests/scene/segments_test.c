#include "support/play.h"

static void assert_shape(const char *model, keel_shape want, uint32_t triangles) {
    play *game = play_open(test_format(SCENE "   a: {model: %s}\n", model));
    keel_shape shape = KEEL_SHAPE_PLANE;
    const keel_model *made = keel_node_model(game->world, play_node(game, "a"), &shape);
    assert_int_equal(shape, want);
    assert_int_equal(made->parts[0].mesh->index_count, 3 * triangles);
    play_close(game);
}

TEST(segments_are_a_round_shapes_sides_and_it_is_still_that_shape) {
    assert_shape("{shape: sphere}", KEEL_SHAPE_SPHERE, 960);
    assert_shape("{shape: sphere, segments: 4}", KEEL_SHAPE_SPHERE, 8);
    assert_shape("{shape: cylinder, segments: 6}", KEEL_SHAPE_CYLINDER, 24);
    assert_shape("{shape: cylinder, segments: 2}", KEEL_SHAPE_CYLINDER, 12);
    assert_shape("{shape: capsule, segments: 512}", KEEL_SHAPE_CAPSULE, 512 * 512);
    assert_shape("{shape: box}", KEEL_SHAPE_BOX, 12);
    assert_shape("{shape: plane, segments: 3}", KEEL_SHAPE_PLANE, 18);
}
