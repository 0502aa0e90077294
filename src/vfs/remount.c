#include "vfs/remount.h"

#include "base/diag.h"
#include "vfs/archive.h"

static keel_archive *reopen(const keel_archive *root, const char *path) {
    keel_entry entry = root->type->find(root, path);
    if (entry.kind != KEEL_ENTRY_FILE) return NULL;
    keel_stream *file = keel_archive_stream(root, path, entry.size);
    keel_archive *zip = keel_zip_archive_create(file, path, KEEL_NOWHERE, NULL);
    keel_release(file);
    if (zip) zip->zip_path = keel_copy_text(path);
    return zip;
}

/* Adds the files of `one` that `other` lacks, or has otherwise. */
static void add_differing(keel_archive *one, const keel_archive *other, keel_map *changed) {
    keel_vfs *alone = keel_vfs_create(one);
    keel_paths *files = keel_vfs_list(alone, "");
    for (size_t i = 0; i < files->count; i++) {
        keel_entry theirs = other->type->find(other, files->items[i]);
        if (theirs.kind != KEEL_ENTRY_FILE ||
            theirs.version != one->type->find(one, files->items[i]).version)
            keel_map_put_text(changed, files->items[i]);
    }
    keel_release(files);
    keel_release(alone);
}

void keel_vfs_remount(keel_vfs *vfs, keel_map *changed) {
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        keel_archive *old = vfs->mounts.items[i];
        if (!old->zip_path || !keel_map_get_text(changed, old->zip_path)) continue;
        keel_archive *fresh = reopen(vfs->mounts.items[0], old->zip_path);
        if (!fresh) continue;
        add_differing(old, fresh, changed);
        add_differing(fresh, old, changed);
        vfs->mounts.items[i] = fresh;
        keel_release(old);
    }
}
