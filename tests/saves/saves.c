#include "saves/saves.h"

#include "snapshot/encoding.h"
#include "vfs/disk.h"

const char *saves_path(const char *name) { return test_format("%s/%s", test_folder(), name); }

play *saves_start(keel_app_desc desc) {
    desc.renderer = "null";
    return play_app(desc);
}

bool saves_load(play *game, const char *path) {
    bool loaded = keel_app_load(game->app, path);
    game->tree = keel_world_tree(game->world);
    return loaded;
}

static keel_snapshot *read_save(const char *path) {
    keel_text bytes = {0};
    require(keel_disk_read(path, &bytes) == 0);
    keel_snapshot *snapshot = keel_snapshot_decode(bytes.bytes, bytes.size, path, NULL);
    keel_text_free(&bytes);
    require(snapshot);
    return snapshot;
}

void assert_same_saves(const char *left, const char *right) {
    keel_snapshot *a = read_save(left), *b = read_save(right);
    keel_difference at;
    if (!keel_datum_same(&a->root, &b->root, &at)) {
        test_fail(__FILE__, __LINE__, "%s and %s differ at %s: %s, and %s", left, right,
                  at.path.bytes, at.left.bytes, at.right.bytes);
    }
    keel_snapshot_destroy(a);
    keel_snapshot_destroy(b);
}
