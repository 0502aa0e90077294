/* Commands that change or make a project's files, and the project's cache. */
#include "durability/trial.h"

#include "base/memory.h"

static const char *const *const check = TEST_WORDS("check", ".");
static const char *const *const rename_model =
    TEST_WORDS("rename", ".", "file", "models/a.yaml", "things/b.yaml");

static const char *project_of_three_files(void) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", "");
    test_write(folder, "models/a.yaml", "kind: model\nshape: box\n");
    test_write(folder, "config/main.yaml", "scene: {Main: {model: models/a.yaml}}\n");
    test_write(folder, "config/more.yaml", "actor: {Box: {model: models/a.yaml}}\n");
    return folder;
}

/* One file has been changed, and the other two have not. */
static const char *project_in_mid_rename(void) {
    const char *folder = project_of_three_files();
    for (int call = 1;; call++) {
        const char *copy = trial_copy(folder);
        assert_status(trial_run(copy, test_format("kill %d", call), rename_model), FAULT_KILLED);
        if (strstr(test_read(copy, "config/main.yaml"), "things/")) return copy;
    }
}

TEST(a_rename_on_a_full_disk_changes_nothing) {
    assert_a_full_disk_changes_nothing(project_of_three_files(), rename_model);
}

TEST(a_killed_rename_is_finished_when_the_project_is_next_opened) {
    assert_a_kill_is_mended(project_of_three_files(), rename_model, check);
    const char *copy = trial_copy(project_in_mid_rename());
    assert_contains(assert_status(trial_run(copy, NULL, check), 0).err, "has now been finished");
    assert_string_equal(trial_run(copy, NULL, check).err, "");
}

TEST(finishing_it_overwrites_no_later_work) {
    const char *folder = project_in_mid_rename();
    test_write(folder, "config/more.yaml", "actor: {Mine: {}}\n");
    assert_contains(assert_status(trial_run(folder, NULL, check), 0).err, "it has changed since");
    assert_string_equal(test_read(folder, "config/more.yaml"), "actor: {Mine: {}}\n");
}

TEST(a_plan_that_came_with_a_project_moves_nothing_in_or_out_of_it) {
    const char *folder = test_folder();
    test_write(folder, "mine", "mine");
    test_write(folder, ".keel-mine", "mine");
    test_write(folder, "game/keel.yaml", "");
    test_write(folder, "game/config/main.yaml", "scene: {Main: {}}\n");
    const char *before = trial_contents(folder);
    static const char plan[] = "keel changes 1\0mark\0../mine\0taken\0\0keel.yaml\0../given\0\0"
                               "absent\0b\0../.keel-mine\0config/main.yaml\0keel.yaml\0\0\nend";
    test_write_bytes(folder, "game/.keel-changes", plan, sizeof plan);
    assert_contains(trial_run(folder, NULL, TEST_WORDS("check", "game")).err,
                    "outside this folder");
    assert_string_equal(trial_contents(folder), before);
}

TEST(a_plan_that_came_with_a_project_turns_no_data_into_code) {
    const char *folder = project_of_three_files();
    test_write(folder, "notes.txt", "#error it was compiled\n");
    test_write(folder, "extras/game.c", "#error it was compiled\n");
    test_write(folder, ".git/hooks/readme", "");
    const char *before = trial_contents(folder);
    static const char plan[] = "keel changes 1\0mark\0notes.txt\0.git/hooks/pre-commit\0\0"
                               "notes.txt\0extras/more.c\0\0extras\0src\0\0"
                               ".git/hooks/readme\0shown\0\0notes.txt\0keel.yaml\0/dev/zero\0\nend";
    test_write_bytes(folder, ".keel-changes", plan, sizeof plan);
    assert_contains(assert_status(trial_run(folder, NULL, check), 0).err, "begun elsewhere");
    assert_string_equal(trial_contents(folder), before);
}

TEST(a_link_in_a_project_leads_no_cache_out_of_it) {
    const char *folder = test_folder(), *elsewhere = test_folder();
    test_write(folder, "keel.yaml", "");
    test_write(folder, "config/main.yaml", "scene: {Main: {model: a.obj}}\n");
    test_write(folder, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    trial_shell(folder, test_format("ln -s '%s' .keel", elsewhere));
    assert_status(trial_run(folder, NULL, check), 0);
    assert_string_equal(trial_contents(elsewhere), "");
}

TEST(a_new_project_is_whole_or_can_be_made_again) {
    const char *folder = test_folder();
    assert_a_full_disk_changes_nothing(folder, TEST_WORDS("new", "game"));
    assert_a_kill_is_mended(folder, TEST_WORDS("new", "game"), NULL);
}

static const char *project_with_caches(void) {
    const char *folder = game_with("a: {model: a.obj}", "void keel_game(keel_context *c) {}\n");
    test_write(folder, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    return folder;
}

TEST(a_cache_that_was_cut_short_is_never_taken_for_a_good_one) {
    const char *folder = project_with_caches();
    assert_status(trial_run(folder, NULL, check), 0);
    const char *const faults[] = {"kill", "full"};
    for (size_t i = 0; i < KEEL_COUNT(faults); i++) {
        int call = 1;
        for (;; call++) {
            trial_shell(folder, "rm -r .keel/code .keel/models");
            if (!trial_met_fault(trial_run(folder, test_format("%s %d", faults[i], call), check)))
                break;
            assert_string_equal(assert_status(trial_run(folder, NULL, check), 0).err, "");
            assert_string_equal(trial_shell(folder, "find . -name '.keel-*'"), "");
        }
        assert_true(call > 4);
    }
}

TEST(a_read_only_project_checks_and_runs_with_its_c_and_models) {
    const char *folder = project_with_caches(), *temporary = test_folder();
    trial_shell(folder, "chmod -R a-w .");
    const char *const *run = TEST_WORDS("run", ".", "--renderer", "null", "--frames", "2");
    const char *line = test_format("mkdir '%s/.keel-scratch-killed'", temporary);
    trial_shell(folder, line);
    test_outcome checked =
        trial_run_with(folder, "user 0", check, test_format("TMPDIR=%s", temporary));
    test_outcome ran = trial_run_with(folder, "user 0", run, test_format("TMPDIR=%s", temporary));
    assert_string_equal(trial_shell(folder, "chmod -R u+w .; find . -name '.keel*'"), "");
    assert_string_equal(assert_status(checked, 0).err, "");
    assert_string_equal(assert_status(ran, 0).err, "");
    assert_string_equal(trial_contents(temporary), "");
}
