/* What only a zip can do wrong, and mounting by type. */
#include "base/memory.h"
#include "reading.h"
#include "zip_writer.h"

#include <unistd.h>

static const zip_style plain = {0};
static const zip_item two_files[] = {
    {"a.txt", "Some text, some text, some more text."}, {"in/b.txt", "bee"}, {0}};

static keel_vfs *open_bytes(const void *bytes, size_t size, keel_diag *diag) {
    keel_stream *file = keel_memory_stream_create(bytes, size);
    keel_archive *zip = keel_zip_archive_create(file, "art.zip", nowhere, diag);
    keel_vfs *vfs = zip ? keel_vfs_create(zip) : NULL;
    keel_release(zip);
    keel_release(file);
    return vfs;
}

static keel_vfs *open_items(const zip_item *items, zip_style style) {
    keel_vfs *vfs = keel_vfs_open(zip_write(test_folder(), "art.zip", items, style), NULL);
    require(vfs);
    return vfs;
}

TEST(names_that_lead_outside_are_left_out) {
    const zip_item items[] = {
        {"../up", ""}, {"a\\..\\..\\up", ""}, {"C:\\up", ""}, {"./ok", ""}, {0}};
    keel_vfs *vfs = open_items(items, plain);
    assert_string_equal(listed(vfs, ""), "ok;");
    keel_release(vfs);
}

TEST(old_dos_names_repeated_names_and_empty_zips_are_read) {
    keel_vfs *vfs = open_items((zip_item[]){{"caf\x82", "1"}, {"a", "1"}, {"a", "2"}, {0}}, plain);
    assert_string_equal(listed(vfs, ""), "a;café;");
    assert_string_equal(read_text(vfs, "a"), "2");
    keel_release(vfs);
    vfs = open_items((zip_item[]){{0}}, plain);
    assert_string_equal(listed(vfs, ""), "");
    keel_release(vfs);
}

TEST(what_cannot_be_unpacked_names_the_cause) {
    keel_vfs *vfs = open_items(two_files, (zip_style){.encrypted = true});
    assert_contains(read_text(vfs, "a.txt"), "it is encrypted");
    keel_release(vfs);
    vfs = open_items(two_files, (zip_style){.links = true});
    assert_contains(read_text(vfs, "a.txt"), "it is a symbolic link");
    keel_release(vfs);
}

TEST(a_bad_crc_is_an_error_with_the_name_and_offset) {
    for (int stored = 0; stored < 2; stored++) {
        keel_text zip = zip_bytes(two_files, (zip_style){.stored = stored});
        char *listing = memmem(zip.bytes, zip.size, "PK\1\2", 4);
        require(listing);
        listing[16] ^= 1;
        keel_vfs *vfs = open_bytes(zip.bytes, zip.size, NULL);
        assert_contains(read_text(vfs, "a.txt"), "cannot read \"a.txt\": its CRC is wrong");
        assert_contains(read_text(vfs, "a.txt"), "(in \"art.zip\", at offset 35)");
        assert_string_equal(read_text(vfs, "in/b.txt"), "bee");
        keel_stream *stream = keel_vfs_stream(vfs, "a.txt", nowhere, NULL);
        keel_release(vfs);
        assert_null(keel_stream_line(stream));
        assert_contains(keel_stream_failure(stream), "its CRC is wrong");
        keel_release(stream);
        keel_text_free(&zip);
    }
}

TEST(a_zip_cut_anywhere_is_refused_with_its_name_and_an_offset) {
    keel_text zip = zip_bytes(two_files, plain);
    for (size_t size = 0; size < zip.size; size++) {
        keel_diag diag = {0};
        assert_null(open_bytes(zip.bytes, size, &diag));
        assert_said(&diag,
                    "cannot open \"art.zip\": it is not a zip, or its end is cut off (at offset");
        keel_diag_clear(&diag);
    }
    keel_text_free(&zip);
}

TEST(any_damaged_byte_gives_the_right_text_or_an_error) {
    for (int kind = 0; kind < 4; kind++) {
        keel_text zip = zip_bytes(two_files, (zip_style){.stored = kind & 1, .zip64 = kind & 2});
        for (size_t bit = 0; bit < zip.size * 8; bit++) {
            uint8_t *byte = (uint8_t *)zip.bytes + bit / 8;
            *byte ^= 1U << bit % 8;
            keel_diag diag = {0};
            keel_vfs *vfs = open_bytes(zip.bytes, zip.size, &diag);
            keel_bytes *bytes = vfs ? keel_vfs_read(vfs, "a.txt", nowhere, &diag) : NULL;
            assert_int_equal(diag.errors, bytes ? 0 : 1);
            if (bytes) assert_string_equal(bytes->data, two_files[0].text);
            keel_release(bytes);
            keel_release(vfs);
            keel_diag_clear(&diag);
            *byte ^= 1U << bit % 8;
        }
        keel_text_free(&zip);
    }
}

