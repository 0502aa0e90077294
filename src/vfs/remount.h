/* Changing what is mounted under a running game. */
#ifndef KEEL_VFS_REMOUNT_H
#define KEEL_VFS_REMOUNT_H

#include <keel/vfs.h>

#include "base/map.h"

/* Another keel_vfs with the same mounts; and giving `vfs` the mounts of such a copy. */
keel_vfs *keel_vfs_copy(const keel_vfs *vfs);
void keel_vfs_restore(keel_vfs *vfs, const keel_vfs *copy);

/* Adds to `changed` the files that differ between two lists of mounts over one root. */
void keel_vfs_add_differences(const keel_vfs *a, const keel_vfs *b, keel_map *changed);

/* Opens anew each mounted zip whose path has a value in `changed`, and adds the paths of the files
 * in it that differ. One that does not open, as while it is being written, is left as it was. */
void keel_vfs_remount(keel_vfs *vfs, keel_map *changed);

#endif
