#include "reading.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(every_spelling_of_a_path_reads_the_same_file) {
    const char *folder = test_folder();
    test_write(folder, "art/rouge été.txt", "red");
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    const char *spellings[] = {"art/rouge été.txt", "art\\rouge été.txt", "./art//rouge été.txt",
                               "none/../art/./rouge été.txt"};
    for (size_t i = 0; i < 4; i++) assert_string_equal(read_text(vfs, spellings[i]), "red");
    keel_release(vfs);
}

TEST(nothing_outside_the_root_can_be_named) {
    const char *folder = test_folder();
    test_write(folder, "outside.txt", "outside");
    test_write(folder, "game/a.txt", "a");
    keel_vfs *vfs = keel_vfs_open(test_format("%s/game", folder), NULL);
    assert_contains(read_text(vfs, "../outside.txt"), "is outside the project");
    assert_contains(read_text(vfs, "a\\..\\..\\outside.txt"), "is outside the project");
    assert_contains(read_text(vfs, test_format("%s/outside.txt", folder)), "is an absolute path");
    assert_contains(read_text(vfs, "C:\\art\\a.txt"), "is an absolute path");
    assert_false(keel_vfs_mount(vfs, "..", nowhere, NULL));
    assert_string_equal(listed(vfs, ".."), "");
    keel_release(vfs);
}

TEST(a_missing_file_suggests_the_likely_one) {
    const char *folder = test_folder();
    test_write(folder, "textures/red.png", "");
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    const char *mistakes[] = {"Textures/RED.png", "textures/rde.png",  "texture/red.png",
                              "red.png",          "textures/red.jpeg", "textures/red"};
    for (size_t i = 0; i < 6; i++)
        assert_contains(read_text(vfs, mistakes[i]), "did you mean \"textures/red.png\"?");
    assert_contains(read_text(vfs, "textures/Red.png"), "letter case matters");
    assert_null(strstr(read_text(vfs, "sounds/horn.ogg"), "did you mean"));
    keel_release(vfs);
}

TEST(what_is_not_an_ordinary_file_is_refused_by_name) {
    const char *folder = test_folder();
    test_write(folder, "art/huge", "");
    require(truncate(test_format("%s/art/huge", folder), (off_t)3 << 30) == 0);
    require(mkfifo(test_format("%s/pipe", folder), 0600) == 0);
    require(symlink("loop", test_format("%s/loop", folder)) == 0);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    assert_contains(read_text(vfs, "art"), "\"art\" is a folder");
    assert_contains(read_text(vfs, "pipe"), "\"pipe\" is a pipe");
    assert_contains(read_text(vfs, "art/huge"), "is too large");
    assert_contains(read_text(vfs, "loop"), "symbolic links");
    assert_contains(read_text(vfs, ""), "names no file");
    keel_release(vfs);
}

TEST(a_root_that_is_not_a_folder_is_refused) {
    keel_diag diag = {0};
    assert_null(keel_vfs_open(test_format("%s/none", test_folder()), &diag));
    assert_said(&diag, "there is no such folder");
    keel_diag_clear(&diag);
}

TEST(a_later_mount_wins_file_by_file) {
    const char *folder = test_folder();
    test_write(folder, "art/a", "base a");
    test_write(folder, "art/b", "base b");
    test_write(folder, "mods/winter/art/b", "winter b");
    test_write(folder, "mods/winter/art/c", "winter c");
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    assert_true(keel_vfs_mount(vfs, "mods/winter", nowhere, NULL));
    assert_false(keel_vfs_mount(vfs, "mods/summer", nowhere, NULL));
    assert_string_equal(read_text(vfs, "art/a"), "base a");
    assert_string_equal(read_text(vfs, "art/b"), "winter b");
    assert_string_equal(listed(vfs, "art"), "art/a;art/b;art/c;");
    keel_release(vfs);
}

TEST(a_listing_is_sorted_skips_hidden_names_and_survives_loops) {
    const char *folder = test_folder();
    const char *files[] = {"c/z", "c/deep/a", "c/.swap", "c/.git/x", "top"};
    for (size_t i = 0; i < 5; i++) test_write(folder, files[i], "");
    require(symlink("..", test_format("%s/c/deep/up", folder)) == 0);
    require(symlink("..", test_format("%s/c/root", folder)) == 0);
    keel_vfs *vfs = keel_vfs_open(folder, NULL);
    assert_string_equal(listed(vfs, "c/"), "c/deep/a;c/z;");
    assert_string_equal(listed(vfs, ""), "c/deep/a;c/z;top;");
    assert_string_equal(listed(vfs, "none"), "");
    keel_release(vfs);
}

TEST(a_link_is_followed_only_while_it_stays_inside) {
    const char *folder = test_folder();
    test_write(folder, "game-notes/a.txt", "outside");
    test_write(folder, "game/art/a.txt", "inside");
    const char *links[][2] = {{"game", "alias"},
                              {"art", "game/same"},
                              {test_format("%s/game/art/a.txt", folder), "game/near"},
                              {"../game-notes", "game/notes"},
                              {"../../game-notes/a.txt", "game/art/far"}};
    for (size_t i = 0; i < sizeof links / sizeof links[0]; i++)
        require(symlink(links[i][0], test_format("%s/%s", folder, links[i][1])) == 0);
    keel_vfs *vfs = keel_vfs_open(test_format("%s/alias/", folder), NULL);
    assert_string_equal(read_text(vfs, "same/a.txt"), "inside");
    assert_string_equal(read_text(vfs, "near"), "inside");
    assert_contains(read_text(vfs, "notes/a.txt"), "a symbolic link leads outside the project");
    assert_contains(read_text(vfs, "same/far"), "a symbolic link leads outside the project");
    assert_null(keel_vfs_stream(vfs, "art/far", nowhere, NULL));
    assert_string_equal(listed(vfs, "notes"), "notes;");
    assert_false(keel_vfs_mount(vfs, "notes", nowhere, NULL));
    require(keel_vfs_mount(vfs, "art", nowhere, NULL));
    assert_contains(read_text(vfs, "far"), "a symbolic link leads outside the project");
    keel_release(vfs);
}
