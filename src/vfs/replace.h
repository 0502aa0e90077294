/* Writing a whole file so that a reader finds the old one or the new, never a part. */
#ifndef KEEL_VFS_REPLACE_H
#define KEEL_VFS_REPLACE_H

#include <keel/base.h>

/* `path` is a system path, in a folder that exists. A failure leaves what was there, and is
 * reported. */
bool keel_file_replace(const char *path, const void *bytes, size_t size, keel_diag *diag);

/* The same, even after a power cut. It waits for the disk. */
bool keel_file_replace_durably(const char *path, const void *bytes, size_t size, keel_diag *diag);

#endif
