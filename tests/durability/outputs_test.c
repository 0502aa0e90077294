/* The files that one command writes, under a full disk, a kill and a read-only folder. */
#include "durability/trial.h"

#include "base/memory.h"
#include "base/text.h"

#define RUN "run", "game", "--renderer", "null", "--ticks", "3"
#define TABLE "--csv", "out/a.csv", "--column", "x=tick"

static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

static const char *const *const whole_files[] = {
    TEST_WORDS(RUN, "--save", "out/a.ksave"),
    TEST_WORDS(RUN, "--dump", "out/a.json"),
    TEST_WORDS("run", "game", "--headless", "--size", "8x8", "--frames", "1", "--screenshot",
               "out/a.png"),
    TEST_WORDS("convert", "a.obj", "out/a.kmesh"),
    TEST_WORDS("convert", "a.obj", "out/a.mesh"),
    TEST_WORDS("pack", "game", "-o", "out/a.zip"),
};

/* A project, a model, and an earlier version of each output. */
static const char *workplace(void) {
    static const char *const endings[] = {"ksave", "json", "png",  "kmesh", "mesh",
                                          "zip",   "csv",  "krec", "trace", "mesh.material"};
    const char *folder = test_folder();
    test_write(folder, "game/keel.yaml", "seed: 1\n");
    test_write(folder, "game/config/main.yaml",
               "scene: {Main: {children: {a: {repeat: 9, position: [= time, 0, 0]}}}}\n");
    test_write(folder, "a.obj", triangle);
    for (size_t i = 0; i < KEEL_COUNT(endings); i++)
        test_write(folder, test_format("out/a.%s", endings[i]), "earlier");
    return folder;
}

TEST(a_full_disk_leaves_each_old_file_and_is_an_error) {
    const char *folder = workplace();
    for (size_t i = 0; i < KEEL_COUNT(whole_files); i++)
        assert_a_full_disk_changes_nothing(folder, whole_files[i]);
    assert_a_full_disk_changes_nothing(folder, TEST_WORDS(RUN, TABLE));
    assert_a_full_disk_changes_nothing(folder, TEST_WORDS(RUN, "--record", "out/a.krec"));
}

TEST(a_kill_leaves_the_old_file_or_the_new_and_the_next_run_tidies_up) {
    const char *folder = workplace();
    for (size_t i = 0; i < KEEL_COUNT(whole_files); i++)
        assert_a_kill_is_mended(folder, whole_files[i], NULL);
}

TEST(a_limit_on_the_size_of_files_is_a_failed_write_and_no_crash) {
    const char *folder = workplace(), *before = trial_contents(folder);
    const char *const *const commands[] = {
        TEST_WORDS(RUN, "--dump", "out/a.json"), TEST_WORDS(RUN, "--stats", "out/a.json"),
        TEST_WORDS(RUN, "--trace", "out/a.trace"), TEST_WORDS("pack", "game", "-o", "out/a.zip")};
    for (size_t i = 0; i < KEEL_COUNT(commands); i++) {
        assert_contains(assert_status(trial_run(folder, "limit 200", commands[i]), 1).err,
                        "cannot write it");
        assert_string_equal(trial_contents(folder), before);
    }
}

TEST(a_read_only_folder_or_file_is_refused) {
    const char *const protections[] = {"chmod a-w out", "chmod a-w out/*"};
    for (size_t p = 0; p < KEEL_COUNT(protections); p++) {
        const char *folder = workplace(), *before = trial_contents(folder);
        trial_shell(folder, protections[p]);
        for (size_t i = 0; i < KEEL_COUNT(whole_files); i++) {
            assert_contains(assert_status(trial_run(folder, "user 0", whole_files[i]), 1).err,
                            "cannot write it: permission denied");
        }
        assert_contains(assert_status(trial_run(folder, "user 0", TEST_WORDS(RUN, TABLE)), 1).err,
                        "out/a.csv: error: cannot write it: permission denied");
        assert_string_equal(trial_contents(folder), before);
        trial_shell(folder, "chmod u+w out");
    }
}

TEST(a_replaced_file_keeps_its_permissions_and_the_link_to_it) {
    const char *folder = workplace();
    trial_shell(folder, "mv out real; mkdir out; chmod 604 real/*; cd out; ln -s ../real/* .");
    for (size_t i = 0; i < KEEL_COUNT(whole_files); i++)
        assert_status(trial_run(folder, NULL, whole_files[i]), 0);
    assert_status(
        trial_run(folder, NULL,
                  TEST_WORDS(RUN, TABLE, "--record", "out/a.krec", "--trace", "out/a.trace")),
        0);
    assert_string_equal(trial_shell(folder, "find out ! -type l; find real -type f ! -perm 604; "
                                            "grep -lx earlier real/*; ls -A real | wc -l"),
                        "out\n10\n");
}

