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

#endif
