/* The archive that is a folder on disk. Links inside it are followed. */
#include "base/map.h"
#include "vfs/archive.h"
#include "vfs/path.h"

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

static keel_entry find(const keel_archive *archive, const char *path) {
    char *full = keel_file_path_join(archive->system_folder, path);
    uv_fs_t request;
    int status = uv_fs_stat(NULL, &request, full, NULL);
    keel_entry entry = {0};
    if (status == 0)
        entry = entry_of(&request.statbuf);
    else if (status != UV_ENOENT && status != UV_ENOTDIR)
        entry.denied = uv_strerror(status);
    uv_fs_req_cleanup(&request);
    free(full);
    return entry;
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size) {
    char *full = keel_file_path_join(archive->system_folder, path);
    uv_fs_t request;
    /* Never wait, even if a pipe has taken the file's place since it was found. */
    uv_file file = uv_fs_open(NULL, &request, full, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL);
    uv_fs_req_cleanup(&request);
    free(full);
    if (file < 0) return uv_strerror(file);

    size_t done = 0;
    int count = 1;
    while (done < *size && count > 0) {
        uv_buf_t rest = uv_buf_init((char *)data + done, (unsigned)(*size - done));
        count = uv_fs_read(NULL, &request, file, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count > 0) done += (size_t)count;
    }
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    *size = done;
    return count < 0 ? uv_strerror(count) : NULL;
}

static void list(const keel_archive *archive, const char *folder, keel_name_visitor *visit,
                 void *context) {
    char *full = keel_file_path_join(archive->system_folder, folder);
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, full, 0, NULL) > 0)
        while (uv_fs_scandir_next(&request, &entry) == 0) visit(context, entry.name);
    uv_fs_req_cleanup(&request);
    free(full);
}

static keel_archive *open_folder(const keel_archive *archive, const char *folder) {
    char *full = keel_file_path_join(archive->system_folder, folder);
    keel_archive *inner = keel_folder_archive_create(full);
    free(full);
    return inner;
}

static void finish(void *object) {
    keel_archive *archive = object;
    free(archive->system_folder);
}

keel_archive *keel_folder_archive_create(const char *system_path) {
    static const keel_archive_type type = {
        .find = find, .read = read_file, .list = list, .open_folder = open_folder};
    keel_archive *archive = keel_counted_create(sizeof *archive, finish);
    *archive = (keel_archive){.type = &type, .system_folder = keel_copy_text(system_path)};
    return archive;
}
