/* Effects, as the sprites that a frame would draw. */
#include "app/snapshot/snapshot.h"
#include "support/command.h"
#include "support/play.h"

#define FX(body) SCENE "   fx: {effect: {" body "}}\n"

static const keel_sprite *sprites;

static size_t drawn(play *game, float fraction) {
    play_draw(game, fraction);
    sprites = game->view->drawing.sprites;
    return game->view->drawing.sprite_count;
}

static size_t after(play *game, int ticks) {
    play_run(game, ticks);
    return drawn(game, 1);
}

static double length(keel_vec3 v) { return sqrt((double)(v.x * v.x + v.y * v.y + v.z * v.z)); }

TEST(a_rate_gives_evenly_spaced_particles_up_to_their_lifespan) {
    play *game = play_open(FX("rate: 250, lifespan: 0.402, speed: 2"));
    assert_int_equal(after(game, 12), 50);
    assert_int_equal(after(game, 48), 101);
    for (size_t i = 0; i <= 100; i++)
        assert_near(sprites[i].position.y, 0.008 * (double)(100 - i), 1e-5);
    play_close(game);
}

TEST(bursts_keep_to_their_delay_period_and_duration) {
    play *game = play_open(FX("burst: 7, delay: 0.5, every: 0.25, duration: 0.75, lifespan: 9"));
    assert_int_equal(after(game, 30), 0);
    assert_int_equal(after(game, 1), 7);
    assert_int_equal(after(game, 14), 7);
    assert_int_equal(after(game, 1), 14);
    assert_int_equal(after(game, 200), 21);
    play_close(game);
}

TEST(forces_give_the_same_exact_path_at_any_tick_rate) {
    for (int rate = 10; rate <= 160; rate *= 4) {
        const char *folder = play_project(
            test_format("system: {sim_frame_rate: %d}", rate),
            SCENE "   a: {effect: {burst: 1, lifespan: 9, speed: 3, gravity: [0, -10, 0]}}\n"
                  "   b: {effect: {burst: 1, lifespan: 9, speed: 3, wind: [5, 0, 0], drag: 2}}\n");
        play *game = play_start(folder, "null");
        assert_int_equal(after(game, rate), 2);
        assert_near(sprites[0].position.y, 3 - 5, 1e-4);
        double reach = (1 - exp(-2)) / 2;
        assert_near(sprites[1].position.y, 3 * reach, 1e-4);
        assert_near(sprites[1].position.x, 5 * (1 - reach), 1e-4);
        play_close(game);
    }
}

TEST(a_frame_between_ticks_shows_that_moment) {
    play *game =
        play_open(FX("burst: 1, lifespan: 0.51, speed: 6, gravity: [0, -10, 0], size: = age"));
    play_run(game, 31);
    assert_int_equal(drawn(game, 0.25F), 1);
    double age = 30.25 / 60;
    assert_near(sprites[0].position.y, 6 * age - 5 * age * age, 1e-4);
    assert_near(sprites[0].size, age, 1e-5);
    assert_int_equal(drawn(game, 0.75F), 0);
    play_close(game);
}

TEST(shapes_are_filled_evenly_and_to_their_edges) {
    const struct {
        const char *shape;
        double farthest, within_half, height;
    } shapes[] = {{"point", 0, 1, 0},
                  {"sphere", 2, 0.125, 2},
                  {"disc", 2, 0.25, 0},
                  {"ring", 2, 0, 0},
                  {"box", 3.4, 0.065, 2}};
    for (size_t s = 0; s < KEEL_COUNT(shapes); s++) {
        play *game = play_open(
            test_format(FX("burst: 8000, speed: 0, extent: 4, shape: %s"), shapes[s].shape));
        double farthest = 0, near = 0, height = 0;
        for (size_t i = 0, count = after(game, 1); i < count; i++) {
            farthest = fmax(farthest, length(sprites[i].position));
            height = fmax(height, sprites[i].position.y);
            near += length(sprites[i].position) < 1;
        }
        assert_near(farthest, shapes[s].farthest, 0.15);
        assert_near(height, shapes[s].height, 0.1);
        assert_near(near / 8000, shapes[s].within_half, 0.015);
        play_close(game);
    }
}

