#include "support/command.h"

#include "config/edit.h"

#include <sys/stat.h>
#include <unistd.h>

/* Replaces "old" by "new" in a and b, then moves c to `destination`. Returns what was said. */
static const char *change_three(const char *folder, const char *destination) {
    keel_source *before = keel_source_create("", "old", 3),
                *after = keel_source_create("", "new", 3);
    const keel_file_change changes[] = {
        {test_format("%s/a", folder), before, after, NULL, 0},
        {test_format("%s/b", folder), before, after, NULL, 0},
        {test_format("%s/c", folder), NULL, NULL, test_format("%s/%s", folder, destination), 0}};
    keel_diag diag = {0};
    bool changed = keel_edit_files(folder, changes, KEEL_COUNT(changes), &diag);
    assert_int_equal(changed, diag.errors == 0);
    const char *said = test_said(&diag);
    keel_diag_clear(&diag);
    keel_release(before);
    keel_release(after);
    return said;
}

static const char *listing(const char *folder) {
    return test_finish(test_start(TEST_WORDS("ls", "-Am", folder), NULL)).out;
}

TEST(files_change_together_and_keep_their_permissions_and_links) {
    const char *folder = test_folder();
    test_write(folder, "a", "old");
    test_write(folder, "real", "old");
    test_write(folder, "c", "moved");
    require(chmod(test_format("%s/a", folder), 0640) == 0);
    require(symlink("real", test_format("%s/b", folder)) == 0);
    assert_string_equal(change_three(folder, "deep/er/c"), "");
    assert_string_equal(test_read(folder, "a"), "new");
    assert_string_equal(test_read(folder, "real"), "new");
    assert_string_equal(test_read(folder, "deep/er/c"), "moved");
    assert_string_equal(listing(folder), "a, b, deep, real\n");
    struct stat info;
    require(stat(test_format("%s/a", folder), &info) == 0);
    assert_int_equal(info.st_mode & 0777, 0640);
}

TEST(a_failure_at_the_last_step_undoes_the_others) {
    const char *folder = test_folder();
    test_write(folder, "a", "old");
    test_write(folder, "b", "old");
    assert_contains(change_three(folder, "deep/c"), "cannot put this file in place");
    assert_string_equal(test_read(folder, "a"), "old");
    assert_string_equal(test_read(folder, "b"), "old");
    assert_string_equal(listing(folder), "a, b\n");
}

TEST(nobody_elses_work_is_overwritten) {
    const char *folder = test_folder();
    test_write(folder, "a", "old");
    test_write(folder, "b", "older");
    test_write(folder, "c", "moved");
    assert_contains(change_three(folder, "d"), "has changed since it was read");
    test_write(folder, "b", "old");
    assert_contains(change_three(folder, "a"), "there already");
    assert_string_equal(test_read(folder, "a"), "old");
    assert_string_equal(listing(folder), "a, b, c\n");
}
