/* Compiling and loading a project's C. */
#include "game/game.h"

#include <sys/stat.h>
#include <unistd.h>

#define SAYS(what) "void keel_game(keel_context *c) { (void)c; puts(" what "); }\n"

static const char *said_by(const char *project) {
    return assert_status(game_run(project, 1), 0).out;
}

/* A CC setting whose compiler also writes its last words to standard output. */
static const char *telling_compiler(const char *before) {
    const char *folder = test_folder();
    test_write(folder, "cc",
               test_format("case \" $* \" in *' -shared '*) echo link;; *) for w; do case $w in "
                           "src/*) echo \"$w\";; esac; done;; esac\n" GAME_COMPILER
                           " \"$@\" || exit\n%s\n",
                           before));
    return test_format("CC=sh %s/cc", folder);
}

static const char *work_done(const char *project, const char *compiler, const char *flags) {
    return assert_status(game_keel_with(TEST_WORDS(compiler, flags), "check", project), 0).err;
}

TEST(only_what_changed_is_compiled) {
    const char *project = game_with("", "#include \"a b#$.h\"\n" SAYS("WORD"));
    const char *cc = telling_compiler(""), *flags = "CFLAGS=";
    test_write(project, "src/a b#$.h", "#define WORD \"one\"\n");
    assert_string_equal(work_done(project, cc, flags), "src/game.c\nlink\n");
    assert_string_equal(work_done(project, cc, flags), "");

    test_write(project, "src/deep/er/more.c", "int more;\n");
    assert_string_equal(work_done(project, cc, flags), "src/deep/er/more.c\nlink\n");
    test_write(project, "src/a b#$.h", "#define WORD \"two\"\n");
    assert_string_equal(work_done(project, cc, flags), "src/game.c\nlink\n");
    test_write(project, "src/a b#$.h", "#define WORD \"two\"\n");
    assert_string_equal(work_done(project, cc, flags), "");
    require(remove(test_format("%s/src/deep/er/more.c", project)) == 0);
    assert_string_equal(work_done(project, cc, flags), "link\n");
    assert_string_equal(work_done(project, cc, "CFLAGS=-O0"), "src/game.c\nlink\n");
    assert_string_equal(said_by(project), "two\n");
}

TEST(the_headers_of_another_keel_are_replaced) {
    const char *project = game_with("", SAYS("\"ran\""));
    said_by(project);
    test_write(project, ".keel/include/keel/base.h", "#error old\n");
    test_write(project, "src/game.c", "#include <keel/keel.h>\n" SAYS("\"again\""));
    assert_string_equal(said_by(project), "again\n");
    assert_string_equal(test_read(project, ".keel/include/keel/base.h"),
                        test_read(KEEL_CHECKOUT, "include/keel/base.h"));
}

TEST(a_damaged_cache_is_built_again) {
    const char *project = game_with("", SAYS("\"ran\""));
    said_by(project);
    const char *cut = "truncate -s 1000 \"$0\"/.keel/code/*.o \"$0\"/.keel/code/*.so";
    assert_status(test_finish(test_start(TEST_WORDS("sh", "-c", cut, project), NULL)), 0);
    assert_string_equal(said_by(project), "ran\n");
}

TEST(a_build_removes_what_has_long_gone_unused) {
    const char *project = game_with("", SAYS("\"old\""));
    said_by(project);
    test_write(project, ".keel/.keel-scratch-killed/game.so", "");
    const char *age = "touch -d 2001-01-01 \"$0\"/.keel/code/*";
    assert_status(test_finish(test_start(TEST_WORDS("sh", "-c", age, project), NULL)), 0);
    game_edit(project, "src/game.c", "old", "new");
    assert_string_equal(said_by(project), "new\n");
    const char *list = "find \"$0\" -name '*.so' -o -name '*.o' | wc -l";
    assert_string_equal(test_finish(test_start(TEST_WORDS("sh", "-c", list, project), NULL)).out,
                        "2\n");
}

TEST(a_file_saved_during_its_compilation_is_compiled_again) {
    const char *project = game_with("", SAYS("\"old\""));
    const char *cc = telling_compiler("sed -i s/old/new/ src/game.c");
    assert_string_equal(game_keel_with(TEST_WORDS(cc), "check", project).out, "old\n");
    assert_string_equal(game_keel_with(TEST_WORDS(cc), "check", project).out, "new\n");
}

TEST(the_compilers_messages_come_through_and_nothing_else_is_blamed) {
    const char *project = game_with("a: {components: {Coin: {}}}", "\nint broken = ;\n");
    test_outcome ran = assert_status(game_run(project, 1), 1);
    assert_contains(ran.err, "src/game.c:3:14: error: expected expression");
    assert_contains(ran.err, "src/game.c: error: it does not compile");
    assert_contains(ran.err, "src/game.c:3:14: note: expected expression");
    assert_null(strstr(ran.err, "Coin"));

    test_outcome checked = assert_status(game_keel("check", project, "--json"), 1);
    json_t *report = json_loads(checked.out, 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "errors")), 1);
    json_decref(report);
}

