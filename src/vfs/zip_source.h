/* A stream as libzip wants to see it. */
#ifndef KEEL_VFS_ZIP_SOURCE_H
#define KEEL_VFS_ZIP_SOURCE_H

#include <keel/vfs.h>

#include <zip.h>

typedef struct keel_zip_source {
    keel_stream *file;
    uint64_t start; /* Where the zip's own offsets count from: after any stub. */
    zip_error_t error;
} keel_zip_source;

/* Reads the directory of the zip in `source->file`. `source` must outlive the result. NULL if that
 * fails, with the cause and its offset in `reason`. */
zip_t *keel_zip_source_open(keel_zip_source *source, keel_reason *reason);

#endif
