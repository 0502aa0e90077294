/* Project paths as text. A normal path has `/` between names, no `.`, `..` or empty name, and
 * its accents composed. */
#ifndef KEEL_VFS_PATH_H
#define KEEL_VFS_PATH_H

#include <keel/base.h>

/* Whether `path` starts at a file system's root or names a drive. */
bool keel_file_path_is_absolute(const char *path);

/* The normal form, which the caller frees; the root is "". NULL if `path` is absolute or climbs
 * out of the root. */
char *keel_file_path_normalize(const char *path);

/* `folder`/`path`, not normalised, which the caller frees. Either may be "". */
char *keel_file_path_join(const char *folder, const char *path);

/* What comes before the last separator, or "". The caller frees it. */
char *keel_file_path_folder(const char *path);

/* What comes after the last separator; it points into `path`. */
const char *keel_file_path_name(const char *path);

/* Whether `name` is one of the names in the normal `path`. */
bool keel_file_path_has_name(const char *path, const char *name);

#endif