TEST(particles_leave_within_their_spread_of_any_direction) {
    const keel_vec3 ways[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0.6F, -0.8F}};
    for (size_t w = 0; w < KEEL_COUNT(ways); w++) {
        keel_vec3 way = ways[w];
        play *game = play_open(
            test_format(FX("burst: 500, lifespan: 2, spread: 60, direction: [%f, %f, %f]"),
                        way.x * 3, way.y * 3, way.z * 3));
        double least = 1;
        for (size_t i = 0, count = after(game, 60); i < count; i++) {
            keel_vec3 at = sprites[i].position;
            assert_near(length(at), 1, 1e-4);
            least = fmin(least, at.x * way.x + at.y * way.y + at.z * way.z);
        }
        assert_near(least, 0.505, 0.006);
        play_close(game);
    }
}

TEST(world_particles_trail_evenly_and_local_ones_ride_along) {
    const char *scene =
        SCENE "   fx: {position: '= vec3(time * 60, 0, 0)', rotation: [0, 0, 180], scale: 2,"
              " effect: {rate: 240, lifespan: 0.5, space: %s}}\n";
    play *game = play_open(test_format(scene, "world"));
    size_t count = after(game, 60);
    assert_near(count, 120, 1);
    for (size_t i = 0; i < count; i++) {
        double age = (double)(count - 1 - i) / 240;
        assert_near(sprites[i].position.x, 60 - age * 60, 1e-3);
        assert_near(sprites[i].position.y, -2 * age, 1e-4);
        assert_near(sprites[i].size, 0.4, 1e-5);
    }
    play_close(game);

    game = play_open(test_format(scene, "local"));
    assert_near(after(game, 60), 120, 1);
    assert_near(sprites[0].position.x, 60, 1e-3);
    assert_near(sprites[0].position.y, -1, 0.01);
    play_close(game);
}

TEST(looks_follow_age_parameters_symbols_and_other_nodes) {
    play *game = play_open("effect:\n Puff:\n  params: {grow: 1}\n  burst: 100\n  lifespan: 2\n"
                           "  size: = serial + age * grow + boost + node('/mark').position.x\n"
                           "  color: = rgba(life, lifespan / 2, 0, 1)\n"
                           "scene:\n Main:\n  symbols: {boost: = tick * 1000}\n  children:\n   "
                           "mark: {position: [0.25, 0, 0]}\n"
                           "   fx: {repeat: 2, effect: {layers: {a: {use: Puff, with: {grow: = 10 "
                           "+ index * 10}}}}}\n");
    assert_int_equal(after(game, 30), 200);
    for (size_t i = 0; i < 200; i++) {
        assert_near(sprites[i].size, (double)(i % 100) + (i < 100 ? 5 : 10) + 30000.25, 0.01);
        assert_memory_equal(&sprites[i].color, (&(keel_color8){64, 255, 0, 255}), 4);
    }
    play_close(game);
}

TEST(each_field_has_its_own_steady_chance) {
    play *game = play_open(FX("burst: 4000, lifespan: 9, size: = chance, speed: = chance"));
    assert_int_equal(after(game, 30), 4000);
    float first = sprites[0].size;
    after(game, 30);
    assert_near(sprites[0].size, first, 0);
    double mean = 0, product = 0;
    for (size_t i = 0; i < 4000; i++) {
        mean += sprites[i].size / 4000;
        product += sprites[i].size * sprites[i].position.y / 4000;
    }
    assert_near(mean, 0.5, 0.02);
    assert_near(product, 0.25, 0.02);
    play_close(game);
}

static keel_sprite sample(const char *settings, int own_seed, size_t which, bool draws) {
    const char *scene = test_format(
        SCENE "   fx: {repeat: 2, effect: {burst: 1, spread: 180, drag: 1, seed: %d}}\n", own_seed);
    play *game = play_start(play_project(settings, scene), "null");
    for (int i = 0; i < 20; i++) {
        play_run(game, 1);
        if (draws) drawn(game, 0.3F);
    }
    assert_int_equal(drawn(game, 1), 2);
    keel_sprite sprite = sprites[which];
    play_close(game);
    return sprite;
}

