#include "game/game.h"
#include "support/saving.h"

#define AWKWARD "l'été \"港\" $HOME #1 100%s"

TEST(c_compiles_and_ships_from_folders_with_spaces_and_quotes) {
    const char *home = test_format("%s/%s", test_folder(), AWKWARD);
    const char *project = test_format("%s/%s", home, AWKWARD);
    const char *const *settings =
        TEST_WORDS(test_format("HOME=%s", home), test_format("TMPDIR=%s", home));
    test_write(home, "keep", "");
    const char *advice = assert_status(game_keel_with(settings, "new", project), 0).out;
    const char *quoted = strstr(advice, "keel run ") + strlen("keel run ");
    const char *script = test_format("printf %%s %.*s", (int)strcspn(quoted, "\n"), quoted);
    assert_string_equal(test_finish(test_start(TEST_WORDS("sh", "-c", script), NULL)).out, project);

    test_save(project, "src/e\xcc\x81 'a'/b $c.C", "#include \"d #e.h\"\n", TEST_MARKED);
    test_save(project, "src/e\xcc\x81 'a'/d #e.h", "int unused;\n", TEST_CRLF);
    const char *app = test_format("%s/l'app", home);
    assert_status(game_keel_with(settings, "pack", project, "--app", app), 0);
    const char *const *play =
        TEST_WORDS(test_format("%s/game", app), "--renderer", "null", "--frames", "1");
    assert_status(test_finish(test_start(play, settings)), 0);

    test_save(project, "src/e\xcc\x81 'a'/d #e.h", "int unused;\n", TEST_UTF16LE);
    assert_contains(assert_status(game_keel_with(settings, "check", project), 1).err,
                    "d #e.h: error: the compiler does not read UTF-16");
}