TEST(a_killed_recording_replays_up_to_the_cut_and_the_old_one_is_kept) {
    const char *folder = workplace();
    const char *const *record = TEST_WORDS(RUN, "--record", "out/a.krec");
    int replayed = 0;
    for (int call = 1;; call++) {
        const char *copy = trial_copy(folder);
        if (trial_run(copy, test_format("kill %d", call), record).status != FAULT_KILLED) break;
        const char *holder = trial_shell(copy, "grep -lx earlier out/a.krec*");
        if (keel_same(holder, "out/a.krec\n")) continue;
        assert_string_equal(holder, "out/a.krec~\n");
        if (!strstr(trial_contents(copy), "a.krec ")) continue;
        const char *const *replay =
            TEST_WORDS("run", "game", "--renderer", "null", "--replay", "out/a.krec");
        replayed += strstr(trial_run(copy, NULL, replay).err, "all matched") != NULL;
    }
    assert_true(replayed >= 3);
}

TEST(a_run_that_fails_to_start_leaves_the_old_recording_and_trace) {
    const char *folder = workplace(), *before = trial_contents(folder);
    const char *const slips[][2] = {{"--until", "absent"},
                                    {"--dump", "absent/a.json"},
                                    {"--scene", "Absent"},
                                    {"--load", "absent"}};
    for (size_t i = 0; i < KEEL_COUNT(slips); i++) {
        const char *const *words = TEST_WORDS(RUN, TABLE, "--record", "out/a.krec", "--trace",
                                              "out/a.trace", slips[i][0], slips[i][1]);
        assert_status(trial_run(folder, NULL, words), 1);
        assert_string_equal(trial_contents(folder), before);
    }
}

TEST(a_table_takes_no_name_that_a_backup_has) {
    const char *folder = workplace();
    test_write(folder, "out/a.csv~", "backup");
    assert_status(trial_run(folder, NULL, TEST_WORDS(RUN, TABLE)), 0);
    assert_string_equal(trial_shell(folder, "ls out/a.csv*; cat out/a.csv~"),
                        "out/a.csv\nout/a.csv~\nbackup");
}

TEST(an_output_may_have_any_name_that_the_system_allows) {
    const char *folder = workplace(), *const names[] = {"a\\b.csv", test_format("%0255d", 1)};
    for (size_t i = 0; i < KEEL_COUNT(names); i++) {
        test_write(folder, names[i], "earlier");
        const char *const *words = TEST_WORDS(RUN, "--csv", names[i], "--column", "x=tick");
        assert_status(trial_run(folder, NULL, words), 0);
        assert_contains(test_read(folder, names[i]), "tick,time,x");
    }
    assert_string_equal(trial_shell(folder, "find . -name '.keel-*'"), "");
}

TEST(a_pack_can_be_written_to_a_pipe) {
    const char *folder = workplace();
    trial_shell(folder, test_format("mkfifo pipe.zip; timeout 60 cat pipe.zip >got.zip & "
                                    "'%s' pack game -o pipe.zip; wait",
                                    KEEL_COMMAND));
    assert_status(trial_run(folder, NULL, TEST_WORDS("check", "got.zip")), 0);
}

TEST(a_closed_standard_stream_is_no_crash_and_gets_no_file) {
    const char *folder = workplace();
    const char *run = test_format("'%s' run game --ticks 1 --csv a.csv --column x=1", KEEL_COMMAND);
    assert_string_equal(trial_shell(folder, test_format("%s <&- >&- 2>&-; echo $?", run)), "0\n");
    assert_string_equal(trial_shell(folder, test_format("%s --dump - >&-; echo $?", run)), "1\n");
    assert_null(strchr(test_read(folder, "a.csv"), '{'));
}

TEST(a_table_that_fills_the_disk_keeps_its_whole_rows) {
    const char *folder = workplace();
    const char *const *words = TEST_WORDS("run", "game", "--renderer", "null", "--ticks", "3000",
                                          "--csv", "new.csv", "--column", "x=tick");
    assert_contains(assert_status(trial_run(folder, "limit 6001", words), 1).err,
                    "new.csv: error: cannot write it");
    const char *table = test_read(folder, "new.csv");
    assert_in_range(strlen(table), 6001 - 4096, 6001);
    assert_int_equal(table[strlen(table) - 1], '\n');
}

TEST(output_that_cannot_be_printed_is_an_error) {
    const char *folder = workplace();
    const char *const lines[] = {"--version",
                                 "--help",
                                 "run --help",
                                 "eval 1",
                                 "info a.obj",
                                 "schema --markdown",
                                 "show game scene Main",
                                 "refs game scene Main",
                                 "run game --renderer null --ticks 1 --csv - --column x=1"};
    for (size_t i = 0; i < KEEL_COUNT(lines); i++) {
        const char *line = test_format("'%s' %s 2>&1 >/dev/full; echo $?", KEEL_COMMAND, lines[i]);
        assert_string_equal(
            trial_shell(folder, line),
            "standard output: error: cannot write it: no space left on device\n1\n");
    }
}

TEST(a_device_or_an_open_file_is_written_to_as_it_is) {
    const char *folder = workplace();
    const char *line = test_format("echo first >log; '%s' run game --renderer null --ticks 1 "
                                   "--dump /dev/stdout --stats /dev/null >>log; head -n 2 log",
                                   KEEL_COMMAND);
    assert_string_equal(trial_shell(folder, line), "first\n{\n");
}