static bool same(keel_sprite a, keel_sprite b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z;
}

TEST(seeds_decide_the_particles_and_drawing_does_not) {
    assert_true(same(sample("", 0, 0, false), sample("", 0, 0, true)));
    assert_false(same(sample("", 0, 0, false), sample("", 0, 1, false)));
    assert_false(same(sample("", 0, 0, false), sample("seed: 5", 0, 0, false)));
    assert_true(same(sample("", 7, 0, false), sample("", 7, 1, false)));
    assert_false(same(sample("", 7, 0, false), sample("", 8, 0, false)));
}

TEST(a_node_goes_when_its_effect_has_finished) {
    play *game = play_open(
        SCENE
        "   burst: {effect: {burst: 3, rate: 0, lifespan: 0.5}}\n"
        "   timed: {effect: {rate: 60, duration: 0.4, lifespan: 0.1}}\n"
        "   layered: {effect: {layers: {a: {rate: 0}, b: {burst: 1, delay: 0.3, lifespan: 0.2}}}}\n"
        "   kept: {effect: {burst: 3, lifespan: 0.1, keep: true}}\n"
        "   waiting: {effect: {burst: 1, lifespan: 0.1, rate: = floor(time / 9)}}\n"
        "   paused: {effect: {rate: 5, stopped: = time < 9}}\n"
        "   endless: {effect: {lifespan: 0.1, layers: {a: {rate: 1}}}}\n");
    const char *going[] = {"burst", "timed", "layered"},
               *staying[] = {"kept", "waiting", "paused", "endless"};
    play_run(game, 28);
    for (size_t i = 0; i < KEEL_COUNT(going); i++) assert_true(play_has(game, going[i]));
    play_run(game, 5);
    for (size_t i = 0; i < KEEL_COUNT(going); i++) assert_false(play_has(game, going[i]));
    play_run(game, 100);
    for (size_t i = 0; i < KEEL_COUNT(staying); i++) assert_true(play_has(game, staying[i]));
    require(
        keel_node_set(game->world, play_node(game, "endless"), "effect.stopped", keel_bool(true)));
    play_run(game, 62);
    assert_false(play_has(game, "endless"));
    play_close(game);
}

TEST(c_spawns_an_effect_with_arguments_and_writes_its_fields) {
    play *game = play_open(
        "actor:\n Boom:\n  params: {power: 1}\n"
        "  effect: {layers: {a: {burst: = power, speed: 0, size: = life * power}}}\n" SCENE
        "   a: {}\n");
    keel_node boom = keel_spawn(
        game->world, &(keel_spawn_desc){.actor = "Boom",
                                        .arguments = &(keel_argument){"power", keel_number(6)},
                                        .argument_count = 1});
    keel_node_set_position(game->world, boom, (keel_vec3){4, 0, 0});
    assert_int_equal(after(game, 30), 6);
    assert_near(sprites[5].position.x, 4, 0);
    assert_near(sprites[5].size, 3, 1e-4);
    require(keel_node_set(game->world, boom, "effect.layers.a.size", keel_number(9)));
    after(game, 1);
    assert_near(sprites[0].size, 9, 0);
    require(keel_node_attach(game->world, boom, "effect.layers.a.size"));
    after(game, 9);
    assert_near(sprites[0].size, 4, 1e-4);
    keel_node_set(game->world, boom, "visible", keel_bool(false));
    assert_int_equal(after(game, 1), 0);
    play_close(game);
}

