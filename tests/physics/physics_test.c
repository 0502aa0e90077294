/* Bodies, characters and areas, through the public API. */
#include <keel/keel.h>

#include "support/command.h"
#include "support/play.h"

#define FLOOR SCENE "   floor: {model: {shape: plane}, scale: 60, body: static}\n"
#define HERO(place, more) \
    "   hero: {model: {shape: capsule}, scale: 1.6, position: " place ", character: {" more "}}\n"
#define BALL "model: {shape: sphere}"

static keel_vec3 at(const play *game, const char *path) {
    return keel_node_world_position(game->world, play_node(game, path));
}

static play *after(int ticks, const char *config) {
    play *game = play_open(config);
    play_run(game, ticks);
    return game;
}

static void listen_for(play *game, const keel_type *type, keel_event_fn *call) {
    keel_listen_at(KEEL_SITE(listen_for), keel_app_context(game->app),
                   &(keel_listen_desc){.event = type, .call = call, .name = type->name});
}

TEST(a_stack_stands_until_its_floor_is_destroyed) {
    play *game =
        after(240, FLOOR "   box: {repeat: 6, body: {}, position: '= vec3(0, 0.5 + index, 0)'}\n");
    assert_near(at(game, "box[5]").y, 5.5, 0.02);
    assert_near(at(game, "box[5]").x, 0, 0.05);
    assert_near(play_number(game, "box[5]", "body.velocity.y"), 0, 0);
    keel_destroy(game->world, play_node(game, "floor"));
    play_run(game, 60);
    assert_near(at(game, "box[5]").y, 5.5 - 4.99, 0.1);
    play_close(game);
}

TEST(one_body_bears_a_crowd_of_others) {
    play *game =
        after(60, FLOOR "   raft: {position: [0, 0.5, 0], body: {size: [14, 1, 14], mass: 50}}\n"
                        "   box:\n    repeat: 36\n    body: {}\n"
                        "    position: = vec3(index % 6 * 2 - 5, 1.6, floor(index / 6) * 2 - 5)\n");
    for (int i = 0; i < 36; i++) assert_near(at(game, test_format("box[%d]", i)).y, 1.5, 0.02);
    play_close(game);
}

TEST(bodies_fit_and_fall_under_any_parent_and_by_layer) {
    play *game = after(
        180, FLOOR
        "   group: {position: '= vec3(9 + time, 4, 0)', rotation: [30, 40, 50], scale: 2,\n"
        "           children: {ball: {" BALL ", body: {}}}}\n"
        "   ghost: {position: [0, 2, 0], body: {ignores: default}}\n"
        "   shot: {" BALL ", scale: 0.1, position: [-9, 9, 0], body: {velocity: [0, -300, 0]}}\n");
    assert_near(at(game, "group/ball").y, 1, 0.01);
    assert_near(at(game, "group/ball").x, 9, 0.02);
    require(at(game, "ghost").y < -30);
    assert_near(at(game, "shot").y, 0.05, 0.01);
    play_close(game);
}

TEST(pushes_go_by_mass_and_queries_find_shapes) {
    play *game =
        play_open(FLOOR "   box: {position: [0, 5, 0], body: {mass: 2, gravity: [0, 0, 0]}}\n");
    keel_world *world = game->world;
    keel_node box = play_node(game, "box"), found[2];
    require(keel_add_impulse(world, box, (keel_vec3){4, 0, 0}, NULL));
    play_run(game, 60);
    keel_hit hit;
    keel_ray down = {{2, 9, 0}, {0, -1, 0}, 0};
    require(keel_cast_solid_ray(world, down, NULL, &hit) && hit.node.slot == box.slot);
    assert_near(hit.distance, 3.5, 1e-5);
    require(keel_cast_solid_ray(world, down, &(keel_solid_filter){.ignore = box}, &hit));
    assert_near(hit.distance, 9, 1e-5);
    keel_overlap_desc room = {.position = {2, 3, 0}, .size = {2, 7, 2}};
    assert_int_equal(keel_find_overlaps(world, &room, found, 2), 2);
    require(keel_set_static_boxes(world, keel_world_scene(world),
                                  &(keel_bounds){{1, 7, -1}, {3, 8, 1}}, 1));
    require(keel_cast_solid_ray(world, down, NULL, &hit));
    assert_near(hit.distance, 1, 1e-5);
    play_close(game);
}

