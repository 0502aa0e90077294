/* The archive that is a folder on disk. A link is followed only if it leads to a place inside. */
#include "base/accents.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/disk.h"
#include "vfs/path.h"
#include "vfs/spelling.h"

#include <sys/stat.h>
#include <uv.h>

static keel_entry entry_of(const uv_stat_t *status) {
    uint64_t format = status->st_mode & S_IFMT;
    keel_entry entry = {
        .kind = format == S_IFREG   ? KEEL_ENTRY_FILE
                : format == S_IFDIR ? KEEL_ENTRY_FOLDER
                                    : KEEL_ENTRY_SPECIAL,
        .size = status->st_size,
        .identity = keel_hash_mix(keel_hash_mix(0, status->st_dev), status->st_ino),
    };
    entry.version = keel_hash_mix(entry.identity, entry.size);
    entry.version = keel_hash_bytes(entry.version, &status->st_mtim, sizeof status->st_mtim);
    entry.version = keel_hash_bytes(entry.version, &status->st_ctim, sizeof status->st_ctim);
    return entry;
}

/* Whether a name in `full`, after its first `known` bytes, is a link. */
static bool has_link(char *full, size_t known) {
    bool found = false;
    for (char *end = full + known; *end && !found;) {
        end += 1 + strcspn(end + 1, "/");
        char kept = *end;
        *end = '\0';
        uv_fs_t request;
        found = uv_fs_lstat(NULL, &request, full, NULL) == 0 && S_ISLNK(request.statbuf.st_mode);
        uv_fs_req_cleanup(&request);
        *end = kept;
    }
    return found;
}

static bool leads_outside(const keel_archive *archive, char *full) {
    if (!has_link(full, strlen(archive->system_folder))) return false;
    uv_fs_t root, target;
    bool inside = uv_fs_realpath(NULL, &root, archive->system_folder, NULL) == 0;
    inside &= uv_fs_realpath(NULL, &target, full, NULL) == 0;
    if (inside) {
        size_t size = keel_same(root.ptr, "/") ? 0 : strlen(root.ptr);
        const char *real = target.ptr;
        inside = strncmp(real, root.ptr, size) == 0 && (real[size] == '/' || !real[size]);
    }
    uv_fs_req_cleanup(&root);
    uv_fs_req_cleanup(&target);
    return !inside;
}

static keel_entry find(const keel_archive *archive, const char *path) {
    if (keel_file_path_has_name(path, KEEL_MAC_CLUTTER)) return (keel_entry){0};
    char *full = keel_file_path_on_disk(archive->system_folder, path);
    uv_fs_t request;
    int status = uv_fs_stat(NULL, &request, full, NULL);
    keel_entry entry = {0};
    if (status == 0 && leads_outside(archive, full))
        entry.denied = "a symbolic link leads outside the project; copy what it points at instead";
    else if (status == 0)
        entry = entry_of(&request.statbuf);
    else if (status != UV_ENOENT && status != UV_ENOTDIR)
        entry.denied = uv_strerror(status);
    uv_fs_req_cleanup(&request);
    free(full);
    return entry;
}

/* Negative on failure. It never waits, even if a pipe has taken the file's place. */
static uv_file open_file(const keel_archive *archive, const char *path) {
    char *full = keel_file_path_on_disk(archive->system_folder, path);
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, full, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL);
    uv_fs_req_cleanup(&request);
    free(full);
    return file;
}

/* It leaves the file's own position alone, which a forked decoder shares. */
static const char *read_at(uv_file file, uint64_t offset, char *data, size_t *size) {
    size_t done = 0;
    int count = 1;
    while (done < *size && count > 0) {
        uv_fs_t request;
        uv_buf_t rest =
            uv_buf_init(data + done, (unsigned)KEEL_MIN(*size - done, KEEL_MAX_FILE_SIZE));
        count = uv_fs_read(NULL, &request, file, &rest, 1, (int64_t)(offset + done), NULL);
        uv_fs_req_cleanup(&request);
        if (count > 0) done += (size_t)count;
    }
    *size = done;
    return count < 0 ? uv_strerror(count) : NULL;
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    (void)reason;
    uv_file file = open_file(archive, path);
    if (file < 0) return uv_strerror(file);
    const char *failure = read_at(file, 0, data, size);
    keel_disk_close(file);
    return failure;
}

static const char *read_piece(void *state, uint64_t offset, void *data, size_t size) {
    size_t got = size;
    const char *failure = read_at(*(uv_file *)state, offset, data, &got);
    return failure || got == size ? failure : "the file has been cut short since it was opened";
}

static void close_stream(void *state) {
    keel_disk_close(*(uv_file *)state);
    free(state);
}

static keel_stream *open_stream(const keel_archive *archive, const char *path) {
    static const keel_stream_type type = {.read = read_piece, .close = close_stream};
    uv_file file = open_file(archive, path);
    if (file < 0) return NULL;
    uv_fs_t request;
    uint64_t size = uv_fs_fstat(NULL, &request, file, NULL) == 0 ? request.statbuf.st_size : 0;
    uv_fs_req_cleanup(&request);
    return keel_stream_create(&type, keel_copy(&file, sizeof file), size);
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    char *full = keel_file_path_on_disk(archive->system_folder, folder);
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, full, 0, NULL) > 0)
        while (uv_fs_scandir_next(&request, &entry) == 0) {
            char *composed = keel_compose(entry.name);
            if (!keel_same(entry.name, KEEL_MAC_CLUTTER))
                visit(user, composed ? composed : entry.name);
            free(composed);
        }
    uv_fs_req_cleanup(&request);
    free(full);
}

keel_archive *keel_folder_archive_create(const char *system_path) {
    if (!KEEL_GIVEN(KEEL_STDERR, system_path, "path")) return NULL;
    static const keel_archive_type type = {
        .find = find, .read = read_file, .list = list, .open = open_stream};
    keel_archive *archive = keel_archive_create(&type, NULL);
    archive->system_folder = keel_copy_text(system_path);
    return archive;
}
