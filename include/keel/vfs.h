/* A project's files: archives mounted over one another.
 *
 * Paths are relative to the project root and case-sensitive on every system. `\` is read as `/`.
 * Nothing outside a mount can be named. */
#ifndef KEEL_VFS_H
#define KEEL_VFS_H

#include <keel/base.h>

/* The contents of a file, aligned for any type and followed by a NUL. Counted. */
typedef struct keel_bytes {
    const void *data;
    size_t size;
} keel_bytes;

/* Counted. */
typedef struct keel_vfs keel_vfs;

/* Mounts the archive at the system path `root`. NULL, with a message, if it cannot be opened. */
KEEL_API keel_vfs *keel_vfs_open(const char *root, keel_diag *diag);

/* Mounts the archive at the project path `path` over the others; a later mount wins, file by
 * file. A failure is reported at `where`. */
KEEL_API bool keel_vfs_mount(keel_vfs *vfs, const char *path, keel_location where, keel_diag *diag);

/* Whether `path` is a file. If not, says why at `where`, with the likely fix. */
KEEL_API bool keel_vfs_exists(const keel_vfs *vfs, const char *path, keel_location where,
                              keel_diag *diag);

/* Reads a whole file. NULL if that fails, with the reason at `where`. */
KEEL_API keel_bytes *keel_vfs_read(const keel_vfs *vfs, const char *path, keel_location where,
                                   keel_diag *diag);

/* Sorted project paths. Counted. */
typedef struct keel_paths {
    const char *const *items;
    size_t count;
} keel_paths;

/* Every file at any depth below `folder` ("" is the root). Empty if there is no such folder. */
KEEL_API keel_paths *keel_vfs_list(const keel_vfs *vfs, const char *folder);

/* Notices changes to a project's files. For one thread at a time. It leaves out names that start
 * with a dot, build folders, and whatever is beyond the first 100,000 files. */
typedef struct keel_watch keel_watch;

/* Watches from now on, and keeps a reference to `vfs`. NULL if the system has no handle left. */
KEEL_API keel_watch *keel_watch_create(keel_vfs *vfs);
KEEL_API void keel_watch_destroy(keel_watch *watch);

/* The files changed, added or removed since the last answer, which the caller releases. It never
 * waits: it gives NULL, allocating nothing, until there are some and the project has been quiet
 * for 50 ms or busy for a second. A file in a mount is given by both of its paths. `watch` may be
 * NULL. */
KEEL_API keel_paths *keel_watch_poll(keel_watch *watch);

#endif