TEST(a_character_climbs_only_low_steps_and_gentle_slopes) {
    const struct {
        const char *obstacle;
        bool climbs;
    } cases[] = {{"position: [12, 0, 0], scale: [20, 0.6, 9]", true},
                 {"position: [12, 0, 0], scale: [20, 0.9, 9]", false},
                 {"position: [3, 0, 0], scale: [40, 0.1, 9], rotation: [0, 0, 30]", true},
                 {"position: [3, 0, 0], scale: [40, 0.1, 9], rotation: [0, 0, 60]", false}};
    for (size_t i = 0; i < 2 * KEEL_COUNT(cases); i++) {
        play *game = after(
            120, test_format(FLOOR HERO("[0, 0.8, 0]",
                                        "walk: [3, 0, 0]") "   it: {model: {shape: box}, body: "
                                                           "{type: static, shape: %s}, %s}\n",
                             i % 2 ? "mesh" : "box", cases[i / 2].obstacle));
        assert_int_equal(at(game, "hero").x > 5.5, cases[i / 2].climbs);
        assert_int_equal(at(game, "hero").y > 1, cases[i / 2].climbs);
        require(play_symbol(game, "hero", "grounded"));
        play_close(game);
    }
}

TEST(a_character_jumps_rides_and_pushes) {
    play *game = after(29, FLOOR HERO("[0, 0.8, 0]", "jump: = tick == 9"));
    assert_near(at(game, "hero").y, 2, 0.01);
    play_close(game);
    game = after(120, SCENE HERO("[0, 1.3, 0]", "") "   box: {position: [2, 1, 0], body: {}}\n"
                                                    "   lift: {position: '= vec3(time, time, 0)', "
                                                    "scale: [9, 1, 9], body: kinematic}\n");
    assert_near(at(game, "hero").x, 2, 0.06);
    assert_near(at(game, "hero").y, 3.3, 0.01);
    assert_near(at(game, "box").x, 4, 0.2);
    play_close(game);
    for (int mass = 10; mass <= 1000; mass *= 100) {
        game = after(
            120,
            test_format(
                FLOOR HERO("[0, 0.8, 0]",
                           "walk: [2, 0, 0]") "   box: {position: [2, 0.5, 0], body: {mass: %d}}\n",
                mass));
        assert_near(at(game, "box").x, mass == 10 ? 4.6 : 2, mass == 10 ? 0.5 : 0.01);
        play_close(game);
    }
}

static int contacts, enters, leaves;

static void count_contact(keel_context *context, void *self, const void *event) {
    (void)context, (void)self;
    assert_near(((const keel_contact *)event)->speed, 5.4, 0.3);
    contacts++;
}

static void count_enter(keel_context *context, void *self, const void *event) {
    (void)context, (void)self, (void)event;
    enters++;
}

static void count_leave(keel_context *context, void *self, const void *event) {
    (void)context, (void)self, (void)event;
    leaves++;
}

TEST(contacts_and_visits_are_told_once) {
    play *game = play_open(FLOOR "   zone: {area: {size: 2, tags: [pet]}}\n"
                                 "   cat: {tags: [pet], position: [0, 2, 0], body: {}}\n"
                                 "   fly: {tags: [pet], position: '= vec3(time * 4 - 2, 0, 0)'}\n"
                                 "   stray: {}\n");
    listen_for(game, KEEL_TYPE_OF(keel_contact), count_contact);
    listen_for(game, KEEL_TYPE_OF(keel_entered), count_enter);
    listen_for(game, KEEL_TYPE_OF(keel_left), count_leave);
    play_run(game, 120);
    assert_int_equal(contacts, 2);
    require(enters == 2 && leaves == 1 && play_symbol(game, "zone", "occupants") == 1);
    keel_destroy(game->world, play_node(game, "cat"));
    play_run(game, 1);
    require(leaves == 2 && play_symbol(game, "zone", "occupants") == 0);
    play_close(game);
}

#define RAIN(name, model, shape, seed)                                                  \
    "   " name ": {repeat: 5, model: {shape: " model "}, body: {shape: " shape "},\n"   \
    "      position: '= vec3(random(index, " seed ") * 3, 1 + index, " seed " / 3)',\n" \
    "      rotation: '= vec3(index * 45, " seed " * 90, 0)'}\n"

