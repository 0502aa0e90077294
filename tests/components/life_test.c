/* Components coming and going, and what their callbacks may do. */
#include "components/probe.h"

#define PROBE "components: {Probe: {}}"

static play *open_quietly(const char *config) {
    play *game = probe_open("", config);
    probe_notes();
    return game;
}

TEST(children_come_first_and_go_first_each_exactly_once) {
    play *game = probe_open("", SCENE "   a: {" PROBE ", children: {b: {" PROBE "}}}\n");
    assert_notes("<b on:b +b <a on:a +a");
    play_run(game, 2);
    assert_notes(".a .b .a .b");
    play_close(game);
    assert_notes("-b >b -a >a");
}

TEST(a_node_destroyed_in_a_tick_lasts_to_its_end_however_often_it_is_destroyed) {
    play *game = open_quietly(SCENE "   a: {components: {Probe: {tick: destroy /b}}}\n"
                                    "   b: {components: {Probe: {tick: destroy .}}}\n");
    play_run(game, 1);
    assert_notes(".a .b -b >b");
    assert_false(play_has(game, "b"));
    play_close(game);
}

TEST(a_node_spawned_in_a_tick_is_added_at_once_and_ticks_from_the_next) {
    play *game = open_quietly(SCENE "   a: {components: {Probe: {tick: spawn B}}}\n"
                                    "actor: {B: {" PROBE "}}\n");
    play_run(game, 2);
    assert_notes(".a <B on:B +B .a <B on:B +B .B");
    play_close(game);
}

TEST(added_and_removed_may_spawn_and_destroy) {
    play *game = open_quietly("scene: {Main: {}}\nactor:\n"
                              " A: {components: {Probe: {added: destroy ., removed: spawn B}}}\n"
                              " B: {" PROBE "}\n");
    assert_false(keel_scope_exists(game->tree, probe_spawn(game, "A")));
    assert_notes("<A on:A +A -A <B on:B +B >A");
    play_close(game);
}

TEST(endless_spawning_is_stopped_and_leaves_nothing_half_made) {
    play *game =
        open_quietly("scene: {Main: {}}\nactor: {A: {components: {Probe: {added: spawn A}}}}\n");
    probe_spawn(game, "A");
    assert_contains(play_heard(game), "keel_spawn");
    play_run(game, 2);
    play_close(game);
}

TEST(endless_replacing_does_not_hang_a_frame) {
    play *game =
        open_quietly("scene: {Main: {}}\n"
                     "actor: {A: {components: {Probe: {added: destroy ., removed: spawn A}}}}\n");
    probe_spawn(game, "A");
    play_run(game, 2);
    assert_true(play_has(game, "A"));
    play_close(game);
}

TEST(a_mediator_that_destroys_its_node_may_finish_its_listener) {
    play *game = open_quietly(SCENE "   a: {components: {Probe: {poked: destroy .}}}\n");
    keel_dispatch(keel_app_context(game->app), KEEL_TYPE_OF(Poke), NULL);
    play_run(game, 1);
    assert_notes("!a -a >a");
    play_close(game);
}

TEST(hiding_a_node_disables_the_views_on_and_below_it_but_they_tick_on) {
    play *game = probe_open("symbols: {lit: 0}",
                            SCENE "   a: {visible: = lit > 0, children: {b: {" PROBE "}}}\n");
    assert_notes("<b +b");
    probe_put(game, "lit", 1);
    play_run(game, 1);
    assert_notes(".b on:b");
    probe_put(game, "lit", 0);
    play_run(game, 2);
    assert_notes(".b off:b .b");
    keel_scope_move(game->tree, play_node(game, "a/b"), keel_world_scene(game->world));
    play_run(game, 1);
    assert_notes(".b on:b");
    play_close(game);
}

TEST(a_node_moved_out_of_the_scene_is_still_removed_at_the_end) {
    play *game = open_quietly(SCENE "   a: {" PROBE "}\n");
    keel_scope_move(game->tree, play_node(game, "a"), keel_tree_root(game->tree));
    play_close(game);
    assert_notes("-a >a");
}

TEST(a_node_below_a_plain_scope_is_removed_with_it) {
    play *game = open_quietly(SCENE "   a: {components: {Probe: {}}}\n");
    keel_scope group =
        keel_scope_create(game->tree, &(keel_scope_desc){.parent = keel_world_scene(game->world)});
    keel_scope_move(game->tree, play_node(game, "a"), group);
    keel_scope_destroy(game->tree, group);
    assert_notes("-a >a");
    play_close(game);
}

TEST(a_component_that_could_not_be_injected_is_reported_and_never_called) {
    play *game = open_quietly("scene: {Main: {}}\nactor: {E: {components: {Earner: {}}}}\n");
    probe_spawn(game, "E");
    assert_contains(play_heard(game), "Purse");
    play_run(game, 2);
    play_close(game);
}

