/* Unsaved files: applying, undoing, saving, and keeping them past the editor's end. */
#include "editor/drafting.h"

#include <sys/stat.h>

#define ROW drafting_row

TEST(a_change_reaches_the_game_at_once_and_the_disk_when_saved) {
    desk *at = desk_open(ROW(1, 2, 3));
    uint64_t revision = at->editor->revision;
    assert_written(at, MAIN_FILE, ROW(1, 7, 3));
    require(at->editor->revision > revision);
    assert_near(drafting_x(at, "b"), 7, 0);
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(1, 2, 3));
    assert_state(at, "unsaved", "[{'conflicts':false,'file':'" MAIN_FILE "','status':'changed'}]");
    assert_json(desk_call(at, "drafts/diff", "{'file': '" MAIN_FILE "'}"), "mine.hunks",
                "[{'lines':['   children:','    a: {position: [1, 0, 0]} # First.',"
                "'-   b: {position: [2, 0, 0]}','+   b: {position: [7, 0, 0]}',"
                "'    c: {position: [3, 0, 0]}'],'new':3,'old':3}]");
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(1, 7, 3));
    assert_state(at, "unsaved", "[]");

    desk_call(at, "drafts/undo", "{}");
    assert_near(drafting_x(at, "b"), 2, 0);
    assert_state(at, "unsaved.0.status", "changed");
    desk_call(at, "drafts/redo", "{}");
    assert_state(at, "unsaved", "[]");
    assert_contains(desk_refusal(at, "drafts/redo", "{}"), "nothing to redo");
    desk_close(at);
}

TEST(opening_and_saving_writes_nothing) {
    const char *folder = play_project("", ROW(1, 2, 3));
    struct stat before, after;
    require(stat(test_format("%s/" MAIN_FILE, folder), &before) == 0);
    desk *at = desk_start(folder);
    assert_written(at, MAIN_FILE, ROW(1, 2, 3));
    assert_state(at, "undo", "null");
    desk_call(at, "drafts/save", "{}");
    desk_close(at);
    require(stat(test_format("%s/" MAIN_FILE, folder), &after) == 0);
    assert_int_equal(before.st_ino, after.st_ino);
    assert_false(drafting_on_disk(folder, ".keel"));
}

TEST(a_change_that_adds_an_error_is_refused_whole) {
    desk *at = desk_open(ROW(1, 2, 3));
    const char *said = drafting_apply(
        at, (keel_draft_change){
                "Break", EDITS({MAIN_FILE, .text = TEXT(ROW(5, 5, 5))},
                               {"config/b.yaml", .text = TEXT("actor: {B: {postion: 1}}")})});
    assert_contains(said, "config/b.yaml:1:13: error: an actor has no field \"postion\"");
    assert_near(drafting_x(at, "a"), 1, 0);
    assert_state(at, "unsaved", "[]");
    assert_state(at, "undo", "null");
    assert_state(at, "problems.errors", "0");
    assert_written(at, MAIN_FILE, ROW(4, 2, 3));
    assert_near(drafting_x(at, "a"), 4, 0);
    desk_close(at);
}

TEST(an_error_that_is_there_already_holds_up_no_other_change) {
    desk *at = desk_open(ROW(1, 2, 3));
    desk_call(at, "source/write",
              "{'file': 'config/b.yaml', 'text': 'actor: {B: {postion: 1}}', 'force': true}");
    assert_state(at, "behind", "true");
    assert_written(at, MAIN_FILE, ROW(9, 2, 3));
    assert_near(drafting_x(at, "a"), 1, 0);
    const char *said = drafting_write(at, "config/c.yaml", "actor: {C: {scal: 1}}");
    assert_contains(said, "\"scal\"");
    require(!strstr(said, "postion"));
    assert_contains(drafting_write(at, "config/c.yaml", "actor: {C: {postion: 1}}"), "postion");
    assert_written(at, "config/b.yaml", "actor: {B: {}}");
    assert_state(at, "behind", "false");
    assert_near(drafting_x(at, "a"), 9, 0);
    desk_close(at);
}

static void drag(desk *at, const char *key, int x) {
    keel_draft_change change = {"Drag", EDITS({MAIN_FILE, .text = TEXT(ROW(x, 2, 3))}),
                                .merge = key};
    assert_string_equal(drafting_apply(at, change), "");
}

TEST(one_drag_is_one_step_and_one_that_returns_is_none) {
    desk *at = desk_open(ROW(1, 2, 3));
    for (int x = 2; x <= 5; x++) drag(at, "first", x);
    drag(at, "second", 6);
    drag(at, "third", 7);
    drag(at, "third", 6);
    desk_call(at, "drafts/undo", "{'merge': 'third'}");
    assert_near(drafting_x(at, "a"), 6, 0);
    assert_state(at, "undo", "Drag");
    desk_call(at, "drafts/undo", "{'merge': 'second'}");
    assert_near(drafting_x(at, "a"), 5, 0);
    desk_call(at, "drafts/undo", "{}");
    assert_near(drafting_x(at, "a"), 1, 0);
    assert_state(at, "undo", "null");
    drag(at, "first", 8);
    assert_state(at, "redo", "null");
    desk_close(at);
}

