/* Recording and replaying projects that have no C. */
#include "replay/await.h"
#include "support/command.h"
#include "support/play.h"

#include "app/replay/tape.h"
#include "vfs/disk.h"

#include <sys/wait.h>

#define SETTINGS \
    "symbols: {speed: 1, label: a}\ninput: {actions: {jump: [space]}, axes: {steer: {}}}\n"
#define CART(height)                                                                        \
    SCENE                                                                                   \
    "   cart:\n    position: = vec3(sin(time * speed) + steer, " height ", random(tick))\n" \
    "    children: {wheel: {repeat: 20, symbols: {up: = jump, name: = label + str(index)}}}\n"

typedef struct {
    const char *project, *folder, *file, *dump;
} recording;

static recording record(void) {
    recording made = {play_project(SETTINGS, CART("0")), test_folder(), NULL, NULL};
    made.file = test_format("%s/run.krec", made.folder);
    test_write(made.folder, "script", "ticks: {5: {jump: down, steer: 0.5}, 70: {steer: -1}}");
    made.dump = assert_status(test_keel("run", made.project, "--ticks", "100", "--seed", "9",
                                        "--set", "speed=3", "--set", "label='#007'", "--input",
                                        test_format("%s/script", made.folder), "--record",
                                        made.file, "--dump", "-"),
                              0)
                    .out;
    return made;
}

static test_outcome replay(const char *project, const char *file) {
    return test_keel("run", project, "--replay", file, "--headless", "--dump", "-");
}

TEST(a_replay_needs_none_of_the_options_and_matches_on_either_path) {
    recording made = record();
    test_outcome run = assert_status(replay(made.project, made.file), 0);
    assert_string_equal(run.out, made.dump);
    assert_string_equal(run.err, "keel: 100 of 100 ticks replayed, and all matched\n");
    run = test_finish(test_start(
        TEST_WORDS(KEEL_COMMAND, "run", made.project, "--replay", made.file, "--renderer", "null"),
        TEST_WORDS("KEEL_SIMD=portable")));
    assert_status(run, 0);
    run = test_keel("run", made.project, "--replay", made.file, "--ticks", "6", "--every", "5",
                    "--csv", "-", "--column", "up=jump");
    assert_contains(assert_status(run, 0).out, "5,0.08333333333333333,true\n6,0.1,true\n");
}

TEST(a_difference_is_named_by_its_tick_node_and_field_until_it_is_recorded_anew) {
    recording made = record();
    test_write(made.project, MAIN_FILE, CART("if(tick >= 41, 2, 0)"));
    test_write(made.project, "config/more.yaml", "");
    const char *said = assert_status(replay(made.project, made.file), 1).err;
    assert_contains(said, "config/main.yaml: warning: this file differs from the one in the");
    assert_contains(said, "config/more.yaml: warning: this file is new");
    assert_contains(said, "tick 41 is the first that differs");
    assert_contains(said, "these differ in its snapshot of tick");
    assert_contains(said, "node cart: position is [");

    assert_status(
        test_keel("run", made.project, "--replay", made.file, "--headless", "--record", made.file),
        1);
    assert_contains(assert_status(replay(made.project, made.file), 0).err, "100 of 100");
}

TEST(a_recording_outlasts_a_renewal_that_fails) {
    recording made = record();
    test_outcome run = test_keel("run", made.project, "--replay", made.file, "--record", made.file,
                                 "--until", "sped > 1");
    assert_contains(assert_status(run, 1).err, "is left as it was");
    assert_contains(assert_status(replay(made.project, made.file), 0).err, "100 of 100");
}

TEST(a_change_that_moves_nothing_is_only_mentioned) {
    recording made = record();
    test_write(made.project, "keel.yaml", SETTINGS "system: {sim_frame_rate: 25}\nseed: 2\n");
    assert_contains(assert_status(replay(made.project, made.file), 0).err, "keel.yaml: warning");
}

TEST(a_lost_node_and_a_changed_symbol_are_named) {
    recording made = record();
    test_outcome run =
        test_keel("run", made.project, "--replay", made.file, "--headless", "--set", "label=b");
    assert_contains(assert_status(run, 1).err, "tick 1 is the first");
    assert_contains(run.err, "node cart/wheel[0]: name is \"b0\", and was recorded as \"#0070\"");
    test_write(made.project, MAIN_FILE, SCENE "   van: {}\n");
    assert_contains(replay(made.project, made.file).err,
                    "node cart was recorded, and is not there");
}

static test_outcome replay_bytes(const recording *made, const char *bytes, size_t size) {
    test_write_bytes(made->folder, "other.krec", bytes, size);
    return replay(made->project, test_format("%s/other.krec", made->folder));
}

TEST(a_cut_file_plays_up_to_the_cut_and_a_damaged_or_newer_one_is_refused) {
    recording made = record();
    keel_text file = {0};
    require(!keel_disk_read(made.file, &file));
    uint64_t seed = 1;
    for (int i = 0; i < 6; i++) {
        size_t at = file.size / 4 + test_below(&seed, file.size * 3 / 4);
        assert_contains(assert_status(replay_bytes(&made, file.bytes, at), 0).err, "cut short");
        file.bytes[at] ^= 4;
        test_outcome run = assert_status(replay_bytes(&made, file.bytes, file.size), 1);
        assert_contains(run.err, "it is damaged");
        assert_string_equal(run.out, "");
        file.bytes[at] ^= 4;
    }
    assert_contains(assert_status(replay_bytes(&made, file.bytes, 20), 1).err, "before it began");
    assert_contains(assert_status(replay_bytes(&made, "a: 1", 4), 1).err, "not a recording");
    assert_contains(assert_status(replay(made.project, made.folder), 1).err, "not a plain file");
    file.bytes[KEEL_TAPE_MAGIC_SIZE]++;
    assert_contains(assert_status(replay_bytes(&made, file.bytes, file.size), 1).err, "newer Keel");
    keel_text_free(&file);
}

TEST(a_recording_that_cannot_be_written_is_an_error) {
    test_outcome run = test_keel("run", play_project(SETTINGS, CART("0")), "--ticks", "1",
                                 "--record", "/dev/full");
    assert_contains(assert_status(run, 1).err, "cannot write the recording");
}

/* What it writes in the project is no edit. */
static test_process start_live(const char *project, const char *file) {
    const char *table = test_format("%s/table", project);
    test_process run = test_start_keel("run", project, "--renderer", "null", "--record", file,
                                       "--csv", table, "--column", "late=tick >= 9");
    await_in_file(table, "true");
    return run;
}

TEST(a_killed_run_of_uneven_steps_replays_up_to_its_death) {
    const char *project = play_project(SETTINGS "system: {use_fixed_time_step: false}", CART("dt"));
    const char *file = test_format("%s/run", project);
    test_process run = start_live(project, file);
    kill(run.id, SIGKILL);
    waitpid(run.id, NULL, 0);
    test_outcome again = assert_status(replay(project, file), 0);
    assert_contains(again.err, "all matched; the recording was cut short");
    require(strtol(again.err + strlen("keel: "), NULL, 10) >= 8);
}

TEST(an_edit_ends_the_recording_with_a_message) {
    const char *project = play_project(SETTINGS, CART("0")), *file = test_format("%s/run", project);
    test_process run = start_live(project, file);
    test_write(project, MAIN_FILE, CART("1"));
    test_await(&run, "the recording ends after tick");
    assert_contains(assert_status(test_stop(run, SIGINT), 0).err, "config/main.yaml changed");
    test_write(project, MAIN_FILE, CART("0"));
    assert_contains(assert_status(replay(project, file), 0).err, "all matched\n");
}
