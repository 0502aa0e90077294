/* Input as a game's C meets it. */
#include "game.h"
#include "support/display.h"

TEST(a_new_game_is_played_with_real_keys) {
    const char *const *display = test_display();
    const char *project = game_new();
    game_edit(project, "src/game.c", "    keel_destroy(world, node);",
              "    keel_destroy(world, node);\n    fputs(\"collected\\n\", stderr);");
    test_process run = game_start(
        TEST_WORDS(KEEL_COMMAND, "run", project, "--size", "64x64", "--dump", "-"), display);
    test_await(&run, "running");
    (void)test_xdotool("search", "--sync", "--onlyvisible", "--name", "^my game$", "windowfocus",
                       "--sync");
    (void)test_xdotool("keydown", "d");
    test_await(&run, "collected");
    (void)test_xdotool("keyup", "d");
    json_t *dump = json_loads(assert_status(test_stop(run, SIGINT), 0).out, 0, NULL);
    assert_true(game_x_of(json_object_get(dump, "nodes"), "player") > 1);
    assert_true(game_coins_left(json_object_get(dump, "nodes")) < 8);
    json_decref(dump);
}

TEST(an_action_cannot_make_the_symbol_of_a_scoped_field) {
    const char *project =
        game_with("", "typedef struct { bool jump_pressed; } Stats;\n"
                      "KEEL_TYPE(Stats, KEEL_FIELD(jump_pressed, .scoped = true));\n"
                      "void keel_game(keel_context *context) {\n"
                      "    keel_bind_singleton(context, KEEL_TYPE_OF(Stats));\n}\n");
    test_write(project, "keel.yaml", "input:\n  actions: {jumps: [], jump: [space]}\n");
    assert_contains(assert_status(game_keel("check", project), 1).err,
                    "keel.yaml:2:24: error: \"jump_pressed\" is also a scoped field of Stats");
}
