/* Spawning, destroying, finding and writing nodes from C. */
#include "support/play.h"

#define RUNNER                                                                                   \
    "actor: {Fast/Runner: {params: {speed: {default: 1, min: 0, max: 5}}, model: {}, position: " \
    "{x: = speed * tick}}}\n"

static keel_node spawn_with(play *game, const char *actor, const char *name, keel_value value) {
    return keel_spawn(game->world, &(keel_spawn_desc){.actor = actor,
                                                      .arguments = &(keel_argument){name, value},
                                                      .argument_count = 1});
}

TEST(a_write_detaches_one_node_until_it_is_attached) {
    play *game =
        play_open(SCENE "   a: {repeat: 3, position: {x: = tick}, symbols: {s: = tick}, light: "
                        "{intensity: = tick}, model: {material: {metallic: = tick / 8}}}\n");
    const char *const fields[] = {"position.x", "light.intensity", "model.material.metallic"};
    const double rates[] = {1, 1, 0.125};
    keel_node one = play_node(game, "a[1]");
    for (int i = 0; i < 3; i++)
        require(keel_node_set(game->world, one, fields[i], keel_number(0.75)));
    keel_scope_put(game->tree, one, "s", keel_number(-1));
    play_run(game, 2);
    for (int i = 0; i < 3; i++) {
        assert_near(play_number(game, "a[1]", fields[i]), 0.75, 0);
        assert_near(play_number(game, "a[2]", fields[i]), 2 * rates[i], 0);
        require(keel_node_attach(game->world, one, fields[i]));
    }
    assert_near(play_symbol(game, "a[1]", "s"), -1, 0);
    require(keel_scope_attach(game->tree, one, "s"));
    play_draw(game, 1);
    for (int i = 0; i < 3; i++) assert_near(play_number(game, "a[1]", fields[i]), 2 * rates[i], 0);
    assert_near(play_symbol(game, "a[1]", "s"), 2, 0);
    play_close(game);
}

