#include "editor/drafting.h"
#include "support/saving.h"

static const char *row(const char *first, int a, int c) {
    return test_format("# 😀\nactor:\n  %s: {}\n\n" SCENE "   a: {position: [%d, 0, 0]}\n"
                       "   b: {use: %s}\n   c: {position: [%d, 0, 0]}\n",
                       first, a, first, c);
}

static desk *open_saved(test_saving saving) {
    const char *folder = play_project("", "");
    test_save(folder, MAIN_FILE, row("Été", 1, 3), saving);
    return desk_start(folder);
}

TEST(edits_are_shown_merged_and_saved_in_the_files_own_encoding) {
    for (test_saving saving = TEST_PLAIN; saving < TEST_SAVINGS; saving++) {
        desk *at = open_saved(saving);
        desk_call(at, "form/set",
                  "{'subject': {'kind': 'scene', 'name': 'Main'},"
                  " 'path': 'children.a.position.x', 'value': 5}");
        assert_json(desk_call(at, "drafts/diff", "{'file': '" MAIN_FILE "'}"),
                    "mine.hunks.0.lines.3", "+   a: {position: [5, 0, 0]}");
        desk_call(at, "project/rename",
                  "{'subject': {'kind': 'actor', 'name': 'Été'}, 'name': '港'}");
        test_save(at->folder, MAIN_FILE, row("Été", 1, 7), saving);
        desk_call(at, "drafts/save", "{}");
        require(test_is_saved(at->folder, MAIN_FILE, row("港", 5, 7), saving));
        assert_near(drafting_x(at, "c"), 7, 0);
        desk_close(at);
    }
}

TEST(a_files_text_is_read_and_written_without_its_encoding) {
    static const test_saving savings[] = {TEST_MARKED, TEST_BARE_CR, TEST_UTF16BE};
    for (size_t i = 0; i < KEEL_COUNT(savings); i++) {
        desk *at = open_saved(savings[i]);
        json_t *read = desk_call(at, "source/read", "{'file': '" MAIN_FILE "'}");
        assert_json(read, "text", row("Été", 1, 3));
        json_t *written = desk_send(at, "source/write",
                                    json_pack("{ss ss ss}", "file", MAIN_FILE, "text",
                                              row("港", 2, 3), "stamp", desk_text(read, "stamp")));
        assert_json(desk_call(at, "source/read", "{'file': '" MAIN_FILE "'}"), "stamp",
                    desk_text(written, "stamp"));
        desk_call(at, "drafts/save", "{}");
        require(test_is_saved(at->folder, MAIN_FILE, row("港", 2, 3), savings[i]));
        desk_close(at);
    }
}

TEST(a_file_that_is_saved_again_in_another_way_reloads) {
    desk *at = open_saved(TEST_PLAIN);
    test_save(at->folder, MAIN_FILE, row("Été", 4, 3), TEST_UTF16LE);
    desk_await_revision(at);
    assert_near(drafting_x(at, "a"), 4, 0);
    desk_close(at);
}

TEST(a_file_whose_accents_are_apart_is_watched_edited_and_saved_under_its_own_name) {
    static const char on_disk[] = "config/e\xcc\x81/e\xcc\x81.yaml";
    static const char text[] =
        "actor: {A: {params: {%s: %d}, position: {x: = %s}, symbols: {s: %s}}}\n";
    const char *folder = play_project("", SCENE "   a: A\n"), *apart = "ve\xcc\x81lo";
    test_write(folder, on_disk, test_format(text, "vélo", 1, apart, "a"));
    desk *at = desk_start(folder);
    test_write(folder, on_disk, test_format(text, "vélo", 2, apart, "a"));
    desk_await_revision(at);
    assert_near(drafting_x(at, "a"), 2, 0);
    desk_call(at, "form/rename",
              "{'subject': {'kind': 'actor', 'name': 'A'}, 'path': 'params.%s', 'key': 'v'}",
              apart);
    desk_call(at, "form/set",
              "{'subject': {'kind': 'actor', 'name': 'A'}, 'path': 'symbols.s', 'value': '%s'}",
              apart);
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(folder, on_disk), test_format(text, "v", 2, "v", apart));
    assert_false(drafting_on_disk(folder, "config/é"));
    desk_close(at);
}
