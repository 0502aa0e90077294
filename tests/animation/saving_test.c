/* Animation through a saved game. */
#include "animation/arm.h"

TEST(a_fade_and_a_node_on_a_bone_go_on_from_a_save) {
    const char *path = test_format("%s/arm.ksave", test_folder());
    play *first = arm_open(CAMERA ARM("{clip: = mood, fade: 1}"));
    play_run(first, 4);
    keel_scope_put(first->tree, keel_tree_root(first->tree), "mood", keel_string("Swing"));
    play_run(first, 3);
    require(keel_app_save(first->app, path));
    const char *midway = play_dump(first);

    play *second = play_start(first->folder, "null");
    require(keel_app_load(second->app, path));
    assert_string_equal(play_dump(second), midway);
    for (int tick = 0; tick < 12; tick++) {
        play_run(first, 1);
        play_run(second, 1);
        assert_string_equal(play_dump(second), play_dump(first));
    }
    assert_string_not_equal(play_dump(second), midway);
    play_close(first);
    play_close(second);
}
