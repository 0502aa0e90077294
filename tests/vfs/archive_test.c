/* One suite, run on the same files as a folder, in memory, and in zips of every kind. */
#include "base/memory.h"
#include "reading.h"
#include "zip_writer.h"

static const char *long_text(void) {
    keel_text text = {0};
    for (int i = 0; i < 3000; i++) keel_text_format(&text, "line %d\r\n", i);
    const char *kept = test_format("%s", text.bytes);
    keel_text_free(&text);
    return kept;
}

static void check_and_release(keel_vfs *vfs, void (*check)(const keel_vfs *vfs)) {
    require(vfs);
    check(vfs);
    keel_release(vfs);
}

static void on_zips(const zip_item *items, void (*check)(const keel_vfs *vfs)) {
    const char *stub = "#!/bin/sh\nexec keel run \"$0\"\n";
    const zip_style styles[] = {
        {0},
        {.stored = true},
        {.zip64 = true},
        {.descriptors = true},
        {.backslashes = true},
        {.leading_slash = true},
        {.flags_utf8 = true},
        {.comment = "Made by hand. PK\5\6 is how a zip's last record starts."},
        {.stub = stub},
        {.stub = stub, .counts_stub = true},
        {.stub = stub, .zip64 = true, .stored = true, .backslashes = true, .comment = "All"},
        {.stub = stub, .zip64 = true, .counts_stub = true, .leading_slash = true},
    };
    const char *folder = test_folder();
    for (size_t i = 0; i < KEEL_COUNT(styles); i++)
        check_and_release(keel_vfs_open(zip_write(folder, "a.zip", items, styles[i]), NULL), check);
}

static void on_every_archive(void (*check)(const keel_vfs *vfs)) {
    enum { FOLDERS = 2, FILES = 8 };
    const zip_item items[FOLDERS + FILES + 1] = {
        {"art/", ""},
        {"art/deep/", ""},
        {"art/red.png", "red"},
        {"art/deep/été 日本.png", "summer"},
        {"art/.DS_Store", "hidden"},
        {"__MACOSX/art/._red.png", "clutter"},
        {"__MACOSX/plain", "clutter"},
        {"empty", ""},
        {"lines.txt", "\xef\xbb\xbfone\r\n\ntwo\nlast"},
        {"long.txt", long_text()},
    };
    const char *folder = test_folder();
    keel_memory_file held[FILES];
    for (size_t i = 0; i < FILES; i++) {
        zip_item file = items[FOLDERS + i];
        test_write(folder, file.name, file.text);
        held[i] = (keel_memory_file){file.name, file.text, strlen(file.text)};
    }
    check_and_release(keel_vfs_open(folder, NULL), check);
    keel_archive *memory = keel_memory_archive_create(held, FILES);
    check_and_release(keel_vfs_create(memory), check);
    keel_release(memory);
    on_zips(items, check);
    on_zips(items + FOLDERS, check);
}