static const char busy[] = FLOOR HERO("[-2, 0.8, 0]", "walk: [2, 0, 0], turn_speed: 90") RAIN(
    "box", "box", "auto", "1") RAIN("ball", "sphere", "auto", "2") RAIN("pill", "capsule", "auto",
                                                                        "3")
    RAIN("cone", "cone", "mesh",
         "4") "   arm: {rotation: '= vec3(0, time * 40, 0)', scale: [6, 1, 0.3], body: kinematic}\n"
              "   zone: {area: {size: 3}}\n";

TEST(a_loaded_game_and_a_second_engine_go_on_exactly) {
    play *plain = play_open(busy), *loaded = play_open(busy);
    const char *file = test_format("%s/game.save", test_folder());
    for (int round = 0; round < 6; round++) {
        play_run(plain, 23);
        play_run(loaded, 23);
        assert_string_equal(play_dump(loaded), play_dump(plain));
        const char *doomed = test_format("box[%d]", round);
        if (round < 3) keel_destroy(plain->world, play_node(plain, doomed));
        if (round < 3) keel_destroy(loaded->world, play_node(loaded, doomed));
        require(keel_app_save(loaded->app, file) && keel_app_load(loaded->app, file));
        loaded->tree = keel_world_tree(loaded->world);
    }
    play_close(plain);
    play_close(loaded);
}

TEST(bad_numbers_are_errors_that_name_the_node) {
    play *game =
        play_open(FLOOR "   box: {repeat: 4, position: '= vec3(index * 2, 1, 0)', body: {}}\n");
    keel_world *world = game->world;
    keel_body *body =
        keel_node_component(world, play_node(game, "box[0]"), KEEL_TYPE_OF(keel_body));
    body->velocity.x = NAN;
    keel_node_set_scale(world, play_node(game, "box[1]"), (keel_vec3){1, 0, 1});
    keel_node_set_position(world, play_node(game, "box[2]"), (keel_vec3){1e12F, 0, 0});
    require(!keel_add_impulse(world, play_node(game, "box[3]"), (keel_vec3){1e30F, 0, 0}, NULL));
    play_run(game, 5);
    const char *heard = play_heard(game);
    assert_contains(heard, "the body of \"box[0]\" has a velocity or spin that is NaN");
    assert_contains(heard, "the body of \"box[1]\" has a size of zero");
    assert_contains(heard, "the body of \"box[2]\" is more than 1,000 km");
    assert_contains(heard, "the body of \"box[3]\" was given a push");
    play_close(game);
}

TEST(check_finds_mistakes_in_unused_actors) {
    assert_contains(play_refusal("actor:\n Box: {body: {size: [1, 0, 1]}}\n" FLOOR),
                    "size of zero");
    assert_contains(play_refusal("actor:\n Zone: {tags: [pet], area: {tags: pets}}\n" FLOOR),
                    "did you mean \"pet\"");
}

TEST(a_reload_refits_a_body) {
    play *game = after(60, FLOOR "   box: {position: [0, 1, 0], body: {}}\n");
    require(play_edit(game, MAIN_FILE, FLOOR "   box: {position: [0, 1, 0], body: {size: 0.5}}\n"));
    play_run(game, 60);
    assert_near(at(game, "box").y, 0.25, 0.01);
    play_close(game);
}

TEST(a_recording_replays) {
    const char *folder = play_project("", busy), *file = test_format("%s/run.krec", test_folder());
    const char *first = test_format("%s/a.json", folder),
               *second = test_format("%s/b.json", folder);
    assert_int_equal(test_keel("run", folder, "--renderer", "null", "--frames", "90", "--record",
                               file, "--dump", first)
                         .status,
                     0);
    assert_int_equal(
        test_keel("run", folder, "--renderer", "null", "--replay", file, "--dump", second).status,
        0);
    assert_string_equal(test_read(folder, "a.json"), test_read(folder, "b.json"));
}

static const char *said_by_check(const char *config) {
    return test_keel("check", play_project("", config)).err;
}

