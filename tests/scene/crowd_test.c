/* The short cuts for large tables never show in the result. */
#include "support/play.h"

#include <math.h>

enum { GROUPS = 4, COPIES = 320 };

static keel_node copy_at(const play *game, int group, int index) {
    return play_node(game, test_format("g[%d]/c[%d]", group, index));
}

static double number_of(const play *game, keel_node node, const char *name) {
    return keel_scope_get(game->tree, node, name, keel_number(NAN)).number;
}

static play *open_groups(const char *body) {
    return play_open(test_format(SCENE
                                 "   g:\n    repeat: %d\n    symbols: {lift: = index * tick}\n"
                                 "    children:\n     c:\n      repeat: %d\n%s",
                                 GROUPS, COPIES, body));
}

TEST(each_of_many_copies_reads_its_own_values_and_its_own_parents) {
    play *game = open_groups("      symbols:\n       own: = index * 3\n       same: = twice\n"
                             "       twice: = own * tick + lift\n       word: = str(own + tick)\n"
                             "      position: = vec3(twice, own, same + 1)\n");
    for (int tick = 1; tick <= 3; tick++) {
        play_run(game, 1);
        for (int i = 0; i < GROUPS * COPIES; i++) {
            int group = i / COPIES, index = i % COPIES, twice = index * 3 * tick + group * tick;
            keel_node node = copy_at(game, group, index);
            keel_vec3 at = keel_node_world_position(game->world, node);
            require(at.x == twice && at.y == index * 3 && at.z == twice + 1);
            assert_string_equal(keel_scope_get(game->tree, node, "word", keel_string("")).text,
                                test_format("%d", index * 3 + tick));
        }
    }
    play_close(game);
}

TEST(a_written_copy_among_many_keeps_its_value) {
    play *game = open_groups("      symbols: {n: = index + tick}\n");
    play_run(game, 1);
    require(keel_scope_put(game->tree, copy_at(game, 2, 200), "n", keel_number(-1)));
    require(keel_destroy(game->world, copy_at(game, 1, 130)));
    play_run(game, 2);
    for (int i = 0; i < GROUPS * COPIES; i++) {
        if (i == COPIES + 130) continue;
        double n = number_of(game, copy_at(game, i / COPIES, i % COPIES), "n");
        assert_near(n, i == 2 * COPIES + 200 ? -1 : i % COPIES + 3, 0);
    }
    play_close(game);
}

TEST(one_infinity_among_many_is_refused_alone) {
    play *game = open_groups("      symbols: {n: = 6 / (abs(index - 200) + abs(tick - 2))}\n");
    play_run(game, 2);
    assert_contains(play_heard(game), "NaN or infinity in Main/g[0]/c[200]");
    for (int group = 0; group < GROUPS; group++) {
        assert_near(number_of(game, copy_at(game, group, 200), "n"), 6, 0);
        assert_near(number_of(game, copy_at(game, group, 202), "n"), 3, 0);
    }
    play_close(game);
}

TEST(a_crowd_that_is_destroyed_and_made_again_starts_afresh) {
    enum { CROWD = 30000 };
    play *game = play_open(test_format(
        "actor: {Crowd: {children: {c: {repeat: %d, position: '= vec3(index, age, 0)'}}}}\n" SCENE
            CAMERA,
        CROWD));
    keel_node crowds[2] = {0};
    for (int round = 0; round < 5; round++) {
        keel_node *crowd = &crowds[round % 2];
        if (crowd->slot) require(keel_destroy(game->world, *crowd));
        *crowd = keel_spawn(game->world, &(keel_spawn_desc){.actor = "Crowd"});
        keel_node copy = keel_scope_first_child(game->tree, *crowd);
        for (int i = 0; i < CROWD; i++, copy = keel_scope_next_sibling(game->tree, copy)) {
            keel_vec3 at = keel_node_world_position(game->world, copy);
            require(at.x == i && at.y == 0 && at.z == 0);
            require(keel_node_set_position(game->world, copy, (keel_vec3){-1, -1, -1}));
        }
        play_run(game, 1);
    }
    play_close(game);
}

TEST(the_quick_setter_wraps_an_angle_as_the_general_one_does) {
    play *game = play_open(SCENE "   quick: {}\n   general: {}\n");
    keel_node quick = play_node(game, "quick"), general = play_node(game, "general");
    for (int i = 0; i < 6000; i++) {
        float border = 360.0F * (float)(i * 7 - 20000), sweep = ldexpf(1.1F + (float)i / 7, i % 40);
        keel_vec3 degrees = {nextafterf(border, (float)(i % 3 - 1) * 1e9F), border, sweep};
        if (i % 2) degrees.y = degrees.z = (float)i / 3;
        keel_value same = {.type = KEEL_VEC3, .v = {degrees.x, degrees.y, degrees.z}};
        require(keel_node_set_rotation(game->world, quick, degrees));
        require(keel_node_set(game->world, general, "rotation", same));
        keel_vec3 a = keel_node_rotation(game->world, quick),
                  b = keel_node_rotation(game->world, general);
        require(a.x == b.x && a.y == b.y && a.z == b.z);
    }
    play_close(game);
}
