/* Unsaved files and the disk: changes from other programs, and what may not be written. */
#include "editor/drafting.h"

#include "vfs/zip_writer.h"

#include <sys/stat.h>
#include <unistd.h>

#define ROW drafting_row
#define MAIN "{'file': '" MAIN_FILE "'}"

TEST(a_change_on_disk_is_merged_and_survives_undo) {
    desk *at = desk_open(ROW(1, 2, 3));
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    desk_run(at, 1);
    test_write(at->folder, MAIN_FILE, ROW(1, 6, 3));
    desk_await_revision(at);
    assert_state(at, "unsaved.0.conflicts", "false");
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(5, 6, 3));
    assert_near(drafting_x(at, "b"), 6, 0);
    desk_call(at, "drafts/undo", "{}");
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(1, 6, 3));
    assert_state(at, "unsaved", "[]");
    desk_close(at);
}

/* No frame runs, so only the save itself can notice. */
static desk *in_conflict(void) {
    desk *at = desk_open(ROW(1, 2, 3));
    assert_written(at, MAIN_FILE, ROW(5, 2, 3));
    assert_written(at, "keel.yaml", "name: Mine\n");
    test_write(at->folder, MAIN_FILE, ROW(7, 2, 3));
    assert_contains(desk_refusal(at, "drafts/save", "{}"), "changed on disk too");
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(7, 2, 3));
    assert_string_equal(test_read(at->folder, "keel.yaml"), "");
    assert_state(at, "unsaved.0.conflicts", "true");
    return at;
}

static const char *choice(desk *at, const char *keep) {
    return test_format("{'file': '" MAIN_FILE "', 'keep': '%s', 'stamp': '%s'}", keep,
                       desk_text(desk_call(at, "drafts/diff", MAIN), "stamp"));
}

TEST(keeping_mine_overrules_only_the_version_that_was_shown) {
    desk *at = in_conflict();
    assert_contains(desk_text(desk_call(at, "drafts/diff", MAIN), "disk.hunks"),
                    "+   a: {position: [7");
    const char *late = choice(at, "mine");
    test_write(at->folder, MAIN_FILE, ROW(8, 2, 3));
    assert_contains(desk_refusal(at, "drafts/resolve", "%s", late), "changed on disk again");
    desk_call(at, "drafts/resolve", "%s", choice(at, "mine"));
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(5, 2, 3));
    desk_close(at);
}

TEST(either_choice_keeps_the_lines_that_do_not_clash) {
    desk *at = desk_open(ROW(1, 2, 3));
    assert_written(at, MAIN_FILE, ROW(4, 5, 3));
    test_write(at->folder, MAIN_FILE, ROW(1, 8, 9));
    desk_call(at, "drafts/resolve", "%s", choice(at, "mine"));
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(4, 5, 9));
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/resolve", "%s", choice(at, "disk"));
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/redo", "{}");
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(at->folder, MAIN_FILE), ROW(4, 8, 9));
    assert_near(drafting_x(at, "b"), 8, 0);
    desk_close(at);
}

TEST(reverting_a_conflict_can_be_undone_and_then_asks_again) {
    desk *at = in_conflict();
    assert_written(at, MAIN_FILE, ROW(6, 2, 3));
    assert_state(at, "unsaved.0.conflicts", "true");
    desk_call(at, "drafts/revert", MAIN);
    assert_near(drafting_x(at, "a"), 7, 0);
    desk_call(at, "drafts/undo", "{}");
    assert_near(drafting_x(at, "a"), 6, 0);
    assert_contains(desk_refusal(at, "drafts/save", "{}"), "changed on disk too");
    desk_call(at, "drafts/redo", "{}");
    assert_state(at, "unsaved.0.file", "keel.yaml");
    desk_close(at);
}

TEST(undoing_all_of_a_conflict_leaves_the_disks_version) {
    desk *at = in_conflict();
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/undo", "{}");
    assert_state(at, "unsaved", "[]");
    assert_near(drafting_x(at, "a"), 7, 0);
    assert_contains(desk_refusal(at, "drafts/redo", "{}"), "have changed on disk since");
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(7, 2, 3));
    desk_close(at);
}

