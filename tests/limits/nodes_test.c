/* Too many nodes are refused early, however their number comes about; and only too many are. */
#include "capped.h"
#include "support/play.h"

#define RUN "run --renderer null --ticks 1"
#define RUN_ON "run --renderer null --frames 1000000"
#define HERE "config/a.yaml:"
#define TOO_MANY "more than 4000000 nodes"

/* A scene with a, b and c, each inside the last, and each with these keys. */
static const char *nested(const char *a, const char *b, const char *c) {
    return test_format("scene: {Main: {children: {a: {%s, children: {b: {%s, "
                       "children: {c: {%s}}}}}}}}\n",
                       a, b, c);
}

static const char *project_with_n(int n, const char *config) {
    const char *folder = project_of(config);
    test_write(folder, "keel.yaml", test_format("symbols: {n: %d}\n", n));
    return folder;
}

TEST(computed_repeats_are_refused_before_their_nodes_are_made) {
    const char *const configs[] = {
        nested("repeat: = n", "repeat: = n", "repeat: = n"),
        nested("repeat: = n", "repeat: = n + index / 2 * 0", "repeat: = count + a:index"),
        nested("repeat: = n, symbols: {m: = n - 1}", "repeat: = m, symbols: {m: = m + 1}",
               "repeat: = m"),
        nested("repeat: = n, params: {p: = n}", "repeat: = p", "repeat: = q, params: {q: = p}"),
        test_format("scene: {Main: {children: {a: {repeat: = n, use: A30}}}}\nactor:\n A0: {}\n%s",
                    repeated(" A@: {children: {a: {use: A#, repeat: = n / n}, b: A#}}\n", 30)),
    };
    for (size_t i = 0; i < sizeof configs / sizeof *configs; i++) {
        const char *folder = project_with_n(1900, configs[i]);
        assert_refused(capped(folder, "check"), HERE, TOO_MANY);
        assert_refused(capped(folder, RUN), HERE, TOO_MANY);
        assert_refused(capped(project_with_n(1, configs[i]), RUN " --set n=1900"), HERE, TOO_MANY);
    }
}

TEST(a_count_is_foreseen_as_each_copy_will_have_it) {
    const char *in_two_places = "actor: {B: {children: {c: {repeat: = n}}}}\n"
                                "scene: {Main: {children: {a: {repeat: 1001, children: {\n"
                                "  x: {symbols: {n: 1}, repeat: 2, children: {b: B}},\n"
                                "  y: {repeat: '= if(index == 0, 1, 0)', children: {b: B}}}}}}}\n";
    const char *const configs[] = {
        nested("repeat: = n, symbols: {n: 1}", "repeat: = n", "repeat: = n"),
        nested("repeat: = n", "repeat: 1, symbols: {n: = n / n}", "repeat: = n"),
        nested("repeat: = n", "repeat: '= if(index == 0, n, 0)'", "repeat: 2"),
        nested("repeat: = n", "repeat: 1", "repeat: '= if(a:index == 0, n, 0)'"),
        nested("repeat: = n, symbols: {m: '= if(index == 0, n, 0)'}", "repeat: 1", "repeat: = m"),
        nested("repeat: = n, params: {p: '= if(index == 0, n, 0)'}", "repeat: 1", "repeat: = p"),
        nested("repeat: = n, symbols: {m: 1}", "repeat: = m, symbols: {m: 5000}", "scale: 2"),
        in_two_places,
    };
    for (size_t i = 0; i < sizeof configs / sizeof *configs; i++)
        assert_status(capped(project_with_n(4000, configs[i]), RUN), 0);
}

TEST(check_refuses_an_unused_actor_that_no_world_could_hold) {
    const char *actor = "actor: {A: {symbols: {n: 3000}, "
                        "children: {a: {repeat: = n, children: {b: {repeat: = n}}}}}}\n";
    assert_refused(capped(project_of(actor), "check"), HERE "1:", TOO_MANY);
}

TEST(an_edit_that_would_make_too_many_nodes_leaves_the_game_as_it_was) {
    play *game = play_open(nested("repeat: 2, symbols: {n: 2}", "repeat: = n", "repeat: = n"));
    assert_false(play_edit(game, "config/main.yaml",
                           nested("repeat: 2, symbols: {n: 1900}", "repeat: = n", "repeat: = n")));
    assert_contains(play_heard(game), TOO_MANY);
    assert_true(play_has(game, "a[1]/b[1]/c[1]"));
    assert_false(play_has(game, "a[1]/b[2]"));
    play_close(game);
}

TEST(spawns_that_double_each_tick_end_the_game_with_one_message) {
    const char *folder = project_of("actor: {A: {on: {every 0.01: {spawn: A}}}}\n"
                                    "scene: {Main: {children: {a: A}}}\n");
    assert_refused(capped(folder, RUN_ON), HERE "1:38", "limit of 100000 spawns");
}

TEST(handlers_that_spawn_many_large_actors_at_once_end_the_game) {
    const char *folder =
        project_of("actor: {A: {children: {a: {repeat: 50000}}}}\n"
                   "scene: {Main: {children: {a: {repeat: 500, on: {after 0.01: {spawn: A}}}}}}\n");
    assert_refused(capped(folder, RUN_ON), HERE "2:", "1000000 nodes in one tick");
}

static const char *ground_of(int side, const char *tile) {
    return test_format("{legend: {x: {%s}}, rows: [%s]}", tile,
                       repeated(test_format("%s, ", repeated("x", side)), side));
}

TEST(a_ground_of_too_many_tiles_is_refused) {
    const char *config = test_format("ground: {G: %s}\n", ground_of(513, "floor: {shape: box}"));
    assert_refused(capped(project_of(config), "check"), HERE, "the most is 262144");
}

TEST(grounds_that_multiply_what_they_place_end_the_game_with_one_message) {
    const char *config = test_format("actor: {A: {children: {a: {repeat: 5000}}}}\n"
                                     "scene: {Main: {children: {g: {repeat: 1000, ground: %s}}}}\n",
                                     ground_of(100, "floor: {shape: box}, place: A"));
    assert_refused(capped(project_of(config), RUN_ON), HERE, "more than 1000000 nodes");
}