#define SHARED_TEST(name)                          \
    static void check_##name(const keel_vfs *vfs); \
    TEST(name) { on_every_archive(check_##name); } \
    static void check_##name(const keel_vfs *vfs)

SHARED_TEST(files_read_whole) {
    assert_string_equal(read_text(vfs, "art/red.png"), "red");
    assert_string_equal(read_text(vfs, "art\\deep\\été 日本.png"), "summer");
    assert_string_equal(read_text(vfs, "empty"), "");
    assert_string_equal(read_text(vfs, "long.txt"), long_text());
}

SHARED_TEST(wrong_paths_get_the_same_answers) {
    assert_contains(read_text(vfs, "art"), "is a folder");
    assert_contains(read_text(vfs, "Art/Red.png"), "did you mean \"art/red.png\"?");
    assert_contains(read_text(vfs, "empty/more"), "there is no file");
    assert_contains(read_text(vfs, "__MACOSX/plain"), "there is no file");
    assert_contains(read_text(vfs, "/empty"), "is an absolute path");
    assert_contains(read_text(vfs, "art/../../empty"), "is outside the project");
    assert_null(keel_vfs_stream(vfs, "../empty", nowhere, NULL));
    assert_null(keel_vfs_stream(vfs, "art", nowhere, NULL));
}

SHARED_TEST(info_tells_files_from_folders) {
    assert_true(keel_vfs_exists(vfs, "art/.DS_Store", nowhere, NULL));
    assert_false(keel_vfs_exists(vfs, "art/deep", nowhere, NULL));
    assert_int_equal(keel_vfs_info(vfs, "long.txt").kind, KEEL_ENTRY_FILE);
    assert_int_equal(keel_vfs_info(vfs, "long.txt").size, strlen(long_text()));
    assert_int_equal(keel_vfs_info(vfs, "art/deep/").kind, KEEL_ENTRY_FOLDER);
    assert_int_equal(keel_vfs_info(vfs, "").kind, KEEL_ENTRY_FOLDER);
    assert_int_equal(keel_vfs_info(vfs, "..").kind, KEEL_ENTRY_MISSING);
}

SHARED_TEST(listings_leave_out_clutter) {
    assert_string_equal(listed(vfs, ""),
                        "art/deep/été 日本.png;art/red.png;empty;lines.txt;long.txt;");
    assert_string_equal(listed(vfs, "art/deep"), "art/deep/été 日本.png;");
    assert_string_equal(listed(vfs, "__MACOSX"), "");
    assert_string_equal(listed(vfs, "empty"), "");
}

SHARED_TEST(patterns_find_files) {
    const char *both = "art/deep/été 日本.png;art/red.png;";
    const char *cases[][2] = {{"*.png", both},
                              {"art/**", both},
                              {"**/*.png", both},
                              {"art\\*.png", "art/red.png;"},
                              {"art/**/r*d*.png", "art/red.png;"},
                              {"*/*/?t? ??.png", "art/deep/été 日本.png;"},
                              {"l*.txt", "lines.txt;long.txt;"},
                              {"./*.png", ""},
                              {"*.PNG", ""},
                              {"../*", ""}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_string_equal(joined_paths(keel_vfs_match(vfs, cases[i][0])), cases[i][1]);
}

SHARED_TEST(streams_give_lines) {
    keel_stream *stream = keel_vfs_stream(vfs, "lines.txt", nowhere, NULL);
    const char *lines[] = {"one", "", "two", "last"};
    for (size_t i = 0; i < KEEL_COUNT(lines); i++)
        assert_string_equal(keel_stream_line(stream), lines[i]);
    assert_null(keel_stream_line(stream));
    assert_null(keel_stream_failure(stream));
    keel_release(stream);

    stream = keel_vfs_stream(vfs, "long.txt", nowhere, NULL);
    int count = 0;
    for (const char *line; (line = keel_stream_line(stream)); count++) {
        char want[32];
        snprintf(want, sizeof want, "line %d", count);
        assert_string_equal(line, want);
    }
    assert_int_equal(count, 3000);
    keel_release(stream);
}

SHARED_TEST(any_run_of_seeks_and_reads_gives_the_files_bytes) {
    const char *text = long_text();
    size_t size = strlen(text), at = 0;
    keel_stream *stream = keel_vfs_stream(vfs, "long.txt", nowhere, NULL);
    assert_int_equal(keel_stream_size(stream), size);
    uint64_t seed = 5;
    for (int step = 0; step < 300; step++) {
        if (test_below(&seed, 2))
            require(keel_stream_seek(stream, at = test_below(&seed, size + 1)));
        char got[6000];
        size_t asked = test_below(&seed, step % 2 ? 40 : sizeof got);
        size_t count = keel_stream_read(stream, got, asked);
        assert_int_equal(count, KEEL_MIN(asked, size - at));
        require(memcmp(got, text + at, count) == 0);
        at += count;
        assert_false(keel_stream_seek(stream, size + 1));
        assert_int_equal(keel_stream_tell(stream), at);
    }
    keel_release(stream);
}