TEST(a_file_that_comes_or_goes_or_would_merge_badly_is_a_conflict) {
    const char *base = "actor:\n A: {}\n B: {}\n C: {}\n";
    const char *cases[][3] = {
        {NULL, "actor: {A: {}}\n", "actor: {B: {}}\n"},
        {base, NULL, "actor: {B: {}}\n"},
        {base, "actor: {A: {}}\n", NULL},
        {base, "actor:\n N: {}\n A: {}\n B: {}\n C: {}\n",
         "actor:\n A: {}\n B: {}\n C: {}\n N: {}\n"},
    };
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        const char *folder = play_project("", ROW(1, 2, 3)), *file = "config/b.yaml";
        const char *mine = cases[i][1], *theirs = cases[i][2];
        if (cases[i][0]) test_write(folder, file, cases[i][0]);
        desk *at = desk_start(folder);
        keel_draft_edit edit = {file, .text = mine ? TEXT(mine) : NULL, .removes = !mine};
        assert_string_equal(drafting_apply(at, (keel_draft_change){"Mine", EDITS(edit)}), "");
        if (theirs)
            test_write(folder, file, theirs);
        else
            require(unlink(test_format("%s/%s", folder, file)) == 0);
        assert_contains(desk_refusal(at, "drafts/save", "{}"), "changed on disk too");
        if (theirs) assert_string_equal(test_read(folder, file), theirs);
        desk_close(at);
    }
}

/* Each of 24 lines is kept, changed, dropped or followed by another, by whoever owns it. */
static const char *edited(const size_t fates[24], bool mine, bool theirs) {
    const char *text = "";
    for (size_t i = 0; i < 24; i++) {
        size_t fate = i % 2 == 0 && (i % 4 ? mine : theirs) ? fates[i] : 0;
        if (fate != 1) text = test_format("%sk%zu: %d\n", text, i, fate == 2);
        if (fate == 3) text = test_format("%sn%zu: 0\n", text, i);
    }
    return text;
}

TEST(changes_to_different_lines_always_merge) {
    desk *at = desk_open(ROW(1, 2, 3));
    uint64_t seed = 3;
    for (int round = 0; round < 25; round++) {
        size_t fates[24];
        for (size_t i = 0; i < KEEL_COUNT(fates); i++) fates[i] = test_below(&seed, 3);
        fates[4 * test_below(&seed, 6)] = 3;
        for (size_t i = 2; i < KEEL_COUNT(fates); i += 4) {
            if (fates[i - 2] == 3 && fates[i] == 1) fates[i] = 3;
        }
        test_write(at->folder, "data.yaml", edited(fates, false, false));
        assert_written(at, "data.yaml", edited(fates, true, false));
        test_write(at->folder, "data.yaml", edited(fates, false, true));
        desk_call(at, "drafts/save", "{}");
        assert_string_equal(test_read(at->folder, "data.yaml"), edited(fates, true, true));
    }
    desk_close(at);
}

static int permissions_of(const char *folder, const char *path) {
    struct stat status;
    require(stat(test_format("%s/%s", folder, path), &status) == 0);
    return (int)(status.st_mode & 0777);
}

TEST(a_moved_file_keeps_its_permissions_across_a_restart_and_an_undo) {
    const char *folder = play_project("", ROW(1, 2, 3));
    test_write(folder, "a.txt", "a");
    require(chmod(test_format("%s/a.txt", folder), 0750) == 0);
    desk *at = desk_start(folder);
    assert_string_equal(
        drafting_apply(at, (keel_draft_change){"Move", EDITS({"a.txt", .moved_to = "b.txt"})}), "");
    desk_close(at);
    at = desk_start(folder);
    assert_string_equal(
        drafting_apply(at, (keel_draft_change){"Move", EDITS({"b.txt", .moved_to = "c.txt"})}), "");
    desk_call(at, "drafts/save", "{}");
    assert_int_equal(permissions_of(folder, "c.txt"), 0750);
    assert_string_equal(
        drafting_apply(at, (keel_draft_change){"Delete", EDITS({"c.txt", .removes = true})}), "");
    desk_call(at, "drafts/save", "{}");
    desk_call(at, "drafts/undo", "{}");
    desk_call(at, "drafts/save", "{}");
    assert_int_equal(permissions_of(folder, "c.txt"), 0750);
    desk_close(at);
}

TEST(drafts_that_a_power_cut_spoils_go_back_to_the_last_flush) {
    const char *folder = play_project("", ROW(1, 2, 3));
    desk *at = desk_start(folder);
    assert_written(at, MAIN_FILE, ROW(7, 2, 3));
    desk_close(at);
    test_write(folder, ".keel/drafts/0/index.json", "");
    at = desk_start(folder);
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(7, 2, 3));
    desk_close(at);
}

TEST(drafts_outlast_a_folder_that_is_away_for_a_while) {
    const char *folder = play_project("", ROW(1, 2, 3)),
               *away = test_format("%s/away", test_folder());
    desk *at = desk_start(folder);
    assert_written(at, MAIN_FILE, ROW(7, 2, 3));
    require(rename(folder, away) == 0);
    assert_contains(desk_refusal(at, "drafts/save", "{}"), "moved or deleted");
    require(rename(away, folder) == 0);
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(folder, MAIN_FILE), ROW(7, 2, 3));
    desk_close(at);
}

