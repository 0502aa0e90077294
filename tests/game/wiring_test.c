/* What keel_game binds, as the command line sees it. */
#include "game/game.h"

#define SCORE                                 \
    "typedef struct { int points; } Score;\n" \
    "KEEL_TYPE(Score, KEEL_FIELD(points, .scoped = true, .initial = 2));\n"

#define COIN                                              \
    "typedef struct { int value; Score *score; } Coin;\n" \
    "KEEL_TYPE(Coin, KEEL_FIELD(value, .doc = \"Its worth.\"), KEEL_INJECT(score, Score));\n"

/* Says each step of each thing's life. */
static const char talkative[] = SCORE COIN
    "typedef struct { Coin *view; } Watcher;\n"
    "KEEL_TYPE(Watcher, KEEL_INJECT(view, Coin));\n"
    "#define HOOK(name) static void name(keel_context *c, void *s) { printf(#name \" \"); }\n"
    "HOOK(made) HOOK(ended) HOOK(registered) HOOK(enabled) HOOK(disabled) HOOK(unregistered)\n"
    "#define STEP(name) static void name(keel_world *w, keel_node n, void *coin) \\\n"
    "    { printf(#name \"%d \", ((Coin *)coin)->score->points++); }\n"
    "STEP(added) STEP(tick) STEP(removed)\n"
    "static void started(keel_context *c, void *self, const void *event) {\n"
    "    keel_world *world = keel_get(c, KEEL_TYPE_OF(keel_world));\n"
    "    if (keel_find(world, (keel_node){0}, \"coin\").slot) printf(\"started \");\n"
    "}\n"
    "void keel_game(keel_context *c) {\n"
    "    keel_bind(c, &(keel_bind_desc){KEEL_TYPE_OF(Score), .post_construct = {{made}},\n"
    "                                   .on_destroy = ended});\n"
    "    keel_bind_mediator(c, &(keel_mediator_desc){KEEL_TYPE_OF(Coin), KEEL_TYPE_OF(Watcher),\n"
    "        NULL, registered, enabled, disabled, unregistered});\n"
    "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Coin), .tick = tick,\n"
    "                                                  .added = added, .removed = removed});\n"
    "    keel_listen(c, KEEL_TYPE_OF(keel_started), started, NULL);\n"
    "}\n";

TEST(things_begin_and_end_in_order) {
    const char *project =
        game_with("coin: {components: {Coin: {}}, visible: = points < 4}", talkative);
    assert_string_equal(assert_status(game_run(project, 2), 0).out,
                        "made registered enabled added2 started tick3 disabled tick4 removed5 "
                        "unregistered ended ");
}

TEST(a_view_that_starts_hidden_is_not_enabled) {
    const char *project = game_with("coin: {components: {Coin: {}}, visible: false}", talkative);
    assert_null(strstr(assert_status(game_run(project, 1), 0).out, "abled"));
}

TEST(a_check_knows_scoped_fields_and_runs_no_callback) {
    const char *project = game_with("coin: {components: {Coin: {value: = points}}}", talkative);
    test_write(project, "keel.yaml", "symbols: {won: = points > 3}\n");
    test_write(project, "config/spare.yaml",
               "actor: {Spare: {position: '= vec3(points, 0, 0)'}}\n");
    assert_string_equal(assert_status(game_keel("check", project), 0).out, "");

    game_edit(project, "config/main.yaml", "points", "pionts");
    game_edit(project, "config/spare.yaml", "points", "poinst");
    test_outcome checked = assert_status(game_keel("check", project), 1);
    assert_contains(checked.err, "\"pionts\"; did you mean \"points\"?");
    assert_contains(checked.err, "\"poinst\"; did you mean \"points\"?");
    assert_string_equal(assert_status(game_run(project, 1), 1).out, "");
}

TEST(a_symbol_cannot_have_two_writers) {
    const char *project = game_with("", talkative);
    test_write(project, "keel.yaml", "symbols:\n  points: 0\n");
    const char *said = assert_status(game_keel("check", project), 1).err;
    assert_contains(said, "keel.yaml:2:");
    assert_contains(said, "\"points\" is also a scoped field of Score");
}

TEST(the_tools_know_the_games_types) {
    const char *project = game_with("coin: {components: {Coin: {value: 7}}}", talkative);
    assert_contains(assert_status(game_keel("schema", project), 0).out, "Its worth.");
    test_outcome shown = game_keel("show", project, "scene", "Main", "--json", "--path",
                                   "children.coin.components.Coin.value");
    assert_string_equal(assert_status(shown, 0).out, "7\n");
    assert_status(game_keel("refs", project, "scene", "Main"), 0);
    assert_status(game_keel("rename", project, "scene", "Main", "First"), 0);
    game_edit(project, "config/main.yaml", "value", "valeu");
    assert_contains(assert_status(game_keel("check", project), 1).err, "did you mean \"value\"?");
}

