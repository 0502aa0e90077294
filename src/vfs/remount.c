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

keel_vfs *keel_vfs_copy(const keel_vfs *vfs) {
    keel_vfs *copy = keel_vfs_create(vfs->mounts.items[0]);
    keel_vfs_restore(copy, vfs);
    return copy;
}

void keel_vfs_restore(keel_vfs *vfs, const keel_vfs *copy) {
    keel_vfs_unmount_to(vfs, 1);
    for (size_t i = 1; i < copy->mounts.count; i++) keel_vfs_add(vfs, copy->mounts.items[i]);
}

/* Adds the files that are mounted in `one`, and that `other` lacks or has otherwise. */
static void add_differing(const keel_vfs *one, const keel_vfs *other, keel_map *changed) {
    for (size_t mount = 1; mount < one->mounts.count; mount++) {
        keel_vfs *alone = keel_vfs_create(one->mounts.items[mount]);
        keel_paths *files = keel_vfs_list(alone, "");
        for (size_t i = 0; i < files->count; i++) {
            keel_entry ours = keel_vfs_find(one, files->items[i], NULL);
            keel_entry theirs = keel_vfs_find(other, files->items[i], NULL);
            if (ours.kind != theirs.kind || ours.version != theirs.version)
                keel_map_put_text(changed, files->items[i]);
        }
        keel_release(files);
        keel_release(alone);
    }
}

void keel_vfs_add_differences(const keel_vfs *a, const keel_vfs *b, keel_map *changed) {
    add_differing(a, b, changed);
    add_differing(b, a, changed);
}

void keel_vfs_remount(keel_vfs *vfs, keel_map *changed) {
    keel_vfs *before = NULL;
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        keel_archive *old = vfs->mounts.items[i];
        if (!old->zip_path || !keel_map_get_text(changed, old->zip_path)) continue;
        keel_archive *fresh = reopen(vfs->mounts.items[0], old->zip_path);
        if (!fresh) continue;
        if (!before) before = keel_vfs_copy(vfs);
        vfs->mounts.items[i] = fresh;
        keel_release(old);
    }
    if (before) keel_vfs_add_differences(before, vfs, changed);
    keel_release(before);
}