static void make_link(const char *folder, const char *path, const char *target) {
    require(symlink(target, test_format("%s/%s", folder, path)) == 0);
}

TEST(nothing_outside_the_project_or_in_src_or_hidden_is_read_or_written) {
    const char *folder = play_project("", ROW(1, 2, 3)), *elsewhere = test_folder();
    test_write(elsewhere, "a.yaml", "a: 1\n");
    test_write(folder, "src/a.yaml", "a: 1\n");
    test_write(folder, ".git/a.yaml", "a: 1\n");
    make_link(folder, "out", elsewhere);
    make_link(folder, "out.yaml", test_format("%s/a.yaml", elsewhere));
    make_link(folder, "nowhere.yaml", test_format("%s/new.yaml", elsewhere));
    make_link(folder, "code", "src");
    make_link(folder, "history", ".git");
    desk *at = desk_start(folder);
    const char *cases[][2] = {
        {"../a.yaml", "outside"},         {test_format("%s/a.yaml", elsewhere), "outside"},
        {"out/a.yaml", "outside"},        {"out/new/b.yaml", "outside"},
        {"out.yaml", "outside"},          {"nowhere.yaml", "outside"},
        {"src/a.yaml", "src/"},           {"SRC/b.yaml", "src/"},
        {"config/../src/a.yaml", "src/"}, {"code/a.yaml", "src/"},
        {".git/a.yaml", "dot"},           {"history/a.yaml", "dot"},
        {"config/.a.yaml", "dot"}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++) {
        const char *path = cases[i][0], *why = cases[i][1];
        assert_contains(desk_refusal(at, "source/read", "{'file': '%s'}", path), why);
        assert_contains(desk_refusal(at, "source/write", "{'file': '%s', 'text': ''}", path), why);
        keel_draft_change move = {"Move", EDITS({"keel.yaml", .moved_to = path})};
        assert_contains(drafting_apply(at, move), why);
    }
    assert_contains(desk_refusal(at, "source/write", "{'file': 'Makefile', 'text': ''}"), ".yaml");
    assert_contains(drafting_write(at, "main.c", ""), "all C");
    assert_state(at, "unsaved", "[]");

    assert_written(at, "later/b.yaml", "b: 1\n");
    make_link(folder, "later", elsewhere);
    assert_contains(desk_refusal(at, "drafts/save", "{}"), "outside");
    assert_false(drafting_on_disk(elsewhere, "b.yaml"));
    desk_close(at);
}

TEST(a_mounted_folder_is_changed_in_place_and_a_zip_or_mod_is_read_only) {
    const char *folder = play_project("mounts: [art.zip, winter]\n", ROW(1, 2, 3));
    const char *mod = test_folder();
    test_write(folder, "winter/" MAIN_FILE, ROW(4, 2, 3));
    test_write(mod, "config/mod.yaml", "actor: {M: {}}\n");
    zip_write(folder, "art.zip", (zip_item[]){{"config/art.yaml", "actor: {Z: {}}\n"}, {0}},
              (zip_style){0});
    desk *at = desk_start_with((keel_app_desc){.project = folder, .mods = &mod, .mod_count = 1});
    assert_json(desk_call(at, "source/read", "{'file': 'config/art.yaml'}"), "read_only",
                "it is inside a zip");
    assert_contains(drafting_write(at, "config/art.yaml", ""), "inside a zip");
    assert_contains(drafting_write(at, "config/mod.yaml", ""), "a mod");
    assert_written(at, MAIN_FILE, ROW(9, 2, 3));
    assert_near(drafting_x(at, "a"), 9, 0);
    desk_call(at, "drafts/save", "{}");
    assert_string_equal(test_read(folder, "winter/" MAIN_FILE), ROW(9, 2, 3));
    assert_string_equal(test_read(folder, MAIN_FILE), ROW(1, 2, 3));
    desk_close(at);
}

TEST(all_of_a_pack_is_read_only) {
    const zip_item items[] = {{"keel.pack", "{\"format\": 1}"}, {MAIN_FILE, ROW(1, 2, 3)}, {0}};
    desk *at = desk_start(zip_write(test_folder(), "game.zip", items, (zip_style){0}));
    assert_string_equal(drafting_text(at, MAIN_FILE), ROW(1, 2, 3));
    assert_contains(drafting_write(at, MAIN_FILE, ""), "inside a pack");
    assert_contains(drafting_write(at, "config/new.yaml", ""), "inside a pack");
    desk_close(at);
}
