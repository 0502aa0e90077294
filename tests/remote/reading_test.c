#include "stage.h"

#define assert_number(s, path, name, want) assert_near(number_of(s, path, name), want, 1e-9)
#define assert_x(s, path, want) assert_near(x_of(s, path), want, 1e-4)

static void assert_holds(const stage *s, const char *path, const char *name, keel_node node) {
    require(keel_value_equal(symbol_of(s, path, name), keel_node_value(node)));
}

TEST(a_read_gives_the_value_that_the_last_tick_left) {
    stage *s = stage_open(project_with("before:\n"
                                       "  position: = node('../cart/wheel').world_position\n"
                                       "cart:\n"
                                       "  position: = vec3(tick, 0, 0)\n"
                                       "  symbols: {laps: = tick * 10}\n"
                                       "  children: {wheel: {position: [100, 0, 0]}}\n"
                                       "after:\n"
                                       "  symbols: {seen: = node('/cart').laps}\n",
                                       NULL));
    assert_x(s, "before", 100);
    stage_tick(s, 5);
    assert_x(s, "before", 104);
    assert_number(s, "after", "seen", 40);
    stage_close(s);
}

TEST(every_kind_of_member_can_be_read) {
    stage *s = stage_open(
        project_with("lamp:\n"
                     "  {rotation: [0, 30, 0], scale: 2, visible: false, position: [1, 2, 3],\n"
                     "   symbols: {label: dim, tint: '#ff0000', x: 7}}\n"
                     "row: {repeat: 3}\n"
                     "eye:\n"
                     "  position: [= node('/lamp').position.y, 0, = node('/lamp').position.z]\n"
                     "  symbols:\n"
                     "    lamp: = node('../lamp')\n"
                     "    sum: = lamp.rotation.y + lamp.scale.z + lamp.tint.r + node('/lamp').x\n"
                     "    words: = lamp.label + ' ' + str(lamp.visible)\n"
                     "    last: = node('/row[2]').index\n"
                     "    same: = lamp == node('/lamp') && lamp != self\n",
                     NULL));
    assert_x(s, "eye", 2);
    assert_number(s, "eye", "sum", 40);
    assert_string_equal(symbol_of(s, "eye", "words").text, "dim false");
    assert_number(s, "eye", "last", 2);
    assert_number(s, "eye", "same", 1);
    assert_holds(s, "eye", "lamp", node_at(s, "lamp"));
    keel_scope_put(s->tree, node_at(s, "lamp"), "label", keel_string("bright"));
    stage_tick(s, 1);
    assert_string_equal(symbol_of(s, "eye", "words").text, "bright false");
    stage_close(s);
}

TEST(self_integrates_one_step_a_tick) {
    stage *s = stage_open(project_with("ball:\n"
                                       "  position: = self.position + vec3(dt, 0, 0)\n"
                                       "  symbols: {n: = (self.n ?? 100) + 1}\n"
                                       "  children:\n"
                                       "    moon:\n"
                                       "      position: = (self.position ?? vec3(5)) + vec3(1)\n",
                                       NULL));
    stage_tick(s, 60);
    assert_x(s, "ball", 1);
    assert_x(s, "ball/moon", 66);
    assert_number(s, "ball", "n", 160);
    stage_close(s);
}

TEST(nodes_that_read_each_other_make_no_cycle) {
    stage *s = stage_open(project_with("a: {position: = node('../b').position + 1}\n"
                                       "b: {position: = node('../a').position + 10}\n",
                                       NULL));
    assert_x(s, "a", 1);
    assert_x(s, "b", 10);
    stage_tick(s, 1);
    assert_x(s, "a", 11);
    assert_x(s, "b", 11);
    stage_tick(s, 1);
    assert_x(s, "a", 12);
    assert_x(s, "b", 21);
    stage_close(s);
}