TEST(c_spawns_an_effect_with_no_actor_and_it_goes_when_finished) {
    play *game = play_open("effect:\n Pop: {params: {n: 1}, burst: = n, lifespan: 0.5, speed: 0}\n"
                           "material: {Red: {}}\nanimation: {Jog: {clip: Run}}\n" SCENE CAMERA);
    keel_spawn_desc desc = {.kind = "effect",
                            .actor = "Pop",
                            .arguments = &(keel_argument){"n", keel_number(6)},
                            .argument_count = 1};
    keel_node pop = keel_spawn(game->world, &desc);
    keel_node_set_position(game->world, pop, (keel_vec3){4, 0, 0});
    assert_int_equal(after(game, 2), 6);
    assert_near(sprites[5].position.x, 4, 0);
    play_run(game, 40);
    assert_false(play_has(game, "Pop"));

    assert_false(
        keel_spawn(game->world, &(keel_spawn_desc){.kind = "material", .actor = "Red"}).slot);
    assert_contains(play_heard(game), "keel_spawn");
    keel_spawn(game->world, &(keel_spawn_desc){.kind = "animation", .actor = "Jog"});
    play_run(game, 2);
    play_heard(game);
    play_close(game);
}

TEST(a_reload_restyles_living_particles_and_follows_layers_by_name) {
    play *game =
        play_open(FX("layers: {a: {burst: 2, size: = age}, b: {burst: 3, size: = age * 2}}"));
    assert_int_equal(after(game, 30), 5);
    require(
        play_edit(game, MAIN_FILE, FX("layers: {c: {rate: 0}, b: {burst: 3, size: = age * 8}}")));
    assert_int_equal(drawn(game, 1), 3);
    assert_near(sprites[0].size, 4, 1e-4);
    assert_int_equal(after(game, 15), 3);
    assert_near(sprites[0].position.y, 0.75, 1e-4);
    assert_false(play_edit(game, MAIN_FILE, FX("layers: {b: {burst: 3, size: = aeg}}")));
    assert_contains(play_heard(game), "did you mean \"age\"?");
    assert_int_equal(after(game, 1), 3);
    require(play_edit(game, MAIN_FILE, SCENE "   fx: {}\n"));
    assert_int_equal(after(game, 1), 0);
    play_close(game);
}

TEST(a_restored_effect_goes_on_exactly_as_it_would_have) {
    play *game = play_open(
        FX("rate: 90, spread: 90, layers: {a: {rate: = 50 + tick, size: = age * chance},"
           " b: {burst: 5, every: 0.1}, c: {rate: 20, layers: {d: {rate: 9, size: = life}}}}"));
    play_run(game, 20);
    require(
        keel_node_set(game->world, play_node(game, "fx"), "effect.layers.b.size", keel_number(3)));
    for (int round = 0; round < 2; round++) {
        keel_snapshot *snapshot = keel_app_take(game->app, &game->diag);
        size_t count = after(game, 25);
        void *expected = keel_copy(sprites, count * sizeof *sprites);
        require(keel_app_restore(game->app, snapshot, &game->diag));
        assert_int_equal(after(game, 25), count);
        assert_memory_equal(sprites, expected, count * sizeof *sprites);
        free(expected);
        keel_snapshot_destroy(snapshot);
    }
    play_close(game);
}

TEST(a_warmed_up_effect_starts_as_one_that_has_run) {
    keel_sprite oldest[2];
    for (int warm = 0; warm < 2; warm++) {
        play *game = play_open(test_format(
            FX("rate: 33, lifespan: 2.01, spread: 40, drag: 1, warm_up: %d"), warm * 10));
        assert_int_equal(after(game, warm ? 1 : 601), 66);
        oldest[warm] = sprites[0];
        play_close(game);
    }
    assert_near(oldest[0].position.x, oldest[1].position.x, 1e-4);
    assert_near(oldest[0].position.y, oldest[1].position.y, 1e-4);
}

TEST(sorted_particles_are_drawn_from_far_to_near) {
    play *game =
        play_open(FX("burst: 300, shape: box, extent: [0, 0, 9], speed: 0, sorted: true") CAMERA);
    assert_int_equal(after(game, 1), 300);
    for (size_t i = 1; i < 300; i++) require(sprites[i - 1].position.z <= sprites[i].position.z);
    play_close(game);
}