TEST(check_finds_layers_that_nothing_has_and_shapes_that_cannot_be) {
    assert_contains(
        said_by_check("actor:\n A: {area: {ignores: gost}}\n B: {body: {layer: ghost}}"),
        "2:22: warning: nothing in the project has the layer \"gost\"; did you mean");
    assert_string_equal(
        said_by_check("actor:\n A: {character: {ignores: [default, a, b]}}\n"
                      " B: {body: {layer: a}, on: {start: {set: {body.layer: b}}}}"),
        "");
    assert_string_equal(
        said_by_check("actor: {A: {body: {ignores: a, layer: \"= if(time > 1, 'a', 'b')\"}}}"), "");
    assert_contains(said_by_check("actor: {A: {area: {shape: mesh}}}"), "a mesh has no inside");
    assert_contains(said_by_check("actor: {A: {character: {shape: box}}}"), "must be a capsule");
}

TEST(an_area_may_grow_from_nothing_and_shrink_to_it) {
    play *game = after(1, FLOOR HERO("[0, 0.8, 0]", "") "   coin: {area: {}, scale: 0}\n");
    for (int scale = 0; scale < 3; scale++) {
        float side = (float)(scale % 2);
        keel_node_set_scale(game->world, play_node(game, "coin"), (keel_vec3){side, side, side});
        play_run(game, 2);
        assert_near(play_symbol(game, "coin", "occupants"), side, 0);
    }
    play_close(game);
}

TEST(a_ball_rebounds_with_its_share_of_speed) {
    play *game =
        after(1, FLOOR "   ball: {" BALL ", position: [0, 4.5, 0], body: {bounce: 0.5}}\n");
    for (int i = 0; play_number(game, "ball", "body.velocity.y") <= 0; i++) {
        require(i < 100);
        play_run(game, 1);
    }
    assert_near(play_number(game, "ball", "body.velocity.y"), 0.5 * sqrt(2 * 9.81 * 4), 0.25);
    play_run(game, 300);
    assert_near(at(game, "ball").y, 0.5, 0.01);
    play_close(game);
}

TEST(a_model_file_is_solid_in_its_own_shape) {
    const char *folder = play_project(
        "", FLOOR "   ramp: {model: ramp.obj, scale: 2, body: static}\n"
                  "   ball: {" BALL ", scale: 0.5, position: [1, 3, 0], body: {}}\n"
                  "   slab: {model: ramp.obj, position: [9, 2, 0], body: {shape: mesh}}\n");
    test_write(folder, "ramp.obj", "v -1 0 -1\nv 1 1 -1\nv 1 1 1\nv -1 0 1\nf 1 4 3\nf 1 3 2\n");
    play *game = play_start(folder, "null");
    play_run(game, 1);
    keel_hit hit;
    require(keel_cast_solid_ray(game->world, (keel_ray){{-1, 9, 1}, {0, -1, 0}, 0}, NULL, &hit));
    assert_near(hit.point.y, 0.5, 1e-4);
    play_run(game, 180);
    require(at(game, "ball").x < -2);
    assert_near(at(game, "ball").y, 0.25, 0.01);
    assert_near(at(game, "slab").y, 0, 0.6);
    play_close(game);
}

TEST(a_character_passes_a_corridor_of_just_its_own_width) {
    play *game =
        after(120, SCENE "   hero: {position: [0, 0.5, 1], character: {walk: [3, 0, 0]}}\n"
                         "   map:\n    ground:\n     rows: [..XXX..., ........, ..XXX...]\n"
                         "     legend: {X: {wall: {}}, .: {floor: {}}}\n");
    assert_near(at(game, "hero").x, 5.9, 0.1);
    play_close(game);
}

TEST(what_is_placed_up_to_its_middle_in_a_floor_comes_out_on_top) {
    static const char *const shapes[] = {"capsule", "sphere", "box"};
    static const char *const pairs[][2] = {
        {"box", "character: {}"}, {"mesh", "character: {}"}, {"box", "body: {upright: true}"}};
    for (size_t i = 0; i < KEEL_COUNT(shapes) * KEEL_COUNT(pairs); i++) {
        const char *config = test_format(
            SCENE "   floor: {model: {shape: plane}, scale: 60, body: {type: static, shape: %s}}\n"
                  "   it: {model: {shape: %s}, position: [1, 0, 2], %s}\n",
            pairs[i / 3][0], shapes[i % 3], pairs[i / 3][1]);
        play *game = after(90, config);
        assert_near(at(game, "it").y, 0.5, 0.02);
        play_close(game);
    }
}
