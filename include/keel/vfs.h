/* A project's files: archives mounted over one another.
 *
 * Paths are relative to the project root and case-sensitive on every system. `\` is read as `/`.
 * Nothing outside a mount can be named. Any number of threads may read at once, but not while
 * mounts are changing.
 *
 * The caller releases the bytes, paths, streams, archives and vfs that it is given. Calls that take
 * no `diag` report their misuse to standard error. */
#ifndef KEEL_VFS_H
#define KEEL_VFS_H

#include <keel/base.h>

/* The contents of a file, aligned for any type and followed by a NUL. Counted and immutable. */
typedef struct keel_bytes {
    const void *data;
    size_t size;
} keel_bytes;

/* Streams: one open file. Counted, and for one thread at a time. */
typedef struct keel_stream keel_stream;

typedef struct keel_stream_type {
    /* Fills `data` with the `size` bytes at `offset`, which lie inside the stream. Returns why it
     * failed, or NULL. */
    const char *(*read)(void *state, uint64_t offset, void *data, size_t size);
    void (*close)(void *state); /* May be NULL. */
} keel_stream_type;

/* A stream of your own, which takes `state` unless it fails. `type` must outlive it. */
KEEL_API keel_stream *keel_stream_create(const keel_stream_type *type, void *state, uint64_t size);

/* A stream over a copy of `data`. */
KEEL_API keel_stream *keel_memory_stream_create(const void *data, size_t size);

/* Returns how many bytes it read: fewer than `size` only at the end or on failure. */
KEEL_API size_t keel_stream_read(keel_stream *stream, void *data, size_t size);

/* The next line, without its LF or CRLF or the file's byte-order mark, valid until the next call.
 * NULL at the end or on failure. */
KEEL_API const char *keel_stream_line(keel_stream *stream);

/* False, and stays where it is, if `offset` is past the end. */
KEEL_API bool keel_stream_seek(keel_stream *stream, uint64_t offset);
KEEL_API uint64_t keel_stream_tell(const keel_stream *stream);
KEEL_API uint64_t keel_stream_size(const keel_stream *stream);

/* Why the last read failed, or NULL. Valid until the next read. */
KEEL_API const char *keel_stream_failure(const keel_stream *stream);

/* Archives: a tree of files, read by mounting it. Counted. */
typedef struct keel_archive keel_archive;

typedef enum keel_entry_kind {
    KEEL_ENTRY_MISSING,
    KEEL_ENTRY_FILE,
    KEEL_ENTRY_FOLDER,
    KEEL_ENTRY_SPECIAL, /* A pipe, socket or device. */
} keel_entry_kind;

typedef struct keel_entry {
    keel_entry_kind kind;
    uint64_t size;      /* Of a file, unpacked. */
    uint64_t identity;  /* The same for every path that leads to it; 0 where there are no links. */
    uint64_t version;   /* Changes with its contents. */
    const char *denied; /* Why it could not be looked for, or NULL. */
} keel_entry;

/* Room for an adapter to word a failure in. */
typedef struct keel_reason {
    char text[256];
} keel_reason;

typedef void keel_visit_fn(void *user, const char *name);

/* An adapter. It is given paths with `/` between names and no `.` or `..`; the root is "". Several
 * threads may be in it at once. `find`, `read` and `list` are required. */
typedef struct keel_archive_type {
    keel_entry (*find)(const keel_archive *archive, const char *path);

    /* Fills `data` with a file that was found to have `*size` bytes, and lowers `*size` if there
     * were fewer. Returns why it failed, as a constant or in `reason`, or NULL. */
    const char *(*read)(const keel_archive *archive, const char *path, void *data, size_t *size,
                        keel_reason *reason);

    /* Visits the names directly inside `folder`. */
    void (*list)(const keel_archive *archive, const char *folder, keel_visit_fn *visit, void *user);

    /* Opens a file to be read in pieces. Where this is NULL or gives NULL, `read` is used. */
    keel_stream *(*open)(const keel_archive *archive, const char *path);

    void (*close)(void *state); /* May be NULL. */
} keel_archive_type;

/* An archive of your own, which takes `state` unless it fails. `type` must outlive it. */
KEEL_API keel_archive *keel_archive_create(const keel_archive_type *type, void *state);
KEEL_API void *keel_archive_state(const keel_archive *archive);

/* The files below a system path, which need not exist. */
KEEL_API keel_archive *keel_folder_archive_create(const char *system_path);

/* The zip in `file`, which it retains and alone reads from now on. `name` is for messages. NULL,
 * with the reason at `where`, if it is no zip or is damaged. */