TEST(a_reload_keeps_the_games_state_and_makes_nothing_twice) {
    const char *project = game_with("coin: {components: {Coin: {}}}", talkative);
    test_process run =
        game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null"), NULL);
    test_await(&run, "keel: running");
    test_write(project, "keel.yaml", "symbols: {twice: = points * 2}\n");
    test_await(&run, "keel: reloaded keel.yaml");
    test_write(project, "src/more.h", "\n");
    test_await(&run, "keel: the running code is up to date");
    const char *said = assert_status(test_stop(run, SIGTERM), 0).out;
    const char *start = "made registered enabled added2 started ";
    assert_memory_equal(said, start, strlen(start));
    assert_null(strstr(said + strlen(start), "made"));
    assert_null(strstr(said + strlen(start), "added"));
    assert_contains(said, "unregistered ended ");
}

TEST(a_missing_binding_stops_the_start_even_if_no_scene_needs_it_yet) {
    const char *project =
        game_with("", SCORE COIN
                  "void keel_game(keel_context *c) {\n"
                  "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Coin)});\n}\n");
    const char *said = assert_status(game_run(project, 1), 1).err;
    assert_contains(said, "Coin");
    assert_contains(said, "Score");
    assert_string_equal(assert_status(game_keel("check", project), 1).err, said);
}

TEST(a_game_has_its_own_kinds_and_functions_and_the_engines_services) {
    const char *project = game_with(
        "a: {position: '= vec3(twice(4), 0, 0)', components: {Mark: {}}}",
        "typedef struct { int damage; } Weapon;\n"
        "KEEL_TYPE(Weapon, KEEL_FIELD(damage));\n"
        "typedef struct { int unused; } Mark;\n"
        "KEEL_TYPE(Mark, KEEL_FIELD(unused));\n"
        "typedef struct { keel_app *app; keel_world *w; keel_loop *loop; keel_configs *all; } M;\n"
        "KEEL_TYPE(M, KEEL_INJECT(app, keel_app), KEEL_INJECT(w, keel_world),\n"
        "          KEEL_INJECT(loop, keel_loop), KEEL_INJECT(all, keel_configs));\n"
        "static keel_value twice(void *u, const keel_value *x) { return keel_number(x->number * "
        "2); }\n"
        "static void report(keel_context *c, void *self) {\n"
        "    M *m = self;\n"
        "    const keel_config *axe = keel_configs_get(m->all, \"weapon\", \"Axe\", NULL, 0, "
        "NULL);\n"
        "    printf(\"%d %g %d\", ((const Weapon *)keel_config_data(axe, "
        "KEEL_TYPE_OF(Weapon)))->damage,\n"
        "           keel_node_world_position(m->w, keel_scope_of(c, m)).x,\n"
        "           m->loop == keel_app_loop(m->app) && c == keel_app_context(m->app));\n"
        "    keel_release(axe);\n"
        "}\n"
        "void keel_game(keel_context *c) {\n"
        "    keel_bind_kind(c, &(keel_kind_desc){\"weapon\", KEEL_TYPE_OF(Weapon)});\n"
        "    keel_bind_function(c, &(keel_function_desc){\"twice\", KEEL_NUMBER, {KEEL_NUMBER}, "
        "twice});\n"
        "    keel_bind_mediator(c, &(keel_mediator_desc){KEEL_TYPE_OF(Mark), KEEL_TYPE_OF(M),\n"
        "                                                .on_register = report});\n"
        "}\n");
    test_write(project, "config/weapons.yaml", "weapon: {Axe: {damage: = twice(6)}}\n");
    assert_string_equal(assert_status(game_run(project, 1), 0).out, "12 8 1");
}

TEST(a_call_at_the_wrong_time_or_with_nothing_is_named) {
    const char *late =
        SCORE "static void late(keel_context *c, void *self, const void *e) {\n"
              "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Score)});\n}\n"
              "void keel_game(keel_context *c) {\n"
              "    keel_listen(c, KEEL_TYPE_OF(keel_started), late, NULL);\n}\n";
    assert_contains(assert_status(game_run(game_with("", late), 1), 1).err,
                    "keel_bind_component can be called only while keel_game runs");
    const char *early =
        "void keel_game(keel_context *c) { keel_get(c, KEEL_TYPE_OF(keel_loop)); }\n";
    assert_contains(assert_status(game_run(game_with("", early), 1), 1).err,
                    "services do not exist yet in keel_game");
    const char *empty = "void keel_game(keel_context *c) { keel_bind_kind(c, NULL); }\n";
    assert_contains(assert_status(game_run(game_with("", empty), 1), 1).err,
                    "keel_bind_kind was given NULL");
}

