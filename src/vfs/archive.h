/* The inside of archives and mounts. Paths here are normal (see path.h). */
#ifndef KEEL_VFS_ARCHIVE_H
#define KEEL_VFS_ARCHIVE_H

#include <keel/vfs.h>

#include "base/array.h"

#define KEEL_MAX_FILE_SIZE ((uint64_t)1 << 30)

enum { KEEL_MOST_MOUNTS = 4096 }; /* Beside the root. */

/* How many folders deep a listing goes. */
enum { KEEL_MAX_FOLDER_DEPTH = 64 };

/* Where macOS puts each file's metadata when it makes a zip. No archive shows it. */
#define KEEL_MAC_CLUTTER "__MACOSX"

struct keel_archive {
    const keel_archive_type *type;
    void *state;
    char *system_folder; /* Where to watch for changes, or NULL. */
    char *zip_path;      /* Of the zip in the root that it was mounted from, or NULL. */
    uint64_t held;       /* That zip's size, if the root is a zip too, and so it is in memory. */

    /* The name of a zip some of whose files' names are not Unicode, or NULL. Not its own. */
    const char *legacy_zip;

    /* If it shows files that `system_folder` does not hold, the root as it is on disk. */
    const keel_archive *beneath;
};

/* The archive that one of `archive`'s folders makes. */
keel_archive *keel_archive_below(keel_archive *archive, const char *folder);

/* Opens a file that was found to have `size` bytes. A failure shows on reading. */
keel_stream *keel_archive_stream(const keel_archive *archive, const char *path, uint64_t size);

/* Whether a folder, other than the root, is one that a build tool has filled. */
bool keel_archive_is_generated(const keel_archive *archive, const char *folder);

struct keel_vfs {
    KEEL_ARRAY(keel_archive *) mounts;          /* The root first. */
    KEEL_ARRAY(keel_archive_factory) factories; /* Each owns its type's name. */
    int nesting;                                /* How many factories are at work. */
};

/* Puts `root`, which it retains, in place of the root, for the folders mounted from that too. */
void keel_vfs_replace_root(keel_vfs *vfs, keel_archive *root);

/* Leaves `vfs` with the built-in factories and these. */
void keel_vfs_set_factories(keel_vfs *vfs, const keel_archive_factory *factories, size_t count);

/* Takes off all but the first `count` mounts. */
void keel_vfs_unmount_to(keel_vfs *vfs, size_t count);

/* The normal form of `path`, which the caller frees, or NULL with a message. */
char *keel_vfs_normalize(const char *path, keel_location where, keel_diag *diag);

/* Looks for a normal path in each mount, the last first. `holder` may be NULL. */
keel_entry keel_vfs_find(const keel_vfs *vfs, const char *path, const keel_archive **holder);

/* The file that someone who wrote the normal `path` may have meant, or NULL. The caller frees
 * it. */
char *keel_vfs_guess(const keel_vfs *vfs, const char *path);

/* As keel_vfs_list, but gives up after looking at `budget` entries. */
keel_paths *keel_vfs_list_some(const keel_vfs *vfs, const char *folder, size_t budget);

/* Every file but those in generated folders. */
keel_paths *keel_vfs_list_sources(const keel_vfs *vfs);

#endif
