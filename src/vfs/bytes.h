/* Making a keel_bytes. */
#ifndef KEEL_VFS_BYTES_H
#define KEEL_VFS_BYTES_H

#include <keel/vfs.h>

#include "base/memory.h"

/* `size` zeroed bytes, which their maker may fill. */
keel_bytes *keel_bytes_create(size_t size) __attribute__((returns_nonnull));

#endif
