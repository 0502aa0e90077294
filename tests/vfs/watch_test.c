#include <keel/vfs.h>

#include "support/test.h"

#include <unistd.h>
#include <uv.h>

typedef struct watched {
    const char *folder;
    keel_vfs *vfs;
    keel_watch *watch;
} watched;

static watched start(void) {
    watched project = {.folder = test_folder()};
    test_write(project.folder, "config/a.yaml", "one");
    test_write(project.folder, "config/b.yaml", "one");
    test_write(project.folder, "mods/winter/snow.png", "one");
    test_write(project.folder, "build/CMakeCache.txt", "");
    project.vfs = keel_vfs_open(project.folder, NULL);
    project.watch = keel_watch_create(project.vfs);
    assert_null(keel_watch_poll(project.watch));
    return project;
}

static void stop(watched project) {
    keel_watch_destroy(project.watch);
    keel_release(project.vfs);
}

static const char *in(watched project, const char *path) {
    return test_format("%s/%s", project.folder, path);
}

/* The bound only keeps a failure from hanging. */
static keel_paths *next_paths(watched project) {
    for (int tries = 0; tries < 6000; tries++, uv_sleep(5)) {
        keel_paths *paths = keel_watch_poll(project.watch);
        if (paths) return paths;
    }
    test_fail(__FILE__, __LINE__, "no change was reported");
}

static const char *next(watched project) {
    keel_paths *paths = next_paths(project);
    const char *text = "";
    for (size_t i = 0; i < paths->count; i++) text = test_format("%s%s;", text, paths->items[i]);
    keel_release(paths);
    return text;
}

TEST(every_way_of_saving_reports_the_file_once) {
    watched project = start();
    test_write(project.folder, "config/a.yaml", "two");
    assert_string_equal(next(project), "config/a.yaml;");

    for (int again = 0; again < 2; again++) {
        test_write(project.folder, "config/a.yaml.tmp", "new");
        require(rename(in(project, "config/a.yaml.tmp"), in(project, "config/a.yaml")) == 0);
        assert_string_equal(next(project), "config/a.yaml;");
    }

    require(unlink(in(project, "config/b.yaml")) == 0);
    test_write(project.folder, "config/b.yaml", "one");
    assert_string_equal(next(project), "config/b.yaml;");

    require(unlink(in(project, "config/b.yaml")) == 0);
    assert_string_equal(next(project), "config/b.yaml;");
    assert_null(keel_watch_poll(project.watch));
    stop(project);
}

TEST(a_new_or_renamed_folder_is_watched) {
    watched project = start();
    test_write(project.folder, "art/deep/c.png", "one");
    assert_string_equal(next(project), "art/deep/c.png;");
    require(rename(in(project, "art"), in(project, "old")) == 0);
    assert_string_equal(next(project), "art/deep/c.png;old/deep/c.png;");
    test_write(project.folder, "old/deep/c.png", "two");
    assert_string_equal(next(project), "old/deep/c.png;");
    stop(project);
}

TEST(a_folder_that_is_removed_and_made_again_is_still_watched) {
    watched project = start();
    require(unlink(in(project, "config/a.yaml")) == 0 && unlink(in(project, "config/b.yaml")) == 0);
    require(rmdir(in(project, "config")) == 0);
    test_write(project.folder, "config/a.yaml", "two");
    assert_string_equal(next(project), "config/a.yaml;config/b.yaml;");
    test_write(project.folder, "config/a.yaml", "three");
    assert_string_equal(next(project), "config/a.yaml;");
    stop(project);
}

TEST(a_change_is_not_lost_among_more_events_than_the_system_queues) {
    enum { FILES = 9000 };
    watched project = start();
    for (int i = 0; i < FILES; i++) test_write(project.folder, test_format("config/%d", i), "x");
    test_write(project.folder, "mods/winter/snow.png", "longer");
    keel_paths *paths = next_paths(project);
    assert_int_equal(paths->count, FILES + 1);
    assert_string_equal(paths->items[FILES], "mods/winter/snow.png");
    keel_release(paths);
    stop(project);
}

TEST(hidden_files_build_folders_and_loops_are_left_out) {
    watched project = start();
    test_write(project.folder, ".git/index", "");
    test_write(project.folder, "config/.a.yaml.swp", "");
    test_write(project.folder, "build/game.o", "");
    require(symlink("..", in(project, "config/up")) == 0);
    test_write(project.folder, "keel.yaml", "");
    assert_string_equal(next(project), "keel.yaml;");
    stop(project);
}

TEST(a_mounted_file_is_reported_by_the_path_that_reads_it) {
    watched project = start();
    require(keel_vfs_mount(project.vfs, "mods/winter", (keel_location){0}, NULL));
    test_write(project.folder, "mods/winter/snow.png", "two");
    assert_string_equal(next(project), "mods/winter/snow.png;snow.png;");
    stop(project);
}