KEEL_API keel_archive *keel_zip_archive_create(keel_stream *file, const char *name,
                                               keel_location where, keel_diag *diag);

typedef struct keel_memory_file {
    const char *path;
    const void *data;
    size_t size;
} keel_memory_file;

/* Copies the files. Their paths are read as the names in a zip are. */
KEEL_API keel_archive *keel_memory_archive_create(const keel_memory_file *files, size_t count);

/* Archives laid over one another; a later one wins, file by file. Counted. */
typedef struct keel_vfs keel_vfs;

/* Starts from `root`, which it retains. */
KEEL_API keel_vfs *keel_vfs_create(keel_archive *root);

/* Starts from the folder or zip at the system path `root`. NULL, with a message, on failure. */
KEEL_API keel_vfs *keel_vfs_open(const char *root, keel_diag *diag);

/* Lays `archive`, which it retains, over the others. */
KEEL_API bool keel_vfs_add(keel_vfs *vfs, keel_archive *archive);

/* Mounts what the root has at `path`: a folder, or a file whose extension is a factory's type. A
 * failure is reported at `where`. */
KEEL_API bool keel_vfs_mount(keel_vfs *vfs, const char *path, keel_location where, keel_diag *diag);

/* The same, with a file's type given. NULL takes it from the extension. */
KEEL_API bool keel_vfs_mount_as(keel_vfs *vfs, const char *path, const char *type,
                                keel_location where, keel_diag *diag);

/* What a factory is asked to mount. Valid during the call; retain `file` to keep it. */
typedef struct keel_mounting {
    keel_vfs *vfs;
    const char *path;
    keel_stream *file;
    void *user; /* The factory's. */
    keel_location where;
    keel_diag *diag;
} keel_mounting;

typedef struct keel_archive_factory {
    const char *type; /* An extension without its dot, such as "zip", in either case. */
    /* Calls keel_vfs_add or keel_vfs_mount for each archive that the file holds or names. If it
     * reports a failure and returns false, those are taken off again. */
    bool (*mount)(const keel_mounting *mounting);
    void *user;
} keel_archive_factory;

/* Copies `factory`, for this `vfs` only. It replaces an earlier one of the same type. */
KEEL_API bool keel_vfs_add_factory(keel_vfs *vfs, const keel_archive_factory *factory);

/* What is at `path`. One that leads outside the mounts is missing. */
KEEL_API keel_entry keel_vfs_info(const keel_vfs *vfs, const char *path);

/* Whether `path` is a file. If not, says why at `where`, with the likely fix. */
KEEL_API bool keel_vfs_exists(const keel_vfs *vfs, const char *path, keel_location where,
                              keel_diag *diag);

/* Reads a whole file. NULL if that fails, with the reason at `where`. */
KEEL_API keel_bytes *keel_vfs_read(const keel_vfs *vfs, const char *path, keel_location where,
                                   keel_diag *diag);

/* Opens a file. The stream may outlive `vfs`. NULL if that fails, with the reason at `where`. */
KEEL_API keel_stream *keel_vfs_stream(const keel_vfs *vfs, const char *path, keel_location where,
                                      keel_diag *diag);

/* Sorted project paths. Counted and immutable. */
typedef struct keel_paths {
    const char *const *items;
    size_t count;
} keel_paths;

/* Every file at any depth below `folder` ("" is the root). Empty if there is no such folder. It
 * includes what is denied, such as a link that leads outside. */
KEEL_API keel_paths *keel_vfs_list(const keel_vfs *vfs, const char *folder);

/* The files that fit `pattern`: `?` is a character and `*` any run of them within one name, and
 * `**` as a whole name is any number of folders. With no `/`, it is tried on names at any depth. */
KEEL_API keel_paths *keel_vfs_match(const keel_vfs *vfs, const char *pattern);

/* Notices changes to a project's files. For one thread at a time. It leaves out names that start
 * with a dot, build folders, and whatever is beyond the first 100,000 files. */
typedef struct keel_watch keel_watch;

/* Watches from now on, and keeps a reference to `vfs`. NULL if the system has no handle left. */
KEEL_API keel_watch *keel_watch_create(keel_vfs *vfs);
KEEL_API void keel_watch_destroy(keel_watch *watch);

/* The files changed, added or removed since the last answer, which the caller releases. It never
 * waits: it gives NULL, allocating nothing, until there are some and the project has been quiet
 * for 50 ms or busy for a second. A file in a mount is given by both of its paths. A mounted zip
 * that has changed is mounted anew, so no other thread may be reading, and the files that differ
 * are given. `watch` may be NULL. */
KEEL_API keel_paths *keel_watch_poll(keel_watch *watch);

#endif
