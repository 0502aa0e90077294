/* Handlers as YAML alone uses them. */
#include "support/command.h"
#include "support/play.h"

#define SETTINGS \
    "symbols: {points: 0, a: 1, b: 2}\ninput: {actions: {fire: [space], menu: [escape]}}\n"

static play *open_game(const char *config) {
    return play_start(play_project(SETTINGS, config), "null");
}

static double root(const play *game, const char *name) {
    return keel_scope_get(game->tree, keel_tree_root(game->tree), name, keel_number(-1)).number;
}

static void tap(play *game, const char *action) {
    keel_app_set_action(game->app, action, true);
    play_run(game, 1);
    keel_app_set_action(game->app, action, false);
    play_run(game, 1);
}

TEST(set_writes_the_nearest_declaration_and_reads_old_values) {
    play *game = open_game(SCENE "   room:\n"
                                 "    symbols: {points: 10, at: [1, 2, 3]}\n"
                                 "    children:\n"
                                 "     x:\n"
                                 "      params: {speed: 2}\n"
                                 "      position: = vec3(speed, 0, 0)\n"
                                 "      on:\n"
                                 "       start:\n"
                                 "       - set: {points: = points + 1, a: = b, b: = a, speed: 5}\n"
                                 "       - set: {app:points: = points * speed, at.y: 7, scale: 2}\n"
                                 "       - set:\n"
                                 "          node(\"..\").position.z: = at.y\n");
    play_run(game, 2);
    assert_near(play_symbol(game, "room", "points"), 11, 0);
    assert_near(root(game, "points"), 55, 0);
    assert_near(root(game, "a"), 2, 0);
    assert_near(root(game, "b"), 1, 0);
    assert_near(play_number(game, "room/x", "scale.y"), 2, 0);
    assert_at(game, "room/x", 5, 0, 7);
    play_close(game);
}

TEST(a_pick_up_needs_no_c) {
    play *game = open_game(
        "event: {touch: {fields: {worth: 1}}}\neffect: {Pop: {burst: 3, lifespan: 0.1}}\n" SCENE
        "   coin:\n"
        "    position: [3, 0, 0]\n"
        "    on:\n"
        "     touch player:\n"
        "     - set: {points: = points + worth, other.coins: = other.coins + 1}\n"
        "     - effect: Pop\n"
        "     - destroy\n"
        "   cat: {on: {start: {send: {event: touch, to: ../coin}}}}\n"
        "   hero:\n"
        "    tags: [player]\n"
        "    symbols: {coins: 0}\n"
        "    on: {pressed fire: {send: {event: touch, with: {worth: = 2 + b}}}}\n");
    play_run(game, 2);
    assert_true(play_has(game, "coin"));
    tap(game, "fire");
    assert_false(play_has(game, "coin"));
    assert_near(root(game, "points"), 4, 0);
    assert_near(play_symbol(game, "hero", "coins"), 1, 0);
    assert_at(game, "Pop", 3, 0, 0);
    play_run(game, 20);
    assert_false(play_has(game, "Pop"));
    play_close(game);
}

TEST(a_player_walks_through_a_door_that_takes_a_key) {
    play *game =
        open_game("actor:\n Door:\n  area: {}\n  on:\n   start: destroy\n   enter player:\n"
                  "    {if: = other.keys > 0, do: [set: {other.keys: = other.keys - 1},"
                  " tween: {to: {position.y: 3}, seconds: 0.2}]}\n" SCENE
                  "   floor: {model: {shape: plane}, scale: 40, body: static}\n"
                  "   hero: {tags: [player], symbols: {keys: 1}, model: {shape: capsule},"
                  " position: [0, 0.6, 0], character: {walk: [4, 0, 0]}}\n"
                  "   door: {use: Door, repeat: 2, position: [= 2 + 2 * index, 0.5, 0], on: "
                  "{start: null}}\n");
    play_run(game, 90);
    assert_at(game, "door[0]", 2, 3, 0);
    assert_at(game, "door[1]", 4, 0.5, 0);
    assert_near(play_symbol(game, "hero", "keys"), 0, 0);
    play_close(game);
}

