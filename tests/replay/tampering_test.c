/* Recordings that someone has edited, and given right checksums. */
#include "support/command.h"
#include "support/play.h"

#include "app/replay/tape.h"

TEST(a_replay_never_reads_the_save_that_a_recording_names) {
    const char *project = play_project("", SCENE "   a: {}\n"), *folder = test_folder();
    const char *save = test_format("%s/a.ksave", folder), *file = test_format("%s/a.krec", folder);
    assert_status(test_keel("run", project, "--ticks", "2", "--save", save), 0);
    assert_status(test_keel("run", project, "--ticks", "2", "--load", save, "--record", file), 0);
    assert_status(test_keel("run", project, "--replay", file, "--renderer", "null"), 0);

    keel_text entries = {0};
    keel_tape_writer writer;
    keel_tape_entry entry;
    require(keel_tape_read(file, &entries, NULL) && keel_tape_create(&writer, file));
    for (size_t at = 0; keel_tape_next(&entries, &at, &entry);) {
        if (entry.tag != KEEL_TAPE_FILE) keel_tape_add(&writer, entry);
    }
    require(keel_tape_close(&writer));
    keel_text_free(&entries);
    test_outcome run = test_keel("run", project, "--replay", file, "--renderer", "null");
    assert_contains(assert_status(run, 1).err, "it lacks the save that its run started from");
}
