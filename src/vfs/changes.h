/* Changing several files as one. All that needs space is written first, so only renames remain. A
 * failed rename undoes the others; after a kill among them, keel_changes_finish does the rest. */
#ifndef KEEL_VFS_CHANGES_H
#define KEEL_VFS_CHANGES_H

#include "base/array.h"
#include "vfs/disk.h"

typedef struct keel_change_step {
    const char *from, *to;
    const char *earlier; /* A copy of what `to` held, or `to` itself to remove it; or NULL. */
    bool is_draft;       /* `from` was written for this. */
} keel_change_step;

typedef struct keel_changes {
    keel_diag *diag;
    keel_arena strings;
    const char *folder; /* With no links in it. */
    uv_file plan;       /* Negative if the folder cannot hold one. */
    bool failed;
    KEEL_ARRAY(keel_change_step) steps;
    KEEL_ARRAY(const char *) new_folders;
} keel_changes;

/* `folder` holds the plan, and usually the files. It waits for any other change there. */
void keel_changes_begin(keel_changes *changes, const char *folder, keel_diag *diag);

/* These take system paths, and make the folders on the way. After a failure, which is reported,
 * they do nothing. A written file is the user's, as for keel_file_replace; `permissions` is for one
 * that is new, or 0 for the usual. A move refuses to replace a file. */
void keel_changes_write(keel_changes *changes, const char *path, const void *bytes, size_t size,
                        int permissions);
void keel_changes_move(keel_changes *changes, const char *from, const char *to);
void keel_changes_remove(keel_changes *changes, const char *path);

/* Makes all the changes, durably, or none. Setting `failed` first makes none. */
bool keel_changes_end(keel_changes *changes);

/* Finishes what a killed process had begun in `folder`, with a warning, if there is any such.
 * False if its plan is still there. */
bool keel_changes_finish(const char *folder, keel_diag *diag);

#endif
