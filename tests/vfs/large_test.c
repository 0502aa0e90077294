/* Files large enough to be mapped and not copied. */
#include "reading.h"

#include <stdio.h>
#include <unistd.h>

enum { LARGE = 9 << 20 };

static const char *large_file(void) {
    const char *folder = test_folder();
    char *text = malloc(LARGE);
    require(text);
    for (size_t i = 0; i < LARGE; i++) text[i] = (char)('a' + i % 23);
    test_write_bytes(folder, "large", text, LARGE);
    free(text);
    return folder;
}

static void assert_whole_and_release(keel_bytes *bytes) {
    require(bytes && bytes->size == LARGE);
    const char *text = bytes->data;
    for (size_t i = 0; i < LARGE; i++) require(text[i] == (char)('a' + i % 23));
    assert_int_equal(text[LARGE], 0);
    keel_release(bytes);
}

TEST(a_large_file_that_is_read_outlasts_being_cut_short_rewritten_or_removed) {
    for (int fate = 0; fate < 4; fate++) {
        const char *folder = large_file(), *path = test_format("%s/large", folder);
        keel_vfs *vfs = keel_vfs_open(folder, NULL);
        keel_bytes *one = keel_vfs_read(vfs, "large", nowhere, NULL);
        keel_bytes *other = keel_vfs_read(vfs, "large", nowhere, NULL);
        if (fate == 1) require(truncate(path, 100) == 0);
        if (fate == 2) test_write(folder, "large", "short");
        if (fate == 3) require(unlink(path) == 0);
        assert_whole_and_release(one);
        assert_whole_and_release(other);
        keel_release(vfs);
    }
}

TEST(a_large_file_that_is_open_for_writing_is_copied) {
    const char *folder = large_file();
    FILE *writer = fopen(test_format("%s/large", folder), "r+");
    require(writer);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    keel_bytes *bytes = keel_vfs_read(vfs, "large", nowhere, NULL);
    require(ftruncate(fileno(writer), 0) == 0 && fclose(writer) == 0);
    assert_whole_and_release(bytes);
    keel_release(vfs);
}
