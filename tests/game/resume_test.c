/* The wiring and the loop go on after a load as if nothing had happened. */
#include "game/game.h"

/* Files of one name, with static functions of one name. */
static void add_twin(const char *project, const char *side) {
    test_write(
        project, test_format("src/%s/twin.c", side),
        test_format("#include <keel/keel.h>\n"
                    "static void speak(void *owner, keel_timer timer) { puts(\"%s\"); }\n"
                    "static void begin(keel_context *c, void *self, const void *event) {\n"
                    "    keel_loop_every(keel_get(c, KEEL_TYPE_OF(keel_loop)), 0.2, speak, NULL);\n"
                    "}\n"
                    "void bind_%s(keel_context *c) {\n"
                    "    keel_listen(c, KEEL_TYPE_OF(keel_started), begin, NULL);\n"
                    "}\n",
                    side, side));
}

static const char *busy_game(void) {
    const char *project = game_with("bell: {components: {Bell: {}}}, team: {components: {Team: {}},"
                                    " children: {bell: {repeat: 2, components: {Bell: {}}}}}",
                                    "");
    test_write(project, "src/game.c", test_read(KEEL_CHECKOUT, "tests/game/busy.c.in"));
    add_twin(project, "left");
    add_twin(project, "right");
    return project;
}

static test_outcome play(const char *project, int ticks, const char *option, const char *save) {
    return game_keel("run", project, "--renderer", "null", "--frames", test_format("%d", ticks),
                     option, save);
}

static const char *told(test_outcome outcome) {
    assert_string_equal(assert_status(outcome, 0).err, "");
    return outcome.out;
}

static const char *new_save(void) { return test_format("%s/save", test_folder()); }

TEST(a_game_saved_at_any_tick_tells_the_same_story) {
    const char *project = busy_game(), *save = new_save(), *next = new_save();
    const char *whole = told(game_run(project, 70));
    assert_contains(whole, "back from beat3: 3 1");
    assert_contains(whole, "points are 9 after 9 beats");
    assert_contains(whole, "level 9, left 0x1.9");
    assert_contains(whole, "left\nright\n");
    for (int cut = 1; cut < 45; cut += 11) {
        const char *before = told(play(project, cut, "--save", save));
        const char *between = told(game_keel("run", project, "--renderer", "null", "--frames", "9",
                                             "--load", save, "--save", next));
        const char *after = told(play(project, 61 - cut, "--load", next));
        assert_string_equal(test_format("%s%s%s", before, between, after), whole);
    }
}

static test_outcome play_shipped(const char *program, const char *option, const char *save) {
    return test_finish(test_start(
        TEST_WORDS(program, "--renderer", "null", "--frames", "25", option, save), NULL));
}

TEST(a_save_passes_between_keel_run_and_the_shipped_program_unless_that_is_stripped) {
    const char *project = busy_game(), *save = new_save(), *app = test_folder();
    const char *program = test_format("%s/game", app), *whole = told(game_run(project, 50));
    assert_status(game_keel("pack", project, "--app", app), 0);
    const char *before = told(play(project, 25, "--save", save));
    assert_string_equal(test_format("%s%s", before, told(play_shipped(program, "--load", save))),
                        whole);
    told(play_shipped(program, "--save", save));
    assert_string_equal(test_format("%s%s", before, told(play(project, 25, "--load", save))),
                        whole);

    assert_status(test_finish(test_start(TEST_WORDS("strip", program), NULL)), 0);
    assert_contains(assert_status(play_shipped(program, "--load", save), 1).err, "stripped");
    assert_contains(assert_status(play_shipped(program, "--save", save), 1).err, "stripped");
}

TEST(what_has_lost_its_function_or_owner_is_dropped_with_a_message) {
    const char *project = busy_game(), *save = new_save();
    told(play(project, 25, "--save", save));
    game_edit(project, "src/game.c", "#include <inttypes.h>",
              "#include <inttypes.h>\n#define echo_beat echo\n#define roll cast\n"
              "#define after_tick later\n#define set_out leave\n#define come_back arrive");
    game_edit(project, "src/game.c", "KEEL_TYPE_OF(Ringer),\n", "KEEL_TYPE_OF(Extra),\n");
    game_edit(project, "src/game.c", ".on_register = take_rope, .on_restore = ready_ringer", "");
    game_edit(project, "src/game.c", "static void take_rope", "void take_rope");
    test_outcome ran = assert_status(play(project, 25, "--load", save), 0);
    assert_contains(ran.err, "Beat is dropped, since the code no longer has game.c:echo_beat");
    assert_contains(ran.err, "the timer game.c:roll is dropped, since the code no longer has");
    assert_contains(ran.err, "the stage listener game.c:after_tick is dropped");
    assert_contains(ran.err, "a run of the commands for Beat is dropped");
    assert_contains(ran.err, "the timer game.c:end_errand is dropped, since its owner is gone");
    assert_contains(ran.err, "the mediator Ringer is dropped, since it is no longer bound");
    assert_contains(ran.err, "the listener game.c:ring is dropped, since its owner is gone");
    assert_contains(ran.out, "points 5\n");
    assert_contains(ran.out, "back from beat5");
    assert_null(strstr(ran.out, "back from beat4"));
    assert_null(strstr(ran.out, "echo"));
}
