#include "ducks/bot.h"
#include "game/game.h"

static const char state_column[] =
    "state=(this_level ?? 'Title') + ' ' + (outcome ?? '') + ' ' + str(score) + ' hearts ' + "
    "str(hearts ?? 0) + ' panel ' + str(node('ending').visible ?? false) + ' ' + "
    "(node('notice').said ?? node('display/notice').said ?? '')";

/* The options that have a run print one row at its end, for `state_after`. */
#define REPORT "--renderer", "null", "--csv", "-", "--every", "end", "--column", state_column

static const char *state_after(test_outcome run) {
    assert_status(run, 0);
    assert_string_equal(run.err, "");
    return run.out;
}

/* A copy, so that compiling it leaves nothing in the checkout. */
static const char *copy_game(void) {
    const char *copy = test_format("%s/ducks", test_folder()), *original = DUCKS;
    assert_status(test_finish(test_start(TEST_WORDS("cp", "-r", original, copy), NULL)), 0);
    return copy;
}

static const char *script_of(const char *ticks) {
    const char *folder = test_folder();
    test_write(folder, "script.yaml", test_format("ticks: {%s}\n", ticks));
    return test_format("%s/script.yaml", folder);
}

TEST(a_script_wins_from_the_folder_and_as_shipped_and_its_recording_replays) {
    bot_game won = bot_play(BOT_WINS);
    const char *game = copy_game(), *ticks = test_format("%d", won.ticks), *out = test_folder();
    const char *recording = test_format("%s/won.krec", test_folder());
    const char *state = state_after(game_keel("run", game, "--input", won.script, "--ticks", ticks,
                                              "--record", recording, REPORT));
    assert_contains(state, test_format("Orchard won %d hearts", won.score));
    assert_contains(state, "panel true");

    test_outcome replay = game_keel("run", game, "--replay", recording, "--renderer", "null");
    assert_status(replay, 0);
    assert_contains(replay.err,
                    test_format("%s of %s ticks replayed, and all matched", ticks, ticks));

    assert_status(game_keel("pack", game, "--app", out), 0);
    const char *program = test_format("%s/game", out);
    test_process shipped =
        test_start(TEST_WORDS(program, "--input", won.script, "--ticks", ticks, REPORT), NULL);
    assert_string_equal(state_after(test_finish(shipped)), state);

    /* docs/ducks.md says how to watch it. */
    const char *keep = getenv("KEEL_KEEP_SCRIPT");
    if (keep) assert_status(test_finish(test_start(TEST_WORDS("cp", won.script, keep), NULL)), 0);
}

TEST(three_bites_lose_and_so_does_nightfall_and_trying_again_starts_afresh) {
    bot_game lost = bot_play(BOT_HUGS_FOXES);
    const char *game = copy_game();
    assert_contains(state_after(game_keel("run", game, "--input", lost.script, "--ticks",
                                          test_format("%d", lost.ticks), REPORT)),
                    test_format("Meadow caught %d hearts 0 panel true", lost.score));

    /* She walks north to a berry, and then stands about. */
    game_edit(game, "config/levels.yaml", "pond, seconds: 90", "pond, seconds: 2");
    const char *idle = script_of("1: {move_y: 1}, 60: {move_y: 0}, 250: {gesture: accept}");
    assert_contains(state_after(game_keel("run", game, "--scene", "Meadow", "--input", idle,
                                          "--ticks", "240", REPORT)),
                    "Meadow benighted 25 hearts 3 panel true");
    assert_contains(state_after(game_keel("run", game, "--scene", "Meadow", "--input", idle,
                                          "--ticks", "260", REPORT)),
                    "Meadow playing 0 hearts 3 panel false");
}

TEST(a_game_saved_from_the_pause_menu_continues_from_the_title_as_if_it_had_never_stopped) {
    const char *game = copy_game();
    const char *const *home = TEST_WORDS(test_format("XDG_DATA_HOME=%s", test_folder()));
    const char *resume = script_of("5: {gesture: [down, accept]}, 20: {gesture: accept}");
    test_outcome none =
        game_keel_with(home, "run", game, "--input", resume, "--ticks", "10", REPORT);
    assert_status(none, 0);
    assert_contains(none.out, "There is no saved game to continue");

    /* She has a duckling behind her when she stops. */
    const char *walk = "5: {gesture: accept}, 10: {move_x: -0.3, move_y: -0.6}, 70: {move_x: 0, "
                       "move_y: 0}, 90: {menu: tap}";
    const char *save = script_of(test_format("%s, 95: {gesture: [down, accept]}", walk));
    assert_contains(
        state_after(game_keel_with(home, "run", game, "--input", save, "--ticks", "100", REPORT)),
        "Saved");

    const char *until = "--until=(daylight ?? 1) < 0.9";
    const char *places =
        "--column=at=str(in_row ?? 0) + str(node('farm/at_4_12/Duckling').position ?? vec3(0)) + "
        "str(node('farm/at_10_3/Fox').position ?? vec3(0))";
    const char *unbroken = script_of(test_format("%s, 95: {menu: tap}", walk));
    const char *want = state_after(game_keel("run", game, "--input", unbroken, until, "--ticks",
                                             "900", "--csv", "-", "--every", "end", places));
    assert_contains(want, "'1[");
    assert_string_equal(
        state_after(game_keel_with(home, "run", game, "--input", resume, until, "--ticks", "900",
                                   "--csv", "-", "--every", "end", places)),
        want);
}

TEST(the_stroll_that_make_run_photographs_is_in_the_middle_of_play) {
    const char *game = copy_game(), *stroll = test_format("%s/stroll.yaml", game);
    assert_contains(
        state_after(game_keel("run", game, "--input", stroll, "--ticks", "400", REPORT)),
        "Meadow playing");
}
