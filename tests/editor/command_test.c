/* keel edit, and keel run --edit. */
#include "editor/served.h"
#include "support/display.h"
#include "support/play.h"

#include <sys/stat.h>

static const char *project(void) { return play_project("", SCENE CAMERA); }

static const char *state_of(const served *server) { return served_call(server, "state", "").body; }

TEST(edit_prints_only_its_address_and_ends_cleanly) {
    served server = served_await(test_start_keel("edit", project(), "--port", "0"));
    assert_contains(state_of(&server), "\"running\":true");
    test_outcome ended = assert_status(test_stop(server.process, SIGINT), 0);
    assert_string_equal(ended.out, test_format("%s\n", server.address));
    assert_null(strstr(ended.err, server.token));
}

TEST(a_port_can_be_chosen_unless_it_is_taken) {
    served first = served_await(test_start_keel("edit", project()));
    const char *port = test_format("%d", first.port);
    test_outcome taken = test_keel("edit", project(), "--port", port);
    assert_contains(assert_status(taken, 1).err, "--port 0 picks a free port");
    assert_contains(state_of(&first), "revision");
    assert_status(test_stop(first.process, SIGTERM), 0);

    served second = served_await(test_start_keel("edit", project(), "--port", port));
    assert_int_equal(second.port, first.port);
    assert_status(test_stop(second.process, SIGTERM), 0);
}

TEST(wrong_calls_say_what_is_wrong) {
    assert_contains(assert_status(test_keel("edit", "--port", "65536"), 2).err, "from 0 to 65535");
    assert_contains(assert_status(test_keel("edit", "--port", "http"), 2).err, "not \"http\"");
    assert_contains(assert_status(test_keel("run", "--port", "0"), 2).err, "--port needs --edit");
    assert_contains(assert_status(test_keel("run", "--edit", "--frames", "1"), 2).err,
                    "--edit cannot be used with --frames");
    test_outcome empty = assert_status(test_keel("edit", test_folder()), 1);
    assert_contains(empty.err, "this is not a project");
    assert_string_equal(empty.out, "");
}

TEST(errors_are_printed_and_the_game_starts_when_they_are_mended) {
    const char *folder = play_project("", SCENE "   box: {postion: [0, 0, 0]}\n");
    served server = served_await(test_start_keel("edit", folder));
    assert_contains(test_read(server.process.folder, "err"), "main.yaml:4:10: error:");
    assert_contains(state_of(&server), "\"running\":false");
    test_write(folder, MAIN_FILE, SCENE CAMERA);
    test_await(&server.process, "keel: running Main");
    assert_contains(state_of(&server), "\"running\":true");
    assert_status(test_stop(server.process, SIGTERM), 0);
}

TEST(c_that_does_not_build_leaves_the_editor_open) {
    const char *folder = project();
    test_write(folder, "src/game.c", "not C");
    served server = served_await(test_start_keel("edit", folder));
    assert_contains(state_of(&server), "\"running\":false");
    test_write(folder, "src/game.c", "void keel_game(void *context) { (void)context; }\n");
    test_await(&server.process, "keel: running Main");
    assert_status(test_stop(server.process, SIGTERM), 0);
}

TEST(a_game_that_quits_leaves_the_editor_open) {
    const char *folder = play_project("", SCENE "   end: {on: {start: [{quit: 3}]}}\n");
    test_process process = test_start_keel("edit", folder);
    served server = served_await(process);
    test_await(&server.process, "the game has quit");
    assert_contains(state_of(&server), "\"running\":true");
    const char *said = assert_status(test_stop(server.process, SIGTERM), 0).err;
    assert_null(strstr(strstr(said, "has quit") + 1, "has quit"));
}

TEST(run_attaches_the_editor_and_still_writes_its_files) {
    const char *dump = test_folder();
    served server = served_await(test_start_keel("run", project(), "--edit", "--renderer", "null",
                                                 "--dump", test_format("%s/dump", dump)));
    assert_contains(state_of(&server), "\"attached\":true");
    assert_status(test_stop(server.process, SIGINT), 0);
    assert_contains(test_read(dump, "dump"), "eye");
}

TEST(run_attaches_it_to_a_game_in_its_window) {
    served server = served_await(test_start(
        TEST_WORDS(KEEL_COMMAND, "run", project(), "--edit", "--no-browser", "--size", "64x64"),
        test_display()));
    assert_contains(state_of(&server), "\"attached\":true");
    assert_status(test_stop(server.process, SIGINT), 0);
}

TEST(the_browser_is_opened_only_with_a_display) {
    const char *tools = test_folder(), *pipe = test_format("%s/opened", tools);
    test_write(tools, "browser", test_format("#!/bin/sh\necho \"$1\" > '%s'\n", pipe));
    require(!chmod(test_format("%s/browser", tools), 0700) && !mkfifo(pipe, 0600));
    const char *browser = test_format("BROWSER=%s/browser", tools);
    const char *const *edit = TEST_WORDS(KEEL_COMMAND, "edit", project());
    const char *const *desktop = TEST_WORDS(browser, "WAYLAND_DISPLAY=none");

    served unopened[] = {
        served_await(test_start(edit, TEST_WORDS(browser))),
        served_await(
            test_start(TEST_WORDS(KEEL_COMMAND, "edit", project(), "--no-browser"), desktop))};
    for (size_t i = 0; i < KEEL_COUNT(unopened); i++)
        assert_contains(test_stop(unopened[i].process, SIGTERM).err, "open that address");

    served server = served_await(test_start(edit, desktop));
    assert_string_equal(test_finish(test_start(TEST_WORDS("cat", pipe), NULL)).out,
                        test_format("%s\n", server.address));
    assert_status(test_stop(server.process, SIGTERM), 0);
}