TEST(a_wrong_write_is_refused_with_the_reason) {
    play *game = play_open(SCENE "   a: {model: {material: {}}, camera: {}}\n   b: {}\n");
    const struct {
        const char *node, *path;
        keel_value value;
        const char *said;
    } cases[] = {
        {"a", "postion", keel_number(1), "did you mean \"position\""},
        {"a", "position", keel_string("up"), "keel_node_set"},
        {"a", "position.x", keel_number(NAN), "keel_node_set"},
        {"a", "position.x", keel_number(1e300), "keel_node_set"},
        {"a", "camera.fov", keel_number(500), "179"},
        {"a", "model.material.double_sided", keel_bool(true), "is shared"},
        {"a", "camera", keel_number(1), "keel_node_set"},
        {"b", "camera.fov", keel_number(1), "keel_node_set"},
        {"a", "", keel_number(1), "keel_node_set"},
        {"a", NULL, keel_number(1), "keel_node_set"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        if (keel_node_set(game->world, play_node(game, cases[i].node), cases[i].path,
                          cases[i].value))
            test_fail(__FILE__, __LINE__, "case %zu was written", i);
        assert_contains(play_heard(game), cases[i].said);
    }
    assert_false(keel_node_attach(game->world, play_node(game, "a"), "scale"));
    assert_contains(play_heard(game), "no expression");
    play_close(game);
}

TEST(ten_thousand_spawns_with_their_own_speeds_share_one_draw) {
    play *game = play_open(RUNNER SCENE CAMERA);
    keel_node last = {0};
    for (int i = 1; i <= 10000; i++)
        last = spawn_with(game, "Fast/Runner", "speed", keel_number(i / 2500.0));
    play_run(game, 2);
    play_draw(game, 1);
    assert_int_equal(game->instance_count, 10000);
    assert_int_equal(game->draws, 1);
    assert_near(keel_node_world_position(game->world, last).x, 8, 0);
    assert_at(game, "Runner", 2 / 2500.0, 0, 0);
    play_close(game);
}

TEST(a_spawns_argument_reaches_repeats_picks_and_shared_fields) {
    play *game = play_open("actor:\n"
                           " Row: {params: {n: 1}, children: {c: {repeat: = n}}}\n"
                           " Holder: {params: {what: Row}, children: {held: {use: = what}}}\n"
                           " Lamp: {params: {flat: false}, children: {bulb: {model: {material: "
                           "{shading: '= if(flat, \"unlit\", \"pbr\")'}}}}}\n" SCENE CAMERA);
    spawn_with(game, "Row", "n", keel_number(3));
    assert_true(play_has(game, "Row/c[2]") && !play_has(game, "Row/c[3]"));
    spawn_with(game, "Lamp", "flat", keel_bool(true));
    assert_contains(play_drawn(game), "shading 2");
    spawn_with(game, "Holder", "what", keel_string("Lamp"));
    assert_true(play_has(game, "Holder/held/bulb"));
    play_close(game);
}

TEST(a_wrong_spawn_makes_nothing_and_says_why) {
    play *game = play_open(RUNNER SCENE CAMERA);
    const char *before = play_dump(game);
    assert_int_equal(spawn_with(game, "Fast/Runer", "speed", keel_number(1)).slot, 0);
    assert_contains(play_heard(game), "did you mean \"Fast/Runner\"");
    assert_int_equal(spawn_with(game, "Fast/Runner", "sped", keel_number(1)).slot, 0);
    assert_contains(play_heard(game), "did you mean \"speed\"");
    const keel_value wrong[] = {keel_number(6), keel_number(NAN), keel_bool(true), {0}};
    for (size_t i = 0; i < KEEL_COUNT(wrong); i++) {
        assert_int_equal(spawn_with(game, "Fast/Runner", "speed", wrong[i]).slot, 0);
        assert_contains(play_heard(game), "speed");
    }
    assert_int_equal(spawn_with(game, "Fast/Runner", NULL, keel_number(1)).slot, 0);
    assert_contains(play_heard(game), "keel_spawn");
    assert_int_equal(spawn_with(game, NULL, "speed", keel_number(1)).slot, 0);
    assert_contains(play_heard(game), "no actor");
    assert_int_equal(keel_spawn(game->world, &(keel_spawn_desc){.name = "a/b"}).slot, 0);
    assert_contains(play_heard(game), "a/b");
    assert_string_equal(play_dump(game), before);
    play_close(game);
}

TEST(a_stale_handle_finds_nothing_even_when_its_slot_is_reused) {
    play *game = play_open(SCENE "   a: {children: {b: {}}}\n");
    keel_node b = play_node(game, "a/b");
    require(keel_destroy(game->world, play_node(game, "a")));
    keel_spawn(game->world, NULL);
    assert_int_equal(keel_spawn(game->world, NULL).slot, b.slot);
    assert_false(keel_node_set(game->world, b, "scale", keel_number(2)));
    assert_int_equal(keel_node_get(game->world, b, "scale").type, KEEL_NONE);
    assert_int_equal(keel_spawn(game->world, &(keel_spawn_desc){.parent = b}).slot, 0);
    assert_false(keel_destroy(game->world, b));
    assert_int_equal(game->diag.errors, 4);
    assert_contains(play_heard(game),
                    "keel_destroy was given a handle to something that has been destroyed");
    assert_false(keel_destroy(game->world, keel_world_scene(game->world)));
    assert_contains(play_heard(game), "the scene itself");
    play_close(game);
}

static void destroy_a(void *user, const char *name, keel_value value) {
    (void)name, (void)value;
    play *game = user;
    keel_destroy(game->world, play_node(game, "a"));
    keel_destroy(game->world, play_node(game, "a"));
    keel_spawn(game->world, &(keel_spawn_desc){.name = "heir"});
}

TEST(a_node_destroyed_in_a_tick_lasts_to_its_end) {
    play *game = play_open(SCENE "   a: {symbols: {late: = tick > 1}}\n");
    keel_scope_listen(game->tree, play_node(game, "a"), "late", destroy_a, game);
    play_run(game, 1);
    assert_true(play_has(game, "a"));
    play_run(game, 1);
    assert_true(!play_has(game, "a") && play_has(game, "heir"));
    play_close(game);
}

TEST(paths_are_relative_or_from_the_scene) {
    play *game = play_open(SCENE "   cart: {children: {axle: {repeat: 11}}}\n   switch: {}\n");
    keel_node axle = play_node(game, "cart/axle[10]");
    assert_int_equal(keel_find(game->world, axle, "../../switch").slot,
                     play_node(game, "switch").slot);
    assert_int_equal(keel_find(game->world, axle, "/cart/./axle[10]").slot, axle.slot);
    const char *const nothing[] = {
        "cart/axle", "cart/axle[11]", "cart/axle[", "cart/axle[1]x", "car", "..", "../../.."};
    for (size_t i = 0; i < KEEL_COUNT(nothing); i++) assert_false(play_has(game, nothing[i]));
    play_close(game);
}
