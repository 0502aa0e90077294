/* What is drawn of animated models. */
#include "arm.h"

#include "draw/hash.h"
#include "scene/world.h"
#include "support/command.h"

enum { WHITE = 0xffffff };

static keel_draw_list list_at(play *game, float fraction) {
    return keel_world_draw(game->world, PLAY_SIDE, PLAY_SIDE, fraction);
}

static void assert_all_three_moved(const char *folder, const char *renderer) {
    play *game = play_start(folder, renderer);
    play_run(game, 12);
    const keel_vec2 resting[] = {{4, 0}, {-5, 0}, {0, -6}}, moved[] = {{0, 4}, {-5, 6}, {0, -3}};
    for (size_t i = 0; i < KEEL_COUNT(moved); i++) {
        assert_int_equal(play_pixel(game, moved[i].x, moved[i].y), WHITE);
        assert_int_not_equal(play_pixel(game, resting[i].x, resting[i].y), WHITE);
    }
    play_close(game);
}

TEST(skins_rigid_nodes_and_morphs_move_in_both_renderers_and_from_a_pack) {
    const char *folder =
        arm_project(SCENE CAMERA ARM("{clip: Swing, loop: false, layers: [{clip: Hoist, loop: "
                                     "false}, {clip: Nod, loop: false}]}"));
    assert_all_three_moved(folder, "gl");
    const char *pack = test_format("%s/game.zip", test_folder());
    assert_status(test_keel("pack", folder, "-o", pack), 0);
    assert_all_three_moved(pack, "gles");
}

TEST(copies_are_one_draw_with_their_own_poses_and_colours) {
    play *game = play_start(arm_project(SCENE CAMERA
                                        "   arm:\n    repeat: 2\n"
                                        "    position: = vec3(0, index * 6, 0)\n"
                                        "    model:\n     file: arm.kmesh\n     material:\n"
                                        "      shading: unlit\n      color: = rgb(index, 0, 1)\n"
                                        "    animation:\n     clip: Slide\n     speed: = index\n"
                                        "     morphs: {Lift: = 1 - index}\n"),
                            "gl");
    play_run(game, 9);
    assert_int_equal(play_pixel(game, 4, 0), 0x0000ff);
    assert_int_equal(play_pixel(game, 7.6, 6), 0xff00ff);
    assert_int_equal(play_pixel(game, 0, -3), 0x0000ff);
    assert_int_equal(play_pixel(game, 0, 0), 0xff00ff);
    play_draw(game, 1);
    assert_int_equal(game->draws, 3);
    assert_int_equal(game->instance_count, 6);
    play_close(game);
}

TEST(bounds_follow_the_pose) {
    play *game = arm_open(CAMERA ARM("Leave"));
    play_draw(game, 1);
    assert_int_equal(game->instance_count, 2);
    keel_node_set_position(game->world, play_node(game, "arm"), (keel_vec3){100, 0, 0});
    play_draw(game, 1);
    assert_int_equal(game->instance_count, 1);
    keel_node_set_position(game->world, play_node(game, "arm"), (keel_vec3){1000, 0, 0});
    play_run(game, 1);
    assert_int_equal(list_at(game, 1).poses.count, 0);
    play_close(game);
}

static float flag_height(play *game, float fraction) {
    play_draw(game, fraction);
    for (size_t i = 0; i < game->instance_count; i++) {
        const keel_affine *world = &game->instances[i].world;
        if (world->rows[0][3] == -5) return world->rows[1][3];
    }
    return NAN;
}

TEST(a_frame_between_ticks_has_a_pose_between_theirs) {
    play *game = arm_open(CAMERA ARM("{clip: Hoist, speed: 3}"));
    play_run(game, 2);
    assert_near(flag_height(game, 0.5F), 6 * 0.45, 1e-5);
    assert_near(flag_height(game, 1), 6 * 0.6, 1e-5);
    play_run(game, 2);
    assert_near(flag_height(game, 0.25F), 6 * 0.975, 1e-5);
    assert_near(flag_height(game, 0.5F), 6 * 0.05, 1e-5);
    play_close(game);
}

static uint64_t picture_hash(play *game, float fraction) {
    keel_draw_list list = list_at(game, fraction);
    return keel_draw_list_hash(&list);
}

TEST(a_finished_clip_needs_no_more_drawing) {
    play *game = arm_open(CAMERA ARM("{clip: Slide, loop: false}"));
    uint64_t before = picture_hash(game, 1);
    play_run(game, 12);
    uint64_t after = picture_hash(game, 0.5F);
    require(after != before);
    play_run(game, 1);
    require(picture_hash(game, 0.25F) == after);
    keel_node_set(game->world, play_node(game, "arm"), "animation.weight", keel_number(0.5));
    require(picture_hash(game, 0.25F) != after);
    play_close(game);
}

enum { CROWD = 21 };

#define CROWD_OF(animation)                                  \
    CAMERA "   arm:\n    repeat: 21\n    model: arm.kmesh\n" \
           "    position: = vec3(0, 0, -index)\n    animation:\n" animation