TEST(a_node_that_is_gone_falls_to_the_fallback_until_another_has_its_path) {
    stage *s = stage_open(project_with("player: {position: [3, 0, 0]}\n"
                                       "home: {position: [8, 0, 0]}\n"
                                       "dog:\n"
                                       "  position: = node('/player').position ?? vec3(-1)\n"
                                       "  symbols:\n"
                                       "    master: = node('/player')\n"
                                       "    goal: = master ?? node('/home')\n"
                                       "    far: = master.position.x ?? goal.position.x\n",
                                       "actor: {Player: {position: [6, 0, 0]}}"));
    assert_x(s, "dog", 3);
    keel_destroy(s->world, node_at(s, "player"));
    stage_tick(s, 1);
    assert_x(s, "dog", -1);
    assert_holds(s, "dog", "master", (keel_node){0});
    assert_holds(s, "dog", "goal", node_at(s, "home"));
    assert_number(s, "dog", "far", 8);
    keel_spawn(s->world, &(keel_spawn_desc){.actor = "Player", .name = "player"});
    stage_tick(s, 1);
    assert_x(s, "dog", 6);
    assert_number(s, "dog", "far", 6);
    stage_close(s);
}

TEST(with_no_fallback_it_keeps_its_last_value_and_says_so_once) {
    stage *s = stage_open(project_with("player: {position: [3, 0, 0]}\n"
                                       "dogs:\n"
                                       "  repeat: 5\n"
                                       "  symbols: {far: = node('/player').position.x + tick}\n"
                                       "  position: = vec3(far, 0, 0)\n",
                                       NULL));
    stage_tick(s, 2);
    keel_destroy(s->world, node_at(s, "player"));
    stage_tick(s, 5);
    assert_number(s, "dogs[4]", "far", 5);
    assert_x(s, "dogs[0]", 5);
    assert_int_equal(s->diag.count, 1);
    assert_said(&s->diag, "main.yaml:7:42: warning: node('/player').position cannot be read, as "
                          "that node is gone, so \"far\" of \"/dogs[0]\" keeps its last value");
    keel_diag_clear(&s->diag);
    stage_close(s);
}

TEST(a_path_keeps_its_node_when_either_moves) {
    stage *s =
        stage_open(project_with("boat: {position: [10, 0, 0]}\n"
                                "crate: {position: [1, 0, 0]}\n"
                                "eye: {symbols: {at: = node('../crate').world_position.x}}\n",
                                NULL));
    keel_scope_move(s->tree, node_at(s, "crate"), node_at(s, "boat"));
    stage_tick(s, 1);
    assert_number(s, "eye", "at", 11);
    keel_scope_move(s->tree, node_at(s, "eye"), node_at(s, "boat/crate"));
    keel_node_set(s->world, node_at(s, "boat"), "position.x", keel_number(20));
    stage_tick(s, 1);
    assert_number(s, "boat/crate/eye", "at", 21);
    stage_close(s);
}

static const char *const turret = "actor:\n"
                                  "  Turret:\n"
                                  "    params: {target: {type: node}}\n"
                                  "    symbols: {aim: = target.position.x ?? -1}\n"
                                  "    children:\n"
                                  "      barrel: {symbols: {own: = target.position.x ?? -1}}\n";

TEST(a_parameter_holds_a_node_from_a_path_or_from_c) {
    stage *s = stage_open(project_with("gun: {use: Turret, with: {target: ../duck}}\n"
                                       "idle: Turret\n"
                                       "duck: {position: [4, 0, 0]}\n",
                                       turret));
    keel_argument handle = {"target", keel_node_value(node_at(s, "duck"))},
                  path = {"target", keel_string("/duck")};
    keel_spawn(s->world,
               &(keel_spawn_desc){
                   .actor = "Turret", .name = "one", .arguments = &handle, .argument_count = 1});
    keel_spawn(s->world,
               &(keel_spawn_desc){
                   .actor = "Turret", .name = "two", .arguments = &path, .argument_count = 1});
    assert_number(s, "gun", "aim", 4);
    assert_number(s, "gun/barrel", "own", 4);
    assert_number(s, "idle", "aim", -1);
    assert_number(s, "one/barrel", "own", 4);
    assert_number(s, "two", "aim", 4);
    stage_close(s);
}

