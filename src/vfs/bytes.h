/* Making a keel_bytes. */
#ifndef KEEL_VFS_BYTES_H
#define KEEL_VFS_BYTES_H

#include <keel/vfs.h>

#include "base/encoding.h"
#include "base/memory.h"

/* `size` zeroed bytes, which their maker may fill. */
keel_bytes *keel_bytes_create(size_t size) __attribute__((returns_nonnull));

typedef struct keel_size_limit {
    uint64_t bytes;
    const char *words; /* They follow "the limit is". */
} keel_size_limit;

/* For any file that is read whole. */
#define KEEL_FILE_LIMIT ((keel_size_limit){KEEL_MAX_FILE_SIZE, "1 GiB"})

/* For settings and other text that people write. */
#define KEEL_TEXT_LIMIT ((keel_size_limit){64 << 20, "64 MiB"})

/* As keel_vfs_read, but a larger file is refused unread. */
keel_bytes *keel_vfs_read_within(const keel_vfs *vfs, const char *path, keel_size_limit limit,
                                 keel_location where, keel_diag *diag);

/* Moves `text` into bytes. */
keel_bytes *keel_bytes_take(keel_text text);

/* A file's text, as keel_text_decode gives it. NULL for NULL. */
keel_bytes *keel_bytes_decode(const keel_bytes *file, keel_encoding *found);

/* Whether that text is the source's. `file` may be NULL. */
bool keel_bytes_read_as(const keel_bytes *file, const keel_source *source);

#endif
