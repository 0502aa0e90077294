#include "vfs/disk.h"

#include "base/diag.h"
#include "vfs/path.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

int keel_disk_result(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

bool keel_disk_wrote(const char *path, int failure, keel_diag *diag) {
    return !failure ||
           KEEL_FAIL(diag, KEEL_IN_FILE(path), "cannot write it: %s", uv_strerror(failure));
}

const char *keel_disk_resolve(keel_arena *arena, const char *path) {
    uv_fs_t request;
    int failure = uv_fs_realpath(NULL, &request, path, NULL);
    const char *full = failure ? NULL : keel_arena_text(arena, request.ptr);
    uv_fs_req_cleanup(&request);
    return full;
}

const char *keel_disk_program_folder(keel_arena *arena) {
    char path[4096];
    if (uv_exepath(path, &(size_t){sizeof path})) return ".";
    return keel_arena_copy(arena, path, (size_t)(keel_file_path_name(path) - path - 1));
}

int keel_disk_status(const char *path, uv_stat_t *status) {
    uv_fs_t request;
    int failure = uv_fs_stat(NULL, &request, path, NULL);
    *status = failure ? (uv_stat_t){0} : request.statbuf;
    return keel_disk_result(&request, failure);
}

uint64_t keel_disk_inode(const char *path) {
    uv_fs_t request;
    return KEEL_FS(lstat, &request, path) ? 0 : request.statbuf.st_ino;
}

int keel_disk_read(const char *path, keel_text *text) {
    return keel_disk_read_marked(path, "", text);
}

int keel_disk_read_marked(const char *path, const char *mark, keel_text *text) {
    uv_fs_t request;
    keel_text_cut(text, 0);
    int flags = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK;
    uv_file file = KEEL_FS(open, &request, path, flags, 0);
    if (file < 0) return file;
    char block[16384];
    uv_buf_t buffer = uv_buf_init(block, sizeof block);
    int count = 0;
    while ((count = KEEL_FS(read, &request, file, &buffer, 1, -1)) > 0) {
        keel_text_add_bytes(text, block, (size_t)count);
        if (text->size >= strlen(mark) && !keel_starts_with(text->bytes, mark)) break;
    }
    KEEL_FS(close, &request, file);
    return KEEL_MIN(count, 0);
}

static int make_folder_of(const char *path) {
    char *folder = keel_file_path_folder(path);
    int failure = *folder ? keel_disk_make_folder(folder) : 0;
    free(folder);
    return failure;
}

int keel_disk_make_folder(const char *path) {
    uv_fs_t request;
    int failure = KEEL_FS(mkdir, &request, path, 0777);
    if (failure == UV_ENOENT && !make_folder_of(path))
        failure = KEEL_FS(mkdir, &request, path, 0777);
    return failure == UV_EEXIST ? 0 : failure;
}

int keel_disk_make_unique_folder(keel_arena *arena, const char *prefix, const char **path) {
    uv_fs_t request;
    int failure = uv_fs_mkdtemp(NULL, &request, keel_arena_format(arena, "%sXXXXXX", prefix), NULL);
    *path = failure ? NULL : keel_arena_text(arena, request.path);
    return keel_disk_result(&request, failure);
}

int keel_disk_write(const char *path, const char *text) {
    return keel_disk_write_bytes(path, text, strlen(text));
}

int keel_disk_write_bytes(const char *path, const void *bytes, size_t size) {
    int failure = make_folder_of(path);
    if (failure) return failure;
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    uv_file file = KEEL_FS(open, &request, path, flags, 0666);
    failure = file < 0 ? file : keel_disk_append(file, bytes, size);
    int closing = keel_disk_close(file);
    return failure ? failure : closing;
}

int keel_disk_append(uv_file file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        uv_fs_t request;
        uv_buf_t rest =
            uv_buf_init((char *)bytes + done, (unsigned)KEEL_MIN(size - done, (size_t)1 << 30));
        int count = KEEL_FS(write, &request, file, &rest, 1, -1);
        if (count <= 0) return count ? count : UV_EIO;
        done += (size_t)count;
    }
    return 0;
}

int keel_disk_close(uv_file file) {
    uv_fs_t request;
    return file < 0 ? 0 : KEEL_FS(close, &request, file);
}

int keel_disk_flush(const char *path) {
    uv_fs_t request;
    uv_file file = KEEL_FS(open, &request, path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0);
    int failure = file < 0 ? file : KEEL_FS(fsync, &request, file);
    keel_disk_close(file);
    return failure;
}

static bool take_lock(uv_file file, bool waits) {
    while (flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB)) {
        if (errno != EINTR) return false;
    }
    return true;
}

static bool is_named(uv_file file, const char *path) {
    uv_fs_t request;
    return !KEEL_FS(fstat, &request, file) && request.statbuf.st_ino == keel_disk_inode(path);
}

uv_file keel_disk_lock(const char *path, bool waits) {
    uv_fs_t request;
    int flags = UV_FS_O_RDONLY | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK;
    uv_file file = KEEL_FS(open, &request, path, flags, 0);
    if (file < 0) return file;
    int failure = !take_lock(file, waits) ? UV_EBUSY : is_named(file, path) ? 0 : UV_ENOENT;
    if (failure) keel_disk_close(file);
    return failure ? failure : file;
}

uv_file keel_disk_create_locked(const char *path) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_file file = KEEL_FS(open, &request, path, flags, 0666);
    /* Until it is locked, another process may take it for abandoned and remove it. */
    if (file < 0 || !take_lock(file, true) || is_named(file, path)) return file;
    keel_disk_close(file);
    return UV_EEXIST;
}

int keel_disk_move(const char *from, const char *to) {
    uv_fs_t request;
    int failure = make_folder_of(to);
    return failure ? failure : KEEL_FS(rename, &request, from, to);
}

int keel_disk_touch(const char *path) {
    uv_fs_t request;
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    double seconds = (double)now.tv_sec;
    return KEEL_FS(utime, &request, path, seconds, seconds);
}

int keel_disk_visit(const char *folder, keel_disk_visitor *visit, void *user) {
    uv_fs_t request;
    uv_dirent_t entry;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    while (count > 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        char *path = keel_file_path_join(folder, entry.name);
        visit(user, path);
        free(path);
    }
    return keel_disk_result(&request, KEEL_MIN(count, 0));
}

static void remove_entry(void *user, const char *path) {
    uv_fs_t request;
    bool is_folder =
        !uv_fs_lstat(NULL, &request, path, NULL) && (request.statbuf.st_mode & S_IFMT) == S_IFDIR;
    uv_fs_req_cleanup(&request);
    if (is_folder) keel_disk_visit(path, remove_entry, user);
    keel_disk_result(&request,
                     (is_folder ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, path, NULL));
}

void keel_disk_remove(const char *path) { remove_entry(NULL, path); }
