/* Making a keel_bytes. */
#ifndef KEEL_VFS_BYTES_H
#define KEEL_VFS_BYTES_H

#include <keel/vfs.h>

#include "base/memory.h"

/* `size` zeroed bytes, which their maker may fill. */
static inline keel_bytes *keel_bytes_create(size_t size) {
    size_t header = keel_round_up(sizeof(keel_bytes), _Alignof(max_align_t));
    keel_bytes *bytes = keel_counted_create(header + size + 1, NULL);
    *bytes = (keel_bytes){.data = (char *)bytes + header, .size = size};
    return bytes;
}

#endif
