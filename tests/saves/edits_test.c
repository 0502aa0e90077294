/* A save that is loaded after the project's files, or its structs, have changed. */
#include "saves/saves.h"

static play *start(const char *config) {
    return saves_start((keel_app_desc){.project = play_project("symbols: {wind: 1}", config)});
}

/* Ends the game, and loads its save in a project with these files. */
static play *move_to(play *game, const char *config) {
    const char *path = saves_path("game.ksave");
    require(keel_app_save(game->app, path));
    play_close(game);
    return saves_start(
        (keel_app_desc){.project = play_project("symbols: {wind: 5}", config), .load = path});
}

TEST(what_the_game_wrote_stays_and_the_rest_follows_the_files) {
    play *game =
        start(SCENE "   a: {position: [1, 0, 0], symbols: {hp: 1, mp: 1, sum: = hp + mp},\n"
                    "       light: {intensity: 1, type: point}}\n");
    keel_node a = play_node(game, "a");
    keel_scope_put(game->tree, a, "hp", keel_number(7));
    keel_node_set(game->world, a, "light.intensity", keel_number(9));
    game =
        move_to(game, SCENE "   a: {position: [2, 0, 0], symbols: {hp: 2, mp: 2, sum: = hp * mp},\n"
                            "       light: {intensity: 2, type: spot}}\n");
    assert_at(game, "a", 2, 0, 0);
    assert_near(play_symbol(game, "a", "sum"), 14, 0);
    assert_near(play_symbol(game, "a", "wind"), 5, 0);
    assert_near(play_number(game, "a", "light.intensity"), 9, 0);
    assert_string_equal(keel_node_get(game->world, a, "light.type").text, "spot");
    play_close(game);
}

TEST(children_come_and_go_with_the_files_and_none_is_revived) {
    play *game = start(SCENE "   old: {children: {inner: {}}}\n   killed: {}\n   kept: {}\n"
                             "   more: {repeat: 2}\n   fewer: {repeat: 3}\n"
                             "   sized: {repeat: = wind + 1}\n   resized: {repeat: = wind + 3}\n");
    keel_node old = play_node(game, "old"), kept = play_node(game, "kept");
    keel_destroy(game->world, play_node(game, "killed"));
    game =
        move_to(game, SCENE "   new: {children: {inner: {position: '= vec3(wind, 0, 0)'}}}\n"
                            "   killed: {}\n   kept: {camera: {}}\n"
                            "   more: {repeat: 4}\n   fewer: {repeat: 1}\n"
                            "   sized: {repeat: = wind + 1}\n   resized: {repeat: = wind - 2}\n");
    assert_false(keel_scope_exists(game->tree, old) || play_has(game, "killed"));
    assert_true(keel_scope_exists(game->tree, kept));
    assert_near(play_number(game, "kept", "camera.fov"), 60, 0);
    assert_at(game, "new/inner", 5, 0, 0);
    assert_int_equal(keel_scope_first_child(game->tree, keel_world_scene(game->world)).slot,
                     play_node(game, "new").slot);
    assert_near(play_symbol(game, "more[0]", "count"), 4, 0);
    assert_near(play_symbol(game, "more[3]", "index"), 3, 0);
    assert_true(play_has(game, "fewer[0]") && !play_has(game, "fewer[1]"));
    assert_true(play_has(game, "sized[1]") && !play_has(game, "sized[2]"));
    assert_true(play_has(game, "resized[2]") && !play_has(game, "resized[3]"));
    play_close(game);
}

#define SHAPES "actor:\n A: {symbols: {is: 1}}\n B: {symbols: {is: 2}, children: {b: {}}}\n"

