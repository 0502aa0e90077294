/* What a recording's hash depends on, and what it does not. */
#include "game/game.h"

/* In tick 2 it makes two nodes of one name and a timer. The settings are the lines at its top. */
static const char maker[] =
    "#define PADDING 0\n#define FIRST 1\n#define AIM 0\n#define GLOW 1\n"
    "typedef struct { keel_loop *loop; int ticks; keel_timer fuse; keel_node last; } Maker;\n"
    "KEEL_TYPE(Maker, KEEL_INJECT(loop, keel_loop), KEEL_FIELD(ticks), KEEL_FIELD(last),\n"
    "  KEEL_FIELD_AS(fuse, keel_timer));\n"
    "static void hear(void *user, const char *name, keel_value value) {}\n"
    "static void ring(void *owner, keel_timer timer) {}\n"
    "static void tick(keel_world *w, keel_node n, void *c) {\n"
    "  Maker *m = c; keel_tree *tree = keel_world_tree(w); keel_node twins[2];\n"
    "  if (++m->ticks == 4) keel_node_set(w, n, \"light.intensity\", keel_number(GLOW));\n"
    "  if (m->ticks != 2) return;\n"
    "  for (int i = 0; i < PADDING; i++) {\n"
    "    keel_scope_listen(tree, n, NULL, hear, NULL);\n"
    "    keel_loop_after(m->loop, 9, ring, NULL);\n"
    "  }\n"
    "  m->fuse = keel_loop_after(m->loop, 9, ring, NULL);\n"
    "  for (int i = 0; i < 2; i++) {\n"
    "    m->last = twins[i] = keel_spawn(w, &(keel_spawn_desc){.name = \"twin\"});\n"
    "    keel_node_set_position(w, twins[i], (keel_vec3){i ? 3 - FIRST : FIRST, 0, 0});\n"
    "  }\n"
    "  keel_scope_put(tree, n, \"aim\", keel_node_value(AIM ? n : twins[0]));\n"
    "}\n"
    "void keel_game(keel_context *c) {\n"
    "  keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Maker), .tick = tick}); }\n";

static test_outcome replay_with(const char *project, const char *file, const char *old,
                                const char *new) {
    game_edit(project, "src/game.c", old, new);
    test_outcome run = game_keel("run", project, "--replay", file, "--headless");
    game_edit(project, "src/game.c", new, old);
    return run;
}

TEST(handles_may_shift_but_what_the_user_sees_may_not) {
    const char *project = game_with("a: {light: {}, components: {Maker: {}}}", maker);
    const char *file = test_format("%s/run.krec", project);
    assert_status(game_keel("run", project, "--ticks", "9", "--record", file), 0);
    assert_status(replay_with(project, file, "PADDING 0", "PADDING 3"), 0);

    test_outcome run = assert_status(replay_with(project, file, "FIRST 1", "FIRST 2"), 1);
    assert_contains(run.err, "node twin #2: position is [1, 0, 0], and was recorded as [2, 0, 0]");
    run = assert_status(replay_with(project, file, "AIM 0", "AIM 1"), 1);
    assert_contains(run.err, "node a: aim is");
    run = assert_status(replay_with(project, file, "GLOW 1", "GLOW 2"), 1);
    assert_contains(run.err, "node a: light");
}

/* It saves in tick 3, and loads that once it has counted to 7. */
static const char saver[] =
    "typedef struct { keel_app *app; int ticks; } Saver;\n"
    "KEEL_TYPE(Saver, KEEL_INJECT(app, keel_app), KEEL_FIELD(ticks, .scoped = true));\n"
    "static void tick(keel_world *w, keel_node n, void *c) {\n"
    "  Saver *s = c;\n"
    "  if (++s->ticks == 3) keel_app_save(s->app, SAVE);\n"
    "  if (s->ticks == 7) keel_app_load(s->app, SAVE);\n"
    "}\n"
    "typedef struct { int seed; } Luck;\n"
    "KEEL_TYPE(Luck, KEEL_FIELD(seed));\n"
    "static void save_luck(keel_world *w, void *luck) { ((Luck *)luck)->seed = 5; }\n"
    "void keel_game(keel_context *c) {\n"
    "  keel_bind_plugin(c, &(keel_plugin_desc){KEEL_TYPE_OF(Luck), .save = save_luck});\n"
    "  keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Saver), .tick = tick}); }\n";

TEST(loads_that_the_game_asks_for_are_replayed_from_the_recording) {
    const char *folder = test_folder(), *file = test_format("%s/run.krec", folder);
    const char *project = game_with("a: {position: '= vec3(tick, 0, 0)', components: {Saver: {}}}",
                                    test_format("#define SAVE \"%s/quick\"\n%s", folder, saver));
    test_outcome run = game_keel("run", project, "--ticks", "13", "--record", file, "--dump", "-");
    assert_contains(assert_status(run, 0).out, "\"tick\": 5,");

    test_write(folder, "quick", "the player's own");
    test_outcome again = game_keel("run", project, "--replay", file, "--headless", "--dump", "-");
    assert_string_equal(assert_status(again, 0).out, run.out);
    assert_contains(again.err, "13 of 13 ticks");
    assert_string_equal(test_read(folder, "quick"), "the player's own");
}