TEST(a_read_follows_the_node_that_a_symbol_now_holds) {
    stage *s = stage_open(project_with("a: {symbols: {v: 1, next: = node('/b')}}\n"
                                       "b: {symbols: {v: 2, next: = node('/a')}}\n"
                                       "eye:\n"
                                       "  symbols: {target: = node('/a'), v: = target.next.v}\n"
                                       "  children:\n"
                                       "    lid: {symbols: {target: = target.next}}\n",
                                       NULL));
    assert_number(s, "eye", "v", 2);
    assert_holds(s, "eye/lid", "target", node_at(s, "b"));
    keel_scope_put(s->tree, node_at(s, "eye"), "target", keel_node_value(node_at(s, "b")));
    stage_tick(s, 1);
    assert_number(s, "eye", "v", 1);
    assert_holds(s, "eye/lid", "target", node_at(s, "a"));
    stage_close(s);
}

TEST(a_root_symbol_reads_the_open_scene) {
    const char *folder = project_with("player: {position: [3, 0, 0]}\n"
                                      "dog: {position: = hero.position + lead}\n",
                                      NULL);
    test_write(folder, "keel.yaml",
               "symbols:\n  hero: = node('/player')\n  lead: = hero.position.x * 10\n");
    stage *s = stage_open(folder);
    assert_x(s, "dog", 33);
    stage_close(s);
}

TEST(a_repeat_and_a_pick_read_nodes_that_are_made_by_then) {
    stage *s = stage_open(project_with(
        "yard:\n"
        "  symbols: {n: = node('/plan').size}\n"
        "  children:\n"
        "    posts: {repeat: = n + node('../plan').size}\n"
        "gate: {use: Gate, with: {Side: = node('../plan').side}}\n"
        "eye: {symbols: {at: = node('/gate').position.x}}\n"
        "plan: {symbols: {size: 2, side: Far}}\n",
        "actor: {Gate: {params: {Side: {choices: {Near: {}, Far: {position.x: 9}}}}}}"));
    assert_number(s, "yard/posts[3]", "count", 4);
    assert_number(s, "eye", "at", 9);
    stage_close(s);
}

TEST(a_reload_keeps_what_has_been_integrated_and_takes_new_reads) {
    stage *s = stage_open(project_with("ball: {position: = self.position + 1}\n"
                                       "sign: {symbols: {v: 1}}\n"
                                       "eye: {symbols: {v: = node('/sign').v}}\n"
                                       "old: {symbols: {v: = node('/sign').v}}\n",
                                       NULL));
    stage_tick(s, 10);
    stage_edit(s, "ball: {position: = self.position + 1, scale: 2}\n"
                  "eye: {symbols: {v: = node('/sign').v + '!', w: = node('/new').w}}\n"
                  "sign: {symbols: {v: stop}}\n"
                  "old: {symbols: {v: 5}}\n"
                  "new: {symbols: {w: 7}}\n");
    assert_x(s, "ball", 10);
    assert_string_equal(symbol_of(s, "eye", "v").text, "stop!");
    assert_number(s, "eye", "w", 7);
    stage_tick(s, 1);
    assert_x(s, "ball", 11);
    assert_number(s, "old", "v", 5);
    stage_close(s);
}

TEST(a_long_chain_of_symbols_has_its_values_from_the_start) {
    enum { LINKS = 200 };
    const char *children = "";
    for (int i = 0; i < LINKS; i++) {
        children =
            test_format("%sn%d: {symbols: {v: = node('../n%d').v + 1}}\n", children, i, i + 1);
    }
    stage *s =
        stage_open(project_with(test_format("%sn%d: {symbols: {v: 0}}", children, LINKS), NULL));
    assert_number(s, "n0", "v", LINKS);
    stage_close(s);
}

TEST(ten_thousand_readers_each_get_their_own_value) {
    stage *s = stage_open(project_with("crowd:\n"
                                       "  repeat: 10000\n"
                                       "  position: = self.position + index * node('../pace').v\n"
                                       "pace: {symbols: {v: 2}}\n",
                                       NULL));
    stage_tick(s, 3);
    assert_x(s, "crowd[1]", 6);
    assert_x(s, "crowd[9999]", 59994);
    stage_close(s);
}