/* A sum over the frame's instances of their transforms and poses, wherever those are kept. */
static uint64_t crowd_hash(play *game) {
    uint64_t sum = 0;
    keel_draw_list list = list_at(game, 1);
    const keel_view *view = &list.views[list.view_count - 1];
    for (const keel_batch *batch = view->batches; batch < view->batches + view->batch_count;
         batch++) {
        keel_instance instances[CROWD * 3];
        for (size_t i = 0, count = batch->fill(batch, instances); i < count; i++) {
            uint64_t hash = keel_hash_bytes(0, &instances[i].world, sizeof(keel_affine));
            const keel_vec4 *pose =
                batch->mesh->deformer ? list.poses.items + instances[i].tint.pose : NULL;
            sum += pose ? keel_hash_bytes(hash, pose, (size_t)pose->y * sizeof *pose) : hash;
        }
    }
    return sum;
}

TEST(poses_that_are_kept_are_those_that_would_be_made_afresh) {
    const char *folder = arm_project(
        SCENE CROWD_OF("     clip: = if(random(index, floor(tick / 7)) < 0.5, 'Swing', 'Nod')\n"
                       "     speed: 0\n     fade: 0.15\n"
                       "     offset: = floor(random(index, floor((tick + index) / 4)) * 3) / 4\n"));
    play *drawn = play_start(folder, "null");
    for (int tick = 1; tick < 30; tick++) {
        play *fresh = play_start(folder, "null");
        for (int i = 1; i <= tick; i++)
            keel_world_tick(fresh->world, (keel_world_clock){(uint64_t)i, i / 10.0, 0.1});
        keel_world_tick(drawn->world, fresh->world->clock);
        require(crowd_hash(drawn) == crowd_hash(fresh));
        play_draw(drawn, 1);
        require(drawn->instance_count > CROWD);
        play_close(fresh);
    }
    play_close(drawn);
}

/* A pose that was made again would not have the mark that the test leaves in the table. */
TEST(one_moving_model_does_not_pose_the_others_again) {
    play *game = arm_open(CROWD_OF(
        "     clip: Swing\n     offset: = index / 32\n     speed: = if(index == 5, 1, 0)\n"));
    play_run(game, 2);
    keel_draw_table before = list_at(game, 1).poses;
    keel_vec4 *items = (keel_vec4 *)before.items;
    size_t each = before.count / CROWD, marked = 0;
    for (size_t i = 0; i < CROWD; i++) items[i * each].w = 1;
    play_run(game, 3);
    keel_draw_table after = list_at(game, 1).poses;
    require(after.version != before.version && after.count == before.count);
    for (size_t i = 0; i < CROWD; i++) marked += after.items[i * each].w == 1;
    assert_int_equal(marked, CROWD - 1);
    play_close(game);
}

TEST(frames_change_nothing_that_ticks_see) {
    const char *folder = arm_project(SCENE CAMERA ARM(
        "\n     clip: = if(random(tick) < 0.5, 'Swing', 'Ease')\n     fade: 0.35"));
    play *drawn = play_start(folder, "null"), *undrawn = play_start(folder, "null");
    uint64_t seed = 1;
    for (uint64_t tick = 1; tick < 100; tick++) {
        play_draw(drawn, (float)test_fraction(&seed));
        keel_world_clock clock = {tick, (double)tick / 10, 0.1};
        keel_world_tick(drawn->world, clock);
        keel_world_tick(undrawn->world, clock);
        assert_string_equal(play_dump(drawn), play_dump(undrawn));
    }
    play_close(drawn);
    play_close(undrawn);
}

/* The sun is 45 degrees to the left, so a shadow falls on the wall 3 to the right of its square. */
TEST(a_shadow_has_the_pose) {
    play *game = play_start(
        arm_project(SCENE CAMERA ARM(
            "Up") "   sun: {rotation: [0, -45, 0], light: {shadows: true}}\n"
                  "   wall:\n    {model: {shape: plane}, position: [0, 0, -3], scale: 30,\n"
                  "     rotation: [90, 0, 0]}\n"),
        "gl");
    play_run(game, 1);
    const double shrunk = 10.0 / 13;
    uint32_t under_pose = play_pixel(game, 7.5 * shrunk, 3.5 * shrunk) & 0xff;
    uint32_t under_rest = play_pixel(game, 7.5 * shrunk, -0.5 * shrunk) & 0xff;
    require(under_pose + 40 < under_rest);
    play_close(game);
}

TEST(a_shadow_follows_the_pose_from_frame_to_frame) {
    /* The sun is at 45 degrees, so the skin's shadow is 5 to the left of it, on a wall behind. */
    play *game = play_start(
        arm_project(
            "scene:\n Main:\n  ambient: '#000000'\n  children:\n" CAMERA
            "   sun: {rotation: [0, 45, 0], light: {shadows: true}}\n"
            "   wall: {position: [0, 0, -5], rotation: [90, 0, 0], scale: 60, model: {shape: "
            "plane}}\n" ARM("Steps")),
        "gl");
    play_run(game, 2);
    assert_int_equal(play_pixel(game, -1 / 1.5, 0), 0);
    assert_int_not_equal(play_pixel(game, 3 / 1.5, 0), 0);
    play_run(game, 5);
    assert_int_not_equal(play_pixel(game, -1 / 1.5, 0), 0);
    assert_int_equal(play_pixel(game, 3 / 1.5, 0), 0);
    play_close(game);
}