#define PAINTED(file) SCENE "   a: {model: {shape: box, material: {texture: " file "}}}\n"

TEST(making_moving_and_deleting_files_is_one_step_even_after_a_save) {
    const char *folder = play_project("", PAINTED("red.png"));
    play_paint(folder, "red.png", 0xff0000);
    test_write(folder, "config/old.yaml", "actor: {Old: {}}\n");
    desk *at = desk_start(folder);
    keel_draft_change change = {
        "Tidy",
        EDITS({MAIN_FILE, .text = TEXT(PAINTED("art/new/red.png"))},
              {"red.png", .moved_to = "art/new/red.png"}, {"config/old.yaml", .removes = true},
              {"config/more/n.yaml", TEXT("actor: {N: {}}\n"), .creates = true})};
    assert_string_equal(drafting_apply(at, change), "");
    keel_paths *files = keel_vfs_list(keel_editor_project(at->editor)->vfs, "");
    assert_int_equal(files->count, 4);
    assert_string_equal(files->items[0], "art/new/red.png");
    assert_string_equal(files->items[2], "config/more/n.yaml");
    keel_release(files);
    assert_json(desk_call(at, "drafts/diff", "{'file': 'red.png'}"), "mine.is_text", "false");
    assert_false(drafting_on_disk(folder, "art"));

    desk_call(at, "drafts/save", "{}");
    require(drafting_on_disk(folder, "art/new/red.png") && !drafting_on_disk(folder, "red.png"));
    assert_false(drafting_on_disk(folder, "config/old.yaml"));
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/save", "{}");
    assert_state(at, "problems.errors", "0");
    assert_string_equal(test_read(folder, "config/old.yaml"), "actor: {Old: {}}\n");
    require(drafting_on_disk(folder, "red.png") && !drafting_on_disk(folder, "config/more/n.yaml"));
    desk_close(at);
}

TEST(an_edit_that_does_not_fit_the_file_is_refused) {
    desk *at = desk_open(ROW(1, 2, 3));
    const struct {
        keel_draft_edit edit;
        const char *said;
    } cases[] = {
        {{MAIN_FILE, .text = TEXT(""), .creates = true}, "already"},
        {{MAIN_FILE, .moved_to = "keel.yaml"}, "already"},
        {{"config/none.yaml", .removes = true}, "there is no file"},
        {{MAIN_FILE, .text = TEXT(ROW(2, 2, 2)), .before = TEXT(ROW(0, 0, 0))}, "changed since"},
        {{"config", .text = TEXT("")}, "it is a folder"},
        {{MAIN_FILE "/a.yaml", .text = TEXT("")}, "one of its folders is a file"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        assert_contains(drafting_apply(at, (keel_draft_change){"No", EDITS(cases[i].edit)}),
                        cases[i].said);
    }
    assert_contains(
        desk_refusal(at, "source/write", "{'file': '" MAIN_FILE "', 'text': '', 'stamp': '0'}"),
        "has changed since");
    assert_state(at, "unsaved", "[]");
    desk_close(at);
}

TEST(one_file_can_be_saved_or_reverted_and_a_revert_undone) {
    desk *at = desk_open(ROW(1, 2, 3));
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    assert_written(at, "keel.yaml", "name: Mine\n");
    assert_state(at, "project", "Mine");
    desk_call(at, "drafts/save", "{'file': 'keel.yaml'}");
    assert_string_equal(test_read(at->folder, "keel.yaml"), "name: Mine\n");
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(1, 2, 3));
    desk_call(at, "drafts/revert", "{'file': '" MAIN_FILE "'}");
    assert_near(drafting_x(at, "a"), 1, 0);
    assert_state(at, "undo", "Revert main.yaml");
    desk_call(at, "drafts/undo", "{}");
    assert_near(drafting_x(at, "a"), 5, 0);
    desk_close(at);
}

