/* What every adapter gets for nothing: streams, and its folders as archives. */
#include "vfs/archive.h"
#include "base/diag.h"
#include "vfs/path.h"

#include <string.h>

static void finish(void *object) {
    keel_archive *archive = object;
    if (archive->type->close) archive->type->close(archive->state);
    free(archive->system_folder);
    free(archive->zip_path);
}

keel_archive *keel_archive_create(const keel_archive_type *type, void *state) {
    if (!KEEL_GIVEN(KEEL_STDERR, type && type->find && type->read && type->list,
                    "type with `find`, `read` and `list`"))
        return NULL;
    keel_archive *archive = keel_counted_create(sizeof *archive, finish);
    *archive = (keel_archive){.type = type, .state = state};
    return archive;
}

void *keel_archive_state(const keel_archive *archive) { return archive->state; }

/* A file that its adapter can only read whole. */
typedef struct whole_file {
    const keel_archive *archive;
    uint64_t size;
    char *contents; /* Read when a piece is first wanted. */
    keel_reason reason;
    char path[];
} whole_file;

static const char *read_whole(whole_file *file, void *data) {
    size_t size = (size_t)file->size;
    const char *failure =
        file->archive->type->read(file->archive, file->path, data, &size, &file->reason);
    return failure || size == file->size ? failure : "the file has changed since it was opened";
}

static const char *read_piece(void *state, uint64_t offset, void *data, size_t size) {
    whole_file *file = state;
    if (file->size > KEEL_MAX_FILE_SIZE) return "the file is larger than the limit of 1 GiB";
    if (!file->contents) {
        if (size == file->size) return read_whole(file, data);
        char *contents = keel_resize(NULL, (size_t)file->size, 1);
        const char *failure = read_whole(file, contents);
        if (failure) {
            free(contents);
            return failure;
        }
        file->contents = contents;
    }
    memcpy(data, file->contents + offset, size);
    return NULL;
}

static void close_whole(void *state) {
    whole_file *file = state;
    keel_release(file->archive);
    free(file->contents);
    free(file);
}

keel_stream *keel_archive_stream(const keel_archive *archive, const char *path, uint64_t size) {
    static const keel_stream_type type = {.read = read_piece, .close = close_whole};
    keel_stream *own = archive->type->open ? archive->type->open(archive, path) : NULL;
    if (own) return own;
    size_t path_size = strlen(path) + 1;
    whole_file *file = keel_alloc(1, sizeof *file + path_size);
    file->archive = keel_retain(archive);
    file->size = size;
    memcpy(file->path, path, path_size);
    return keel_stream_create(&type, file, size);
}

/* One folder of another archive. */
typedef struct branch {
    keel_archive *outer;
    char *folder;
} branch;

static keel_entry find_below(const keel_archive *archive, const char *path) {
    const branch *in = archive->state;
    char *full = keel_file_path_join(in->folder, path);
    keel_entry entry = in->outer->type->find(in->outer, full);
    free(full);
    return entry;
}

static const char *read_below(const keel_archive *archive, const char *path, void *data,
                              size_t *size, keel_reason *reason) {
    const branch *in = archive->state;
    char *full = keel_file_path_join(in->folder, path);
    const char *failure = in->outer->type->read(in->outer, full, data, size, reason);
    free(full);
    return failure;
}

static void list_below(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                       void *user) {
    const branch *in = archive->state;
    char *full = keel_file_path_join(in->folder, folder);
    in->outer->type->list(in->outer, full, visit, user);
    free(full);
}

static keel_stream *open_below(const keel_archive *archive, const char *path) {
    const branch *in = archive->state;
    char *full = keel_file_path_join(in->folder, path);
    keel_stream *stream = in->outer->type->open ? in->outer->type->open(in->outer, full) : NULL;
    free(full);
    return stream;
}

static void close_below(void *state) {
    branch *in = state;
    keel_release(in->outer);
    free(in->folder);
    free(in);
}

keel_archive *keel_archive_below(keel_archive *archive, const char *folder) {
    static const keel_archive_type type = {find_below, read_below, list_below, open_below,
                                           close_below};
    branch *in = keel_alloc(1, sizeof *in);
    *in = (branch){keel_retain(archive), keel_copy_text(folder)};
    keel_archive *inner = keel_archive_create(&type, in);
    if (archive->system_folder)
        inner->system_folder = keel_file_path_join(archive->system_folder, folder);
    inner->beneath = archive->beneath;
    inner->legacy_zip = archive->legacy_zip;
    return inner;
}

void keel_vfs_replace_root(keel_vfs *vfs, keel_archive *root) {
    keel_archive *old = vfs->mounts.items[0];
    for (size_t i = 1; i < vfs->mounts.count; i++) {
        keel_archive *mount = vfs->mounts.items[i];
        const branch *in = mount->state;
        if (mount->type->find != find_below || in->outer != old) continue;
        vfs->mounts.items[i] = keel_archive_below(root, in->folder);
        keel_release(mount);
    }
    vfs->mounts.items[0] = keel_retain(root);
    keel_release(old);
}