TEST(a_click_resumes_a_paused_game) {
    play *game = open_game(
        SCENE
        "   back:\n    visible: = a > 1\n    interface: {type: button, text: Go, anchor: center}\n"
        "    on: {click: [resume, set: {a: 1}]}\n"
        "  on: {pressed menu: [set: {a: 2}, pause]}\n");
    const keel_loop_state *loop = keel_loop_get_state(keel_app_loop(game->app));
    tap(game, "menu");
    play_run(game, 2);
    assert_true(loop->paused);
    keel_app_set_pointer(game->app, (keel_vec2){PLAY_SIDE / 2.0F, PLAY_SIDE / 2.0F});
    keel_app_add_gesture(game->app, (keel_gesture){.kind = KEEL_GESTURE_PRESS});
    keel_app_add_gesture(game->app, (keel_gesture){.kind = KEEL_GESTURE_RELEASE});
    play_run(game, 4);
    assert_false(loop->paused);
    assert_near(root(game, "a"), 1, 0);
    play_close(game);
}

TEST(conditions_choose_and_once_is_spent_only_when_true) {
    play *game =
        open_game(SCENE "   x:\n    on:\n     pressed fire:\n"
                        "      {if: = a > 2, once: true, do: {set: {points: = points + 1}},"
                        " else: {set: {a: = a + 1}}}\n");
    for (int i = 0; i < 5; i++) tap(game, "fire");
    assert_near(root(game, "a"), 3, 0);
    assert_near(root(game, "points"), 1, 0);
    play_close(game);
}

TEST(an_event_overlaps_is_ignored_by_or_restarts_a_waiting_handler) {
    static const struct {
        const char *again;
        double early, late;
    } cases[] = {{"overlap", 1, 2}, {"ignore", 1, 1}, {"restart", 0, 1}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        play *game = open_game(test_format(
            SCENE "   x: {on: {pressed fire: {again: %s, do: [wait: 0.5, set: {points: = points + "
                  "1}]}}}\n",
            cases[i].again));
        tap(game, "fire");
        tap(game, "fire");
        play_run(game, 26);
        assert_near(root(game, "points"), cases[i].early, 0);
        play_run(game, 10);
        assert_near(root(game, "points"), cases[i].late, 0);
        play_close(game);
    }
}

TEST(timers_count_from_a_nodes_birth_and_keep_their_remainder) {
    play *game = open_game("actor:\n Bomb:\n  params: {fuse: 1}\n"
                           "  on: {after fuse: [set: {a: = age}, destroy]}\n" SCENE
                           "   x:\n    position: [1, 2, 3]\n"
                           "    on:\n     every 0.025: {set: {points: = points + 1}}\n"
                           "     after 0.5: {spawn: {actor: Bomb, with: {fuse: = b / 8}}}\n");
    play_run(game, 44);
    assert_at(game, "Bomb", 1, 2, 3);
    play_run(game, 1);
    assert_false(play_has(game, "Bomb"));
    assert_near(root(game, "a"), 0.25, 1e-9);
    play_run(game, 75);
    assert_near(root(game, "points"), 80, 0);
    assert_false(play_has(game, "Bomb"));
    play_close(game);
}

TEST(each_easing_has_its_curve_and_ends_exactly) {
    static const struct {
        const char *ease;
        double at_a_quarter;
    } cases[] = {{"linear", 0.25}, {"smooth", 0.15625}, {"in", 0.0625},
                 {"out", 0.4375},  {"back", 0.81741},   {"bounce", 0.47266}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        play *game = open_game(
            test_format(SCENE "   x: {on: {start: [tween: {to: {points: 1, position: [2, 0, 0]}, "
                              "ease: %s}, set: {a: = time}]}}\n",
                        cases[i].ease));
        play_run(game, 15);
        assert_near(root(game, "points"), cases[i].at_a_quarter, 1e-5);
        play_run(game, 50);
        assert_near(root(game, "points"), 1, 0);
        assert_near(root(game, "a"), 1, 1e-9);
        assert_at(game, "x", 2, 0, 0);
        play_close(game);
    }
}

#define DOOR(last)                                                                  \
    SCENE "   door:\n    model: {shape: box, material: {}}\n    on:\n     start:\n" \
          "     - tween: {to: {position.y: 3, model.material.color: '#ff0000'}}\n"  \
          "     - wait: 0.5\n     - set: {points: " last "}\n"

