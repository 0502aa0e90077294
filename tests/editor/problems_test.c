/* The list of problems, and the field that each leads to. */
#include "editor/drafting.h"

static json_t *first_problem(desk *at) {
    return desk_at(desk_call(at, "problems/list", "{}"), "problems.0");
}

TEST(a_project_that_does_not_start_is_mended_by_an_unsaved_change) {
    const char *broken = SCENE "   a: {postion: [1, 0, 0]}\n";
    desk *at = desk_open(broken);
    json_t *problem = first_problem(at);
    assert_contains(desk_text(problem, "text"), "did you mean \"position\"");
    assert_json(problem, "subject", "{'kind':'scene','name':'Main'}");
    assert_json(problem, "path", "children.a.postion");
    assert_json(problem, "blocks", "true");
    assert_contains(drafting_write(at, MAIN_FILE, SCENE "   a: {scal: 1}\n"), "\"scal\"");
    assert_written(at, MAIN_FILE, drafting_row(1, 2, 3));
    assert_state(at, "running", "true");
    assert_state(at, "problems", "{'errors':0,'warnings':0}");
    const char *folder = at->folder;
    desk_close(at);

    assert_string_equal(test_read(folder, MAIN_FILE), broken);
    at = desk_start(folder);
    assert_near(drafting_x(at, "b"), 2, 0);
    desk_close(at);
}

TEST(a_refused_reload_is_listed_until_the_file_is_mended) {
    desk *at = desk_open(drafting_row(1, 2, 3));
    test_write(at->folder, MAIN_FILE, SCENE "   a: {position: [1, 0\n");
    desk_await_revision(at);
    assert_state(at, "behind", "true");
    assert_json(first_problem(at), "file", MAIN_FILE);
    assert_json(first_problem(at), "subject", "");
    test_write(at->folder, MAIN_FILE, drafting_row(4, 2, 3));
    desk_await_revision(at);
    assert_state(at, "behind", "false");
    assert_null(first_problem(at));
    desk_close(at);
}

TEST(a_message_of_the_run_follows_its_line_and_goes_with_it) {
    const char *wrong = SCENE "   a:\n    scale: = 1 / (3 - tick)\n";
    desk *at = desk_open(wrong);
    desk_run(at, 5);
    assert_json(first_problem(at), "path", "children.a.scale");
    assert_json(first_problem(at), "blocks", "false");
    assert_written(at, MAIN_FILE, test_format("# One line down.\n%s", wrong));
    assert_json(first_problem(at), "line", "6");
    assert_json(first_problem(at), "path", "children.a.scale");
    assert_written(at, MAIN_FILE, SCENE "   a:\n    scale: 2\n");
    assert_null(first_problem(at));
    desk_close(at);
}

TEST(each_sort_of_subject_is_found_from_a_place) {
    const char *cases[][4] = {
        {"keel.yaml", "window: {width: wide}\n", "{'kind':'settings','name':'keel.yaml'}",
         "window.width"},
        {"m.yaml", "kind: model\nshape: box\nmaterial: {use: Lost}\n",
         "{'kind':'model','name':'m.yaml'}", "material"},
        {"config/b.yaml", "scene: {S: {local: {material: {M: {roughness: x}}}}}\n",
         "{'kind':'material','name':'M','owner':{'kind':'scene','name':'S'}}", "roughness"},
        {"config/b.yaml", "actor: {A: {children: {a.b: {position: [0, x, 0]}}}}\n",
         "{'kind':'actor','name':'A'}", "children[\"a.b\"].position[1]"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        const char *folder = play_project("", drafting_row(1, 2, 3));
        test_write(folder, cases[i][0], cases[i][1]);
        desk *at = desk_start(folder);
        json_t *problem = desk_at(desk_call(at, "problems/check", "{}"), "problems.0");
        assert_json(problem, "subject", cases[i][2]);
        assert_json(problem, "path", cases[i][3]);
        desk_close(at);
    }
}

TEST(a_full_check_finds_an_unused_file_which_still_holds_up_nothing) {
    const char *folder = play_project("", drafting_row(1, 2, 3));
    test_write(folder, "m.yaml", "kind: model\nshape: cube\n");
    desk *at = desk_start(folder);
    assert_json(desk_call(at, "problems/check", "{}"), "problems.0.file", "m.yaml");
    assert_written(at, MAIN_FILE, drafting_row(4, 2, 3));
    assert_near(drafting_x(at, "a"), 4, 0);
    assert_state(at, "problems.errors", "1");
    assert_json(desk_call(at, "problems/clear", "{}"), "problems", "[]");
    desk_close(at);
}
