#include "app/module/disk.h"

#include "vfs/path.h"

#include <stdlib.h>
#include <sys/stat.h>

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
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
    return finish(&request, failure);
}

int keel_disk_read(const char *path, keel_text *text) {
    uv_fs_t request;
    keel_text_cut(text, 0);
    int flags = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0, NULL));
    if (file < 0) return file;
    char block[16384];
    uv_buf_t buffer = uv_buf_init(block, sizeof block);
    int count = 0;
    while ((count = finish(&request, uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL))) > 0)
        keel_text_add_bytes(text, block, (size_t)count);
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return count;
}

static int make_folder_of(const char *path) {
    char *folder = keel_file_path_folder(path);
    int failure = *folder ? keel_disk_make_folder(folder) : 0;
    free(folder);
    return failure;
}

int keel_disk_make_folder(const char *path) {
    uv_fs_t request;
    int failure = finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    if (failure == UV_ENOENT && !make_folder_of(path))
        failure = finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    return failure == UV_EEXIST ? 0 : failure;
}

int keel_disk_make_unique_folder(keel_arena *arena, const char *prefix, const char **path) {
    uv_fs_t request;
    int failure = uv_fs_mkdtemp(NULL, &request, keel_arena_format(arena, "%sXXXXXX", prefix), NULL);
    *path = failure ? NULL : keel_arena_text(arena, request.path);
    return finish(&request, failure);
}

int keel_disk_write(const char *path, const char *text) {
    int count = make_folder_of(path);
    if (count < 0) return count;
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    if (file < 0) return file;
    for (; count >= 0 && *text; text += KEEL_MAX(count, 0)) {
        uv_buf_t rest = uv_buf_init((char *)text, (unsigned)strlen(text));
        count = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    }
    int closing = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return count < 0 ? count : closing;
}

int keel_disk_move(const char *from, const char *to) {
    uv_fs_t request;
    int failure = make_folder_of(to);
    return failure ? failure : finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int keel_disk_touch(const char *path) {
    uv_fs_t request;
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    double seconds = (double)now.tv_sec;
    return finish(&request, uv_fs_utime(NULL, &request, path, seconds, seconds, NULL));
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
    return finish(&request, KEEL_MIN(count, 0));
}

static void remove_entry(void *user, const char *path) {
    uv_fs_t request;
    bool is_folder =
        !uv_fs_lstat(NULL, &request, path, NULL) && (request.statbuf.st_mode & S_IFMT) == S_IFDIR;
    uv_fs_req_cleanup(&request);
    if (is_folder) keel_disk_visit(path, remove_entry, user);
    finish(&request, (is_folder ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, path, NULL));
}

void keel_disk_remove(const char *path) { remove_entry(NULL, path); }
