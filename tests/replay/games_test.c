/* Recording and replaying games that have C. */
#include "game/game.h"
#include "replay/await.h"
#include "support/display.h"

#include <sys/wait.h>

static test_outcome replay(const char *project, const char *file) {
    return game_keel("run", project, "--replay", file, "--headless", "--dump", "-");
}

TEST(play_in_a_window_replays_with_or_without_one) {
    const char *project = game_new(), *file = test_format("%s/lap.krec", project);
    const char *table = test_format("%s/coins.csv", project);
    test_process run =
        game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--size", "96x64", "--record", file,
                              "--csv", table, "--column", "coins=str(collected) + 'c'"),
                   test_display());
    await_in_file(table, "'0c");
    (void)test_xdotool("mousemove", "--window",
                       strtok((char *)test_xdotool("search", "--sync", "--name", "."), "\n"), "9",
                       "9", "keydown", "d");
    await_in_file(table, "'1c");
    (void)test_xdotool("keyup", "d");
    assert_status(test_stop(run, SIGINT), 0);

    test_outcome unseen = assert_status(replay(project, file), 0);
    assert_null(strstr(unseen.err, "warning"));
    test_outcome seen = test_finish(game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--replay",
                                                          file, "--size", "64x64", "--dump", "-"),
                                               test_display()));
    assert_string_equal(assert_status(seen, 0).out, unseen.out);
}

/* It pauses, changes speed, counts draws and real time, starts again, and then crashes. */
static const char restless[] =
    "#include <signal.h>\n"
    "typedef struct { keel_app *app; keel_loop *loop; int draws, idle; double real; uint64_t dice; "
    "}"
    " Clock;\n"
    "KEEL_TYPE(Clock, KEEL_INJECT(app, keel_app), KEEL_INJECT(loop, keel_loop), "
    "KEEL_FIELD(draws),\n"
    "  KEEL_FIELD(idle), KEEL_FIELD(real), KEEL_FIELD(dice));\n"
    "static void hear(void *owner, const keel_loop_message *m) {\n"
    "  Clock *c = owner; uint64_t tick = keel_loop_get_state(c->loop)->tick;\n"
    "  keel_world *w = keel_app_world(c->app);\n"
    "  double seed = keel_scope_get(keel_world_tree(w), keel_world_scene(w), \"seed\","
    " keel_number(0)).number;\n"
    "  c->real += m->real_dt; c->draws += m->stage == KEEL_STAGE_CAMERA_SYNCH;\n"
    "  if (m->stage == KEEL_STAGE_PAUSE && ++c->idle == 2) keel_loop_set_paused(c->loop, false);\n"
    "  if (m->stage != KEEL_STAGE_POSTFRAME) return;\n"
    "  c->dice = (1ULL << 62) + (tick > 2 ? 10 : 0);\n"
    "  if (tick == 2) keel_loop_set_paused(c->loop, true);\n"
    "  if (tick == 3) keel_loop_set_time_scale(c->loop, 4);\n"
    "  if (tick == 9 && !seed) keel_app_reset(c->app, 1);\n"
    "  if (tick == 12 && seed) raise(SIGKILL);\n"
    "}\n"
    "static void added(keel_world *w, keel_node n, void *c) { (void)w, (void)n;\n"
    "  keel_loop_listen(((Clock *)c)->loop, KEEL_STAGE_ALL, hear, c); }\n"
    "void keel_game(keel_context *c) {\n"
    "  keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Clock), .added = added}); }\n";

static void assert_killed(test_process run) {
    int status = 0;
    waitpid(run.id, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(pauses_draws_real_time_and_even_a_crash_come_again) {
    const char *project = game_with("a: {components: {Clock: {}}}", restless);
    const char *file = test_format("%s/run.krec", project);
    assert_killed(game_start(
        TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null", "--record", file), NULL));
    assert_killed(
        game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--headless", "--replay", file), NULL));

    game_edit(project, "src/game.c", "raise(SIGKILL)", "(void)0");
    test_outcome run = assert_status(replay(project, file), 0);
    assert_contains(run.err, "src/game.c: warning: this file differs");
    assert_contains(run.out, "\"tick\": 12,");

    game_edit(project, "src/game.c", "? 10 :", "? 11 :");
    run = assert_status(replay(project, file), 1);
    assert_contains(run.err, "tick 3 is the first");
    assert_contains(run.err, "node a: Clock.dice is 4611686018427387915, and was recorded as "
                             "4611686018427387914");
}

TEST(new_code_ends_the_recording) {
    const char *project = game_new(), *file = test_format("%s/run.krec", test_folder());
    test_process run = game_start(
        TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null", "--record", file), NULL);
    test_await(&run, "keel: running");
    game_edit(project, "src/game.c", "5.4f", "4.5f");
    test_await(&run, "because the C changed");
    assert_status(test_stop(run, SIGINT), 0);
    assert_contains(assert_status(replay(project, file), 0).err, "all matched\n");
}