/* The crowd is large enough for its parent's children to be indexed. */
TEST(readers_agree_with_keel_find_through_random_spawns_destroys_and_moves) {
    enum { READERS = 24 };
    stage *s =
        stage_open(project_with("crowd: {repeat: 40}\n"
                                "shelf: {}\n",
                                "actor:\n"
                                "  Reader: {symbols: {seen: = node('/beacon').id ?? -1}}\n"
                                "  Beacon: {params: {number: 0}, symbols: {id: = number}}\n"));
    keel_node readers[READERS] = {0}, beacon = {0};
    double id = -1;
    uint64_t seed = 4;
    for (int step = 0; step < 2000; step++) {
        keel_node *reader = &readers[test_below(&seed, READERS)];
        size_t action = test_below(&seed, 8);
        if (action == 0 && beacon.slot) {
            keel_destroy(s->world, beacon);
            beacon = (keel_node){0};
            id = -1;
        } else if (action == 0) {
            id = step;
            keel_argument number = {"number", keel_number(id)};
            beacon = keel_spawn(s->world, &(keel_spawn_desc){.actor = "Beacon",
                                                             .name = "beacon",
                                                             .arguments = &number,
                                                             .argument_count = 1});
        } else if (action == 1 && reader->slot) {
            keel_scope_move(s->tree, *reader, node_at(s, "shelf"));
        } else if (action < 6) {
            if (reader->slot) keel_destroy(s->world, *reader);
            *reader = keel_spawn(s->world, &(keel_spawn_desc){.actor = "Reader"});
            assert_near(keel_scope_get(s->tree, *reader, "seen", keel_number(-2)).number, id, 0);
        } else {
            stage_tick(s, 1);
            for (size_t i = 0; i < READERS; i++) {
                if (!readers[i].slot) continue;
                assert_near(keel_scope_get(s->tree, readers[i], "seen", keel_number(-2)).number, id,
                            0);
            }
        }
    }
    stage_close(s);
}

TEST(a_node_that_outlives_its_scene_reads_the_next_one) {
    stage *s = stage_open(
        project_with("player: {position: [3, 0, 0]}\n"
                     "hud: {persistent: true, symbols: {at: = node('/player').position.x}}\n",
                     "scene: {Cave: {children: {rock: {}, player: {position: [7, 0, 0]}}}}"));
    stage_tick(s, 1);
    keel_change_scene(s->world, "Cave");
    stage_tick(s, 2);
    assert_number(s, "hud", "at", 7);
    stage_close(s);
}

TEST(a_reload_is_taken_while_a_node_that_is_read_is_gone) {
    const char *children = "player: {position: [3, 0, 0]}\n"
                           "dog: {position: = node('/player').position ?? vec3(%d)}\n";
    stage *s = stage_open(project_with(test_format(children, 1), NULL));
    keel_destroy(s->world, node_at(s, "player"));
    stage_tick(s, 1);
    stage_edit(s, test_format(children, 2));
    assert_x(s, "dog", 2);
    stage_close(s);
}

TEST(a_spawn_that_misses_its_node_in_a_running_game_is_only_warned_of) {
    stage *s = stage_open(
        project_with("player: {}\n", "actor: {Dog: {position: = node('/player').position + 1}}"));
    stage_tick(s, 1);
    keel_destroy(s->world, node_at(s, "player"));
    for (int i = 0; i < 3; i++) keel_spawn(s->world, &(keel_spawn_desc){.actor = "Dog"});
    stage_tick(s, 2);
    assert_said(&s->diag, "warning: there is no node \"/player\"");
    assert_int_equal(s->diag.count, 1);
    keel_diag_clear(&s->diag);
    keel_spawn(s->world, &(keel_spawn_desc){.name = "player"});
    stage_tick(s, 1);
    assert_x(s, "Dog", 1);
    stage_close(s);
}
