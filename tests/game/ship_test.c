/* keel pack --app, and the folder that it writes. */
#include "game/game.h"

#include <sys/stat.h>

static const char *shipped(const char *project) {
    const char *app = test_format("%s/for players", test_folder());
    assert_string_equal(assert_status(game_keel("pack", project, "--app", app), 0).err, "");
    return app;
}

static const char *output_of(const char *const *words) {
    return assert_status(test_finish(test_start(words, NULL)), 0).out;
}

static const char *program_in(const char *app) { return test_format("%s/game", app); }

static test_outcome play_once(const char *app) {
    return test_finish(test_start(
        TEST_WORDS(program_in(app), "--renderer", "null", "--frames", "1", "--dump", "-"), NULL));
}

TEST(a_shipped_game_plays_as_its_project_did_with_no_importer) {
    const char *project = game_new(), *app = shipped(project), *scripts = test_folder();
    test_write(scripts, "lap", game_lap());
    const char *lap = test_format("%s/lap", scripts), *ticks = test_format("%d", GAME_LAP_TICKS);
    test_outcome before = game_keel("run", project, "--renderer", "null", "--input", lap,
                                    "--frames", ticks, "--dump", "-");
    output_of(TEST_WORDS("rm", "-r", project));
    const char *after = output_of(TEST_WORDS(program_in(app), "--renderer", "null", "--input", lap,
                                             "--frames", ticks, "--dump", "-"));
    assert_string_equal(after, assert_status(before, 0).out);
    assert_null(strstr(after, "\"coin["));

    const char *libraries = output_of(TEST_WORDS("ldd", program_in(app)));
    assert_contains(libraries, "libSDL2");
    assert_null(strstr(libraries, "assimp"));
    assert_contains(test_read(app, "README.txt"), "libSDL2");

    test_outcome alone = game_run(test_format("%s/game.zip", app), 1);
    assert_contains(assert_status(alone, 1).err, "code is never taken from a pack");
}

static const char *project_without_code(void) {
    const char *project = test_folder();
    test_write(project, "config/main.yaml", "scene: {Main: {children: {boat: Boat}}}");
    test_write(project, "config/boat.yaml", "actor: {Boat: {}}");
    return project;
}

TEST(a_shipped_game_has_no_editor) {
    const char *program = program_in(shipped(project_without_code()));
    assert_null(strstr(output_of(TEST_WORDS("ldd", program)), "civetweb"));
    assert_null(strstr(output_of(TEST_WORDS(program, "--help")), "edit"));
    test_outcome refused = test_finish(test_start(TEST_WORDS(program, "--edit"), NULL));
    assert_contains(assert_status(refused, 2).err, "has no option \"--edit\"");

    /* The server's text and the page's both have this. */
    output_of(TEST_WORDS("grep", "-qF", "api/1/", KEEL_COMMAND));
    assert_status(test_finish(test_start(TEST_WORDS("grep", "-qF", "api/1/", program), NULL)), 1);
}

TEST(mods_are_laid_over_it_by_name_and_outlast_packing_again) {
    const char *project = project_without_code(), *app = shipped(project);
    test_write(app, "mods/b/config/boat.yaml", "actor: {Boat: {symbols: {from: second}}}");
    test_write(app, "mods/a/config/boat.yaml", "actor: {Boat: {symbols: {from: first}}}");
    test_write(app, "mods/notes.txt", "Not a mod.");
    assert_status(game_keel("pack", project, "--app", app), 0);
    assert_contains(assert_status(play_once(app), 0).out, "second");

    test_write(app, "mods/c/config/boat.yaml", "actor: {Boat: {model: hull.obj}}");
    test_write(app, "mods/c/hull.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(assert_status(play_once(app), 1).err, "keel convert");
}

TEST(a_failed_or_interrupted_link_leaves_the_earlier_folder) {
    const char *project = project_without_code(), *app = shipped(project), *tools = test_folder();
    const char *before = assert_status(play_once(app), 0).out;
    test_write(project, "config/boat.yaml", "actor: {Boat: {position: [1, 2, 3]}}");

    test_outcome failed =
        game_keel_with(TEST_WORDS("LDFLAGS=-lno-such-library"), "pack", project, "--app", app);
    assert_contains(assert_status(failed, 1).err, "does not link");

    test_write(tools, "cc", "#!/bin/sh\nkill -INT $PPID\nexec " GAME_COMPILER " \"$@\"\n");
    require(chmod(test_format("%s/cc", tools), 0700) == 0);
    test_outcome stopped =
        game_keel_with(TEST_WORDS(test_format("CC=%s/cc", tools)), "pack", project, "--app", app);
    assert_contains(assert_status(stopped, 1).err, "interrupted");

    assert_string_equal(assert_status(play_once(app), 0).out, before);
    assert_null(strstr(output_of(TEST_WORDS("ls", "-A", app)), ".keel"));
}

TEST(a_folder_with_other_files_is_not_written_in) {
    const char *mine = test_folder();
    test_write(mine, "README.txt", "Mine.");
    test_outcome refused = game_keel("pack", project_without_code(), "--app", mine);
    assert_contains(assert_status(refused, 1).err, "other files in it");
    assert_string_equal(test_read(mine, "README.txt"), "Mine.");
}