TEST(a_reload_keeps_a_tween_and_a_wait_and_takes_the_new_actions) {
    play *game = open_game(DOOR("1"));
    play_run(game, 30);
    require(play_edit(game, MAIN_FILE, DOOR("2") "     every 0.1: {set: {a: = a + 1}}\n"));
    play_run(game, 40);
    assert_at(game, "door", 0, 3, 0);
    assert_true(root(game, "a") > 5);
    require(play_edit(game, MAIN_FILE, DOOR("3")));
    play_run(game, 19);
    assert_near(root(game, "points"), 0, 0);
    play_run(game, 1);
    assert_near(root(game, "points"), 3, 0);
    play_close(game);
}

static const char busy[] =
    "event: {rung: {fields: {note: c}}}\neffect: {Pop: {burst: 3, lifespan: 0.3}}\n"
    "actor: {Dot: {on: {after 0.3: destroy}}}\n" DOOR(
        "= points + 1") "   bell:\n    symbols: {tune: ''}\n    on:\n"
                        "     every 0.2: [send: {event: rung, with: {note: = str(tick)}}, spawn: "
                        "Dot, effect: Pop]\n"
                        "     rung: [wait: 0.3, set: {tune: = tune + note}]\n"
                        "     pressed fire: {set: {tune: = tune + '!'}}\n"
                        "   eye: {camera: {}, follow: ../door}\n";

TEST(a_saved_game_goes_on_as_if_it_had_not_stopped) {
    play *whole = open_game(busy), *halves = open_game(busy);
    const char *save = test_format("%s/slot.ksave", test_folder());
    play_run(whole, 100);
    for (int i = 0; i < 4; i++) {
        play_run(halves, 25);
        require(keel_app_save(halves->app, save));
        play_run(halves, 7);
        require(keel_app_load(halves->app, save));
    }
    assert_contains(play_dump(whole), "122436");
    assert_string_equal(play_dump(halves), play_dump(whole));
    play_close(whole);
    play_close(halves);
}

TEST(a_recording_replays) {
    const char *folder = play_project(SETTINGS, busy),
               *tape = test_format("%s/a.krec", test_folder());
    test_write(folder, "keys.txt", "format: 1\nticks: {5: {fire: tap}}\n");
    assert_status(test_keel("run", folder, "--renderer", "null", "--frames", "60", "--input",
                            test_format("%s/keys.txt", folder), "--record", tape),
                  0);
    assert_contains(
        assert_status(test_keel("run", folder, "--renderer", "null", "--replay", tape), 0).err,
        "all matched");
}

TEST(a_pause_hears_what_can_end_it_and_holds_the_rest) {
    play *game = open_game(SCENE "   x:\n    on:\n     pressed menu: toggle_pause\n"
                                 "     pressed fire: {set: {points: = points + 1}}\n"
                                 "     released fire: {while_paused: true, do: {set: {a: 9}}}\n");
    const keel_loop_state *loop = keel_loop_get_state(keel_app_loop(game->app));
    tap(game, "menu");
    assert_true(loop->paused);
    tap(game, "fire");
    assert_near(root(game, "points"), 0, 0);
    assert_near(root(game, "a"), 9, 0);
    tap(game, "menu");
    assert_false(loop->paused);
    tap(game, "fire");
    assert_near(root(game, "points"), 1, 0);
    play_close(game);
}

TEST(handlers_choose_the_camera_change_scene_and_quit) {
    play *game =
        open_game(SCENE CAMERA "   far: {position: [50, 0, 10], camera: {}}\n"
                               "  on: {pressed fire: {camera: far}, pressed menu: {scene: End}}\n"
                               " End: {on: {after 0.1: {quit: 3}}}\n");
    tap(game, "fire");
    require(keel_app_save(game->app, test_format("%s/s", game->folder)));
    require(keel_app_load(game->app, test_format("%s/s", game->folder)));
    assert_near(keel_pixel_ray(game->world, (keel_vec2){20, 20}).origin.x, 50, 1e-4);
    tap(game, "menu");
    assert_false(play_has(game, "far"));
    for (int i = 0; i < 20; i++) keel_loop_advance(keel_app_loop(game->app));
    assert_int_equal(keel_app_status(game->app), 3);
    play_close(game);
}