TEST(a_pick_stays_as_it_was_made_unless_its_expression_changed) {
    play *game = start(SHAPES SCENE "   x: {use: '= if(wind < 2, \"A\", \"B\")'}\n"
                                    "   y: {use: '= if(wind < 2, \"A\", \"B\")'}\n");
    game = move_to(game, SHAPES SCENE "   x: {use: '= if(wind < 2, \"A\", \"B\")'}\n"
                                      "   y: {use: '= if(wind < 3, \"A\", \"B\")'}\n");
    assert_near(play_symbol(game, "x", "is"), 1, 0);
    assert_near(play_symbol(game, "y", "is"), 2, 0);
    assert_true(play_has(game, "y/b"));
    play_close(game);
}

TEST(a_spawn_whose_actor_is_gone_is_left_out_with_a_warning) {
    play *game = start(SHAPES SCENE "   x: {symbols: {s: 1}}\n");
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "A"});
    keel_spawn(game->world, &(keel_spawn_desc){.actor = "B"});
    keel_scope_put(game->tree, play_node(game, "x"), "s", keel_number(4));
    game = move_to(game, "actor:\n A: {}\n" SCENE "   x: {symbols: {s: text}}\n");
    const char *said = play_heard(game);
    assert_contains(said, "game.ksave: warning: the actor \"B\" is gone");
    assert_contains(said, "\"s\" was a number and is now a string, so it is reset");
    assert_true(play_has(game, "A") && !play_has(game, "B"));
    play_close(game);
}

TEST(a_save_of_a_scene_that_is_gone_is_refused_and_changes_nothing) {
    const char *path = saves_path("game.ksave");
    play *game = start("scene:\n Main: {}\n Cave: {}\n");
    keel_change_scene(game->world, "Cave");
    require(keel_app_save(game->app, path));
    play_close(game);
    game = start(SCENE "   a: {symbols: {t: = tick}}\n");
    play_run(game, 3);
    assert_false(saves_load(game, path));
    assert_contains(play_heard(game), "the scene \"Cave\", which the project no longer has");
    play_run(game, 1);
    assert_near(play_symbol(game, "a", "t"), 4, 0);
    play_close(game);
}

static const char *project_with(const char *members, const char *fields, const char *tick) {
    const char *project = play_project("", SCENE "   hero: {components: {Hero: {}}}\n");
    test_write(project, "src/game.c",
               test_format("#include <keel/keel.h>\ntypedef struct { %s } Hero;\n"
                           "KEEL_TYPE(Hero, %s);\n"
                           "static void tick(keel_world *world, keel_node node, void *self) {\n"
                           "    Hero *hero = self; (void)world, (void)node; %s }\n"
                           "void keel_game(keel_context *context) { keel_bind_component(context,\n"
                           "    &(keel_component_desc){KEEL_TYPE_OF(Hero), .tick = tick}); }\n",
                           members, fields, tick));
    return project;
}

TEST(a_struct_may_gain_lose_reorder_and_retype_fields) {
    const char *path = saves_path("game.ksave");
    const char *before = project_with(
        "int hp, lost, gold; const char *title;",
        "KEEL_FIELD(hp), KEEL_FIELD(lost, .scoped = true), KEEL_FIELD(gold), KEEL_FIELD(title)",
        "hero->hp++, hero->lost++, hero->gold += 10, hero->title = \"sir\";");
    assert_status(test_keel("run", before, "--ticks", "3", "--save", path), 0);
    const char *after = project_with(
        "int title, gained; float gold; int hp;",
        "KEEL_FIELD(title, .initial = 8), KEEL_FIELD(gained, .initial = 5), KEEL_FIELD(gold), "
        "KEEL_FIELD(hp)",
        "fprintf(stderr, \"%d %d %g %d\\n\", hero->title, hero->gained, hero->gold, hero->hp);");
    test_outcome run =
        assert_status(test_keel("run", after, "--load", path, "--ticks", "1", "--dump", "-"), 0);
    assert_contains(run.err, "8 5 30 3\n");
    assert_contains(run.err, "Hero.gold has changed its type, so its value is converted");
    assert_contains(run.err, "Hero.title has changed its type, so it is reset");
    assert_null(strstr(run.out, "lost"));
}
