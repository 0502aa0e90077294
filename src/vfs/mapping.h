/* A large file used where the system already holds it, with no copy. */
#ifndef KEEL_VFS_MAPPING_H
#define KEEL_VFS_MAPPING_H

#include <keel/vfs.h>

enum { KEEL_WORTH_MAPPING = 8 << 20 };

/* Bytes that stay as they are whatever becomes of the file. NULL, which is no error, where that
 * cannot be promised: the file is another user's, is open for writing, or no longer has `size`. */
keel_bytes *keel_bytes_map(const char *system_path, size_t size);

#endif