TEST(any_walk_through_undo_redo_and_save_gives_the_texts_that_were_there) {
    desk *at = desk_open(ROW(0, 0, 0));
    int versions[128] = {0}, saved = 0;
    size_t done = 0, count = 0;
    uint64_t seed = 9;
    for (int i = 1; i < (int)KEEL_COUNT(versions); i++) {
        size_t choice = test_below(&seed, 10);
        if (choice < 3) {
            assert_written(at, MAIN_FILE, ROW(i, 0, 0));
            versions[count = ++done] = i;
        } else if (choice < 6 && done) {
            desk_call(at, "drafts/undo", "{}");
            done--;
        } else if (choice < 9 && done < count) {
            desk_call(at, "drafts/redo", "{}");
            done++;
        } else if (choice == 9) {
            desk_call(at, "drafts/save", "{}");
            saved = versions[done];
        }
        assert_near(drafting_x(at, "a"), versions[done], 0);
        assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(saved, 0, 0));
        assert_state(at, "unsaved.0.status", saved == versions[done] ? "" : "changed");
    }
    desk_close(at);
}

TEST(unsaved_work_outlives_the_editor_and_meets_what_changed_meanwhile) {
    desk *at = desk_open(ROW(1, 2, 3));
    const char *folder = at->folder;
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    /* A crash would leave just this. */
    assert_contains(test_read(folder, ".keel/drafts/0/index.json"), MAIN_FILE);
    desk_close(at);
    test_write(folder, MAIN_FILE, ROW(1, 2, 8));

    at = desk_start(folder);
    assert_state(at, "restored", "1");
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(5, 2, 8));
    assert_near(drafting_x(at, "a"), 5, 0);
    desk_call(at, "drafts/revert", "{}");
    assert_state(at, "restored", "0");
    assert_false(drafting_on_disk(folder, ".keel/drafts/0/index.json"));
    desk_close(at);
}

TEST(two_editors_of_one_project_keep_their_work_apart) {
    desk *one = desk_open(ROW(1, 2, 3));
    const char *folder = one->folder;
    assert_written(one, MAIN_FILE, ROW(5, 2, 3));
    desk *other = desk_start(folder);
    assert_state(other, "unsaved", "[]");
    assert_written(other, MAIN_FILE, ROW(6, 2, 3));
    desk_close(one);
    desk_close(other);
    one = desk_start(folder);
    other = desk_start(folder);
    assert_near(drafting_x(one, "a"), 5, 0);
    assert_near(drafting_x(other, "a"), 6, 0);
    desk_close(one);
    desk_close(other);
}

static const char *kept_with(const char *index) {
    const char *folder = play_project("", ROW(1, 2, 3));
    test_write(folder, ".keel/drafts/0/index.json", index);
    test_write(folder, ".keel/drafts/0/a9b99f482f834eb6", "actor: {Kept: {}}\n");
    return folder;
}

#define INDEX(format, path)                                   \
    "{\"format\": " format ", \"files\": [{\"path\": \"" path \
    "\", \"base\": null, \"draft\": \"a9b99f482f834eb6\"}]}"

TEST(kept_work_of_format_1_opens) {
    desk *at = desk_start(kept_with(INDEX("1", "config/kept.yaml")));
    assert_string_equal(drafting_text(at, "config/kept.yaml"), "actor: {Kept: {}}\n");
    desk_close(at);
}

TEST(kept_work_that_cannot_be_used_is_reported_and_left_alone) {
    const char *cases[][2] = {{INDEX("2", "config/kept.yaml"), "needs a newer Keel"},
                              {"{\"format\": 1, \"fil", "damaged"},
                              {INDEX("1", "../kept.yaml"), "may not change"},
                              {INDEX("1", "src/kept.yaml"), "may not change"}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        desk *at = desk_start(kept_with(cases[i][0]));
        assert_state(at, "unsaved", "[]");
        assert_contains(desk_text(desk_call(at, "problems/list", "{}"), "problems.0.text"),
                        cases[i][1]);
        assert_written(at, MAIN_FILE, ROW(5, 2, 3));
        assert_string_equal(test_read(at->folder, ".keel/drafts/0/index.json"), cases[i][0]);
        desk_close(at);
    }
}

TEST(work_on_a_project_that_cannot_hold_it_is_kept_among_the_users_files) {
    const char *folder = play_project("", ROW(1, 2, 3));
    test_write(folder, ".keel", "A file is in the folder's way.");
    setenv("XDG_STATE_HOME", test_folder(), 1);
    desk *at = desk_start(folder);
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    assert_state(at, "problems.warnings", "0");
    desk_close(at);

    at = desk_start(folder);
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(folder, MAIN_FILE), ROW(5, 2, 3));
    desk_close(at);
}

TEST(work_that_cannot_be_kept_is_warned_of) {
    const char *folder = play_project("", ROW(1, 2, 3));
    setenv("XDG_STATE_HOME", test_format("%s/.keel", folder), 1);
    test_write(folder, ".keel", "A file is in the folder's way.");
    desk *at = desk_start(folder);
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    assert_contains(desk_text(desk_call(at, "problems/list", "{}"), "problems.0.text"),
                    "will be lost");
    desk_call(at, "drafts/save", "{}");
    assert_state(at, "problems.warnings", "0");
    desk_close(at);
}
