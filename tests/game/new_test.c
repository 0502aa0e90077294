/* keel new, and the game that it makes. */
#include "game/game.h"

#include <unistd.h>

TEST(a_new_game_checks_and_runs_without_a_word) {
    const char *project = game_new();
    test_outcome checked =
        game_keel_with(TEST_WORDS("CFLAGS=" GAME_FLAGS " -Wextra -Werror"), "check", project);
    assert_string_equal(assert_status(checked, 0).err, "");
    assert_string_equal(assert_status(game_run(project, 60), 0).err, "");
    assert_contains(test_read(project, ".gitignore"), ".keel/");
    assert_contains(test_read(project, ".vscode/settings.json"), "keel.schema.json");
    assert_contains(test_read(project, "keel.schema.json"), "\"background\"");
    assert_contains(test_read(project, "CMakeLists.txt"), "/lib/cmake/Keel]=]");
}

static json_int_t drawn_after(const char *project, const char *script, int frames) {
    test_write(project, "script", script);
    test_outcome ran = game_keel("run", project, "--renderer", "null", "--input",
                                 test_format("%s/script", project), "--frames",
                                 test_format("%d", frames), "--stats", "-");
    json_t *stats = json_loads(assert_status(ran, 0).out, 0, NULL);
    json_int_t count = json_integer_value(json_object_get(stats, "visible"));
    json_decref(stats);
    return count;
}

TEST(it_can_be_won) {
    const char *project = game_new();
    json_t *nodes = game_play(project, game_lap(), GAME_LAP_TICKS);
    assert_int_equal(game_coins_left(nodes), 0);
    json_decref(nodes);
    /* The confetti is hundreds of nodes. */
    require(drawn_after(project, game_lap(), GAME_LAP_TICKS) >
            drawn_after(project, "ticks: {}", GAME_LAP_TICKS) + 200);
}

TEST(the_player_stays_on_the_island) {
    json_t *nodes = game_play(game_new(), "ticks: {1: {move_x: -1}}", 300);
    assert_near(game_x_of(nodes, "player"), -5.4, 1e-4);
    assert_int_equal(game_coins_left(nodes), 7);
    json_decref(nodes);
}

TEST(it_is_named_after_its_folder_whatever_that_is_called) {
    static const char *const names[][2] = {{"deep/er/caf\u00e9: \"#1\"/", "caf\u00e9: \\\"#1\\\""},
                                           {"=1", "==1"}};
    for (size_t i = 0; i < 2; i++) {
        const char *project = test_format("%s/%s", test_folder(), names[i][0]);
        assert_status(test_keel("new", project), 0);
        assert_contains(test_read(project, "keel.yaml"), test_format("name: \"%s\"", names[i][1]));
        assert_status(game_keel("check", project), 0);
    }
}

TEST(it_takes_an_empty_folder_and_leaves_any_other_alone) {
    assert_status(test_keel("new", test_folder()), 0);
    const char *folder = test_folder();
    test_write(folder, "notes", "mine");
    assert_contains(assert_status(test_keel("new", folder), 1).err, "this folder is not empty");
    assert_int_not_equal(access(test_format("%s/keel.yaml", folder), F_OK), 0);
    assert_contains(assert_status(test_keel("new", test_format("%s/notes", folder)), 1).err,
                    "cannot make a project there: not a directory");
    assert_string_equal(test_read(folder, "notes"), "mine");
    assert_status(test_keel("new"), 2);
    assert_status(test_keel("new", ""), 2);
}

/* With no display it stops at the window, by when it has found its components in the configs. */
TEST(the_same_sources_make_a_program_that_needs_no_compiler) {
    const char *project = game_new();
    const char *const *words = TEST_WORDS(GAME_PROGRAM, project);
    const char *const *settings = TEST_WORDS("CC=no-such-compiler");
    assert_contains(assert_status(test_finish(test_start(words, settings)), 1).err, "display");
    game_edit(project, "config/actors.yaml", "speed", "sped");
    assert_contains(test_finish(test_start(words, settings)).err, "did you mean \"speed\"?");
    assert_int_not_equal(access(test_format("%s/.keel", project), F_OK), 0);
}
