/* A folder in use is locked, and the system ends a lock with its process, however that ends. */
#include "vfs/scratch.h"

#include "vfs/path.h"

#include <unistd.h>

#define PREFIX ".keel-scratch-"

enum { MOST_TRIES = 100 };

/* In a shared folder, root must not walk a tree that another user can change meanwhile. */
static void remove_if_abandoned(void *user, const char *path) {
    (void)user;
    if (!keel_starts_with(keel_file_path_name(path), PREFIX)) return;
    uv_file lock = keel_disk_lock(path, false);
    uv_stat_t status;
    if (lock >= 0 && !keel_disk_status(path, &status) && status.st_uid == geteuid())
        keel_disk_remove(path);
    keel_disk_close(lock);
}

void keel_scratch_sweep(const char *parent) { keel_disk_visit(parent, remove_if_abandoned, NULL); }

int keel_scratch_make(keel_scratch *scratch, keel_arena *arena, const char *parent) {
    keel_scratch_sweep(parent);
    const char *prefix = keel_arena_format(arena, "%s/" PREFIX, parent);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int failure = keel_disk_make_unique_folder(arena, prefix, &scratch->path);
        if (failure) return failure;
        scratch->lock = keel_disk_lock(scratch->path, true);
        if (scratch->lock != UV_ENOENT) return 0; /* Or another's sweep came before the lock. */
    }
    scratch->path = NULL;
    return UV_EBUSY;
}

void keel_scratch_remove(keel_scratch *scratch) {
    if (!scratch->path) return;
    keel_disk_remove(scratch->path);
    keel_disk_close(scratch->lock);
    scratch->path = NULL;
}
