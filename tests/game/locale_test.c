/* A game may take the player's locale. German has a decimal comma; Turkish has one too, and an I
 * that is not the capital of i. */
#include "files/sample.h"
#include "game/game.h"

#include "base/memory.h"

static const char *const languages[] = {"de_DE", "tr_TR"};

/* The folder for LOCPATH in which `language` is called "local". */
static const char *build_locale(const char *language) {
    const char *folder = test_folder(), *path = test_format("%s/local", folder);
    const char *charset = strcmp(language, "tr_TR") == 0 ? "ISO-8859-9" : "ISO-8859-1";
    if (test_finish(test_start(TEST_WORDS("localedef", "-i", language, "-f", charset, path), NULL))
            .status)
        skip();
    return folder;
}

static const char game[] = "#include <keel/keel.h>\n#include <locale.h>\n#include <stdio.h>\n"
                           "void keel_game(keel_context *context) {\n"
                           "    (void)context;\n"
                           "    setlocale(LC_ALL, \"\");\n"
                           "    fprintf(stderr, \"%g\\n\", 0.5);\n"
                           "}\n";

static void require_json(const char *json) {
    json_t *parsed = json_loads(json, 0, NULL);
    require(parsed);
    json_decref(parsed);
}

/* All that the commands print and write, with the game's own 0.5 written as `half`. */
static const char *results(const char *project, const char *const *settings, const char *half) {
    const char *script = test_format("%s/entrée.YML", project), *out = test_folder();
    const char *picture = test_format("%s/.%s.png", project, half);
    test_outcome run = game_keel_with(
        settings, SAMPLE_RUN(project, script, picture), "--set", "été=0.125", "--csv",
        test_format("%s/a.csv", out), "--column", "x=风 / 4", "--trace",
        test_format("%s/trace.json", out), "--stats", test_format("%s/stats.json", out));
    assert_string_equal(run.err, test_format("%s\n", half));
    require_json(test_read(out, "trace.json"));
    require_json(test_read(out, "stats.json"));
    test_outcome shown =
        game_keel_with(settings, "show", project, "actor", "Bâteau", "--with", "côte=2.5");
    test_write(project, "config/bad.yaml", "interface: {S: {type: slider, min: 2.5, max: 1.5}}");
    const char *said = strstr(game_keel_with(settings, "check", project).err, "config/bad.yaml");
    test_write(project, "config/bad.yaml", "");
    assert_contains(said, "\"max\" is 1.5");
    return test_format("%s%s%s%s", run.out, test_read(out, "a.csv"), assert_status(shown, 0).out,
                       said);
}

/* Each language has a project of its own, so that no cache answers for the importer. */
TEST(a_game_that_sets_the_locale_reads_and_writes_the_same_numbers) {
    const char *plain = sample_project(test_folder(), TEST_PLAIN);
    test_write(plain, "src/game.c", game);
    const char *want = results(plain, TEST_WORDS("LC_ALL=C"), "0.5");
    assert_contains(want, "3,0.24,0.375");
    for (size_t i = 0; i < KEEL_COUNT(languages); i++) {
        const char *project = sample_project(test_folder(), TEST_PLAIN);
        test_write(project, "src/game.c", game);
        const char *place = test_format("LOCPATH=%s", build_locale(languages[i]));
        assert_string_equal(results(project, TEST_WORDS("LC_ALL=local", place), "0,5"), want);
        require(test_same_files(test_format("%s/.0,5.png", project),
                                test_format("%s/.0.5.png", plain)));
    }
}
