/* Finding nodes and placing them. */
#include "components/probe.h"

TEST(a_search_meets_each_node_once_though_it_destroys_them_on_the_way) {
    const int counts[] = {0, 3, 200};
    for (size_t i = 0; i < KEEL_COUNT(counts); i++) {
        play *game = probe_open(
            "",
            test_format(SCENE "   rock: {tags: [stone]}\n"
                              "   foe: {repeat: %d, tags: [red, foe], components: {Stats: {}}}\n",
                        counts[i]));
        int tagged = 0, destroyed = 0;
        for (keel_node at = {0}; (at = keel_find_tagged(game->world, "foe", at)).slot; tagged++)
            assert_true(keel_node_has_tag(game->world, at, "red"));
        for (keel_node at = {0}; (at = keel_find_with(game->world, KEEL_TYPE_OF(Stats), at)).slot;)
            destroyed += keel_destroy(game->world, at);
        assert_int_equal(tagged, counts[i]);
        assert_int_equal(destroyed, counts[i]);
        assert_false(keel_node_has_tag(game->world, play_node(game, "rock"), "foe"));
        play_close(game);
    }
}

TEST(misuse_names_the_call) {
    play *game = probe_open("", SCENE "   a: {}\n");
    keel_node node = play_node(game, "a");
    assert_int_equal(keel_find_with(game->world, KEEL_TYPE_OF(Score), node).slot, 0);
    assert_contains(play_heard(game), "keel_find_with was given Score");
    assert_int_equal(keel_find_tagged(game->world, NULL, node).slot, 0);
    assert_contains(play_heard(game), "keel_find_tagged was given no tag");
    assert_false(keel_node_set_scale(game->world, node, (keel_vec3){1, NAN, 1}));
    assert_contains(play_heard(game), "keel_node_set_scale");
    keel_destroy(game->world, node);
    assert_false(keel_node_teleport(game->world, node, (keel_vec3){0}));
    assert_contains(play_heard(game), "keel_node_teleport");
    play_close(game);
}

TEST(setting_the_position_detaches_only_the_position) {
    play *game =
        probe_open("symbols: {n: 1}", SCENE "   a: {position: '= vec3(n, 0, 0)', scale: = n}\n");
    keel_node node = play_node(game, "a");
    keel_node_set_position(game->world, node, (keel_vec3){0, 5, 0});
    probe_put(game, "n", 2);
    play_run(game, 1);
    assert_at(game, "a", 0, 5, 0);
    assert_near(keel_node_scale(game->world, node).y, 2, 0);
    assert_true(keel_node_attach(game->world, node, "position"));
    play_run(game, 1);
    assert_at(game, "a", 2, 0, 0);
    play_close(game);
}

/* Moves `a` in the first tick, teleports it in the second and replaces it in the third. */
static void move_by_tick(void *world, const char *name, keel_value value) {
    (void)name;
    keel_node node = keel_find(world, (keel_node){0}, "a");
    const keel_vec3 there = {4, 0, 0};
    if (value.number == 1) keel_node_set_position(world, node, there);
    if (value.number == 2) keel_node_teleport(world, node, (keel_vec3){-4, 0, 0});
    if (value.number != 3) return;
    keel_destroy(world, node);
    keel_node_set_position(world, keel_spawn(world, &(keel_spawn_desc){.actor = "A"}), there);
}

static double drawn_halfway_through_a_tick(play *game) {
    play_run(game, 1);
    play_draw(game, 0.5F);
    require(game->instance_count == 1);
    return game->instances[0].world.rows[0][3];
}

TEST(drawing_goes_between_two_ticks_but_not_across_a_teleport_or_a_spawn) {
    play *game =
        probe_open("", SCENE CAMERA "   a: A\n"
                                    "actor: {A: {children: {b: {model: {shape: box}}}}}\n");
    play_draw(game, 0.5F);
    keel_scope_listen(game->tree, keel_tree_root(game->tree), "tick", move_by_tick, game->world);
    assert_near(drawn_halfway_through_a_tick(game), 2, 1e-5);
    assert_near(drawn_halfway_through_a_tick(game), -4, 1e-5);
    assert_near(drawn_halfway_through_a_tick(game), 4, 1e-5);
    play_close(game);
}
