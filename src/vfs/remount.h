/* Following mounted zips as they change. */
#ifndef KEEL_VFS_REMOUNT_H
#define KEEL_VFS_REMOUNT_H

#include <keel/vfs.h>

#include "base/map.h"

/* Opens anew each mounted zip whose path has a value in `changed`, and adds the paths of the files
 * in it that differ. One that does not open, as while it is being written, is left as it was. */
void keel_vfs_remount(keel_vfs *vfs, keel_map *changed);

#endif
