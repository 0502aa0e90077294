/* Making a keel_paths. */
#ifndef KEEL_VFS_PATHS_H
#define KEEL_VFS_PATHS_H

#include <keel/vfs.h>

#include "base/map.h"

/* The keys of `set`, sorted. It takes them, and leaves `set` empty. */
keel_paths *keel_paths_take(keel_map *set);

#endif