TEST(handlers_that_set_each_other_off_are_stopped) {
    play *game = open_game("event: {ping: {}}\n" SCENE
                           "   x: {on: {start: {send: ping}, ping: {send: ping}}}\n");
    play_run(game, 2);
    assert_contains(play_heard(game), "main.yaml:5:40: error: handlers keep setting off \"ping\"");
    play_close(game);
}

TEST(a_check_finds_each_mistake_in_placed_and_unused_actors) {
    static const char *const cases[][2] = {
        {"strat: destroy", "there is no event \"strat\"; did you mean \"start\"?"},
        {"start: destory", "there is no action \"destory\"; did you mean \"destroy\"?"},
        {"hit playr: destroy", "has the tag \"playr\"; did you mean \"player\"?"},
        {"pressed fier: destroy", "no action \"fier\"; did you mean \"fire\"?"},
        {"pressed: destroy", "takes an input action"},
        {"every -1: destroy", "a timer takes its seconds"},
        {"every pints: destroy", "did you mean \"points\"?"},
        {"hit: {if: = force, do: destroy}", "a bool"},
        {"hit: {if: = other.position > 1, do: destroy}", "vec3"},
        {"hit: {wait: = forse}", "\"forse\""},
        {"hit: {wait: = other.helth}", "\"helth\""},
        {"start: {destroy: other}", "\"other\""},
        {"start: {set: {pints: 1}}", "did you mean \"points\"?"},
        {"start: {set: {position: hello}}", "\"position\" takes a vec3, not a string"},
        {"start: {tween: {to: {visible: false}}}", "has values in between"},
        {"start: {send: hti}", "did you mean \"hit\"?"},
        {"start: {send: {event: hit, with: {forse: 1}}}", "did you mean \"force\"?"},
        {"start: {send: {event: hit, with: {force: a}}}", "takes a number, not a string"},
        {"start: {spawn: Hreo}", "did you mean \"Hero\"?"},
        {"start: {spawn: {actor: Hero, with: {x: 1}}}", "\"x\""},
        {"start: spawn", "needs the name of its actor"},
        {"start: {effect: Pop}", "\"Pop\""},
        {"start: {scene: Mian}", "did you mean \"Main\"?"},
    };
    for (size_t i = 0; i < 2 * KEEL_COUNT(cases); i++) {
        const char *folder = play_project(
            SETTINGS, test_format("actor:\n It: {on: {%s}}\n Hero: {tags: [player]}\n"
                                  "event: {hit: {fields: {force: 1}}}\n" SCENE "   x: %s\n",
                                  cases[i / 2][0], i % 2 ? "It" : "Hero"));
        const char *said = assert_status(test_keel("check", folder), 1).err;
        assert_contains(said, "config/main.yaml:2:");
        assert_contains(said, cases[i / 2][1]);
    }
}

TEST(a_check_finds_handlers_that_their_node_cannot_serve) {
    static const char *const cases[][2] = {
        {"body: {}, on: {enter: destroy}", "only to a node that has an \"area\""},
        {"area: {}, on: {contact: destroy}", "a \"body\" or a \"character\""},
        {"interface: {text: Go}, on: {click: quit}", "{type: button}"},
        {"interface: {type: bar}, on: {change: quit}", "a toggle, a slider or a field"},
        {"on: {submit: quit}", "{type: field}"},
        {"model: gull.glb, on: {start: {clip: Flap}}", "\"animation: {}\" will do"},
        {"model: gull.glb, animation: {}, on: {start: {clip: Flop}}", "did you mean \"Flap\"?"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        const char *folder = play_project("", test_format(SCENE "   x: {%s}\n", cases[i][0]));
        const char *gull = KEEL_CHECKOUT "/examples/harbour/models/gull.glb";
        assert_status(test_finish(test_start(TEST_WORDS("cp", gull, folder), NULL)), 0);
        const char *said = test_keel("check", folder).err;
        assert_contains(said, "config/main.yaml:4:");
        assert_contains(said, cases[i][1]);
    }
}
