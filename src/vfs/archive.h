/* What a source of files must do to be mounted. Its paths are normal (see path.h). */
#ifndef KEEL_VFS_ARCHIVE_H
#define KEEL_VFS_ARCHIVE_H

#include <keel/vfs.h>

#include "base/array.h"

#define KEEL_MAX_FILE_SIZE ((uint64_t)1 << 30)

/* How many folders deep a listing goes. */
enum { KEEL_MAX_FOLDER_DEPTH = 64 };

typedef enum keel_entry_kind {
    KEEL_ENTRY_MISSING,
    KEEL_ENTRY_FILE,
    KEEL_ENTRY_FOLDER,
    KEEL_ENTRY_SPECIAL, /* A pipe, socket or device. */
} keel_entry_kind;

typedef struct keel_entry {
    keel_entry_kind kind;
    uint64_t size;
    uint64_t identity;  /* The same for every path that leads to it. */
    uint64_t version;   /* Changes with its contents. */
    const char *denied; /* Why it could not be looked for, or NULL. */
} keel_entry;

typedef struct keel_archive keel_archive;
typedef void keel_name_visitor(void *context, const char *name);

typedef struct keel_archive_type {
    keel_entry (*find)(const keel_archive *archive, const char *path);

    /* Fills `data` with up to `*size` bytes, and sets `*size` to how many there were. Returns why
     * it failed, or NULL. */
    const char *(*read)(const keel_archive *archive, const char *path, void *data, size_t *size);

    /* Visits the names directly inside `folder`, sorted. */
    void (*list)(const keel_archive *archive, const char *folder, keel_name_visitor *visit,
                 void *context);

    /* The archive that one of its folders makes. */
    keel_archive *(*open_folder)(const keel_archive *archive, const char *folder);
} keel_archive_type;

/* Counted. An adapter's own state follows it. */
struct keel_archive {
    const keel_archive_type *type;
    char *system_folder; /* Where to watch for changes, or NULL. */
};

/* The files below a system path, which need not exist. */
keel_archive *keel_folder_archive_create(const char *system_path);

struct keel_vfs {
    KEEL_ARRAY(keel_archive *) mounts; /* The root first. */
};

/* Looks for a normal path in each mount, the last first. `holder` may be NULL. */
keel_entry keel_vfs_find(const keel_vfs *vfs, const char *path, const keel_archive **holder);

/* The file that someone who wrote the normal `path` may have meant, or NULL. The caller frees
 * it. */
char *keel_vfs_guess(const keel_vfs *vfs, const char *path);

/* As keel_vfs_list, but gives up after looking at `budget` entries. */
keel_paths *keel_vfs_list_some(const keel_vfs *vfs, const char *folder, size_t budget);

#endif