TEST(a_component_that_outlives_its_context_is_not_called_with_what_that_made) {
    play *game = open_quietly(
        SCENE "   team: {components: {Team: {}}, children: {e: {components: {Earner: {}}}}}\n");
    play_run(game, 2);
    const Earner *earner =
        keel_node_component(game->world, play_node(game, "team/e"), KEEL_TYPE_OF(Earner));
    assert_int_equal(earner->purse->gold, 2);
    keel_scope_move(game->tree, play_node(game, "team/e"), keel_world_scene(game->world));
    keel_destroy(game->world, play_node(game, "team"));
    play_run(game, 2);
    assert_contains(play_heard(game), "Purse");
    play_close(game);
}

TEST(a_nodes_context_outlasts_the_other_components_of_that_node) {
    play *game = open_quietly(SCENE "   a: {components: {Team: {}, Earner: {}}}\n"
                                    "   b: {components: {Team: {}, Earner: {}}}\n");
    play_run(game, 1);
    keel_destroy(game->world, play_node(game, "a"));
    assert_false(play_has(game, "a"));
    assert_true(play_edit(game, MAIN_FILE, SCENE "   b: {}\n"));
    play_close(game);
}

TEST(a_reload_adds_and_removes_components_and_leaves_the_others_their_mediators) {
    play *game = open_quietly(SCENE "   a: {" PROBE "}\n   b: {" PROBE "}\n   c: {}\n"
                                    "   d: {" PROBE "}\n");
    assert_true(play_edit(game, MAIN_FILE,
                          SCENE "   a: {components: {Probe: {tick: find /b}}}\n   b: {}\n"
                                "   c: {" PROBE "}\n"));
    assert_notes("-b >b <c on:c +c -d >d");
    play_run(game, 1);
    assert_contains(probe_notes(), ".a found:b");
    play_close(game);
}

TEST(a_reload_from_a_callback_is_refused) {
    play *game = open_quietly(SCENE "   a: {components: {Probe: {tick: reload " MAIN_FILE "}}}\n"
                                    "   b: {" PROBE "}\n");
    test_write(game->folder, MAIN_FILE, SCENE "   a: {}\n   b: {}\n");
    play_run(game, 1);
    assert_contains(play_heard(game), "keel_app_reload");
    assert_notes(".a .b");
    play_close(game);
}

static const char *random_actor(uint64_t *seed, const char *children) {
    static const char *const orders[] = {"none",       "none",       "none",       "destroy .",
                                         "destroy /a", "spawn Leaf", "scene Main", "hide ."};
    const char *moments[4];
    for (size_t i = 0; i < KEEL_COUNT(moments); i++) {
        moments[i] = orders[test_below(seed, KEEL_COUNT(orders))];
    }
    bool has_probe = test_below(seed, 5) > 0;
    return test_format(
        "{persistent: %s, children: {%s}, components: {Stats: {health: = tick}%s}}",
        test_below(seed, 5) ? "false" : "true", children,
        has_probe ? test_format(", Probe: {added: %s, tick: %s, removed: %s, poked: %s}",
                                strstr(moments[0], "scene") ? "none" : moments[0], moments[1],
                                strstr(moments[2], "scene") ? "none" : moments[2], moments[3])
                  : "");
}

static const char *random_config(uint64_t *seed) {
    const char *inner = test_format("b: %s", random_actor(seed, ""));
    const char *first = random_actor(seed, inner), *second = random_actor(seed, "");
    return test_format(SCENE "   a: %s\n   c: %s\nactor: {Leaf: {" PROBE "}}\n", first, second);
}

static size_t count_of(const char *notes, char mark) {
    size_t count = 0;
    for (; *notes; notes++) count += *notes == mark;
    return count;
}

TEST(whatever_the_callbacks_do_each_that_came_goes_once) {
    for (uint64_t round = 1; round <= 1500; round++) {
        uint64_t seed = round;
        play *game = probe_open("", random_config(&seed));
        for (int step = 0; step < 8; step++) {
            size_t choice = test_below(&seed, 4);
            if (choice == 0) play_run(game, 1);
            if (choice == 1) keel_dispatch(keel_app_context(game->app), KEEL_TYPE_OF(Poke), NULL);
            if (choice == 2) assert_true(play_edit(game, MAIN_FILE, random_config(&seed)));
            if (choice == 3) assert_true(keel_change_scene(game->world, "Main"));
        }
        play_close(game);
        const char *notes = probe_notes();
        assert_int_equal(count_of(notes, '+'), count_of(notes, '-'));
        assert_int_equal(count_of(notes, '+'), count_of(notes, '<'));
        assert_int_equal(count_of(notes, '<'), count_of(notes, '>'));
    }
}
