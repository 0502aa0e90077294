/* What is kept from one spawn or copy to the next never shows in the result. */
#include "support/play.h"

static keel_node spawn_under(play *game, keel_node parent, const char *name) {
    return keel_spawn(game->world, &(keel_spawn_desc){"Thing", parent, .name = name});
}

static double x_of(const play *game, keel_node node) {
    return keel_node_position(game->world, node).x;
}

TEST(copies_that_fill_the_gaps_of_destroyed_nodes_are_whole_and_in_order) {
    play *game = play_open("actor:\n Thing:\n  symbols: {wind: 3}\n  children:\n"
                           "   c:\n    repeat: 150\n    symbols: {word: hello, n: = wind * index}\n"
                           "    position: = vec3(n, count, age)\n    rotation: [0, 750, 0]\n" SCENE
                           "   first: Thing\n");
    for (int i = 0; i < 150; i += 3)
        require(keel_destroy(game->world, play_node(game, test_format("first/c[%d]", i))));
    play_run(game, 5);
    keel_node second = spawn_under(game, (keel_node){0}, "second");
    keel_node copy = keel_scope_first_child(game->tree, second);
    for (int i = 0; i < 150; i++, copy = keel_scope_next_sibling(game->tree, copy)) {
        const char *path = test_format("second/c[%d]", i);
        require(keel_node_equal(copy, play_node(game, path)));
        assert_at(game, path, 3 * i, 150, 0);
        assert_near(keel_node_rotation(game->world, copy).y, 30, 0);
        assert_string_equal(keel_scope_get(game->tree, copy, "word", keel_string("")).text,
                            "hello");
    }
    assert_int_equal(copy.slot, 0);
    assert_at(game, "first/c[149]", 3 * 149, 150, 5 / 60.0);
    play_close(game);
}

TEST(a_spawn_is_of_the_actor_as_it_now_is) {
    play *game = play_open("actor: {Thing: {position: [1, 0, 0]}}\n" SCENE CAMERA);
    assert_near(x_of(game, spawn_under(game, (keel_node){0}, NULL)), 1, 0);
    require(play_edit(game, MAIN_FILE, "actor: {Thing: {position: [2, 0, 0]}}\n" SCENE CAMERA));
    assert_near(x_of(game, spawn_under(game, (keel_node){0}, NULL)), 2, 0);
    assert_false(play_edit(game, MAIN_FILE, "actor: {Thing: {postion: [3, 0, 0]}}\n" SCENE CAMERA));
    assert_contains(play_heard(game), "postion");
    assert_near(x_of(game, spawn_under(game, (keel_node){0}, NULL)), 2, 0);
    require(play_edit(game, MAIN_FILE, SCENE CAMERA));
    assert_int_equal(spawn_under(game, (keel_node){0}, NULL).slot, 0);
    assert_contains(play_heard(game), "Thing");
    play_close(game);
}

TEST(a_symbol_that_only_the_root_had_can_be_hidden_later) {
    play *game =
        play_open("actor: {Thing: {position: {x: = tick}}}\n" SCENE "   a: {children: {b: {}}}\n");
    play_run(game, 4);
    keel_node under = play_node(game, "a/b"), before = spawn_under(game, under, NULL);
    assert_near(x_of(game, before), 4, 0);
    require(keel_scope_put(game->tree, play_node(game, "a"), "tick", keel_number(-1)));
    assert_near(x_of(game, spawn_under(game, under, NULL)), -1, 0);
    assert_near(x_of(game, before), -1, 0);
    assert_near(x_of(game, spawn_under(game, (keel_node){0}, NULL)), 4, 0);
    play_close(game);
}

TEST(a_name_lasts_while_many_others_come_and_go) {
    play *game = play_open("actor: {Thing: {}}\n" SCENE "   kept: {repeat: 70}\n");
    for (int i = 0; i < 69; i++)
        require(keel_destroy(game->world, play_node(game, test_format("kept[%d]", i))));
    for (int i = 0; i < 1000; i++)
        require(
            keel_destroy(game->world, spawn_under(game, (keel_node){0}, test_format("n%d", i))));
    assert_string_equal(keel_scope_name(game->tree, play_node(game, "kept[69]")), "kept");
    play_close(game);
}
