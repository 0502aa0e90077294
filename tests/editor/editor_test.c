/* The editor's life, and what all routes share. */
#include "editor/desk.h"

#define BOX SCENE "   box: {model: {shape: box}}\n"

TEST(state_names_the_project_and_says_that_it_runs) {
    desk *at = desk_start(play_project("name: Harbour\n", BOX));
    json_t *state = desk_call(at, "state", "{}");
    assert_json(state, "project", "Harbour");
    assert_json(state, "running", "true");
    assert_json(state, "attached", "false");
    desk_close(at);
}

TEST(a_project_with_errors_opens_and_starts_once_it_is_mended) {
    desk *at = desk_open(SCENE "   box: {postion: [1, 2, 3]}\n");
    assert_json(desk_call(at, "state", "{}"), "running", "false");
    assert_said(&at->editor->said, "did you mean \"position\"?");

    test_write(at->folder, MAIN_FILE, BOX);
    desk_await_revision(at);
    assert_json(desk_call(at, "state", "{}"), "running", "true");
    assert_silent(&at->editor->said);
    desk_close(at);
}

TEST(a_folder_that_is_no_project_has_no_editor) {
    keel_diag diag = {0};
    assert_null(keel_editor_open(&(keel_app_desc){.project = test_folder()}, &diag));
    assert_said(&diag, "this is not a project");
    keel_diag_clear(&diag);
}

TEST(a_wrong_route_or_body_is_refused_with_the_reason) {
    desk *at = desk_open(BOX);
    assert_contains(desk_refusal(at, "stat", "{}"), "did you mean \"state\"?");
    assert_int_equal(at->answer.status, KEEL_HTTP_NOT_FOUND);
    assert_contains(desk_refusal(at, "state", "[1]"), "must be a JSON object");
    assert_contains(desk_refusal(at, "state", "{'a': \xff"), "is not JSON");
    assert_int_equal(at->answer.status, KEEL_HTTP_BAD_REQUEST);
    assert_contains(desk_refusal(at, "\xff\xed\xa0\x80\xe0\x80\x80", "{}"),
                    "there is no route \"\ufffd\ufffd\ufffd\"");
    desk_close(at);
}