TEST(the_limit_holds_and_says_where_to_raise_it) {
    play *game = play_open(SCENE "   fx:\n    effect:\n     layers:\n      a:\n       rate: = 1e9 "
                                 "+ time\n       limit: 50\n");
    assert_int_equal(after(game, 3), 50);
    assert_contains(play_heard(game),
                    "main.yaml:9:15: warning: this effect has reached its \"limit\" of 50");
    play_close(game);

    game = play_open(FX("rate: 600, limit: 600"));
    assert_near(after(game, 200), 600, 1);
    play_close(game);
}

TEST(a_value_that_is_not_a_number_is_reported_and_takes_the_default) {
    play *game = play_open(FX("burst: 2, size: = 1 / serial, color: '= rgba(9, -9, life, 1)'"));
    assert_int_equal(after(game, 1), 2);
    assert_contains(play_heard(game), "warning: \"size\" came out as NaN or infinity");
    assert_near(sprites[0].size, 0.2, 1e-6);
    assert_near(sprites[1].size, 1, 0);
    assert_memory_equal(&sprites[0].color, (&(keel_color8){255, 0, 4, 255}), 4);
    play_close(game);
}

TEST(check_finds_the_mistakes_of_effects_placed_or_not) {
    const char *const cases[][2] = {
        {"{rate: 1, size: = lief}", "\"lief\""},
        {"{rate: 1, speed: = life}", "\"life\""},
        {"{rate: = chance}", "\"chance\""},
        {"{rate: 1, size: '= vec3(age, 1, 1)'}", "a vec3"},
        {"{rate: 1, state: {age: 1}}", "has no field \"state\""},
        {"{rate: 1, texture: lost.png}", "lost.png"},
        {"{size: 1}", "warning: this effect emits nothing"},
        {"{rate: 1, wind: [1, 0, 0]}", "warning: wind moves particles only through drag"},
        {"{rate: 6000, lifespan: 2}", "warning: this makes 12000 particles at once"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases) * 2; i++) {
        const char *config = test_format("effect:\n A: %s\n%s", cases[i / 2][0],
                                         i % 2 ? SCENE "   a: {effect: A}\n" : "");
        const char *said = test_keel("check", play_project("", config)).err;
        assert_contains(said, "config/main.yaml:2:");
        assert_contains(said, cases[i / 2][1]);
    }
}

TEST(layers_that_multiply_are_refused_and_do_not_hang) {
    const char *config = "effect:\n E0: {rate: 1}\n";
    for (int i = 1; i <= 40; i++)
        config = test_format("%s E%d: {layers: {a: E%d, b: E%d}}\n", config, i, i - 1, i - 1);
    assert_contains(play_refusal(test_format("%s" SCENE "   a: {effect: E40}\n", config)),
                    "at most 256 configs");
}

TEST(a_packed_effect_shows_its_texture_and_the_example_is_sound) {
    const char *folder =
        play_project("", FX("burst: 1, speed: 0, size: 8, texture: spark.png") CAMERA);
    play_paint(folder, "spark.png", 0x20c040);
    const char *pack = test_format("%s/game.zip", test_folder());
    assert_int_equal(test_keel("pack", folder, "-o", pack).status, 0);
    play *game = play_start(pack, "gl");
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 3, 3), 0x20c040);
    assert_int_equal(play_pixel(game, 5, 3), 0x2b303b);
    play_close(game);

    test_outcome ran = test_keel("run", test_format("%s/examples/campfire", KEEL_CHECKOUT),
                                 "--renderer", "null", "--frames", "150");
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
}

TEST(a_texture_reloads_and_a_corrupt_one_is_named) {
    const char *folder =
        play_project("", FX("burst: 1, speed: 0, size: 8, texture: spark.png") CAMERA);
    test_write(folder, "spark.png", "not a picture");
    play *game = play_start(folder, "gl");
    play_run(game, 1);
    assert_contains(play_heard(game), "spark.png");
    require(play_pixel(game, 0, 0) > 0xe00000);
    play_paint(folder, "spark.png", 0x0000ff);
    require(keel_app_reload(game->app, (const char *[]){"spark.png"}, 1));
    play_run(game, 1);
    assert_int_equal(play_pixel(game, 0, 0), 0x0000ff);
    play_close(game);
}
