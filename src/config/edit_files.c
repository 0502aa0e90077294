/* Puts edits on the disk, unless someone else has changed the files meanwhile. */
#include "config/edit.h"

#include "base/diag.h"
#include "vfs/changes.h"

static bool is_as_expected(const keel_file_change *change, keel_diag *diag) {
    keel_location where = KEEL_IN_FILE(change->path);
    const keel_source *before = change->before;
    if (!before) {
        return !change->after || !keel_disk_inode(change->path) ||
               KEEL_FAIL(diag, where, "this is there already");
    }
    keel_text now = {0};
    int failure = keel_disk_read(change->path, &now);
    bool same = now.size == before->size && !memcmp(keel_text_get(&now), before->text, now.size);
    keel_text_free(&now);
    if (failure) return KEEL_FAIL(diag, where, "cannot read this file: %s", uv_strerror(failure));
    return same || KEEL_FAIL(diag, where, "this file has changed since it was read");
}

bool keel_edit_files(const char *project, const keel_file_change *changes, size_t count,
                     keel_diag *diag) {
    keel_changes all;
    keel_changes_begin(&all, project, diag);
    for (const keel_file_change *at = changes; !all.failed && at < changes + count; at++) {
        all.failed = !is_as_expected(at, diag);
        if (at->after)
            keel_changes_write(&all, at->path, at->after->text, at->after->size, at->permissions);
        if (at->moved_to) keel_changes_move(&all, at->path, at->moved_to);
        if (!at->after && !at->moved_to) keel_changes_remove(&all, at->path);
    }
    return keel_changes_end(&all);
}
