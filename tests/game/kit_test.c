/* A game that uses the whole kit plays the same after new code, a load, or being shipped. */
#include "game/game.h"

static const char code[] =
    "#include <keel/keel.h>\n"
    "typedef struct { keel_command_id id; } Nap;\n"
    "KEEL_TYPE(Nap, KEEL_FIELD_AS(id, keel_command_id));\n"
    "typedef struct { int unused; } Waker, Home, Doze;\n"
    "KEEL_TYPE(Waker, );\n"
    "KEEL_TYPE(Home, );\n"
    "KEEL_TYPE(Doze, );\n"
    "static void doze(keel_context *c, void *self, const void *event) {\n"
    "    ((Nap *)keel_get(c, KEEL_TYPE_OF(Nap)))->id = keel_command_retain(c);\n"
    "}\n"
    "static void tick(keel_world *world, keel_node node, void *component) {\n"
    "    keel_context *c = keel_world_context(world);\n"
    "    long now = lround(keel_world_time(world) * 60);\n"
    "    if (now == 36) fputs(\"halting\\n\", stderr);\n"
    "    if (now == 90) keel_command_release(c, ((Nap *)keel_get(c, KEEL_TYPE_OF(Nap)))->id);\n"
    "}\n"
    "static void wake(keel_world *world, keel_node node, void *component) {\n"
    "    keel_loop_set_paused(keel_app_loop(keel_world_app(world)), false);\n"
    "}\n"
    "static keel_agent_status home(keel_agent *agent, const void *fields) {\n"
    "    return keel_agent_go(agent, (keel_vec3){5, 0, 1}, 0);\n"
    "}\n"
    "void keel_game(keel_context *c) {\n"
    "    keel_bind_singleton(c, KEEL_TYPE_OF(Nap));\n"
    "    keel_bind_action(c, &(keel_action_desc){\"nap\", KEEL_TYPE_OF(Doze), doze});\n"
    "    keel_bind_behavior(c, \"home\", KEEL_TYPE_OF(Home), home);\n"
    "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Waker), .tick = tick,\n"
    "                                                  .restored = wake});\n"
    "}\n";

static const char *kit_game(void) {
    const char *project = test_folder();
    test_write(project, "keel.yaml", "symbols: {halts: false}");
    test_write(project, "config/main.yaml", test_read(KEEL_CHECKOUT, "tests/game/kit.yaml"));
    test_write(project, "src/game.c", test_format("#include <math.h>\n%s", code));
    test_write(project, "ramp.obj",
               "v -.5 0 -.5\nv .5 .5 -.5\nv .5 .5 .5\nv -.5 0 .5\nf 1 4 3\nf 1 3 2\n");
    const char *const *copy = TEST_WORDS("cp", KEEL_CHECKOUT "/examples/harbour/models/gull.glb",
                                         KEEL_CHECKOUT "/tests/sound/samples/short.ogg", project);
    assert_status(test_finish(test_start(copy, NULL)), 0);
    return project;
}

#define TO_THE_END "--renderer", "null", "--frames", "999", "--dump", "-"

static const char *ending(const char *project) {
    test_outcome ran = assert_status(game_keel("run", project, TO_THE_END), 0);
    assert_string_equal(ran.err, "halting\n");
    return ran.out;
}

TEST(each_part_does_its_job_and_new_code_changes_none_of_it) {
    const char *project = kit_game(), *whole = ending(project);
    assert_contains(whole, "\"coins\": 2");
    assert_contains(whole, "\"laps\": 3");
    assert_contains(whole, "\"homed\": true");
    assert_contains(whole, "\"flaps\": 1");
    assert_contains(whole, "\"naps\": 1");
    assert_contains(whole, "\"tick\": 180");

    test_process run =
        game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null", "--set",
                              "halts=true", "--dump", "-"),
                   TEST_WORDS("SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=/dev/null"));
    test_await(&run, "halting\n");
    game_edit(project, "src/game.c", "int unused;", "double unused, more;");
    test_outcome swapped = assert_status(test_finish(run), 0);
    assert_contains(swapped.err, "the new code is running");
    assert_null(strstr(swapped.err, "warning:"));
    assert_string_equal(swapped.out, whole);
}

TEST(the_shipped_game_ends_the_same_from_the_start_or_from_a_save) {
    const char *project = kit_game(), *whole = ending(project), *app = test_folder();
    const char *save = test_format("%s/save", test_folder()), *game = test_format("%s/game", app);
    assert_status(game_keel("run", project, "--ticks", "40", "--save", save), 0);
    assert_status(game_keel("pack", project, "--app", app), 0);
    test_outcome fresh = test_finish(test_start(TEST_WORDS(game, TO_THE_END), NULL));
    assert_string_equal(assert_status(fresh, 0).out, whole);
    test_outcome loaded =
        test_finish(test_start(TEST_WORDS(game, TO_THE_END, "--load", save), NULL));
    assert_string_equal(assert_status(loaded, 0).err, "");
    assert_string_equal(loaded.out, whole);
}