TEST(a_zip_that_changes_while_open_gives_the_old_text_or_an_error) {
    const char *folder = test_folder();
    const zip_item items[] = {{"a.txt", "old"}, {"filler", test_format("%9000s", "")}, {0}};
    const zip_style stored = {.stored = true};
    const char *path = zip_write(folder, "art.zip", items, stored);
    keel_vfs *vfs = keel_vfs_open(path, NULL);
    require(rename(zip_write(folder, "new.zip", items, stored), path) == 0);
    keel_vfs *cut = keel_vfs_open(path, NULL), *overwritten = keel_vfs_open(path, NULL);
    require(truncate(path, 20) == 0);
    assert_string_equal(read_text(vfs, "a.txt"), "old");
    assert_contains(read_text(cut, "a.txt"), "cut short since it was opened");
    zip_write(folder, "art.zip", (zip_item[]){{"a.txt", "new"}, items[1], {0}}, stored);
    assert_contains(read_text(overwritten, "a.txt"), "has changed since it was mounted");
    keel_release(vfs);
    keel_release(cut);
    keel_release(overwritten);
}

TEST(the_watcher_mounts_a_changed_zip_anew_and_gives_what_differs) {
    const char *folder = test_folder();
    zip_write(folder, "art.zip", (zip_item[]){{"same", "1"}, {"edit", "1"}, {"gone", "1"}, {0}},
              plain);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    require(keel_vfs_mount(vfs, "art.zip", nowhere, NULL));
    keel_watch *watch = keel_watch_create(vfs);
    zip_write(folder, "art.zip", (zip_item[]){{"new", "1"}, {"same", "1"}, {"edit", "2"}, {0}},
              plain);
    keel_paths *changed = NULL;
    for (int tries = 0; tries < 6000 && !(changed = keel_watch_poll(watch)); tries++) usleep(10000);
    require(changed);
    assert_string_equal(joined_paths(changed), "art.zip;edit;gone;new;");
    assert_string_equal(read_text(vfs, "edit"), "2");
    keel_watch_destroy(watch);
    keel_release(vfs);
}

TEST(a_zip_mounts_the_folders_and_zips_inside_it) {
    keel_text inner = zip_bytes(two_files, plain);
    const keel_memory_file files[] = {{"Art.ZIP", inner.bytes, inner.size},
                                      {"art.pak", inner.bytes, inner.size},
                                      {"mod/a.txt", "mod", 3}};
    keel_archive *root = keel_memory_archive_create(files, KEEL_COUNT(files));
    keel_vfs *vfs = keel_vfs_create(root);
    require(keel_vfs_mount(vfs, "Art.ZIP", nowhere, NULL) &&
            keel_vfs_mount(vfs, "mod", nowhere, NULL));
    assert_string_equal(read_text(vfs, "a.txt"), "mod");
    assert_string_equal(listed(vfs, "in"), "in/b.txt;");
    keel_diag diag = {0};
    assert_false(keel_vfs_mount(vfs, "art.pak", nowhere, &diag));
    assert_said(&diag, "its type is none of .zip");
    assert_false(keel_vfs_mount(vfs, "art.zip", nowhere, &diag));
    assert_said(&diag, "did you mean \"Art.ZIP\"?");
    require(keel_vfs_mount_as(vfs, "art.pak", "zip", nowhere, NULL));
    assert_string_equal(read_text(vfs, "a.txt"), two_files[0].text);
    keel_diag_clear(&diag);
    keel_release(vfs);
    keel_release(root);
    keel_text_free(&inner);
}

static bool mount_each_line(const keel_mounting *list) {
    for (const char *line; (line = keel_stream_line(list->file));)
        if (!keel_vfs_mount(list->vfs, line, list->where, list->diag)) return false;
    return true;
}

TEST(a_factory_of_ones_own_mounts_several_archives_or_none) {
    const char *folder = test_folder();
    zip_write(folder, "art.zip", two_files, plain);
    test_write(folder, "mod/a.txt", "mod");
    test_write(folder, "good.list", "art.zip\nmod\n");
    test_write(folder, "loop.list", "art.zip\nloop.list\n");
    keel_vfs *vfs = keel_vfs_open(folder, NULL), *other = keel_vfs_open(folder, NULL);
    keel_vfs_add_factory(vfs, &(keel_archive_factory){.type = "list", .mount = mount_each_line});
    keel_diag diag = {0};
    assert_false(keel_vfs_mount(vfs, "loop.list", nowhere, &diag));
    assert_said(&diag, "does it name itself?");
    assert_string_equal(listed(vfs, "in"), "");
    require(keel_vfs_mount(vfs, "good.list", nowhere, NULL));
    assert_string_equal(read_text(vfs, "a.txt"), "mod");
    assert_string_equal(read_text(vfs, "in/b.txt"), "bee");
    assert_false(keel_vfs_mount(other, "good.list", nowhere, NULL));
    keel_diag_clear(&diag);
    keel_release(vfs);
    keel_release(other);
}