TEST(what_is_missing_is_named) {
    static const char *const cases[][2] = {
        {"int idle;\n", "add `void keel_game(keel_context *context)"},
        {"const char *lost(void);\n" SAYS("lost()"), "\"lost\" is used but never defined"},
        {"KEEL_DECLARE_TYPE(Coin);\n" SAYS("KEEL_TYPE_OF(Coin)->name"), "add KEEL_TYPE(Coin, ...)"},
        {SAYS("undeclared()"), "undeclared"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(assert_status(game_run(game_with("", cases[i][0]), 1), 1).err, cases[i][1]);

    const char *project = game_with("", SAYS("\"ran\""));
    assert_contains(
        assert_status(game_keel_with(TEST_WORDS("CC=no-such-compiler"), "check", project), 1).err,
        "cannot run the C compiler \"no-such-compiler\"");
    test_write(project, "src/twin.c", "#include <keel/keel.h>\n" SAYS("\"twin\""));
    assert_contains(assert_status(game_run(project, 1), 1).err, "src: error: it does not link");
}

TEST(a_project_with_no_c_needs_no_compiler_and_gets_no_cache) {
    const char *project = game_with("", "");
    require(remove(test_format("%s/src/game.c", project)) == 0);
    assert_status(game_keel_with(TEST_WORDS("CC=no-such-compiler"), "check", project), 0);
    assert_int_not_equal(access(test_format("%s/.keel", project), F_OK), 0);
}

TEST(code_is_never_taken_from_a_mount) {
    const char *project = game_with("", SAYS("\"own\""));
    test_write(project, "keel.yaml", "mounts: [mod]\n");
    test_write(project, "mod/src/game.c", "#include <keel/keel.h>\n" SAYS("\"mod\""));
    test_write(project, "mod/src/more.c", "#error from a mount\n");
    assert_string_equal(said_by(project), "own\n");
    require(remove(test_format("%s/src/game.c", project)) == 0);
    assert_string_equal(said_by(project), "");
}

TEST(viewing_a_model_outside_a_project_runs_no_code_from_beside_it) {
    const char *folder = test_folder();
    test_write(folder, "box.yaml", "kind: model\nshape: box\n");
    test_write(folder, "src/other.c", "#error not a game\n");
    assert_status(game_keel("view", test_format("%s/box.yaml", folder), "--renderer", "null",
                            "--frames", "1"),
                  0);
}

TEST(files_are_compiled_as_people_save_them) {
    const char *project = test_format("%s/caf\u00e9 $games: #1", test_folder());
    require(mkdir(project, 0777) == 0);
    test_write(project, "keel.yaml", "");
    test_write(project, "src/My Game.C",
               "\xef\xbb\xbf#include <keel/keel.h>\r\nint new;\r\n" SAYS("\"ran\""));
    test_write(project, "src/.#My Game.c", "an editor's lock");
    const char *cc = telling_compiler("");
    assert_string_equal(work_done(project, cc, NULL), "src/My Game.C\nlink\n");
    assert_string_equal(work_done(project, cc, NULL), "");
}

TEST(a_games_function_is_not_taken_for_a_librarys) {
    const char *project = game_with("", "const char *step(void);\n" SAYS("step()"));
    test_write(project, "src/step.c", "const char *step(void) { return \"mine\"; }\n");
    assert_string_equal(said_by(project), "mine\n");
}

/* Permissions would not stop root, but a file in the cache's place stops anyone. */
TEST(a_project_that_cannot_have_a_cache_runs_and_leaves_nothing_behind) {
    const char *project = game_with("", SAYS("\"ran\"")), *temporary = test_folder();
    test_write(project, ".keel", "");
    const char *const *settings = TEST_WORDS(test_format("TMPDIR=%s", temporary));
    assert_string_equal(assert_status(game_keel_with(settings, "check", project), 0).out, "ran\n");
    assert_int_equal(rmdir(temporary), 0);
    assert_contains(assert_status(game_keel_with(settings, "check", project), 1).err, "set TMPDIR");
}

TEST(runs_side_by_side_share_the_cache) {
    const char *project = game_with("", SAYS("WORD"));
    test_process runs[6];
    for (int i = 0; i < 6; i++) {
        runs[i] = game_start(TEST_WORDS(KEEL_COMMAND, "check", project),
                             TEST_WORDS(test_format("CFLAGS=-DWORD=\"%d\"", i % 2)));
    }
    for (int i = 0; i < 6; i++)
        assert_string_equal(assert_status(test_finish(runs[i]), 0).out, test_format("%d\n", i % 2));
}

TEST(editors_get_commands_that_work) {
    const char *project = game_with("", SAYS("\"ran\""));
    said_by(project);
    json_t *commands = json_loads(test_read(project, ".keel/compile_commands.json"), 0, NULL);
    assert_int_equal(json_array_size(commands), 1);
    json_t *command = json_array_get(commands, 0), *given = json_object_get(command, "arguments");
    const char *words[64] = {"env", "-C", json_string_value(json_object_get(command, "directory"))};
    require(json_array_size(given) < 60);
    for (size_t i = 0; i < json_array_size(given); i++)
        words[3 + i] = json_string_value(json_array_get(given, i));
    assert_status(test_finish(test_start(words, NULL)), 0);
    json_decref(commands);
    assert_status(
        test_finish(test_start(
            TEST_WORDS("grep", "-q", "debug_info", test_format("%s/game.o", project)), NULL)),
        0);
}

/* Each function that a public header declares, but for the importer's and the game's own. */
TEST(a_game_can_call_the_whole_public_api) {
    const char *script =
        "cat \"$0\"/include/keel/*.h | grep '^KEEL_API' | grep -o 'keel_[a-z0-9_]*(' "
        "| grep -v '^keel_game(' | sed 's/\\(.*\\)(/(void *)\\1,/'";
    const char *names =
        test_finish(test_start(TEST_WORDS("sh", "-c", script, KEEL_CHECKOUT), NULL)).out;
    assert_contains(names, "keel_expr_bind,");
    const char *code =
        test_format("#include <keel/import.h>\nvoid *all[] = {%s};\n" SAYS("\"ran\""), names);
    assert_string_equal(said_by(game_with("", code)), "ran\n");
}
