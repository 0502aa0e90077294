/* OGRE's resources.cfg, a list of folders and zips, as a mount. */
#ifndef KEEL_VFS_RESOURCES_CFG_H
#define KEEL_VFS_RESOURCES_CFG_H

#include <keel/vfs.h>

/* The factory for "cfg". */
bool keel_mount_resources_cfg(const keel_mounting *mounting);

#endif
