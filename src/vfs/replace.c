#include "vfs/replace.h"

#include "base/diag.h"
#include "base/memory.h"
#include "vfs/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

static int write_new(const char *path, const char *bytes, size_t size, bool durably) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    if (file < 0) return file;
    int count = 0;
    for (size_t done = 0; count >= 0 && done < size; done += (size_t)count) {
        uv_buf_t rest =
            uv_buf_init((char *)bytes + done, (unsigned)KEEL_MIN(size - done, (size_t)1 << 30));
        count = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    }
    if (durably && count >= 0) count = finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    int closing = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return count < 0 ? count : closing;
}

static bool replace(const char *path, const void *bytes, size_t size, bool durably,
                    keel_diag *diag) {
    /* Beside it, so that the rename stays on one disk, and with a dot, so that no watcher looks. */
    char name[64];
    snprintf(name, sizeof name, ".keel-%d-%" PRIx64, (int)uv_os_getpid(), uv_hrtime());
    keel_arena arena = {0};
    const char *draft =
        keel_arena_format(&arena, "%.*s%s", (int)(keel_file_path_name(path) - path), path, name);
    uv_fs_t request;
    int failure = write_new(draft, bytes, size, durably);
    if (!failure) failure = finish(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
    if (failure) finish(&request, uv_fs_unlink(NULL, &request, draft, NULL));
    keel_arena_free(&arena);
    return !failure ||
           KEEL_FAIL(diag, KEEL_IN_FILE(path), "cannot write it: %s", uv_strerror(failure));
}

bool keel_file_replace(const char *path, const void *bytes, size_t size, keel_diag *diag) {
    return replace(path, bytes, size, false, diag);
}

bool keel_file_replace_durably(const char *path, const void *bytes, size_t size, keel_diag *diag) {
    return replace(path, bytes, size, true, diag);
}
