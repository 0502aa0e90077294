/* Project paths have their accents composed, but a disk keeps names as they were written. */
#ifndef KEEL_VFS_SPELLING_H
#define KEEL_VFS_SPELLING_H

#include "base/memory.h"

/* The system path of the normal `path` below `folder`, with each name that is there spelt as the
 * disk has it. The caller frees it. */
char *keel_file_path_on_disk(const char *folder, const char *path);

/* The same, in `arena`. */
const char *keel_arena_path_on_disk(keel_arena *arena, const char *folder, const char *path);

#endif