TEST(a_timer_ends_with_its_owner) {
    const char *project = game_with(
        "a: {components: {Fuse: {}}}",
        "typedef struct { keel_loop *loop; } Fuse;\n"
        "KEEL_TYPE(Fuse, KEEL_INJECT(loop, keel_loop));\n"
        "static void ring(void *owner, keel_timer timer) { printf(\"ring \"); }\n"
        "static void light(keel_world *w, keel_node n, void *self) {\n"
        "    keel_loop_every(((Fuse *)self)->loop, 0.1, ring, self);\n}\n"
        "static void burn(keel_world *w, keel_node n, void *self) {\n"
        "    if (keel_world_time(w) > 0.25) keel_destroy(w, n);\n}\n"
        "void keel_game(keel_context *c) {\n"
        "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Fuse), .added = light,\n"
        "                                                  .tick = burn});\n}\n");
    assert_string_equal(assert_status(game_run(project, 60), 0).out, "ring ring ");
}

TEST(each_node_with_a_context_has_its_own_singletons) {
    const char *project = game_with(
        "red: {components: {Team: {}}, children: {coin: {repeat: 2, components: {Coin: {value: "
        "5}}},"
        " board: {position: '= vec3(points, 0, 0)'}}},"
        "blue: {components: {Team: {}}, children: {coin: {components: {Coin: {value: 1}}},"
        " board: {position: '= vec3(points, 0, 0)'}}}",
        SCORE COIN
        "typedef struct { int unused; } Team;\n"
        "KEEL_TYPE(Team, KEEL_FIELD(unused));\n"
        "static void pay(keel_world *w, keel_node n, void *self) {\n"
        "    ((Coin *)self)->score->points += ((Coin *)self)->value;\n}\n"
        "static void team(keel_context *c) { keel_bind_singleton(c, KEEL_TYPE_OF(Score)); }\n"
        "void keel_game(keel_context *c) {\n"
        "    keel_bind_node_context(c, KEEL_TYPE_OF(Team), team);\n"
        "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Coin), .added = "
        "pay});\n}\n");
    assert_status(game_keel("check", project), 0);
    json_t *nodes = game_play(project, "ticks: {}", 1);
    assert_near(game_x_of(nodes, "red/board"), 12, 0);
    assert_near(game_x_of(nodes, "blue/board"), 3, 0);
    json_decref(nodes);
}

TEST(a_context_can_be_attached_to_a_node_as_the_game_runs) {
    const char *project = game_with(
        "room: {}", SCORE COIN
        "static void say(keel_world *w, keel_node n, void *self) {\n"
        "    printf(\"%d \", ((Coin *)self)->score->points);\n}\n"
        "static void ended(keel_context *c, void *self) { printf(\"ended \"); }\n"
        "static void last(void *owner, keel_timer timer) { printf(\"later\"); }\n"
        "static void started(keel_context *c, void *self, const void *e) {\n"
        "    keel_world *w = keel_get(c, KEEL_TYPE_OF(keel_world));\n"
        "    keel_node room = keel_find(w, (keel_node){0}, \"room\");\n"
        "    keel_context *inner = keel_context_create(&(keel_context_desc){.parent = c});\n"
        "    keel_bind(inner, &(keel_bind_desc){KEEL_TYPE_OF(Score), .on_destroy = ended});\n"
        "    keel_context_attach(inner, keel_world_tree(w), room);\n"
        "    keel_context_start(inner);\n"
        "    ((Score *)keel_get(inner, KEEL_TYPE_OF(Score)))->points = 9;\n"
        "    keel_spawn(w, &(keel_spawn_desc){\"Coin\", room});\n"
        "    keel_spawn(w, &(keel_spawn_desc){\"Coin\"});\n"
        "    keel_destroy(w, room);\n"
        "    keel_loop_after(keel_get(c, KEEL_TYPE_OF(keel_loop)), 0.1, last, NULL);\n}\n"
        "void keel_game(keel_context *c) {\n"
        "    keel_bind_singleton(c, KEEL_TYPE_OF(Score));\n"
        "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Coin), .added = say});\n"
        "    keel_listen(c, KEEL_TYPE_OF(keel_started), started, NULL);\n}\n");
    test_write(project, "config/coin.yaml", "actor: {Coin: {components: {Coin: {}}}}\n");
    assert_string_equal(assert_status(game_run(project, 10), 0).out, "9 2 ended later");
}
