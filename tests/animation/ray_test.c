/* Rays against animated models. */
#include "arm.h"

static bool is_hit_at(play *game, float x, float y) {
    return keel_cast_ray(game->world, (keel_ray){{x, y, 10}, {0, 0, -1}, 0}, NULL, NULL);
}

TEST(a_ray_hits_skins_rigid_nodes_and_morphs_in_their_poses_with_no_frame_drawn) {
    play *game = arm_open(ARM("{clip: Swing, layers: [{clip: Hoist}, {clip: Nod}]}"));
    keel_loop_set_stage_mask(keel_app_loop(game->app), ~(uint32_t)KEEL_STAGE_FRAME);
    assert_true(is_hit_at(game, 4, 0) && is_hit_at(game, -5, 0) && is_hit_at(game, 0, -6));
    play_run(game, 5);
    assert_false(is_hit_at(game, 4, 0) || is_hit_at(game, -5, 0) || is_hit_at(game, 0, -6));
    assert_true(is_hit_at(game, -5, 3.9F) && is_hit_at(game, 0, -3.6F));

    /* The skin is now a diamond, so the corners of its bounds are empty. */
    float hand = 4 * (float)M_SQRT1_2;
    assert_true(is_hit_at(game, hand + 1.35F, hand));
    assert_false(is_hit_at(game, hand + 0.8F, hand + 0.8F));
    play_close(game);
}

TEST(each_copy_is_hit_in_its_own_pose_even_far_from_its_rest) {
    play *game = arm_open("   arm:\n    repeat: 2\n    model: arm.kmesh\n"
                          "    position: = vec3(0, index * 20, 0)\n"
                          "    scale: [-1, 1, 1]\n"
                          "    animation:\n     clip: = if(index == 0, 'Leave', 'Up')\n");
    play_run(game, 1);
    assert_true(is_hit_at(game, 96, 0) && is_hit_at(game, -4, 24));
    assert_false(is_hit_at(game, 96, 20) || is_hit_at(game, -4, 4));
    play_close(game);
}
